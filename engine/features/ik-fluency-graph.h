#pragma once

#include "features/ik-feature-values.h"

/* Adds the course of the main classic measures over the slices, as a figure and a table: the mean
 * over writers in each level of the column @group, which may be NULL. */
gboolean ik_add_fluency_graph (IkResult *result, const IkTable *slices, const IkFeaturePlan *plan,
                               const char *group, GError **error);
