#include "config.h"

#include "features/ik-fluency-graph.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "figure/ik-theme.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

#define ROW_EM 16
#define FEWEST_WRITERS 4

typedef struct
{
  const IkTable *slices;
  const IkColumn *numbers; /* of the slices, from 1 */
  IkSlicing slicing;
  size_t n_slices;
  IkFactor *levels;
  IkGroups *cells; /* by level, slice and writer */
  GArray *firsts;
  IkFigure *figure;
  IkTable *means;
} Graph;

/* For each level and slice, over the means of its writers. */
static IkMomentSummary *
sum_up (const Graph *self, const IkColumn *column)
{
  size_t n_points = self->levels->levels->len * self->n_slices;
  IkMomentSummary *points = g_new0 (IkMomentSummary, n_points + 1);
  g_auto (IkGroupedValues) of_cell = ik_groups_gather (self->cells, column);
  g_autofree double *means = g_new (double, self->cells->n + 1);
  size_t n = 0, point = n_points;

  for (size_t cell = 0; cell < self->cells->n; cell++)
    {
      guint32 row = g_array_index (self->firsts, guint32, cell);
      size_t n_rows = of_cell.starts[cell + 1] - of_cell.starts[cell], own;

      if (self->levels->codes[row] < 0 || n_rows == 0)
        continue;
      own = self->levels->codes[row] * self->n_slices
            + (size_t) ik_column_get_number (self->numbers, row) - 1;
      if (own != point)
        {
          points[point] = ik_moments_of (means, n);
          point = own;
          n = 0;
        }
      means[n++] = ik_moments_of (of_cell.values + of_cell.starts[cell], n_rows).mean;
    }
  points[point] = ik_moments_of (means, n);
  return points;
}

static double
find_middle (const Graph *self, size_t slice)
{
  return ((double) slice + 0.5)
         * (self->slicing.n > 0 ? 100 / (double) self->slicing.n : self->slicing.length_ms / 60000);
}

/* The intervals of a few writers are too wide to leave anything else visible. */
static gboolean
has_band (const IkMomentSummary *point)
{
  return point->n >= FEWEST_WRITERS;
}

static void
draw_bands (const Graph *self, IkPanel *panel, int ink, const IkMomentSummary *points)
{
  for (size_t first = 0, end; first < self->n_slices; first = end + 1)
    {
      IkLayer *band;

      for (end = first; end < self->n_slices && has_band (&points[end]);)
        end++;
      if (end - first < 2)
        continue;
      band = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_BAND, ink }, 2 * (end - first));
      for (size_t i = first, back = band->n - 1; i < end; i++, back--)
        {
          band->x[i - first] = band->x[back] = find_middle (self, i);
          band->y[i - first] = fmax (points[i].mean - ik_moments_get_margin (&points[i]), 0);
          band->y[back] = points[i].mean + ik_moments_get_margin (&points[i]);
        }
    }
}

static void
draw_means (const Graph *self, IkPanel *panel, IkStyle style, const IkMomentSummary *points)
{
  /* Once most of a group has finished, the line would be that of a writer or two. */
  double fewest = has_band (&points[0]) && self->slicing.n == 0 ? FEWEST_WRITERS : 1;
  size_t n = 0;
  IkLayer *line;

  for (size_t i = 0; i < self->n_slices; i++)
    n += points[i].n >= fewest;
  style.mark = n > 1 ? style.mark : IK_MARK_POINTS;
  line = ik_panel_add_layer (panel, style, n);
  for (size_t i = 0, at = 0; i < self->n_slices; i++)
    if (points[i].n >= fewest)
      {
        line->x[at] = find_middle (self, i);
        line->y[at++] = points[i].mean;
      }
}

static void
tabulate (const Graph *self, const IkFeature *feature, const IkMomentSummary *points)
{
  for (size_t i = 0; i < self->levels->levels->len * self->n_slices; i++)
    {
      double mean = points[i].n > 0 ? points[i].mean : NAN;

      ik_table_push_text (self->means, feature->name);
      ik_table_push_text (self->means, self->levels->levels->pdata[i / self->n_slices]);
      ik_table_push_number (self->means, (double) (i % self->n_slices + 1));
      ik_table_push_number (self->means, points[i].n);
      ik_table_push_number (self->means, mean);
      ik_table_push_number (self->means, mean - ik_moments_get_margin (&points[i]));
      ik_table_push_number (self->means, mean + ik_moments_get_margin (&points[i]));
    }
}

static IkStyle
style_level (size_t level)
{
  return (IkStyle){ IK_MARK_LINE, (int) level, level };
}

static void
add_panel (const Graph *self, const IkFeature *feature)
{
  g_autofree IkMomentSummary *points =
      sum_up (self, ik_table_find_column (self->slices, feature->name, NULL));
  g_autofree char *title = ik_feature_dup_title (feature);
  IkPanel *panel = ik_figure_add_panel (
      self->figure, title, self->slicing.n > 0 ? _ ("Process time (%)") : _ ("Process time (min)"));

  panel->y.title = g_strdup (_ (feature->unit));
  panel->x.low = panel->y.low = 0;
  panel->x.high = find_middle (self, self->n_slices - 1) + find_middle (self, 0);
  for (size_t level = 0; level < self->levels->levels->len; level++)
    draw_bands (self, panel, (int) level, points + level * self->n_slices);
  for (size_t level = 0; level < self->levels->levels->len; level++)
    draw_means (self, panel, style_level (level), points + level * self->n_slices);
  tabulate (self, feature, points);
}

