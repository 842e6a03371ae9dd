#include "config.h"

#include "table/ik-numerals.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-plain-numeral.h"

/* Past this, numbers are measurements and no levels, and their spellings would double their size.
 */
#define MOST_SPELLINGS 10000
#define LONGEST_CATEGORY 60
#define FEWEST_IDENTIFIERS 10

/* The length of the thousands separator at @at, or 0. */
static size_t
match_grouping (const char *at, char decimal_mark)
{
  static const char *const separators[] = { " ", "'", "\u00A0", "\u202F", "’" };

  if (*at == (decimal_mark == '.' ? ',' : '.'))
    return 1;
  for (size_t i = 0; i < G_N_ELEMENTS (separators); i++)
    if (g_str_has_prefix (at, separators[i]))
      return strlen (separators[i]);
  return 0;
}

double
ik_parse_number (const char *text, char decimal_mark)
{
  static const char digits[] = "0123456789";
  char plain[IK_LONGEST_NUMERAL + 1], *out = plain, *end;
  size_t n_leading;
  double number;
  IkPlainNumeral numeral;

  if (ik_plain_numeral_parse (text, &numeral)
      && (numeral.mark == 0 || numeral.mark == decimal_mark))
    return numeral.value;
  if (g_ascii_isalpha (*text))
    return NAN;
  if (strlen (text) > IK_LONGEST_NUMERAL)
    return NAN;
  if (g_str_has_prefix (text, "−") || *text == '-' || *text == '+')
    {
      *out++ = *text == '+' ? '+' : '-';
      text = g_utf8_next_char (text);
    }
  n_leading = strspn (text, digits);
  for (gboolean groups = n_leading >= 1 && n_leading <= 3 && *text != '0'; *text != '\0'; text++)
    {
      size_t gap = groups && !g_ascii_isdigit (*text) ? match_grouping (text, decimal_mark) : 0;

      if (gap > 0 && strspn (text + gap, digits) == 3)
        text += gap;
      if (*text != decimal_mark && strchr ("0123456789eE+-", *text) == NULL)
        return NAN;
      groups = groups && g_ascii_isdigit (*text);
      *out++ = (char) (*text == decimal_mark ? '.' : *text);
    }
  *out = '\0';
  number = g_ascii_strtod (plain, &end);
  return end > plain && end == out && isfinite (number) ? number : NAN;
}

gboolean
ik_spell_padded (double number, int n_digits, char buffer[IK_MOST_PADDED_DIGITS + 1])
{
  if (n_digits == 0 || !(number >= 0 && number < 1e15 && number == trunc (number)))
    return FALSE;
  g_snprintf (buffer, IK_MOST_PADDED_DIGITS + 1, "%0*" G_GINT64_FORMAT, n_digits, (gint64) number);
  return TRUE;
}

static double
parse_cell (const char *text, char decimal_mark)
{
  const char *bare = ik_skip_number_tag (text);

  return ik_parse_number (bare, (char) (bare > text ? '.' : decimal_mark));
}

gboolean
ik_is_numeral (const char *text)
{
  return !isnan (parse_cell (text, '.')) || !isnan (parse_cell (text, ','));
}

gboolean
ik_is_missing_mark (const char *text)
{
  static const char *const marks[] = { "NA", "N/A", "#N/A", "NaN", "NULL", "#NULL!", ".", "-" };

  for (size_t i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_ascii_strcasecmp (text, marks[i]) == 0)
      return TRUE;
  return FALSE;
}

/* What a column's spellings say about its decimal mark. Levels are counted from 1; 0 is none. */
typedef struct
{
  size_t first_text, first_point_only, first_comma_only, first_either;
  size_t n_numerals;
  gboolean has_unmarked, has_tags;
  double *values; /* per level: by the only mark that reads it, or else by the point */
} Evidence;

static Evidence
examine (const IkColumn *column)
{
  Evidence evidence = { .values = g_new (double, column->levels->len + 1) };

  for (size_t level = column->levels->len; level > 0; level--)
    {
      const char *text = column->levels->pdata[level - 1];
      double by_point = parse_cell (text, '.');
      double by_comma = strpbrk (text, ".,") != NULL ? parse_cell (text, ',') : by_point;

      evidence.values[level - 1] = isnan (by_point) ? by_comma : by_point;
      evidence.has_tags |= ik_skip_number_tag (text) > text;
      evidence.n_numerals += !isnan (by_point) || !isnan (by_comma);
      if (isnan (by_point) && isnan (by_comma))
        evidence.first_text = ik_is_missing_mark (text) ? evidence.first_text : level;
      else if (isnan (by_comma))
        evidence.first_point_only = level;
      else if (isnan (by_point))
        evidence.first_comma_only = level;
      else if (by_point != by_comma)
        evidence.first_either = level;
      else
        evidence.has_unmarked = TRUE;
    }
  return evidence;
}

