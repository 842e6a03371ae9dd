/* OpenDocument spreadsheets, whose sheets are all in one part. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "table/ik-calendar.h"
#include "table/ik-numerals.h"
#include "table/ik-other-files.h"
#include "table/ik-records.h"
#include "table/ik-workbook-private.h"

#define SHEET_DEPTH 3

typedef enum
{
  CELL_SHOWN, /* its paragraphs are its value */
  CELL_STATED,
  CELL_NUMBER,
} CellType;

typedef struct
{
  IkSheetList *sheets;
  GHashTable *hiding_styles;
  char *style;
  IkSheet *sheet; /* NULL between sheets */
  size_t row, n_rows, column, n_columns;
  size_t cell_depth, skipped_depth; /* 0: not in one */

  CellType type;
  gboolean lacks_result;
  size_t n_paragraphs, n_open_in_cell;
  GString *value, *shown;
} Reader;

static gboolean
recognises (IkPackage *package)
{
  return ik_package_part_mentions (package, "mimetype", "opendocument.spreadsheet");
}

/* The seconds of a duration such as PT12H30M05.5S, or NaN. */
static double
parse_duration (const char *text)
{
  static const char units[] = "DHMS";
  static const double seconds[] = { IK_SECONDS_PER_DAY, 3600, 60, 1 };
  const char *at = text + strspn (text, "-PT");
  double sum = *at != '\0' ? 0 : NAN;

  while (*at != '\0')
    {
      char *end;
      double count = g_ascii_strtod (at, &end);

      if (end == at || *end == '\0' || strchr (units, *end) == NULL)
        return NAN;
      sum += count * seconds[strchr (units, *end) - units];
      at = end + 1 + (end[1] == 'T');
    }
  return *text == '-' ? -sum : sum;
}

/* Empty or NULL if the attributes state none. */
static const char *
find_stated_text (const char *type, const char **attributes, char buffer[IK_MOMENT_SIZE])
{
  if (g_str_equal (type, "date"))
    return ik_find_local_attribute (attributes, "date-value");
  if (g_str_equal (type, "time"))
    return ik_moment_spell (parse_duration (ik_find_local_attribute (attributes, "time-value")),
                            IK_MOMENT_TIME, IK_EPOCH_EXCEL, buffer);
  if (g_str_equal (type, "boolean"))
    return strpbrk (ik_find_local_attribute (attributes, "boolean-value"), "tT1") != NULL ? "TRUE"
                                                                                          : "FALSE";
  return ik_find_local_attribute (attributes, "string-value");
}

static size_t
find_repeats (const char **attributes, const char *name)
{
  size_t n = ik_find_count_attribute (attributes, name, 1);

  return MAX (n, 1);
}

static void
open_cell (Reader *reader, const char **attributes)
{
  char buffer[IK_MOMENT_SIZE];
  const char *type = ik_find_local_attribute (attributes, "value-type");
  gboolean is_number = g_str_equal (type, "float") || g_str_equal (type, "percentage")
                       || g_str_equal (type, "currency");
  const char *value = is_number ? ik_find_local_attribute (attributes, "value")
                                : find_stated_text (type, attributes, buffer);

  reader->type = is_number ? CELL_NUMBER : CELL_STATED;
  if (value == NULL || *value == '\0')
    reader->type = CELL_SHOWN;
  reader->n_columns = find_repeats (attributes, "number-columns-repeated");
  reader->lacks_result = *ik_find_local_attribute (attributes, "formula") != '\0'
                         && reader->type == CELL_SHOWN && !g_str_equal (type, "string");
  reader->n_paragraphs = 0;
  g_string_assign (reader->value, value != NULL ? value : "");
  g_string_truncate (reader->shown, 0);
}

/* As 7 is in the format 000, and 1 is when LibreOffice has kept a formula's TRUE as a number. */
static gboolean
is_shown_as_code (const char *shown, const char *value)
{
  if (g_str_equal (shown, "TRUE") || g_str_equal (shown, "FALSE"))
    return TRUE;
  return *shown == '0' && shown[strspn (shown, "0123456789")] == '\0'
         && ik_parse_number (shown, '.') == ik_parse_number (value, '.');
}

static void
close_cell (Reader *reader, GError **error)
{
  const char *value = reader->value->str, *shown = reader->shown->str;

  if (reader->lacks_result && reader->n_paragraphs == 0)
    ik_sheet_count_uncalculated (reader->sheet, reader->row, reader->column);
  if (reader->type == CELL_NUMBER && !is_shown_as_code (shown, value))
    ik_sheet_put_number (reader->sheet, reader->column, reader->n_columns, value, error);
  else
    ik_sheet_put_text (reader->sheet, reader->column, reader->n_columns,
                       reader->type == CELL_STATED ? value : shown, error);
  reader->column += reader->n_columns;
  reader->cell_depth = 0;
}

