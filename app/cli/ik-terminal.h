#pragma once

#include <stdio.h>

#include "analyses/ik-kind.h"

/* Runs an analysis, with its progress on the last line of standard error if that is a terminal. */
IkResult *ik_terminal_run (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
                           IkProgress *progress, GError **error);

/* Writes @text as UTF-8, without the control characters that a file's text could bring. */
void ik_terminal_print (FILE *stream, const char *text);

/* FALSE, without asking, if nobody is there to answer. */
gboolean ik_terminal_confirm (const char *question);
