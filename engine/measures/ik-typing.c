#include "config.h"

#include "measures/ik-typing.h"

#include <math.h>

/* The interval under way. A time is NaN until its key has come. */
typedef struct
{
  double start_ms;
  IkCauses causes;
  /* The first key of each kind, since the last disturbance, that may lead to the next character. */
  double shift_ms, modifier_ms, dead_ms, caps_lock_ms;
} Gap;

/* As fmin (), which is a call into the library. */
static inline double
earlier (double a_ms, double b_ms)
{
  return b_ms < a_ms || isnan (a_ms) ? b_ms : a_ms;
}

static Gap
gap_from (double start_ms, IkCauses causes)
{
  return (Gap){ start_ms, causes, NAN, NAN, NAN, NAN };
}

static IkCauses
causes_of_key (const IkEvent *event)
{
  static const IkCauses by_role[] = {
    [IK_KEY_BACKSPACE] = IK_CAUSE_DELETION,    [IK_KEY_DELETE] = IK_CAUSE_DELETION,
    [IK_KEY_NAVIGATION] = IK_CAUSE_NAVIGATION, [IK_KEY_PASTE] = IK_CAUSE_PASTE,
    [IK_KEY_OTHER] = IK_CAUSE_OTHER_KEY,
  };
  /* Shift repeats whenever a writer thinks with it held, and that changes nothing. */
  gboolean idle = event->role == IK_KEY_SHIFT || event->role == IK_KEY_MODIFIER
                  || event->role == IK_KEY_CAPS_LOCK;

  return by_role[event->role] | (event->repeat && !idle ? IK_CAUSE_REPEAT : 0);
}

static IkCauses
causes_of (const IkEvent *event)
{
  switch (event->type)
    {
    case IK_EVENT_KEY:
      return causes_of_key (event);
    case IK_EVENT_CLICK:
      return IK_CAUSE_CLICK;
    case IK_EVENT_SCROLL:
      return IK_CAUSE_NAVIGATION;
    case IK_EVENT_SELECTION:
      return event->end > event->position ? IK_CAUSE_NAVIGATION : 0;
    case IK_EVENT_EDIT:
      return (*event->text != '\0' ? IK_CAUSE_PASTE : 0)
             | (event->end > event->position ? IK_CAUSE_DELETION : 0);
    case IK_EVENT_DAMAGE:
      return IK_CAUSE_DAMAGE;
    default:
      return 0;
    }
}

static void
note_lead (Gap *gap, const IkEvent *event)
{
  double *first = event->role == IK_KEY_SHIFT      ? &gap->shift_ms
                  : event->role == IK_KEY_MODIFIER ? &gap->modifier_ms
                  : event->role == IK_KEY_DEAD     ? &gap->dead_ms
                                                   : &gap->caps_lock_ms;

  *first = earlier (*first, event->time_ms);
}

static gboolean
logs_held_shift (const IkSession *session, guint window)
{
  for (size_t i = 0; i < session->events->len; i++)
    if (ik_session_get_event (session, i)->with_shift
        && ik_session_get_event (session, i)->window == window)
      return TRUE;
  return FALSE;
}

/* A Shift that was let go before the character led to nothing. Where the log never says which keys
 * are held, only a small letter or a space shows that. */
static gboolean
is_shifted (const IkEvent *character, gboolean knows_held)
{
  gunichar typed = g_utf8_get_char (character->text);

  return character->with_shift || g_unichar_isupper (typed)
         || !(knows_held || g_unichar_islower (typed) || g_unichar_isspace (typed));
}

