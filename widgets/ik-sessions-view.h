#pragma once

#include <adwaita.h>

#include "analyses/ik-settings.h"

/* The sessions of a data set, one at a time. Other interval rules, crops and main windows can be
 * tried on them at once.
 *
 * It emits "apply" (IkSettings *, gboolean needs_files) with the import's settings as they were
 * tried, and "export" (IkResult *, IkItem *, gboolean copies). */
#define IK_TYPE_SESSIONS_VIEW (ik_sessions_view_get_type ())
G_DECLARE_FINAL_TYPE (IkSessionsView, ik_sessions_view, IK, SESSIONS_VIEW, AdwBin)

/* @data has a corpus, which was measured with @settings. */
void ik_sessions_view_set_data (IkSessionsView *self, IkDataset *data, const IkSettings *settings);
/* Whether something is being tried that has not been applied. */
gboolean ik_sessions_view_has_trial (IkSessionsView *self);

/* @maps is an array of IkHesitationMap. */
void ik_sessions_view_set_hesitations (IkSessionsView *self, GArray *maps);

/* Goes to a session, and selects the character that one of its intervals leads to. */
void ik_sessions_view_show_interval (IkSessionsView *self, const char *session, double start_ms,
                                     double duration_ms);
