#pragma once

#include "analyses/ik-hesitation-map.h"
#include "ik-marked-text.h"

/* A session's text, shaded by how likely a mixture finds it that the writer hesitated before each
 * character, and held against a threshold. It emits "selected" as IkMarkedText does, and "stale"
 * when it needs to be shown again. */
#define IK_TYPE_HESITATION_VIEW (ik_hesitation_view_get_type ())
G_DECLARE_FINAL_TYPE (IkHesitationView, ik_hesitation_view, IK, HESITATION_VIEW, AdwBin)

/* @maps is an array of IkHesitationMap. Returns whether these are the first that it has. */
gboolean ik_hesitation_view_set_maps (IkHesitationView *self, GArray *maps);

IkMarkedText *ik_hesitation_view_get_text (IkHesitationView *self);

/* Borrows @timeline, which may be NULL. */
void ik_hesitation_view_set_timeline (IkHesitationView *self, const IkTimeline *timeline,
                                      const char *session, double threshold_ms);

/* As ik_marked_text_show (), and only while it is on screen. */
void ik_hesitation_view_show (IkHesitationView *self, size_t moment, const GtkBitset *selected,
                              gboolean scrolls);
