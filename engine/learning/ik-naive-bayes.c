#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "learning/ik-classifier.h"

/* Shares of the largest variance that are added to every variance. Without enough, a key that one
 * class happens never to press decides alone. */
static const double smoothings[] = { 1, 0.1, 1e-3, 1e-9 };

/* One class under one candidate. */
typedef struct
{
  double level; /* the log of its prior and of its densities' constants */
  double means[IK_MOST_FEATURES], steepness[IK_MOST_FEATURES];
} Bell;

typedef struct
{
  size_t n_candidates, n_classes, n_features;
  Bell bells[];
} NaiveBayes;

static void
fit_class (NaiveBayes *self, const IkTraining *training, const double *added, size_t c)
{
  double n = (double) training->counts[c];

  for (size_t i = 0; i < self->n_candidates; i++)
    self->bells[i * self->n_classes + c].level = log (n * training->weights[c]);
  for (size_t f = 0; f < self->n_features && n > 0; f++)
    {
      const double *column = ik_training_get_column (training, f);
      double mean = 0, variance = 0;

      for (size_t row = 0; row < training->n_rows; row++)
        mean += training->classes[row] == c ? column[row] : 0;
      mean /= n;
      for (size_t row = 0; row < training->n_rows; row++)
        variance += training->classes[row] == c ? (column[row] - mean) * (column[row] - mean) : 0;
      variance /= n;
      for (size_t i = 0; i < self->n_candidates; i++)
        {
          Bell *bell = &self->bells[i * self->n_classes + c];

          bell->means[f] = mean;
          bell->steepness[f] = 0.5 / (variance + added[i]);
          bell->level -= 0.5 * log (variance + added[i]);
        }
    }
}

static void *
fit (const IkTraining *training, IkCandidates candidates, guint64 stream)
{
  NaiveBayes *self = g_malloc0 (sizeof *self + candidates.n * training->n_classes * sizeof (Bell));
  double added[G_N_ELEMENTS (smoothings)] = { 0 };

  *self = (NaiveBayes){ candidates.n, training->n_classes, training->n_features };
  for (size_t i = 0; i < candidates.n; i++)
    for (size_t f = 0; f < training->n_features; f++)
      added[i] = fmax (added[i], smoothings[candidates.first + i] * training->features[f].variance);
  for (size_t c = 0; c < training->n_classes; c++)
    fit_class (self, training, added, c);
  return self;
}

static void
predict (void *model, const IkQuery *query, guint8 *classes)
{
  const NaiveBayes *self = model;
  const Bell *bell = self->bells;

  for (size_t i = 0; i < self->n_candidates; i++)
    {
      double scores[IK_MOST_CLASSES];

      for (size_t c = 0; c < self->n_classes; c++, bell++)
        {
          scores[c] = bell->level;
          for (size_t f = 0; f < self->n_features; f++)
            scores[c] -= bell->steepness[f] * (query->values[f] - bell->means[f])
                         * (query->values[f] - bell->means[f]);
        }
      classes[i] = ik_find_largest (scores, self->n_classes);
    }
}

static double
get_parameter (size_t candidate, size_t parameter)
{
  return smoothings[candidate];
}

const IkClassifier ik_classifier_naive_bayes = {
  .name = "naive-bayes",
  .title = N_ ("Naive Bayes"),
  .methods = N_ ("Naive Bayes was Gaussian, with 10⁻⁹, 0.001, 0.1 or 1 times the largest variance "
                 "added to each variance."),
  .n_candidates = G_N_ELEMENTS (smoothings),
  .usual_candidate = 1,
  .parameters = { "smoothing" },
  .get_parameter = get_parameter,
  .fit = fit,
  .predict = predict,
  .free = g_free,
};
