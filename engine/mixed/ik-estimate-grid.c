#include "config.h"

#include "mixed/ik-estimate-grid.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-range-figure.h"
#include "differences/ik-false-discovery.h"
#include "figure/ik-heat-map.h"
#include "table/ik-reshape.h"

#define ODD_INK 1
#define MOST_PANELS 4
#define MOST_DRAWN_COLUMNS 24
#define TITLES_CHARS 64 /* that fit across a page, beside the features */
#define MOST_TILE_COLUMNS 60
#define TILE_EM 1.25 /* room for a printed value */
#define MAP_FRAME_EM 4
#define UPRIGHT_NAMES_EM 10

struct _IkEstimateGrid
{
  const IkColumn *value, *lower, *upper, *mark;
  const char *marked;
  IkColumn labels;  /* per row of the table; its levels are the grid's columns */
  GPtrArray *names; /* of the grid's rows: features, and the headings of families */
  size_t n_cut;     /* features that there was no room for */
  guint32 *cells;   /* row by row: the table's row, or IK_NO_ROW */
};

static gint32
get_code (const IkColumn *column, size_t row)
{
  return g_array_index (column->codes, gint32, row);
}

static void
label_rows (IkEstimateGrid *self, const IkTable *table, const IkColumn *feature,
            const IkColumn *label)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
    {
      const char *own = ik_column_get_text (label, row);

      g_string_truncate (text, 0);
      for (size_t i = 0; ik_table_get_column (table, i) != feature; i++)
        {
          const char *level = ik_column_get_text (ik_table_get_column (table, i), row);

          g_string_append (text, text->len > 0 && level != NULL ? ":" : "");
          g_string_append (text, level != NULL ? level : "");
        }
      g_string_append (text, text->len > 0 && own != NULL ? ":" : "");
      g_string_append (text, own != NULL ? own : "");
      /* A column without any estimate would only take room. */
      ik_column_append_text (&self->labels, isnan (ik_column_get_number (self->value, row)) ? NULL
                                            : text->len > 0 ? text->str
                                                            : " ");
    }
}

/* Lists the features that have an estimate, and returns the grid's row of each, or IK_NO_ROW. */
static guint32 *
place_features (IkEstimateGrid *self, const IkColumn *feature, const IkColumn *family)
{
  size_t n = feature->levels->len, n_shown = 0;
  gboolean by_family = !(family->field.flags & IK_COLUMN_FILE_ONLY);
  g_autofree double *keys = g_new0 (double, n), *counts = g_new0 (double, n);
  g_autofree size_t *family_of = g_new0 (size_t, n), *order = NULL;
  guint32 *row_of = g_new (guint32, n);

  for (size_t row = 0; row < ik_column_get_n_rows (feature); row++)
    if (get_code (&self->labels, row) >= 0)
      {
        gint32 code = get_code (feature, row), own = by_family ? get_code (family, row) : -1;

        keys[code] -= fabs (ik_column_get_number (self->value, row));
        counts[code]++;
        family_of[code] = own >= 0 ? (size_t) own : family->levels->len;
      }
  for (size_t i = 0; i < n; i++)
    {
      keys[i] = counts[i] > 0 ? keys[i] / counts[i] : NAN;
      n_shown += counts[i] > 0;
      row_of[i] = IK_NO_ROW;
    }
  order = ik_order_ascending (keys, n);
  self->n_cut = n_shown - MIN (n_shown, IK_MOST_RANGE_ROWS);
  for (size_t f = 0; f <= family->levels->len; f++)
    for (size_t i = 0, n_members = 0; i < n_shown - self->n_cut; i++)
      {
        if (family_of[order[i]] != f)
          continue;
        if (by_family && n_members++ == 0)
          g_ptr_array_add (
              self->names,
              g_utf8_strup (f < family->levels->len ? family->levels->pdata[f] : _ ("Other"), -1));
        row_of[order[i]] = self->names->len;
        g_ptr_array_add (self->names, g_strdup (feature->levels->pdata[order[i]]));
      }
  return row_of;
}

