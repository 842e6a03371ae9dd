#include "config.h"

#include "analyses/ik-writer-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "stats/ik-descriptives.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

#define MOST_ROWS 12

static int
compare_by_column (const void *a, const void *b, void *column)
{
  double first = ik_column_get_number (column, *(const guint32 *) a);
  double second = ik_column_get_number (column, *(const guint32 *) b);

  return (first > second) - (first < second);
}

static GArray *
list_rows_of_cell (const IkTable *writers, const char *cell)
{
  const IkColumn *cells = ik_table_find_column (writers, "cell", NULL);
  GArray *rows = ik_rows_new (0);

  for (guint32 row = 0; row < ik_table_get_n_rows (writers); row++)
    if (g_strcmp0 (ik_column_get_label (cells, row), cell) == 0)
      g_array_append_val (rows, row);
  return rows;
}

/* @column is NULL where this fit lacks the quantity, which leaves the panel empty. */
static void
draw_sorted (IkPanel *panel, const IkColumn *column, GArray *rows, int ink)
{
  IkLayer *layer =
      ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RANGE, ink }, 3 * (size_t) rows->len);

  panel->y.unlabelled = TRUE;
  panel->y.low = -1 - 0.02 * rows->len;
  panel->y.high = 1.02 * rows->len;
  if (column == NULL)
    return;
  g_array_sort_with_data (rows, compare_by_column, (void *) column);
  for (size_t i = 0; i < rows->len; i++)
    for (size_t part = 0; part < 3; part++)
      {
        layer->x[3 * i + part] =
            ik_column_get_number (column + part, g_array_index (rows, guint32, i));
        layer->y[3 * i + part] = (double) i;
      }
}

static void
add_row (IkFigure *figure, const IkTable *model, const IkResult *part, const char *label,
         size_t cell)
{
  const IkTable *writers = ik_result_find_table (part, "writers")->table;
  const IkTable *estimates = ik_result_find_table (part, "estimates")->table;
  const char *name = ik_column_get_label (ik_table_find_column (estimates, "cell", NULL), cell);
  g_autoptr (GArray) rows = list_rows_of_cell (writers, name);
  g_autofree char *title =
      ik_table_get_n_rows (estimates) > 1
          ? g_strjoin (", ", label != NULL ? label : name, label != NULL ? name : NULL, NULL)
          : g_strdup (label);

  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    {
      const IkColumn *column = ik_quantity_find_column (q, model),
                     *typical = ik_quantity_find_column (q, estimates);
      IkPanel *panel;

      if (column == NULL)
        continue;
      panel = ik_figure_add_panel (figure, q == IK_QUANTITY_INTERVAL ? title : NULL,
                                   ik_column_get_title (column));
      panel->y.title = q == IK_QUANTITY_INTERVAL ? g_strdup (_ ("Writers")) : NULL;
      panel->x.low = q == IK_QUANTITY_HESITATION ? 0 : NAN;
      panel->x.high = q == IK_QUANTITY_HESITATION ? 1 : NAN;
      draw_sorted (panel, ik_quantity_find_column (q, writers), rows, ik_quantity_get_ink (q));
      if (typical != NULL)
        ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_TEXT, 1 }, 1)->x[0] =
            ik_column_get_number (typical, cell);
    }
}

IkFigure *
ik_sorted_writers_figure_new (const IkResult *const *parts, const char *const *labels, size_t n)
{
  const IkTable *model = ik_result_find_table (parts[0], "writers")->table;
  g_autoptr (IkFigure) figure = ik_figure_new (0, 15);
  size_t n_rows = 0;

  for (size_t i = 0; i < n; i++)
    for (size_t k = 0;
         k < ik_table_get_n_rows (ik_result_find_table (parts[i], "estimates")->table); k++)
      {
        if (++n_rows > MOST_ROWS)
          return NULL;
        add_row (figure, model, parts[i], labels != NULL ? labels[i] : NULL, k);
      }
  figure->n_columns = figure->panels->len / MAX (n_rows, 1);
  /* A single quantity needs no grid, and its conditions can stand side by side. */
  if (figure->n_columns == 1)
    figure->n_columns = 0;
  return g_steal_pointer (&figure);
}

