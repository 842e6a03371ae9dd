#pragma once

#include "features/ik-feature-values.h"

/* Gives @result its headline, and adds a summary of each feature, the reasons for missing values
 * and the long holds. */
void ik_report_features (IkResult *result, const IkFeatureValues *values, const IkSamples *samples);

/* Adds the sentences of a methods paragraph. */
void ik_explain_features (IkResult *result, const IkFeaturePlan *plan, const IkSamples *samples);

/* Adds the diagram of a feature, to show when @row of @table is chosen. */
void ik_add_feature_diagram (IkResult *result, const IkFeatureSet *set, size_t index,
                             const char *table, size_t row);

/* Adds the table of definitions, and a figure of diagrams for each family of features. */
void ik_add_feature_glossary (IkResult *result, const IkFeaturePlan *plan);
