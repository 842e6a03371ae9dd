#include "config.h"

#include "analyses/ik-fit-rows.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-fit-design.h"
#include "table/ik-reshape.h"

/* A row, and a hash of the values that identify it. */
typedef struct
{
  guint64 identity;
  guint32 row;   /* of the fit's table */
  guint32 score; /* its row among the scores, or IK_NO_ROW */
} Entry;

static const IkAnalysis *
get_fit (const GArray *fits, size_t index)
{
  return &g_array_index (fits, IkAnalysis, index);
}

/* A repeat counts its rows among those of its level. */
static IkTable *
renumber (const IkTable *scores, const IkFactor *factor, size_t n_rows, const char *level)
{
  const IkColumn *own = ik_table_get_column (scores, 0);
  IkColumn column = ik_column_make (&own->field);
  g_autoptr (GArray) rows = ik_rows_new (0);

  for (guint32 row = 0; row < n_rows; row++)
    if (factor == NULL
        || (factor->codes[row] >= 0
            && g_str_equal (factor->levels->pdata[factor->codes[row]], level)))
      g_array_append_val (rows, row);
  for (size_t i = 0; i < ik_table_get_n_rows (scores); i++)
    {
      double row = own->numbers != NULL ? ik_column_get_number (own, i) : -1;

      if (!(row >= 0 && row < rows->len))
        {
          ik_column_clear (&column);
          return NULL;
        }
      ik_column_append_number (&column, g_array_index (rows, guint32, (size_t) row));
    }
  return ik_table_with_column (scores, column);
}

IkTable *
ik_fit_tabulate_scores (const IkAnalysis *fit, GError **error)
{
  const char *repeated = ik_settings_get_text (fit->settings, "for-each");
  const IkColumn *column =
      repeated != NULL ? ik_table_find_column (fit->data->table, repeated, NULL) : NULL;
  g_autoptr (IkFactor) factor =
      column != NULL ? ik_factor_new (column, NULL,
                                      ik_settings_get_choice (fit->settings, "letter-case"), NULL)
                     : NULL;
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_table_unref);
  size_t n_repeats = factor != NULL ? fit->result->parts->len : 1;

  for (size_t i = 0; i < n_repeats; i++)
    {
      const IkResult *repeat = factor != NULL ? fit->result->parts->pdata[i] : fit->result;
      const IkItem *item = ik_result_find_table (repeat, "pointwise");
      IkTable *table =
          item != NULL && ik_table_get_n_columns (item->table) > 0
              ? renumber (item->table, factor, ik_table_get_n_rows (fit->data->table), repeat->name)
              : NULL;

      if (table != NULL)
        g_ptr_array_add (tables, table);
    }
  if (tables->len == n_repeats && n_repeats > 0
      && ik_settings_get_text (fit->settings, "for-each-outcome") == NULL)
    return ik_tables_stack ((const IkTable *const *) tables->pdata, tables->len, NULL, NULL);
  ik_fail (error, IK_ERROR_DATA,
           _ ("“%s” has no LOO score for each interval. It needs “Compare by LOO” and one outcome. "
              "If an earlier version fitted it, change its seed and run it again."),
           fit->title);
  return NULL;
}

