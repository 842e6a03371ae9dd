#pragma once

#include "table/ik-table.h"

/* Rows grouped by their values in some columns. Groups are in the order of those columns' levels,
 * a missing value counts as one more level after the others, and no group is empty. */
typedef struct
{
  size_t n_rows, n;
  guint32 *of_row;
} IkGroups;

/* All in one group. */
IkGroups *ik_groups_new (size_t n_rows);
void ik_groups_free (IkGroups *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkGroups, ik_groups_free)

/* Splits each group by a column, or by a code per row that is below @n_codes, or -1. */
void ik_groups_split (IkGroups *self, const IkColumn *column);
void ik_groups_split_by_codes (IkGroups *self, const gint32 *codes, size_t n_codes);

/* Fails if a column is missing. */
IkGroups *ik_groups_new_by (const IkTable *table, const char *const *names, GError **error);

/* Each group's first row; an array of guint32. */
GArray *ik_groups_list_firsts (const IkGroups *self);

/* The values that @row has in the named columns, joined with colons. */
char *ik_table_name_row (const IkTable *table, const char *const *names, size_t row);

/* The values of a number column that are not missing, group after group: those of group g run from
 * starts[g] to starts[g + 1]. */
typedef struct
{
  double *values;
  size_t *starts;
} IkGroupedValues;

IkGroupedValues ik_groups_gather (const IkGroups *self, const IkColumn *column);
void ik_grouped_values_clear (IkGroupedValues *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkGroupedValues, ik_grouped_values_clear)
