#include "config.h"

#include "mixed/ik-repeated-measures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "base/ik-text.h"
#include "differences/ik-false-discovery.h"
#include "features/ik-feature-set.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

/* Translated and interned; NULL for a column that the glossary does not have. */
static const char *
find_family (const char *name)
{
  const IkFeature *feature = ik_feature_find (name);

  return feature != NULL && feature->family != NULL ? ik_text_intern (_ (feature->family)) : NULL;
}

static void
clear (IkRepeatedMeasures *self)
{
  g_clear_pointer (&self->writers, ik_factor_free);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->factors, g_ptr_array_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->features, g_ptr_array_unref);
  g_clear_pointer (&self->families, g_free);
  g_clear_pointer (&self->family_names, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkRepeatedMeasures, clear)

/* Also leaves out the rows that have no value in it. */
static IkFactor *
read_factor (IkRepeatedMeasures *self, const IkColumn *column, const IkSettings *settings,
             IkResult *result, GError **error)
{
  g_autoptr (IkFactor) factor =
      ik_factor_new (column, NULL, ik_settings_get_choice (settings, "letter-case"), error);
  guint32 *rows = (void *) self->rows->data;
  guint n_kept = 0, n_lost;

  if (factor == NULL)
    return NULL;
  for (guint i = 0; i < self->rows->len; i++)
    if (factor->codes[rows[i]] >= 0)
      rows[n_kept++] = rows[i];
  if (n_kept == 0)
    {
      ik_fail (error, IK_ERROR_DATA, _ ("No row that could be used has a “%s”."),
               column->field.name);
      return NULL;
    }
  n_lost = self->rows->len - n_kept;
  if (n_lost > 0)
    ik_result_note (result,
                    ngettext ("%u row has no “%s”, and is left out.",
                              "%u rows have no “%s”, and are left out.", n_lost),
                    n_lost, column->field.name);
  g_array_set_size (self->rows, n_kept);
  return g_steal_pointer (&factor);
}

/* The column that a run is repeated for has one level here, and that is no news. */
static gboolean
read_categories (IkRepeatedMeasures *self, const IkSettings *settings, const char *role,
                 IkResult *result, GError **error)
{
  self->columns = g_ptr_array_new ();
  self->factors = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_factor_free);
  for (const char *const *name = ik_settings_get_list (settings, role); *name != NULL; name++)
    {
      const IkColumn *column = ik_table_find_column (self->table, *name, error);
      IkFactor *factor;

      if (column == NULL)
        return FALSE;
      if (column == self->writer)
        return ik_fail (error, IK_ERROR_SETTING,
                        _ ("“%s” names the writers, so it cannot also group them."), *name);
      if (g_ptr_array_find (self->columns, column, NULL)
          || ik_column_is_among (column, ik_settings_get_list (settings, "for-each")))
        continue;
      factor = read_factor (self, column, settings, result, error);
      if (factor == NULL)
        return FALSE;
      g_ptr_array_add (self->columns, (void *) column);
      g_ptr_array_add (self->factors, factor);
    }
  return TRUE;
}

static void
read_families (IkRepeatedMeasures *self, const IkSettings *settings, IkResult *result)
{
  gboolean is_wanted = ik_settings_get_switch (settings, "by-family");

  self->families = g_new0 (const char *, self->features->len);
  self->family_names = g_ptr_array_new ();
  for (size_t i = 0; i < self->features->len; i++)
    {
      self->families[i] = find_family (ik_repeated_measures_name_feature (self, i));
      if (self->families[i] != NULL
          && !g_ptr_array_find (self->family_names, self->families[i], NULL))
        g_ptr_array_add (self->family_names, (char *) self->families[i]);
    }
  self->by_family = is_wanted && self->family_names->len > 0;
  if (is_wanted && !self->by_family)
    ik_result_note (result, _ ("None of these features is in the glossary, so they have no "
                               "families to be grouped by."));
}

