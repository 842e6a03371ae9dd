#pragma once

#include "ik-window.h"

/* The window's actions that edit the project's list of data sets and analyses. */
void ik_window_add_node_actions (IkWindow *window);

/* Adds logs as one data set, and each table as its own. */
void ik_window_add_data (IkWindow *window, const char *const *paths);

/* Gives new data of intervals an analysis that is ready to run. Fits "first-read". */
void ik_window_welcome_data (IkWindow *window, guint id);
