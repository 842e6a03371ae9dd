#include "config.h"

#include "analyses/ik-fit-repeats.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "analyses/ik-writer-figures.h"
#include "base/ik-text.h"
#include "stats/ik-descriptives.h"
#include "table/ik-reshape.h"

#define FEWEST_PAIRS 4
/* With more repeats than the first, a pair shows when its row of the table is chosen. With more
 * than the second, it is in the table alone. */
#define MOST_SHOWN_REPEATS 3
#define MOST_PLOTTED_REPEATS 8
#define SCATTER_CAPTION                                                                            \
  N_ ("Each dot is one writer’s posterior means, and the line is fitted by least squares.")

/* One model's part in each repeat that has it. */
typedef struct
{
  IkResult *whole;
  const char *label_name;
  const IkResult *model;
  gboolean leads;
  GPtrArray *parts, *labels;
} Series;

static const IkTable *
get_table (const IkResult *part, const char *name)
{
  const IkItem *item = ik_result_find_table (part, name);

  return item != NULL ? item->table : NULL;
}

static gboolean
is_reliable (const IkResult *part)
{
  return g_strcmp0 (ik_column_get_label (
                        ik_table_find_column (get_table (part, "run"), "reliable", NULL), 0),
                    "yes")
         == 0;
}

/* @item has the stem of its name and title. Only the leading model's are shown. */
static void
add (const Series *self, IkItem item, IkProminence otherwise)
{
  g_autofree char *name = g_strjoin ("-", item.name, self->model->name, NULL);
  g_autofree char *title = g_strdup_printf (_ ("%s: %s"), item.title, self->model->title);

  for (size_t i = 0; i < self->parts->len && item.figure != NULL && item.figure->warning == NULL;
       i++)
    if (!is_reliable (self->parts->pdata[i]))
      item.figure->warning = g_strdup (_ ("Not all of these fits are reliable."));
  item.name = name;
  item.title = title;
  item.prominence = self->leads ? item.prominence : otherwise;
  ik_result_add (self->whole, item);
}

typedef struct
{
  char *key, *title;
  IkSummary *of; /* per repeat */
} Line;

static void
line_free (void *data)
{
  Line *line = data;

  g_free (line->key);
  g_free (line->title);
  g_free (line->of);
  g_free (line);
}

/* Takes @key and @title. */
static IkSummary *
find_line (const Series *self, GPtrArray *lines, char *key, char *title)
{
  Line *line =
      g_memdup2 (&(Line){ key, title, g_new (IkSummary, self->parts->len) }, sizeof (Line));

  for (size_t i = 0; i < lines->len; i++)
    if (g_str_equal (((Line *) lines->pdata[i])->key, key))
      {
        line_free (line);
        return ((Line *) lines->pdata[i])->of;
      }
  for (size_t i = 0; i < self->parts->len; i++)
    line->of[i] = (IkSummary){ .mean = NAN, .lower = NAN, .upper = NAN };
  g_ptr_array_add (lines, line);
  return line->of;
}

static void
collect_estimates (const Series *self, GPtrArray *lines, size_t repeat, gboolean at_lag_0)
{
  const IkTable *table =
      get_table (self->parts->pdata[repeat], at_lag_0 ? "estimates-lag-0" : "estimates");

  for (IkQuantity q = 0; q < IK_QUANTITY_AUTOCORRELATION && table != NULL; q++)
    {
      const IkColumn *column = ik_quantity_find_column (q, table);
      size_t n_cells = ik_table_get_n_rows (table);

      for (size_t k = 0; k < n_cells && column != NULL; k++)
        {
          const char *cell =
              n_cells > 1 ? ik_column_get_label (ik_table_find_column (table, "cell", NULL), k)
                          : NULL;
          g_autofree char *title =
              g_strdup_printf (at_lag_0 ? _ ("%s at lag 0") : "%s", ik_column_get_title (column));
          char *key = g_strconcat (column->field.name, at_lag_0 ? "_lag_0" : "",
                                   cell != NULL ? "[" : NULL, cell, "]", NULL);

          find_line (self, lines, key, g_strjoin (", ", title, cell, NULL))[repeat] =
              (IkSummary){ .mean = ik_column_get_number (column, k),
                           .lower = ik_column_get_number (column + 1, k),
                           .upper = ik_column_get_number (column + 2, k) };
        }
    }
}

