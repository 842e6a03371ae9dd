/* Which columns are the writer, the features and the likely factors. */

#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-feature-roles.h"
#include "base/ik-text.h"
#include "differences/ik-compare-settings.h"
#include "features/ik-feature-set.h"
#include "mixed/ik-repeated-measures.h"

#define MOST_GUESSED_LEVELS 12

/* The same choices as those of a comparison, so that both find writers and features alike. */
static IkSettings *
make_comparison (const IkSettings *settings, const char *role)
{
  const char *const names[][2] = {
    { "writer", "writer" }, { "features", "features" }, { "for-each", "for-each" }, { role, "pair" }
  };
  IkSettings *comparison = ik_settings_new (ik_compare_settings);

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (ik_settings_get_text (settings, names[i][0]) != NULL)
      ik_settings_set (comparison, names[i][1], ik_settings_get_list (settings, names[i][0]), NULL);
  return comparison;
}

/* A table of estimates has the ends of their intervals, and the counts that they rest on. */
static gboolean
supports_estimate (const IkTable *table, const char *name)
{
  g_autofree char *estimate = NULL;

  if (g_str_equal (name, "n"))
    return ik_table_find_column (table, "cell", NULL) != NULL;
  if (!g_str_has_suffix (name, "_lower") && !g_str_has_suffix (name, "_upper"))
    return FALSE;
  estimate = g_strndup (name, strlen (name) - strlen ("_lower"));
  return ik_table_find_column (table, estimate, NULL) != NULL;
}

GPtrArray *
ik_measures_find_features (const IkSettings *settings, const char *role, const IkTable *table,
                           GError **error)
{
  g_autoptr (IkSettings) comparison = make_comparison (settings, role);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GPtrArray) features = NULL;
  gboolean is_guessed = ik_settings_get_text (settings, "features") == NULL;

  ik_settings_suggest (comparison, "writer", ik_measures_find_writer (settings, role, table));
  features = ik_compare_find_features (comparison, table, &failure);
  for (guint i = features != NULL ? features->len : 0; i-- > 0;)
    {
      const IkColumn *column = features->pdata[i];

      if (ik_column_is_among (column, ik_settings_get_list (settings, role))
          || ik_column_is_among (column, ik_settings_get_list (settings, "for-each"))
          || (is_guessed && supports_estimate (table, column->field.name)))
        g_ptr_array_remove_index (features, i);
    }
  if (features != NULL && features->len > 0)
    return g_steal_pointer (&features);
  if (failure != NULL && !g_error_matches (failure, IK_ERROR, IK_ERROR_DATA))
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    ik_fail (error, IK_ERROR_DATA, _ ("There is no column of numbers to take as a feature."));
  return NULL;
}

const char *
ik_measures_find_writer (const IkSettings *settings, const char *role, const IkTable *table)
{
  const char *chosen = ik_settings_get_text (settings, "writer");

  return chosen != NULL ? chosen : ik_roles_guess_writer (settings, role, table);
}

void
ik_repeated_measures_guess (IkSettings *settings, const char *role, const IkDataset *data)
{
  /* The numbers in a table of intervals are no features of sessions. */
  g_autoptr (GPtrArray) features =
      data->from_logs ? NULL : ik_measures_find_features (settings, role, data->table, NULL);

  ik_settings_suggest (settings, "writer", ik_measures_find_writer (settings, role, data->table));
  if (features != NULL)
    ik_roles_suggest_features (settings, features);
}

GPtrArray *
ik_list_categories_named (const IkTable *table, const char *pattern)
{
  g_autofree char *whole = g_strdup_printf ("^(%s)$", pattern);
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);
      size_t n_levels = g_regex_match_simple (whole, column->field.name, G_REGEX_CASELESS, 0)
                            ? ik_column_count_levels (column)
                            : 0;

      if (n_levels >= 2 && n_levels <= MOST_GUESSED_LEVELS)
        g_ptr_array_add (names, (char *) column->field.name);
    }
  return names;
}

/* Those with telling names; failing that, the first text column of a few levels, but for the one
 * that tells absolute from relative values. */
GPtrArray *
ik_list_likely_factors (const IkTable *table, const char *writer)
{
  GPtrArray *names = ik_list_categories_named (
      table, "cohort|school|grade|proficiency|condition|group|task|genre|cell");
  g_autoptr (GPtrArray) others = ik_guess_factor_columns (table, "values", writer);

  if (names->len == 0 && others->pdata[0] != NULL)
    g_ptr_array_add (names, others->pdata[0]);
  return names;
}

char *
ik_measures_drop_lost_features (IkSettings *settings, const IkTable *table)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_null_terminated (1, NULL, TRUE),
                        lost = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (const char *const *name = ik_settings_get_list (settings, "features"); *name != NULL; name++)
    g_ptr_array_add (ik_table_find_column (table, *name, NULL) != NULL ? kept : lost,
                     (char *) *name);
  /* One unknown name on its own is a slip, and no sign of other data. */
  if (lost->len == 0
      || (kept->len == 0 && lost->len == 1 && ik_feature_find (lost->pdata[0]) == NULL))
    return NULL;
  list = ik_text_list ((const char *const *) lost->pdata, lost->len);
  if (kept->len > 0)
    {
      ik_settings_set (settings, "features", (const char *const *) kept->pdata, NULL);
      return g_strdup_printf (ngettext ("The feature %s is not in the data, and is left out.",
                                        "The features %s are not in the data, and are left out.",
                                        lost->len),
                              list);
    }
  ik_settings_reset (settings, "features");
  return g_strdup_printf (
      _ ("The data have none of the chosen features (%s), so the features were guessed again."),
      list);
}
