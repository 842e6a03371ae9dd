#pragma once

#include "ik-result-view.h"
#include "ik-workspace.h"

/* Makes Copy, Export and Use as Data work on the cards of @view, which shows the node @id. */
void ik_result_view_connect_cards (IkResultView *view, IkWorkspace *workspace, guint id);

/* The result of @id as it may leave the window: marked, if it is out of date. May be NULL. */
IkResult *ik_workspace_dup_for_export (IkWorkspace *workspace, guint id);
