#pragma once

#include "analyses/ik-progress.h"
#include "learning/ik-classifier.h"
#include "learning/ik-folds.h"
#include "learning/ik-scores.h"

/* What every classifier of one analysis is put through. */
typedef struct
{
  const IkExamples *examples;
  const IkFolds *folds;
  IkRecipe recipe;
  size_t n_shuffles; /* of each feature in each repeat, for its importance; may be 0 */
} IkTrial;

/* One classifier's nested cross-validation. It depends on the seed, and not on the threads. */
typedef struct
{
  const IkClassifier *classifier;
  guint8 *predictions;   /* per repeat and labelled row, from the split that held it out */
  guint8 *new_classes;   /* per new row */
  size_t *candidates;    /* per split, the one that tuning chose */
  guint8 *is_kept;       /* per split and feature */
  double *losses;        /* the same: its part of the balanced accuracy that a shuffle costs */
  IkConfusion confusion; /* the mean of the repeats */
  IkUncertainty balanced_accuracy;
} IkValidation;

/* Fails only when cancelled. */
IkValidation *ik_validation_new (const IkTrial *trial, const IkClassifier *classifier,
                                 IkProgress *progress, GError **error);
void ik_validation_free (IkValidation *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkValidation, ik_validation_free)

/* Of one fold of a repeat, or with IK_NO_FOLD of all of them. */
IkConfusion ik_validation_count (const IkValidation *self, const IkTrial *trial, size_t repeat,
                                 size_t fold);
