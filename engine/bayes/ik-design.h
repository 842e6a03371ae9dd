#pragma once

#include <glib.h>

typedef struct
{
  double interval_ms; /* positive */
  guint32 writer, cell;
} IkObservation;

/* One writer's rows in one cell. */
typedef struct
{
  size_t writer, cell;
  size_t first, n_values; /* its stretch of the design's distinct values */
  double n_rows;
} IkGroup;

/* The rows that interval models are fitted to, grouped, with ties collapsed to weights. The order
 * of the rows has no effect on it. Read-only. */
typedef struct
{
  size_t n_rows;
  size_t n_writers; /* 0: no writer term, and every row has writer 0 */
  size_t n_cells;
  GStrv cell_names; /* a lone cell is never named in results */
  size_t n_groups;
  IkGroup *groups; /* by cell and then writer; none is empty */
  size_t n_values;
  double *interval_ms, *weight; /* ascending within a group */
} IkDesign;

/* Every writer below @n_writers and every named cell must have a row. */
IkDesign *ik_design_new (const IkObservation *rows, size_t n_rows, size_t n_writers,
                         const char *const *cell_names);
void ik_design_free (IkDesign *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkDesign, ik_design_free)
