#include "config.h"

#include <math.h>
#include <readstat.h>

#include "../input/test-checks.h"
#include "table/ik-numerals.h"
#include "table/ik-table-file.h"

static IkTableReading *
read_text (const char *text, IkTableOptions options)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  IkTableReading *reading = ik_table_file_read (bytes, &options, NULL, &error);

  g_assert_no_error (error);
  return reading;
}

static const IkColumn *
find (const IkTableReading *reading, const char *name)
{
  return ik_table_find_column (reading->table, name, NULL);
}

static void
test_reading_is_accounted_for (void)
{
  g_autoptr (IkTableReading) found =
      read_text ("sep=;\nTitle\nw;iki\n\na;1,286\nb;98\nTotal;99\n\n", (IkTableOptions){ 0 });
  g_autoptr (IkTableReading) told =
      read_text ("a:b\n1:2\n3:4\n", (IkTableOptions){ .separator = ':', .header_line = 2 });

  g_assert_cmpstr (found->understood, ==,
                   "Read as text with semicolons and decimal commas; the header is line 3.");
  g_assert_cmpfloat (ik_column_get_number (find (found, "iki"), 0), ==, 1.286);
  g_assert_cmpuint (found->n_rows_passed_over, ==, 5);
  g_assert_cmpfloat (ik_column_get_number (find (told, "2"), 0), ==, 4);
}

static void
test_large_files_keep_late_surprises (void)
{
  g_autoptr (GString) text = g_string_new ("plain,spoilt,code\n");
  g_autoptr (IkTableReading) whole = NULL;
  g_autoptr (IkTableReading) start = NULL;

  for (int i = 0; i < 80000; i++)
    g_string_append_printf (text, "%d.5,%d,%d\n", i, i, i % 500);
  g_string_append (text, "\nNA,slow,007\n");
  whole = read_text (text->str, (IkTableOptions){ 0 });
  for (int i = 0; i < 80000; i++)
    g_assert_cmpfloat (ik_column_get_number (find (whole, "plain"), i), ==, i + 0.5);
  g_assert_true (isnan (ik_column_get_number (find (whole, "plain"), 80000)));
  assert_contains (find (whole, "spoilt")->why_text->message, "“slow” on line 80003");
  g_assert_cmpstr (ik_column_get_label (find (whole, "code"), 80000), ==, "007");
  start = read_text (text->str, (IkTableOptions){ .most_rows = 10 });
  g_assert_cmpuint (ik_table_get_n_rows (start->table), ==, 10);
  g_assert_true (start->is_partial && !whole->is_partial);
}

static void
test_numbers_round_as_strtod_does (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 200000; i++)
    {
      char text[64];

      g_snprintf (text, sizeof text, i % 2 == 0 ? "%.*g" : "%.*e", 1 + i % 21,
                  exp (g_rand_double_range (random, -40, 50)));
      g_assert_cmpfloat (ik_parse_number (text, '.'), ==, g_ascii_strtod (text, NULL));
    }
}

static ssize_t
append (const void *data, size_t size, void *file)
{
  g_byte_array_append (file, data, size);
  return (ssize_t) size;
}

static GBytes *
write_spss (readstat_compress_t compression)
{
  static const double rows[][3] = { { 2, 3, 86400 }, { 1, 1, 0 }, { 99, 2, 0 } };
  static const char *const names[] = { "group", "scale", "day" };
  GByteArray *file = g_byte_array_new ();
  readstat_writer_t *writer = readstat_writer_init ();
  readstat_label_set_t *labels = readstat_add_label_set (writer, READSTAT_TYPE_DOUBLE, "labels");
  readstat_variable_t *variables[3];

  readstat_set_data_writer (writer, append);
  readstat_writer_set_compression (writer, compression);
  readstat_label_double_value (labels, 2, "high");
  readstat_label_double_value (labels, 1, "low");
  for (size_t i = 0; i < 3; i++)
    variables[i] = readstat_add_variable (writer, names[i], READSTAT_TYPE_DOUBLE, 8);
  readstat_variable_set_label_set (variables[0], labels);
  readstat_variable_set_label_set (variables[1], labels);
  readstat_variable_set_label (variables[0], "Skill");
  readstat_variable_add_missing_double_value (variables[0], 99);
  readstat_variable_set_format (variables[2], "DATE11");
  readstat_begin_writing_sav (writer, file, 3);
  for (size_t row = 0; row < 3; row++)
    {
      readstat_begin_row (writer);
      for (size_t i = 0; i < 3; i++)
        readstat_insert_double_value (writer, variables[i], rows[row][i]);
      readstat_end_row (writer);
    }
  readstat_end_writing (writer);
  readstat_writer_free (writer);
  return g_byte_array_free_to_bytes (file);
}

