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
  size_t least_words;
  const char *threshold_column; /* of the samples' labels, with the writers' own; or NULL */
  gboolean fits_thresholds;     /* and so makes that column */
  gboolean has_slices;
  IkSlicing slicing;
  GPtrArray *features; /* of IkFeature, in the order of the values */
} IkFeaturePlan;

void ik_feature_plan_clear (IkFeaturePlan *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkFeaturePlan, ik_feature_plan_clear)

/* The features of all samples. Row r is of sample r % n_samples. */
typedef struct
{
  IkFeaturePlan plan; /* borrowed */
  size_t n_samples, n_rows;
  IkPressCount *counts; /* per sample */
  IkFeatureValue *cells;
  /* With slices, for each sample an array of double: each slice's start and end in s, and then its
   * values. */
  GPtrArray *slices;
} IkFeatureValues;

/* The values are not yet standardised. */
IkFeatureValues *ik_feature_values_new (const IkSamples *samples, const IkFeaturePlan *plan,
                                        IkWork *work, GError **error);
void ik_feature_values_free (IkFeatureValues *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkFeatureValues, ik_feature_values_free)

static inline IkFeatureValue *
ik_feature_values_get_row (const IkFeatureValues *self, size_t row)
{
  return self->cells + row * self->plan.features->len;
}

/* Drops all samples but @rows, which ascend. Only for absolute values without slices. */
void ik_feature_values_keep (IkFeatureValues *self, const GArray *rows);

/* If the plan asks for that. Slices keep their units. */
void ik_feature_values_standardise (IkFeatureValues *self);

/* NULL for an extra that was not asked for. */
const IkFeature *ik_feature_plan_get_feature (const IkFeaturePlan *self, size_t index);

/* Of the values that are there, in the block of rows from @first_row. */
IkMomentSummary ik_feature_values_sum_up (const IkFeatureValues *self, size_t first_row,
                                          size_t feature);

/* As the column “values” spells the sort of a row. */
const char *ik_feature_values_name_sort (const IkFeatureValues *self, size_t row);

/* The samples' labels, the counts of presses, and a column per feature. */
IkTable *ik_feature_values_tabulate (const IkFeatureValues *self, const IkSamples *samples);
/* The same with a row for each slice, which has its number, start and end. */
IkTable *ik_feature_values_tabulate_slices (const IkFeatureValues *self, const IkSamples *samples);