IkEstimateGrid *
ik_estimate_grid_new (const IkTable *table, const IkGridColumns *columns)
{
  g_autoptr (IkEstimateGrid) self = g_new0 (IkEstimateGrid, 1);
  const IkColumn *feature = ik_table_find_column (table, "feature", NULL);
  g_autofree guint32 *row_of = NULL;
  size_t n_columns;

  *self = (IkEstimateGrid){ ik_table_find_column (table, columns->value, NULL),
                            ik_table_find_column (table, columns->lower, NULL),
                            ik_table_find_column (table, columns->upper, NULL),
                            ik_table_find_column (table, columns->mark, NULL),
                            columns->marked,
                            ik_column_make (&(IkField){ "label" }),
                            g_ptr_array_new_null_terminated (1, g_free, TRUE) };
  if (ik_table_get_n_rows (table) > 0)
    label_rows (self, table, feature, ik_table_find_column (table, columns->label, NULL));
  n_columns = self->labels.levels->len;
  if (n_columns == 0)
    return NULL;
  row_of = place_features (self, feature, ik_table_find_column (table, "family", NULL));
  self->cells = g_new (guint32, self->names->len * n_columns);
  for (size_t i = 0; i < self->names->len * n_columns; i++)
    self->cells[i] = IK_NO_ROW;
  for (guint32 row = 0; row < ik_table_get_n_rows (table); row++)
    if (get_code (&self->labels, row) >= 0 && row_of[get_code (feature, row)] != IK_NO_ROW)
      self->cells[row_of[get_code (feature, row)] * n_columns + get_code (&self->labels, row)] =
          row;
  return g_steal_pointer (&self);
}

void
ik_estimate_grid_free (IkEstimateGrid *self)
{
  ik_column_clear (&self->labels);
  g_ptr_array_unref (self->names);
  g_free (self->cells);
  g_free (self);
}

size_t
ik_estimate_grid_get_n_columns (const IkEstimateGrid *self)
{
  return self->labels.levels->len;
}

static gboolean
stands_out (const IkEstimateGrid *self, guint32 row)
{
  return g_strcmp0 (ik_column_get_text (self->mark, row), self->marked) == 0;
}

static gboolean
has_mark (const IkEstimateGrid *self, const char *mark)
{
  return mark != NULL
         && g_ptr_array_find_with_equal_func (self->mark->levels, mark, g_str_equal, NULL);
}

static int
choose_ink (const IkEstimateGrid *self, const IkGridLook *look, guint32 row)
{
  if (look->odd_mark != NULL
      && g_strcmp0 (ik_column_get_text (self->mark, row), look->odd_mark) == 0)
    return ODD_INK;
  return stands_out (self, row) ? 0 : IK_INK_MUTED;
}

/* Over the cells of the grid, and never nothing. */
static IkAxis
find_reach (const IkEstimateGrid *self, const IkColumn *lower, const IkColumn *upper)
{
  IkAxis reach = { .low = -0.1, .high = 0.1 };

  for (size_t i = 0; i < (size_t) self->names->len * self->labels.levels->len; i++)
    if (self->cells[i] != IK_NO_ROW)
      {
        reach.low = fmin (reach.low, ik_column_get_number (lower, self->cells[i]));
        reach.high = fmax (reach.high, ik_column_get_number (upper, self->cells[i]));
      }
  return reach;
}

static char *
write_caption (const IkEstimateGrid *self, const char *caption, size_t most_columns)
{
  GString *text = g_string_new (caption);

  if (self->n_cut > 0)
    g_string_append_printf (text, _ (" Only the %d features with the largest values are drawn."),
                            IK_MOST_RANGE_ROWS);
  if (self->labels.levels->len > most_columns)
    g_string_append_printf (text, _ (" Only the first %zu of %u columns are drawn."), most_columns,
                            self->labels.levels->len);
  return g_string_free (text, FALSE);
}

static IkPanel *
add_panel (const IkEstimateGrid *self, const IkGridLook *look, size_t column, IkFigure *figure)
{
  const char *label = self->labels.levels->pdata[column];
  IkPanel *panel =
      ik_figure_add_panel (figure, g_str_equal (label, " ") ? NULL : label, look->axis_title);

  for (size_t i = 0; i < look->n_stripes; i++)
    {
      IkLayer *shade =
          ik_panel_add_layer (panel, (IkStyle){ IK_MARK_SHADE, look->stripes[i].ink }, 2);

      shade->x[0] = look->stripes[i].from;
      shade->x[1] = look->stripes[i].to;
    }
  if (look->n_stripes == 0)
    ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_MUTED }, 1)->x[0] = 0;
  panel->y.categories = g_strdupv ((GStrv) self->names->pdata);
  panel->y.unlabelled = figure->panels->len > 1;
  for (size_t i = 0; i < self->names->len; i++)
    {
      guint32 row = self->cells[i * self->labels.levels->len + column];

      if (row != IK_NO_ROW)
        ik_panel_add_range (
            panel, choose_ink (self, look, row), i, ik_column_get_number (self->value, row),
            ik_column_get_number (self->lower, row), ik_column_get_number (self->upper, row));
    }
  return panel;
}

static size_t
measure_longest_label (const IkEstimateGrid *self)
{
  size_t longest = 1;

  for (size_t i = 0; i < self->labels.levels->len; i++)
    longest = MAX (longest, (size_t) g_utf8_strlen (self->labels.levels->pdata[i], -1));
  return longest;
}

