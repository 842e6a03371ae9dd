#include "config.h"

#include "features/ik-feature-values.h"
#include "table/ik-reshape.h"

static double *
add_numbers (GArray *columns, const char *name, int decimals, size_t n_rows)
{
  IkColumn column = ik_column_make (&(IkField){ name, NULL, IK_COLUMN_NUMBER, decimals });

  g_array_set_size (column.numbers, n_rows);
  ik_columns_add (columns, column);
  return (double *) (void *) column.numbers->data;
}

/* The numbers of a new column for each feature; NULL for one that was not asked for. */
static double **
add_features (GArray *columns, const IkFeaturePlan *plan, size_t n_rows)
{
  double **numbers = g_new0 (double *, plan->features->len);

  for (size_t i = 0; i < plan->features->len; i++)
    {
      const IkFeature *feature = ik_feature_plan_get_feature (plan, i);
      gboolean is_whole =
          feature != NULL && feature->statistic == IK_STATISTIC_NONE && !plan->standardises
          && g_strv_contains ((const char *[]){ "count", "characters", NULL }, feature->unit);

      if (feature != NULL)
        numbers[i] =
            add_numbers (columns, feature->name, is_whole ? 0 : IK_DECIMALS_SIGNIFICANT, n_rows);
    }
  return numbers;
}

/* Takes @own, and puts the labels of @rows before them. A label that is named like one of ours,
 * such as a roster's “speed”, gives way. */
static IkTable *
label (GArray *own, const IkSamples *samples, const GArray *rows)
{
  size_t n_own = own->len;

  for (size_t i = 0; i < ik_table_get_n_columns (samples->labels); i++)
    ik_columns_add_uniquely (own, ik_column_take (ik_table_get_column (samples->labels, i), rows));
  for (size_t i = 0; i < n_own; i++)
    ik_columns_add (own, ik_column_share (&g_array_index (own, IkColumn, i)));
  return ik_table_new_from_columns (g_array_remove_range (own, 0, n_own));
}

IkTable *
ik_feature_values_tabulate (const IkFeatureValues *self, const IkSamples *samples)
{
  gboolean has_holds = self->plan.set->sum_up != NULL;
  g_autoptr (GArray) rows = ik_rows_new_all (self->n_rows);
  g_auto (IkColumn) sorts = ik_column_make (&(IkField){ "values" });
  GArray *columns = ik_columns_new ();
  g_autofree double **numbers = NULL;
  double *presses, *others;

  if (self->plan.sort != IK_VALUES_ABSOLUTE)
    ik_columns_add (columns, ik_column_share (&sorts));
  presses = add_numbers (columns, "presses", 0, self->n_rows);
  others = add_numbers (columns, has_holds ? "long_holds" : "words", 0, self->n_rows);
  numbers = add_features (columns, &self->plan, self->n_rows);
  for (size_t row = 0; row < self->n_rows; row++)
    {
      const IkPressCount *count = &self->counts[row % self->n_samples];

      g_array_index (rows, guint32, row) = row % self->n_samples;
      ik_column_append_text (&sorts, ik_feature_values_name_sort (self, row));
      presses[row] = (double) count->n_presses;
      others[row] = (double) (has_holds ? count->n_long_holds : count->n_words);
      for (size_t i = 0; i < self->plan.features->len; i++)
        if (numbers[i] != NULL)
          numbers[i][row] = ik_feature_values_get_row (self, row)[i].value;
    }
  return label (columns, samples, rows);
}

IkTable *
ik_feature_values_tabulate_slices (const IkFeatureValues *self, const IkSamples *samples)
{
  size_t width = 2 + self->plan.features->len;
  g_autoptr (GArray) rows = ik_rows_new (0);
  GArray *columns = ik_columns_new ();
  g_autofree double **numbers = NULL;
  double *places, *starts, *ends;

  for (guint32 sample = 0; sample < self->n_samples; sample++)
    for (size_t i = 0; i < ((GArray *) self->slices->pdata[sample])->len; i += width)
      g_array_append_val (rows, sample);
  places = add_numbers (columns, "slice", 0, rows->len);
  starts = add_numbers (columns, "slice_start_s", 1, rows->len);
  ends = add_numbers (columns, "slice_end_s", 1, rows->len);
  numbers = add_features (columns, &self->plan, rows->len);
  for (size_t row = 0, place = 0; row < rows->len; row++, place++)
    {
      const guint32 *sample = &g_array_index (rows, guint32, row);
      const double *cells;

      place = row > 0 && sample[0] == sample[-1] ? place : 0;
      cells = &g_array_index ((GArray *) self->slices->pdata[*sample], double, place *width);
      places[row] = (double) place + 1;
      starts[row] = cells[0];
      ends[row] = cells[1];
      for (size_t i = 0; i < self->plan.features->len; i++)
        if (numbers[i] != NULL)
          numbers[i][row] = cells[2 + i];
    }
  return label (columns, samples, rows);
}
