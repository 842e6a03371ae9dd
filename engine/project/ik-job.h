#pragma once

#include "prepare/ik-preparation.h"
#include "project/ik-project.h"

/* One result to compute, with everything that it needs, so that it can run on any thread while the
 * project changes. It owns its fields. */
typedef struct
{
  guint node;
  char *key; /* NULL for a reading, which gets its key when it has succeeded */
  const IkKind *kind;
  IkSettings *settings;
  IkResult *input;   /* the source's result; for a reading, the logs that it builds on, or NULL */
  IkCorpus *corpus;  /* the logs that the source has read, or NULL */
  GArray *fits;      /* of IkAnalysis, for a kind that combines them; otherwise NULL */
  GArray *steps;     /* of IkBoundStep, for a preparation; otherwise NULL */
  const char *label; /* of a reading, for Undo; static, and NULL for Reload */
} IkJob;

/* Reads or makes a node's own data, with @settings. */
IkJob *ik_job_new_reading (const IkNode *node, const IkSettings *settings);
void ik_job_free (IkJob *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkJob, ik_job_free)

/* Whether it takes long enough to wait for the user's word. The others run by themselves. */
gboolean ik_job_is_slow (const IkJob *self);

IkResult *ik_job_run (const IkJob *self, IkProgress *progress, GError **error);
