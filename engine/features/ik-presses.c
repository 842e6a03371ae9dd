#include "config.h"

#include "features/ik-presses.h"

#include <math.h>

#include "stats/ik-order.h"

#define NAME_BYTES 24
/* A key that is logged later than this after its time shows that the clock was set back. */
#define LATEST_KEY_MS 1000
/* How many presses back a late key, or the press that a key repeats, is looked for. */
#define MOST_OVERTAKEN 256
/* Few holds span more events, so a search starts one by one. */
#define NEAR_EVENTS 8

static IkPressKey
identify_by_name (const IkEvent *event)
{
  /* The ends of the names that loggers use, and then Windows' key codes. The first match counts. */
  static const struct
  {
    IkKeyRole role;
    IkPressKey key;
    const char *endings[6];
  } keys[] = {
    { IK_KEY_SHIFT, IK_PRESS_LEFT_SHIFT, { "shiftleft", "lshift", "leftshift", "shiftl", "160" } },
    { IK_KEY_SHIFT,
      IK_PRESS_RIGHT_SHIFT,
      { "shiftright", "rshift", "rightshift", "shiftr", "161" } },
    { IK_KEY_NAVIGATION, IK_PRESS_OTHER, { "pageup", "pgup", "pagedown" } },
    { IK_KEY_NAVIGATION, IK_PRESS_LEFT, { "left", "numpad4", "37" } },
    { IK_KEY_NAVIGATION, IK_PRESS_UP, { "up", "numpad8", "38" } },
    { IK_KEY_NAVIGATION, IK_PRESS_RIGHT, { "right", "numpad6", "39" } },
    { IK_KEY_NAVIGATION, IK_PRESS_DOWN, { "down", "numpad2", "40" } },
    /* Ctrl+X has this role too. */
    { IK_KEY_DELETE, IK_PRESS_DELETE, { "delete", "del", "decimal", "46" } },
    /* An input method or a shortcut can take a key's usual effect away. */
    { IK_KEY_OTHER, IK_PRESS_BACKSPACE, { "backspace" } },
    { IK_KEY_OTHER, IK_PRESS_SPACE, { "space", "spacebar" } },
  };
  char simple[NAME_BYTES] = "";
  size_t n = 0;

  for (const char *at = event->key; *at != '\0' && n + 1 < NAME_BYTES; at++)
    if (g_ascii_isalnum (*at))
      simple[n++] = g_ascii_tolower (*at);
  for (size_t i = 0; i < G_N_ELEMENTS (keys); i++)
    for (const char *const *end = keys[i].endings; keys[i].role == event->role && *end != NULL;
         end++)
      if (g_str_has_suffix (simple, *end))
        return keys[i].key;
  return event->role == IK_KEY_SHIFT ? IK_PRESS_SHIFT : IK_PRESS_OTHER;
}

static IkPressKey
identify (const IkEvent *event)
{
  gunichar typed;

  if (event->role == IK_KEY_BACKSPACE)
    return IK_PRESS_BACKSPACE;
  if (event->role == IK_KEY_CAPS_LOCK)
    return IK_PRESS_CAPS_LOCK;
  if (event->role != IK_KEY_CHARACTER)
    return identify_by_name (event);
  if (g_ascii_islower (*event->text))
    return IK_PRESS_SMALL_LETTER;
  typed = g_utf8_get_char (event->text);
  if (g_unichar_isalpha (typed))
    return g_unichar_isupper (typed) ? IK_PRESS_CAPITAL : IK_PRESS_SMALL_LETTER;
  return typed == ' ' || typed == 0xA0 ? IK_PRESS_SPACE : IK_PRESS_OTHER;
}

/* Of a run of auto-repeats, the last has the release. */
static void
pass_release_back (IkPress *presses, size_t n, const IkEvent *repeat)
{
  for (size_t i = n; i-- > n - MIN (n, MOST_OVERTAKEN);)
    if (presses[i].name == repeat->key)
      {
        if (isnan (presses[i].at_ms[IK_EDGE_UP])
            && repeat->release_ms >= presses[i].at_ms[IK_EDGE_DOWN])
          presses[i].at_ms[IK_EDGE_UP] = repeat->release_ms;
        return;
      }
}

