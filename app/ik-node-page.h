#pragma once

#include <adwaita.h>

#include "ik-workspace.h"

/* The page of one data set or analysis: what it is on one side, and what came of it on the other.
 */
#define IK_TYPE_NODE_PAGE (ik_node_page_get_type ())
G_DECLARE_FINAL_TYPE (IkNodePage, ik_node_page, IK, NODE_PAGE, AdwBin)

GtkWidget *ik_node_page_new (IkWorkspace *workspace, guint id);

/* Runs an analysis, or reads data again with the settings in the form. */
void ik_node_page_run (IkNodePage *self);
/* Whether its sessions have rules or crops that wait for Apply. */
gboolean ik_node_page_has_trial (IkNodePage *self);
/* Of a data set's page that is on show. */
void ik_node_page_show_interval (IkNodePage *self, const char *session, double start_ms,
                                 double duration_ms);
