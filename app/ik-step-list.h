#pragma once

#include <adwaita.h>

#include "ik-workspace.h"

/* A data set's steps, to add to, open, reorder and delete. */
#define IK_TYPE_STEP_LIST (ik_step_list_get_type ())
G_DECLARE_FINAL_TYPE (IkStepList, ik_step_list, IK, STEP_LIST, AdwBin)

GtkWidget *ik_step_list_new (IkWorkspace *workspace, guint id);
