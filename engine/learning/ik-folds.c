#include "config.h"

#include "learning/ik-folds.h"

#include <math.h>

#include "stats/ik-random.h"

typedef struct
{
  double shares[IK_MOST_CLASSES]; /* of each class's rows */
  size_t n_rows;
} Load;

/* The fold that has least of the classes that @group brings, and then the smallest. */
static size_t
find_neediest (const Load *folds, size_t n_folds, const Load *group, size_t n_classes)
{
  double least = INFINITY;
  size_t best = 0;

  for (size_t fold = 0; fold < n_folds; fold++)
    {
      double overlap = 0;

      for (size_t c = 0; c < n_classes; c++)
        overlap += group->shares[c] * folds[fold].shares[c];
      if (overlap < least || (overlap == least && folds[fold].n_rows < folds[best].n_rows))
        {
          least = overlap;
          best = fold;
        }
    }
  return best;
}

/* Deals the rows whose place in @of_row is not IK_NO_FOLD. Groups come in random order, not largest
 * first, which would even the folds out more but make every repeat the same. */
static void
deal (const IkExamples *examples, size_t n_folds, IkRandom *random, guint8 *of_row)
{
  g_autofree Load *groups = g_new0 (Load, examples->n_groups), *folds = g_new0 (Load, n_folds);
  g_autofree guint32 *order = g_new (guint32, examples->n_groups);
  g_autofree guint8 *of_group = g_new0 (guint8, examples->n_groups);
  double totals[IK_MOST_CLASSES] = { 0 };

  for (size_t row = 0; row < examples->n_labelled; row++)
    totals[examples->classes[row]] += of_row[row] != IK_NO_FOLD;
  for (size_t row = 0; row < examples->n_labelled; row++)
    if (of_row[row] != IK_NO_FOLD)
      {
        Load *group = &groups[examples->groups[row]];

        group->shares[examples->classes[row]] += 1 / totals[examples->classes[row]];
        group->n_rows++;
      }
  for (size_t i = 0; i < examples->n_groups; i++)
    order[i] = i;
  gsl_ran_shuffle (random, order, examples->n_groups, sizeof *order);
  for (size_t i = 0; i < examples->n_groups; i++)
    {
      const Load *group = &groups[order[i]];
      size_t fold = find_neediest (folds, n_folds, group, examples->n_classes);

      of_group[order[i]] = fold;
      folds[fold].n_rows += group->n_rows;
      for (size_t c = 0; c < examples->n_classes; c++)
        folds[fold].shares[c] += group->shares[c];
    }
  for (size_t row = 0; row < examples->n_labelled; row++)
    if (of_row[row] != IK_NO_FOLD)
      of_row[row] = of_group[examples->groups[row]];
}

static void
weigh_rows (const IkExamples *examples, const guint8 *of_row, double *worth)
{
  guint32 counts[IK_MOST_FOLDS][IK_MOST_CLASSES] = { { 0 } };
  size_t n_holding[IK_MOST_CLASSES] = { 0 };

  for (size_t row = 0; row < examples->n_labelled; row++)
    n_holding[examples->classes[row]] += counts[of_row[row]][examples->classes[row]]++ == 0;
  for (size_t row = 0; row < examples->n_labelled; row++)
    worth[row] = 1
                 / (double) (examples->n_classes * n_holding[examples->classes[row]]
                             * counts[of_row[row]][examples->classes[row]]);
}

IkFolds *
ik_folds_new (const IkExamples *examples, size_t n_folds, size_t n_repeats, guint64 seed)
{
  g_autoptr (IkRandom) random = ik_random_new (seed, 0);
  IkFolds *self = g_new (IkFolds, 1);
  size_t n_rows = examples->n_labelled;
  guint8 *tuning;

  *self = (IkFolds){ n_rows, MIN (n_folds, examples->n_groups),
                     n_folds < examples->n_groups ? n_repeats : 1 };
  self->folds = g_new0 (guint8, self->n_repeats * n_rows);
  self->worth = g_new (double, self->n_repeats *n_rows);
  self->tuning_folds = tuning = g_new0 (guint8, (ik_folds_count_tests (self) + 1) * n_rows);
  for (size_t repeat = 0; repeat < self->n_repeats; repeat++)
    {
      guint8 *folds = self->folds + repeat * n_rows;

      deal (examples, self->n_folds, random, folds);
      weigh_rows (examples, folds, self->worth + repeat * n_rows);
      for (size_t fold = 0; fold < self->n_folds; fold++, tuning += n_rows)
        {
          for (size_t row = 0; row < n_rows; row++)
            tuning[row] = folds[row] == fold ? IK_NO_FOLD : 0;
          deal (examples, IK_N_TUNING_FOLDS, random, tuning);
        }
    }
  deal (examples, IK_N_TUNING_FOLDS, random, tuning);
  return self;
}

void
ik_folds_free (IkFolds *self)
{
  g_free (self->folds);
  g_free (self->tuning_folds);
  g_free (self->worth);
  g_free (self);
}
