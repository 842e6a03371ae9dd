#pragma once

#include "analyses/ik-result.h"
#include "features/ik-feature-set.h"

/* What gets a row of features: a session, or a labelled part of one. */
typedef struct
{
  GArray *stretches; /* of IkStretch, one per sample */
  GArray *writers;   /* of guint32, the same */
  /* Of GArray of IkStretch: for each writer, the whole scope of each of their sessions. */
  GPtrArray *baselines;
  /* A row per sample: session, file, writer, and each column that is constant within samples. */
  IkTable *labels;
  gboolean are_parts;
  const IkRules *rules;
  size_t n_thinned; /* the samples of which the data hold only some intervals */
} IkSamples;

/* Those that the table of @data still has. They borrow its logs. @report is told of the others. */
IkSamples *ik_samples_new (const IkDataset *data, IkResult *report, GError **error);
void ik_samples_free (IkSamples *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkSamples, ik_samples_free)

/* Drops all samples but @rows, which ascend. */
void ik_samples_keep (IkSamples *self, const GArray *rows);

/* Whether @name is one of the import's columns that describe a single interval. */
gboolean ik_is_interval_column (const char *name);
