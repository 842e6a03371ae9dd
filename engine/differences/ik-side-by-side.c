/* Several comparisons at once: a row for each feature, and columns for each comparison. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-range-figure.h"
#include "base/ik-text.h"
#include "differences/ik-findings.h"
#include "table/ik-reshape.h"

#define MOST_PANELS 6
/* More would leave no room for their titles. */
#define MOST_ABREAST 3

typedef struct
{
  GPtrArray *labels, *tables; /* of the comparisons */
  IkColumn features;          /* its levels are all that any of them has */
} Comparisons;

/* One of the columns that each comparison gets. */
typedef struct
{
  const char *name, *title; /* without a title, it has the comparison's */
  int decimals;
} Measure;

/* A part with more than two conditions has comparisons as its own parts. */
static void
collect (Comparisons *self, const IkResult *result, const char *prefix)
{
  for (size_t i = 0; i < result->parts->len; i++)
    {
      const IkResult *part = result->parts->pdata[i];
      g_autofree char *label = g_strconcat (prefix, *prefix != '\0' ? ":" : "", part->title, NULL);
      IkTable *tests = ik_result_find_table (part, "tests")->table;

      collect (self, part, label);
      if (part->parts->len > 0)
        continue;
      g_ptr_array_add (self->labels, g_steal_pointer (&label));
      g_ptr_array_add (self->tables, tests);
      for (size_t row = 0; row < ik_table_get_n_rows (tests); row++)
        {
          const char *name = ik_column_get_text (ik_table_get_column (tests, 0), row);

          if (!g_hash_table_contains (self->features.lookup, name))
            ik_column_append_text (&self->features, name);
        }
    }
}

/* A column of one comparison, with a row for every feature. */
static IkColumn
align (const Comparisons *self, size_t index, const char *name)
{
  const IkTable *tests = self->tables->pdata[index];
  const IkColumn *own = ik_table_get_column (tests, 0);
  g_autoptr (GArray) rows = ik_rows_new (self->features.levels->len);

  /* Each feature comes once, so that its code is its row. */
  for (size_t i = 0; i < self->features.levels->len; i++)
    {
      guint32 code =
          GPOINTER_TO_UINT (g_hash_table_lookup (own->lookup, self->features.levels->pdata[i]));

      g_array_append_vals (rows, &(guint32){ code > 0 ? code - 1 : IK_NO_ROW }, 1);
    }
  return ik_column_take (ik_table_find_column (tests, name, NULL), rows);
}

static IkTable *
spread (const Comparisons *self, const Measure measures[2])
{
  GArray *columns = ik_columns_new ();
  IkColumn plain =
      ik_column_make (&(IkField){ "plain_name", N_ ("Feature"), .flags = IK_COLUMN_HEADING });

  for (size_t i = 0; i < self->features.levels->len; i++)
    {
      g_autofree char *name = ik_name_feature (self->features.levels->pdata[i]);

      ik_column_append_text (&plain, name);
    }
  ik_columns_add (columns, ik_column_share (&self->features));
  ik_columns_add (columns, plain);
  for (size_t i = 0; i < self->tables->len; i++)
    for (size_t m = 0; m < 2; m++)
      {
        IkColumn column = align (self, i, measures[m].name);
        const char *label = self->labels->pdata[i];
        g_autofree char *name = g_strdup_printf ("%s[%s]", measures[m].name, label);

        column.field =
            (IkField){ ik_text_intern (name),
                       measures[m].title != NULL ? measures[m].title : ik_text_intern (label),
                       IK_COLUMN_NUMBER, measures[m].decimals };
        ik_columns_add_uniquely (columns, column);
      }
  return ik_table_new_from_columns (columns);
}

static void
add_effect_panel (const Comparisons *self, size_t index, IkFigure *figure, IkAxis *reach)
{
  g_auto (IkColumn) effect = align (self, index, "effect");
  g_auto (IkColumn) lower = align (self, index, "effect_lower");
  g_auto (IkColumn) upper = align (self, index, "effect_upper");
  g_auto (IkColumn) discovery = align (self, index, "discovery");
  const IkTable *tests = self->tables->pdata[index];
  const char *second = ik_column_get_text (ik_table_find_column (tests, "second", NULL), 0);
  g_autofree char *x_title =
      g_strdup_printf (_ ("%s, %s − %s"), ik_column_get_title (&effect),
                       ik_column_get_text (ik_table_find_column (tests, "first", NULL), 0),
                       second != NULL ? second : "…");
  IkPanel *panel = ik_figure_add_panel (figure, self->labels->pdata[index], x_title);
  size_t n = self->features.levels->len;

  panel->y.categories = g_new0 (char *, n + 1);
  panel->y.unlabelled = index % figure->n_columns > 0;
  ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_MUTED }, 1)->x[0] = 0;
  for (size_t row = 0; row < n; row++)
    {
      const IkKey *key =
          figure->legend->pdata[g_strcmp0 (ik_column_get_text (&discovery, row), "yes") != 0];

      panel->y.categories[row] = ik_name_feature (self->features.levels->pdata[row]);
      ik_panel_add_range (panel, key->style.ink, row, ik_column_get_number (&effect, row),
                          ik_column_get_number (&lower, row), ik_column_get_number (&upper, row))
          ->style = key->style;
      reach->low = fmin (reach->low, ik_column_get_number (&lower, row));
      reach->high = fmax (reach->high, ik_column_get_number (&upper, row));
    }
}