/* Stafford's mixer, as in SplitMix64. */
static guint64
mix (guint64 x)
{
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

static void
hash_column (GArray *entries, const IkColumn *column)
{
  for (size_t row = 0; column != NULL && row < entries->len; row++)
    {
      Entry *entry = &g_array_index (entries, Entry, row);
      double number = column->numbers != NULL ? ik_column_get_number (column, row) : 0;
      const char *text = column->numbers == NULL ? ik_column_get_text (column, row) : NULL;
      guint64 bits;

      memcpy (&bits, &number, sizeof bits);
      for (; text != NULL && *text != '\0'; text++)
        bits = mix (bits + (guchar) *text);
      entry->identity = mix (mix (entry->identity) + bits);
    }
}

static gboolean
is_in_all (const GArray *fits, const char *name)
{
  for (size_t i = 0; i < fits->len; i++)
    if (name == NULL || ik_table_find_column (get_fit (fits, i)->data->table, name, NULL) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
has_role (const GArray *fits, const IkColumn *column)
{
  for (size_t i = 0; i < fits->len; i++)
    for (const char *const *role = (const char *[]){ "writer", "by", "item", "for-each", NULL };
         *role != NULL; role++)
      if (ik_column_is_among (column, ik_settings_get_list (get_fit (fits, i)->settings, *role)))
        return TRUE;
  return FALSE;
}

static int
compare_entries (const void *a, const void *b)
{
  const Entry *first = a, *second = b;

  if (first->identity != second->identity)
    return first->identity < second->identity ? -1 : 1;
  return (first->row > second->row) - (first->row < second->row);
}

/* An interval is known by its length, its writer and its place in a log, and ties by their order.
 * That survives steps that add or recode columns. To be @strict is to go by every column of text
 * and every condition or item too, which tells ties apart where rows have moved or gone. */
static GArray *
list_entries (const GArray *fits, size_t index, const IkTable *scores, gboolean strict)
{
  const IkTable *first = get_fit (fits, 0)->data->table,
                *table = get_fit (fits, index)->data->table;
  const char *interval = ik_settings_get_text (get_fit (fits, index)->settings, "interval");
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  interval = interval != NULL ? interval : ik_guess_interval_column (table);
  for (guint32 row = 0; row < ik_table_get_n_rows (table); row++)
    g_array_append_vals (entries, &(Entry){ 0, row, IK_NO_ROW }, 1);
  for (guint32 i = 0; i < ik_table_get_n_rows (scores); i++)
    g_array_index (entries, Entry,
                   (size_t) ik_column_get_number (ik_table_get_column (scores, 0), i))
        .score = i;
  hash_column (entries,
               ik_table_find_column (table, interval != NULL ? interval : "interval", NULL));
  for (size_t i = 0; i < ik_table_get_n_columns (first); i++)
    {
      const IkColumn *column = ik_table_get_column (first, i);
      const char *name = column->field.name;

      if (is_in_all (fits, name)
          && ((strict && (column->numbers == NULL || has_role (fits, column)))
              || name == ik_guess_person_column (first)
              || ik_column_is_among (column, (const char *[]){ "session", "start_ms", NULL })))
        hash_column (entries, ik_table_find_column (table, name, NULL));
    }
  g_array_sort (entries, compare_entries);
  return entries;
}

GPtrArray *
ik_fits_pair_rows (const GArray *fits, const GPtrArray *scores, gboolean strict)
{
  g_autoptr (GPtrArray) orders = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (size_t i = 0; i < fits->len; i++)
    {
      g_autoptr (GArray) entries = NULL;
      GArray *order;

      if (ik_table_get_n_rows (scores->pdata[i]) != ik_table_get_n_rows (scores->pdata[0]))
        return NULL;
      entries = list_entries (fits, i, scores->pdata[i], strict);
      g_ptr_array_add (orders, order = ik_rows_new (0));
      for (size_t j = 0; j < entries->len; j++)
        {
          const Entry *entry = &g_array_index (entries, Entry, j);

          if (entry->score == IK_NO_ROW)
            continue;
          if (i == 0)
            g_array_append_val (wanted, entry->identity);
          if (order->len >= wanted->len
              || entry->identity != g_array_index (wanted, guint64, order->len))
            return NULL;
          g_array_append_val (order, entry->score);
        }
      if (order->len != wanted->len)
        return NULL;
    }
  return g_steal_pointer (&orders);
}

/* Walks the sorted lists together. Returns FALSE once any has ended. */
static gboolean
find_next_common (const GPtrArray *lists, size_t *places)
{
  guint64 wanted = 0;

  for (size_t i = 0, n_agreed = 0; n_agreed < lists->len; i = (i + 1) % lists->len)
    {
      const GArray *entries = lists->pdata[i];

      while (places[i] < entries->len
             && g_array_index (entries, Entry, places[i]).identity < wanted)
        places[i]++;
      if (places[i] == entries->len)
        return FALSE;
      n_agreed = g_array_index (entries, Entry, places[i]).identity == wanted ? n_agreed + 1 : 1;
      wanted = g_array_index (entries, Entry, places[i]).identity;
    }
  return TRUE;
}

GPtrArray *
ik_fits_mark_shared_rows (const GArray *fits, const GPtrArray *scores, size_t *n_shared)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  GPtrArray *tables = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_table_unref);
  g_autoptr (GArray) marks = ik_columns_new ();
  g_autofree size_t *places = g_new0 (size_t, fits->len);
  size_t n_matched = 0, n_fewest = G_MAXSIZE;

  for (size_t i = 0; i < fits->len; i++)
    {
      IkColumn column = ik_column_make (&(IkField){ IK_SHARED_ROW_COLUMN, NULL, IK_COLUMN_NUMBER });

      g_ptr_array_add (lists, list_entries (fits, i, scores->pdata[i], TRUE));
      while (column.numbers->len < ((GArray *) lists->pdata[i])->len)
        ik_column_append_number (&column, 0);
      n_fewest = MIN (n_fewest, column.numbers->len);
      ik_columns_add (marks, column);
    }
  for (*n_shared = 0; find_next_common (lists, places); n_matched++)
    {
      gboolean is_shared = TRUE;

      for (size_t i = 0; i < fits->len; i++)
        is_shared &=
            g_array_index ((GArray *) lists->pdata[i], Entry, places[i]).score != IK_NO_ROW;
      for (size_t i = 0; i < fits->len; i++)
        g_array_index (g_array_index (marks, IkColumn, i).numbers, double,
                       g_array_index ((GArray *) lists->pdata[i], Entry, places[i]++).row) =
            is_shared;
      *n_shared += is_shared ? 1 : 0;
    }
  /* Unrelated tables meet by chance, wherever a writer's number and a length are the same. */
  if (2 * n_matched < n_fewest)
    *n_shared = 0;
  for (size_t i = 0; i < fits->len; i++)
    g_ptr_array_add (tables,
                     ik_table_with_column (get_fit (fits, i)->data->table,
                                           ik_column_share (&g_array_index (marks, IkColumn, i))));
  return tables;
}
