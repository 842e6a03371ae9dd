#include "config.h"

#include "analyses/ik-sampler-checks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-trace-figure.h"
#include "base/ik-text.h"
#include "stats/ik-density.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"

#define FEWEST_DRAWS 40
#define MOST_SHOWN 6
#define MOST_PAIRED 4
#define MOST_POINTS 600
#define N_RANK_BINS ((size_t) 10)
#define N_LAGS 21
#define N_DENSITY_POINTS 96

typedef struct
{
  const IkPosterior *posterior;
  size_t n;       /* draws of all chains */
  size_t *chosen; /* the lowest ESS first */
  size_t n_chosen;
} Slowest;

static int
compare_slowest_first (const void *a, const void *b, void *data)
{
  const IkSummary *summaries = data;
  double first = summaries[*(const size_t *) a].ess_bulk,
         second = summaries[*(const size_t *) b].ess_bulk;

  return (first > second) - (first < second);
}

static double *
dup_draws (const Slowest *self, size_t place)
{
  return ik_trace_dup_draws (self->posterior->trace, self->chosen[place], self->posterior->n_draws);
}

static const char *
name_parameter (const Slowest *self, size_t place)
{
  return ik_trace_get_parameter (self->posterior->trace, self->chosen[place])->symbol;
}

static void
draw_ranks (IkPanel *panel, const double *draws, size_t n_chains, size_t n_draws)
{
  size_t n = n_chains * n_draws;
  g_autofree double *sorted = g_memdup2 (draws, n * sizeof *draws);

  ik_sort (sorted, n);
  panel->x.low = panel->y.low = 0;
  panel->x.high = 100;
  panel->y.high = 2;
  for (size_t chain = 0; chain < n_chains; chain++)
    {
      IkLayer *steps = ik_panel_add_layer (panel, IK_CHAIN_STYLE (chain), 2 * N_RANK_BINS);
      double heights[N_RANK_BINS] = { 0 };

      for (size_t s = 0; s < n_draws; s++)
        heights[ik_count_below (sorted, n, draws[chain * n_draws + s]) * N_RANK_BINS / n] +=
            N_RANK_BINS / (double) n_draws;
      for (size_t i = 0; i < steps->n; i++)
        {
          size_t edge = (i + 1) / 2;

          steps->x[i] = 100 * (double) edge / N_RANK_BINS;
          steps->y[i] = heights[i / 2];
          panel->y.high = fmax (panel->y.high, 1.05 * steps->y[i]);
        }
    }
}

static void
draw_autocorrelations (IkPanel *panel, const double *draws, size_t n_chains, size_t n_draws)
{
  panel->x.low = 0;
  panel->x.high = N_LAGS - 1;
  panel->y.high = 1;
  for (size_t chain = 0; chain < n_chains; chain++)
    {
      IkLayer *line = ik_panel_add_layer (panel, IK_CHAIN_STYLE (chain), N_LAGS);

      ik_autocorrelate (draws + chain * n_draws, n_draws, N_LAGS, line->y);
      for (size_t lag = 0; lag < N_LAGS; lag++)
        line->x[lag] = (double) lag;
    }
}

static IkFigure *
plot_by_chain (const Slowest *self, const char *x_title,
               void (*draw) (IkPanel *panel, const double *draws, size_t n_chains, size_t n_draws))
{
  IkFigure *figure = ik_figure_new (0, 10);

  ik_figure_add_chain_keys (figure, self->posterior->n_chains);
  for (size_t i = 0; i < self->n_chosen; i++)
    {
      g_autofree double *draws = dup_draws (self, i);

      draw (ik_figure_add_panel (figure, name_parameter (self, i), x_title), draws,
            self->posterior->n_chains, self->posterior->n_draws);
    }
  return figure;
}

/* Only a figure's last row has titles under it, so each panel names its x above. */
static IkFigure *
plot_pairs (const Slowest *self)
{
  IkFigure *figure = ik_figure_new (0, 13);

  for (size_t a = 0; a < MIN (self->n_chosen, MOST_PAIRED); a++)
    for (size_t b = a + 1; b < MIN (self->n_chosen, MOST_PAIRED); b++)
      {
        g_autofree double *x = dup_draws (self, a), *y = dup_draws (self, b);
        g_autofree char *title = g_strdup_printf (_ ("By %s"), name_parameter (self, a));
        g_autofree char *r = ik_format_fixed (ik_correlate (x, y, self->n, FALSE).r, 2);
        IkPanel *panel = ik_figure_add_panel (figure, title, NULL);
        IkLayer *points =
            ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, 0 }, MIN (self->n, MOST_POINTS));

        panel->y.title = g_strdup (name_parameter (self, b));
        panel->note = g_strdup_printf (_ ("r = %s"), r);
        for (size_t i = 0; i < points->n; i++)
          {
            points->x[i] = x[i * self->n / points->n];
            points->y[i] = y[i * self->n / points->n];
          }
      }
  return figure;
}

