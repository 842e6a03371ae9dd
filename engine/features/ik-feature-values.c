#include "config.h"

#include "features/ik-feature-values.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "table/ik-reshape.h"

#define MOST_SLICES 250000

static const IkLack only_sample = {
  N_ ("The writer has typed nothing else, so relative values have no baseline."), TRUE
};
static const IkLack no_spread = { N_ ("The feature does not vary, so it has no z-score.") };

typedef struct
{
  const IkSamples *samples;
  IkFeatureValues *values;
  GArray **samples_of_writer; /* of guint32 */
  const IkColumn *thresholds; /* the samples' own, or NULL */
  atomic_size_t n_slices;
} Measuring;

static GArray *
measure_slices (Measuring *self, const IkActivity *activity, const IkFeatureOptions *options)
{
  const IkFeaturePlan *plan = &self->values->plan;
  size_t n = ik_activity_count_slices (activity, plan->slicing), width = 2 + plan->features->len;
  g_autofree IkFeatureValue *values = g_new (IkFeatureValue, plan->features->len);
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (double));

  if (atomic_fetch_add (&self->n_slices, n) + n > MOST_SLICES)
    return cells;
  g_array_set_size (cells, n * width);
  for (size_t i = 0; i < n; i++)
    {
      IkSlice slice = ik_activity_get_slice (activity, plan->slicing, i);
      double *row = &g_array_index (cells, double, i *width);

      plan->set->measure_slice (activity, slice, options, values);
      row[0] = slice.from_ms / 1000;
      row[1] = slice.to_ms / 1000;
      for (size_t j = 0; j < plan->features->len; j++)
        row[2 + j] = values[j].value;
    }
  return cells;
}

static void
measure_activity (size_t index, void *data)
{
  Measuring *self = data;
  const IkFeaturePlan *plan = &self->values->plan;
  const IkStretch *stretch = &g_array_index (self->samples->stretches, IkStretch, index);
  g_autoptr (IkActivity) activity =
      ik_activity_new (stretch->session, self->samples->rules, stretch->scope);
  IkFeatureOptions options = plan->options;

  if (self->thresholds != NULL && ik_column_get_number (self->thresholds, index) > 0)
    options.thresholds_ms[options.n_thresholds - 1] =
        ik_column_get_number (self->thresholds, index);
  self->values->counts[index] =
      (IkPressCount){ activity->typing->n_presses - activity->typing->n_presses_elsewhere,
                      .n_words = activity->n_words,
                      .lacks_caret = !activity->typing->follows_caret };
  plan->set->measure_slice (activity, ik_activity_get_slice (activity, IK_UNSLICED, 0), &options,
                            ik_feature_values_get_row (self->values, index));
  if (plan->has_slices)
    self->values->slices->pdata[index] = measure_slices (self, activity, &options);
}

static gboolean
find_thresholds (Measuring *self, GError **error)
{
  const char *name = self->values->plan.threshold_column;

  self->thresholds = name != NULL ? ik_table_find_column (self->samples->labels, name, NULL) : NULL;
  if (name != NULL && self->thresholds == NULL)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Own thresholds need a column with one value for each session, and there is "
                       "no such column “%s”."),
                    name);
  return name == NULL || ik_column_check_numbers (self->thresholds, error);
}

/* Leaves the sample's totals in @totals. */
static void
measure_sample (const Measuring *self, size_t sample, void *totals)
{
  const IkFeaturePlan *plan = &self->values->plan;

  memset (totals, 0, plan->set->totals_size);
  self->values->counts[sample] = plan->set->sum_up (
      &g_array_index (self->samples->stretches, IkStretch, sample), &plan->options, totals);
  plan->set->evaluate (totals, ik_feature_values_get_row (self->values, sample));
}

static void
measure_absolute (size_t sample, void *data)
{
  const Measuring *self = data;
  g_autofree void *totals = g_malloc (self->values->plan.set->totals_size);

  measure_sample (self, sample, totals);
}

static void
subtract_baseline (const IkFeatureValues *values, size_t sample, const IkFeatureValue *baseline,
                   gboolean is_alone)
{
  const IkFeatureValue *own = ik_feature_values_get_row (values, sample);
  IkFeatureValue *relative =
      ik_feature_values_get_row (values, values->n_rows - values->n_samples + sample);

  for (size_t i = 0; i < values->plan.features->len; i++)
    relative[i] = own[i].lack != NULL ? own[i]
                  : is_alone
                      ? (IkFeatureValue){ NAN, &only_sample }
                      : (IkFeatureValue){ own[i].value - baseline[i].value, baseline[i].lack };
}

