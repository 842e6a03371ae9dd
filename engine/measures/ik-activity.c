#include "config.h"

#include "measures/ik-activity.h"

#include <math.h>

/* The state of one pass over a session. */
typedef struct
{
  IkActivity *activity;
  guint window;
  double clock_ms;    /* of the latest event; NaN before the first */
  double pressed_ms;  /* on that clock; NaN where it is unknown */
  gboolean knows_gap; /* the time since the last action was all silence */
  gboolean is_away;
  size_t edge;  /* the leading edge: where the last character that was written ends */
  size_t caret; /* where the last change ended */
  size_t n_first_words;
  size_t keys_end; /* one past the last key */
} Pass;

static gboolean
is_written (gunichar c)
{
  return c < 0x80 ? c > ' ' : c != IK_UNKNOWN_CHARACTER && !g_unichar_isspace (c);
}

/* What stands between spaces, if it has a letter or digit. */
static size_t
count_words (const char *text)
{
  gboolean is_counted = FALSE;
  size_t n = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = (guchar) *text < 0x80 ? (guchar) *text : g_utf8_get_char (text);
      gboolean starts = !is_counted && g_unichar_isalnum (c);

      n += starts;
      is_counted = starts || (is_counted && is_written (c));
    }
  return n;
}

static IkAction *
add_action (Pass *pass, IkActionType type, size_t event)
{
  IkActivity *self = pass->activity;
  double gap_ms = self->duration_ms - ik_activity_get_gap_start_ms (self, self->n_actions);
  IkAction *action = &self->actions[self->n_actions++];

  *action = (IkAction){ self->duration_ms,
                        pass->knows_gap && !pass->is_away ? gap_ms : NAN,
                        pass->clock_ms - pass->pressed_ms,
                        event,
                        .type = type,
                        .location = IK_LOCATION_OTHER,
                        .was_away = pass->is_away };
  pass->knows_gap = TRUE;
  return action;
}

/* Returns whether @change, which made @text, lay before the edge. */
static gboolean
move_edge (Pass *pass, IkChange change, const gunichar *text)
{
  size_t at = change.start + change.n_added, floor = pass->edge > change.start ? 0 : change.start;

  if (change.start + change.n_removed < pass->edge)
    {
      pass->edge = pass->edge + change.n_added - change.n_removed;
      return TRUE;
    }
  while (at > floor && !is_written (text[at - 1]))
    at--;
  pass->edge = at > floor || floor == 0 ? at : pass->edge;
  return FALSE;
}

static void
note_change (Pass *pass, IkAction *action, IkChange change, const gunichar *text)
{
  gboolean is_distant = move_edge (pass, change, text);

  if (action != NULL)
    {
      action->n_added += change.n_added;
      action->n_removed += change.n_removed;
      action->is_distant = is_distant;
      action->has_moved =
          pass->caret < change.start || pass->caret > change.start + change.n_removed;
    }
  pass->caret = change.start + change.n_added;
}

static IkAction *
add_character (Pass *pass, const IkEvent *key, const IkTypingStep *step, const gunichar *text)
{
  IkAction *action = add_action (pass, IK_ACTION_TYPE, step->event);

  action->typed = g_utf8_get_char (key->text);
  action->before = step->change.start > 0 ? text[step->change.start - 1] : 0;
  action->location = step->location;
  action->pause_ms -= MIN (step->lead_ms, action->pause_ms);
  return action;
}

/* NULL for a key that only leads to another. */
static IkAction *
add_key (Pass *pass, const IkEvent *key, const IkTypingStep *step, const gunichar *text)
{
  switch (key->role)
    {
    case IK_KEY_CHARACTER:
      return add_character (pass, key, step, text);
    case IK_KEY_BACKSPACE:
    case IK_KEY_DELETE:
      return add_action (pass, IK_ACTION_DELETE, step->event);
    case IK_KEY_NAVIGATION:
      return add_action (pass, IK_ACTION_NAVIGATE, step->event);
    case IK_KEY_PASTE:
      return add_action (pass, IK_ACTION_PASTE, step->event);
    case IK_KEY_OTHER:
      return add_action (pass, IK_ACTION_COMMAND, step->event);
    default:
      return NULL;
    }
}

