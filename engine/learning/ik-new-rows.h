#pragma once

#include "learning/ik-classify-data.h"

/* The rows that want a label, if any: those of the table whose label is empty, and then those of
 * the setting "new-table". Each gets its `origin` and its `row` there. */
IkTable *ik_gather_new_rows (const IkClassifyData *data, const IkSettings *values,
                             IkProgress *progress, IkResult *result, GError **error);

/* A feature's cell; NaN if it is empty, infinite or too large to work with. */
double ik_get_feature_value (const IkColumn *feature, size_t row);
gboolean ik_row_has_features (const GPtrArray *features, size_t row);
/* A column that is all empty passes, whatever its type. */
gboolean ik_check_feature (const IkColumn *feature, GError **error);

/* The columns of @table that are named like @features. The array borrows them. */
GPtrArray *ik_match_features (const IkTable *table, const GPtrArray *features, GError **error);

/* The places of @rows, from 1. */
IkColumn ik_number_rows (const GArray *rows);
