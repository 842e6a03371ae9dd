#pragma once

#include <adwaita.h>

#include "table/ik-table.h"

/* A row for each column of a table: its type, its missing values, its range and a small histogram.
 * A click on a type emits "type-activated" (const char *column). */
#define IK_TYPE_COLUMNS_VIEW (ik_columns_view_get_type ())
G_DECLARE_FINAL_TYPE (IkColumnsView, ik_columns_view, IK, COLUMNS_VIEW, AdwBin)

void ik_columns_view_set_table (IkColumnsView *self, IkTable *table);
