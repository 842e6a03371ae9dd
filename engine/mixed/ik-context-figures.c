#include "config.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

#include "mixed/ik-context.h"
#include "mixed/ik-estimate-grid.h"
#include "stats/ik-order.h"

/* Of many residuals, a figure has an even sample and all of the most extreme. */
#define MOST_DOTS 400
#define N_EXTREMES 10
#define N_QUANTILES 60
#define RESIDUALS_HEIGHT_EM 16
/* An output folder gets the figures of this many features, from the top of their tables. */
#define MOST_FILES 60

static void
add_line (IkPanel *panel, double x0, double y0, double x1, double y1)
{
  IkLayer *line = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_LINE, IK_INK_MUTED }, 2);

  line->x[0] = x0;
  line->y[0] = y0;
  line->x[1] = x1;
  line->y[1] = y1;
}

static void
add_scatter (IkFigure *figure, const double *fitted, const double *residuals, const double *sorted,
             size_t n)
{
  IkPanel *panel = ik_figure_add_panel (figure, _ ("Against the fit"), _ ("Fitted value"));
  size_t step = (n + MOST_DOTS - 1) / MOST_DOTS, n_tail = MIN (N_EXTREMES, n - 1), n_dots = 0;
  size_t shown[MOST_DOTS + 2 * N_EXTREMES];
  double low = INFINITY, high = -INFINITY;
  IkLayer *dots;

  for (size_t i = 0, next = 0; i < n; i++)
    {
      if (i == next || residuals[i] < sorted[n_tail] || residuals[i] > sorted[n - 1 - n_tail])
        shown[n_dots++] = i;
      next += i == next ? step : 0;
      low = MIN (low, fitted[i]);
      high = MAX (high, fitted[i]);
    }
  panel->y.title = g_strdup (_ ("Residual, in SDs"));
  add_line (panel, low, 0, high, 0);
  dots = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, 0 }, n_dots);
  for (size_t i = 0; i < n_dots; i++)
    {
      dots->x[i] = fitted[shown[i]];
      dots->y[i] = residuals[shown[i]];
    }
}

/* The ranks are evenly spaced on the normal scale, which keeps every one in the tails. */
static void
add_quantiles (IkFigure *figure, const double *sorted, size_t n)
{
  IkPanel *panel = ik_figure_add_panel (figure, _ ("Against the normal"), _ ("Normal quantile"));
  double reach = -gsl_cdf_ugaussian_Pinv (0.5 / (double) n);
  IkLayer *dots;

  add_line (panel, -reach, -reach, reach, reach);
  dots = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, 0 }, MIN (n, N_QUANTILES));
  for (size_t i = 0, previous = G_MAXSIZE; i < dots->n; i++)
    {
      double z = reach * (2 * (double) i / (N_QUANTILES - 1) - 1);
      size_t rank = dots->n == n ? i : (size_t) ((double) n * gsl_cdf_ugaussian_P (z));

      if (rank == previous)
        continue;
      dots->x[i] = gsl_cdf_ugaussian_Pinv (((double) rank + 0.5) / (double) n);
      dots->y[i] = sorted[rank];
      previous = rank;
    }
}

IkFigure *
ik_residual_figure_new (const IkMixedModel *model)
{
  size_t n = model->design->n_rows;
  g_autofree double *fitted = g_new0 (double, n), *residuals = g_new0 (double, n), *sorted = NULL;
  double scale = 1 / sqrt (model->fit.var_residual);
  IkFigure *figure = ik_figure_new (2, RESIDUALS_HEIGHT_EM);

  ik_mixed_model_predict (model, fitted);
  for (size_t i = 0; i < n; i++)
    residuals[i] = (model->values[model->design->rows[i]] - fitted[i]) * scale;
  sorted = g_memdup2 (residuals, n * sizeof *residuals);
  ik_sort (sorted, n);
  add_scatter (figure, fitted, residuals, sorted, n);
  add_quantiles (figure, sorted, n);
  return figure;
}

