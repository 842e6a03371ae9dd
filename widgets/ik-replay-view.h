#pragma once

#include <adwaita.h>

#include "analyses/ik-result.h"
#include "measures/ik-timeline.h"

/* One session as text, event list and process graph, with a replay. What is selected in one is
 * selected in all. */
#define IK_TYPE_REPLAY_VIEW (ik_replay_view_get_type ())
G_DECLARE_FINAL_TYPE (IkReplayView, ik_replay_view, IK, REPLAY_VIEW, AdwBin)

/* Takes @timeline, which may be NULL. Another of the same session keeps the time and selection. */
void ik_replay_view_set_timeline (IkReplayView *self, IkTimeline *timeline, const char *name);

/* @maps is an array of IkHesitationMap. The first that arrive bring their page forward. */
void ik_replay_view_set_hesitations (IkReplayView *self, GArray *maps);

void ik_replay_view_select_interval (IkReplayView *self, double start_ms, double duration_ms);

/* A page that can show in the place of the event list. */
void ik_replay_view_add_page (IkReplayView *self, GtkWidget *page, const char *title);

/* FALSE unless several events are selected. It emits "selected" when that may have changed. */
gboolean ik_replay_view_get_stretch (IkReplayView *self, double *from_ms, double *to_ms);

/* With the process graph and the events as its two items. */
IkResult *ik_replay_view_dup_result (IkReplayView *self);
