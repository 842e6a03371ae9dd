/* Shows the session of a log, and drags its scrubber across and back, a step for each frame. Prints
 * how long the page took to appear, and the times from a step to its painted frame. */

#include "config.h"

#include <stdio.h>

#include "analyses/ik-kind.h"
#include "ik-sessions-view.h"
#include "stats/ik-order.h"

#define N_STEPS 240

static GtkAdjustment *
find_scrubber (GtkWidget *widget)
{
  GtkAdjustment *found =
      GTK_IS_SCALE (widget) ? gtk_range_get_adjustment (GTK_RANGE (widget)) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_scrubber (child);
  return found;
}

static void
on_painted (gboolean *painted)
{
  *painted = TRUE;
}

static double
wait_for_frame (GtkWidget *window, gint64 start_us)
{
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped (gtk_widget_get_frame_clock (window), "after-paint",
                                             G_CALLBACK (on_painted), &painted);

  gtk_widget_queue_draw (window);
  while (!painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (gtk_widget_get_frame_clock (window), handler);
  return (double) (g_get_monotonic_time () - start_us) / 1000;
}

int
main (int argc, char **argv)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_import.settings);
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (IkResult) result = NULL;
  double frames_ms[N_STEPS];
  GtkAdjustment *scrubber;
  GtkWidget *view, *window;
  gint64 start_us;

  ik_settings_suggest (settings, "input", argc > 1 ? argv[1] : "");
  result = ik_kind_run (&ik_kind_import, settings, NULL, progress, NULL);
  if (result == NULL || result->dataset->corpus == NULL)
    return EXIT_FAILURE;
  adw_init ();
  view = g_object_new (IK_TYPE_SESSIONS_VIEW, NULL);
  window = g_object_new (GTK_TYPE_WINDOW, "child", view, "default-width", 1100, "default-height",
                         640, NULL);
  gtk_window_present (GTK_WINDOW (window));
  wait_for_frame (window, 0);

  start_us = g_get_monotonic_time ();
  ik_sessions_view_set_data (IK_SESSIONS_VIEW (view), result->dataset, settings);
  printf ("first showing %.0f ms; ", wait_for_frame (window, start_us));
  scrubber = find_scrubber (view);
  for (int step = 0; step < N_STEPS; step++)
    {
      start_us = g_get_monotonic_time ();
      gtk_adjustment_set_value (scrubber, gtk_adjustment_get_upper (scrubber)
                                              * abs (N_STEPS - 2 * step - 2) / N_STEPS);
      frames_ms[step] = wait_for_frame (window, start_us);
    }
  ik_sort (frames_ms, N_STEPS);
  printf ("a step %.0f ms, at most %.0f ms\n", frames_ms[N_STEPS / 2], frames_ms[N_STEPS - 1]);
  return EXIT_SUCCESS;
}
