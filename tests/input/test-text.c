#include "config.h"

#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "test-checks.h"

#define LITERAL(text) g_bytes_new_static (text, sizeof (text) - 1)

/* These take their first argument. */

static void
assert_text (char *found, const char *expected)
{
  g_assert_cmpstr (found, ==, expected);
  g_free (found);
}

static void
assert_decoded (GBytes *bytes, const char *encoding, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = ik_text_decode (bytes, encoding, FALSE, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (text, NULL), g_bytes_get_size (text), expected,
                   strlen (expected));
  g_bytes_unref (bytes);
}

static void
assert_refused (GBytes *bytes, const char *encoding, IkError code, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ik_text_decode (bytes, encoding, FALSE, &error));
  g_assert_error (error, IK_ERROR, (int) code);
  assert_contains (error->message, message);
  g_bytes_unref (bytes);
}

static void
test_byte_order_mark_overrules_the_setting (void)
{
  assert_decoded (LITERAL ("Zo\xEB"), "windows-1252", "Zoë");
  assert_decoded (LITERAL ("\uFEFFZoë"), "windows-1252", "Zoë");
  assert_decoded (LITERAL ("\xFF\xFEZ\0o\0\xEB\0"), "utf-8", "Zoë");
  assert_decoded (LITERAL ("\xFE\xFF\0Z\0o\0\xEB"), "utf-8", "Zoë");
  assert_decoded (LITERAL ("\uFEFF"), "utf-8", "");
  assert_decoded (g_bytes_new (NULL, 0), "utf-8", "");
}

static void
test_wrong_encoding_names_the_line (void)
{
  assert_refused (LITERAL ("x\ny\r\nz\r\xE9t\xE9\n"), "utf-8", IK_ERROR_ASK_ENCODING, "Line 4 ");
  assert_refused (LITERAL ("\xFF\xFE\r\0\n\0\0\xDCx\0"), "utf-8", IK_ERROR_ASK_ENCODING, "Line 2 ");
  assert_refused (LITERAL ("x"), "no-such", IK_ERROR_SETTING, "“no-such”");
}

static void
test_half_a_last_character_is_not_dropped (void)
{
  assert_refused (LITERAL ("x\nJos\xE9"), "utf-8", IK_ERROR_ASK_ENCODING, "line 2");
  assert_refused (LITERAL ("\xFF\xFEx\0y"), "utf-8", IK_ERROR_ASK_ENCODING, "line 1");
}

static void
test_folding_ignores_what_looks_alike (void)
{
  g_assert_true (ik_text_equal_folded ("ÉCOLE А", "e\u0301cole\u00A0а"));
  g_assert_false (ik_text_equal_folded ("école", "ecole"));
}

static void
test_lists_are_cut_short (void)
{
  g_autofree char *long_item = g_strnfill (41, 'x');
  g_autofree char *cut = g_strdup_printf ("“%.40s…”", long_item);
  const char *items[] = { "a", "b\xF0", "c", "d", "e", "f", "g", "h", "i", long_item };

  assert_text (ik_text_list (items, 0), "");
  assert_text (ik_text_list (items, 10), "“a”, “b\uFFFD”, “c”, “d”, “e”, “f”, “g”, “h” and 2 more");
  assert_text (ik_text_list (items + 9, 1), cut);
}

static void
test_file_names_are_portable (void)
{
  static const char *const cases[][2] = {
    { "Zoë 1.txt", "Zoë 1.txt" },
    { "../a/b", "_._a_b" },
    { "a:b\\c\n\x7F", "a_b_c__" },
    { "", "_" },
    { "..", "__" },
    { "NUL", "_NUL" },
    { "com1.txt", "_com1.txt" },
    { "end.", "end_" },
    { "end ", "end_" },
    { "Jos\xE9", "Jos\uFFFD" },
  };
  g_autofree char *long_name = g_strnfill (1000, 'x');
  g_autofree char *cut = ik_text_to_file_name (long_name);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (ik_text_to_file_name (cases[i][0]), cases[i][1]);
  g_assert_cmpuint (strlen (cut), <, 200);
}

static void
test_unique_names_differ_in_more_than_case (void)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  assert_text (ik_text_make_unique ("é", taken), "é");
  assert_text (ik_text_make_unique ("É", taken), "É (2)");
  assert_text (ik_text_make_unique ("e\u0301", taken), "e\u0301 (3)");
}

static void
test_numbers_are_written_for_people (void)
{
  assert_text (ik_format_fixed (-1234567.891, 1), "−1,234,567.9");
  assert_text (ik_format_fixed (999.96, 1), "1,000.0");
  assert_text (ik_format_fixed (-0.004, 2), "0.00");
  assert_text (ik_format_fixed (NAN, 2), "–");
  assert_text (ik_format_fixed (-INFINITY, 2), "−∞");
  assert_text (ik_format_number (0), "0");
  assert_text (ik_format_number (1234.4), "1,234");
  assert_text (ik_format_number (12.34), "12.3");
  assert_text (ik_format_number (0.001234), "0.0012");
}

static void
test_numbers_follow_the_locale (void)
{
  if (!enter_decimal_comma_locale ())
    return;
  assert_text (ik_format_fixed (-1234567.891, 1), "−1.234.567,9");
  assert_text (ik_format_number (0.5), "0,500");
  setlocale (LC_NUMERIC, "C");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/byte-order-mark-overrules-the-setting",
                   test_byte_order_mark_overrules_the_setting);
  g_test_add_func ("/text/wrong-encoding-names-the-line", test_wrong_encoding_names_the_line);
  g_test_add_func ("/text/half-a-last-character-is-not-dropped",
                   test_half_a_last_character_is_not_dropped);
  g_test_add_func ("/text/folding-ignores-what-looks-alike", test_folding_ignores_what_looks_alike);
  g_test_add_func ("/text/lists-are-cut-short", test_lists_are_cut_short);
  g_test_add_func ("/text/file-names-are-portable", test_file_names_are_portable);
  g_test_add_func ("/text/unique-names-differ-in-more-than-case",
                   test_unique_names_differ_in_more_than_case);
  g_test_add_func ("/text/numbers-are-written-for-people", test_numbers_are_written_for_people);
  g_test_add_func ("/text/numbers-follow-the-locale", test_numbers_follow_the_locale);
  return g_test_run ();
}
