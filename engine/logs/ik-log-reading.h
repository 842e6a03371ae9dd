#pragma once

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-xml.h"
#include "logs/ik-key-state.h"
#include "logs/ik-keys.h"
#include "logs/ik-log-format.h"

/* What the readers of all formats share. Every row that begins counts as read, unless it is then
 * skipped or lost. */

typedef enum
{
  IK_SKIP_MOVEMENT,
  IK_SKIP_BOOKKEEPING,
  IK_SKIP_UNKNOWN,
  IK_SKIP_HEADER,
  IK_SKIP_DAMAGED,
  IK_SKIP_CUT_OFF,
  IK_N_SKIPS
} IkSkip;

struct _IkLogReading
{
  GBytes *text;
  const IkLogOptions *options;
  IkLogFile *file;
  GHashTable *named; /* sessions by name */
  IkSession *latest;
  size_t n_skipped[IK_N_SKIPS];
  size_t n_reported;  /* of the weight */
  size_t n_unknown;   /* characters that the log counts but does not give */
  char *first_damage; /* where and what */
};

/* The file owns it. */
IkSession *ik_reading_add_session (IkLogReading *self, const char *format, IkLogTraits traits);
/* The session of that name, which is added if there is none. "" is the one without a name. */
IkSession *ik_reading_find_session (IkLogReading *self, const char *name, const char *format,
                                    IkLogTraits traits);

void ik_reading_begin_row (IkLogReading *self);
void ik_reading_skip_row (IkLogReading *self, IkSkip reason);
/* Skips a damaged row, and marks the place in the session that was found last, so that no interval
 * across it passes for clean. */
void ik_reading_lose_row (IkLogReading *self, size_t line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* The last row is incomplete. */
void ik_reading_break_off (IkLogReading *self, size_t line);

/* Appends @n of IK_UNKNOWN_CHARACTER. A few bytes can ask for millions, so past IK_LONGEST_DOCUMENT
 * in all it appends none, and the file is refused. */
void ik_reading_append_unknown (IkLogReading *self, GString *text, gint32 n);

/* Reports the bytes read so far. Fails if the reading was cancelled, or has passed a limit. */
gboolean ik_reading_advance (IkLogReading *self, size_t offset, GError **error);

gboolean ik_reading_parse_xml (IkLogReading *self, const IkXmlHandler *handler, void *data,
                               GError **error);
/* NaN for nothing but white space, and with @error set for anything else that is no number. */
double ik_read_xml_number (const char *name, const char *text, GError **error);
/* Whether @head has the element @root, and after it @child. */
gboolean ik_head_has_elements (const char *head, size_t size, const char *root, const char *child);
