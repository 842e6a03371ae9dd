#pragma once

#include <adwaita.h>

#include "table/ik-table.h"

/* All of a table, to sort and search. A double click emits "cell-activated" (IkColumn *, guint
 * row). */
#define IK_TYPE_DATA_VIEW (ik_data_view_get_type ())
G_DECLARE_FINAL_TYPE (IkDataView, ik_data_view, IK, DATA_VIEW, AdwBin)

void ik_data_view_set_table (IkDataView *self, IkTable *table);
