#pragma once

#include "analyses/ik-result.h"
#include "table/ik-factor.h"

/* What a test counts as one observation, in the order of the setting's choices. */
typedef enum
{
  IK_UNIT_WRITER,
  IK_UNIT_PAIR,
  IK_UNIT_ROW,
} IkTestUnit;

typedef struct
{
  const IkTable *table;
  const gint8 *sides; /* per row: 0 or 1 for the two conditions, and −1 for neither */
  const char *levels[2];
  const char *writer;      /* may be NULL */
  const char *const *pair; /* may be empty */
  IkLetterCase letter_case;
  IkTestUnit unit; /* the one that is wanted; the data may not have it */
} IkGroupRequest;

/* How the rows of two conditions make the observations of a test. Rows are averaged within cells,
 * and cells within units. If it is paired, a cell counts only where it has both sides. */
typedef struct
{
  size_t n_rows, n_cells, n_units;
  IkTestUnit unit;
  gboolean paired;
  gint8 *sides; /* as requested, less the rows that the design has no place for */
  guint32 *cell_of_row, *unit_of_cell, *unit_of_row;
  gboolean has_repeats; /* some writer has more than one observation in a condition */
} IkGroupDesign;

/* Works the design out, and states it in @result's notes and methods. */
IkGroupDesign *ik_group_design_new (const IkGroupRequest *request, IkResult *result,
                                    GError **error);
void ik_group_design_free (IkGroupDesign *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkGroupDesign, ik_group_design_free)

/* A copy of the sides, with −1 also for the rows that lack a partner in a paired design. */
gint8 *ik_group_design_list_tested_sides (const IkGroupDesign *self);

/* One feature's observations on each side; in step with each other, if the design is paired. */
typedef struct
{
  double *values[2];
  size_t n[2];
} IkObservations;

/* @values has one for each row. Those that are not finite are missing. */
IkObservations ik_group_design_gather (const IkGroupDesign *self, const double *values);
void ik_observations_clear (IkObservations *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkObservations, ik_observations_clear)
