#pragma once

#include "learning/ik-examples.h"

#define IK_MOST_FOLDS 100
#define IK_N_TUNING_FOLDS 3
#define IK_NO_FOLD G_MAXUINT8

/* The labelled rows, dealt to folds by whole groups so that each fold has its share of each class.
 *
 * A split holds out one fold of one repeat, and deals the other rows again for tuning. The last
 * split, number n_repeats * n_folds, holds out nothing: it trains for the new rows. */
typedef struct
{
  size_t n_rows, n_folds, n_repeats;
  guint8 *folds;        /* per repeat and row */
  guint8 *tuning_folds; /* per split and row; IK_NO_FOLD for a row that is held out */
  /* Per repeat and row, its share of a balanced accuracy, in which classes weigh the same, and so
   * do the folds that hold a class. Pooling the folds instead is biased: a fold with more than its
   * share of a class was trained on less, and a leaning either way then scores above or below
   * chance. */
  double *worth;
} IkFolds;

/* With as many folds as groups, or more, each group is a fold, and there is nothing to repeat. */
IkFolds *ik_folds_new (const IkExamples *examples, size_t n_folds, size_t n_repeats, guint64 seed);
void ik_folds_free (IkFolds *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkFolds, ik_folds_free)

static inline size_t
ik_folds_count_tests (const IkFolds *self)
{
  return self->n_repeats * self->n_folds;
}
