/* Presses per second of the whole analysis “features”, from logs that have been read to its result.
 * The target is 5 million. */

#include "config.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <time.h>

#include "analyses/ik-kind.h"
#include "base/ik-startup.h"
#include "stats/ik-order.h"

#define N_PRESSES 2000000
#define N_RUNS 5
#define TARGET 5e6

static char *
write_log (size_t session_length)
{
  static const char *const keys[] = {
    "KeyE,e",      "KeyT,t", "KeyA,a", "KeyO,o", "KeyI,i",          "KeyN,n",
    "Space,Space", "KeyS,s", "KeyR,R", "KeyH,h", "ShiftLeft,Shift", "Backspace,Backspace"
  };
  g_autoptr (GString) text = g_string_new ("participant,probe,press_time,release_time,code,key\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char *path = NULL;
  long now = 1000;

  for (size_t i = 0; i < N_PRESSES; i++)
    {
      now += g_rand_int_range (random, 30, g_rand_double (random) < 0.02 ? 8000 : 350);
      g_string_append_printf (text, "w%zu,s%zu,%ld,%ld,%s\n", i / session_length / 4,
                              i / session_length, now, now + g_rand_int_range (random, 50, 200),
                              keys[g_rand_int_range (random, 0, G_N_ELEMENTS (keys))]);
    }
  g_close (g_file_open_tmp ("interkey-XXXXXX.csv", &path, NULL), NULL);
  g_file_set_contents (path, text->str, (gssize) text->len, NULL);
  return path;
}

static IkResult *
run (const IkKind *kind, const IkSettings *settings, const IkDataset *data, size_t n_threads)
{
  g_autoptr (IkProgress) progress = ik_progress_new (n_threads);
  g_autoptr (GError) error = NULL;
  IkResult *result = ik_kind_run (kind, settings, data, progress, &error);

  g_assert_no_error (error);
  return result;
}

static void
time_features (const IkDataset *data, size_t session_length, const char *values, size_t n_threads)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_features.settings);
  double wall_s[N_RUNS], cpu_s[N_RUNS], rate;

  ik_settings_parse (settings, "values", values, NULL);
  for (size_t i = 0; i < N_RUNS; i++)
    {
      gint64 started_us = g_get_monotonic_time ();
      clock_t started = clock ();

      ik_result_unref (run (&ik_kind_features, settings, data, n_threads));
      wall_s[i] = (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC;
      cpu_s[i] = (double) (clock () - started) / CLOCKS_PER_SEC;
    }
  rate = N_PRESSES / ik_select_quantile (wall_s, N_RUNS, 0.5);
  printf ("%5zu presses a session, %-8s %-11s %5.1f million/s (%.1f x the target), %5.1f by CPU "
          "time\n",
          session_length, values, n_threads == 1 ? "one thread" : "all threads", rate / 1e6,
          rate / TARGET, N_PRESSES / ik_select_quantile (cpu_s, N_RUNS, 0.5) / 1e6);
}

int
main (void)
{
  static const size_t session_lengths[] = { 2500, 50 };

  ik_startup ();
  for (size_t i = 0; i < G_N_ELEMENTS (session_lengths); i++)
    {
      g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_import.settings);
      g_autofree char *path = write_log (session_lengths[i]);
      g_autoptr (IkResult) logs = NULL;

      ik_settings_suggest (settings, "input", path);
      ik_settings_parse (settings, "read-as", "events", NULL);
      logs = run (&ik_kind_import, settings, NULL, 0);
      g_unlink (path);
      time_features (logs->dataset, session_lengths[i], "absolute", 1);
      time_features (logs->dataset, session_lengths[i], "absolute", 0);
      time_features (logs->dataset, session_lengths[i], "both", 0);
    }
  return 0;
}
