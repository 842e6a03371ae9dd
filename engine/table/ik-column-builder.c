#include "config.h"

#include "table/ik-column-builder.h"

#include <float.h>
#include <math.h>

#include "table/ik-plain-numeral.h"

/* More different numbers than this are no conditions. */
#define MOST_SPELT_NUMBERS 100
#define N_RECENT 256

/* What the spellings that were dropped had to say. */
typedef struct
{
  gboolean has_other; /* a cell that is no plain number, or a code such as 007 */
  gboolean has_point, has_comma;
  gboolean has_sure_mark; /* one that cannot be grouping thousands */
  gboolean has_padding;   /* as in 1.10 */
  guint64 decimals_seen;  /* a bit for each count */
} Spellings;

struct _IkColumnBuilder
{
  GArray *cells; /* the column's codes, or else numbers; longer than what is filled */
  size_t n_rows;
  gboolean may_drop_spellings, holds_numbers;
  Spellings dropped;
  IkColumn column;
  gint32 recent[N_RECENT]; /* code + 1, by a hash that is cheaper than the column's */
};

IkColumnBuilder *
ik_column_builder_new (const char *name, gboolean may_drop_spellings)
{
  IkColumnBuilder *self = g_new0 (IkColumnBuilder, 1);

  self->column = ik_column_make (&(IkField){ name });
  self->cells = self->column.codes;
  self->may_drop_spellings = may_drop_spellings;
  return self;
}

void
ik_column_builder_free (IkColumnBuilder *self)
{
  ik_column_clear (&self->column);
  g_free (self);
}

static inline double
read_number (Spellings *seen, const char *text, gboolean *is_other)
{
  const char *bare = ik_skip_number_tag (text);
  IkPlainNumeral numeral;

  if (!ik_plain_numeral_parse (bare, &numeral))
    {
      *is_other = *text != '\0' && !ik_is_missing_mark (text);
      return NAN;
    }
  if (numeral.mark == 0)
    *is_other = numeral.n_whole > DBL_DIG || (numeral.n_whole > 1 && *text == '0');
  else if (bare == text)
    {
      seen->has_point |= numeral.mark == '.';
      seen->has_comma |= numeral.mark == ',';
      seen->has_sure_mark |=
          numeral.n_decimals != 3 || numeral.n_whole > 3 || *numeral.digits == '0';
      seen->has_padding |=
          (numeral.n_decimals > 1) & (numeral.digits[numeral.n_whole + numeral.n_decimals] == '0');
      seen->decimals_seen |= G_GUINT64_CONSTANT (1) << numeral.n_decimals;
    }
  return numeral.value;
}

static void
try_numbers (IkColumnBuilder *self)
{
  double values[MOST_SPELT_NUMBERS + 1];
  gboolean is_other = FALSE;

  self->may_drop_spellings = FALSE;
  for (size_t level = 0; level < G_N_ELEMENTS (values); level++)
    {
      values[level] = read_number (&self->dropped, self->column.levels->pdata[level], &is_other);
      if (is_other)
        return;
    }
  self->holds_numbers = TRUE;
  self->cells = self->column.numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_set_size (self->cells, self->n_rows);
  for (size_t row = 0; row < self->n_rows; row++)
    {
      gint32 code = g_array_index (self->column.codes, gint32, row);

      g_array_index (self->cells, double, row) = code >= 0 ? values[code] : NAN;
    }
}

static inline gint32
find_code (IkColumnBuilder *self, IkCell cell)
{
  const guchar *bytes = (const guchar *) cell.text;
  size_t length = cell.length;
  guint32 sample;
  gint32 *recent;

  if (length == 0 || (length == 2 && bytes[0] == 'N' && bytes[1] == 'A'))
    return -1;
  sample = (guint32) length << 24 | bytes[0] << 16 | bytes[(length - 1) / 2] << 8;
  /* Fibonacci hashing: the top byte of the product. */
  recent = &self->recent[(sample | bytes[length - 1]) * 0x9E3779B1U >> 24];
  if (*recent == 0 || strcmp (self->column.levels->pdata[*recent - 1], cell.text) != 0)
    *recent = ik_column_add_level (&self->column, cell.text) + 1;
  return *recent - 1;
}

void
ik_column_builder_add (IkColumnBuilder *self, IkCell cell)
{
  size_t row = self->n_rows++;
  gboolean is_other = FALSE;

  if (row == self->cells->len)
    g_array_set_size (self->cells, row + row / 8 + 16);
  if (!self->holds_numbers)
    {
      g_array_index (self->cells, gint32, row) = find_code (self, cell);
      if (self->may_drop_spellings && self->column.levels->len > MOST_SPELT_NUMBERS)
        try_numbers (self);
      return;
    }
  g_array_index (self->cells, double, row) = read_number (&self->dropped, cell.text, &is_other);
  if (is_other)
    {
      self->dropped.has_other = TRUE;
      ik_column_add_level (&self->column, cell.text);
    }
}

gboolean
ik_column_builder_has_level (const IkColumnBuilder *self, const char *text)
{
  return g_hash_table_contains (self->column.lookup, text);
}

size_t
ik_column_builder_get_n_levels (const IkColumnBuilder *self)
{
  return self->column.levels->len;
}

gboolean
ik_column_builder_is_in_doubt (const IkColumnBuilder *self, char decimal_mark)
{
  const Spellings *seen = &self->dropped;
  char mark = seen->has_comma ? ',' : '.';

  if (!self->holds_numbers)
    return FALSE;
  /* 1.10 beside 1.1 may be two names. */
  if (seen->has_other || (seen->has_point && seen->has_comma)
      || (seen->has_padding && (seen->decimals_seen & (seen->decimals_seen - 1)) != 0))
    return TRUE;
  return (seen->has_point || seen->has_comma)
         && (decimal_mark != 0 ? decimal_mark != mark : !seen->has_sure_mark);
}

IkColumn
ik_column_builder_finish (IkColumnBuilder *self, IkNumberSource *source)
{
  g_array_set_size (self->cells, self->n_rows);
  if (self->holds_numbers)
    {
      ik_column_forget_spellings (&self->column);
      self->column.field.type = IK_COLUMN_NUMBER;
      self->column.field.decimals = IK_DECIMALS_ALL;
      source->has_points |= self->dropped.has_point;
      source->has_commas |= self->dropped.has_comma;
    }
  return ik_column_share (&self->column);
}
