#include "config.h"

#include "analyses/ik-comparison.h"
#include "analyses/ik-kind.h"
#include "table/ik-delimited.h"

static void
test_every_initial_value_is_valid (void)
{
  for (size_t i = 0; ik_kind_get_nth (i) != NULL; i++)
    {
      const IkKind *kind = ik_kind_get_nth (i);
      g_autoptr (IkSettings) initial = ik_settings_new (kind->settings);
      g_autoptr (IkSettings) checked = ik_settings_new (kind->settings);

      for (const IkSetting *setting = kind->settings; setting->name != NULL; setting++)
        g_assert_true (ik_settings_set (checked, setting->name,
                                        ik_settings_get_list (initial, setting->name), NULL));
      g_assert_true (ik_settings_equal (initial, checked));
      g_assert_true (ik_kind_find (kind->name) == kind);
      g_assert_cmpint (ik_settings_find (initial, "for-each") != NULL, ==,
                       kind->takes_data && kind->combine == NULL);
    }
}

static void
test_a_refused_value_changes_nothing (void)
{
  static const char *const refused[][2] = { { "chains", "0" },
                                            { "chains", "4.5" },
                                            { "chains", "" },
                                            { "model", "" },
                                            { "model", "text-mixture,none" },
                                            { "unit", "min" },
                                            { "loo", "maybe" } };
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_fit.settings);
  g_autoptr (IkSettings) before = ik_settings_copy (settings);

  for (size_t i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (ik_settings_parse (settings, refused[i][0], refused[i][1], &error));
      g_assert_error (error, IK_ERROR, IK_ERROR_SETTING);
    }
  g_assert_true (ik_settings_parse (settings, "chains", " +4", NULL));
  g_assert_true (ik_settings_equal (settings, before));
}

/* Columns of 6 writers, 3 locations, a row number and the intervals, under the given names. */
static IkDataset *
make_data (const char *header)
{
  GString *csv = g_string_new (header);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GBytes) text = NULL;
  g_autoptr (IkTable) table = NULL;
  g_autoptr (IkResult) result = ik_result_new (NULL, "");

  for (int row = 0; row < 60; row++)
    g_string_append_printf (csv, "\n%d,%c,%d,%d", row / 10, 'a' + row % 3, row,
                            100 + row * 37 % 101);
  text = g_string_free_to_bytes (csv);
  table = ik_delimited_read (text, 0, notes, NULL, NULL);
  ik_result_offer_data (result, table, FALSE);
  return ik_dataset_ref (result->dataset);
}

static void
test_columns_are_guessed (void)
{
  static const char *const cases[][4] = {
    { "participant,location,row,iki", "participant", "location", "iki" },
    { "SubNo,Lang,trial,IKI", "SubNo", "Lang", "IKI" },
    { "Subject ID,interval_type,n,Interval (ms)", "Subject ID", "interval_type", "Interval (ms)" },
    { "a,b,c,d", NULL, "b", "d" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (IkDataset) data = make_data (cases[i][0]);
      g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_fit.settings);

      ik_kind_fit.guess (settings, data);
      g_assert_cmpstr (ik_settings_get_text (settings, "writer"), ==, cases[i][1]);
      g_assert_cmpstr (ik_settings_get_text (settings, "by"), ==, cases[i][2]);
      g_assert_cmpstr (ik_settings_get_text (settings, "interval"), ==, cases[i][3]);
    }
}

static void
test_a_guess_leaves_a_choice_alone (void)
{
  g_autoptr (IkDataset) data = make_data ("participant,location,row,iki");
  g_autoptr (IkSettings) settings = ik_settings_new (ik_kind_fit.settings);

  g_assert_true (ik_settings_parse (settings, "writer", "", NULL));
  ik_kind_fit.guess (settings, data);
  g_assert_null (ik_settings_get_text (settings, "writer"));
}

static void
test_a_clear_difference_is_large_and_certain (void)
{
  g_assert_true (ik_difference_is_clear ((IkEstimate){ -191, 16 }));
  g_assert_false (ik_difference_is_clear ((IkEstimate){ -30, 16 }));
  g_assert_false (ik_difference_is_clear ((IkEstimate){ -1.5, 0.1 }));
  g_assert_false (ik_difference_is_clear ((IkEstimate){ 0, 0 }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/settings/initial", test_every_initial_value_is_valid);
  g_test_add_func ("/settings/refused", test_a_refused_value_changes_nothing);
  g_test_add_func ("/guess/columns", test_columns_are_guessed);
  g_test_add_func ("/guess/choice", test_a_guess_leaves_a_choice_alone);
  g_test_add_func ("/comparison/clear", test_a_clear_difference_is_large_and_certain);
  return g_test_run ();
}
