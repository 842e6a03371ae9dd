#pragma once

#include "logs/ik-log-format.h"
#include "measures/ik-typing.h"

/* Writes an IDFX log, one event to a line, from line 3 on. */
typedef struct
{
  GString *xml;
  int now_ms;        /* of the last event */
  int caret, length; /* logged with the next key, unless the caret is negative */
  gboolean applies;  /* the next key's replay field */
} TestLog;

/* @meta is the XML of further header entries. */
TestLog *test_log_new (const char *meta);
void test_log_free (TestLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestLog, test_log_free)

#define TEST_ENTRY(key, value) "<entry><key>" key "</key><value>" value "</value></entry>"

/* Each comes @after_ms after the last event. Keys are named without VK_, and @held, which may be
 * NULL, lists them with spaces between. */
void test_log_key (TestLog *self, int after_ms, const char *key, const char *value,
                   const char *held);
void test_log_mouse (TestLog *self, int after_ms, const char *action);
void test_log_focus (TestLog *self, int after_ms, const char *title);

/* A key per character, 100 ms apart. They move a logged caret along. */
void test_log_type (TestLog *self, const char *text);
/* An event without a time. */
void test_log_edit (TestLog *self, const char *type, const char *fields);

char *test_log_dup_xml (const TestLog *self);
IkSession *test_log_read (const TestLog *self);

/* By the usual rules, and whole. */
IkTyping *test_measure (const IkSession *session, IkIntervalEnd interval_end);

/* Reads the bytes of a file named test.idfx. */
IkLogFile *test_read_file (const char *data, size_t size, GError **error);
IkSession *test_read_idfx (const char *data, size_t size, GError **error);
