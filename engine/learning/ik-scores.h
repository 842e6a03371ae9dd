#pragma once

#include "learning/ik-folds.h"

/* Rows by their true class, and then by the class that they were given. */
typedef struct
{
  size_t n_classes;
  double counts[IK_MOST_CLASSES][IK_MOST_CLASSES];
} IkConfusion;

/* What has no rows to go by is NaN. */
typedef struct
{
  double n, precision, recall, f1;
} IkClassScores;

IkClassScores ik_confusion_score_class (const IkConfusion *self, size_t c);
/* Means weighted by class size, so the recall is the accuracy. A class that was never given counts
 * with a precision of 0. */
IkClassScores ik_confusion_score_weighted (const IkConfusion *self);
/* The mean recall of the classes that have rows. */
double ik_confusion_get_balanced_accuracy (const IkConfusion *self);

/* How well a cross-validated balanced accuracy is known. */
typedef struct
{
  double estimate, n_effective, degrees_of_freedom;
} IkUncertainty;

/* For both, @predictions has a class for each repeat and labelled row. */

/* One repeat's balanced accuracy, as IkFolds.worth defines it. */
double ik_score_repeat (const IkExamples *examples, const IkFolds *folds, const guint8 *predictions,
                        size_t repeat);
/* There are two groups at least. */
IkUncertainty ik_uncertainty_estimate (const IkExamples *examples, const IkFolds *folds,
                                       const guint8 *predictions);
/* The bound that leaves @probability below it: .025 and .975 give a 95% interval. */
double ik_uncertainty_get_bound (const IkUncertainty *self, double probability);
