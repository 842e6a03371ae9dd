#include "config.h"

#include <math.h>

#include "measures/ik-timeline.h"
#include "test-log.h"

/* Types, deletes and replaces at random places, and keeps the text after each event. */
static IkSession *
simulate (guint32 seed, GPtrArray *texts, guint *n_produced)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 150; i++)
    {
      int action = i > 0 ? g_rand_int_range (random, 0, 10) : 9;
      int caret = log->caret = g_rand_int_range (random, 0, (int) text->len + 1);
      char letter[] = { (char) g_rand_int_range (random, 'a', 'z'), '\0' };

      log->length = (int) text->len;
      if (action < 2 && caret > 0)
        {
          test_log_key (log, 100, "BACK", "\b", NULL);
          g_string_erase (text, caret - 1, 1);
        }
      else if (action == 2)
        {
          int end = MIN (caret + 3, (int) text->len);
          g_autofree char *fields = g_strdup_printf (
              "<start>%d</start><end>%d</end><newtext>%d</newtext>", caret, end, 1000 + i);

          g_string_erase (text, caret, end - caret);
          g_string_insert_len (text, caret, strstr (fields, "<newtext>") + strlen ("<newtext>"), 4);
          test_log_edit (log, "replacement", fields);
        }
      else
        {
          test_log_type (log, letter);
          g_string_insert (text, caret, letter);
          ++*n_produced;
        }
      g_ptr_array_add (texts, g_strdup (text->str));
    }
  return test_log_read (log);
}

static void
test_every_moment_has_its_text (void)
{
  g_autoptr (IkRules) rules = ik_rules_new_usual (IK_END_AT_SHIFT);

  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
      guint n_typed = 0, n_produced = 0;
      g_autoptr (IkSession) session = simulate (seed, texts, &n_typed);
      g_autoptr (IkTimeline) timeline =
          ik_timeline_new (session, rules, ik_session_get_whole_scope (session));

      for (size_t event = 0; event < texts->len; event++)
        {
          g_autoptr (GString) text = g_string_new (NULL);

          for (size_t i = 0; i < timeline->glyphs->len; i++)
            if (ik_glyph_is_present (ik_timeline_get_glyph (timeline, i), event + 1))
              g_string_append_unichar (text, ik_timeline_get_glyph (timeline, i)->character);
          g_assert_cmpstr (text->str, ==, texts->pdata[event]);
          g_assert_cmpuint (timeline->states[event].length, ==, text->len);
          if (ik_session_get_event (session, event)->type == IK_EVENT_KEY && event > 0)
            n_produced +=
                timeline->states[event].n_produced - timeline->states[event - 1].n_produced;
        }
      g_assert_cmpuint (n_produced + 1, ==, n_typed);
    }
}

static void
test_the_clock_never_runs_backwards (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (IkSession) session = NULL;
  g_autofree double *clock_ms = NULL;
  const double expected[] = { 0, 0, 100, 100, 100, 200, 200 };

  test_log_mouse (log, 9000, "click");
  test_log_type (log, "ab");
  test_log_mouse (log, 50000, "click");
  test_log_key (log, -55000, "C", "c", NULL);
  test_log_type (log, "d");
  test_log_mouse (log, 700, "click");
  session = test_log_read (log);
  clock_ms = ik_session_dup_clock (session);
  g_assert_cmpmem (clock_ms, session->events->len * sizeof (double), expected, sizeof expected);
}

static void
test_the_graph_keeps_extremes_and_ends (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (IkRules) rules = ik_rules_new_usual (IK_END_AT_SHIFT);
  g_autoptr (IkSession) session = NULL;
  g_autoptr (IkTimeline) timeline = NULL;
  g_autoptr (IkFigure) figure = NULL;
  const IkLayer *produced, *caret, *pauses;
  double lowest = INFINITY;

  for (int i = 0; i < 5000; i++)
    {
      log->caret = i == 4001 ? 7 : i;
      log->now_ms += i == 2500 ? 2900 : 0;
      test_log_type (log, "a");
    }
  session = test_log_read (log);
  timeline = ik_timeline_new (session, rules, ik_session_get_whole_scope (session));
  figure = ik_timeline_plot (timeline, 2000, 8);
  produced = ((IkPanel *) figure->panels->pdata[0])->layers->pdata[0];
  caret = ((IkPanel *) figure->panels->pdata[0])->layers->pdata[2];
  pauses = ((IkPanel *) figure->panels->pdata[1])->layers->pdata[0];
  for (size_t i = caret->n / 2; i < caret->n; i++)
    lowest = fmin (lowest, caret->y[i]);
  g_assert_cmpfloat (lowest, ==, 8);
  g_assert_cmpfloat (produced->y[produced->n - 1], ==, 5000);
  g_assert_cmpfloat_with_epsilon (produced->x[produced->n - 1], (499900 + 2900) / 60000.0, 1e-9);
  g_assert_cmpuint (pauses->n, ==, 1);
  g_assert_cmpfloat (pauses->y[0], ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/every-moment-has-its-text", test_every_moment_has_its_text);
  g_test_add_func ("/timeline/the-clock-never-runs-backwards", test_the_clock_never_runs_backwards);
  g_test_add_func ("/timeline/the-graph-keeps-extremes-and-ends",
                   test_the_graph_keeps_extremes_and_ends);
  return g_test_run ();
}
