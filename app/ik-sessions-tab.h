#pragma once

#include "ik-result-view.h"
#include "project/ik-document.h"

/* Shows in @tab the sessions of the data @id, with the hesitations that its fits find, or else says
 * why there are none. @on_apply is for the signal of IkSessionsView. */
void ik_sessions_tab_fill (AdwBin *tab, const IkDocument *document, guint id, GCallback on_apply,
                           void *data);

/* Makes a click on an interval in @view lead to its session among the data @id. */
void ik_result_view_link_sessions (IkResultView *view, guint id);
