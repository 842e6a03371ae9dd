#pragma once

#include <adwaita.h>

#define IK_TYPE_WINDOW (ik_window_get_type ())
G_DECLARE_FINAL_TYPE (IkWindow, ik_window, IK, WINDOW, AdwApplicationWindow)

IkWindow *ik_window_new (GtkApplication *application);

/* Each adds a data set and, once that is read, an analysis of it that is ready to run. */
void ik_window_open (IkWindow *self, GFile *const *files, size_t n_files);
void ik_window_open_example (IkWindow *self);
