/* The whole analysis “features”, from logs that have been read to its result. The targets are 5
 * million presses a second for the affect set, and 2 s over 3,000 sessions of 3,000 events for each
 * of the others. An argument chooses “affect” or “process” alone. */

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
#define N_ESSAYS 3000
#define N_ESSAY_EVENTS 3000
#define TARGET_S 2.0

static char *
write_log (size_t n_presses, size_t session_length)
{
  static const char *const keys[] = {
    "KeyE,e",      "KeyT,t", "KeyA,a", "KeyO,o", "KeyI,i",          "KeyN,n",
    "Space,Space", "KeyS,s", "KeyR,R", "KeyH,h", "ShiftLeft,Shift", "Backspace,Backspace"
  };
  g_autoptr (GString) text = g_string_new ("participant,probe,press_time,release_time,code,key\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char *path = NULL;
  long now = 1000;

  for (size_t i = 0; i < n_presses; i++)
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

typedef struct
{
  double wall_s, cpu_s;
} Timing;

/* @options come in pairs of a name and a value. */
static Timing
time_features (const IkDataset *data, const char *const *options, size_t n_threads)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_features.settings);
  double wall_s[N_RUNS], cpu_s[N_RUNS];

  for (; *options != NULL; options += 2)
    ik_settings_parse (settings, options[0], options[1], NULL);
  for (size_t i = 0; i < N_RUNS; i++)
    {
      gint64 started_us = g_get_monotonic_time ();
      clock_t started = clock ();

      ik_result_unref (run (&ik_kind_features, settings, data, n_threads));
      wall_s[i] = (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC;
      cpu_s[i] = (double) (clock () - started) / CLOCKS_PER_SEC;
    }
  return (Timing){ ik_select_quantile (wall_s, N_RUNS, 0.5),
                   ik_select_quantile (cpu_s, N_RUNS, 0.5) };
}

static void
time_affect (const IkDataset *data, size_t session_length, const char *values, size_t n_threads)
{
  Timing timing = time_features (data, (const char *[]){ "values", values, NULL }, n_threads);
  double rate = N_PRESSES / timing.wall_s;

  printf ("%5zu presses a session, %-8s %-11s %5.1f million/s (%.1f x the target), %5.1f by CPU "
          "time\n",
          session_length, values, n_threads == 1 ? "one thread" : "all threads", rate / 1e6,
          rate / TARGET, N_PRESSES / timing.cpu_s / 1e6);
}

static void
time_set (const IkDataset *data, const char *sort, const char *set, const char *own)
{
  Timing timing =
      time_features (data, (const char *[]){ "set", set, "own-thresholds", own, NULL }, 0);

  printf ("%d x %d events, %-13s %-7s own thresholds: %-3s %5.2f s (%.1f x as fast as the target), "
          "%5.2f s of CPU time\n",
          N_ESSAYS, N_ESSAY_EVENTS, sort, set, own, timing.wall_s, TARGET_S / timing.wall_s,
          timing.cpu_s);
}

static IkResult *
import (size_t n_presses, size_t session_length)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_import.settings);
  g_autofree char *path = write_log (n_presses, session_length);
  IkResult *logs;

  ik_settings_suggest (settings, "input", path);
  ik_settings_parse (settings, "read-as", "events", NULL);
  logs = run (&ik_kind_import, settings, NULL, 0);
  g_unlink (path);
  return logs;
}

/* As Inputlog logs them in Word, which makes the replay follow the caret and check it. */
static void
add_carets (const IkCorpus *corpus)
{
  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      const IkSession *session = ik_corpus_get_session (corpus, i)->session;
      gint32 length = 0;

      for (size_t j = 0; j < session->events->len; j++)
        {
          IkEvent *event = ik_session_get_event (session, j);

          event->position = event->document_length = length;
          event->applied = TRUE;
          length +=
              (event->role == IK_KEY_CHARACTER) - (event->role == IK_KEY_BACKSPACE && length > 0);
        }
    }
}

int
main (int argc, char **argv)
{
  static const size_t session_lengths[] = { 2500, 50 };

  ik_startup ();
  for (size_t i = 0; i < G_N_ELEMENTS (session_lengths) && g_strcmp0 (argv[1], "process") != 0; i++)
    {
      g_autoptr (IkResult) logs = import (N_PRESSES, session_lengths[i]);

      time_affect (logs->dataset, session_lengths[i], "absolute", 1);
      time_affect (logs->dataset, session_lengths[i], "absolute", 0);
      time_affect (logs->dataset, session_lengths[i], "both", 0);
    }
  if (g_strcmp0 (argv[1], "affect") != 0)
    {
      g_autoptr (IkResult) logs = import ((size_t) N_ESSAYS * N_ESSAY_EVENTS, N_ESSAY_EVENTS);

      time_set (logs->dataset, "typed stream,", "process", "no");
      time_set (logs->dataset, "typed stream,", "classic", "no");
      add_carets (logs->dataset->corpus);
      time_set (logs->dataset, "with carets,", "process", "no");
      time_set (logs->dataset, "with carets,", "classic", "no");
      time_set (logs->dataset, "with carets,", "classic", "yes");
    }
  return 0;
}
