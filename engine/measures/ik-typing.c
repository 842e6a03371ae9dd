#include "config.h"

#include "measures/ik-typing.h"

#include <math.h>

#include "measures/ik-replay.h"

/* The interval under way. A time is NaN until its key has come. */
typedef struct
{
  double start_ms;
  IkCauses causes;
  /* The first key of each kind, since the last disturbance, that may lead to the next character. */
  double shift_ms, modifier_ms, dead_ms, caps_lock_ms;
} Gap;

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

  *first = fmin (*first, event->time_ms);
}

static gboolean
logs_held_shift (const IkSession *session)
{
  for (size_t i = 0; i < session->events->len; i++)
    if (ik_session_get_event (session, i)->with_shift)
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
    end_ms = fmin (end_ms, gap->modifier_ms);
  if (interval_end != IK_END_AT_CHARACTER)
    end_ms = fmin (fmin (end_ms, gap->dead_ms), shifted ? gap->shift_ms : NAN);
  if (interval_end == IK_END_AT_CAPS_LOCK)
    end_ms = fmin (end_ms, gap->caps_lock_ms);
  return (IkInterval){ .start_ms = gap->start_ms,
                       .duration_ms = end_ms - gap->start_ms,
                       .causes = causes };
}

IkTyping *
ik_typing_new (const IkSession *session, IkIntervalEnd interval_end)
{
  IkTyping *self = g_new0 (IkTyping, 1);
  g_autoptr (IkReplay) replay = ik_replay_new (session);
  Gap gap = gap_from (NAN, 0);
  double first_key_ms = NAN;
  gboolean knows_held = logs_held_shift (session);
  size_t caret = 0; /* where the last character left it */

  self->intervals = g_array_new (FALSE, FALSE, sizeof (IkInterval));
  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);
      gboolean is_press = event->type == IK_EVENT_KEY && !event->repeat;
      IkCauses causes =
          ik_replay_is_in_main_window (replay, i) ? causes_of (event) : IK_CAUSE_WINDOW;

      if (event->type == IK_EVENT_KEY)
        {
          first_key_ms = self->n_key_events++ == 0 ? event->time_ms : first_key_ms;
          self->duration_ms = event->time_ms - first_key_ms;
        }
      self->n_presses += is_press ? 1 : 0;
      self->n_presses_elsewhere += is_press && causes == IK_CAUSE_WINDOW;

      if (causes != 0)
        gap = gap_from (gap.start_ms, gap.causes | causes);
      else if (is_press && event->role != IK_KEY_CHARACTER)
        note_lead (&gap, event);
      else if (is_press)
        {
          IkInterval interval = close_gap (&gap, event, interval_end, knows_held);
          size_t n_left;
          const gunichar *left = ik_replay_get_left (replay, i, &n_left);

          interval.start_ms -= first_key_ms;
          interval.location = ik_locate (left, n_left, g_utf8_get_char (event->text));
          /* ScriptLog logs no clicks: its caret just jumps. */
          if (interval.causes == 0 && n_left != caret)
            interval.causes = IK_CAUSE_NAVIGATION;
          caret = n_left + g_utf8_strlen (event->text, -1);
          if (!isnan (gap.start_ms))
            g_array_append_val (self->intervals, interval);
          gap = gap_from (event->time_ms, 0);
        }
      ik_replay_apply (replay, i);
    }
  self->follows_caret = ik_replay_follows_caret (replay);
  self->text = ik_replay_dup_text (replay);
  return self;
}

void
ik_typing_free (IkTyping *self)
{
  g_array_unref (self->intervals);
  g_free (self->text);
  g_free (self);
}

char *
ik_causes_to_string (IkCauses causes)
{
  static const char *const names[] = { "deletion", "navigation", "click",    "paste",
                                       "repeat",   "window",     "other-key" };
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (causes & (1U << i))
      g_string_append_printf (text, text->len > 0 ? "+%s" : "%s", names[i]);
  return g_string_free (text, FALSE);
}
