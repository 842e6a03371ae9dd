#include "config.h"

#include "project/ik-sharing-private.h"

static gboolean
is_taken_from_features (const IkProject *project, const IkNode *node)
{
  return node->kind == &ik_kind_extract
         && ik_project_find (project, node->source)->kind == &ik_kind_features;
}

/* Its methods go from the import straight to the features, as steps can quote names. */
static IkResult *
detach_result (const IkDocument *self, const IkNode *node)
{
  guint logs = ik_project_find (ik_document_get_project (self), node->source)->source;
  const IkResult *taken = ik_document_get_result (self, node->id, IK_STAGE_OWN);
  const char *read = ik_document_get_result (self, logs, IK_STAGE_OWN)->methods;
  const char *prepared = ik_document_get_data (self, logs)->methods;
  IkResult *result = ik_result_copy (taken, NULL, taken->title);
  /* As a source of their own, they would no longer show what steps on the logs had moved. */
  g_autoptr (IkTable) marked =
      ik_table_mark_heirs (self, ik_document_get_result (self, logs, IK_STAGE_OWN)->dataset->table,
                           taken->dataset->table);

  g_free (result->methods);
  result->methods = g_strconcat (read != NULL ? read : "",
                                 prepared != NULL && g_str_has_prefix (taken->methods, prepared)
                                     ? taken->methods + strlen (prepared)
                                     : NULL,
                                 NULL);
  ik_result_offer_data (result, marked, FALSE);
  return result;
}

static IkProject *
detach_project (const IkProject *original)
{
  IkProject *project = ik_project_copy (original);

  for (size_t i = 0; i < project->nodes->len; i++)
    {
      IkNode *node = project->nodes->pdata[i];

      if (!is_taken_from_features (project, node))
        continue;
      ik_settings_free (node->settings);
      node->source = 0;
      node->kind = &ik_kind_import;
      node->settings = ik_settings_new (ik_kind_import.settings);
    }
  for (size_t i = 0; i < original->nodes->len; i++)
    if (((IkNode *) original->nodes->pdata[i])->kind == &ik_kind_features)
      ik_project_remove (project, ((IkNode *) original->nodes->pdata[i])->id);
  return project;
}

IkDocument *
ik_document_detach_features (const IkDocument *self, IkProgress *progress, GError **error)
{
  g_autoptr (IkDocument) original = ik_document_copy (self);
  const IkProject *project = ik_document_get_project (original);
  g_autoptr (IkDocument) copy = ik_document_new (detach_project (project));
  const GPtrArray *nodes = ik_document_get_project (copy)->nodes;

  for (size_t i = 0; i < nodes->len; i++)
    {
      const IkNode *node = ik_project_find (project, ((IkNode *) nodes->pdata[i])->id);
      gboolean is_detached = is_taken_from_features (project, node);

      if (is_detached
          && !(ik_document_update (original, ik_project_find (project, node->source)->source,
                                   progress, error)
               && ik_document_update (original, node->id, progress, error)))
        return NULL;
      for (IkStage stage = 0; stage < (node->steps->len > 0 ? IK_N_STAGES : 1); stage++)
        {
          IkResult *result = ik_document_get_result (original, node->id, stage);
          g_autoptr (IkResult) detached =
              is_detached && stage == IK_STAGE_OWN ? detach_result (original, node) : NULL;

          if (result != NULL)
            ik_document_restore (copy, node->id, stage, detached != NULL ? detached : result,
                                 ik_document_is_current (original, node->id, stage));
        }
    }
  return g_steal_pointer (&copy);
}
