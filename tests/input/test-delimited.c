#include "config.h"

#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-delimited.h"
#include "test-checks.h"

/* Tables are compared as one line: rows end in / and cells in |, and text is in quotation marks. */
#define TWO_ROWS "w|iki/'a'|120.5/'b'|98/"
#define ONE_COLUMN "iki/120.5/98.25/143/"

static IkTable *
read_bytes (const char *data, size_t size, char decimal_mark, GPtrArray *notes, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GBytes) text = ik_text_decode (bytes, "utf-8", FALSE, error);
  g_autoptr (GPtrArray) unread = g_ptr_array_new_with_free_func (g_free);

  return text != NULL
             ? ik_delimited_read (text, decimal_mark, notes != NULL ? notes : unread, NULL, error)
             : NULL;
}

static void
append_cell (GString *text, const IkColumn *column, size_t row)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (column->numbers != NULL)
    g_string_append (text, ik_number_spell (ik_column_get_number (column, row), buffer));
  else if (ik_column_get_text (column, row) != NULL)
    g_string_append_printf (text, "'%s'", ik_column_get_text (column, row));
}

static char *
describe (const IkTable *table)
{
  GString *text = g_string_new (NULL);
  size_t n_columns = ik_table_get_n_columns (table);

  for (size_t row = 0; row <= ik_table_get_n_rows (table); row++)
    for (size_t i = 0; i < n_columns; i++)
      {
        if (row == 0)
          g_string_append (text, ik_table_get_column (table, i)->field.name);
        else
          append_cell (text, ik_table_get_column (table, i), row - 1);
        g_string_append_c (text, i + 1 < n_columns ? '|' : '/');
      }
  return g_string_free (text, FALSE);
}

static void
assert_all_read_as (const char *expected, const char *const *files)
{
  for (; *files != NULL; files++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (IkTable) table = read_bytes (*files, strlen (*files), 0, NULL, &error);
      g_autofree char *found = table != NULL ? describe (table) : g_strdup (error->message);
      g_autofree char *shown = g_strescape (*files, NULL);

      if (!g_str_equal (found, expected))
        g_error ("%s\nreads as %s\nand not  %s", shown, found, expected);
    }
}

#define ASSERT_READ_AS(expected, ...)                                                              \
  assert_all_read_as (expected, (const char *[]){ __VA_ARGS__, NULL })

/* The complaint is the file's, or else its last column's. */
static void
assert_complaint (const char *file, IkError code, const char *message)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (IkTable) table = read_bytes (file, strlen (file), 0, NULL, &error);
  const GError *complaint =
      table != NULL ? ik_table_get_column (table, ik_table_get_n_columns (table) - 1)->why_text
                    : error;

  if (complaint == NULL)
    g_error ("No complaint about %s", file);
  assert_contains (complaint->message, message);
  g_assert_error (complaint, IK_ERROR, (int) code);
}

static void
assert_note (const char *file, const char *message)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkTable) table = read_bytes (file, strlen (file), 0, notes, NULL);

  g_assert_nonnull (table);
  g_assert_cmpuint (notes->len, ==, message != NULL);
  if (message != NULL)
    assert_contains (notes->pdata[0], message);
}

static void
test_separators_are_worked_out (void)
{
  ASSERT_READ_AS (TWO_ROWS, "w,iki\na,120.5\nb,98", "w;iki\na;120,5\nb;98\n",
                  "w\tiki\na\t120,5\nb\t98,0\n", "w|iki\na|120.5\nb|98\n", "w iki\na 120.5\nb 98\n",
                  " w    iki\n a  120.5 \n b     98\n", "w , iki\n a , 120.5\u00A0\n\u00A0b,98\n",
                  "w,iki\na,\"120,5\"\nb,98\n", "sep=;\nw;iki\na;120,5\nb;98\n");
  ASSERT_READ_AS ("w|iki, ms/'a'|1.5/'b'|2.5/", "w;iki, ms\na;1,5\nb;2,5\n");
  ASSERT_READ_AS ("w|iki/'a;b'|1/'c;d'|2/", "w,iki\na;b,1\nc;d,2\n");
  ASSERT_READ_AS ("w|iki/1|120/2|143/", "w,iki\n1,120\n2,143\n", "w iki\n1 120\n2 143\n");
  ASSERT_READ_AS ("w|task/'a'|'b c'/'d'|'e f'/", "w,task\na,b c\nd,e f\n");
}

