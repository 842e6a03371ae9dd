#pragma once

#include "base/ik-work.h"
#include "features/ik-samples.h"
#include "stats/ik-descriptives.h"

typedef enum
{
  IK_VALUES_ABSOLUTE,
  IK_VALUES_RELATIVE, /* less the writer's baseline */
  IK_VALUES_BOTH,     /* a row of each for every sample, the absolute ones first */
} IkValueSort;

typedef struct
{
  const IkFeatureSet *set;
  IkFeatureOptions options;
  IkValueSort sort;
  gboolean with_extras, standardises;
} IkFeaturePlan;

/* The features of all samples. Row r is of sample r % n_samples. */
typedef struct
{
  IkFeaturePlan plan;
  size_t n_samples, n_rows;
  IkPressCount *counts; /* per sample */
  IkFeatureValue *cells;
} IkFeatureValues;

/* Fails only when cancelled. */
IkFeatureValues *ik_feature_values_new (const IkSamples *samples, const IkFeaturePlan *plan,
                                        IkWork *work, GError **error);
void ik_feature_values_free (IkFeatureValues *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkFeatureValues, ik_feature_values_free)

static inline IkFeatureValue *
ik_feature_values_get_row (const IkFeatureValues *self, size_t row)
{
  return self->cells + row * self->plan.set->n_features;
}

/* NULL for an extra that was not asked for. */
const IkFeature *ik_feature_plan_get_feature (const IkFeaturePlan *self, size_t index);

/* Of the values that are there, in the block of rows from @first_row. */
IkMomentSummary ik_feature_values_sum_up (const IkFeatureValues *self, size_t first_row,
                                          size_t feature);

/* As the column “values” spells the sort of a row. */
const char *ik_feature_values_name_sort (const IkFeatureValues *self, size_t row);

/* The samples' labels, the counts of presses, and a column per feature. */
IkTable *ik_feature_values_tabulate (const IkFeatureValues *self, const IkSamples *samples);