/* Intervals, or slices of time, are more alike within a session than sessions are. */
static void
check_sessions (const IkRepeatedMeasures *self, IkResult *result)
{
  const IkColumn *session = ik_table_find_column (self->table, "session", NULL);
  g_autoptr (IkGroups) groups = ik_groups_new (ik_table_get_n_rows (self->table));
  g_autofree gboolean *is_seen = NULL;

  if (session == NULL || session == self->writer)
    return;
  ik_groups_split (groups, session);
  ik_groups_split_by_codes (groups, self->writers->codes, self->writers->levels->len);
  for (size_t i = 0; i < self->factors->len; i++)
    ik_groups_split (groups, self->columns->pdata[i]);
  is_seen = g_new0 (gboolean, groups->n + 1);
  for (size_t i = 0; i < self->rows->len; i++)
    {
      guint32 row = g_array_index (self->rows, guint32, i);

      if (!ik_column_is_missing (session, row) && is_seen[groups->of_row[row]]++)
        {
          ik_result_warn (result,
                          _ ("Each row counts as a session here, but some share their “%s”. To "
                             "compare sessions, first compute features or summarise the rows."),
                          session->field.name);
          return;
        }
    }
}

static gboolean
read_table (IkRepeatedMeasures *self, const IkSettings *settings, const char *role,
            IkResult *result, GError **error)
{
  const char *writer = ik_measures_find_writer (settings, role, self->table);

  if (writer == NULL)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Choose the column that says whose row it is (--writer)."));
  self->writer = ik_table_find_column (self->table, writer, error);
  self->rows = ik_rows_new_all (ik_table_get_n_rows (self->table));
  self->fewest_sessions = ik_settings_get_integer (settings, "min-sessions");
  if (self->writer != NULL)
    self->writers = read_factor (self, self->writer, settings, result, error);
  if (self->writers == NULL || !read_categories (self, settings, role, result, error))
    return FALSE;
  self->features = ik_measures_find_features (settings, role, self->table, error);
  if (self->features == NULL)
    return FALSE;
  for (size_t i = 0; i < self->features->len; i++)
    {
      const IkColumn *column = self->features->pdata[i];

      if (column->why_text != NULL)
        ik_result_note (result, "%s", column->why_text->message);
    }
  read_families (self, settings, result);
  check_sessions (self, result);
  return TRUE;
}

/* Any other repeating is being done by the caller, and its column must keep out of the roles. */
static IkResult *
run_each_version (const IkMeasuresAnalysis *analysis, const IkSettings *settings,
                  const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkSettings) own = ik_settings_copy (settings);

  ik_repeated_measures_guess (own, analysis->role, data);
  ik_settings_set (own, "for-each", (const char *[]){ ik_find_both_values (data->table), NULL },
                   NULL);
  return ik_kind_run (analysis->kind, own, data, progress, error);
}

static IkResult *
run_checked (const IkMeasuresAnalysis *analysis, const IkSettings *settings, const IkDataset *data,
             IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ (analysis->kind->title), data);
  g_auto (IkRepeatedMeasures) self = { data->table };
  const char *versions = ik_find_both_values (data->table);

  if (versions != NULL
      && !ik_column_is_among (ik_table_find_column (data->table, versions, NULL),
                              ik_settings_get_list (settings, analysis->role)))
    return run_each_version (analysis, settings, data, progress, error);
  ik_progress_begin_step (progress, _ ("Fitting the models"), 0, 1);
  if (!read_table (&self, settings, analysis->role, result, error)
      || !analysis->analyse (settings, &self, ik_progress_get_work (progress), result, error))
    return NULL;
  return g_steal_pointer (&result);
}

IkResult *
ik_repeated_measures_run (const IkMeasuresAnalysis *analysis, const IkSettings *settings,
                          const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkSettings) own = ik_settings_copy (settings);
  g_autofree char *note = ik_measures_drop_lost_features (own, data->table);
  IkResult *result = ik_roles_check (own, analysis->role, data, error)
                         ? run_checked (analysis, own, data, progress, error)
                         : NULL;

  if (result != NULL && note != NULL)
    ik_result_note (result, "%s", note);
  return result;
}

gboolean
ik_repeated_measures_are_relative (const IkRepeatedMeasures *self)
{
  const IkColumn *values = ik_table_find_column (self->table, "values", NULL);

  for (size_t i = 0; values != NULL && values->numbers == NULL && i < self->rows->len; i++)
    if (g_strcmp0 (ik_column_get_text (values, g_array_index (self->rows, guint32, i)), "relative")
        == 0)
      return TRUE;
  return FALSE;
}