static void
test_quotes_hold_anything (void)
{
  ASSERT_READ_AS ("w|iki/'a,\"b\"\nc'|1/", "w,iki\n\"a,\"\"b\"\"\nc\",1\n",
                  "\"w\" , \"iki\"\r\n \"a,\"\"b\"\"\r\nc\" ,\"1\"");
  ASSERT_READ_AS ("w|iki/'5\" disk'|1/'\"no\" he said'|2/",
                  "w\tiki\n5\" disk\t1\n\"no\" he said\t2\n");
  /* As keys, in any column and in any number. */
  ASSERT_READ_AS ("w|key|iki/'a'|'\"'|1/'a'|'b'|2/'a'|'\"'|3/'a'|'\"'|4/",
                  "w\tkey\tiki\na\t\"\t1\na\tb\t2\na\t\"\t3\na\t\"\t4\n",
                  "w,key,iki\na,\",1\na,b,2\na,\",3\na,\",4\n");
  ASSERT_READ_AS ("key|iki/'\"'|1/'b'|2/'\"'|3/", "key;iki\n\";1\nb;2\n\";3\n");
  ASSERT_READ_AS ("iki|key/1|'\"'/2|'b'/3|'\"'/", "iki;key\n1;\"\n2;b\n3;\"\n");
  assert_complaint ("w,iki\na,1\n\"b,2\nc,3\n", IK_ERROR_FORMAT, "line 3 is never closed");
  assert_complaint ("w,iki\na,1\n\"b,2\nc,3\n\"d,4\n", IK_ERROR_FORMAT, "line 3 is never closed");
  assert_complaint ("\"w,iki\na,1\n", IK_ERROR_FORMAT, "line 1 is never closed");
}

static void
test_titles_are_passed_over (void)
{
  const char *const titles[] = { "Results\n",
                                 "Results,\n,\n",
                                 "2024\n",
                                 "Study 1,2024\n",
                                 "Study 1, day 2\n\n",
                                 "Writers,30\nAge,20\n\n",
                                 "# Saved on Monday, by hand\n",
                                 ",\n\n",
                                 "a\nb\nc\nd\n\n" };

  for (size_t i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      g_autofree char *file = g_strconcat (titles[i], "w,iki\na,120.5\nb,98\n", NULL);

      ASSERT_READ_AS (TWO_ROWS, file);
    }
  ASSERT_READ_AS ("w|x|iki/'a'|'b'|1/", "Who,,Time\nw,x,iki\na,b,1\n",
                  ",Results,,\n,w,x,iki\n,a,b,1\n");
  assert_note ("Results\n\nw,iki\na,1\n", "1 line above the header, which is line 3");
}

static void
test_first_row_is_never_taken_for_the_header (void)
{
  const char *const cells[] = { "NA", "", "n/a", "NaN" };

  for (size_t i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      g_autofree char *wide = g_strdup_printf ("w,iki\na,%s\nb,98\nc,99\n", cells[i]);
      g_autofree char *cornered = g_strdup_printf (",iki\na,%s\nb,98\nc,99\n", cells[i]);

      ASSERT_READ_AS ("w|iki/'a'|/'b'|98/'c'|99/", wide);
      ASSERT_READ_AS ("column 1|iki/'a'|/'b'|98/'c'|99/", cornered);
    }
  ASSERT_READ_AS ("iki//98/99/", "iki\nNA\n98\n99\n", "iki\nNaN\n98\n99\n");
  assert_complaint ("w,iki\na,slow\nb,98\nc,99\n", IK_ERROR_DATA, "“slow” on line 2");
  assert_complaint ("iki\n#DIV/0!\n98\n99\n", IK_ERROR_DATA, "“#DIV/0!” on line 2");
  assert_complaint ("iki\nInf\n98\n99\n", IK_ERROR_DATA, "“Inf” on line 2");
  assert_complaint ("iki\nabout 120\n98\n99\n", IK_ERROR_DATA, "“about 120” on line 2");
}

