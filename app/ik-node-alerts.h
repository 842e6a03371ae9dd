#pragma once

#include <gtk/gtk.h>

#include "ik-workspace.h"

/* Fills @box with what stands between a node and a result that can be trusted. The buttons that
 * answer a question activate "page.answer" with a node, a setting and its value. */
void ik_node_alerts_fill (GtkBox *box, IkWorkspace *workspace, guint id, gboolean has_unrun_edits);

/* Items that activate "win.new-analysis" with each kind that takes data. */
GMenuModel *ik_analysis_menu_new (void);
