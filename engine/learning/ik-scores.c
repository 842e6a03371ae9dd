#include "config.h"

#include "learning/ik-scores.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "stats/ik-descriptives.h"

IkClassScores
ik_confusion_score_class (const IkConfusion *self, size_t c)
{
  double n = 0, n_given = 0, n_right = self->counts[c][c];

  for (size_t other = 0; other < self->n_classes; other++)
    {
      n += self->counts[c][other];
      n_given += self->counts[other][c];
    }
  return (IkClassScores){ n, n_right / n_given, n_right / n, 2 * n_right / (n + n_given) };
}

IkClassScores
ik_confusion_score_weighted (const IkConfusion *self)
{
  IkClassScores sum = { 0 };

  for (size_t c = 0; c < self->n_classes; c++)
    {
      IkClassScores one = ik_confusion_score_class (self, c);

      if (one.n == 0)
        continue;
      sum.n += one.n;
      sum.precision += isnan (one.precision) ? 0 : one.n * one.precision;
      sum.recall += one.n * one.recall;
      sum.f1 += one.n * one.f1;
    }
  return (IkClassScores){ sum.n, sum.precision / sum.n, sum.recall / sum.n, sum.f1 / sum.n };
}

double
ik_confusion_get_balanced_accuracy (const IkConfusion *self)
{
  double sum = 0, n_present = 0;

  for (size_t c = 0; c < self->n_classes; c++)
    {
      IkClassScores one = ik_confusion_score_class (self, c);

      sum += one.n > 0 ? one.recall : 0;
      n_present += one.n > 0;
    }
  return sum / n_present;
}

double
ik_score_repeat (const IkExamples *examples, const IkFolds *folds, const guint8 *predictions,
                 size_t repeat)
{
  size_t start = repeat * folds->n_rows;
  double right = 0, all = 0;

  for (size_t row = 0; row < folds->n_rows; row++)
    {
      right += predictions[start + row] == examples->classes[row] ? folds->worth[start + row] : 0;
      all += folds->worth[start + row];
    }
  return right / all;
}

/* Of one repeat's balanced accuracy, with groups as the independent units. */
static double
estimate_variance (const IkExamples *examples, const double *worth, const guint8 *predictions)
{
  g_autofree double *influence = g_new0 (double, examples->n_groups);
  double n_groups = (double) examples->n_groups, variance = 0;
  IkConfusion confusion = { examples->n_classes };
  double recalls[IK_MOST_CLASSES] = { 0 };

  for (size_t row = 0; row < examples->n_labelled; row++)
    confusion.counts[examples->classes[row]][predictions[row]] += worth[row];
  for (size_t c = 0; c < examples->n_classes; c++)
    recalls[c] = ik_confusion_score_class (&confusion, c).recall;
  for (size_t row = 0; row < examples->n_labelled; row++)
    influence[examples->groups[row]] +=
        worth[row]
        * ((predictions[row] == examples->classes[row]) - recalls[examples->classes[row]]);
  for (size_t group = 0; group < examples->n_groups; group++)
    variance += influence[group] * influence[group];
  return variance * n_groups / (n_groups - 1);
}

/* The most independent trials that a balanced accuracy can be worth: a class counts its rows, or
 * only its groups if each group has one class. */
static double
count_trials (const IkExamples *examples)
{
  g_autofree guint32 *seen = g_new0 (guint32, examples->n_groups);
  double n_rows[IK_MOST_CLASSES] = { 0 }, n_groups[IK_MOST_CLASSES] = { 0 }, sum = 0;
  gboolean is_mixed = FALSE;

  for (size_t row = 0; row < examples->n_labelled; row++)
    {
      guint32 bit = 1U << examples->classes[row], *classes = &seen[examples->groups[row]];

      n_rows[examples->classes[row]]++;
      n_groups[examples->classes[row]] += !(*classes & bit);
      *classes |= bit;
      is_mixed |= *classes != bit;
    }
  for (size_t c = 0; c < examples->n_classes; c++)
    sum += 1 / (is_mixed ? n_rows[c] : n_groups[c]);
  return (double) (examples->n_classes * examples->n_classes) / sum;
}

/* Folds share their training rows, so their errors go together. Nadeau and Bengio (2003) multiply
 * one fold's variance by 1 / (repeats x folds) + 1 / (folds - 1); here it is a whole repeat's. */
IkUncertainty
ik_uncertainty_estimate (const IkExamples *examples, const IkFolds *folds,
                         const guint8 *predictions)
{
  double repeats = (double) folds->n_repeats, k = (double) folds->n_folds, mean = 0, variance = 0;

  for (size_t repeat = 0; repeat < folds->n_repeats; repeat++)
    {
      size_t start = repeat * folds->n_rows;

      mean += ik_score_repeat (examples, folds, predictions, repeat);
      variance += estimate_variance (examples, folds->worth + start, predictions + start) / repeats;
    }
  mean /= repeats;
  variance *= 1 / repeats + k / (k - 1);
  return (IkUncertainty){ mean, fmin (mean * (1 - mean) / variance, count_trials (examples)),
                          (double) examples->n_groups - 1 };
}

double
ik_uncertainty_get_bound (const IkUncertainty *self, double probability)
{
  return ik_bound_share (self->estimate, self->n_effective,
                         gsl_cdf_tdist_Pinv (probability, self->degrees_of_freedom));
}
