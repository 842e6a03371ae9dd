#pragma once

#include <adwaita.h>

#include "ik-workspace.h"

/* A step's form, beside what it would make of the data. */
#define IK_TYPE_STEP_EDITOR (ik_step_editor_get_type ())
G_DECLARE_FINAL_TYPE (IkStepEditor, ik_step_editor, IK, STEP_EDITOR, AdwWindow)

/* Takes @step, which on Apply becomes the step at @index of the node @id, or a new last one. */
void ik_step_editor_open (GtkWidget *parent, IkWorkspace *workspace, guint id, size_t index,
                          IkStep *step);