/* Those that need a threshold take the plan's last: the writer's own, or else the highest. */
static void
add_panels (const Graph *self, const IkFeaturePlan *plan)
{
  static const char *const starts[] = { "chars_per_minute", "pause_share_", "p_burst_length_",
                                        "r_bursts_" };

  for (size_t k = 0; k < G_N_ELEMENTS (starts); k++)
    {
      size_t i = plan->features->len - 1;

      while (!g_str_has_prefix (ik_feature_plan_get_feature (plan, i)->name, starts[k]))
        i--;
      add_panel (self, ik_feature_plan_get_feature (plan, i));
    }
}

static void
draw (IkResult *result, Graph *self, const IkFeaturePlan *plan, const char *group)
{
  const IkField fields[] = {
    { "feature", N_ ("Feature") },
    { group != NULL ? group : "group", .flags = group != NULL ? 0 : IK_COLUMN_FILE_ONLY },
    { "slice", N_ ("Slice"), IK_COLUMN_NUMBER },
    { "writers", N_ ("Writers"), IK_COLUMN_NUMBER },
    IK_BOUNDED_FIELDS ("mean", N_ ("Mean"), IK_DECIMALS_SIGNIFICANT),
  };

  self->figure = ik_figure_new (2, ROW_EM);
  self->means = ik_table_new (fields, G_N_ELEMENTS (fields));
  add_panels (self, plan);
  for (size_t level = 0; level < self->levels->levels->len && group != NULL; level++)
    ik_figure_add_key (self->figure, self->levels->levels->pdata[level], style_level (level));
  ik_result_add (
      result, (IkItem){ "fluency", _ ("Fluency graph"),
                        _ ("Lines are means over writers, each averaged over their sessions "
                           "first. Bands are 95% intervals, where there are four writers or more."),
                        .figure = self->figure });
  ik_result_add (result, (IkItem){ "fluency", _ ("The fluency graph’s means"),
                                   _ ("With 95% t intervals."), IK_ITEM_FOLDED, self->means });
}

static gboolean
add_graph (IkResult *result, const IkTable *slices, const IkFeaturePlan *plan, const char *group,
           GError **error)
{
  size_t n_rows = ik_table_get_n_rows (slices), n_ungrouped = 0;
  g_auto (IkColumn) all = ik_column_make_constant ("group", "all", n_rows);
  const IkColumn *column = group != NULL ? ik_table_find_column (slices, group, NULL) : &all;
  g_autoptr (IkFactor) levels =
      column != NULL ? ik_factor_new (column, NULL, IK_CASE_SAME, NULL) : NULL;
  g_autoptr (IkGroups) cells = ik_groups_new (n_rows);
  g_autoptr (GArray) firsts = NULL;
  Graph self = { slices, ik_table_find_column (slices, "slice", NULL), plan->slicing,
                 .levels = levels, .cells = cells };

  if (levels == NULL)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("The graph’s groups need a column with one value for each session, and there "
           "is no such column “%s”."),
        group);
  if (levels->levels->len == 0 || levels->levels->len > IK_N_SERIES_COLOURS)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("The graph shows 1 to %d groups, and “%s” has %u levels."),
                    IK_N_SERIES_COLOURS, group, levels->levels->len);
  for (size_t row = 0; row < n_rows; row++)
    {
      size_t slice = (size_t) ik_column_get_number (self.numbers, row);

      self.n_slices = MAX (self.n_slices, slice);
      n_ungrouped += slice == 1 && levels->codes[row] < 0;
    }
  if (n_ungrouped > 0)
    ik_result_note (result,
                    ngettext ("%zu row of features has no “%s”, and is not in the graph.",
                              "%zu rows of features have no “%s”, and are not in the graph.",
                              n_ungrouped),
                    n_ungrouped, group);
  ik_groups_split_by_codes (cells, levels->codes, levels->levels->len);
  ik_groups_split (cells, self.numbers);
  ik_groups_split (cells, ik_table_find_column (slices, "writer", NULL));
  firsts = ik_groups_list_firsts (cells);
  self.firsts = firsts;
  draw (result, &self, plan, group != NULL ? column->field.name : NULL);
  return TRUE;
}

gboolean
ik_add_fluency_graph (IkResult *result, const IkTable *slices, const IkFeaturePlan *plan,
                      const char *group, GError **error)
{
  const IkColumn *seconds = ik_table_find_numbers (slices, "process_time", NULL);
  g_autoptr (GArray) rows = ik_rows_new (0);
  g_autoptr (IkTable) whole = NULL;

  for (guint32 row = 0; row < ik_table_get_n_rows (slices); row++)
    if (plan->slicing.n > 0 || seconds == NULL
        || 1000 * ik_column_get_number (seconds, row) > plan->slicing.length_ms - 1)
      g_array_append_val (rows, row);
  if (rows->len < ik_table_get_n_rows (slices))
    ik_result_note (result, _ ("The fluency graph leaves out each session’s last slice, where that "
                               "is shorter than the others."));
  whole = ik_table_take (slices, rows);
  return rows->len == 0 || add_graph (result, whole, plan, group, error);
}