static IkInterval
close_gap (const Gap *gap, const IkEvent *character, IkIntervalEnd interval_end,
           gboolean knows_held)
{
  gboolean shifted = is_shifted (character, knows_held) || !isnan (gap->dead_ms);
  double end_ms = character->time_ms;
  IkCauses causes = gap->causes;

  if (!character->with_alt && isnan (gap->dead_ms) && !isnan (gap->modifier_ms))
    causes |= IK_CAUSE_OTHER_KEY;
  else if (interval_end != IK_END_AT_CHARACTER)
    end_ms = earlier (end_ms, gap->modifier_ms);
  if (interval_end != IK_END_AT_CHARACTER)
    end_ms = earlier (earlier (end_ms, gap->dead_ms), shifted ? gap->shift_ms : NAN);
  if (interval_end == IK_END_AT_CAPS_LOCK)
    end_ms = earlier (end_ms, gap->caps_lock_ms);
  return (IkInterval){ .duration_ms = end_ms - gap->start_ms, .causes = causes };
}

/* The state of one pass over a session. */
typedef struct
{
  IkTyping *typing;
  const IkRules *rules;
  IkReplay *replay;
  Gap gap;
  double gap_clock_ms; /* when it began */
  gboolean knows_held, counts_lines;
  gboolean has_neighbour; /* an interval ended where this one starts */
  size_t caret;           /* where the last character left it */
  size_t line;            /* that it is on, or 0 if that has to be counted */
} Pass;

static void
count_key (IkTyping *self, const IkEvent *key, gboolean is_elsewhere, double clock_ms,
           double *first_clock_ms)
{
  if (self->n_key_events++ == 0)
    {
      self->first_key_ms = key->time_ms;
      *first_clock_ms = clock_ms;
    }
  self->last_key_ms = key->time_ms;
  self->duration_ms = clock_ms - *first_clock_ms;
  self->has_releases |= !isnan (key->release_ms);
  self->n_presses += !key->repeat;
  self->n_presses_elsewhere += !key->repeat && is_elsewhere;
}

static size_t
count_lines (const gunichar *text, size_t n)
{
  size_t n_lines = 1;

  for (size_t i = 0; i < n; i++)
    n_lines += text[i] == '\n';
  return n_lines;
}

static void
end_interval (Pass *pass, const IkEvent *character, IkTypingStep *step)
{
  IkInterval interval =
      close_gap (&pass->gap, character, pass->rules->interval_end, pass->knows_held);
  size_t n_left;
  const gunichar *left = ik_replay_get_left (pass->replay, step->event, &n_left);

  interval.start_ms = pass->gap_clock_ms;
  interval.event = step->event;
  interval.location = step->location;
  if (!isnan (interval.duration_ms))
    step->lead_ms = character->time_ms - pass->gap.start_ms - interval.duration_ms;
  if (pass->counts_lines && (pass->line == 0 || pass->gap.causes != 0 || n_left != pass->caret))
    pass->line = count_lines (left, n_left);
  interval.repetition = MIN (pass->line, G_MAXUINT16);
  pass->line += pass->counts_lines && *character->text == '\n';
  if (character->applied && character->end > character->position)
    interval.causes |= IK_CAUSE_DELETION;
  if (ik_gap_is_clock_jump (character->time_ms - pass->gap.start_ms))
    interval.causes |= IK_CAUSE_DAMAGE;
  /* ScriptLog logs no clicks: its caret just jumps. */
  if (interval.causes == 0 && n_left != pass->caret)
    interval.causes = IK_CAUSE_NAVIGATION;
  pass->caret = n_left + g_utf8_strlen (character->text, -1);
  interval.opens_sequence = !pass->has_neighbour || (interval.causes & IK_CAUSE_WINDOW) != 0;
  pass->has_neighbour = !isnan (pass->gap.start_ms);
  if (pass->has_neighbour)
    g_array_append_val (pass->typing->intervals, interval);
  pass->gap = gap_from (character->time_ms, 0);
  pass->gap_clock_ms = step->clock_ms;
}