/* Those that the estimates do not already give in natural units. */
static void
collect_parameters (const Series *self, GPtrArray *lines, size_t repeat, gboolean of_effects)
{
  const IkTable *table = get_table (self->parts->pdata[repeat], "summary");

#define COLUMN(name) ik_table_find_column (table, name, NULL)
  for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
    {
      const char *symbol = ik_column_get_label (COLUMN ("symbol"), row);

      if (g_strv_contains ((const char *[]){ "beta", "delta", "theta", NULL }, symbol)
          || g_str_has_prefix (symbol, "sd_") != of_effects)
        continue;
      find_line (self, lines, g_strdup (ik_column_get_label (COLUMN ("parameter"), row)),
                 g_strdup_printf ("%s (%s)", ik_column_get_label (COLUMN ("description"), row),
                                  symbol))[repeat] =
          (IkSummary){ .mean = ik_column_get_number (COLUMN ("mean"), row),
                       .lower = ik_column_get_number (COLUMN ("q2.5"), row),
                       .upper = ik_column_get_number (COLUMN ("q97.5"), row) };
    }
#undef COLUMN
}

static void
add_repeat_columns (const Series *self, GArray *columns, const GPtrArray *lines, size_t repeat)
{
  const char *label = self->labels->pdata[repeat];
  g_autofree char *title =
      g_strdup_printf (is_reliable (self->parts->pdata[repeat]) ? "%s" : _ ("%s (unreliable fit)"),
                       self->label_name != NULL ? label : _ ("Estimate"));

  for (size_t part = 0; part < 3; part++)
    {
      g_autofree char *whole =
          g_strconcat (label, ((const char *[]){ "", "_lower", "_upper" })[part], NULL);
      IkColumn column = ik_column_make (&(IkField){
          whole, part == 0 ? ik_text_intern (title) : NULL, IK_COLUMN_NUMBER,
          IK_DECIMALS_SIGNIFICANT, part == 0 ? IK_COLUMN_BOUNDED : IK_COLUMN_FILE_ONLY });

      for (size_t i = 0; i < lines->len; i++)
        {
          const IkSummary *own = &((const Line *) lines->pdata[i])->of[repeat];

          ik_column_append_number (&column,
                                   ((double[]){ own->mean, own->lower, own->upper })[part]);
        }
      ik_columns_add_uniquely (columns, column);
    }
}

static void
add_parameters (const Series *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (line_free);
  IkColumn keys = ik_column_make (&(IkField){ "parameter", .flags = IK_COLUMN_FILE_ONLY });
  IkColumn titles =
      ik_column_make (&(IkField){ "description", N_ ("Parameter"), .flags = IK_COLUMN_HEADING });
  IkColumn verdicts = ik_column_make (&(IkField) IK_RELIABLE_FIELD);
  GArray *columns = ik_columns_new ();
  gboolean are_reliable = TRUE;
  gboolean has_lag = get_table (self->model, "estimates-lag-0") != NULL;

  for (size_t i = 0; i < self->parts->len; i++)
    {
      collect_estimates (self, lines, i, FALSE);
      collect_estimates (self, lines, i, TRUE);
      collect_parameters (self, lines, i, FALSE);
      collect_parameters (self, lines, i, TRUE);
    }
  for (size_t i = 0; i < lines->len; i++)
    {
      ik_column_append_text (&keys, ((Line *) lines->pdata[i])->key);
      ik_column_append_text (&titles, ((Line *) lines->pdata[i])->title);
    }
  ik_columns_add (columns, keys);
  ik_columns_add (columns, titles);
  for (size_t i = 0; i < self->parts->len; i++)
    {
      add_repeat_columns (self, columns, lines, i);
      are_reliable &= is_reliable (self->parts->pdata[i]);
    }
  for (size_t i = 0; i < lines->len; i++)
    ik_column_append_text (&verdicts, ik_spell_reliable (are_reliable));
  ik_columns_add_uniquely (columns, verdicts);
  add (self,
       (IkItem){
           "parameters",
           self->label_name != NULL ? _ ("Parameters side by side") : _ ("Estimates and spreads"),
           has_lag
               ? _ ("Posterior means and 95% intervals. Times are at the mean lag; those at lag 0 "
                    "are what the copy paper prints, and are not typing speeds. Spreads and SDs "
                    "are on the model’s scale. A dash is a parameter that a fit did not need.")
               : _ ("Posterior means and 95% intervals. Spreads and SDs are on the model’s scale."),
           .table = ik_table_new_from_columns (columns) },
       IK_ITEM_FOLDED);
}

