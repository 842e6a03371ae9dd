#include "config.h"

#include "features/ik-feature-values.h"

#include <glib/gi18n.h>
#include <math.h>

#include "table/ik-reshape.h"

static const IkLack only_sample = {
  N_ ("The writer has typed nothing else, so relative values have no baseline."), TRUE
};
static const IkLack no_spread = { N_ ("The feature does not vary, so it has no z-score.") };

/* Samples come first among the measurements, and then the writers' baselines. */
typedef struct
{
  const IkSamples *samples;
  IkFeatureValues *values;
  IkFeatureValue *baselines;
  IkPressCount *baseline_counts;
} Measuring;

static void
measure (size_t index, void *data)
{
  const Measuring *self = data;
  const IkFeaturePlan *plan = &self->values->plan;
  size_t writer = index - self->values->n_samples;
  const GArray *stretches;

  if (index < self->values->n_samples)
    {
      self->values->counts[index] =
          plan->set->measure (&g_array_index (self->samples->stretches, IkStretch, index), 1,
                              &plan->options, ik_feature_values_get_row (self->values, index));
      return;
    }
  stretches = self->samples->baselines->pdata[writer];
  self->baseline_counts[writer] =
      plan->set->measure ((const void *) stretches->data, stretches->len, &plan->options,
                          self->baselines + writer * plan->set->n_features);
}

static void
subtract_baselines (const Measuring *self)
{
  const IkFeatureValues *values = self->values;
  size_t n = values->plan.set->n_features;

  for (size_t sample = 0; sample < values->n_samples; sample++)
    {
      guint32 writer = g_array_index (self->samples->writers, guint32, sample);
      const IkFeatureValue *own = ik_feature_values_get_row (values, sample);
      const IkFeatureValue *baseline = self->baselines + writer * n;
      IkFeatureValue *relative =
          ik_feature_values_get_row (values, values->n_rows - values->n_samples + sample);
      gboolean is_alone =
          values->counts[sample].n_presses == self->baseline_counts[writer].n_presses;

      for (size_t i = 0; i < n; i++)
        relative[i] = own[i].lack != NULL ? own[i]
                      : is_alone
                          ? (IkFeatureValue){ NAN, &only_sample }
                          : (IkFeatureValue){ own[i].value - baseline[i].value, baseline[i].lack };
    }
}

IkMomentSummary
ik_feature_values_sum_up (const IkFeatureValues *self, size_t first_row, size_t feature)
{
  g_autofree double *present = g_new (double, self->n_samples + 1);
  size_t n = 0;

  for (size_t row = first_row; row < first_row + self->n_samples; row++)
    {
      present[n] = ik_feature_values_get_row (self, row)[feature].value;
      n += !isnan (present[n]);
    }
  return ik_moments_of (present, n);
}

static void
standardise (IkFeatureValues *self, size_t first_row, size_t feature)
{
  IkMomentSummary moments = ik_feature_values_sum_up (self, first_row, feature);

  for (size_t row = first_row; row < first_row + self->n_samples; row++)
    {
      IkFeatureValue *cell = &ik_feature_values_get_row (self, row)[feature];

      if (cell->lack == NULL)
        *cell = moments.sd > 0 ? (IkFeatureValue){ (cell->value - moments.mean) / moments.sd }
                               : (IkFeatureValue){ NAN, &no_spread };
    }
}

