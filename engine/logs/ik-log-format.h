#pragma once

#include <gio/gio.h>

#include "logs/ik-session.h"

/* A kind of keystroke log. To add one, write its file and give it a row in ik-log-format.c. */
typedef struct
{
  const char *extension;
  /* Looks at the start of a file, which is UTF-8 cut at any byte. */
  gboolean (*recognises) (const char *head, size_t size);
  /* Adds the file's sessions to @sessions. An error names the line. Any thread. */
  gboolean (*read) (GBytes *text, GPtrArray *sessions, GCancellable *cancellable, GError **error);
} IkLogFormat;

/* By content, or else by the file's name, so that a damaged log is reported as one. NULL if the
 * file is no log. */
const IkLogFormat *ik_log_format_find (const char *file_name, const char *head, size_t size);