/* Only the lowest panel of a column shows its axis title, so where that would misname the one
 * above, each panel gives its own direction, for which there is room with two abreast. */
static void
move_directions (IkFigure *figure)
{
  IkPanel **panels = (IkPanel **) figure->panels->pdata;
  gboolean differ = FALSE;

  for (size_t i = figure->n_columns; i < figure->panels->len; i++)
    differ |= !g_str_equal (panels[i]->x.title, panels[i - figure->n_columns]->x.title);
  if (!differ)
    return;
  figure->n_columns = 2;
  for (size_t i = 0; i < figure->panels->len; i++)
    {
      panels[i]->y.unlabelled = i % figure->n_columns > 0;
      panels[i]->note = panels[i]->x.title;
      panels[i]->x.title = g_strdup (_ ("First − second"));
    }
}

static IkFigure *
plot_effects (const Comparisons *self)
{
  size_t n_rows = MAX ((self->tables->len + MOST_ABREAST - 1) / MOST_ABREAST, 1);
  IkFigure *figure =
      ik_figure_new ((self->tables->len + n_rows - 1) / n_rows,
                     ik_figure_fit_many_categories (self->features.levels->len) + 1.3);
  IkAxis reach = { .low = 0, .high = 0 };

  ik_figure_add_key (figure, _ ("Discovery"), IK_DISCOVERY_STYLE);
  ik_figure_add_key (figure, _ ("Other"), IK_NO_DISCOVERY_STYLE);
  for (size_t i = 0; i < self->tables->len; i++)
    add_effect_panel (self, i, figure, &reach);
  for (size_t i = 0; i < figure->panels->len; i++)
    {
      ((IkPanel *) figure->panels->pdata[i])->x.low = reach.low;
      ((IkPanel *) figure->panels->pdata[i])->x.high = reach.high;
    }
  move_directions (figure);
  return figure;
}

/* The first comparison's conditions are not those of the rest, so they leave the titles. */
static IkTable *
stack (const Comparisons *self, const char *label_name)
{
  IkTable *table = ik_tables_stack ((const IkTable *const *) self->tables->pdata, self->tables->len,
                                    label_name, (const char *const *) self->labels->pdata);

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    ik_table_get_column (table, i)->field.title = NULL;
  return table;
}

static char *
write_headline (const Comparisons *self)
{
  g_autoptr (GString) counts = g_string_new (NULL);

  for (size_t i = 0; i < self->tables->len; i++)
    {
      const IkColumn *discovery = ik_table_find_column (self->tables->pdata[i], "discovery", NULL);
      const IkColumn *p = ik_table_find_column (self->tables->pdata[i], "p", NULL);
      const char *label = self->labels->pdata[i];
      size_t n = 0, n_tested = 0;

      for (size_t row = 0; row < ik_column_get_n_rows (discovery); row++)
        {
          n += g_strcmp0 (ik_column_get_text (discovery, row), "yes") == 0;
          n_tested += !isnan (ik_column_get_number (p, row));
        }
      g_string_append (counts, i > 0 ? ", " : "");
      if (n_tested == 0)
        g_string_append_printf (counts, _ ("nothing tested for “%s”"), label);
      else
        g_string_append_printf (counts, _ ("%zu for “%s”"), n, label);
    }
  return g_strdup_printf (_ ("Features that differ: %s."), counts->str);
}

void
ik_findings_sum_up (IkResult *whole, const char *label_name)
{
  static const Measure p_values[] = { { "p", NULL, IK_DECIMALS_P_VALUE },
                                      { "rank", N_ ("Rank"), 0 } },
                       information[] = { { "mutual_information", NULL, 3 },
                                         { "mutual_information_p", N_ ("p"),
                                           IK_DECIMALS_P_VALUE } };
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free),
                        tables = g_ptr_array_new ();
  Comparisons self = { labels, tables,
                       ik_column_make (&(IkField){ "feature", .flags = IK_COLUMN_FILE_ONLY }) };

  collect (&self, whole, "");
  ik_result_note (whole, _ ("The false discovery rate is held within each comparison."));
  ik_result_add (whole, (IkItem){ "p-values", _ ("p values side by side"),
                                  _ ("Not adjusted, each with its rank in its comparison."),
                                  .table = spread (&self, p_values) });
  ik_result_add (whole, (IkItem){ "mutual-information", _ ("Mutual information side by side"),
                                  _ ("In nats, each with its permutation p value."),
                                  .table = spread (&self, information) });
  if (tables->len <= MOST_PANELS)
    {
      g_free (whole->headline);
      whole->headline = write_headline (&self);
    }
  if (tables->len <= MOST_PANELS && self.features.levels->len <= IK_MOST_RANGE_ROWS)
    ik_result_add (whole, (IkItem){ "effects", _ ("Effect sizes side by side"),
                                    _ ("The first condition minus the second, with 95% intervals."),
                                    .figure = plot_effects (&self) });
  ik_result_add (whole, (IkItem){ "tests", _ ("All statistics side by side"), NULL,
                                  IK_ITEM_FILE_ONLY, stack (&self, label_name) });
  ik_column_clear (&self.features);
}
