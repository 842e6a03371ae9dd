#pragma once

#include "analyses/ik-result.h"

/* A long table of estimates, laid out with a row for each feature and a column for each cohort or
 * term, so that one result and a stack of repeated ones are drawn alike. */
typedef struct _IkEstimateGrid IkEstimateGrid;

/* Names of the table's columns. It also has “feature” and “family”. */
typedef struct
{
  const char *label; /* with all columns before “feature”, it names a grid column */
  const char *value, *lower, *upper; /* features are sorted by their mean size */
  const char *mark, *marked;         /* a text column, and its value in the rows that stand out */
} IkGridColumns;

/* NULL if no row has a value. It borrows @table. */
IkEstimateGrid *ik_estimate_grid_new (const IkTable *table, const IkGridColumns *columns);
void ik_estimate_grid_free (IkEstimateGrid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkEstimateGrid, ik_estimate_grid_free)

size_t ik_estimate_grid_get_n_columns (const IkEstimateGrid *self);

typedef struct
{
  const char *name;
  double from, to;
  int ink;
} IkGridStripe;

typedef struct
{
  const char *axis_title;
  double low, high;            /* NaN: as far as the estimates go */
  const IkGridStripe *stripes; /* without any, a line marks 0 */
  size_t n_stripes;
  const char *keys[2];            /* for estimates that stand out, and for the others */
  const char *odd_mark, *odd_key; /* optional: the mark of a third sort, and its key */
  const char *pale_note;          /* under a heat map that has tiles without colour */
} IkGridLook;

/* Each adds a figure with the names and prominence of @item. The first adds several if the columns
 * are too many for a page. In the second, only what stands out has colour. */
void ik_estimate_grid_add_ranges (const IkEstimateGrid *self, const IkGridLook *look, IkItem item,
                                  IkResult *result);
void ik_estimate_grid_add_heat_map (const IkEstimateGrid *self, const IkGridLook *look, IkItem item,
                                    IkResult *result);

/* Stacks the table @name of each of @whole's parts, adds that with @prominence, and returns it. */
const IkTable *ik_result_stack_parts (IkResult *whole, const char *name, const char *label_name,
                                      IkProminence prominence);