static void
test_odd_names_are_kept_apart (void)
{
  ASSERT_READ_AS ("x|X (2)|column 3|y/1|2|3|4/", "x,X,,y\n1,2,3,4\n");
  ASSERT_READ_AS ("w|PA|NA/'a'|1|2/", "w,PA,NA\na,1,2\n");
  ASSERT_READ_AS ("#|2019|iki/1|2|3/", "#,2019,iki\n1,2,3\n");
}

static void
test_rows_that_are_no_data_are_left_out (void)
{
  ASSERT_READ_AS (TWO_ROWS, "```csv\nw,iki\na,120.5\nb,98\n```\n",
                  "\nw,iki\n\na,120.5\n  \n,\nb,98\n,\n\n", "w,iki\n-,(ms)\na,120.5\nb,98\n",
                  "w,iki\na,120.5\n\uFEFFw,iki\nb,98\n",
                  "w,iki\na,120.5\nb,98\n\nTotal,218.5\nMean,109.25\n");
  ASSERT_READ_AS ("w|iki/'a'|1/'total'|2/'b'|3/'total'|4/", "w,iki\na,1\ntotal,2\nb,3\ntotal,4\n");
  ASSERT_READ_AS ("w|iki/'a'|1/'w'|/", "w,iki\na,1\nw,\n");
  assert_note ("w,iki\n\na,1\n,\n", NULL);
  assert_note ("w,iki\n,ms\na,1\n", "units on line 2");
  assert_note ("w,iki\na,1\nw,iki\nb,2\n", "header was passed over, on line 3");
  assert_note ("w,iki\na,1\nb,2\nSum,3\n", "totals was passed over, on line 4");
}

static void
test_rows_may_be_short_but_not_long (void)
{
  ASSERT_READ_AS (TWO_ROWS, "w,iki,\na,120.5,\nb,98,\n", "w,iki\na,120.5,\nb,98,\n",
                  "w;iki;;\na;120,5\nb;98\n");
  ASSERT_READ_AS ("w|iki|remark/'a'|1|/'b'|2|'odd'/'c'|3|/", "w,iki,remark\na,1\nb,2,odd\nc,3\n");
  assert_note ("w,iki\na,1\nb,2\nc", "1 row, on line 4, is short");
  assert_complaint ("w,iki\na,1\nb,2,5\nc,3\nd,4\n", IK_ERROR_FORMAT,
                    "Line 3 has 3 cells, and the header has 2");
}

static void
test_row_names_shift_no_column (void)
{
  ASSERT_READ_AS ("column 1|w|iki/1|'a b'|120.5/2|'c'|98/",
                  "\"w\" \"iki\"\n\"1\" \"a b\" 120.5\n\"2\" \"c\" 98\n",
                  "\"\",\"w\",\"iki\"\n\"1\",\"a b\",120.5\n\"2\",\"c\",98\n",
                  "w\tiki\n1\ta b\t120.5\n2\tc\t98\n", "w;iki\n1;a b;120,5\n2;c;98\n");
  ASSERT_READ_AS ("column 1|iki/1|120/2|143/", "\"iki\"\n\"1\" 120\n\"2\" 143\n",
                  "\"iki\"\n\"1\",120\n\"2\",143\n", "iki\n1\t120\n2\t143\n",
                  ",iki\n1,120\n2,143\n");
  assert_note ("w,iki\n1,a,120\n2,b,98\n", "row names");
  /* Decimal commas without quotation marks also leave the header one short. */
  assert_complaint ("w,iki\na,120,5\nb,98,5\n", IK_ERROR_FORMAT, "Line 2 has 3 cells");
  assert_complaint ("w,iki\n1,120,5\n1,98,5\n", IK_ERROR_FORMAT, "Line 3 has 3 cells");
}

