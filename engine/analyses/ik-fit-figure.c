#include "config.h"

#include "analyses/ik-fit-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "bayes/ik-pointwise.h"
#include "figure/ik-histogram.h"
#include "vector/ik-vector.h"

#define N_CURVE_POINTS 120
#define N_CURVE_DRAWS 48
#define N_CURVE_ROWS 600
/* The share of a cell's rows that may lie beyond each end of the axis. */
#define TAIL 0.002

static const IkStyle part_styles[] = {
  [IK_PART_WHOLE] = { IK_MARK_LINE, IK_INK_TEXT },
  [IK_PART_FLUENT] = { IK_MARK_LINE, 0, 1 },
  [IK_PART_HESITATION] = { IK_MARK_LINE, 1, 2 },
};

typedef struct
{
  const IkIntervalFit *fit;
  const IkDesign *design;
  IkWork *work;
  IkFigure *figure;
  IkCellSpan *cells;
  double low, high; /* the x axis, in log ms */
} Plot;

/* In log ms, by bisection: a cell's values are weighted, and sorted only within groups. */
static double
find_quantile (const IkDesign *design, const IkCellSpan *cell, double probability)
{
  double low = -25, high = 25;

  while (high - low > 0.02)
    {
      double middle_ms = exp ((low + high) / 2), n_below = 0;

      for (size_t i = cell->first_value; i < cell->first_value + cell->n_values; i++)
        n_below += design->interval_ms[i] <= middle_ms ? design->weight[i] : 0;
      *(n_below < probability * cell->n_rows ? &low : &high) = (low + high) / 2;
    }
  return high;
}

static void
add_density (IkLayer *curve, IkPointwise *pointwise, size_t n_draws, IkPart part, double share)
{
  const IkVector *vector = ik_vector_get ();

  for (size_t i = 0; i < curve->n; i++)
    {
      double *densities = ik_pointwise_evaluate (pointwise, curve->x[i], part);

      vector->exp (ik_vector_pad (n_draws), densities, 1,
                   ik_pointwise_log_jacobian (pointwise, curve->x[i]), densities);
      for (size_t s = 0; s < n_draws; s++)
        curve->y[i] += share / (double) n_draws * curve->x[i] * densities[s];
    }
}

/* How many of a group's rows stand for it. */
static size_t
count_samples (const Plot *plot, const IkCellSpan *cell, const IkGroup *group)
{
  if (!ik_interval_layout_has_row_terms (&plot->fit->layout))
    return 1;
  return MIN (group->n_values, (size_t) ceil (N_CURVE_ROWS * group->n_rows / cell->n_rows));
}

/* The density of log ms, averaged over draws and over the cell's rows. */
static void
add_curve (const Plot *plot, const IkCellSpan *cell, IkPanel *panel, IkPart part)
{
  size_t n_draws = MIN (N_CURVE_DRAWS, plot->fit->posterior->n_kept);
  g_autoptr (IkPointwise) pointwise =
      ik_pointwise_new (&plot->fit->layout, plot->fit->posterior, n_draws);
  IkLayer *curve = ik_panel_add_layer (panel, part_styles[part], N_CURVE_POINTS);

  for (size_t i = 0; i < curve->n; i++)
    {
      curve->x[i] = exp (plot->low + (plot->high - plot->low) * (double) i / (N_CURVE_POINTS - 1));
      curve->y[i] = 0;
    }
  for (size_t g = cell->first_group;
       g < cell->first_group + cell->n_groups && !ik_work_is_cancelled (plot->work); g++)
    {
      const IkGroup *group = &plot->design->groups[g];
      size_t n = count_samples (plot, cell, group);

      /* Each group starts at another place, so that together they cover every item. */
      for (size_t i = 0; i < n; i++)
        {
          ik_pointwise_select (pointwise,
                               group->first + (g + i * group->n_values / n) % group->n_values);
          add_density (curve, pointwise, n_draws, part, group->n_rows / cell->n_rows / (double) n);
        }
    }
}

static void
fill_panel (size_t index, void *data)
{
  const Plot *plot = data;
  const IkCellSpan *cell = &plot->cells[index];
  IkPanel *panel = plot->figure->panels->pdata[index];
  g_autofree char *n_rows = ik_format_fixed (cell->n_rows, 0);

  panel->note = g_strdup_printf (_ ("n = %s"), n_rows);
  panel->x.logarithmic = TRUE;
  panel->x.low = exp (plot->low);
  panel->x.high = exp (plot->high);
  panel->y.low = 0;
  panel->y.title = g_strdup (_ ("Density"));
  panel->y.unlabelled = TRUE;
  ik_panel_add_histogram (panel, &(IkHistogramData){ plot->design->interval_ms + cell->first_value,
                                                     plot->design->weight + cell->first_value,
                                                     cell->n_values, cell->n_rows, TRUE });
  add_curve (plot, cell, panel, IK_PART_WHOLE);
  if (!plot->fit->model.mixture)
    return;
  add_curve (plot, cell, panel, IK_PART_FLUENT);
  add_curve (plot, cell, panel, IK_PART_HESITATION);
}

IkFigure *
ik_fit_figure_new (const IkIntervalFit *fit, IkWork *work, GError **error)
{
  const IkDesign *design = fit->layout.design;
  g_autoptr (IkFigure) figure = ik_figure_new (0, design->n_cells > 1 ? 15 : 19);
  g_autofree IkCellSpan *cells = g_new (IkCellSpan, design->n_cells);
  Plot plot = { fit, design, work, figure, cells, INFINITY, -INFINITY };

  for (size_t k = 0; k < design->n_cells; k++)
    {
      cells[k] = ik_design_get_cell (design, k);
      plot.low = fmin (plot.low, find_quantile (design, &cells[k], TAIL) - 0.3);
      plot.high = fmax (plot.high, find_quantile (design, &cells[k], 1 - TAIL) + 0.3);
      ik_figure_add_panel (figure, design->n_cells > 1 ? design->cell_names[k] : "",
                           _ ("Interval (ms, log scale)"));
    }
  ik_figure_add_key (figure, _ ("Data"), IK_HISTOGRAM_STYLE);
  ik_figure_add_key (figure, _ (fit->model.title), part_styles[IK_PART_WHOLE]);
  if (fit->model.mixture)
    {
      ik_figure_add_key (figure, _ ("Fluent"), part_styles[IK_PART_FLUENT]);
      ik_figure_add_key (figure, _ ("Hesitation"), part_styles[IK_PART_HESITATION]);
    }
  return ik_work_for_each (work, design->n_cells, fill_panel, &plot, error)
             ? g_steal_pointer (&figure)
             : NULL;
}
