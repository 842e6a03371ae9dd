#pragma once

#include <gtk/gtk.h>

#include "table/ik-table.h"

#define IK_MOST_SHOWN_COLUMNS 24

/* A grid of the first shown columns of @table, of any length. */
GtkWidget *ik_table_view_new (IkTable *table, const char *label);
