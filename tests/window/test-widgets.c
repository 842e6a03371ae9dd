#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "ik-figure-view.h"
#include "ik-marked-text.h"
#include "ik-result-view.h"
#include "ik-run-view.h"
#include "ik-sessions-view.h"
#include "ik-settings-form.h"
#include "import/ik-import-settings.h"

static IkResult *
run_kind (const IkKind *kind, const IkDataset *data, IkProgress *progress)
{
  g_autoptr (IkSettings) settings = ik_settings_new (kind->settings);
  g_autoptr (GError) error = NULL;
  IkResult *result;

  if (kind == &ik_kind_fit)
    g_assert_true (ik_settings_parse (settings, "model", "text-gaussian,text-lognormal", NULL));
  result = kind->run (settings, data, progress, &error);
  g_assert_no_error (error);
  return result;
}

static void
collect (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (g_type_is_a (G_OBJECT_TYPE (widget), type))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, type, found);
}

static void
count (void *counter)
{
  ++*(int *) counter;
}

static void
test_every_kind_has_a_form (void)
{
  for (size_t i = 0; ik_kind_get_nth (i) != NULL; i++)
    {
      g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_get_nth (i)->settings);
      g_autoptr (IkSettings) before = ik_settings_copy (settings);
      IkSettingsForm *form = g_object_ref_sink (g_object_new (IK_TYPE_SETTINGS_FORM, NULL));

      ik_settings_form_show (form, settings, &(IkFormContext){ NULL });
      g_assert_true (adw_bin_get_child (ADW_BIN (form)) != NULL
                     || ik_kind_get_nth (i)->summary == NULL);
      g_assert_finalize_object (form);
      g_assert_true (ik_settings_equal (settings, before));
    }
}

static void
test_the_last_model_cannot_be_unchecked (void)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_fit.settings);
  g_autoptr (GPtrArray) folds = g_ptr_array_new (), checks = g_ptr_array_new ();
  IkSettingsForm *form = g_object_ref_sink (g_object_new (IK_TYPE_SETTINGS_FORM, NULL));

  ik_settings_form_show (form, settings, &(IkFormContext){ NULL });
  collect (GTK_WIDGET (form), ADW_TYPE_EXPANDER_ROW, folds);
  for (size_t i = 0; i < folds->len; i++)
    if (g_str_equal (adw_preferences_row_get_title (folds->pdata[i]), "Models"))
      adw_expander_row_set_expanded (folds->pdata[i], TRUE);
  collect (GTK_WIDGET (form), GTK_TYPE_CHECK_BUTTON, checks);
  for (size_t i = 0; i < 4; i++)
    gtk_check_button_set_active (checks->pdata[i], FALSE);
  g_assert_true (gtk_check_button_get_active (checks->pdata[3]));
  g_assert_cmpstr (ik_settings_get_text (settings, "model"), ==, "text-mixture");
  g_assert_finalize_object (form);
}

static void
test_a_result_gets_a_card_for_each_item (void)
{
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (IkResult) example = run_kind (&ik_kind_example, NULL, progress);
  g_autoptr (IkResult) fit = run_kind (&ik_kind_fit, example->dataset, progress);
  IkResultView *view = g_object_ref_sink (g_object_new (IK_TYPE_RESULT_VIEW, NULL));
  int n_cards = 0;

  g_signal_connect_swapped (view, "card-added", G_CALLBACK (count), &n_cards);
  ik_result_view_set_result (view, fit);
  g_assert_cmpint (n_cards, ==,
                   fit->items->len + ((IkResult *) fit->parts->pdata[fit->leading_part])->items->len
                       - 2 /* its draws, and the elpd by interval */);
  g_assert_finalize_object (view);
}

static void
test_stop_cancels_the_work (void)
{
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (GPtrArray) buttons = g_ptr_array_new ();
  IkRunView *view = g_object_ref_sink (g_object_new (IK_TYPE_RUN_VIEW, NULL));

  ik_run_view_watch (view, progress);
  collect (GTK_WIDGET (view), GTK_TYPE_BUTTON, buttons);
  g_signal_emit_by_name (buttons->pdata[0], "clicked");
  g_assert_true (ik_work_is_cancelled (ik_progress_get_work (progress)));
  g_assert_finalize_object (view);
}

