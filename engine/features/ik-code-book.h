#pragma once

#include "analyses/ik-result.h"
#include "features/ik-feature-set.h"

/* The feature that @column of @table holds, or NULL. A name that anyone might use, such as SPEED,
 * counts only among other features. */
const IkFeature *ik_table_find_feature (const IkTable *table, const IkColumn *column);

/* The feature that a cell names, in a column that lists features or variables; or NULL. */
const IkFeature *ik_column_find_named_feature (const IkColumn *column, size_t row);

/* Its plain name, unit, family, definition and source, on a few lines. */
char *ik_feature_dup_entry (const IkFeature *self);

/* A row for each of @features, an array of IkFeature pointers. */
IkTable *ik_code_book_new (const GPtrArray *features);

/* Of the features that the tables of @result and of its parts hold or name; NULL if none does. */
IkTable *ik_result_dup_code_book (const IkResult *result);
