#include "config.h"

#include "export/ik-workbook.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <math.h>
#include <xlsxwriter.h>

#include "base/ik-text.h"
#include "features/ik-code-book.h"

#define LONGEST_SHEET_STEM 28 /* Excel takes 31 characters */
#define LONGEST_CELL 32767
#define MOST_DECIMALS 4
#define WIDEST_COLUMN 60

typedef struct
{
  lxw_workbook *workbook;
  lxw_worksheet *about;
  lxw_row_t n_about_rows;
  lxw_format *bold, *header, *prose, *warning, *fixed[MOST_DECIMALS + 1];
  GHashTable *sheet_names;
  size_t most_rows;
  GCancellable *cancellable;
} Book;

static void
add_formats (Book *book)
{
  static const char *const patterns[MOST_DECIMALS + 1] = { "0", "0.0", "0.00", "0.000", "0.0000" };

  book->bold = workbook_add_format (book->workbook);
  book->header = workbook_add_format (book->workbook);
  book->prose = workbook_add_format (book->workbook);
  book->warning = workbook_add_format (book->workbook);
  format_set_bold (book->bold);
  format_set_bold (book->header);
  format_set_bottom (book->header, LXW_BORDER_THIN);
  format_set_text_wrap (book->prose);
  format_set_text_wrap (book->warning);
  format_set_font_color (book->warning, 0xB3261E);
  for (size_t i = 0; i <= MOST_DECIMALS; i++)
    {
      book->fixed[i] = workbook_add_format (book->workbook);
      format_set_num_format (book->fixed[i], patterns[i]);
    }
}

static void
write_text (lxw_worksheet *sheet, lxw_row_t row, lxw_col_t column, const char *text,
            lxw_format *format)
{
  g_autofree char *cut = NULL;

  if (strlen (text) > LONGEST_CELL && g_utf8_strlen (text, -1) > LONGEST_CELL)
    cut = g_utf8_substring (text, 0, LONGEST_CELL);
  worksheet_write_string (sheet, row, column, cut != NULL ? cut : text, format);
}

static lxw_worksheet *
add_sheet (Book *book, const char *wanted)
{
  g_autofree char *stem =
      g_utf8_substring (wanted, 0, MIN (g_utf8_strlen (wanted, -1), LONGEST_SHEET_STEM));
  g_autofree char *name =
      ik_text_make_unique (g_strdelimit (stem, "[]:*?/\\'", '_'), book->sheet_names);

  return workbook_add_worksheet (
      book->workbook,
      workbook_validate_sheet_name (book->workbook, name) == LXW_NO_ERROR ? name : NULL);
}

static void
tell (Book *book, const char *text, lxw_format *format)
{
  if (text != NULL)
    write_text (book->about, book->n_about_rows++, 0, text, format);
}

static void
write_cell (const Book *book, lxw_worksheet *sheet, const IkColumn *column, lxw_col_t place,
            size_t row)
{
  const char *text = ik_column_get_label (column, row);
  double number = column->numbers != NULL ? ik_column_get_number (column, row) : NAN;
  int decimals = column->field.decimals;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (text != NULL || isinf (number))
    write_text (sheet, row + 1, place, text != NULL ? text : ik_number_spell (number, buffer),
                NULL);
  else if (!isnan (number))
    worksheet_write_number (sheet, row + 1, place, number,
                            decimals >= 0 ? book->fixed[MIN (decimals, MOST_DECIMALS)] : NULL);
}

static double
fit_width (const IkColumn *column)
{
  glong width = MAX (g_utf8_strlen (column->field.name, -1), 9);

  for (size_t i = 0; column->numbers == NULL && i < column->levels->len; i++)
    {
      glong length = g_utf8_strlen (column->levels->pdata[i], -1);

      width = MAX (width, length);
    }
  return (double) MIN (width + 2, WIDEST_COLUMN);
}