static void
add_density (IkFigure *figure, const char *label, IkStyle style, const double *values, size_t n)
{
  IkLayer *curve = ik_panel_add_layer (figure->panels->pdata[0], style, N_DENSITY_POINTS);

  if (!ik_kernel_density (values, n, N_DENSITY_POINTS, curve->x, curve->y))
    curve->n = 0;
  ik_figure_add_key (figure, label, style);
}

static IkFigure *
plot_energy (const Slowest *self)
{
  const IkPosterior *posterior = self->posterior;
  IkFigure *figure = ik_figure_new (1, 13);
  IkPanel *panel = ik_figure_add_panel (figure, "", _ ("Energy, less its chain’s mean"));
  g_autofree double *levels = g_new (double, self->n), *changes = g_new (double, self->n);
  g_autofree char *ebfmi = ik_format_fixed (posterior->lowest_ebfmi, 2);
  size_t n_changes = 0;

  for (size_t first = 0; first < self->n; first += posterior->n_draws)
    {
      const double *energy = posterior->energy + first;
      double mean = ik_moments_of (energy, posterior->n_draws).mean;

      for (size_t s = 0; s < posterior->n_draws; s++)
        levels[first + s] = energy[s] - mean;
      for (size_t s = 1; s < posterior->n_draws; s++)
        changes[n_changes++] = energy[s] - energy[s - 1];
    }
  panel->y = (IkAxis){ g_strdup (_ ("Density")), .low = 0, .high = NAN, .unlabelled = TRUE };
  panel->note = g_strdup_printf (_ ("Lowest E-BFMI %s"), ebfmi);
  add_density (figure, _ ("Over all draws"), (IkStyle){ IK_MARK_AREA, IK_INK_MUTED }, levels,
               self->n);
  add_density (figure, _ ("From one draw to the next"), (IkStyle){ IK_MARK_LINE, 0 }, changes,
               n_changes);
  return figure;
}

void
ik_sampler_checks_fill (IkResult *part, const IkPosterior *posterior)
{
  size_t n_parameters = ik_trace_get_n_parameters (posterior->trace);
  g_autofree size_t *chosen = g_new0 (size_t, n_parameters);
  Slowest self = { posterior, posterior->n_chains * posterior->n_draws, chosen,
                   MIN (n_parameters, MOST_SHOWN) };

  if (posterior->n_draws < FEWEST_DRAWS)
    return;
  for (size_t p = 0; p < n_parameters; p++)
    chosen[p] = p;
  g_qsort_with_data (chosen, (int) n_parameters, sizeof *chosen, compare_slowest_first,
                     posterior->summaries);
  ik_result_add (part, (IkItem){ "ranks", _ ("Ranks by chain"),
                                 _ ("The parameters with the lowest ESS. Chains that agree all "
                                    "stay near 1; if one leans to a side, draw more."),
                                 IK_ITEM_FOLDED,
                                 .figure = plot_by_chain (&self, _ ("Percentile among all chains"),
                                                          draw_ranks) });
  ik_result_add (
      part, (IkItem){ "autocorrelation", _ ("Autocorrelation of the draws"),
                      _ ("The parameters with the lowest ESS. A slow fall to 0 biases nothing, but "
                         "needs more draws."),
                      IK_ITEM_FOLDED,
                      .figure = plot_by_chain (&self, _ ("Draws apart"), draw_autocorrelations) });
  ik_result_add (part,
                 (IkItem){ "pairs", _ ("Pairs of parameters"),
                           _ ("The parameters with the lowest ESS. A thin ridge means that the "
                              "data cannot tell two apart: simplify the model, or narrow a prior."),
                           IK_ITEM_FOLDED, .figure = plot_pairs (&self) });
  ik_result_add (part, (IkItem){ "energy", _ ("Energy"),
                                 _ ("If the line is much narrower than the area, the chains reach "
                                    "the tails slowly: draw more, or narrow the priors on SDs."),
                                 IK_ITEM_FOLDED, .figure = plot_energy (&self) });
}
