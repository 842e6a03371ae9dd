#pragma once

#include <glib.h>

#define IK_MOST_COVARIATES 20

typedef struct
{
  double interval_ms; /* positive */
  guint32 writer, cell;
} IkObservation;

/* What else is known of each observation. Any of the arrays may be NULL. */
typedef struct
{
  size_t n_items;
  const guint32 *item;       /* every item must have a row */
  const double *previous_ms; /* NaN for the first of a sequence, which not all may be */
  size_t n_covariates;
  const char *const *covariate_names;
  const double *const *covariates; /* finite, and not constant */
} IkRowTerms;

/* One writer's rows in one cell. */
typedef struct
{
  size_t writer, cell;
  size_t first, n_values; /* its stretch of the design's distinct values */
  double n_rows;
} IkGroup;

typedef struct
{
  char *name;
  double mean, sd;
  double *centred; /* per value */
} IkCovariate;

/* The rows that interval models are fitted to, grouped. Without row terms, ties are collapsed to
 * weights, and the order of the rows has no effect. With them, each row is a value. Read-only. */
typedef struct
{
  size_t n_rows;
  size_t n_writers; /* 0: no writer term, and every row has writer 0 */
  size_t n_cells;
  GStrv cell_names; /* a lone cell is never named in results */
  size_t n_groups;
  IkGroup *groups; /* by cell and then writer; none is empty */
  size_t n_values;
  double *interval_ms, *weight; /* within a group, by item and then ascending */
  guint32 *value_of_row;

  /* Row terms, per value; NULL where there are none. */
  size_t n_items;
  guint32 *item;
  double *previous;     /* the log of the previous interval, or NaN */
  double mean_previous; /* of those that are not NaN */
  /* Whether the first intervals of sequences have items to themselves, as positions do. */
  gboolean items_mark_firsts;
  size_t n_covariates;
  IkCovariate *covariates;
} IkDesign;

/* Every writer below @n_writers and every named cell must have a row. @terms may be NULL. */
IkDesign *ik_design_new (const IkObservation *rows, size_t n_rows, size_t n_writers,
                         const char *const *cell_names, const IkRowTerms *terms);
void ik_design_free (IkDesign *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkDesign, ik_design_free)

/* The index of the group that holds @value. */
size_t ik_design_find_group (const IkDesign *self, size_t value);

/* A cell's stretch of the groups, and of the values. */
typedef struct
{
  size_t first_group, n_groups, first_value, n_values;
  double n_rows;
} IkCellSpan;

IkCellSpan ik_design_get_cell (const IkDesign *self, size_t cell);
