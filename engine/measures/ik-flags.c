#include "config.h"

#include "measures/ik-flags.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"

#define LONGEST_PAUSE_MS 3600000
#define LONGEST_HOLD_MS 2000
/* Automatic corrections put in less than this. */
#define SHORTEST_PASTE 15

gboolean
ik_gap_is_clock_jump (double gap_ms)
{
  return gap_ms < 0 || gap_ms > LONGEST_PAUSE_MS;
}

static void
raise_flag (IkFlagWatch *self, IkFlag flag)
{
  g_array_append_val (self->flags, flag);
}

/* The latest flag, if it is of @kind and about the event at @since or a later one. */
static IkFlag *
get_latest (const IkFlagWatch *self, IkFlagKind kind, size_t since)
{
  for (size_t i = self->flags->len; i-- > 0;)
    {
      IkFlag *flag = &g_array_index (self->flags, IkFlag, i);

      if (flag->kind == kind || flag->event < since)
        return flag->kind == kind && flag->event >= since ? flag : NULL;
    }
  return NULL;
}

/* Ctrl+V and the edit that follows it are one paste. */
static void
watch_pastes (IkFlagWatch *self, const IkEvent *event, IkFlag flag, IkChange change)
{
  gboolean is_edit =
      event->type == IK_EVENT_EDIT && g_utf8_get_char (event->text) != IK_UNKNOWN_CHARACTER;
  /* A table of events tells of a paste, but neither where nor what. */
  gboolean is_bare =
      event->type == IK_EVENT_EDIT && event->position < 0 && !is_edit && *event->text != '\0';
  gboolean is_key = event->type == IK_EVENT_KEY && event->role == IK_KEY_PASTE
                    && event->window == self->main_window;
  IkFlag *announced =
      is_edit || is_bare ? get_latest (self, IK_FLAG_PASTE, MAX (flag.event, 2) - 2) : NULL;

  if (announced != NULL && announced->amount == 0)
    announced->amount = (double) change.n_added;
  else if (is_edit ? change.n_added >= SHORTEST_PASTE : is_bare || is_key)
    raise_flag (self, (IkFlag){ IK_FLAG_PASTE, flag.event, flag.time_ms, (double) change.n_added });
}

/* A hold runs from the press through its auto-repeats. */
static void
watch_holds (IkFlagWatch *self, const IkEvent *key, IkFlag flag)
{
  double hold_ms;
  size_t press;

  if (!key->repeat || self->last_press == NULL || self->last_press->key != key->key)
    self->last_press = key;
  hold_ms = fmax (key->release_ms, key->time_ms) - self->last_press->time_ms;
  press = flag.event - (key - self->last_press);
  if (hold_ms <= LONGEST_HOLD_MS || key->window != self->main_window)
    return;
  if (get_latest (self, IK_FLAG_STUCK_KEY, press) == NULL)
    raise_flag (self, (IkFlag){ IK_FLAG_STUCK_KEY, flag.event, flag.time_ms });
  get_latest (self, IK_FLAG_STUCK_KEY, press)->amount = hold_ms;
}

static void
watch_windows (IkFlagWatch *self, const IkEvent *key, IkFlag flag)
{
  if (key->window != self->main_window && !self->is_elsewhere)
    raise_flag (self, (IkFlag){ IK_FLAG_OTHER_WINDOW, flag.event, flag.time_ms });
  self->is_elsewhere = key->window != self->main_window;
  if (self->is_elsewhere)
    get_latest (self, IK_FLAG_OTHER_WINDOW, 0)->amount += !key->repeat;
}

void
ik_flag_watch_see (IkFlagWatch *self, size_t index, double time_ms, IkChange change)
{
  const IkEvent *event = ik_session_get_event (self->session, index);
  IkFlag here = { IK_FLAG_DAMAGE, index, time_ms, 1 };

  watch_pastes (self, event, here, change);
  if (event->type == IK_EVENT_DAMAGE)
    raise_flag (self, here);
  if (event->type == IK_EVENT_COMPONENT)
    self->last_key = NULL;
  if (event->type != IK_EVENT_KEY)
    return;
  if (self->last_key != NULL && ik_gap_is_clock_jump (event->time_ms - self->last_key->time_ms))
    raise_flag (self, (IkFlag){ IK_FLAG_CLOCK_JUMP, index, time_ms,
                                event->time_ms - self->last_key->time_ms });
  self->last_key = event;
  watch_holds (self, event, here);
  watch_windows (self, event, here);
}

void
ik_flag_watch_finish (IkFlagWatch *self, double time_ms, const char *text)
{
  const char *logged = self->session->final_text;
  g_autofree char *ours = logged != NULL ? g_strstrip (g_strdup (text)) : NULL;

  if (logged != NULL && self->session->events->len > 0 && !g_str_equal (ours, logged))
    raise_flag (self, (IkFlag){ IK_FLAG_TEXT_DIFFERS, self->session->events->len - 1, time_ms,
                                (double) (g_utf8_strlen (ours, -1) - g_utf8_strlen (logged, -1)) });
}

const char *
ik_flag_kind_get_name (IkFlagKind kind)
{
  static const char *const names[IK_N_FLAG_KINDS] = { "paste",        "clock-jump",   "stuck-key",
                                                      "other-window", "text-differs", "damage" };

  return names[kind];
}

char *
ik_flag_describe (const IkFlag *flag)
{
  g_autofree char *seconds = ik_format_number (fabs (flag->amount) / 1000);
  size_t n = (size_t) fabs (flag->amount);

  switch (flag->kind)
    {
    case IK_FLAG_PASTE:
      return n > 0 ? g_strdup_printf (ngettext ("%zu character pasted", "%zu characters pasted", n),
                                      n)
                   : g_strdup (_ ("A paste, whose text the log lacks"));
    case IK_FLAG_CLOCK_JUMP:
      return g_strdup_printf (flag->amount < 0 ? _ ("The clock goes back %s s")
                                               : _ ("The clock goes forward %s s"),
                              seconds);
    case IK_FLAG_STUCK_KEY:
      return g_strdup_printf (_ ("A key is held for %s s"), seconds);
    case IK_FLAG_OTHER_WINDOW:
      return g_strdup_printf (
          ngettext ("%zu press in another window", "%zu presses in another window", n), n);
    case IK_FLAG_TEXT_DIFFERS:
      return g_strdup (_ ("The rebuilt text differs from the logger’s final text"));
    default:
      return g_strdup (_ ("A damaged row was left out"));
    }
}

char *
ik_flag_kind_count (IkFlagKind kind, size_t n)
{
  const char *const formats[IK_N_FLAG_KINDS] = {
    ngettext ("%zu paste", "%zu pastes", n),
    ngettext ("%zu clock jump", "%zu clock jumps", n),
    ngettext ("%zu stuck key", "%zu stuck keys", n),
    ngettext ("%zu stretch in another window", "%zu stretches in other windows", n),
    ngettext ("%zu text unlike the logger’s", "%zu texts unlike the logger’s", n),
    ngettext ("%zu damaged row", "%zu damaged rows", n),
  };

  return g_strdup_printf (formats[kind], n);
}
