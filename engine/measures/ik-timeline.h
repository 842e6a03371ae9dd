#pragma once

#include "figure/ik-figure.h"
#include "measures/ik-activity.h"
#include "table/ik-table.h"

/* A session at every moment, for people to look at. A moment is a count of the events that have
 * happened. Read-only; it borrows the session. */

#define IK_NEVER G_MAXUINT32

/* A character that was in the text at some time. */
typedef struct
{
  gunichar character;
  guint32 born, died; /* the events that added and removed it */
} IkGlyph;

/* The state after an event. */
typedef struct
{
  guint32 n_produced, length, caret;
  guint32 glyph;    /* the one that it added last or removed first, or IK_NEVER */
  guint32 interval; /* that ends at it, or IK_NEVER */
} IkStepState;

typedef struct
{
  const IkSession *session;
  IkScope scope;
  IkActivity *activity;
  IkTyping *typing; /* the activity's */
  size_t n_events;
  double *clock_ms;
  IkStepState *states;
  GArray *glyphs; /* in an order that is that of the text at every moment */
} IkTimeline;

IkTimeline *ik_timeline_new (const IkSession *session, const IkRules *rules, IkScope scope);
void ik_timeline_free (IkTimeline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTimeline, ik_timeline_free)

static inline const IkGlyph *
ik_timeline_get_glyph (const IkTimeline *self, size_t index)
{
  return &g_array_index (self->glyphs, IkGlyph, index);
}

static inline gboolean
ik_glyph_is_present (const IkGlyph *self, size_t moment)
{
  return self->born < moment && self->died >= moment;
}

double ik_timeline_get_duration_ms (const IkTimeline *self);
/* With every event up to and at that time. */
size_t ik_timeline_find_moment (const IkTimeline *self, double time_ms);
/* The interval that ends at an event, or NULL. */
const IkInterval *ik_timeline_get_interval (const IkTimeline *self, size_t event);

/* A row for each event. Of keys in other windows it tells only the time. */
IkTable *ik_timeline_tabulate (const IkTimeline *self);

/* Characters produced, document length and caret, above the pauses of at least @threshold_ms. Its
 * axis runs from the first key to the last. */
IkFigure *ik_timeline_plot (const IkTimeline *self, double threshold_ms, double row_height_em);