static void
add_spaces (Reader *reader, size_t n, GError **error)
{
  size_t length = reader->shown->len;

  if (length + n <= (size_t) IK_LONGEST_FIELD_MB * 1000 * 1000)
    memset (g_string_set_size (reader->shown, length + n)->str + length, ' ', n);
  else
    ik_fail (error, IK_ERROR_LIMIT,
             _ ("A cell in row %zu of sheet “%s” is longer than the limit of %d MB. Shorten it."),
             reader->row + 1, reader->sheet->name, IK_LONGEST_FIELD_MB);
}

static void
open_in_cell (Reader *reader, size_t depth, const char *name, const char **attributes,
              GError **error)
{
  gboolean is_paragraph = g_str_equal (name, "p") || g_str_equal (name, "h");

  /* Beside its paragraphs, a cell may have comments and drawings, with paragraphs of their own. */
  if (depth == reader->cell_depth + 1
          ? !is_paragraph
          : g_str_equal (name, "annotation") || g_str_equal (name, "ruby-text"))
    reader->skipped_depth = depth;
  else if (is_paragraph ? reader->n_paragraphs++ > 0 : g_str_equal (name, "line-break"))
    g_string_append_c (reader->shown, '\n');
  else if (g_str_equal (name, "tab"))
    g_string_append_c (reader->shown, '\t');
  else if (g_str_equal (name, "s"))
    add_spaces (reader, ik_find_count_attribute (attributes, "c", 1), error);
}

static void
open_in_sheet (Reader *reader, size_t depth, const char *name, const char **attributes)
{
  if (reader->sheet->has_enough || g_str_equal (name, "shapes"))
    reader->skipped_depth = depth;
  else if (g_str_equal (name, "table-row"))
    {
      reader->n_rows = find_repeats (attributes, "number-rows-repeated");
      reader->column = 0;
    }
  else if (g_str_equal (name, "table-cell") || g_str_equal (name, "covered-table-cell"))
    {
      reader->cell_depth = depth;
      open_cell (reader, attributes);
    }
}

static void
open_outside (Reader *reader, size_t depth, const char *name, const char **attributes,
              GError **error)
{
  if (g_str_equal (name, "style"))
    {
      g_free (reader->style);
      reader->style = g_strdup (ik_find_local_attribute (attributes, "name"));
    }
  else if (g_str_equal (name, "table-properties") && reader->style != NULL
           && g_str_equal (ik_find_local_attribute (attributes, "display"), "false"))
    g_hash_table_add (reader->hiding_styles, g_steal_pointer (&reader->style));
  else if (depth == SHEET_DEPTH && g_str_equal (name, "table"))
    {
      gboolean is_hidden = g_hash_table_contains (
          reader->hiding_styles, ik_find_local_attribute (attributes, "style-name"));

      reader->row = 0;
      reader->sheet = ik_sheet_list_add (
          reader->sheets, ik_find_local_attribute (attributes, "name"), is_hidden, error);
    }
}

static void
on_open (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Reader *reader = data;

  if (reader->skipped_depth > 0)
    return;
  if (reader->cell_depth > 0)
    {
      open_in_cell (reader, depth, name, attributes, error);
      reader->n_open_in_cell += reader->skipped_depth == 0;
    }
  else if (reader->sheet != NULL)
    open_in_sheet (reader, depth, name, attributes);
  else
    open_outside (reader, depth, name, attributes, error);
}

static void
on_text (void *data, const char *text)
{
  Reader *reader = data;

  if (reader->skipped_depth == 0 && reader->n_open_in_cell > 0)
    g_string_append (reader->shown, text);
}

static void
on_close (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  Reader *reader = data;

  if (reader->skipped_depth > 0)
    reader->skipped_depth = depth > reader->skipped_depth ? reader->skipped_depth : 0;
  else if (reader->cell_depth > 0 && depth > reader->cell_depth)
    {
      g_string_append (reader->shown, text);
      reader->n_open_in_cell--;
    }
  else if (reader->cell_depth > 0)
    close_cell (reader, error);
  else if (depth == SHEET_DEPTH)
    reader->sheet = NULL;
  else if (reader->sheet != NULL && g_str_equal (name, "table-row"))
    {
      ik_sheet_end_row (reader->sheet, reader->row, reader->n_rows, error);
      reader->row += reader->n_rows;
    }
}

static gboolean
read_ods (IkPackage *package, IkSheetList *sheets, GError **error)
{
  g_autoptr (GHashTable) hiding = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GString) shown = g_string_new (NULL);
  Reader reader = { sheets, hiding, .value = value, .shown = shown };
  IkPartReader part_reader = { { on_open, on_close, on_text }, &reader };
  gboolean sound;

  if (ik_package_part_mentions (package, "META-INF/manifest.xml", "encryption-data"))
    return ik_refuse_password (error);
  sound = ik_package_parse (package, "content.xml", &part_reader, error);
  g_free (reader.style);
  return sound;
}

const IkWorkbookFormat ik_ods_format = { recognises, read_ods };