static void
add_row_figure (const Series *self, const IkWriterPairs *pairs, const char *first,
                const char *second, size_t row)
{
  g_autoptr (GArray) alone =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *pairs), pairs, 1);
  g_autofree char *name =
      g_strdup_printf ("writers-%s-%s-%s", first, second, pairs->column->field.name);
  g_autofree char *title = g_strdup_printf (_ ("Writers in “%s” and “%s”"), first, second);
  g_autofree char *table = g_strconcat ("writer-correlations-", self->model->name, NULL);

  add (self,
       (IkItem){ name, title, _ (SCATTER_CAPTION),
                 .figure = ik_paired_writers_figure_new (alone, first, second), .of_table = table,
                 .row = row },
       IK_ITEM_FILE_ONLY);
}

static void
correlate_pair (const Series *self, IkTable *table, size_t a, size_t b)
{
  const char *first = self->labels->pdata[a], *second = self->labels->pdata[b];
  g_autoptr (GArray) all = ik_pair_writers (get_table (self->parts->pdata[a], "writers"),
                                            get_table (self->parts->pdata[b], "writers"));
  g_autofree char *name = g_strdup_printf ("writers-%s-%s", first, second);
  g_autofree char *title = g_strdup_printf (_ ("Writers in “%s” and “%s”"), first, second);

  if (g_array_index (all, IkWriterPairs, 0).n < FEWEST_PAIRS)
    return;
  for (size_t i = 0; i < all->len; i++)
    {
      const IkWriterPairs *pairs = &g_array_index (all, IkWriterPairs, i);
      IkCorrelation correlation = ik_correlate (pairs->x, pairs->y, pairs->n, FALSE);

      if (self->leads && self->parts->len > MOST_SHOWN_REPEATS
          && self->parts->len <= MOST_PLOTTED_REPEATS)
        add_row_figure (self, pairs, first, second, ik_table_get_n_rows (table));
      ik_table_push_text (table, pairs->column->field.name);
      ik_table_push_text (table, ik_column_get_title (pairs->column));
      ik_table_push_text (table, first);
      ik_table_push_text (table, second);
      ik_table_push_number (table, correlation.n);
      ik_table_push_bounded (table, &(IkSummary){ .mean = correlation.r,
                                                  .lower = correlation.lower,
                                                  .upper = correlation.upper });
      ik_table_push_text (table, ik_spell_reliable (is_reliable (self->parts->pdata[a])
                                                    && is_reliable (self->parts->pdata[b])));
    }
  if (self->parts->len <= MOST_SHOWN_REPEATS)
    add (self,
         (IkItem){ name, title, _ (SCATTER_CAPTION),
                   .figure = ik_paired_writers_figure_new (all, first, second) },
         IK_ITEM_FILE_ONLY);
}

static void
add_correlations (const Series *self)
{
  static const IkField fields[] = {
    { "quantity", .flags = IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Estimate") },
    { "first", N_ ("Between") },
    { "second", N_ ("And") },
    { "n", N_ ("Writers"), IK_COLUMN_NUMBER },
    IK_BOUNDED_FIELDS ("r", N_ ("Correlation"), 2),
    IK_RELIABLE_FIELD,
  };
  g_autoptr (IkTable) table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t a = 0; a < self->parts->len; a++)
    for (size_t b = a + 1; b < self->parts->len; b++)
      correlate_pair (self, table, a, b);
  if (ik_table_get_n_rows (table) > 0)
    add (self,
         (IkItem){ "writer-correlations", _ ("Correlations of writers’ estimates"),
                   _ ("Pearson’s r of posterior means, with its 95% interval. It takes them as "
                      "exact, and so tends to understate how the writers themselves correlate. A "
                      "writer’s autocorrelation partly reflects their speed, so it can correlate "
                      "for that reason alone."),
                   self->parts->len > MOST_SHOWN_REPEATS ? IK_ITEM_SHOWN : IK_ITEM_FOLDED,
                   g_steal_pointer (&table) },
         IK_ITEM_FILE_ONLY);
}