static void
write_table (Book *book, const char *name, const IkItem *item)
{
  const IkTable *table = item->table;
  lxw_worksheet *sheet = add_sheet (book, name);
  g_autofree char *pointer =
      g_strdup_printf (_ ("%s: see the sheet “%s”."), item->title, sheet->name);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    if (!(ik_table_get_column (table, i)->field.flags & IK_COLUMN_TIMING))
      g_ptr_array_add (columns, ik_table_get_column (table, i));
  tell (book, pointer, NULL);
  worksheet_freeze_panes (sheet, 1, 0);
  for (size_t i = 0; i < columns->len; i++)
    {
      worksheet_set_column (sheet, i, i, fit_width (columns->pdata[i]), NULL);
      write_text (sheet, 0, i, ((IkColumn *) columns->pdata[i])->field.name, book->header);
    }
  for (size_t row = 0;
       row < ik_table_get_n_rows (table) && !g_cancellable_is_cancelled (book->cancellable); row++)
    for (size_t i = 0; i < columns->len; i++)
      write_cell (book, sheet, columns->pdata[i], i, row);
}

static void
write_result (Book *book, const IkResult *result)
{
  tell (book, result->title, book->bold);
  tell (book, result->headline, book->prose);
  for (size_t i = 0; i < result->notes->len; i++)
    {
      const IkNote *note = result->notes->pdata[i];

      tell (book, note->text, note->warns ? book->warning : book->prose);
    }
  tell (book, result->equation, book->prose);
  tell (book, result->methods, book->prose);
  for (size_t i = 0; i < result->items->len; i++)
    {
      const IkItem *item = result->items->pdata[i];
      g_autofree char *name = result->name != NULL
                                  ? g_strconcat (result->title, " ", item->name, NULL)
                                  : g_strdup (item->name);
      g_autofree char *excuse = g_strdup_printf (
          _ ("The table “%s” has over %zu rows and is left out. Its CSV file has them all."), name,
          book->most_rows);

      if (item->table == NULL || item->prominence == IK_ITEM_KEPT)
        continue;
      if (ik_table_get_n_rows (item->table) > book->most_rows)
        tell (book, excuse, book->warning);
      else
        write_table (book, name, item);
    }
  book->n_about_rows++;
  for (size_t i = 0; i < result->parts->len; i++)
    write_result (book, result->parts->pdata[i]);
}

static void
write_code_book (Book *book, const IkResult *result)
{
  g_autoptr (IkTable) table = ik_result_dup_code_book (result);

  if (table != NULL)
    write_table (
        book, _ ("Code book"),
        &(IkItem){ .title = _ ("What each feature measures, in its unit before any standardising"),
                   .table = table });
}

static lxw_error
write_book (const char *path, const IkResult *result, size_t most_rows, GCancellable *cancellable)
{
  g_autoptr (GHashTable) sheet_names =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Book book = { .workbook = workbook_new (path),
                .sheet_names = sheet_names,
                .most_rows = most_rows,
                .cancellable = cancellable };

  add_formats (&book);
  book.about = add_sheet (&book, _ ("About"));
  worksheet_set_column (book.about, 0, 0, 120, NULL);
  write_result (&book, result);
  write_code_book (&book, result);
  return workbook_close (book.workbook);
}

GBytes *
ik_result_to_workbook (const IkResult *result, size_t most_rows, GCancellable *cancellable,
                       GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (GFile) file = NULL;
  int descriptor = g_file_open_tmp ("interkey-XXXXXX.xlsx", &path, error);
  locale_t plain, usual;
  GBytes *bytes = NULL;
  lxw_error status;

  if (descriptor < 0)
    return NULL;
  g_close (descriptor, NULL);
  /* The library prints numbers in the current locale, and a decimal comma ruins the file. */
  plain = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  usual = uselocale (plain);
  status = write_book (path, result, MIN (most_rows, IK_MOST_SHEET_ROWS), cancellable);
  uselocale (usual);
  freelocale (plain);

  file = g_file_new_for_path (path);
  if (status == LXW_NO_ERROR)
    bytes = g_file_load_bytes (file, cancellable, NULL, error);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The workbook could not be made: %s"),
                 lxw_strerror (status));
  g_unlink (path);
  return bytes;
}
