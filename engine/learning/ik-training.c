#include "config.h"

#include "learning/ik-training.h"

#include <math.h>

#include "stats/ik-order.h"

/* Below this, a variance's reciprocal could overflow what it multiplies. */
#define SMALLEST_VARIANCE 1e-100

/* Fills @column with the feature's centred and scaled values. FALSE if it varies too little. */
static gboolean
learn_feature (const IkTraining *self, const IkExamples *examples, const GArray *rows,
               IkKeptFeature *feature, double *column, double *scratch)
{
  size_t n = self->n_rows, n_present = 0, n_at_median = 0;
  double sum = 0, variance;

  for (size_t i = 0; i < n; i++)
    {
      column[i] = ik_examples_get_row (examples, g_array_index (rows, guint32, i))[feature->source];
      if (!isnan (column[i]))
        scratch[n_present++] = column[i];
    }
  if (n_present == 0)
    return FALSE;
  feature->median = ik_select_quantile (scratch, n_present, 0.5);
  for (size_t i = 0; i < n; i++)
    {
      column[i] = isnan (column[i]) ? feature->median : column[i];
      /* A value that most rows have is the median. */
      n_at_median += column[i] == feature->median;
      sum += column[i];
    }
  feature->mean = sum / (double) n;
  for (size_t i = 0; i < n; i++)
    column[i] -= feature->mean;
  variance = self->vector->dot (self->stride, column, column) / (double) n;
  if (n_at_median == n || (double) n_at_median > self->recipe->most_constant * (double) n
      || variance <= fmax (self->recipe->least_variance, SMALLEST_VARIANCE))
    return FALSE;
  feature->scale = self->recipe->standardises ? 1 / sqrt (variance) : 1;
  feature->variance = self->recipe->standardises ? 1 : variance;
  for (size_t i = 0; i < n; i++)
    column[i] *= feature->scale;
  return TRUE;
}

static gboolean
is_redundant (const IkTraining *self, size_t feature)
{
  double limit = self->recipe->most_correlation * (double) self->n_rows
                 * sqrt (self->features[feature].variance);

  for (size_t kept = 0; kept < feature && self->recipe->most_correlation < 1; kept++)
    if (fabs (self->vector->dot (self->stride, ik_training_get_column (self, kept),
                                 ik_training_get_column (self, feature)))
        > limit * sqrt (self->features[kept].variance))
      return TRUE;
  return FALSE;
}

static void
weigh_classes (IkTraining *self, const IkExamples *examples, const GArray *rows)
{
  for (size_t i = 0; i < self->n_rows; i++)
    {
      self->classes[i] = examples->classes[g_array_index (rows, guint32, i)];
      self->n_present += self->counts[self->classes[i]]++ == 0;
    }
  for (size_t c = 0; c < self->n_classes; c++)
    if (self->counts[c] > 0)
      self->weights[c] = self->recipe->balances
                             ? (double) self->n_rows / (double) (self->n_present * self->counts[c])
                             : 1;
}

IkTraining *
ik_training_new (const IkExamples *examples, const GArray *rows, const IkRecipe *recipe,
                 const IkWork *work)
{
  IkTraining *self = g_new (IkTraining, 1);
  size_t stride = ik_vector_pad (rows->len);
  g_autofree double *scratch = g_new (double, rows->len);

  *self = (IkTraining){ .recipe = recipe,
                        .work = work,
                        .vector = ik_vector_get (),
                        .n_rows = rows->len,
                        .n_classes = examples->n_classes,
                        .stride = stride,
                        .features = g_new (IkKeptFeature, examples->n_features),
                        .columns = ik_doubles_new (stride * examples->n_features),
                        .norms = ik_doubles_new (stride),
                        .classes = g_new (guint8, rows->len) };
  weigh_classes (self, examples, rows);
  for (size_t source = 0; source < examples->n_features && !ik_work_is_cancelled (work); source++)
    {
      IkKeptFeature *feature = &self->features[self->n_features];
      double *column = ik_training_get_column (self, self->n_features);

      feature->source = source;
      if (!learn_feature (self, examples, rows, feature, column, scratch)
          || is_redundant (self, self->n_features))
        continue;
      self->n_features++;
      for (size_t i = 0; i < self->n_rows; i++)
        self->norms[i] += column[i] * column[i];
    }
  return self;
}

void
ik_training_free (IkTraining *self)
{
  g_free (self->features);
  g_aligned_free (self->columns);
  g_aligned_free (self->norms);
  g_free (self->classes);
  g_free (self);
}

double
ik_training_prepare (const IkTraining *self, const double *row, size_t feature)
{
  const IkKeptFeature *kept = &self->features[feature];

  return ((isnan (row[kept->source]) ? kept->median : row[kept->source]) - kept->mean)
         * kept->scale;
}

IkQuery
ik_query_make (const IkTraining *training, gboolean has_distances)
{
  return (IkQuery){ g_new0 (double, training->n_features + 1), 0,
                    has_distances ? ik_doubles_new (training->stride) : NULL };
}

void
ik_query_clear (IkQuery *self)
{
  g_free (self->values);
  g_aligned_free (self->offsets);
}

void
ik_query_measure (IkQuery *self, const IkTraining *training)
{
  self->norm = 0;
  for (size_t f = 0; f < training->n_features && self->offsets != NULL; f++)
    {
      self->norm += self->values[f] * self->values[f];
      training->vector->add_scaled (training->stride, f == 0 ? training->norms : self->offsets,
                                    -2 * self->values[f], ik_training_get_column (training, f),
                                    self->offsets);
    }
}

void
ik_query_vary (IkQuery *self, const IkQuery *original, const IkTraining *training, size_t feature,
               double value)
{
  double former = original->values[feature];

  memcpy (self->values, original->values, training->n_features * sizeof *self->values);
  self->values[feature] = value;
  if (self->offsets == NULL)
    return;
  self->norm = original->norm + (value - former) * (value + former);
  training->vector->add_scaled (training->stride, original->offsets, -2 * (value - former),
                                ik_training_get_column (training, feature), self->offsets);
}
