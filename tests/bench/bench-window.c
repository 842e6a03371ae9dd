/* Opens its argument in the real window, stops one run part-way, and lets a second finish. Prints
 * the times as JSON. A stall is a gap between ticks of the main loop, so it bounds every frame. */

#include "config.h"

#include "base/ik-startup.h"
#include "ik-application.h"
#include "ik-window.h"

#define TICK_MS 2
#define SETTLE_S 1.0
#define STOP_AFTER_S 1.5

typedef enum
{
  READING,
  SETTLING,
  FIRST_RUN,
  STOPPING,
  SECOND_RUN,
  SHOWING,
  N_PHASES
} Phase;

typedef struct
{
  GtkApplication *application;
  Phase phase;
  gint64 phase_us, tick_us;
  double seconds[N_PHASES], stall_s[N_PHASES];
} Bench;

static gboolean
is_over (const Bench *bench, GActionGroup *window)
{
  switch (bench->phase)
    {
    case READING:
      return g_action_group_get_action_enabled (window, "new-analysis");
    case FIRST_RUN:
      return bench->seconds[FIRST_RUN] > STOP_AFTER_S;
    case STOPPING:
    case SECOND_RUN:
      return !g_action_group_get_action_enabled (window, "stop");
    default:
      return bench->seconds[bench->phase] > SETTLE_S;
    }
}

static gboolean
tick (void *data)
{
  static const char *const opening_actions[N_PHASES] = {
    [FIRST_RUN] = "run", [STOPPING] = "stop", [SECOND_RUN] = "run"
  };
  Bench *bench = data;
  GtkWindow *window = gtk_application_get_active_window (bench->application);
  gint64 now_us = g_get_monotonic_time ();

  bench->stall_s[bench->phase] =
      MAX (bench->stall_s[bench->phase], (double) (now_us - bench->tick_us) / G_USEC_PER_SEC);
  bench->seconds[bench->phase] = (double) (now_us - bench->phase_us) / G_USEC_PER_SEC;
  bench->tick_us = now_us;
  if (!is_over (bench, G_ACTION_GROUP (window)))
    return G_SOURCE_CONTINUE;
  bench->phase_us = now_us;
  if (++bench->phase == N_PHASES)
    {
      ik_window_discard (IK_WINDOW (window));
      return G_SOURCE_REMOVE;
    }
  if (opening_actions[bench->phase] != NULL)
    g_action_group_activate_action (G_ACTION_GROUP (window), opening_actions[bench->phase], NULL);
  return G_SOURCE_CONTINUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application = ik_application_new ();
  Bench bench = { GTK_APPLICATION (application), READING, g_get_monotonic_time (),
                  g_get_monotonic_time () };
  int status;

  ik_startup ();
  g_timeout_add_full (G_PRIORITY_HIGH, TICK_MS, tick, &bench, NULL);
  status = g_application_run (G_APPLICATION (application), argc, argv);
  printf ("{\"start_and_read_ms\": %.0f, \"run_ms\": %.0f, \"stop_ms\": %.0f, "
          "\"stall_sampling_ms\": %.0f, \"stall_showing_ms\": %.0f}\n",
          1000 * bench.seconds[READING], 1000 * bench.seconds[SECOND_RUN],
          1000 * bench.seconds[STOPPING],
          1000 * MAX (bench.stall_s[FIRST_RUN], bench.stall_s[SECOND_RUN]),
          1000 * bench.stall_s[SHOWING]);
  return status;
}
