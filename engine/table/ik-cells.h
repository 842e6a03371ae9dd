#pragma once

#include "table/ik-records.h"

typedef struct
{
  const char *text;
  size_t length;
} IkCell;

/* A record as a row of a table, where the blanks around a cell mean nothing. Start from all zero.
 */
typedef struct
{
  IkCell *cells; /* valid until the next record */
  size_t n_cells, n_filled, n_allocated;
  size_t line;
} IkCells;

/* Moves on to the next of @records, as ik_records_next () does. */
gboolean ik_cells_next (IkCells *self, IkRecords *records, GError **error);
void ik_cells_clear (IkCells *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkCells, ik_cells_clear)

/* Empty past the row's end. */
static inline IkCell
ik_cells_get (const IkCells *self, size_t index)
{
  return index < self->n_cells ? self->cells[index] : (IkCell){ "", 0 };
}

static inline const char *
ik_cells_get_text (const IkCells *self, size_t index)
{
  return ik_cells_get (self, index).text;
}

/* Numbers, and marks for missing ones, from @first on. */
size_t ik_cells_count_values (const IkCells *self, size_t first);
/* Whether all that is filled names a unit of time. */
gboolean ik_cells_are_units (const IkCells *self);
/* Whether the row is a label such as Total, in cell @label, and then only values. */
gboolean ik_cells_are_totals (const IkCells *self, size_t *label);