static void
test_one_column_is_a_table (void)
{
  const char *const heads[] = {
    "iki\n",           "Results\niki\n", "Results, day 2\niki\n", "Results, final\n\"\"\niki\n",
    "# a\n# b\niki\n", "iki\nms\n"
  };
  const char *const bodies[] = { "120.5\n98.25\n143\n",    "120,5\n98,25\n143\n",
                                 "120,5\n98,25\n143,0\n",  "\"120,5\"\n\"98,25\"\n143\n",
                                 "120.5,\n98.25,\n143,\n", "120,5;\n98,25;\n143;\n" };

  for (size_t i = 0; i < G_N_ELEMENTS (heads); i++)
    for (size_t j = 0; j < G_N_ELEMENTS (bodies); j++)
      {
        g_autofree char *file = g_strconcat (heads[i], bodies[j], NULL);

        ASSERT_READ_AS (ONE_COLUMN, file);
      }
  ASSERT_READ_AS ("time in ms/1286/2400/", "time in ms\n1 286\n2 400\n");
  ASSERT_READ_AS ("text location/'within word'/'before word'/",
                  "text location\nwithin word\nbefore word\n");
}

static void
test_thousands_are_read_or_asked_about (void)
{
  const char *file = "w;iki\na;1.286\nb;98\n";
  g_autoptr (IkTable) by_comma = read_bytes (file, strlen (file), ',', NULL, NULL);
  g_autoptr (IkTable) by_point = read_bytes (file, strlen (file), '.', NULL, NULL);

  ASSERT_READ_AS ("w|iki/'a'|1286.5/'b'|-2400/", "w\tiki\na\t1,286.5\nb\t-2,400\n",
                  "w;iki\na;1.286,5\nb;-2.400\n", "w;iki\na;1\u202F286,5\nb;−2 400\n",
                  "w;iki\na;1'286.5\nb;-2.4E3\n");
  ASSERT_READ_AS ("x|iki/0.5|1286/1|98/", "x;iki\n0,5;1.286\n1;98\n");
  ASSERT_READ_AS ("x|iki/1|1.286/2|2.4/", "x,iki\n1,1.286\n2,2.400\n", "x;iki\n1;1,286\n2;2,400\n");
  assert_complaint (file, IK_ERROR_ASK_DECIMAL, "“1.286” on line 2");
  assert_complaint ("w,iki\na,98\nb,\"1,286\"\n", IK_ERROR_ASK_DECIMAL, "“1,286” on line 3");
  assert_complaint ("w\tiki\na\t1,286\nb\t2,400\n", IK_ERROR_ASK_DECIMAL, "line 2");
  assert_complaint ("w;iki\na;1.286\nb;2.400\n", IK_ERROR_ASK_DECIMAL, "line 2");
  g_assert_cmpfloat (ik_column_get_number (ik_table_get_column (by_comma, 1), 0), ==, 1286);
  g_assert_cmpfloat (ik_column_get_number (ik_table_get_column (by_point, 1), 0), ==, 1.286);
}

static void
test_text_among_numbers_is_named_with_its_line (void)
{
  const char *const cells[] = {
    "slow", "12 ms", "1.2.3", "1e999", "0x10", "1-2", "12,34,5", "2,5"
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      g_autofree char *file =
          g_strdup_printf ("Title\r\rw;iki\r\"a\rb\";1.5\rc;%s\rd;3\re;4\r", cells[i]);
      g_autofree char *message = g_strdup_printf ("“iki” holds “%s” on line 6", cells[i]);

      assert_complaint (file, IK_ERROR_DATA, message);
    }
}

static void
test_numbers_round_as_strtod_does (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) file = g_string_new ("w,iki\n");
  g_autoptr (IkTable) table = NULL;
  const IkColumn *column;

  for (int i = 0; i < 5000; i++)
    g_string_append_printf (file, "007,%.*f\n", i % 20, exp (g_rand_double_range (random, -5, 45)));
  table = read_bytes (file->str, file->len, 0, NULL, NULL);
  column = ik_table_get_column (table, 1);
  g_assert_cmpuint (ik_table_get_n_rows (table), ==, 5000);
  g_assert_cmpstr (ik_column_get_text (ik_table_get_column (table, 0), 0), ==, "007");
  for (size_t row = 0; row < 5000; row++)
    g_assert_cmpfloat (ik_column_get_number (column, row), ==,
                       g_ascii_strtod (ik_column_get_text (column, row), NULL));
}

