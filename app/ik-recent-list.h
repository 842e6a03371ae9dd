#pragma once

#include <gtk/gtk.h>

/* Fills @list with rows that activate "win.open-uri" for the latest projects that still exist.
 * Returns whether there are any. */
gboolean ik_recent_list_fill (GtkListBox *list);
