#pragma once

#include "learning/ik-classify-data.h"
#include "learning/ik-validation.h"

/* All that a result is written from. It borrows everything. */
typedef struct
{
  const IkClassifyData *data;
  const IkTrial *trial;
  const IkValidation *const *validations;
  size_t n_validations;
  size_t best; /* by balanced accuracy */
} IkClassifyReport;

/* The headline, and the classifiers' scores as a whole and by repeat and fold. */
void ik_classify_add_scores (const IkClassifyReport *self, IkResult *result);
/* The folds, the held-out predictions and the new rows' labels. */
void ik_classify_add_predictions (const IkClassifyReport *self, IkResult *result);
/* One classifier's confusion matrix, scores by class and importances. */
IkResult *ik_classify_make_part (const IkClassifyReport *self, const IkValidation *validation);
void ik_classify_explain (const IkClassifyReport *self, IkResult *result);

/* Fits IkKind.sum_up. */
void ik_classify_sum_up_repeats (IkResult *whole, const char *label_name);