/* Appends @event to @n presses, in its place. It opens a run of its own if it has none there. */
static void
insert (IkPress *presses, size_t n, const IkEvent *event, gboolean follows_break)
{
  IkPress press = { { event->time_ms, event->release_ms }, { 0 }, event->key, identify (event) };
  size_t place = n;

  while (!follows_break && presses[place - 1].at_ms[IK_EDGE_DOWN] > event->time_ms)
    {
      follows_break = presses[n - 1].at_ms[IK_EDGE_DOWN] - event->time_ms > LATEST_KEY_MS
                      || n - place >= MOST_OVERTAKEN;
      place = follows_break ? n : place - 1;
      if (!follows_break && presses[place].opens_segment)
        {
          presses[place].opens_segment = FALSE;
          press.opens_segment = TRUE;
          break;
        }
    }
  press.opens_segment |= follows_break;
  if (place < n)
    memmove (presses + place + 1, presses + place, (n - place) * sizeof *presses);
  presses[place] = press;
}

/* Marks as openers the presses that do not follow on from the one before: there was typing in
 * another window, a lost row or a new component between them, or the clock was set back. */
static size_t
collect (const IkStretch *stretch, IkPress *presses)
{
  const IkSession *session = stretch->session;
  gboolean follows_break = TRUE;
  size_t n = 0;

  for (size_t i = stretch->first; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);
      gboolean is_press = event->type == IK_EVENT_KEY && !event->repeat;

      /* A key that is held past the end still has its release. */
      if (i >= stretch->end && is_press)
        break;
      if (is_press && event->window == stretch->scope.window)
        {
          insert (presses, n++, event, follows_break);
          follows_break = FALSE;
        }
      else if (is_press || event->type == IK_EVENT_COMPONENT || event->type == IK_EVENT_DAMAGE)
        follows_break = TRUE;
      else if (event->type == IK_EVENT_KEY && event->window == stretch->scope.window
               && !isnan (event->release_ms))
        pass_release_back (presses, n, event);
    }
  return n;
}

static void
cap_holds (IkPress *presses, size_t n, double cap_ms, IkPressCount *count)
{
  for (IkPress *press = presses; press < presses + n; press++)
    {
      double hold_ms = press->at_ms[IK_EDGE_UP] - press->at_ms[IK_EDGE_DOWN];

      count->n_long_holds += hold_ms > IK_LONG_HOLD_MS;
      if (hold_ms > count->longest_hold_ms)
        count->longest_hold_ms = hold_ms;
      if (hold_ms > cap_ms)
        press->at_ms[IK_EDGE_UP] = press->at_ms[IK_EDGE_DOWN] + cap_ms;
    }
  count->n_presses += n;
}

/* The number of sorted @times up to @limit, of which @from are known to be. */
static size_t
count_up_to (const double *times, size_t n, size_t from, double limit)
{
  for (size_t near = MIN (from + NEAR_EVENTS, n); from < near; from++)
    if (!(times[from] <= limit))
      return from;
  return from + ik_count_below (times + from, n - from, nextafter (limit, INFINITY));
}

/* Over one run of @n presses. @times has room for twice as many. */
static void
rank_events (IkPress *presses, size_t n, double *times)
{
  double *downs = times, *ups = times + n;
  size_t n_ups = 0, n_downs_before = 0, n_ups_before = 0;

  for (size_t i = 0; i < n; i++)
    {
      downs[i] = presses[i].at_ms[IK_EDGE_DOWN];
      ups[n_ups] = presses[i].at_ms[IK_EDGE_UP];
      n_ups += !isnan (ups[n_ups]);
    }
  ik_sort (ups, n_ups);
  for (size_t i = 0; i < n; i++)
    {
      double up_ms = presses[i].at_ms[IK_EDGE_UP];

      while (downs[n_downs_before] < downs[i])
        n_downs_before++;
      while (n_ups_before < n_ups && ups[n_ups_before] < downs[i])
        n_ups_before++;
      presses[i].rank[IK_EDGE_DOWN] = n_downs_before + n_ups_before;
      presses[i].rank[IK_EDGE_UP] =
          count_up_to (downs, n, i, up_ms) + count_up_to (ups, n_ups, n_ups_before, up_ms);
    }
}

size_t
ik_stretch_list_presses (const IkStretch *stretch, const IkFeatureOptions *options,
                         IkPress *presses, IkPressCount *count)
{
  size_t n = collect (stretch, presses);
  g_autofree double *times = g_new (double, 2 * n + 1);

  cap_holds (presses, n, options->hold_cap_ms, count);
  for (size_t first = 0, end = 1; first < n; first = end++)
    {
      while (end < n && !presses[end].opens_segment)
        end++;
      rank_events (presses + first, end - first, times);
    }
  for (size_t i = 1; i < n; i++)
    {
      const double *before = presses[i - 1].at_ms;
      double idle_from_ms = before[isnan (before[IK_EDGE_UP]) ? IK_EDGE_DOWN : IK_EDGE_UP];

      presses[i].opens_segment |= presses[i].at_ms[IK_EDGE_DOWN] - idle_from_ms > options->idle_ms;
    }
  return n;
}
