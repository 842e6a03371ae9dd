#include "config.h"

#include "analyses/ik-distribution-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "figure/ik-histogram.h"
#include "stats/ik-density.h"
#include "stats/ik-order.h"

#define N_DENSITY_POINTS 160
#define MOST_DENSITY_VALUES 20000
#define MOST_OUTLIERS 150

static const IkStyle density_style = { IK_MARK_LINE, 0 }, threshold_style = { IK_MARK_RULE, 1, 1 };

typedef struct
{
  const double *values;
  size_t n;
} Group;

/* A log axis has no place for values of 0 or less. */
static Group
get_group (const IkDistributions *self, size_t index, gboolean logarithmic)
{
  Group group = { self->grouped.values + self->grouped.starts[index],
                  self->grouped.starts[index + 1] - self->grouped.starts[index] };
  size_t n_skipped = logarithmic ? ik_count_below (group.values, group.n, G_MINDOUBLE) : 0;

  return (Group){ group.values + n_skipped, group.n - n_skipped };
}

/* Of the values on the axis, or of evenly spaced quantiles of them; scaled to their share of all.
 */
static void
add_density (IkPanel *panel, Group group)
{
  size_t first = ik_count_below (group.values, group.n, panel->x.low);
  size_t n_shown =
      ik_count_below (group.values, group.n, nextafter (panel->x.high, INFINITY)) - first;
  size_t n = MIN (n_shown, MOST_DENSITY_VALUES);
  g_autofree double *sample = g_new (double, n + 1);
  IkLayer *curve = ik_panel_add_layer (panel, density_style, N_DENSITY_POINTS);

  for (size_t i = 0; i < n; i++)
    {
      double value = group.values[first + (2 * i + 1) * n_shown / (2 * n)];

      sample[i] = panel->x.logarithmic ? log (value) : value;
    }
  if (n < 3 || !ik_kernel_density (sample, n, N_DENSITY_POINTS, curve->x, curve->y))
    curve->n = 0;
  for (size_t i = 0; i < curve->n; i++)
    {
      curve->x[i] = panel->x.logarithmic ? exp (curve->x[i]) : curve->x[i];
      curve->y[i] *= (double) n_shown / (double) group.n;
    }
}

static gboolean
shows_threshold (const IkDistributions *self, const IkAxis *axis)
{
  return self->threshold > axis->low && self->threshold < axis->high;
}

/* Intervals have so long a tail that a raw axis stops where most groups have 95% of them. */
static IkAxis
choose_axis (const IkDistributions *self, gboolean logarithmic)
{
  IkAxis axis = { .low = INFINITY, .high = -INFINITY, .logarithmic = logarithmic };
  double reach = logarithmic ? 0.999 : 0.95, highest = -INFINITY;

  for (size_t g = 0; g < self->n_groups; g++)
    {
      Group group = get_group (self, g, logarithmic);

      axis.low = fmin (axis.low, ik_quantile (group.values, group.n,
                                              self->are_ms && logarithmic ? 1 - reach : 0));
      axis.high = fmax (axis.high, ik_quantile (group.values, group.n, self->are_ms ? reach : 1));
      highest = fmax (highest, ik_quantile (group.values, group.n, 1));
    }
  if (self->threshold < highest)
    axis.high = fmax (axis.high, 1.1 * self->threshold);
  return axis;
}

static void
add_panel (IkFigure *figure, const IkDistributions *self, size_t index, IkAxis axis)
{
  Group group = get_group (self, index, axis.logarithmic), all = get_group (self, index, FALSE);
  IkPanel *panel = ik_figure_add_panel (figure, self->n_groups > 1 ? self->names[index] : "", NULL);

  panel->x = axis;
  panel->x.title = axis.logarithmic ? g_strdup_printf (_ ("%s (log scale)"), self->column)
                                    : g_strdup (self->column);
  panel->y = (IkAxis){ g_strdup (_ ("Density")), .low = 0, .high = NAN, .unlabelled = TRUE };
  if (group.n == 0)
    return;
  ik_panel_add_histogram (
      panel, &(IkHistogramData){ group.values, NULL, group.n, (double) group.n, self->are_ms });
  add_density (panel, group);
  if (!shows_threshold (self, &axis))
    return;
  ik_panel_add_layer (panel, threshold_style, 1)->x[0] = self->threshold;
  panel->note = g_strdup_printf (
      _ ("%.1f%% pauses"),
      100 - 100.0 * (double) ik_count_below (all.values, all.n, self->threshold) / (double) all.n);
}

