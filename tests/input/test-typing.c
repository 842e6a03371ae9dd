#include "config.h"

#include "measures/ik-typing.h"
#include "test-log.h"

#define SCRIPTLOG TEST_ENTRY ("__LogProgramVersion", "SCR_194")

static IkTyping *
measure (const TestLog *log, IkIntervalEnd interval_end)
{
  g_autoptr (IkSession) session = test_log_read (log);

  return test_measure (session, interval_end);
}

/* @expected has a line per interval: its duration, its location and any causes. */
static void
assert_intervals (const TestLog *log, IkIntervalEnd interval_end, const char *expected)
{
  g_autoptr (IkTyping) typing = measure (log, interval_end);
  g_autoptr (GString) found = g_string_new (NULL);

  for (size_t i = 0; i < typing->intervals->len; i++)
    {
      const IkInterval *interval = &g_array_index (typing->intervals, IkInterval, i);
      g_autofree char *causes = ik_causes_to_string (interval->causes);

      g_string_append_printf (found, "%g %s%s%s\n", interval->duration_ms,
                              ik_location_get_name (interval->location), *causes != '\0' ? " " : "",
                              causes);
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
assert_text (const TestLog *log, gboolean follows_caret, const char *expected)
{
  g_autoptr (IkTyping) typing = measure (log, IK_END_AT_SHIFT);

  g_assert_cmpstr (typing->text, ==, expected);
  g_assert_cmpint (typing->follows_caret, ==, follows_caret);
}

static void
test_short_log_gives_every_location (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (IkTyping) typing = NULL;

  test_log_key (log, 5000, "LSHIFT", "", NULL);
  test_log_key (log, 80, "G", "G", "LSHIFT");
  test_log_key (log, 110, "O", "o", NULL);
  test_log_key (log, 120, "SPACE", " ", "O");
  test_log_mouse (log, 100, "movement");
  test_log_key (log, 230, "U", "u", NULL);
  test_log_key (log, 140, "OEM_PERIOD", ".", NULL);
  test_log_key (log, 150, "SPACE", " ", NULL);
  test_log_key (log, 900, "RSHIFT", "", NULL);
  test_log_key (log, 200, "I", "I", "RSHIFT");
  test_log_key (log, 170, "RETURN", "\n", NULL);
  test_log_key (log, 2000, "A", "a", NULL);
  assert_intervals (log, IK_END_AT_SHIFT,
                    "110 within-word\n120 after-word\n330 before-word\n140 after-word\n150 other\n"
                    "900 before-sentence\n170 after-word\n2000 before-paragraph\n");

  typing = measure (log, IK_END_AT_SHIFT);
  g_assert_cmpstr (typing->text, ==, "Go u. I\na");
  g_assert_cmpuint (typing->n_presses, ==, 11);
  g_assert_cmpfloat (typing->duration_ms, ==, 4200);
  g_assert_cmpfloat (g_array_index (typing->intervals, IkInterval, 0).start_ms, ==, 80);
}

static void
test_interval_ends_where_the_setting_says (void)
{
  g_autoptr (TestLog) log = test_log_new ("");

  test_log_type (log, "a");
  test_log_key (log, 300, "LSHIFT", "", NULL);
  test_log_key (log, 500, "LSHIFT", "", "LSHIFT");
  test_log_key (log, 30, "B", "B", "LSHIFT");
  test_log_key (log, 90, "C", "C", "LSHIFT");
  test_log_key (log, 400, "CAPITAL", "", NULL);
  test_log_key (log, 50, "D", "D", NULL);
  test_log_key (log, 200, "OEM_6", "", NULL);
  test_log_key (log, 70, "E", "É", NULL);
  test_log_key (log, 600, "LCONTROL", "", NULL);
  test_log_key (log, 1, "RMENU", "", "LCONTROL");
  test_log_key (log, 40, "L", "Ł", "LCONTROL RMENU");
  assert_intervals (
      log, IK_END_AT_SHIFT,
      "300 within-word\n90 within-word\n450 within-word\n200 within-word\n600 within-word\n");
  assert_intervals (
      log, IK_END_AT_CAPS_LOCK,
      "300 within-word\n90 within-word\n400 within-word\n200 within-word\n600 within-word\n");
  assert_intervals (
      log, IK_END_AT_CHARACTER,
      "830 within-word\n90 within-word\n450 within-word\n270 within-word\n641 within-word\n");
  assert_text (log, FALSE, "aBCDÉŁ");
}

static void
test_abandoned_shift_ends_no_interval (void)
{
  const char *const typed[] = { "b", "7", "ש", "," };
  g_autoptr (TestLog) log = test_log_new ("");

  test_log_key (log, 0, "A", "A", "LSHIFT");
  for (size_t i = 0; i < G_N_ELEMENTS (typed); i++)
    {
      test_log_key (log, 300, "LSHIFT", "", NULL);
      test_log_type (log, typed[i]);
    }
  assert_intervals (log, IK_END_AT_SHIFT,
                    "400 within-word\n400 within-word\n400 within-word\n400 after-word\n");
}

static void
test_shift_counts_in_logs_without_held_keys (void)
{
  g_autoptr (TestLog) log = test_log_new ("");

  test_log_type (log, "a");
  test_log_key (log, 300, "SHIFT", "", NULL);
  test_log_type (log, "b");
  test_log_key (log, 300, "SHIFT", "", NULL);
  test_log_type (log, "?");
  assert_intervals (log, IK_END_AT_SHIFT, "400 within-word\n300 after-word\n");
}

static void
test_each_disturbance_is_named (void)
{
  static const struct
  {
    const char *key, *value, *held, *expected;
  } cases[] = {
    { "BACK", "\b", NULL, "deletion" },
    { "DELETE", "", NULL, "deletion" },
    { "X", "", "LCONTROL", "deletion" },
    { "LEFT", "", NULL, "navigation" },
    { "HOME", "", "LSHIFT", "navigation" },
    { "V", "", "RCONTROL", "paste" },
    { "V", "v", "LCONTROL", "paste" },
    { "INSERT", "", "LSHIFT", "paste" },
    { "B", "b", "B", "repeat" },
    { "BACK", "\b", "BACK", "deletion+repeat" },
    { "S", "", "LCONTROL", "other-key" },
    { "F7", "", NULL, "other-key" },
    { "LCONTROL", "", NULL, "other-key" },
    { NULL, "click", NULL, "click" },
    { NULL, "scroll", NULL, "navigation" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TestLog) log = test_log_new ("");
      g_autofree char *expected = g_strdup_printf (
          "100 within-word\n350 within-word %s\n100 within-word\n", cases[i].expected);

      test_log_type (log, "ab");
      if (cases[i].key != NULL)
        test_log_key (log, 250, cases[i].key, cases[i].value, cases[i].held);
      else
        test_log_mouse (log, 250, cases[i].value);
      test_log_type (log, "cd");
      assert_intervals (log, IK_END_AT_SHIFT, expected);
    }
}

static void
test_repeats_enter_the_text_but_are_no_presses (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (IkTyping) typing = NULL;

  test_log_type (log, "no");
  test_log_key (log, 500, "O", "o", "O");
  test_log_key (log, 30, "O", "o", "O");
  test_log_type (log, "!");
  assert_intervals (log, IK_END_AT_SHIFT, "100 within-word\n630 after-word repeat\n");
  typing = measure (log, IK_END_AT_SHIFT);
  g_assert_cmpstr (typing->text, ==, "nooo!");
  g_assert_cmpuint (typing->n_key_events, ==, 5);
  g_assert_cmpuint (typing->n_presses, ==, 3);
}

static void
test_other_windows_never_enter_the_text (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (IkTyping) typing = NULL;

  test_log_type (log, "pw");
  test_log_focus (log, 100, "Essay form");
  test_log_type (log, "abc");
  test_log_focus (log, 100, "Dictionary");
  test_log_type (log, "x. ");
  test_log_key (log, 100, "BACK", "\b", NULL);
  test_log_type (log, "d");
  /* The focus is logged after the key that revealed it. */
  test_log_focus (log, 0, "Essay form");
  test_log_type (log, "e");
  assert_intervals (log, IK_END_AT_SHIFT,
                    "100 within-word\n100 within-word\n600 within-word window\n100 within-word\n");
  typing = measure (log, IK_END_AT_SHIFT);
  g_assert_cmpstr (typing->text, ==, "abcde");
  g_assert_cmpuint (typing->n_presses_elsewhere, ==, 6);
}

static void
test_deletions_shape_the_typed_stream (void)
{
  g_autoptr (TestLog) log = test_log_new ("");

  test_log_key (log, 100, "BACK", "\b", NULL);
  test_log_type (log, "один два ");
  test_log_key (log, 100, "BACK", "\x7F", "LCONTROL");
  test_log_type (log, "τρίαα");
  test_log_key (log, 100, "BACK", "\b", NULL);
  test_log_type (log, " <&>\té");
  assert_text (log, FALSE, "один τρία <&>\té");
}

/* Types “ac d”, and goes back to put in a b. */
static TestLog *
write_revision (const char *meta, const char *title, int length_error)
{
  TestLog *log = test_log_new (meta);

  if (title != NULL)
    test_log_focus (log, 0, title);
  log->caret = 0;
  test_log_type (log, "ac d");
  log->caret = 1;
  log->length += length_error;
  test_log_type (log, "b");
  return log;
}

static void
test_caret_is_followed_in_the_document (void)
{
  const char *const titles[] = { NULL, "WordLog MainDoc", "Essay 1 - Word" };

  for (size_t i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      g_autoptr (TestLog) log =
          write_revision (TEST_ENTRY ("__MainDocument", "Essay 1.docx"), titles[i], 0);

      assert_text (log, TRUE, "abc d");
      /* No click is logged, so only the caret shows the jump. */
      assert_intervals (
          log, IK_END_AT_SHIFT,
          "100 within-word\n100 after-word\n100 before-word\n100 within-word navigation\n");
    }
}

static void
test_doubtful_caret_gives_way_to_the_stream (void)
{
  g_autoptr (TestLog) in_browser = write_revision ("", "Survey - Browser", 0);
  g_autoptr (TestLog) wrong_length = write_revision ("", NULL, 9);
  g_autoptr (TestLog) own_editor = write_revision (SCRIPTLOG, NULL, 9);

  assert_text (in_browser, FALSE, "ac db");
  assert_text (wrong_length, FALSE, "ac db");
  assert_text (own_editor, TRUE, "abc d");
}

static void
test_caret_from_after_the_key_is_followed (void)
{
  const char *const headers[] = {
    TEST_ENTRY ("__LogProgramVersion", "7.0.0.2") TEST_ENTRY ("__GUID", "0"),
    TEST_ENTRY ("__copytask", "<copytask><title>Copy</title></copytask>"),
    "",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (headers); i++)
    {
      g_autoptr (TestLog) log = test_log_new (headers[i]);

      log->caret = log->length = 1;
      test_log_type (log, "abc");
      log->caret = log->length = 2;
      test_log_key (log, 100, "BACK", "\b", NULL);
      log->caret = 1;
      log->length = 3;
      test_log_type (log, "x");
      assert_text (log, TRUE, "xab");
    }
}

static void
test_edits_apply_at_their_places (void)
{
  g_autoptr (TestLog) log = test_log_new ("");

  log->caret = 0;
  test_log_type (log, "teh");
  test_log_edit (log, "replacement", "<start>1</start><end>3</end><newtext>he</newtext>");
  test_log_type (log, " ");
  test_log_edit (log, "insert", "<position>8</position><before>énd.</before><after>x</after>");
  log->caret = log->length = 8;
  test_log_type (log, " ");
  test_log_edit (log, "selection", "<start>0</start><end>4</end>");
  log->applies = FALSE;
  test_log_key (log, 100, "BACK", "\b", NULL);
  test_log_edit (log, "replacement", "<start>0</start><end>4</end><newtext/>");
  log->applies = TRUE;
  log->caret = log->length = 5;
  test_log_type (log, "A");
  log->caret = 0;
  test_log_key (log, 100, "DELETE", "", NULL);
  assert_text (log, TRUE, "nd. A");
  assert_intervals (log, IK_END_AT_SHIFT,
                    "100 within-word\n100 within-word\n100 after-word deletion+paste\n100 other "
                    "paste\n200 before-sentence deletion+navigation\n");
}

static void
test_earlier_text_is_unknown (void)
{
  g_autoptr (TestLog) log = test_log_new ("");

  log->caret = 20;
  log->length = 50;
  test_log_type (log, "a b");
  assert_text (log, TRUE, "a b");
  assert_intervals (log, IK_END_AT_SHIFT, "100 after-word\n100 before-word\n");
}

static void
test_paste_logged_as_a_key_is_no_character (void)
{
  g_autoptr (TestLog) log = test_log_new (SCRIPTLOG);

  log->caret = 0;
  test_log_type (log, "v ");
  test_log_key (log, 100, "V", "\none. ", NULL);
  log->caret = log->length = 8;
  test_log_type (log, "T");
  assert_text (log, TRUE, "v \none. T");
  assert_intervals (log, IK_END_AT_SHIFT, "100 after-word\n200 before-sentence paste\n");
}

static void
test_log_without_keys_is_empty (void)
{
  g_autoptr (TestLog) log = test_log_new ("");

  assert_text (log, FALSE, "");
  assert_intervals (log, IK_END_AT_SHIFT, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/typing/short-log-gives-every-location", test_short_log_gives_every_location);
  g_test_add_func ("/typing/interval-ends-where-the-setting-says",
                   test_interval_ends_where_the_setting_says);
  g_test_add_func ("/typing/abandoned-shift-ends-no-interval",
                   test_abandoned_shift_ends_no_interval);
  g_test_add_func ("/typing/shift-counts-in-logs-without-held-keys",
                   test_shift_counts_in_logs_without_held_keys);
  g_test_add_func ("/typing/each-disturbance-is-named", test_each_disturbance_is_named);
  g_test_add_func ("/typing/repeats-enter-the-text-but-are-no-presses",
                   test_repeats_enter_the_text_but_are_no_presses);
  g_test_add_func ("/typing/other-windows-never-enter-the-text",
                   test_other_windows_never_enter_the_text);
  g_test_add_func ("/typing/deletions-shape-the-typed-stream",
                   test_deletions_shape_the_typed_stream);
  g_test_add_func ("/typing/caret-is-followed-in-the-document",
                   test_caret_is_followed_in_the_document);
  g_test_add_func ("/typing/doubtful-caret-gives-way-to-the-stream",
                   test_doubtful_caret_gives_way_to_the_stream);
  g_test_add_func ("/typing/caret-from-after-the-key-is-followed",
                   test_caret_from_after_the_key_is_followed);
  g_test_add_func ("/typing/edits-apply-at-their-places", test_edits_apply_at_their_places);
  g_test_add_func ("/typing/earlier-text-is-unknown", test_earlier_text_is_unknown);
  g_test_add_func ("/typing/paste-logged-as-a-key-is-no-character",
                   test_paste_logged_as_a_key_is_no_character);
  g_test_add_func ("/typing/log-without-keys-is-empty", test_log_without_keys_is_empty);
  return g_test_run ();
}