/* NULL if no mean can be estimated. */
static IkFigure *
plot_means (const IkContext *self, size_t feature)
{
  g_autoptr (IkFigure) figure = ik_figure_new (1, ik_figure_fit_categories (self->n_levels));
  IkPanel *panel = ik_figure_add_panel (
      figure, NULL, ik_repeated_measures_name_feature (self->measures, feature));

  panel->y.categories = g_new0 (char *, self->n_levels + 1);
  for (size_t f = 0; f < self->layout.n_factors; f++)
    for (size_t level = 0; level < self->factors[f].levels->len; level++)
      {
        size_t row = self->factors[f].first_level + level;
        IkMixedEstimate mean = self->findings[feature].means[row];

        panel->y.categories[row] = g_strdup_printf (
            "%s[%s]", self->factors[f].name, (const char *) self->factors[f].levels->pdata[level]);
        if (!isnan (mean.value))
          ik_panel_add_range (panel, (int) f, row, mean.value,
                              ik_mixed_estimate_get_bound (mean, -1),
                              ik_mixed_estimate_get_bound (mean, 1));
      }
  return panel->layers->len > 0 ? g_steal_pointer (&figure) : NULL;
}

void
ik_context_add_row_figures (const IkContext *self, const size_t *order, IkResult *result)
{
  for (size_t row = 0; row < self->measures->features->len; row++)
    {
      const char *name = ik_repeated_measures_name_feature (self->measures, order[row]);
      IkFigure *means = plot_means (self, order[row]);
      IkFigure *residuals = self->findings[order[row]].residuals;
      IkProminence prominence = row < MOST_FILES ? IK_ITEM_FILE_ONLY : IK_ITEM_KEPT;
      g_autofree char *means_name = g_strdup_printf ("features/%s-means", name),
                      *means_title = g_strdup_printf (_ ("Marginal means of %s"), name),
                      *residuals_name = g_strdup_printf ("features/%s-residuals", name),
                      *residuals_title = g_strdup_printf (_ ("Residuals of %s"), name);

      if (means != NULL)
        ik_result_add (result,
                       (IkItem){ means_name, means_title,
                                 _ ("Lines are 95% intervals. The levels of the other "
                                    "factors have equal weights."),
                                 prominence, .figure = means, .of_table = "ranking", .row = row });
      if (residuals != NULL)
        ik_result_add (result,
                       (IkItem){ residuals_name, residuals_title,
                                 _ ("The model suits the data where the cloud has an even height "
                                    "and the quantiles follow their line. Of many sessions, a "
                                    "sample and the extremes are drawn."),
                                 prominence, .figure = ik_figure_ref (residuals),
                                 .of_table = "models", .row = row });
    }
}

void
ik_context_add_grid_figures (const IkTable *effects, IkResult *result)
{
  g_autoptr (IkEstimateGrid) grid = ik_estimate_grid_new (
      effects, &(IkGridColumns){ "label", "standardised", "standardised_lower",
                                 "standardised_upper", "significant", "yes" });
  IkGridLook look = { _ ("Effect, in SDs"), NAN, NAN,
                      .keys = { _ ("Significant"), _ ("Not significant") },
                      .pale_note = _ ("Only significant effects have colour") };

  if (grid == NULL)
    return;
  ik_estimate_grid_add_ranges (
      grid, &look,
      (IkItem){ "coefficients", _ ("Coefficients"),
                _ ("Each level against its factor’s reference, over the SD of the feature that the "
                   "factors leave. Lines are 95% intervals, not adjusted for their number.") },
      result);
  ik_estimate_grid_add_heat_map (
      grid, &look,
      (IkItem){ "heat-map", _ ("Features by terms"),
                _ ("Effects in SDs. Only the significant ones have colour, and a gap has no "
                   "estimate."),
                ik_estimate_grid_get_n_columns (grid) > 1 ? IK_ITEM_SHOWN : IK_ITEM_FOLDED },
      result);
}
