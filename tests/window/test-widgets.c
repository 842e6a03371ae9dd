#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "ik-figure-view.h"
#include "ik-result-view.h"
#include "ik-run-view.h"
#include "ik-settings-form.h"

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
  g_autoptr (GPtrArray) checks = g_ptr_array_new ();
  IkSettingsForm *form = g_object_ref_sink (g_object_new (IK_TYPE_SETTINGS_FORM, NULL));

  ik_settings_form_show (form, settings, &(IkFormContext){ NULL });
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
                       - 1 /* its draws */);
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

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/form/every-kind", test_every_kind_has_a_form);
  g_test_add_func ("/form/last-model", test_the_last_model_cannot_be_unchecked);
  g_test_add_func ("/result/cards", test_a_result_gets_a_card_for_each_item);
  g_test_add_func ("/run/stop", test_stop_cancels_the_work);
  return g_test_run ();
}
