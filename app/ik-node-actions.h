#pragma once

#include "ik-window.h"

/* The window's actions that edit the project's list of data sets and analyses. */
void ik_window_add_node_actions (IkWindow *window);

/* Adds a data set, and reads it with @values for its @setting. */
void ik_window_add_source (IkWindow *window, const char *title, const char *setting,
                           const char *const *values);
/* Gives new data of intervals an analysis that is ready to run. Fits "first-read". */
void ik_window_welcome_data (IkWindow *window, guint id);
