#pragma once

#include "base/ik-work.h"
#include "learning/ik-examples.h"
#include "vector/ik-vector.h"

/* How classifiers are trained. */
typedef struct
{
  /* A feature is dropped if its variance is no more than the first, if one value has a larger share
   * of the rows than the second, or if |r| with an earlier one that is kept exceeds the third. */
  double least_variance, most_constant, most_correlation;
  gboolean standardises;
  gboolean balances; /* every class weighs the same, whatever its size */
  size_t n_trees;
  guint64 seed;
} IkRecipe;

typedef struct
{
  size_t source; /* its place among the examples' features */
  double median, mean, scale;
  double variance; /* as scaled */
} IkKeptFeature;

/* Some rows, imputed, filtered, centred and scaled by what those rows alone show. */
typedef struct
{
  const IkRecipe *recipe;
  const IkWork *work;
  const IkVector *vector;
  size_t n_rows, n_features, n_classes;
  size_t stride; /* n_rows, padded */
  IkKeptFeature *features;
  IkDoubles *columns; /* feature after feature */
  IkDoubles *norms;   /* each row's sum of squares */
  guint8 *classes;
  size_t counts[IK_MOST_CLASSES];
  double weights[IK_MOST_CLASSES]; /* of one row of each class; their mean over rows is 1 */
  size_t n_present;                /* classes that have rows */
} IkTraining;

/* @rows holds guint32, at least one. It lacks features if @work is cancelled meanwhile. */
IkTraining *ik_training_new (const IkExamples *examples, const GArray *rows, const IkRecipe *recipe,
                             const IkWork *work);
void ik_training_free (IkTraining *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTraining, ik_training_free)

static inline double *
ik_training_get_column (const IkTraining *self, size_t feature)
{
  return self->columns + feature * self->stride;
}

/* Of a row of the examples, the value of one kept feature, prepared as the training rows' were. */
double ik_training_prepare (const IkTraining *self, const double *row, size_t feature);

/* A row to classify. Its squared distance from training row i is norm + offsets[i], in which form
 * one changed feature costs one pass over the rows. */
typedef struct
{
  double *values;
  double norm;
  IkDoubles *offsets; /* NULL if distances are not wanted */
} IkQuery;

IkQuery ik_query_make (const IkTraining *training, gboolean has_distances);
void ik_query_clear (IkQuery *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkQuery, ik_query_clear)

/* Works out the distances from the values. */
void ik_query_measure (IkQuery *self, const IkTraining *training);
/* Becomes @original, but for one value. */
void ik_query_vary (IkQuery *self, const IkQuery *original, const IkTraining *training,
                    size_t feature, double value);
