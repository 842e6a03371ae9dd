#include "config.h"

#include "table/ik-row-query.h"

#include <math.h>

#include "table/ik-factor.h"
#include "table/ik-numerals.h"
#include "table/ik-reshape.h"

#define RADIX_BITS 11

static void
mark_matches (const IkColumn *column, const char *folded, double number, guint8 *matches)
{
  g_autofree guint8 *level_matches = NULL;

  if (column->numbers != NULL)
    {
      for (size_t row = 0; row < column->numbers->len && !isnan (number); row++)
        matches[row] |= ik_column_get_number (column, row) == number;
      return;
    }
  level_matches = g_new0 (guint8, column->levels->len + 1);
  for (size_t level = 0; level < column->levels->len; level++)
    {
      g_autofree char *text = g_utf8_casefold (column->levels->pdata[level], -1);

      level_matches[level + 1] = strstr (text, folded) != NULL;
    }
  for (size_t row = 0; row < column->codes->len; row++)
    matches[row] |= level_matches[g_array_index (column->codes, gint32, row) + 1];
}

static GArray *
search (const IkTable *table, const char *text, GCancellable *cancellable)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_autofree guint8 *matches = g_new0 (guint8, ik_table_get_n_rows (table) + 1);
  GArray *rows = ik_rows_new (0);

  for (size_t i = 0;
       i < ik_table_get_n_columns (table) && !g_cancellable_is_cancelled (cancellable); i++)
    mark_matches (ik_table_get_column (table, i), folded, ik_parse_typed_number (text), matches);
  for (guint32 row = 0; row < ik_table_get_n_rows (table); row++)
    if (matches[row])
      g_array_append_val (rows, row);
  return rows;
}

typedef struct
{
  guint64 key;
  guint32 row;
} Entry;

/* Bits that sort as the number does. */
static guint64
make_key (double number, gboolean descending)
{
  guint64 bits;

  if (isnan (number))
    return G_MAXUINT64;
  number = (descending ? -number : number) + 0.0;
  memcpy (&bits, &number, sizeof bits);
  return bits >> 63 ? ~bits : bits | G_GUINT64_CONSTANT (1) << 63;
}

/* A radix sort, which is stable, and skips the digits that all keys share. */
static void
sort_rows (GArray *rows, const IkColumn *column, gboolean descending, GCancellable *cancellable)
{
  g_autoptr (IkFactor) factor =
      column->numbers == NULL ? ik_factor_new (column, rows, IK_CASE_DIFFERENT, NULL) : NULL;
  g_autofree Entry *storage = g_new (Entry, 2 * (size_t) rows->len + 1);
  Entry *from = storage, *to = storage + rows->len;
  const guint64 mask = (1 << RADIX_BITS) - 1;

  for (size_t i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);
      double rank = factor != NULL && factor->codes[i] >= 0 ? (double) factor->codes[i] : NAN;

      from[i] = (Entry){
        make_key (factor != NULL ? rank : ik_column_get_number (column, row), descending), row
      };
    }
  for (int shift = 0; shift < 64 && rows->len > 0 && !g_cancellable_is_cancelled (cancellable);
       shift += RADIX_BITS)
    {
      size_t starts[(1 << RADIX_BITS) + 1] = { 0 };
      Entry *sorted = to;

      for (size_t i = 0; i < rows->len; i++)
        starts[(from[i].key >> shift & mask) + 1]++;
      if (starts[(from[0].key >> shift & mask) + 1] == rows->len)
        continue;
      for (size_t digit = 0; digit < mask; digit++)
        starts[digit + 1] += starts[digit];
      for (size_t i = 0; i < rows->len; i++)
        to[starts[from[i].key >> shift & mask]++] = from[i];
      to = from;
      from = sorted;
    }
  for (size_t i = 0; i < rows->len; i++)
    g_array_index (rows, guint32, i) = from[i].row;
}

GArray *
ik_table_query (const IkTable *table, const IkRowQuery *query, GCancellable *cancellable)
{
  const IkColumn *column =
      query->sort != NULL ? ik_table_find_column (table, query->sort, NULL) : NULL;
  GArray *rows = query->search != NULL && *query->search != '\0'
                     ? search (table, query->search, cancellable)
                     : ik_rows_new_all (ik_table_get_n_rows (table));

  if (column != NULL)
    sort_rows (rows, column, query->descending, cancellable);
  return rows;
}