/* Returns 0 where 1,286 could as well be a thousand as one. */
static char
choose_mark (const IkColumn *column, const Evidence *evidence, char file_mark, char separator)
{
  char mark;

  if (evidence->first_comma_only > 0 && evidence->first_point_only > 0)
    return evidence->first_comma_only < evidence->first_point_only ? ',' : '.';
  if (evidence->first_comma_only > 0 || evidence->first_either == 0
      || evidence->first_point_only > 0)
    return evidence->first_comma_only > 0 ? ',' : '.';

  /* A mark that goes with the separator is a decimal one, unless other columns speak against it. */
  mark = *strpbrk (column->levels->pdata[evidence->first_either - 1], ".,");
  if ((mark == '.' && separator == ',') || (mark == ',' && separator == ';'))
    return (char) (file_mark == 0 || file_mark == mark ? mark : 0);
  if (file_mark != 0)
    return file_mark;
  /* Among whole numbers, a few values with three decimals each may well be thousands. */
  return (char) (mark == '.' && separator != ';' && !evidence->has_unmarked ? mark : 0);
}

static void
blame (IkColumn *column, size_t level, const IkNumberSource *source, gboolean ambiguous)
{
  g_autofree char *value = ik_text_list ((const char *const *) &column->levels->pdata[level], 1);
  g_autofree char *place = NULL;
  size_t row = 0;

  while (g_array_index (column->codes, gint32, row) != (gint32) level)
    row++;
  row = source->lines != NULL ? source->lines[row] : row + 1;
  place = g_strdup_printf (source->has_lines ? _ ("on line %zu") : _ ("in row %zu"), row);
  if (ambiguous)
    ik_fail (&column->why_text, IK_ERROR_ASK_DECIMAL,
             _ ("Column “%s” holds %s %s, which could have decimals or thousands. Choose "
                "the decimal mark that the file uses."),
             column->field.name, value, place);
  else
    ik_fail (&column->why_text, IK_ERROR_DATA,
             _ ("Column “%s” holds %s %s, which is not a number like the others. Correct "
                "or empty that cell, or choose another column."),
             column->field.name, value, place);
}

static void
convert (IkColumn *column, const Evidence *evidence, char decimal_mark,
         const IkNumberSource *source)
{
  double *values = evidence->values;
  gboolean settled = decimal_mark == '.'
                         ? evidence->first_comma_only == 0
                         : evidence->first_point_only == 0 && evidence->first_either == 0;

  for (size_t level = 0; level < column->levels->len && !settled; level++)
    {
      values[level] = parse_cell (column->levels->pdata[level], decimal_mark);
      if (isnan (values[level]) && !ik_is_missing_mark (column->levels->pdata[level]))
        {
          blame (column, level, source, FALSE);
          return;
        }
    }
  column->field.type = IK_COLUMN_NUMBER;
  column->field.decimals = IK_DECIMALS_ALL;
  column->numbers = g_array_sized_new (FALSE, FALSE, sizeof (double), column->codes->len);
  g_array_set_size (column->numbers, column->codes->len);
  for (size_t row = 0; row < column->codes->len; row++)
    {
      gint32 code = g_array_index (column->codes, gint32, row);

      g_array_index (column->numbers, double, row) = code >= 0 ? values[code] : NAN;
    }
}

/* Whole numbers with a leading zero, or with more digits than a double holds. */
static gboolean
holds_codes (const IkColumn *column)
{
  for (size_t level = 0; level < column->levels->len; level++)
    {
      const char *text = column->levels->pdata[level];
      size_t n_digits = strspn (text, "0123456789");

      if (text[n_digits] == '\0' && (n_digits > DBL_DIG || (n_digits > 1 && *text == '0')))
        return TRUE;
    }
  return FALSE;
}

