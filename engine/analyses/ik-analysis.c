#include "config.h"

#include "analyses/ik-kind.h"

static void
analysis_clear (void *data)
{
  IkAnalysis *self = data;

  g_free (self->title);
  ik_settings_free (self->settings);
  ik_dataset_unref (self->data);
  ik_result_unref (self->result);
}

GArray *
ik_analyses_new (void)
{
  GArray *analyses = g_array_new (FALSE, FALSE, sizeof (IkAnalysis));

  g_array_set_clear_func (analyses, analysis_clear);
  return analyses;
}

void
ik_analyses_add (GArray *analyses, const char *title, const IkSettings *settings, IkDataset *data,
                 IkResult *result)
{
  IkAnalysis added = { g_strdup (title), ik_settings_copy (settings), ik_dataset_ref (data),
                       ik_result_ref (result) };

  g_array_append_val (analyses, added);
}
