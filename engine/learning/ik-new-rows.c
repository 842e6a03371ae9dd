#include "config.h"

#include "learning/ik-new-rows.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-kind.h"
#include "base/ik-text.h"
#include "table/ik-reshape.h"

#define MOST_NEW_ROWS 100000

double
ik_get_feature_value (const IkColumn *feature, size_t row)
{
  double value = feature->numbers != NULL ? ik_column_get_number (feature, row) : NAN;

  return fabs (value) < IK_LARGEST_FEATURE_VALUE ? value : NAN;
}

gboolean
ik_row_has_features (const GPtrArray *features, size_t row)
{
  for (size_t f = 0; f < features->len; f++)
    if (!isnan (ik_get_feature_value (features->pdata[f], row)))
      return TRUE;
  return FALSE;
}

gboolean
ik_check_feature (const IkColumn *feature, GError **error)
{
  return (feature->numbers == NULL && ik_column_count_levels (feature) == 0)
         || ik_column_check_numbers (feature, error);
}

GPtrArray *
ik_match_features (const IkTable *table, const GPtrArray *features, GError **error)
{
  g_autoptr (GPtrArray) matched = g_ptr_array_new (), lacking = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t f = 0; f < features->len; f++)
    {
      const char *name = ((const IkColumn *) features->pdata[f])->field.name;
      const IkColumn *column = ik_table_find_column (table, name, NULL);

      if (column == NULL)
        g_ptr_array_add (lacking, (char *) name);
      else if (ik_check_feature (column, error))
        g_ptr_array_add (matched, (IkColumn *) column);
      else
        return NULL;
    }
  if (lacking->len == 0)
    return g_steal_pointer (&matched);
  list = ik_text_list ((const char *const *) lacking->pdata, lacking->len);
  ik_fail (error, IK_ERROR_SETTING,
           _ ("It lacks %s. Give it the same features, or leave those out of the analysis."), list);
  return NULL;
}

IkColumn
ik_number_rows (const GArray *rows)
{
  IkColumn column = ik_column_make (&(IkField){ "row", N_ ("Row"), IK_COLUMN_NUMBER });

  for (size_t i = 0; i < rows->len; i++)
    ik_column_append_number (&column, g_array_index (rows, guint32, i) + 1);
  return column;
}

/* Features become plain numbers, or else an empty one would turn its namesake to text when tables
 * are stacked. */
static IkTable *
take_rows (const IkTable *table, const GPtrArray *features, const GArray *rows, const char *origin)
{
  GArray *columns = ik_columns_new ();
  IkColumn origins = ik_column_make_constant ("origin", origin, rows->len);

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *old = ik_table_get_column (table, i);
      IkColumn feature;

      if (!g_ptr_array_find ((GPtrArray *) features, old, NULL))
        {
          ik_columns_add_uniquely (columns, ik_column_take (old, rows));
          continue;
        }
      feature = ik_column_make (&(IkField){ old->field.name, NULL, IK_COLUMN_NUMBER,
                                            IK_DECIMALS_ALL, IK_COLUMN_FILE_ONLY });
      for (size_t k = 0; k < rows->len; k++)
        ik_column_append_number (&feature,
                                 ik_get_feature_value (old, g_array_index (rows, guint32, k)));
      ik_columns_add_uniquely (columns, feature);
    }
  /* Last, so that a feature of either name keeps it. */
  origins.field.title = N_ ("From");
  ik_columns_add_uniquely (columns, origins);
  ik_columns_add_uniquely (columns, ik_number_rows (rows));
  return ik_table_new_from_columns (columns);
}

static IkTable *
take_unlabelled (const IkClassifyData *data)
{
  g_autoptr (GArray) rows = ik_rows_new (0);

  for (guint32 row = 0; row < ik_table_get_n_rows (data->table); row++)
    if (ik_column_is_missing (data->label, row))
      g_array_append_val (rows, row);
  return take_rows (data->table, data->features, rows, "data");
}

