#include "config.h"

#include "project/ik-job.h"

IkJob *
ik_job_new_reading (const IkNode *node, const IkSettings *settings)
{
  return g_memdup2 (
      &(IkJob){ .node = node->id, .kind = node->kind, .settings = ik_settings_copy (settings) },
      sizeof (IkJob));
}

void
ik_job_free (IkJob *self)
{
  g_free (self->key);
  ik_settings_free (self->settings);
  g_clear_pointer (&self->input, ik_result_unref);
  g_clear_pointer (&self->corpus, ik_corpus_unref);
  g_clear_pointer (&self->fits, g_array_unref);
  g_clear_pointer (&self->steps, g_array_unref);
  g_free (self);
}

gboolean
ik_job_is_slow (const IkJob *self)
{
  return self->kind->takes_data && !self->kind->is_quick;
}

IkResult *
ik_job_run (const IkJob *self, IkProgress *progress, GError **error)
{
  g_autoptr (IkDataset) data = NULL;

  if (self->steps != NULL)
    return ik_prepare (self->input, self->steps, ik_progress_get_work (progress), error);
  if (self->fits != NULL)
    return self->kind->combine (self->settings, self->fits, progress, error);
  if (self->kind->derive != NULL)
    return self->kind->derive (self->settings, self->input, error);
  if (self->input != NULL && self->input->dataset != NULL)
    data = ik_dataset_new_with_corpus (
        self->input->dataset, self->corpus != NULL ? self->corpus : self->input->dataset->corpus);
  return ik_kind_run (self->kind, self->settings, data, progress, error);
}