IkFigure *
ik_distributions_plot (const IkDistributions *self, gboolean logarithmic)
{
  IkAxis axis = choose_axis (self, logarithmic);
  g_autofree char *number = ik_format_number (self->threshold);
  g_autofree char *label = g_strdup_printf (_ ("Pause threshold, %s"), number);
  IkFigure *figure;

  if (!(axis.high > axis.low && isfinite (axis.high - axis.low)))
    return NULL;
  figure = ik_figure_new (0, self->n_groups > 1 ? 13 : 17);
  ik_figure_add_key (figure, _ ("Histogram"), IK_HISTOGRAM_STYLE);
  ik_figure_add_key (figure, _ ("Density"), density_style);
  if (shows_threshold (self, &axis))
    ik_figure_add_key (figure, label, threshold_style);
  for (size_t g = 0; g < self->n_groups; g++)
    add_panel (figure, self, g, axis);
  return figure;
}

/* Evenly spaced ones if there are many, always with the first and last. */
static void
add_outliers (IkPanel *panel, const double *values, size_t n, size_t row)
{
  IkLayer *points =
      ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, IK_INK_MUTED }, MIN (n, MOST_OUTLIERS));

  for (size_t i = 0; i < points->n; i++)
    {
      points->x[i] = values[i > 0 ? i * (n - 1) / (points->n - 1) : 0];
      points->y[i] = (double) row;
    }
}

/* Tukey's: the whiskers reach the furthest values within 1.5 box lengths, on the scale shown. */
const IkLayer *
ik_panel_add_box (IkPanel *panel, const double *sorted, size_t n, size_t row, int ink)
{
  Group group = { sorted, n };
  double lower = ik_quantile (group.values, group.n, 0.25),
         upper = ik_quantile (group.values, group.n, 0.75);
  double factor = pow (upper / lower, 1.5), reach = 1.5 * (upper - lower);
  size_t first =
      ik_count_below (group.values, group.n, panel->x.logarithmic ? lower / factor : lower - reach);
  size_t end =
      ik_count_below (group.values, group.n,
                      nextafter (panel->x.logarithmic ? upper * factor : upper + reach, INFINITY));
  const double places[] = { group.values[first], lower, ik_quantile (group.values, group.n, 0.5),
                            upper, group.values[MAX (end, 1) - 1] };
  IkLayer *box = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_BOX, ink }, G_N_ELEMENTS (places));

  for (size_t i = 0; i < box->n; i++)
    {
      box->x[i] = places[i];
      box->y[i] = (double) row;
    }
  return box;
}

static void
add_box (IkPanel *panel, Group group, size_t row)
{
  const IkLayer *box = ik_panel_add_box (panel, group.values, group.n, row, 0);
  size_t end = ik_count_below (group.values, group.n, nextafter (box->x[box->n - 1], INFINITY));

  add_outliers (panel, group.values, ik_count_below (group.values, group.n, box->x[0]), row);
  add_outliers (panel, group.values + end, group.n - end, row);
}

IkFigure *
ik_distributions_plot_boxes (const IkDistributions *self)
{
  IkFigure *figure = ik_figure_new (1, ik_figure_fit_categories (self->n_groups) + 1);
  g_autofree char *title =
      g_strdup_printf (self->are_ms ? _ ("%s (log scale)") : "%s", self->column);
  IkPanel *panel = ik_figure_add_panel (figure, NULL, title);

  panel->x.logarithmic = self->are_ms;
  panel->y.categories = g_strdupv (self->names);
  for (size_t g = 0; g < self->n_groups; g++)
    if (get_group (self, g, self->are_ms).n > 0)
      add_box (panel, get_group (self, g, self->are_ms), g);
  return figure;
}