/* In a repeat, keeps only the @rows of its level, if @table has that column. */
static void
keep_rows_of_repeat (const IkClassifyData *data, const char *repeated, const IkTable *table,
                     GArray *rows)
{
  const IkColumn *ours =
      repeated != NULL ? ik_table_find_column (data->table, repeated, NULL) : NULL;
  const IkColumn *theirs = ours != NULL ? ik_table_find_column (table, repeated, NULL) : NULL;
  char level_buffer[G_ASCII_DTOSTR_BUF_SIZE], buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *level = theirs != NULL ? ik_column_spell (ours, 0, level_buffer) : NULL;
  guint n_kept = 0;

  for (size_t i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);

      if (level == NULL
          || (!ik_column_is_missing (theirs, row)
              && ik_text_equal_folded (ik_column_spell (theirs, row, buffer), level)))
        g_array_index (rows, guint32, n_kept++) = row;
    }
  g_array_set_size (rows, n_kept);
}

static IkTable *
read_further (const IkClassifyData *data, const IkSettings *values, IkProgress *progress,
              IkResult *result, GError **error)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_import.settings);
  g_autoptr (IkResult) read = NULL;
  g_autoptr (GPtrArray) features = NULL;
  g_autoptr (GArray) rows = NULL;

  ik_settings_suggest_list (settings, "input", ik_settings_get_list (values, "new-table"));
  read = ik_kind_run (&ik_kind_import, settings, NULL, progress, error);
  if (read == NULL)
    return NULL;
  if (read->dataset->from_logs)
    {
      ik_fail (error, IK_ERROR_SETTING,
               _ ("It holds logs. Compute their features first, and give that table."));
      return NULL;
    }
  features = ik_match_features (read->dataset->table, data->features, error);
  if (features == NULL)
    return NULL;
  for (char **warning = read->dataset->warnings; *warning != NULL; warning++)
    ik_result_warn (result, _ ("About the new sessions: %s"), *warning);
  rows = ik_rows_new (0);
  for (guint32 row = 0; row < ik_table_get_n_rows (read->dataset->table); row++)
    g_array_append_val (rows, row);
  keep_rows_of_repeat (data, ik_settings_get_text (values, "for-each"), read->dataset->table, rows);
  keep_rows_of_repeat (data, ik_settings_get_text (values, "within"), read->dataset->table, rows);
  if (rows->len == 0)
    ik_result_note (result, _ ("The table of new sessions has no row for this analysis."));
  return take_rows (read->dataset->table, features, rows, "new-table");
}

IkTable *
ik_gather_new_rows (const IkClassifyData *data, const IkSettings *values, IkProgress *progress,
                    IkResult *result, GError **error)
{
  const char *path = ik_settings_get_text (values, "new-table");
  g_autoptr (GError) failure = NULL;
  g_autoptr (IkTable) own = take_unlabelled (data), all = NULL;
  g_autoptr (IkTable) further =
      path != NULL ? read_further (data, values, progress, result, &failure) : NULL;

  if (g_cancellable_set_error_if_cancelled (ik_progress_get_work (progress)->cancellable, error))
    return NULL;
  if (failure != NULL)
    {
      g_autofree char *name = g_filename_display_basename (path);

      /* Not its own code: a question about this file would be put to the data's settings. */
      ik_fail (error, IK_ERROR_SETTING, _ ("The new sessions in “%s” cannot be labelled. %s"), name,
               failure->message);
      return NULL;
    }
  if (further != NULL && ik_table_get_n_rows (own) > 0)
    all = ik_tables_stack ((const IkTable *[]){ own, further }, 2, NULL, NULL);
  else
    all = ik_table_ref (further != NULL ? further : own);
  if (ik_table_get_n_rows (all) <= MOST_NEW_ROWS)
    return g_steal_pointer (&all);
  ik_fail (error, IK_ERROR_LIMIT,
           _ ("There are %zu rows to label, and the limit is %d. Filter them first."),
           ik_table_get_n_rows (all), MOST_NEW_ROWS);
  return NULL;
}
