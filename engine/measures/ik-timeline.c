#include "config.h"

#include "measures/ik-timeline.h"

#include <math.h>

#include "stats/ik-order.h"

/* Glyphs in order of birth, each linked to the one that follows it in the text. The first is a
 * head that stands for the text's start. */
typedef struct
{
  IkGlyph glyph;
  guint32 next;
} Link;

typedef struct
{
  GArray *links;
  GArray *present; /* the links of the text as it stands, by position */
} Weave;

static Link *
get_link (const Weave *weave, guint32 index)
{
  return &g_array_index (weave->links, Link, index);
}

static void
weave_in (Weave *weave, IkChange change, const gunichar *text, guint32 event, IkStepState *state)
{
  guint32 left = change.start > 0 ? g_array_index (weave->present, guint32, change.start - 1) : 0;
  g_autofree guint32 *added = g_new (guint32, change.n_added + 1);

  for (size_t i = change.n_removed; i-- > 0;)
    {
      Link *link;

      state->glyph = g_array_index (weave->present, guint32, change.start + i);
      link = get_link (weave, state->glyph);
      link->glyph.died = event;
      state->length -= link->glyph.character != IK_UNKNOWN_CHARACTER;
    }
  for (size_t i = 0; i < change.n_added; i++)
    {
      Link link = { { text[change.start + i], event, IK_NEVER }, get_link (weave, left)->next };

      left = get_link (weave, left)->next = added[i] = state->glyph = weave->links->len;
      g_array_append_val (weave->links, link);
      state->length += link.glyph.character != IK_UNKNOWN_CHARACTER;
      state->n_produced += link.glyph.character != IK_UNKNOWN_CHARACTER;
    }
  if (change.n_removed > 0)
    g_array_remove_range (weave->present, change.start, change.n_removed);
  g_array_insert_vals (weave->present, change.start, added, change.n_added);
  state->caret = change.start + change.n_added;
}

/* Unknown characters only held places, and are left out. */
static void
unravel (IkTimeline *self, const Weave *weave)
{
  g_autofree guint32 *places = g_new (guint32, weave->links->len);

  for (guint32 at = get_link (weave, 0)->next; at != IK_NEVER; at = get_link (weave, at)->next)
    {
      gboolean is_known = get_link (weave, at)->glyph.character != IK_UNKNOWN_CHARACTER;

      places[at] = is_known ? self->glyphs->len : IK_NEVER;
      if (is_known)
        g_array_append_val (self->glyphs, get_link (weave, at)->glyph);
    }
  for (size_t i = 0; i < self->n_events; i++)
    if (self->states[i].glyph != IK_NEVER)
      self->states[i].glyph = places[self->states[i].glyph];
}

static void
replay_all (IkTimeline *self)
{
  g_autoptr (IkReplay) replay = ik_replay_new (self->session, self->scope.window);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) present = g_array_new (FALSE, FALSE, sizeof (guint32));
  Weave weave = { g_array_append_vals (links, &(Link){ .next = IK_NEVER }, 1), present };
  IkStepState state = { .interval = IK_NEVER };
  size_t length;
  const gunichar *text = ik_replay_get_text (replay, &length);

  weave_in (&weave, (IkChange){ 0, 0, length }, text, 0, &state);
  for (guint32 i = 0; i < self->n_events; i++)
    {
      IkChange change = ik_replay_apply (replay, i);

      state.glyph = IK_NEVER;
      if (change.n_added + change.n_removed > 0)
        weave_in (&weave, change, ik_replay_get_text (replay, &length), i, &state);
      self->states[i] = state;
    }
  unravel (self, &weave);
}

IkTimeline *
ik_timeline_new (const IkSession *session, const IkRules *rules, IkScope scope)
{
  IkActivity *activity = ik_activity_new (session, rules, scope);
  IkTimeline self = { session,
                      scope,
                      activity,
                      activity->typing,
                      session->events->len,
                      ik_session_dup_clock (session),
                      g_new (IkStepState, session->events->len + 1),
                      g_array_new (FALSE, FALSE, sizeof (IkGlyph)) };

  replay_all (&self);
  for (guint32 i = 0; i < self.typing->intervals->len; i++)
    self.states[g_array_index (self.typing->intervals, IkInterval, i).event].interval = i;
  return g_memdup2 (&self, sizeof self);
}

void
ik_timeline_free (IkTimeline *self)
{
  ik_activity_free (self->activity);
  g_free (self->clock_ms);
  g_free (self->states);
  g_array_unref (self->glyphs);
  g_free (self);
}

double
ik_timeline_get_duration_ms (const IkTimeline *self)
{
  return self->n_events > 0 ? self->clock_ms[self->n_events - 1] : 0;
}

size_t
ik_timeline_find_moment (const IkTimeline *self, double time_ms)
{
  return ik_count_below (self->clock_ms, self->n_events, nextafter (time_ms, INFINITY));
}

const IkInterval *
ik_timeline_get_interval (const IkTimeline *self, size_t event)
{
  guint32 index = self->states[event].interval;

  return index != IK_NEVER ? &g_array_index (self->typing->intervals, IkInterval, index) : NULL;
}
