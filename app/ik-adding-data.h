#pragma once

#include "ik-window.h"

/* Adds each table as a data set of its own. Logs join those that the project has, unless they are
 * to stay @apart. */
void ik_window_add_data (IkWindow *window, const char *const *paths, gboolean apart);

/* Adds the table on the clipboard, or opens the files on it. */
void ik_window_paste_data (IkWindow *window);