static void
test_spss_labels_are_kept (void)
{
  for (int kind = READSTAT_COMPRESS_NONE; kind <= READSTAT_COMPRESS_BINARY; kind++)
    {
      g_autoptr (GBytes) bytes = write_spss (kind);
      g_autoptr (IkTableReading) reading = ik_table_file_read (bytes, NULL, NULL, NULL);
      const IkColumn *group = find (reading, "group");

      g_assert_cmpstr (ik_column_get_title (group), ==, "group: Skill");
      g_assert_cmpstr (group->levels->pdata[0], ==, "low");
      g_assert_cmpstr (ik_column_get_text (group, 0), ==, "high");
      g_assert_null (ik_column_get_text (group, 2));
      g_assert_cmpfloat (ik_column_get_number (find (reading, "group_code"), 0), ==, 2);
      g_assert_cmpfloat (ik_column_get_number (find (reading, "scale"), 0), ==, 3);
      g_assert_cmpstr (ik_column_get_text (find (reading, "scale_label"), 1), ==, "low");
      g_assert_cmpstr (ik_column_get_text (find (reading, "day"), 0), ==, "1582-10-15");
    }
}

static void
test_damaged_spss_is_read_or_refused (void)
{
  g_autoptr (GBytes) whole = write_spss (READSTAT_COMPRESS_NONE);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  size_t size = g_bytes_get_size (whole);

  for (size_t at = 4; at < size; at++)
    {
      g_autoptr (GBytes) cut = g_bytes_new_from_bytes (whole, 0, at);
      guchar *copy = g_memdup2 (g_bytes_get_data (whole, NULL), size);
      g_autoptr (GBytes) spoilt = g_bytes_new_take (copy, size);
      g_autoptr (IkTableReading) reading = NULL;
      g_autoptr (GError) error = NULL;

      g_assert_null (ik_table_file_read (cut, NULL, NULL, NULL));
      copy[at] ^= 1 << g_rand_int_range (random, 0, 8);
      reading = ik_table_file_read (spoilt, NULL, NULL, &error);
      g_assert_true ((reading == NULL) == (error != NULL));
    }
}

static void
test_reading_is_counted_and_can_be_cancelled (void)
{
  GBytes *files[] = { g_bytes_new_static ("x\n1\n", 4), write_spss (READSTAT_COMPRESS_ROWS) };

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GBytes) bytes = files[i];
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      IkWork work = { .cancellable = cancellable };
      g_autoptr (IkTableReading) reading = ik_table_file_read (bytes, NULL, &work, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_nonnull (reading);
      g_assert_cmpuint (work.n_done, ==, g_bytes_get_size (bytes));
      g_cancellable_cancel (cancellable);
      g_assert_null (ik_table_file_read (bytes, NULL, &work, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table-file/reading-is-accounted-for", test_reading_is_accounted_for);
  g_test_add_func ("/table-file/large-files-keep-late-surprises",
                   test_large_files_keep_late_surprises);
  g_test_add_func ("/table-file/numbers-round-as-strtod-does", test_numbers_round_as_strtod_does);
  g_test_add_func ("/table-file/spss-labels-are-kept", test_spss_labels_are_kept);
  g_test_add_func ("/table-file/damaged-spss-is-read-or-refused",
                   test_damaged_spss_is_read_or_refused);
  g_test_add_func ("/table-file/reading-is-counted-and-can-be-cancelled",
                   test_reading_is_counted_and_can_be_cancelled);
  return g_test_run ();
}