IkFeatureValues *
ik_feature_values_new (const IkSamples *samples, const IkFeaturePlan *plan, IkWork *work,
                       GError **error)
{
  size_t n = samples->stretches->len, n_features = plan->set->n_features;
  size_t n_rows = plan->sort == IK_VALUES_BOTH ? 2 * n : n;
  size_t n_baselines = plan->sort != IK_VALUES_ABSOLUTE ? samples->baselines->len : 0;
  g_autoptr (IkFeatureValues) self = g_new (IkFeatureValues, 1);
  g_autofree IkFeatureValue *baselines = g_new (IkFeatureValue, n_baselines * n_features + 1);
  g_autofree IkPressCount *baseline_counts = g_new (IkPressCount, n_baselines + 1);
  Measuring measuring = { samples, self, baselines, baseline_counts };

  *self = (IkFeatureValues){ *plan, n, n_rows, g_new (IkPressCount, n),
                             g_new (IkFeatureValue, n_rows * n_features) };
  if (!ik_work_for_each (work, n + n_baselines, measure, &measuring, error))
    return NULL;
  if (n_baselines > 0)
    subtract_baselines (&measuring);
  for (size_t first_row = 0; first_row < n_rows && plan->standardises; first_row += n)
    for (size_t feature = 0; feature < n_features; feature++)
      standardise (self, first_row, feature);
  return g_steal_pointer (&self);
}

void
ik_feature_values_free (IkFeatureValues *self)
{
  g_free (self->counts);
  g_free (self->cells);
  g_free (self);
}

const IkFeature *
ik_feature_plan_get_feature (const IkFeaturePlan *self, size_t index)
{
  const IkFeature *feature = self->set->get_feature (index);

  return !feature->is_extra || self->with_extras ? feature : NULL;
}

const char *
ik_feature_values_name_sort (const IkFeatureValues *self, size_t row)
{
  return self->plan.sort == IK_VALUES_RELATIVE || row >= self->n_samples ? "relative" : "absolute";
}

static IkTable *
tabulate_own (const IkFeatureValues *self)
{
  static const IkField counts[] = { { "values" },
                                    { "presses", NULL, IK_COLUMN_NUMBER },
                                    { "long_holds", NULL, IK_COLUMN_NUMBER } };
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (IkField));
  gboolean names_sort = self->plan.sort != IK_VALUES_ABSOLUTE;
  IkTable *table;

  g_array_append_vals (fields, counts + !names_sort, G_N_ELEMENTS (counts) - !names_sort);
  for (size_t i = 0; i < self->plan.set->n_features; i++)
    if (ik_feature_plan_get_feature (&self->plan, i) != NULL)
      g_array_append_vals (fields,
                           &(IkField){ self->plan.set->get_feature (i)->name, NULL,
                                       IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
                           1);
  table = ik_table_new ((const void *) fields->data, fields->len);
  for (size_t row = 0; row < self->n_rows; row++)
    {
      if (names_sort)
        ik_table_push_text (table, ik_feature_values_name_sort (self, row));
      ik_table_push_number (table, (double) self->counts[row % self->n_samples].n_presses);
      ik_table_push_number (table, (double) self->counts[row % self->n_samples].n_long_holds);
      for (size_t i = 0; i < self->plan.set->n_features; i++)
        if (ik_feature_plan_get_feature (&self->plan, i) != NULL)
          ik_table_push_number (table, ik_feature_values_get_row (self, row)[i].value);
    }
  return table;
}

/* A label that is named like one of ours, such as a roster's “speed”, gives way. */
IkTable *
ik_feature_values_tabulate (const IkFeatureValues *self, const IkSamples *samples)
{
  g_autoptr (IkTable) own = tabulate_own (self);
  g_autoptr (GArray) rows = ik_rows_new_all (self->n_rows);
  size_t n_own = ik_table_get_n_columns (own);
  GArray *columns = ik_columns_new ();

  for (size_t row = self->n_samples; row < self->n_rows; row++)
    g_array_index (rows, guint32, row) = row - self->n_samples;
  for (size_t i = 0; i < n_own; i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (own, i)));
  for (size_t i = 0; i < ik_table_get_n_columns (samples->labels); i++)
    ik_columns_add_uniquely (columns,
                             ik_column_take (ik_table_get_column (samples->labels, i), rows));
  for (size_t i = 0; i < n_own; i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (own, i)));
  return ik_table_new_from_columns (g_array_remove_range (columns, 0, n_own));
}
