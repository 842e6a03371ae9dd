#pragma once

#include <adwaita.h>

#include "ik-workspace.h"

/* How a table is read, and the mapping of a table of key events, beside what would come of it. */
#define IK_TYPE_IMPORT_EDITOR (ik_import_editor_get_type ())
G_DECLARE_FINAL_TYPE (IkImportEditor, ik_import_editor, IK, IMPORT_EDITOR, AdwWindow)

/* Takes @settings, with which the node @id is read on Apply. */
void ik_import_editor_open (GtkWidget *parent, IkWorkspace *workspace, guint id,
                            IkSettings *settings);
