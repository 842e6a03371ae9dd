/* The steps for which a copy for sharing is refused. */

#include "config.h"

#include <glib/gi18n.h>

#include "project/ik-sharing-private.h"

/* Whether @settings quote a value of @column, alone, as a condition's part or in a formula. */
static gboolean
quotes_level (const IkSettings *settings, const IkColumn *column)
{
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    for (const char *const *value = ik_settings_get_list (settings, setting->name);
         *value != NULL && column->lookup != NULL
         && (setting->type == IK_SETTING_LEVELS || setting->type == IK_SETTING_RECODING
             || setting->type == IK_SETTING_TEXT);
         value++)
      {
        g_auto (GStrv) pieces =
            g_strsplit_set (*value, setting->flags & IK_SETTING_CODE ? "\"'" : ":", -1);

        if (g_hash_table_contains (column->lookup, *value))
          return TRUE;
        for (char **piece = pieces; *piece != NULL; piece++)
          if (g_hash_table_contains (column->lookup, *piece))
            return TRUE;
      }
  return FALSE;
}

/* Whether @step goes by the values of @column of @source, and not only by which of them are equal.
 * Earlier steps may have given the column another name, and then only the values give it away. */
static gboolean
reads_values (const IkStep *step, const IkTable *source, const IkColumn *column)
{
  const char *subject = ik_settings_find (step->settings, "column") != NULL
                            ? ik_settings_get_text (step->settings, "column")
                            : NULL;
  gboolean quotes = step->kind == ik_step_kind_find ("correct");

  for (const IkSetting *setting = step->kind->settings; setting->name != NULL; setting++)
    quotes |= setting->type == IK_SETTING_LEVELS || setting->type == IK_SETTING_RECODING
              || setting->type == IK_SETTING_DATA || setting->flags & IK_SETTING_CODE;
  return quotes
         && (ik_settings_name_column (step->settings, column)
             || ((subject == NULL || ik_table_find_column (source, subject, NULL) == NULL)
                 && quotes_level (step->settings, column)));
}

gboolean
ik_sharing_check_kept_steps (const IkProject *project, const IkTable *source, GError **error)
{
  for (size_t c = 0; c < ik_table_get_n_columns (source); c++)
    {
      const IkColumn *column = ik_table_get_column (source, c);

      if (!ik_column_is_hidden (project, TRUE, column))
        continue;
      for (size_t i = 0; i < project->nodes->len; i++)
        {
          const IkNode *node = project->nodes->pdata[i];

          for (size_t j = 0; j < node->steps->len; j++)
            if (reads_values (node->steps->pdata[j], source, column))
              return ik_fail (error, IK_ERROR_DATA,
                              _ ("In “%s”, step %zu uses the values of “%s”, which the copy must "
                                 "hide. Choose Replace Names, which applies the steps first."),
                              node->title, j + 1, column->field.name);
        }
    }
  return TRUE;
}

gboolean
ik_sharing_check_column_names (const IkDocument *self, const IkNode *node, GError **error)
{
  for (size_t i = 0; i < node->steps->len; i++)
    {
      const IkStep *step = node->steps->pdata[i];
      const char *name = step->kind == ik_step_kind_find ("pivot-wide")
                             ? ik_settings_get_text (step->settings, "names")
                             : NULL;
      const IkColumn *original =
          name != NULL ? ik_table_find_column (
              ik_document_get_result (self, node->id, IK_STAGE_OWN)->dataset->table, name, NULL)
                       : NULL;
      g_auto (IkColumn) namesake = ik_column_make (&(IkField){ name != NULL ? name : "" });

      if (name != NULL
          && ik_column_is_hidden (ik_document_get_project (self), FALSE,
                                  original != NULL ? original : &namesake))
        return ik_fail (error, IK_ERROR_DATA,
                        _ ("In “%s”, step %zu makes columns that are named after “%s”, and those "
                           "names cannot be replaced. Delete that step first."),
                        node->title, i + 1, name);
    }
  return TRUE;
}
