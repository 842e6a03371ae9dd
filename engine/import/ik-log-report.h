#pragma once

#include "analyses/ik-result.h"
#include "base/ik-work.h"
#include "measures/ik-typing.h"

/* A corpus, with what each of its sessions comes to. */
typedef struct
{
  const IkCorpus *corpus;
  IkTyping **typings;
} IkMeasuredCorpus;

typedef struct
{
  const char *pattern; /* of file names, or NULL */
  gboolean lists_events;
} IkLogReportOptions;

/* Measures @corpus, and gives @result its headline, notes, tables, texts, methods and data set. */
gboolean ik_log_report_fill (IkResult *result, const IkCorpus *corpus,
                             const IkLogReportOptions *options, IkWork *work, GError **error);
