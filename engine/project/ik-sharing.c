#include "config.h"

#include "project/ik-sharing.h"

#include <glib/gi18n.h>

#include "project/ik-sharing-private.h"
#include "table/ik-reshape.h"

/* Starts a result that has, of all that was said about @data, only @methods and that it had
 * warnings. */
static IkResult *
start_clean_result (const char *title, const IkDataset *data, const char *methods)
{
  IkResult *result = ik_result_new (NULL, title);

  result->headline = g_strdup (_ ("These data come from a copy for sharing."));
  result->methods = g_strdup (methods);
  if (data->warnings[0] != NULL)
    ik_result_warn (result, _ ("The original data had warnings, which are left out here as they "
                               "can name files or people."));
  return result;
}

static IkResult *
clean_source (const IkProject *project, const IkNode *node, const IkResult *original)
{
  IkResult *result = start_clean_result (node->title, original->dataset, original->methods);
  g_autoptr (IkTable) kept =
      ik_table_drop_private (project, original->dataset->table, (const char *[]){ NULL });
  g_autoptr (IkTable) data = ik_table_hide (project, TRUE, node->id, kept);

  for (size_t i = 0; i < original->items->len; i++)
    {
      const IkItem *item = original->items->pdata[i];
      g_autoptr (IkTable) sessions =
          item->table != NULL
                  && g_strv_contains ((const char *[]){ "sessions", "copies", "components", NULL },
                                      item->name)
              ? ik_table_drop_private (project, item->table,
                                       (const char *[]){ "file", "folder", NULL })
              : NULL;

      if (sessions != NULL
          || (item->table != NULL
              && g_strv_contains ((const char *[]){ "intervals", "table", NULL }, item->name)))
        ik_result_add (result, (IkItem){ item->name, item->title, item->caption, item->prominence,
                                         sessions != NULL
                                             ? ik_table_hide (project, TRUE, node->id, sessions)
                                             : ik_table_ref (data) });
    }
  ik_result_offer_data (result, data, original->dataset->from_logs);
  return result;
}

/* Only its kind, if its settings could quote a value or a title. */
static char *
describe_safely (const IkStep *step)
{
  for (const IkSetting *setting = step->kind->settings; setting->name != NULL; setting++)
    if (setting->type == IK_SETTING_TEXT || setting->type == IK_SETTING_LEVELS
        || setting->type == IK_SETTING_RECODING || setting->type == IK_SETTING_DATA
        || (setting->type == IK_SETTING_NUMBER
            && ik_settings_find (step->settings, "test") != NULL))
      return g_strdup (_ (step->kind->title));
  return ik_step_describe (step, NULL);
}

/* The prepared data as a source of their own, with their ledger. */
static IkResult *
bake (const IkDocument *self, const IkNode *node, const char *title)
{
  const IkResult *prepared = ik_document_get_result (self, node->id, IK_STAGE_PREPARED);
  IkResult *result = start_clean_result (
      title, prepared->dataset, ik_document_get_result (self, node->id, IK_STAGE_OWN)->methods);
  g_autoptr (IkTable) marked = ik_table_mark_heirs (
      self, ik_document_get_result (self, node->id, IK_STAGE_OWN)->dataset->table,
      prepared->dataset->table);
  g_autoptr (IkTable) kept =
      ik_table_drop_private (ik_document_get_project (self), marked, (const char *[]){ NULL });
  IkTable *table = ik_table_hide (ik_document_get_project (self), FALSE, node->id, kept);
  const IkItem *ledger = node->steps->len > 0 ? ik_result_find_table (prepared, "ledger") : NULL;

  if (ledger != NULL)
    {
      IkColumn titles =
          ik_column_make (&ik_table_find_column (ledger->table, "description", NULL)->field);

      for (size_t i = 0; i < node->steps->len; i++)
        {
          g_autofree char *deed = describe_safely (node->steps->pdata[i]);

          ik_column_append_text (&titles, deed);
        }
      ik_result_add (result, (IkItem){ "earlier-ledger", ledger->title, ledger->caption,
                                       .table = ik_table_with_column (ledger->table, titles) });
      ik_result_explain (result, _ ("The data were then prepared as their exclusion ledger says."));
    }
  ik_result_offer_data (result, table, prepared->dataset->from_logs);
  ik_result_add (result, (IkItem){ "table", _ ("Table"), NULL, IK_ITEM_FILE_ONLY, table });
  return result;
}

/* Rosters and the like, which live on in the data that they were joined to. */
static gboolean
serves_only_steps (const IkProject *project, guint id)
{
  gboolean is_read = FALSE;

  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *node = project->nodes->pdata[i];

      if (node->source == id && !ik_node_is_data (node))
        return FALSE;
      for (size_t j = 0; j < node->steps->len; j++)
        is_read |= ik_step_get_other (node->steps->pdata[j]) == id;
    }
  return is_read;
}

