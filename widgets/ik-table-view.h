#pragma once

#include <gtk/gtk.h>

#include "table/ik-table.h"

#define IK_MOST_SHOWN_COLUMNS 24

/* A table of a result, of any length, with its first shown columns. */
GtkWidget *ik_table_view_new (IkTable *table, const char *label);

/* The same, with one row chosen by pointer or keyboard. It is short, so that what the row shows
 * fits on the screen with it. The view owns @selection. */
GtkWidget *ik_table_view_new_for_choice (IkTable *table, const char *label,
                                         GtkSingleSelection **selection);

/* About as high as one of those will be. */
int ik_table_view_estimate_height (const IkTable *table, gboolean is_short);

/* A grid of row numbers and of at most @n_columns from @first_column, for a scrolled window. */
GtkColumnView *ik_grid_new (IkTable *table, size_t first_column, size_t n_columns,
                            const char *label);
/* A grid of all columns, without row numbers, in which rows can be selected. */
GtkColumnView *ik_grid_new_selectable (IkTable *table, const char *label);
void ik_grid_scroll_to (GtkColumnView *grid, guint position);
/* Shows these rows, an array of guint32, or all for NULL. */
void ik_grid_set_rows (GtkColumnView *grid, GArray *rows);
/* The column at a point of the grid, or NULL; @row gets its row, or G_MAXSIZE in the header. */
const IkColumn *ik_grid_pick (GtkColumnView *grid, double x, double y, size_t *row);
