#pragma once

#include <stdio.h>

#include "analyses/ik-kind.h"

/* While it lives, shows @progress on the last line of standard error, if that is a terminal. */
typedef struct _IkMeter IkMeter;

IkMeter *ik_meter_new (IkProgress *progress);
void ik_meter_free (IkMeter *self);

/* Writes @text as UTF-8, without the control characters that a file's text could bring. */
void ik_terminal_print (FILE *stream, const char *text);

/* FALSE, without asking, if nobody is there to answer. */
gboolean ik_terminal_confirm (const char *question);
