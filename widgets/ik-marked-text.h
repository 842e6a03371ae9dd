#pragma once

#include <adwaita.h>

#include "measures/ik-timeline.h"

/* A session's text at one moment, with its pauses marked by length and location. When the user
 * clicks or selects in it, it emits "selected" (GtkBitset *events). */
#define IK_TYPE_MARKED_TEXT (ik_marked_text_get_type ())
G_DECLARE_FINAL_TYPE (IkMarkedText, ik_marked_text, IK, MARKED_TEXT, AdwBin)

/* Borrows @timeline, which may be NULL, and starts with nothing typed. */
void ik_marked_text_set_timeline (IkMarkedText *self, const IkTimeline *timeline,
                                  double threshold_ms);

/* The same, with a shade for each of the timeline's intervals in the place of the marks. Takes
 * @probabilities, in which NaN is an interval that has none. */
void ik_marked_text_set_shaded (IkMarkedText *self, const IkTimeline *timeline,
                                double *probabilities);

/* Whether the next timeline's bursts, at its threshold, are tinted. */
void ik_marked_text_set_shows_bursts (IkMarkedText *self, gboolean shows_bursts);

/* Makes the user's scrolling of either take the other to the same character. */
void ik_marked_text_link (IkMarkedText *self, IkMarkedText *other);

/* Highlights what the @selected events typed, and with @scrolls brings the first into view. */
void ik_marked_text_show (IkMarkedText *self, size_t moment, const GtkBitset *selected,
                          gboolean scrolls);
