#include "config.h"

#include "table/ik-numerals.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

#define LONGEST_NUMERAL 63
/* Past this, numbers are measurements and no levels, and their spellings would double their size.
 */
#define MOST_SPELLINGS 10000
#define EXACT_DIGITS 15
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

/* Digits with at most one decimal mark are nearly all that files hold, and need no copy if they are
 * few: a whole number below 2^53 over an exact power of ten rounds correctly (Clinger, 1990). */
static gboolean
parse_plain (const char *text, char decimal_mark, double *number)
{
  const char *at = text, *mark = NULL;
  guint64 whole = 0;
  double scale = 1;

  for (; g_ascii_isdigit (*at) || (*at == decimal_mark && mark == NULL && at > text); at++)
    if (*at == decimal_mark)
      mark = at;
    else
      {
        whole = 10 * whole + (guint64) (*at - '0');
        scale *= mark != NULL ? 10 : 1;
      }
  if (*at != '\0' || at == text || at - text > LONGEST_NUMERAL)
    return FALSE;
  if (at - text <= DBL_DIG)
    *number = (double) whole / scale;
  else if (decimal_mark == '.')
    *number = g_ascii_strtod (text, NULL);
  else
    return FALSE;
  return TRUE;
}

double
ik_parse_number (const char *text, char decimal_mark)
{
  static const char digits[] = "0123456789";
  char plain[LONGEST_NUMERAL + 1], *out = plain, *end;
  size_t n_leading;
  double number;

  if (parse_plain (text, decimal_mark, &number))
    return number;
  if (strlen (text) > LONGEST_NUMERAL)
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
ik_is_numeral (const char *text)
{
  return !isnan (ik_parse_number (text, '.')) || !isnan (ik_parse_number (text, ','));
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
  gboolean has_unmarked;
  double *values; /* per level: by the only mark that reads it, or else by the point */
} Evidence;

/* Whether @text has a point that cannot mark thousands. */
static gboolean
has_plain_decimals (const char *text)
{
  const char *at = strchr (text, '.');
  size_t n_digits = 0;

  while (at != NULL && n_digits < 4 && g_ascii_isdigit (at[n_digits + 1]))
    n_digits++;
  return at != NULL && n_digits != 3;
}

static Evidence
examine (const IkColumn *column)
{
  Evidence evidence = { .values = g_new (double, column->levels->len + 1) };

  for (size_t level = column->levels->len; level > 0; level--)
    {
      const char *text = column->levels->pdata[level - 1];
      double by_point = ik_parse_number (text, '.');
      double by_comma = has_plain_decimals (text)      ? NAN
                        : strpbrk (text, ".,") != NULL ? ik_parse_number (text, ',')
                                                       : by_point;

      evidence.values[level - 1] = isnan (by_point) ? by_comma : by_point;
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
  if (file_mark != 0)
    return file_mark;

  /* Trust only the mark that goes with the separator. Even then, among whole numbers, a few values
   * with three decimals each may well be thousands. */
  mark = *strpbrk (column->levels->pdata[evidence->first_either - 1], ".,");
  if (mark == '.' && separator == ',')
    return mark;
  return (char) (evidence->has_unmarked || mark != (separator == ';' ? ',' : '.') ? 0 : mark);
}

static void
blame (IkColumn *column, size_t level, const guint32 *lines, gboolean ambiguous)
{
  g_autofree char *value = ik_text_list ((const char *const *) &column->levels->pdata[level], 1);
  g_autofree char *place = NULL;
  size_t row = 0;

  while (g_array_index (column->codes, gint32, row) != (gint32) level)
    row++;
  place = lines != NULL ? g_strdup_printf (_ ("on line %u"), lines[row])
                        : g_strdup_printf (_ ("in row %zu"), row + 1);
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
convert (IkColumn *column, const Evidence *evidence, char decimal_mark, const guint32 *lines)
{
  double *values = evidence->values;
  gboolean settled = decimal_mark == '.'
                         ? evidence->first_comma_only == 0
                         : evidence->first_point_only == 0 && evidence->first_either == 0;

  for (size_t level = 0; level < column->levels->len && !settled; level++)
    {
      values[level] = ik_parse_number (column->levels->pdata[level], decimal_mark);
      if (isnan (values[level]) && !ik_is_missing_mark (column->levels->pdata[level]))
        {
          blame (column, level, lines, FALSE);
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

      if (text[n_digits] == '\0' && (n_digits > EXACT_DIGITS || (n_digits > 1 && *text == '0')))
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

void
ik_table_recognise_numbers (IkTable *table, char decimal_mark, char separator, const guint32 *lines)
{
  size_t n_columns = ik_table_get_n_columns (table);
  g_autofree Evidence *evidence = g_new (Evidence, n_columns);
  gboolean has_point = FALSE, has_comma = FALSE;
  char file_mark;

  for (size_t i = 0; i < n_columns; i++)
    {
      evidence[i] = examine (ik_table_get_column (table, i));
      has_point |= evidence[i].first_text == 0 && evidence[i].first_point_only > 0;
      has_comma |= evidence[i].first_text == 0 && evidence[i].first_comma_only > 0;
    }
  file_mark = (char) (has_point == has_comma ? 0 : has_point ? '.' : ',');

  for (size_t i = 0; i < n_columns; i++)
    {
      IkColumn *column = ik_table_get_column (table, i);
      char mark =
          (char) (decimal_mark != 0 ? decimal_mark
                                    : choose_mark (column, &evidence[i], file_mark, separator));

      if (evidence[i].n_numerals == 0)
        continue;
      if (evidence[i].first_text > 0)
        blame (column, evidence[i].first_text - 1, lines, FALSE);
      else if (mark == 0)
        blame (column, evidence[i].first_either - 1, lines, TRUE);
      else
        convert (column, &evidence[i], mark, lines);
    }
  for (size_t i = 0; i < n_columns; i++)
    {
      g_free (evidence[i].values);
      choose_variable_type (ik_table_get_column (table, i));
    }
}

IkColumn
ik_column_to_numbers (const IkColumn *column)
{
  g_autoptr (IkTable) alone = ik_table_new (&(IkField){ column->field.name }, 1);
  IkColumn converted;

  for (size_t row = 0; column->numbers == NULL && row < column->codes->len; row++)
    ik_table_push_text (alone, ik_column_get_text (column, row));
  ik_table_recognise_numbers (alone, 0, ',', NULL);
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