static void
measure_event (Pass *pass, const IkEvent *event, IkTypingStep *step, gboolean is_elsewhere)
{
  gboolean is_press = event->type == IK_EVENT_KEY && !event->repeat;
  IkCauses causes = is_elsewhere ? IK_CAUSE_WINDOW : causes_of (event);

  if (event->type == IK_EVENT_KEY && event->role == IK_KEY_CHARACTER && !is_elsewhere)
    {
      size_t n_left;
      const gunichar *left = ik_replay_get_left (pass->replay, step->event, &n_left);

      step->location = ik_locate (pass->rules, left, n_left, g_utf8_get_char (event->text));
    }
  if (causes != 0)
    pass->gap = gap_from (pass->gap.start_ms, pass->gap.causes | causes);
  else if (is_press && event->role != IK_KEY_CHARACTER)
    note_lead (&pass->gap, event);
  else if (is_press)
    end_interval (pass, event, step);
}

IkScope
ik_session_get_whole_scope (const IkSession *session)
{
  return (IkScope){ 0, INFINITY, session->usual_window };
}

gboolean
ik_scope_is_cropped (IkScope scope)
{
  return scope.from_ms > 0 || !isinf (scope.to_ms);
}

IkTyping *
ik_typing_new (const IkSession *session, const IkRules *rules, IkScope scope)
{
  return ik_typing_new_watched (session, rules, scope, NULL, NULL);
}

IkTyping *
ik_typing_new_watched (const IkSession *session, const IkRules *rules, IkScope scope,
                       IkTypingWatch watch, void *data)
{
  IkTyping *self = g_new0 (IkTyping, 1);
  g_autoptr (IkReplay) replay = ik_replay_new (session, scope.window);
  g_autofree double *clock_ms = ik_session_dup_clock (session);
  Pass pass = { self, rules, replay, gap_from (NAN, 0),
                .knows_held = logs_held_shift (session, scope.window) };
  IkFlagWatch flags = { session, scope.window, g_array_new (FALSE, FALSE, sizeof (IkFlag)) };
  double first_clock_ms = 0;
  size_t i = 0;

  self->intervals = g_array_new (FALSE, FALSE, sizeof (IkInterval));
  self->flags = flags.flags;
  self->first_key_ms = self->last_key_ms = NAN;
  for (; i < session->events->len && clock_ms[i] <= scope.to_ms; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);
      gboolean counts = clock_ms[i] >= scope.from_ms, is_elsewhere = event->window != scope.window;
      IkTypingStep step = {
        i, clock_ms[i], counts,
        !counts && (i + 1 == session->events->len || clock_ms[i + 1] >= scope.from_ms), replay
      };

      if (event->type == IK_EVENT_COMPONENT)
        {
          pass.gap = gap_from (NAN, 0);
          pass.counts_lines = *event->text != '\0';
          pass.line = 0;
        }
      if (counts && event->type == IK_EVENT_KEY)
        count_key (self, event, is_elsewhere, clock_ms[i], &first_clock_ms);
      if (counts)
        measure_event (&pass, event, &step, is_elsewhere);
      step.change = ik_replay_apply (replay, i);
      if (counts)
        ik_flag_watch_see (&flags, i, clock_ms[i], step.change);
      if (watch != NULL)
        watch (&step, data);
    }
  self->follows_caret = ik_replay_follows_caret (replay);
  self->text = ik_replay_dup_text (replay);
  if (i == session->events->len)
    ik_flag_watch_finish (&flags, first_clock_ms + self->duration_ms, self->text);
  return self;
}

void
ik_typing_free (IkTyping *self)
{
  g_array_unref (self->intervals);
  g_array_unref (self->flags);
  g_free (self->text);
  g_free (self);
}

char *
ik_causes_to_string (IkCauses causes)
{
  static const char *const names[] = { "deletion", "navigation", "click",     "paste",
                                       "repeat",   "window",     "other-key", "damage" };
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (causes & (1U << i))
      g_string_append_printf (text, text->len > 0 ? "+%s" : "%s", names[i]);
  return g_string_free (text, FALSE);
}
