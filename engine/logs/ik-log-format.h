#pragma once

#include "base/ik-work.h"
#include "logs/ik-log-file.h"
#include "logs/ik-mapping.h"

typedef struct
{
  const IkMapping *mapping; /* for tables that no other format knows; may be NULL */
  char decimal_mark;        /* 0: work it out */
  /* Of the file's @weight in @work's count, a reader adds its share as it goes. May be NULL. */
  IkWork *work;
  size_t weight;
} IkLogOptions;

typedef struct _IkLogReading IkLogReading;

/* A kind of keystroke log. To add one, write its file and give it a row in ik-log-format.c. */
typedef struct
{
  const char *extension; /* that no other kind of file has, or NULL */
  /* Looks at the start of a file, which is UTF-8 cut at any byte. */
  gboolean (*recognises) (const char *head, size_t size, const IkLogOptions *options);
  /* An error names the line. After IK_ERROR_CUT_SHORT the sessions so far count. Any thread. */
  gboolean (*read) (IkLogReading *reading, GError **error);
  /* Optional. Completes a session once all of its events are in. */
  void (*finish) (IkSession *session, const IkLogOptions *options);
} IkLogFormat;

#define IK_LOG_HEAD_BYTES 65536

/* By content, or else by the file's name, so that a damaged log is reported as one. NULL if the
 * file is no log. */
const IkLogFormat *ik_log_format_find (const char *file_name, const char *head, size_t size,
                                       const IkLogOptions *options);

/* Fills @file from UTF-8 @text. A log that breaks off is read as far as it goes. */
gboolean ik_log_format_read (const IkLogFormat *self, GBytes *text, const IkLogOptions *options,
                             IkLogFile *file, GError **error);
