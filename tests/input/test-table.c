#include "config.h"

#include <math.h>

#include "base/ik-error.h"
#include "table/ik-delimited.h"
#include "table/ik-factor.h"
#include "test-checks.h"

static IkTable *
read_table (const char *csv)
{
  g_autoptr (GBytes) text = g_bytes_new_static (csv, strlen (csv));
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  IkTable *table = ik_delimited_read (text, 0, notes, NULL, &error);

  g_assert_no_error (error);
  return table;
}

/* The levels of the first column from @first_row on, and then each row's code. */
static char *
describe_factor (const IkTable *table, guint32 first_row, IkLetterCase letter_case, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (IkFactor) factor = NULL;
  GString *text;

  for (guint32 row = first_row; row < ik_table_get_n_rows (table); row++)
    g_array_append_val (rows, row);
  factor = ik_factor_new (ik_table_get_column (table, 0), rows, letter_case, error);
  if (factor == NULL)
    return NULL;
  text = g_string_new (NULL);
  for (size_t i = 0; i < factor->levels->len; i++)
    g_string_append_printf (text, "%s|", (const char *) factor->levels->pdata[i]);
  for (size_t i = 0; i < rows->len; i++)
    g_string_append_printf (text, " %d", factor->codes[i]);
  return g_string_free (text, FALSE);
}

static void
assert_factor (const IkTable *table, guint32 first_row, IkLetterCase letter_case,
               const char *expected)
{
  g_autofree char *found = describe_factor (table, first_row, letter_case, NULL);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_levels_are_those_in_use_sorted (void)
{
  g_autoptr (IkTable) table = read_table ("w,x\nz,1\nb,2\nNA,3\na,4\nb,5\n");

  assert_factor (table, 0, IK_CASE_ASK, "a|b|z| 2 1 -1 0 1");
  assert_factor (table, 1, IK_CASE_ASK, "a|b| 1 -1 0 1");
  assert_factor (table, 5, IK_CASE_ASK, "");
}

static void
test_numbered_levels_keep_their_spelling (void)
{
  g_autoptr (IkTable) table = read_table ("w,x\n10,1\n007,1\n7,1\n1.10,1\n1.1,1\nn/a,1\n");

  assert_factor (table, 0, IK_CASE_ASK, "1.1|1.10|007|7|10| 4 2 3 1 0 -1");
}

static void
test_computed_numbers_make_levels (void)
{
  const double values[] = { 10, 2.5, NAN, 10 };
  g_autoptr (IkTable) table = ik_table_new (&(IkField){ "x", .type = IK_COLUMN_NUMBER }, 1);

  for (size_t i = 0; i < G_N_ELEMENTS (values); i++)
    ik_table_push_number (table, values[i]);
  assert_factor (table, 0, IK_CASE_ASK, "2.5|10| 1 0 -1 1");
}

static void
test_letter_case_is_a_question (void)
{
  g_autoptr (IkTable) table = read_table ("w,x\nÉva,1\néva,2\nbo,3\néva,4\nÉVA,5\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (describe_factor (table, 0, IK_CASE_ASK, &error));
  g_assert_error (error, IK_ERROR, IK_ERROR_ASK_LETTER_CASE);
  assert_contains (error->message, "“ÉVA” and “Éva”");
  assert_factor (table, 0, IK_CASE_SAME, "bo|éva| 1 1 0 1 1");
  assert_factor (table, 0, IK_CASE_DIFFERENT, "bo|ÉVA|Éva|éva| 2 3 0 3 1");
}

static void
test_spellings_that_look_alike_are_one_level (void)
{
  g_autoptr (IkTable) table = read_table ("w,x\né a,1\ne\u0301 a,2\né\u00A0a,3\né a,4\n");

  assert_factor (table, 0, IK_CASE_ASK, "é a| 0 0 0 0");
  assert_factor (table, 0, IK_CASE_DIFFERENT, "é a| 0 0 0 0");
}

static void
test_columns_are_found_in_any_case (void)
{
  g_autoptr (IkTable) table = read_table ("Dure\u0301e,x\n1,2\n");
  g_autoptr (GError) error = NULL;

  g_assert_true (ik_table_find_column (table, "DURÉE", NULL) == ik_table_get_column (table, 0));
  g_assert_null (ik_table_find_column (table, "iki", &error));
  g_assert_error (error, IK_ERROR, IK_ERROR_SETTING);
  assert_contains (error->message, "“x”");
}

static void
test_headings_are_shown_first (void)
{
  const IkField fields[] = { { "a" },
                             { "b", .flags = IK_COLUMN_FILE_ONLY },
                             { "c", "Title", .flags = IK_COLUMN_HEADING } };
  g_autoptr (IkTable) table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GPtrArray) shown = ik_table_list_shown_columns (table);

  g_assert_cmpuint (shown->len, ==, 2);
  g_assert_cmpstr (ik_column_get_title (shown->pdata[0]), ==, "Title");
  g_assert_cmpstr (ik_column_get_title (shown->pdata[1]), ==, "a");
}

static void
test_spelt_numbers_read_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_assert_cmpstr (ik_number_spell (NAN, buffer), ==, "");
  g_assert_cmpstr (ik_number_spell (-1200, buffer), ==, "-1200");
  g_assert_cmpstr (ik_number_spell (0.1, buffer), ==, "0.1");
  g_assert_cmpstr (ik_number_spell (1.0 / 3, buffer), ==, "0.3333333333333333");
  for (int i = 0; i < 2000; i++)
    {
      double number = exp (g_rand_double_range (random, -50, 50));

      g_assert_cmpfloat (g_ascii_strtod (ik_number_spell (number, buffer), NULL), ==, number);
    }
}

static void
test_files_ignore_the_locale (void)
{
  g_autoptr (IkTable) table = NULL;
  g_autofree char *shown = NULL;

  if (!enter_decimal_comma_locale ())
    return;
  test_spelt_numbers_read_back ();
  table = read_table ("x\n1.25e1\n0.12345678901234567\n");
  g_assert_cmpfloat (ik_column_get_number (ik_table_get_column (table, 0), 1), ==,
                     0.12345678901234567);
  shown = ik_column_format (ik_table_get_column (table, 0), 0);
  g_assert_cmpstr (shown, ==, "12,5");
  setlocale (LC_NUMERIC, "C");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/levels-are-those-in-use-sorted", test_levels_are_those_in_use_sorted);
  g_test_add_func ("/table/numbered-levels-keep-their-spelling",
                   test_numbered_levels_keep_their_spelling);
  g_test_add_func ("/table/computed-numbers-make-levels", test_computed_numbers_make_levels);
  g_test_add_func ("/table/letter-case-is-a-question", test_letter_case_is_a_question);
  g_test_add_func ("/table/spellings-that-look-alike-are-one-level",
                   test_spellings_that_look_alike_are_one_level);
  g_test_add_func ("/table/columns-are-found-in-any-case", test_columns_are_found_in_any_case);
  g_test_add_func ("/table/headings-are-shown-first", test_headings_are_shown_first);
  g_test_add_func ("/table/spelt-numbers-read-back", test_spelt_numbers_read_back);
  g_test_add_func ("/table/files-ignore-the-locale", test_files_ignore_the_locale);
  return g_test_run ();
}