/* Types, goes back and deletes at random, with a pause of 1.5 s before every seventh key. */
static IkDataset *
import_revisions (IkSettings *settings)
{
  g_autoptr (GString) log =
      g_string_new ("down_time,down_event,activity,text_change,cursor_position\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (IkResult) result = NULL;

  for (int i = 0, time_ms = 0, caret = 0, length = 0; i < 400; i++)
    {
      const char *letter = (const char *[]){ "a", "é", "я" }[g_rand_int_range (random, 0, 3)];

      time_ms += i % 7 == 0 ? 1500 : 100;
      caret = i % 23 == 0 ? g_rand_int_range (random, 0, length + 1) : caret;
      if (caret > 0 && g_rand_int_range (random, 0, 4) == 0)
        {
          g_string_append_printf (log, "%d,Backspace,Remove/Cut,x,%d\n", time_ms, --caret);
          length--;
          continue;
        }
      g_string_append_printf (log, "%d,%s,Input,%s,%d\n", time_ms, letter, letter, ++caret);
      length++;
    }
  ik_settings_suggest (settings, "pasted", log->str);
  result = ik_kind_run (&ik_kind_import, settings, NULL, progress, NULL);
  return ik_dataset_ref (result->dataset);
}

static char *
dup_shown_text (IkMarkedText *text)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  char *shown;

  collect (GTK_WIDGET (text), GTK_TYPE_TEXT_VIEW, views);
  g_object_get (gtk_text_view_get_buffer (views->pdata[0]), "text", &shown, NULL);
  return shown;
}

static void
test_scrubbing_leaves_what_a_fresh_view_shows (void)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_import_settings);
  g_autoptr (IkDataset) data = import_revisions (settings);
  const IkNamedSession *named = ik_corpus_get_session (data->corpus, 0);
  g_autoptr (IkTimeline) timeline =
      ik_timeline_new (named->session, data->corpus->rules, named->scope);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  IkMarkedText *scrubbed = g_object_ref_sink (g_object_new (IK_TYPE_MARKED_TEXT, NULL));
  IkMarkedText *fresh = g_object_ref_sink (g_object_new (IK_TYPE_MARKED_TEXT, NULL));
  GtkBitset *selected = gtk_bitset_new_range (50, 100);

  ik_marked_text_set_timeline (scrubbed, timeline, 1000);
  for (int move = 0; move < 100; move++)
    {
      size_t moment = g_rand_int_range (random, 30, (int) timeline->n_events + 1);
      g_autofree char *found = NULL, *expected = NULL;

      ik_marked_text_show (scrubbed, moment, selected, TRUE);
      ik_marked_text_set_timeline (fresh, timeline, 1000);
      ik_marked_text_show (fresh, moment, selected, TRUE);
      found = dup_shown_text (scrubbed);
      expected = dup_shown_text (fresh);
      g_assert_cmpstr (found, ==, expected);
      g_assert_nonnull (strstr (found, "●1.5"));
    }
  gtk_bitset_unref (selected);
  g_assert_finalize_object (scrubbed);
  g_assert_finalize_object (fresh);
}

static void
test_the_view_of_sessions_lets_go (void)
{
  g_autoptr (IkSettings) settings = ik_settings_new (ik_import_settings);
  IkSessionsView *view = g_object_ref_sink (g_object_new (IK_TYPE_SESSIONS_VIEW, NULL));

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (IkDataset) data = import_revisions (settings);

      ik_sessions_view_set_data (view, data, settings);
    }
  g_assert_finalize_object (view);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/form/every-kind", test_every_kind_has_a_form);
  g_test_add_func ("/form/last-model", test_the_last_model_cannot_be_unchecked);
  g_test_add_func ("/result/cards", test_a_result_gets_a_card_for_each_item);
  g_test_add_func ("/session/scrubbing", test_scrubbing_leaves_what_a_fresh_view_shows);
  g_test_add_func ("/session/lets-go", test_the_view_of_sessions_lets_go);
  g_test_add_func ("/run/stop", test_stop_cancels_the_work);
  return g_test_run ();
}