const char *
ik_repeated_measures_name_feature (const IkRepeatedMeasures *self, size_t feature)
{
  return ((const IkColumn *) self->features->pdata[feature])->field.name;
}

char *
ik_repeated_measures_list_categories (const IkRepeatedMeasures *self)
{
  g_autofree const char **names = g_new0 (const char *, self->columns->len + 1);

  for (size_t i = 0; i < self->columns->len; i++)
    names[i] = ((const IkColumn *) self->columns->pdata[i])->field.name;
  return ik_text_list (names, self->columns->len);
}

IkMixedLayout
ik_repeated_measures_lay_out (const IkRepeatedMeasures *self, const GArray *rows)
{
  return (IkMixedLayout){ rows, self->writers->codes, self->writers->levels->len,
                          self->fewest_sessions, .n_terms = 1 };
}

size_t *
ik_repeated_measures_order (const IkRepeatedMeasures *self, const double *keys)
{
  size_t n = self->features->len;
  g_autofree size_t *by_key = ik_order_ascending (keys, n);
  g_autofree double *places = g_new0 (double, n);

  for (size_t rank = 0; rank < n; rank++)
    {
      guint family = self->family_names->len;

      if (self->by_family)
        g_ptr_array_find (self->family_names, self->families[by_key[rank]], &family);
      places[by_key[rank]] = (double) (family * n + rank);
    }
  return ik_order_ascending (places, n);
}

IkField
ik_repeated_measures_make_family_field (const IkRepeatedMeasures *self)
{
  return (IkField){ "family", N_ ("Family"), .flags = self->by_family ? 0 : IK_COLUMN_FILE_ONLY };
}

gboolean
ik_repeated_measures_report_use (const IkRepeatedMeasures *self, size_t n_rows_used,
                                 gboolean has_repeats, IkResult *result, GError **error)
{
  size_t n_lost = self->rows->len - n_rows_used;

  if (!has_repeats)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("No writer in “%s” has %zu sessions or more, so differences between writers "
                       "cannot be told from those between sessions. If logs name no writer, join "
                       "a roster; if a cohort has one row for each writer, choose fewer cohorts."),
                    self->writer->field.name, MAX (self->fewest_sessions, 2));
  if (n_lost > 0)
    ik_result_note (result,
                    ngettext ("%zu session is left out, as its writer has fewer than %zu.",
                              "%zu sessions are left out, as their writers have fewer than %zu.",
                              n_lost),
                    n_lost, self->fewest_sessions);
  if (self->fewest_sessions > 1)
    ik_result_explain (result,
                       _ ("Each model took the writers with at least %zu values of its "
                          "feature."),
                       self->fewest_sessions);
  return TRUE;
}

void
ik_repeated_measures_note_unfitted (const IkRepeatedMeasures *self, const IkRemlFit *fits,
                                    const char *where, IkResult *result)
{
  g_autofree const char **names = g_new0 (const char *, self->features->len);

  for (IkFitState state = IK_FITTED + 1; state < IK_N_FIT_STATES; state++)
    {
      g_autofree char *list = NULL;
      size_t n = 0;

      for (size_t i = 0; i < self->features->len; i++)
        if (fits[i].state == state && isnan (fits[i].icc))
          names[n++] = ik_repeated_measures_name_feature (self, i);
      if (n == 0)
        continue;
      list = ik_text_list (names, n);
      if (where != NULL)
        ik_result_note (result,
                        ngettext ("In “%s”, %s has %s, and so no estimate.",
                                  "In “%s”, %s have %s, and so no estimates.", n),
                        where, list, ik_fit_state_get_reason (state));
      else
        ik_result_note (
            result,
            ngettext ("%s has %s, and so no estimate.", "%s have %s, and so no estimates.", n),
            list, ik_fit_state_get_reason (state));
    }
}

void
ik_table_push_numbers (IkTable *table, const double *numbers, size_t n)
{
  for (size_t i = 0; i < n; i++)
    ik_table_push_number (table, numbers[i]);
}