static void
choose_variable_type (IkColumn *column)
{
  gboolean all_differ =
      column->levels->len == column->codes->len && column->levels->len >= FEWEST_IDENTIFIERS;
  size_t length = 0;

  for (size_t level = 0; level < column->levels->len && column->numbers == NULL; level++)
    length += strlen (column->levels->pdata[level]);
  if (length > (size_t) LONGEST_CATEGORY * column->levels->len)
    column->field.flags |= IK_COLUMN_FREE_TEXT;
  else if (column->numbers != NULL ? holds_codes (column) : all_differ && column->why_text == NULL)
    column->field.flags |= IK_COLUMN_IDENTIFIER;
  else if (column->numbers != NULL && column->levels->len > MOST_SPELLINGS)
    ik_column_forget_spellings (column);
}

/* A tagged number and the same as text become one level. */
static void
remove_tags (IkColumn *column)
{
  g_autofree gint32 *codes = g_new (gint32, column->levels->len + 1);
  IkColumn bare = ik_column_make (&(IkField){ column->field.name });

  for (size_t level = 0; level < column->levels->len; level++)
    codes[level] = ik_column_add_level (&bare, ik_skip_number_tag (column->levels->pdata[level]));
  for (size_t row = 0; row < column->codes->len; row++)
    {
      gint32 code = g_array_index (column->codes, gint32, row);

      code = code >= 0 ? codes[code] : code;
      g_array_append_val (bare.codes, code);
    }
  bare.field = column->field;
  bare.numbers = g_steal_pointer (&column->numbers);
  bare.why_text = g_steal_pointer (&column->why_text);
  ik_column_clear (column);
  *column = bare;
}

/* Returns the decimal mark, if one was found in the column. */
static char
recognise (IkColumn *column, const Evidence *evidence, const IkNumberSource *source, char file_mark)
{
  char mark = source->decimal_mark;

  if (mark == 0)
    mark = choose_mark (column, evidence, file_mark, source->separator);
  if (evidence->n_numerals == 0)
    return 0;
  if (evidence->first_text > 0)
    blame (column, evidence->first_text - 1, source, FALSE);
  else if (mark == 0)
    blame (column, evidence->first_either - 1, source, TRUE);
  else
    convert (column, evidence, mark, source);
  if (column->numbers == NULL
      || evidence->first_point_only + evidence->first_comma_only + evidence->first_either == 0)
    return 0;
  return mark;
}

void
ik_table_recognise_numbers (IkTable *table, IkNumberSource *source)
{
  size_t n_columns = ik_table_get_n_columns (table);
  g_autofree Evidence *evidence = g_new0 (Evidence, n_columns);
  gboolean has_point = source->has_points, has_comma = source->has_commas;
  char file_mark;

  for (size_t i = 0; i < n_columns; i++)
    {
      if (ik_table_get_column (table, i)->numbers == NULL)
        evidence[i] = examine (ik_table_get_column (table, i));
      has_point |= evidence[i].first_text == 0 && evidence[i].first_point_only > 0;
      has_comma |= evidence[i].first_text == 0 && evidence[i].first_comma_only > 0;
    }
  file_mark = (char) (has_point == has_comma ? 0 : has_point ? '.' : ',');

  for (size_t i = 0; i < n_columns; i++)
    {
      IkColumn *column = ik_table_get_column (table, i);
      char mark;

      if (column->numbers != NULL)
        continue;
      mark = recognise (column, &evidence[i], source, file_mark);
      source->has_points |= mark == '.';
      source->has_commas |= mark == ',';
      g_free (evidence[i].values);
      if (evidence[i].has_tags)
        remove_tags (column);
      choose_variable_type (column);
    }
}

IkColumn
ik_column_to_numbers (const IkColumn *column)
{
  g_autoptr (IkTable) alone = ik_table_new (&(IkField){ column->field.name }, 1);
  IkColumn converted;

  for (size_t row = 0; column->numbers == NULL && row < column->codes->len; row++)
    ik_table_push_text (alone, ik_column_get_text (column, row));
  ik_table_recognise_numbers (alone, &(IkNumberSource){ .separator = ',' });
  converted = ik_column_share (column->numbers != NULL ? column : ik_table_get_column (alone, 0));
  if (converted.numbers != NULL && converted.field.flags & IK_COLUMN_IDENTIFIER)
    ik_column_forget_spellings (&converted);
  converted.field.flags &= ~IK_COLUMN_NATURE;
  return converted;
}

double
ik_parse_typed_number (const char *text)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  double number = ik_parse_number (trimmed, ik_get_decimal_mark ());

  return isnan (number) ? ik_parse_number (trimmed, ik_get_decimal_mark () == '.' ? ',' : '.')
                        : number;
}
