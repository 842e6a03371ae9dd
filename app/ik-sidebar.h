#pragma once

#include <adwaita.h>

#include "ik-workspace.h"

/* A project's data sets, each followed by its analyses, with their states in words and as icons. It
 * emits "selected" when the selection changes. */
#define IK_TYPE_SIDEBAR (ik_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (IkSidebar, ik_sidebar, IK, SIDEBAR, AdwBin)

/* Shows the workspace as it is now. If the selected node is gone, its neighbour takes over. */
void ik_sidebar_update (IkSidebar *self, IkWorkspace *workspace);

/* 0 if there is no node. */
guint ik_sidebar_get_selected (IkSidebar *self);
void ik_sidebar_select (IkSidebar *self, guint id);
