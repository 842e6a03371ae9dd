#include "config.h"

#include "analyses/ik-feature-roles.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "base/ik-text.h"
#include "features/ik-feature-set.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"

/* Beside this many features that are known by name, other numbers are ratings and the like. */
#define FEWEST_KNOWN_FEATURES 3

gboolean
ik_roles_include (const IkSettings *settings, const IkColumn *column)
{
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    if ((setting->type == IK_SETTING_COLUMN || setting->type == IK_SETTING_COLUMNS)
        && !g_str_equal (setting->name, "features")
        && ik_column_is_among (column, ik_settings_get_list (settings, setting->name)))
      return TRUE;
  return FALSE;
}

const char *
ik_roles_guess_writer (const IkSettings *settings, const char *outcome, const IkTable *table)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) taken = NULL;

  g_strv_builder_addv (builder, (const char **) ik_settings_get_list (settings, outcome));
  if (ik_settings_find (settings, "for-each-outcome") != NULL)
    g_strv_builder_addv (builder,
                         (const char **) ik_settings_get_list (settings, "for-each-outcome"));
  taken = g_strv_builder_end (builder);
  return ik_guess_writer_of_samples (table, (const char *const *) taken);
}

gboolean
ik_roles_allow_feature (const IkSettings *settings, const IkColumn *column)
{
  return (column->numbers != NULL || column->why_text != NULL || column->levels->len == 0)
         && !(column->field.flags & IK_COLUMN_IDENTIFIER) && !ik_column_names_people (column)
         && !ik_roles_include (settings, column);
}

static gboolean
is_known_feature (const IkColumn *column)
{
  return ik_feature_find (column->field.name) != NULL;
}

GPtrArray *
ik_roles_guess_features (const IkSettings *settings, const IkTable *table)
{
  GPtrArray *columns = g_ptr_array_new ();
  size_t n_known = 0;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    n_known += is_known_feature (ik_table_get_column (table, i));
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      IkColumn *column = ik_table_get_column (table, i);

      if (n_known >= FEWEST_KNOWN_FEATURES
              ? is_known_feature (column) && !ik_roles_include (settings, column)
              : ik_roles_allow_feature (settings, column))
        g_ptr_array_add (columns, column);
    }
  return columns;
}

void
ik_roles_suggest_features (IkSettings *settings, const GPtrArray *columns)
{
  g_autofree const char **names = g_new0 (const char *, columns->len + 1);

  for (size_t i = 0; i < columns->len; i++)
    names[i] = ((const IkColumn *) columns->pdata[i])->field.name;
  ik_settings_suggest_list (settings, "features", names);
}

static const IkColumn *
find_values (const IkTable *table)
{
  const IkColumn *column = ik_table_find_column (table, "values", NULL);

  return column != NULL && column->numbers == NULL
                 && g_hash_table_contains (column->lookup, "relative")
             ? column
             : NULL;
}

const char *
ik_find_both_values (const IkTable *table)
{
  const IkColumn *column = find_values (table);

  return column != NULL && ik_column_count_levels (column) == 2 ? column->field.name : NULL;
}

gboolean
ik_kind_would_mix_values (const IkKind *kind, const IkSettings *settings, const IkTable *table)
{
  return ik_find_both_values (table) != NULL
         && !ik_column_is_among (find_values (table),
                                 ik_settings_get_list (settings, kind->outcome));
}

/* Any other repeating is being done by the caller, and its columns keep their roles. */
IkResult *
ik_kind_run_for_each_values (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
                             IkProgress *progress, GError **error)
{
  g_autoptr (IkSettings) own = ik_settings_copy (settings);
  IkKind of_one_outcome = *kind;

  of_one_outcome.outcome = NULL;
  ik_settings_set (own, "within", ik_settings_get_list (settings, "for-each"), NULL);
  ik_settings_set (own, "for-each", (const char *[]){ ik_find_both_values (data->table), NULL },
                   NULL);
  if (ik_settings_find (own, "with-all") != NULL)
    ik_settings_reset (own, "with-all");
  return ik_kind_run (&of_one_outcome, own, data, progress, error);
}

void
ik_warn_of_lost_effect (const IkTable *table, const char *writer, const char *outcome,
                        const gint8 *levels, IkResult *result)
{
  const IkColumn *values = find_values (table);
  /* Baselines go by the logs' writers, whoever the analysis takes them to be. */
  const IkColumn *owners = ik_table_find_column (table, "writer", NULL);
  g_autoptr (IkGroups) groups = NULL;
  g_autofree guint32 *seen = NULL; /* per writer, a bit for each level */
  size_t n_writers = 0, n_single = 0;

  if (owners == NULL && writer != NULL)
    owners = ik_table_find_column (table, writer, NULL);
  if (values == NULL || owners == NULL || ik_text_equal_folded (outcome, values->field.name))
    return;
  groups = ik_groups_new (ik_table_get_n_rows (table));
  ik_groups_split (groups, owners);
  seen = g_new0 (guint32, groups->n + 1);
  for (size_t row = 0; row < groups->n_rows; row++)
    if (levels[row] >= 0 && g_strcmp0 (ik_column_get_text (values, row), "relative") == 0)
      seen[groups->of_row[row]] |= 1U << levels[row];
  for (size_t i = 0; i < groups->n; i++)
    {
      n_writers += seen[i] != 0;
      n_single += seen[i] != 0 && (seen[i] & (seen[i] - 1)) == 0;
    }
  if (2 * n_single > n_writers)
    ik_result_warn (result,
                    _ ("These values are relative to each writer’s baseline, and %zu of the %zu "
                       "writers have only one “%s”. Subtracting their baseline subtracts its "
                       "effect too, so go by absolute values."),
                    n_single, n_writers, outcome);
}
