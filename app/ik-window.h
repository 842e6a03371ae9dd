#pragma once

#include <adwaita.h>

#include "ik-keeper.h"

/* One project. */
#define IK_TYPE_WINDOW (ik_window_get_type ())
G_DECLARE_FINAL_TYPE (IkWindow, ik_window, IK, WINDOW, AdwApplicationWindow)

IkWindow *ik_window_new (GtkApplication *application);

/* Both are NULL once the window has closed. */
IkWorkspace *ik_window_get_workspace (IkWindow *self);
IkKeeper *ik_window_get_keeper (IkWindow *self);

/* Whether there is nothing in it, not even to undo. */
gboolean ik_window_is_empty (IkWindow *self);

/* Takes @document and @recovery; see ik_keeper_new (). */
void ik_window_show_project (IkWindow *self, IkDocument *document, const char *path,
                             const char *tag, IkRecovery *recovery);

/* The selected data set or analysis, or NULL. Valid until the next change. */
const IkNode *ik_window_get_selected (IkWindow *self);
void ik_window_select (IkWindow *self, guint id);

/* Opens the projects among @files, and adds the rest to this one as data. */
void ik_window_open (IkWindow *self, GFile *const *files, size_t n_files);

/* The same, from a list of GFile. */
void ik_window_open_list (IkWindow *self, const GSList *files);
/* Closes without asking. */
void ik_window_discard (IkWindow *self);
