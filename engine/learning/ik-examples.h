#pragma once

#include <glib.h>

#define IK_MOST_CLASSES 20
#define IK_MOST_FEATURES 500
#define IK_MOST_EXAMPLES 20000
/* Sums of squares of values below this stay finite. */
#define IK_LARGEST_FEATURE_VALUE 1e100

/* Rows to learn from, and after them rows to label. Whoever fills it owns the arrays. */
typedef struct
{
  size_t n_labelled, n_new, n_features, n_classes;
  size_t n_groups;
  double *values;  /* row by row; NaN for missing */
  guint8 *classes; /* per labelled row */
  guint32 *groups; /* the same; rows of one group are never split between training and test */
} IkExamples;

static inline const double *
ik_examples_get_row (const IkExamples *self, size_t row)
{
  return self->values + row * self->n_features;
}