static void
add_writers (const Series *self)
{
  const char *const *labels = (const char *const *) self->labels->pdata;
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  IkFigure *figure = ik_sorted_writers_figure_new ((const IkResult *const *) self->parts->pdata,
                                                   labels, self->parts->len);
  gboolean has_one_cell = TRUE;

  for (size_t i = 0; i < self->parts->len; i++)
    {
      g_ptr_array_add (tables, (IkTable *) get_table (self->parts->pdata[i], "writers"));
      has_one_cell &= ik_table_get_n_rows (get_table (self->parts->pdata[i], "estimates")) == 1;
    }
  if (figure != NULL)
    add (self,
         (IkItem){ "writers", _ ("Writers, sorted"), _ (IK_SORTED_WRITERS_CAPTION),
                   .figure = figure },
         IK_ITEM_FILE_ONLY);
  add (self,
       (IkItem){ "writers", _ ("Estimates by writer"),
                 ik_result_find_table (self->parts->pdata[0], "writers")->caption, IK_ITEM_FOLDED,
                 ik_tables_stack ((const IkTable *const *) tables->pdata, tables->len,
                                  self->label_name, labels) },
       IK_ITEM_FILE_ONLY);
  /* A writer's conditions are not independent, as a correlation's interval assumes. */
  if (has_one_cell)
    add_correlations (self);
}

/* The repeats whose fit of the model has the table @name. */
static void
gather (Series *self, const char *name)
{
  g_ptr_array_set_size (self->parts, 0);
  g_ptr_array_set_size (self->labels, 0);
  for (size_t i = 0; i < self->whole->parts->len; i++)
    {
      const IkResult *repeat = self->whole->parts->pdata[i];
      const IkResult *part = ik_result_find_part (repeat, self->model->name);

      if (part == NULL || get_table (part, name) == NULL)
        continue;
      g_ptr_array_add (self->parts, (IkResult *) part);
      g_ptr_array_add (self->labels, repeat->title);
    }
}

/* The title of a repeat's leading model; NULL unless models were compared and that one is reliable.
 */
static const char *
find_best (const IkResult *repeat)
{
  const IkResult *best =
      get_table (repeat, "loo-pairs") != NULL ? repeat->parts->pdata[repeat->leading_part] : NULL;

  return best != NULL && is_reliable (best) ? best->title : NULL;
}

/* Names the model that leads most often. */
static void
add_winner (IkResult *whole)
{
  g_autofree char *count = g_steal_pointer (&whole->headline);
  const char *winner = NULL;
  guint most = 0;

  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const IkResult *repeat = whole->parts->pdata[i];
      const char *title = find_best (repeat);
      guint n = 0;

      for (size_t j = 0; j < whole->parts->len && title != NULL; j++)
        n += g_strcmp0 (title, find_best (whole->parts->pdata[j])) == 0;
      winner = n > most ? title : winner;
      most = MAX (most, n);
    }
  whole->headline =
      winner != NULL ? g_strdup_printf (_ ("%s The %s model is ahead in %u."), count, winner, most)
                     : g_steal_pointer (&count);
}

void
ik_fit_sum_up_repeats (IkResult *whole, const char *label_name)
{
  const IkResult *first = whole->parts->pdata[0];
  g_autoptr (GPtrArray) parts = g_ptr_array_new (), labels = g_ptr_array_new ();

  add_winner (whole);
  for (size_t i = 0; i < first->parts->len; i++)
    {
      Series series = { whole, label_name, first->parts->pdata[i], i == first->leading_part,
                        parts, labels };

      gather (&series, "summary");
      if (parts->len > 0)
        add_parameters (&series);
      gather (&series, "writers");
      if (parts->len > 0)
        add_writers (&series);
    }
}

void
ik_fit_sum_up_task (IkResult *fit)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new (), labels = g_ptr_array_new ();

  g_ptr_array_add (parts, fit->parts->pdata[fit->leading_part]);
  g_ptr_array_add (labels, (char *) "estimate");
  add_parameters (&(Series){ fit, NULL, parts->pdata[0], TRUE, parts, labels });
}
