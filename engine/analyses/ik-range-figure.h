#pragma once

#include "figure/ik-figure.h"
#include "table/ik-table.h"

#define IK_MOST_RANGE_ROWS 150

/* A panel for each column of @table that has an interval, and in it a line for each row, named by
 * the text columns that people see. NULL if there is no such column, or too many rows. */
IkFigure *ik_range_figure_new (const IkTable *table);
