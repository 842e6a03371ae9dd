#pragma once

#include "features/ik-feature-values.h"

/* Gives @result its headline, and adds a summary of each feature, the reasons for missing values
 * and the long holds. */
void ik_report_features (IkResult *result, const IkFeatureValues *values, const IkSamples *samples);

/* Leaves out the samples with fewer words than the plan asks for, and says so. Fails if that is all
 * of them. */
gboolean ik_drop_short_texts (IkResult *result, IkFeatureValues *values, IkSamples *samples,
                              GError **error);

/* Adds the sentences of a methods paragraph. */
void ik_explain_features (IkResult *result, const IkFeaturePlan *plan, const IkSamples *samples);

/* Adds the diagram of a feature, to show when @row of @table is chosen. The set must draw. */
void ik_add_feature_diagram (IkResult *result, const IkFeatureSet *set, size_t index,
                             const char *table, size_t row);

/* Adds the table of definitions, and a figure of diagrams for each group of features. */
void ik_add_feature_glossary (IkResult *result, const IkFeaturePlan *plan);