/* An edit that follows a key without an effect of its own is that key's effect. */
static IkAction *
add_edit (Pass *pass, const IkTypingStep *step)
{
  IkActivity *self = pass->activity;
  size_t last = self->n_actions - 1;

  if (self->n_actions > 0 && self->actions[last].type <= IK_ACTION_PASTE
      && self->actions[last].n_added + self->actions[last].n_removed == 0)
    return &self->actions[last];
  return add_action (pass, step->change.n_added > 0 ? IK_ACTION_PASTE : IK_ACTION_DELETE,
                     step->event);
}

static void
advance (Pass *pass, const IkEvent *event, const IkTypingStep *step)
{
  double gap_ms = step->clock_ms - pass->clock_ms;
  gboolean is_away = event->window != pass->window;

  if (isnan (gap_ms))
    pass->is_away = is_away;
  else if (ik_gap_is_clock_jump (gap_ms))
    {
      pass->knows_gap = FALSE;
      pass->pressed_ms = NAN;
    }
  else
    pass->activity->duration_ms += gap_ms;
  pass->clock_ms = step->clock_ms;
  if (is_away != pass->is_away)
    add_action (pass, is_away ? IK_ACTION_LEAVE : IK_ACTION_RETURN, step->event);
  pass->is_away = is_away;
  if (event->type == IK_EVENT_COMPONENT || event->type == IK_EVENT_DAMAGE)
    {
      pass->knows_gap = FALSE;
      pass->pressed_ms = NAN;
    }
}

static IkAction *
see_event (Pass *pass, const IkEvent *event, const IkTypingStep *step, const gunichar *text)
{
  IkAction *action = NULL;

  advance (pass, event, step);
  if (event->type == IK_EVENT_EDIT)
    return step->change.n_added + step->change.n_removed > 0 ? add_edit (pass, step) : NULL;
  if (!pass->is_away && event->type == IK_EVENT_KEY)
    action = add_key (pass, event, step, text);
  else if (!pass->is_away && (event->type == IK_EVENT_CLICK || event->type == IK_EVENT_SCROLL))
    action = add_action (pass, event->role == IK_KEY_OTHER ? IK_ACTION_COMMAND : IK_ACTION_NAVIGATE,
                         step->event);
  if (event->type == IK_EVENT_KEY && !event->repeat)
    pass->pressed_ms = step->clock_ms;
  else if (action != NULL && event->repeat)
    {
      /* The keyboard sets that pace, its first delay included. */
      action->since_press_ms = NAN;
      action->pause_ms = 0;
    }
  return action;
}

static void
watch (const IkTypingStep *step, void *data)
{
  Pass *pass = data;
  IkActivity *self = pass->activity;
  const IkEvent *event = ik_session_get_event (self->session, step->event);
  size_t length;
  const gunichar *text = ik_replay_get_text (step->replay, &length);
  /* What comes before the first key, or after the last, has no time of its own. */
  gboolean counts = step->counts && (step->event < pass->keys_end || event->type == IK_EVENT_EDIT)
                    && (step->clock_ms > 0 || event->type == IK_EVENT_KEY
                        || event->type == IK_EVENT_EDIT || !isnan (pass->clock_ms));
  IkAction *action = counts ? see_event (pass, event, step, text) : NULL;

  if (step->change.n_added + step->change.n_removed > 0)
    note_change (pass, action, step->change, text);
  if (step->is_last_before)
    {
      g_autofree char *first_text = ik_replay_dup_text (step->replay);

      pass->n_first_words = count_words (first_text);
    }
}

