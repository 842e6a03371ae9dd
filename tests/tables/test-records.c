#include "config.h"

#include "../input/test-checks.h"
#include "base/ik-error.h"
#include "table/ik-records.h"

/* Fields end in |, and records in / or, at the end of the text, in $. */
static char *
split (const char *text, char separator, gboolean distrusts, GError **error)
{
  /* Without a final NUL, so that the sanitizer sees a step past the end. */
  g_autofree char *copy = g_memdup2 (text, strlen (text));
  g_autoptr (IkRecords) records = ik_records_new (copy, strlen (text), separator);
  GString *found = g_string_new (NULL);

  if (distrusts)
    ik_records_distrust_quotes (records);
  while (ik_records_next (records, error))
    {
      for (size_t i = 0; i < ik_records_get_n_fields (records); i++)
        g_string_append_printf (found, "%s|", ik_records_get_field (records, i));
      g_string_append_c (found, ik_records_ended_line (records) ? '/' : '$');
    }
  return g_string_free (found, FALSE);
}

static void
assert_splits (const char *text, char separator, gboolean distrusts, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *found = split (text, separator, distrusts, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (found, ==, expected);
}

static void
assert_refused (const char *text, IkError code, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_free (split (text, ',', FALSE, &error));
  g_assert_error (error, IK_ERROR, (int) code);
  assert_contains (error->message, message);
}

static void
test_fields_come_as_they_are (void)
{
  assert_splits ("a, ,\r\n\rb,\"c,\"\"\r\n\" ,5\"", ',', FALSE, "a| ||/|/b|c,\"\n|5\"|$");
  assert_splits ("\"a,b\" c,d\n", ',', FALSE, "\"a,b\" c|d|/");
  assert_splits ("  a  \"b c\" \n", ' ', FALSE, "a|b c|/");
  assert_splits ("a,b\n", '\0', FALSE, "a,b|/");
}

static void
test_bare_quotes_are_keys (void)
{
  assert_splits ("1,\",2\n3,\",4\n", ',', TRUE, "1|\"|2|/3|\"|4|/");
  assert_splits ("1\t\"\t2\t\"\n", '\t', TRUE, "1|\"|2|\"|/");
  assert_splits ("\"\t\"\t\"\r\n\"\t\"a\"\"\"\n", '\t', TRUE, "\t|\n|a\"|/");
  assert_splits ("\"a,b\",\"\"\"\",\"", ',', TRUE, "a,b|\"|\"|$");
  assert_splits ("\"\n\n\"\n", ',', TRUE, "\"|/|/\"|/");
  assert_splits ("\"a,\"b\n", ',', TRUE, "\"a|\"b|/");
}

static void
test_open_quotes_are_refused (void)
{
  assert_refused ("a\nb,\"c", IK_ERROR_CUT_SHORT, "line 2");
  assert_refused ("a\nb,\"c\nd", IK_ERROR_FORMAT, "line 2");
}

static void
test_limits_name_the_line (void)
{
  g_autofree char *letters = g_strnfill (IK_LONGEST_FIELD_MB * 1000 * 1000 + 1, 'x');
  g_autofree char *commas = g_strnfill (IK_MOST_FIELDS, ',');
  g_autofree char *plain = g_strconcat ("a\n", letters, NULL);
  g_autofree char *quoted = g_strconcat ("a\n\"", letters, "\",b", NULL);

  assert_refused (plain, IK_ERROR_LIMIT, "line 2");
  assert_refused (quoted, IK_ERROR_LIMIT, "line 2");
  assert_refused (commas, IK_ERROR_LIMIT, "Line 1");
}

static void
test_offsets_and_lines_count_on (void)
{
  const char *text = "a\r\n\"b\nc\"\nd";
  g_autoptr (IkRecords) records = ik_records_new (text, strlen (text), ',');
  g_autoptr (IkRecords) rest = NULL;

  g_assert_true (ik_records_next (records, NULL));
  g_assert_cmpuint (ik_records_get_offset (records), ==, 3);
  g_assert_true (ik_records_next (records, NULL));
  rest = ik_records_new_rest (records);
  g_assert_true (ik_records_next (rest, NULL));
  g_assert_cmpuint (ik_records_get_line (rest), ==, 4);
  g_assert_cmpuint (ik_records_get_offset (rest), ==, strlen (text));
}

static void
test_written_fields_come_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 300; trial++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GString) expected = g_string_new (NULL);

      for (int n = g_rand_int_range (random, 1, 400); n > 0; n--)
        {
          g_autoptr (GString) field = g_string_new (NULL);
          gboolean quoted = g_rand_int_range (random, 0, 300) < trial;

          for (int i = g_rand_int_range (random, 0, n % 50 == 0 ? 900 : 3); i > 0; i--)
            g_string_append_c (field, "ab ,\"\n"[g_rand_int_range (random, 0, quoted ? 6 : 3)]);
          g_string_append_printf (expected, "%s|%s", field->str, n > 1 ? "" : "/");
          g_string_replace (field, "\"", "\"\"", 0);
          g_string_append_printf (text, quoted ? "\"%s\"%c" : "%s%c", field->str,
                                  n > 1 ? ',' : '\n');
        }
      assert_splits (text->str, ',', FALSE, expected->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/records/fields-come-as-they-are", test_fields_come_as_they_are);
  g_test_add_func ("/records/bare-quotes-are-keys", test_bare_quotes_are_keys);
  g_test_add_func ("/records/open-quotes-are-refused", test_open_quotes_are_refused);
  g_test_add_func ("/records/limits-name-the-line", test_limits_name_the_line);
  g_test_add_func ("/records/offsets-and-lines-count-on", test_offsets_and_lines_count_on);
  g_test_add_func ("/records/written-fields-come-back", test_written_fields_come_back);
  return g_test_run ();
}