static void
test_what_is_no_table_is_refused (void)
{
  const char *const headless[] = { "\n \n",      "120\n98\n",      "1,5\n2,5\n",
                                   "a,1\nb,2\n", "a;1,5\nb;2,5\n", "a,b c,1\nd,e f,2\n" };
  g_autoptr (GString) wide = g_string_new ("x");
  g_autoptr (GError) error = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (headless); i++)
    assert_complaint (headless[i], IK_ERROR_FORMAT, "No header");
  assert_complaint ("", IK_ERROR_FORMAT, "empty");
  assert_complaint ("w,iki\n", IK_ERROR_FORMAT, "no rows");
  g_assert_null (read_bytes ("w\n1\0\n", 5, 0, NULL, &error));
  assert_contains (error->message, "Line 2 holds bytes");
  /* Some converters let through numbers past the end of Unicode. */
  g_assert_null (read_bytes ("w\n\xF4\x90\x80\x80\n", 7, 0, NULL, NULL));
  for (int i = 0; i < IK_MOST_COLUMNS; i++)
    g_string_append (wide, ",x");
  assert_complaint (wide->str, IK_ERROR_LIMIT, "16385 columns");
}

typedef struct
{
  const char *separator, *line_end, *missing, *title, *encoding;
  gboolean decimal_comma, quotes_all, ends_in_separator, has_gaps;
} Dialect;

static const char *
pick (GRand *random, const char *const *choices)
{
  return choices[g_rand_int (random) % g_strv_length ((char **) choices)];
}

#define PICK(random, ...) pick (random, (const char *[]){ __VA_ARGS__, NULL })

static void
write_row (GString *file, const Dialect *dialect, const char *const *cells, size_t n_cells)
{
  for (size_t i = 0; i < n_cells; i++)
    {
      g_autoptr (GString) cell = g_string_new (cells[i]);
      gboolean quoted = dialect->quotes_all || strpbrk (cells[i], "\"\n") != NULL
                        || strstr (cells[i], dialect->separator) != NULL;

      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_printf (file, quoted ? "\"%s\"" : "%s", cell->str);
      g_string_append (file,
                       i + 1 < n_cells || dialect->ends_in_separator ? dialect->separator : "");
    }
  g_string_append (file, dialect->line_end);
}

/* Writes a random table to @file, and what it should read as to @expected. */
static void
write_table (GRand *random, const Dialect *dialect, GString *file, GString *expected)
{
  const char *const names[] = { "iki", "Écrivain", "text location" };
  size_t n_columns = 1 + g_rand_int (random) % G_N_ELEMENTS (names);
  size_t n_rows = g_rand_boolean (random) ? g_rand_int_range (random, 4, 9) : 230;

  write_row (file, dialect, &dialect->title, 1);
  write_row (file, dialect, names, n_columns);
  for (size_t i = 0; i < n_columns; i++)
    g_string_append_printf (expected, "%s%c", names[i], i + 1 < n_columns ? '|' : '/');
  for (size_t row = 0; row < n_rows; row++)
    {
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];
      gboolean missing = n_columns > 1 && row % 4 == 0 && g_rand_boolean (random);
      const char *number =
          missing ? "" : ik_number_spell (g_rand_int_range (random, 1, 9000) / 4.0, buffer);
      g_autofree char *local =
          g_strdelimit (g_strdup (number), ".", dialect->decimal_comma ? ',' : '.');
      const char *cells[] = { missing ? dialect->missing : local,
                              PICK (random, "Zoë", "Ng, A.", "Иван", "p1"),
                              PICK (random, "within word", "a;b", "say \"no\"", "two\nlines") };

      write_row (file, dialect, cells, n_columns);
      g_string_append (file, dialect->has_gaps && row % 3 == 1 ? dialect->line_end : "");
      g_string_append (expected, number);
      for (size_t i = 1; i < n_columns; i++)
        g_string_append_printf (expected, "|'%s'", cells[i]);
      g_string_append_c (expected, '/');
    }
}