/* Editors that log one time for each character, and no Shift, log no shortcuts either. */
static void
find_support (IkActivity *self)
{
  const IkSession *session = self->session;

  self->logs_windows = g_str_equal (session->format, "Writing Observer");
  self->logs_commands = self->typing->has_releases || !(session->traits & IK_LOG_LACKS_SHIFT_SIDE);
  for (size_t i = 0; i < session->events->len && !self->logs_windows; i++)
    self->logs_windows = ik_session_get_event (session, i)->type == IK_EVENT_FOCUS;
  for (size_t i = 0; i < self->n_actions && !self->logs_commands; i++)
    self->logs_commands = self->actions[i].type == IK_ACTION_COMMAND;
}

IkActivity *
ik_activity_new (const IkSession *session, const IkRules *rules, IkScope scope)
{
  IkActivity *self = g_new0 (IkActivity, 1);
  Pass pass = { self, scope.window, NAN, NAN };
  size_t n_words;

  pass.keys_end = session->events->len;
  while (pass.keys_end > 0
         && ik_session_get_event (session, pass.keys_end - 1)->type != IK_EVENT_KEY)
    pass.keys_end--;
  self->session = session;
  /* An event can be both a return to the window and an action there. */
  self->actions = g_new (IkAction, 2 * (size_t) session->events->len + 1);
  self->typing = ik_typing_new_watched (session, rules, scope, watch, &pass);
  add_action (&pass, IK_ACTION_END, session->events->len)->pause_ms = NAN;
  n_words = count_words (self->typing->text);
  self->n_words = n_words - MIN (n_words, pass.n_first_words);
  find_support (self);
  return self;
}

void
ik_activity_free (IkActivity *self)
{
  ik_typing_free (self->typing);
  g_free (self->actions);
  g_free (self);
}

size_t
ik_activity_count_slices (const IkActivity *self, IkSlicing slicing)
{
  return slicing.n > 0 ? slicing.n
                       : (size_t) fmax (1, ceil (self->duration_ms / slicing.length_ms));
}

static size_t
count_actions_up_to (const IkActivity *self, double time_ms)
{
  size_t low = 0;

  for (size_t high = self->n_actions; low < high;)
    if (self->actions[(low + high) / 2].time_ms <= time_ms)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static double
find_slice_start (const IkActivity *self, IkSlicing slicing, size_t index)
{
  if (index >= ik_activity_count_slices (self, slicing))
    return self->duration_ms;
  return slicing.n > 0 ? self->duration_ms * (double) index / (double) slicing.n
                       : slicing.length_ms * (double) index;
}

IkSlice
ik_activity_get_slice (const IkActivity *self, IkSlicing slicing, size_t index)
{
  double from_ms = find_slice_start (self, slicing, index);
  double to_ms = find_slice_start (self, slicing, index + 1);

  return (IkSlice){ from_ms, to_ms, index > 0 ? count_actions_up_to (self, from_ms) : 0,
                    count_actions_up_to (self, to_ms) };
}

/* Whether @action, which is not the first, goes on with a burst. */
static gboolean
continues_burst (const IkAction *action, double threshold_ms)
{
  return action->type == IK_ACTION_TYPE && action[-1].type == IK_ACTION_TYPE
         && action->pause_ms < threshold_ms && !action->has_moved && action->n_removed == 0;
}

gboolean
ik_activity_find_burst (const IkActivity *self, double threshold_ms, size_t from, size_t end,
                        IkBurst *burst)
{
  size_t first, last;
  const IkAction *next;

  while (from < end && self->actions[from].type != IK_ACTION_TYPE)
    from++;
  first = last = from;
  while (last < end && continues_burst (&self->actions[last + 1], threshold_ms))
    last++;
  if (last >= end)
    return FALSE;
  while (first > 0 && continues_burst (&self->actions[first], threshold_ms))
    first--;
  next = &self->actions[last + 1];
  *burst = (IkBurst){ first, last + 1,
                      next->pause_ms < threshold_ms && next->type < IK_ACTION_LEAVE ? IK_BURST_R
                                                                                    : IK_BURST_P };
  return TRUE;
}