/* Writers get numbers of their own in each data set, and could no longer be paired. */
static gboolean
compares_other_data (const IkProject *project, const IkNode *node)
{
  for (size_t i = 0; i < ik_node_count_fits (node); i++)
    if (ik_project_find_fit (project, node, i) != NULL
        && ik_project_find_fit (project, node, i)->source != node->source)
      return TRUE;
  return FALSE;
}

static void
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

/* Whether @setting of an analysis quotes values of a column that the copy hides. */
static gboolean
quotes_hidden (const IkDocument *self, const IkNode *node, const IkSetting *setting,
               gboolean replaces_names)
{
  const IkDataset *data = ik_document_get_data (self, node->id);

  for (const char *const *name = setting->levels_of != NULL
                                     ? ik_settings_get_list (node->settings, setting->levels_of)
                                     : (const char *[]){ NULL };
       *name != NULL; name++)
    {
      const IkColumn *column =
          data != NULL ? ik_table_find_column (data->table, *name, NULL) : NULL;

      if (column == NULL
          || ik_column_is_hidden (ik_document_get_project (self), !replaces_names, column))
        return TRUE;
    }
  return replaces_names && g_strcmp0 (setting->levels_of, "writer") == 0;
}

static IkProject *
clean_project (const IkDocument *self, gboolean replaces_names)
{
  const IkProject *original = ik_document_get_project (self);
  IkProject *project = ik_project_copy (original);
  guint n_sources = 0, n_analyses = 0;

  for (size_t i = 0; i < original->nodes->len && replaces_names; i++)
    {
      const IkNode *node = original->nodes->pdata[i];

      if (ik_node_is_data (node) ? node->source != 0 || serves_only_steps (original, node->id)
                                 : compares_other_data (original, node))
        ik_project_remove (project, node->id);
    }
  for (size_t i = 0; i < project->nodes->len; i++)
    {
      IkNode *node = project->nodes->pdata[i];
      g_autofree char *title =
          node->source == 0 ? g_strdup_printf (_ ("Data %u"), ++n_sources)
                            : g_strdup_printf ("%u. %s", ++n_analyses, _ (node->kind->title));

      for (const IkSetting *setting = node->kind->settings; setting->name != NULL; setting++)
        if (setting->type == IK_SETTING_FILES || setting->type == IK_SETTING_FILE
            || quotes_hidden (self, node, setting, replaces_names)
            || (node->source == 0 && !node->kind->is_simulation
                && setting->type != IK_SETTING_CHOICE && setting->type != IK_SETTING_INTEGER
                && !(setting->flags & IK_SETTING_OF_RULES)))
          ik_settings_reset (node->settings, setting->name);
      if (!replaces_names)
        continue;
      g_ptr_array_set_size (node->steps, 0);
      set_text (&node->title, title);
      set_text (&node->notes, "");
    }
  return project;
}

static IkDocument *
copy_for_sharing (const IkDocument *self, gboolean replaces_names, IkProgress *progress,
                  GError **error)
{
  g_autoptr (IkDocument) original = ik_document_copy (self);
  g_autoptr (IkDocument) copy = ik_document_new (clean_project (self, replaces_names));
  const GPtrArray *nodes = ik_document_get_project (copy)->nodes;

  for (size_t i = 0; i < nodes->len; i++)
    {
      const IkNode *node = nodes->pdata[i];
      const IkResult *own = ik_document_get_result (original, node->id, IK_STAGE_OWN);
      g_autoptr (IkResult) clean = NULL;

      if (node->source != 0 || own == NULL)
        continue;
      if (node->kind->is_simulation
          && ik_project_find (ik_document_get_project (self), node->id)->steps->len == 0)
        {
          ik_document_restore (copy, node->id, IK_STAGE_OWN, (IkResult *) own, TRUE);
          continue;
        }
      if (replaces_names
          && !(
              ik_document_update (original, node->id, progress, error)
              && ik_sharing_check_column_names (
                  original, ik_project_find (ik_document_get_project (original), node->id), error)))
        return NULL;
      if (!replaces_names
          && !ik_sharing_check_kept_steps (ik_document_get_project (self), own->dataset->table,
                                           error))
        return NULL;
      clean = replaces_names
                  ? bake (original, ik_project_find (ik_document_get_project (original), node->id),
                          node->title)
                  : clean_source (ik_document_get_project (self), node, own);
      ik_document_restore (copy, node->id, IK_STAGE_OWN, clean, TRUE);
    }
  for (size_t i = 0; i < nodes->len; i++)
    {
      guint id = ((IkNode *) nodes->pdata[i])->id;

      if (ik_document_get_result (self, id, IK_STAGE_PREPARED) != NULL
          && !ik_document_update (copy, id, progress, error))
        return NULL;
    }
  return g_steal_pointer (&copy);
}

IkDocument *
ik_document_copy_for_sharing (const IkDocument *self, gboolean replaces_names, IkProgress *progress,
                              GError **error)
{
  g_autoptr (IkDocument) detached = ik_document_detach_features (self, progress, error);

  return detached != NULL ? copy_for_sharing (detached, replaces_names, progress, error) : NULL;
}