static void
test_every_dialect_reads_the_same (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < 768; trial++)
    {
      Dialect dialect = { .decimal_comma = trial & 1,
                          .quotes_all = trial & 2,
                          .ends_in_separator = trial & 4,
                          .has_gaps = trial & 8 };
      g_autoptr (GString) file = g_string_new (NULL);
      g_autoptr (GString) expected = g_string_new (NULL);
      g_autoptr (IkTable) table = NULL;
      g_autofree char *encoded = NULL;
      g_autofree char *found = NULL;
      size_t size;

      dialect.separator = PICK (random, ",", ";", "\t", "|");
      dialect.line_end = PICK (random, "\n", "\r\n", "\r");
      dialect.missing = PICK (random, "", "NA", "NaN", "#N/A");
      dialect.title = PICK (random, "", "Results", "Study 2");
      dialect.encoding = PICK (random, "utf-8", "utf-16le", "utf-16be");
      write_table (random, &dialect, file, expected);
      ASSERT_READ_AS (expected->str, file->str);

      g_string_prepend (file, "\uFEFF");
      encoded = g_convert (file->str, -1, dialect.encoding, "utf-8", NULL, &size, NULL);
      table = read_bytes (encoded, size, 0, NULL, NULL);
      found = describe (table);
      g_assert_cmpstr (found, ==, expected->str);
    }
}

static void
test_jumbles_are_read_or_refused (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int trial = 0; trial < 10000; trial++)
    {
      g_autoptr (GString) file = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (IkTable) table = NULL;
      g_autofree char *found = NULL;

      for (int i = trial % 30; i > 0; i--)
        g_string_append (file, PICK (random, ",", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "1",
                                     "286", ".", "-", "é", "\u00A0", "NA", "Total", "ms"));
      table = read_bytes (file->str, file->len, 0, NULL, &error);
      g_assert_true ((table == NULL) == (error != NULL));
      if (table == NULL)
        continue;
      found = describe (table);
      g_assert_true (g_utf8_validate (found, -1, NULL));
      g_assert_cmpuint (ik_table_get_n_rows (table), >, 0);
      g_assert_cmpuint (ik_table_get_n_columns (table), >, 0);
    }
}

static void
test_reading_can_be_cancelled (void)
{
  g_autoptr (GBytes) text = g_bytes_new_static ("x\n1\n", 4);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (ik_delimited_read (text, 0, notes, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/delimited/separators-are-worked-out", test_separators_are_worked_out);
  g_test_add_func ("/delimited/quotes-hold-anything", test_quotes_hold_anything);
  g_test_add_func ("/delimited/titles-are-passed-over", test_titles_are_passed_over);
  g_test_add_func ("/delimited/first-row-is-never-taken-for-the-header",
                   test_first_row_is_never_taken_for_the_header);
  g_test_add_func ("/delimited/odd-names-are-kept-apart", test_odd_names_are_kept_apart);
  g_test_add_func ("/delimited/rows-that-are-no-data-are-left-out",
                   test_rows_that_are_no_data_are_left_out);
  g_test_add_func ("/delimited/rows-may-be-short-but-not-long",
                   test_rows_may_be_short_but_not_long);
  g_test_add_func ("/delimited/row-names-shift-no-column", test_row_names_shift_no_column);
  g_test_add_func ("/delimited/one-column-is-a-table", test_one_column_is_a_table);
  g_test_add_func ("/delimited/thousands-are-read-or-asked-about",
                   test_thousands_are_read_or_asked_about);
  g_test_add_func ("/delimited/text-among-numbers-is-named-with-its-line",
                   test_text_among_numbers_is_named_with_its_line);
  g_test_add_func ("/delimited/numbers-round-as-strtod-does", test_numbers_round_as_strtod_does);
  g_test_add_func ("/delimited/what-is-no-table-is-refused", test_what_is_no_table_is_refused);
  g_test_add_func ("/delimited/every-dialect-reads-the-same", test_every_dialect_reads_the_same);
  g_test_add_func ("/delimited/jumbles-are-read-or-refused", test_jumbles_are_read_or_refused);
  g_test_add_func ("/delimited/reading-can-be-cancelled", test_reading_can_be_cancelled);
  return g_test_run ();
}