static void
pairs_clear (void *data)
{
  g_free (((IkWriterPairs *) data)->x);
}

/* For each row of @first, that of the same writer and condition in @second, or IK_NO_ROW. */
static GArray *
match_rows (const IkTable *first, const IkTable *second)
{
  static const char *const keys[] = { "writer", "cell", NULL };
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *rows = ik_rows_new (0);

  for (size_t row = 0; row < ik_table_get_n_rows (second); row++)
    g_hash_table_insert (places, ik_table_name_row (second, keys, row), GSIZE_TO_POINTER (row + 1));
  for (size_t row = 0; row < ik_table_get_n_rows (first); row++)
    {
      g_autofree char *key = ik_table_name_row (first, keys, row);
      size_t place = GPOINTER_TO_SIZE (g_hash_table_lookup (places, key));
      guint32 other = place > 0 ? place - 1 : IK_NO_ROW;

      g_array_append_val (rows, other);
    }
  return rows;
}

GArray *
ik_pair_writers (const IkTable *first, const IkTable *second)
{
  g_autoptr (GArray) rows = match_rows (first, second);
  GArray *all = g_array_new (FALSE, FALSE, sizeof (IkWriterPairs));

  g_array_set_clear_func (all, pairs_clear);
  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    {
      const IkColumn *other = ik_quantity_find_column (q, second);
      IkWriterPairs pairs = { q, ik_quantity_find_column (q, first) };

      if (pairs.column == NULL || other == NULL)
        continue;
      pairs.x = g_new (double, 2 * (size_t) rows->len);
      pairs.y = pairs.x + rows->len;
      for (size_t row = 0; row < rows->len; row++)
        if (g_array_index (rows, guint32, row) != IK_NO_ROW)
          {
            pairs.x[pairs.n] = ik_column_get_number (pairs.column, row);
            pairs.y[pairs.n++] = ik_column_get_number (other, g_array_index (rows, guint32, row));
          }
      g_array_append_val (all, pairs);
    }
  return all;
}

static void
draw_pairs (IkPanel *panel, const IkWriterPairs *pairs)
{
  IkLayer *points = ik_panel_add_layer (
      panel, (IkStyle){ IK_MARK_POINTS, ik_quantity_get_ink (pairs->quantity) }, pairs->n);
  IkLayer *line = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_LINE, IK_INK_TEXT }, 2);
  IkMomentSummary x = ik_moments_of (pairs->x, pairs->n), y = ik_moments_of (pairs->y, pairs->n);
  double r = ik_correlate (pairs->x, pairs->y, pairs->n, FALSE).r;
  g_autofree char *spelled = ik_format_fixed (r, 2);

  memcpy (points->x, pairs->x, pairs->n * sizeof (double));
  memcpy (points->y, pairs->y, pairs->n * sizeof (double));
  for (size_t i = 0; i < pairs->n; i++)
    {
      line->x[0] = fmin (line->x[0], pairs->x[i]);
      line->x[1] = fmax (line->x[1], pairs->x[i]);
    }
  for (size_t end = 0; end < 2; end++)
    line->y[end] = y.mean + r * y.sd / x.sd * (line->x[end] - x.mean);
  panel->note = g_strdup_printf (_ ("r = %s"), spelled);
}

IkFigure *
ik_paired_writers_figure_new (const GArray *pairs, const char *first, const char *second)
{
  /* Short, to leave room for the correlation. */
  static const char *const titles[IK_N_QUANTITIES] = { N_ ("Interval (ms)"), N_ ("Slowdown (ms)"),
                                                       N_ ("Hesitation"), N_ ("Autocorrelation") };
  IkFigure *figure = ik_figure_new (0, 15);

  for (size_t i = 0; i < pairs->len; i++)
    {
      const IkWriterPairs *own = &g_array_index (pairs, IkWriterPairs, i);
      IkPanel *panel = ik_figure_add_panel (figure, _ (titles[own->quantity]), first);

      panel->y.title = g_strdup (second);
      draw_pairs (panel, own);
    }
  return figure;
}