void
ik_estimate_grid_add_ranges (const IkEstimateGrid *self, const IkGridLook *look, IkItem item,
                             IkResult *result)
{
  size_t n = MIN (self->labels.levels->len, MOST_DRAWN_COLUMNS),
         n_most = CLAMP (TITLES_CHARS / measure_longest_label (self), 2, MOST_PANELS);
  size_t n_pages = MAX ((n + n_most - 1) / n_most, 1), n_each = (n + n_pages - 1) / n_pages;
  g_autofree char *caption = write_caption (self, item.caption, n);
  IkAxis reach = isnan (look->low) ? find_reach (self, self->lower, self->upper)
                                   : (IkAxis){ .low = look->low, .high = look->high };

  for (size_t page = 0; page < n_pages; page++)
    {
      size_t first = page * n_each, n_panels = MIN (n_each, n - first);
      IkFigure *figure =
          ik_figure_new (n_panels, ik_figure_fit_many_categories (self->names->len) + 1.3);
      g_autofree char *name = g_strdup_printf ("%s-%zu", item.name, page + 1);
      g_autofree char *title =
          g_strdup_printf (_ ("%s (%zu of %zu)"), item.title, page + 1, n_pages);

      ik_figure_add_key (figure, look->keys[0], (IkStyle){ IK_MARK_RANGE, 0 });
      ik_figure_add_key (figure, look->keys[1], (IkStyle){ IK_MARK_RANGE, IK_INK_MUTED });
      if (has_mark (self, look->odd_mark))
        ik_figure_add_key (figure, look->odd_key, (IkStyle){ IK_MARK_RANGE, ODD_INK });
      for (size_t i = 0; i < look->n_stripes; i++)
        ik_figure_add_key (figure, look->stripes[i].name,
                           (IkStyle){ IK_MARK_SHADE, look->stripes[i].ink });
      for (size_t column = first; column < first + n_panels; column++)
        {
          IkPanel *panel = add_panel (self, look, column, figure);

          panel->x.low = reach.low;
          panel->x.high = reach.high;
        }
      ik_result_add (result,
                     (IkItem){ page > 0 ? name : item.name, n_pages > 1 ? title : item.title,
                               caption, item.prominence, .figure = figure });
    }
}

void
ik_estimate_grid_add_heat_map (const IkEstimateGrid *self, const IkGridLook *look, IkItem item,
                               IkResult *result)
{
  size_t n = MIN (self->labels.levels->len, MOST_TILE_COLUMNS), n_rows = self->names->len;
  g_autofree double *values = g_new (double, n *n_rows), *tones = g_new (double, n *n_rows);
  g_autofree char *caption = write_caption (self, item.caption, n);
  const char *labels[MOST_TILE_COLUMNS + 1] = { NULL };
  IkAxis reach = find_reach (self, self->value, self->value);
  double furthest = fmax (-reach.low, reach.high);
  gboolean has_pale = FALSE;

  memcpy (labels, self->labels.levels->pdata, n * sizeof *labels);
  for (size_t i = 0; i < n * n_rows; i++)
    {
      guint32 row = self->cells[i / n * self->labels.levels->len + i % n];

      values[i] = row != IK_NO_ROW ? ik_column_get_number (self->value, row) : NAN;
      tones[i] = row != IK_NO_ROW && stands_out (self, row) ? values[i] : NAN;
      has_pale |=
          isnan (tones[i]) && !isnan (values[i]) && (values[i] != 0 || look->odd_mark == NULL);
    }
  item.caption = caption;
  item.figure = ik_figure_new (
      1, TILE_EM * (double) n_rows + MAP_FRAME_EM
             + (n * measure_longest_label (self) > TITLES_CHARS ? UPRIGHT_NAMES_EM : 0));
  ik_figure_add_heat_map (item.figure,
                          &(IkHeatMap){ .x_title = has_pale ? look->pale_note : NULL,
                                        .columns = labels,
                                        .rows = (const char *const *) self->names->pdata,
                                        .values = values,
                                        .decimals = 2,
                                        .tones = tones,
                                        .key_title = look->axis_title,
                                        .low = isnan (look->low) ? -furthest : look->low,
                                        .high = isnan (look->high) ? furthest : look->high });
  ik_result_add (result, item);
}

const IkTable *
ik_result_stack_parts (IkResult *whole, const char *name, const char *label_name,
                       IkProminence prominence)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new (), labels = g_ptr_array_new ();
  const IkItem *first = ik_result_find_table (whole->parts->pdata[0], name);
  IkTable *table;

  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const IkResult *part = whole->parts->pdata[i];

      g_ptr_array_add (tables, ik_result_find_table (part, name)->table);
      g_ptr_array_add (labels, part->title);
    }
  table = ik_tables_stack ((const IkTable *const *) tables->pdata, tables->len, label_name,
                           (const char *const *) labels->pdata);
  ik_result_add (whole, (IkItem){ name, first->title, first->caption, prominence, table });
  return table;
}