/* Whole sessions make up the baseline as they are. Parts may leave typing out. */
static void
measure_writer (size_t writer, void *data)
{
  const Measuring *self = data;
  const IkFeaturePlan *plan = &self->values->plan;
  const GArray *own = self->samples_of_writer[writer],
               *wholes = self->samples->baselines->pdata[writer];
  g_autofree void *totals = g_malloc (plan->set->totals_size),
                  *pooled = g_malloc0 (plan->set->totals_size);
  g_autofree IkFeatureValue *baseline = g_new (IkFeatureValue, plan->features->len);
  size_t n_presses = 0;

  for (size_t i = 0; i < own->len; i++)
    {
      measure_sample (self, g_array_index (own, guint32, i), totals);
      if (self->samples->are_parts)
        continue;
      n_presses += self->values->counts[g_array_index (own, guint32, i)].n_presses;
      plan->set->pool (pooled, totals);
    }
  for (size_t i = 0; i < wholes->len && self->samples->are_parts; i++)
    {
      memset (totals, 0, plan->set->totals_size);
      n_presses += plan->set->sum_up (&g_array_index (wholes, IkStretch, i), &plan->options, totals)
                       .n_presses;
      plan->set->pool (pooled, totals);
    }
  plan->set->evaluate (pooled, baseline);
  for (size_t i = 0; i < own->len; i++)
    subtract_baseline (self->values, g_array_index (own, guint32, i), baseline,
                       self->values->counts[g_array_index (own, guint32, i)].n_presses
                           == n_presses);
}

static gboolean
measure_all (Measuring *self, IkWork *work, GError **error)
{
  const IkFeaturePlan *plan = &self->values->plan;
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  if (plan->sort == IK_VALUES_ABSOLUTE)
    return ik_work_for_each (work, self->values->n_samples,
                             plan->set->sum_up != NULL ? measure_absolute : measure_activity, self,
                             error);
  while (lists->len < self->samples->baselines->len)
    g_ptr_array_add (lists, ik_rows_new (0));
  for (guint32 sample = 0; sample < self->values->n_samples; sample++)
    g_array_append_val (lists->pdata[g_array_index (self->samples->writers, guint32, sample)],
                        sample);
  self->samples_of_writer = (GArray **) lists->pdata;
  return ik_work_for_each (work, lists->len, measure_writer, self, error);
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

void
ik_feature_values_standardise (IkFeatureValues *self)
{
  for (size_t row = 0; row < self->n_rows && self->plan.standardises; row += self->n_samples)
    for (size_t feature = 0; feature < self->plan.features->len; feature++)
      standardise (self, row, feature);
}

static void
free_cells (void *cells)
{
  if (cells != NULL)
    g_array_unref (cells);
}

IkFeatureValues *
ik_feature_values_new (const IkSamples *samples, const IkFeaturePlan *plan, IkWork *work,
                       GError **error)
{
  size_t n = samples->stretches->len, n_features = plan->features->len;
  size_t n_rows = plan->sort == IK_VALUES_BOTH ? 2 * n : n;
  g_autoptr (IkFeatureValues) self = g_new (IkFeatureValues, 1);
  Measuring measuring = { samples, self };

  *self = (IkFeatureValues){ *plan,
                             n,
                             n_rows,
                             g_new (IkPressCount, n),
                             g_new (IkFeatureValue, n_rows * n_features),
                             g_ptr_array_new_with_free_func (free_cells) };
  g_ptr_array_set_size (self->slices, plan->has_slices ? (int) n : 0);
  if (!find_thresholds (&measuring, error) || !measure_all (&measuring, work, error))
    return NULL;
  if (measuring.n_slices > MOST_SLICES)
    {
      ik_fail (error, IK_ERROR_LIMIT,
               _ ("That makes %zu slices, and there can be at most %d. Take fewer or longer ones."),
               (size_t) measuring.n_slices, MOST_SLICES);
      return NULL;
    }
  return g_steal_pointer (&self);
}

void
ik_feature_values_free (IkFeatureValues *self)
{
  g_free (self->counts);
  g_free (self->cells);
  g_ptr_array_unref (self->slices);
  g_free (self);
}

void
ik_feature_values_keep (IkFeatureValues *self, const GArray *rows)
{
  g_return_if_fail (self->plan.sort == IK_VALUES_ABSOLUTE && !self->plan.has_slices);

  for (size_t i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);

      self->counts[i] = self->counts[row];
      memmove (ik_feature_values_get_row (self, i), ik_feature_values_get_row (self, row),
               self->plan.features->len * sizeof *self->cells);
    }
  self->n_samples = self->n_rows = rows->len;
}

void
ik_feature_plan_clear (IkFeaturePlan *self)
{
  g_clear_pointer (&self->features, g_ptr_array_unref);
}

const IkFeature *
ik_feature_plan_get_feature (const IkFeaturePlan *self, size_t index)
{
  const IkFeature *feature = self->features->pdata[index];

  return !feature->is_extra || self->with_extras ? feature : NULL;
}

const char *
ik_feature_values_name_sort (const IkFeatureValues *self, size_t row)
{
  return self->plan.sort == IK_VALUES_RELATIVE || row >= self->n_samples ? "relative" : "absolute";
}
