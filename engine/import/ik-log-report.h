#pragma once

#include "analyses/ik-result.h"
#include "measures/ik-typing.h"

/* What is kept of a session once its events have been measured. It owns its fields. */
typedef struct
{
  char *file;   /* relative to the folder that was given */
  char *writer; /* NULL if the log names none */
  char *format;
  IkTyping *typing;
} IkMeasuredLog;

IkMeasuredLog *ik_measured_log_new (const IkSession *session, const char *file,
                                    IkIntervalEnd interval_end);
void ik_measured_log_free (IkMeasuredLog *self);

/* What the logs do not say themselves. */
typedef struct
{
  IkIntervalEnd interval_end;
  const char *pattern;   /* of file names, or NULL */
  const IkTable *roster; /* or NULL */
} IkLogFacts;

/* Gives @result the headline, notes, tables, texts, methods and data set of @logs. */
gboolean ik_log_report_fill (IkResult *result, const GPtrArray *logs, const IkLogFacts *facts,
                             GError **error);
