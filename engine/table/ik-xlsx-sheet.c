#include "config.h"

#include "table/ik-xlsx-sheet.h"

#include "table/ik-numerals.h"

typedef enum
{
  CELL_NUMBER,
  CELL_SHARED_STRING,
  CELL_BOOLEAN,
  CELL_TEXT, /* an inline string, a formula's string, an error or an ISO date */
} CellType;

typedef struct
{
  const IkXlsxBook *book;
  IkSheet *sheet;
  IkSharedStrings *strings;
  gboolean in_data;
  size_t row, column; /* of the one in hand, or else of the next */
  size_t n_formulas, n_zero_results;

  CellType type;
  size_t style;
  gboolean has_formula, has_value;
  IkRichText content;
} Reader;

/* The column of a reference such as AB12. */
static size_t
parse_column (const char *reference, size_t otherwise)
{
  size_t column = 0;

  for (; g_ascii_isalpha (*reference) && column <= IK_MOST_COLUMNS; reference++)
    column = 26 * column + (size_t) (g_ascii_toupper (*reference) - 'A' + 1);
  return column > 0 ? column - 1 : otherwise;
}

static CellType
parse_type (const char *type)
{
  if (*type == '\0' || *type == 'n')
    return CELL_NUMBER;
  if (*type == 'b')
    return CELL_BOOLEAN;
  return g_str_equal (type, "s") ? CELL_SHARED_STRING : CELL_TEXT;
}

static void
on_open (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Reader *reader = data;

  if (depth == 1)
    reader->in_data = g_str_equal (name, "sheetData");
  else if (!reader->in_data)
    return;
  else if (depth == 2)
    {
      size_t number = ik_find_count_attribute (attributes, "r", 0);

      reader->row = number > 0 ? number - 1 : reader->row;
      reader->column = 0;
    }
  else if (depth == 3)
    {
      reader->column = parse_column (ik_find_local_attribute (attributes, "r"), reader->column);
      reader->type = parse_type (ik_find_local_attribute (attributes, "t"));
      reader->style = ik_find_count_attribute (attributes, "s", 0);
      reader->has_formula = reader->has_value = FALSE;
      g_string_truncate (reader->content.text, 0);
    }
  else
    ik_rich_text_open (&reader->content, name);
}

/* NULL if the number stays one. */
static const char *
apply_style (const Reader *reader, const char *numeral, char buffer[IK_MOMENT_SIZE])
{
  const GArray *styles = reader->book->styles;
  const IkCellStyle *style;

  if (reader->style >= styles->len)
    return NULL;
  style = &g_array_index (styles, IkCellStyle, reader->style);
  if (style->moment == IK_MOMENT_NONE && style->n_padded_digits == 0)
    return NULL;
  return ik_cell_style_spell (style, ik_parse_number (numeral, '.'), reader->book->epoch, buffer);
}

static void
put_cell (Reader *reader, GError **error)
{
  char buffer[IK_MOMENT_SIZE];
  char *value = reader->content.text->str;
  const char *text = value;

  if (reader->type != CELL_TEXT)
    g_strstrip (value);
  /* A formula may well come to an empty string. */
  if (reader->has_formula && *value == '\0' && !(reader->type == CELL_TEXT && reader->has_value))
    ik_sheet_count_uncalculated (reader->sheet, reader->row, reader->column);
  reader->n_formulas += reader->has_formula ? 1 : 0;
  reader->n_zero_results += reader->has_formula && g_str_equal (value, "0");
  if (*value == '\0')
    return;

  if (reader->type == CELL_SHARED_STRING && reader->sheet->is_wanted)
    text = ik_shared_strings_get (reader->strings, value, error);
  else if (reader->type == CELL_BOOLEAN)
    text = *value == '1' || *value == 't' ? "TRUE" : "FALSE";
  else if (reader->type == CELL_NUMBER)
    text = apply_style (reader, value, buffer);

  if (text != NULL)
    ik_sheet_put_text (reader->sheet, reader->column, 1, text, error);
  else if (reader->type == CELL_NUMBER)
    ik_sheet_put_number (reader->sheet, reader->column, 1, value, error);
}

static void
on_close (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  Reader *reader = data;

  if (!reader->in_data || depth < 2)
    return;
  if (depth == 2)
    ik_sheet_end_row (reader->sheet, reader->row++, 1, error);
  else if (depth == 3)
    {
      put_cell (reader, error);
      reader->column++;
    }
  else if (depth == 4 && g_str_equal (name, "v"))
    {
      reader->has_value = TRUE;
      ik_xlsx_append_unescaped (reader->content.text, text);
    }
  else if (depth == 4 && g_str_equal (name, "f"))
    reader->has_formula = TRUE;
  else
    ik_rich_text_close (&reader->content, name, text);
}

gboolean
ik_xlsx_read_sheet (const IkXlsxBook *book, const char *part, IkSheet *sheet, GError **error)
{
  gboolean is_whole = sheet->most_rows == G_MAXSIZE;
  g_autoptr (GString) content = g_string_new (NULL);
  Reader reader = { book, sheet,
                    ik_shared_strings_new (book->package, book->strings_part, !is_whole),
                    .content = { content } };
  IkPartReader part_reader = { { on_open, on_close },
                               &reader,
                               is_whole ? NULL : &sheet->has_enough };
  gboolean sound = ik_package_parse (book->package, part, &part_reader, error);

  sheet->has_only_zero_results = book->asks_to_be_calculated && reader.n_formulas > 0
                                 && reader.n_zero_results == reader.n_formulas;
  ik_shared_strings_free (reader.strings);
  return sound;
}
