#pragma once

#include "import/ik-log-report.h"

/* Aligns each session with the targets of its log, or else with its cell in the column target_text
 * of @sessions, or else with @target, which may be NULL. Fails only when cancelled. */
gboolean ik_corpus_align (IkMeasuredCorpus *measured, const IkTable *sessions, const char *target,
                          IkWork *work, GError **error);

/* Adds the intervals' bigram, position and correct to @columns, if anything was aligned. */
void ik_copy_columns_add (GArray *columns, const IkMeasuredCorpus *measured);

/* Accuracy and speed by component, and a warning of the copies that are none. */
void ik_copy_report_fill (IkResult *result, const IkMeasuredCorpus *measured,
                          const IkTable *sessions);
