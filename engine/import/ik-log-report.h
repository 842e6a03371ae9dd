#pragma once

#include "analyses/ik-result.h"
#include "base/ik-work.h"
#include "measures/ik-copying.h"

/* A corpus, with what each of its sessions comes to. */
typedef struct
{
  const IkCorpus *corpus;
  IkTyping **typings;
  IkCopying **copyings; /* NULL for a session without a target */
  gboolean has_copies;
} IkMeasuredCorpus;

/* Of one of a session's intervals; NULL if it is not aligned. */
static inline const IkPlace *
ik_measured_corpus_get_place (const IkMeasuredCorpus *self, size_t session, size_t interval)
{
  const IkCopying *copying = self->copyings[session];

  return copying != NULL && copying->places[interval].repetition > 0 ? &copying->places[interval]
                                                                     : NULL;
}

typedef struct
{
  const char *pattern; /* of file names, or NULL */
  gboolean lists_events;
  const char *target; /* for logs that name none; may be NULL */
} IkLogReportOptions;

/* Measures @corpus, and gives @result its headline, notes, tables, texts, methods and data set. */
gboolean ik_log_report_fill (IkResult *result, const IkCorpus *corpus,
                             const IkLogReportOptions *options, IkWork *work, GError **error);
