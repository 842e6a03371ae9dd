#include "config.h"

#include "analyses/ik-trace-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "bayes/ik-sampler.h"
#include "stats/ik-density.h"

#define N_DENSITY_POINTS 96
#define MOST_KEYS 6
#define N_GLIMPSED 5
#define FEWEST_DIAGNOSED_DRAWS 20

/* The rows of a chain that its density and the y axis go by. During warm-up those are its latter
 * half, since the walk from the starting point would flatten everything after it. */
static size_t
find_first_settled (size_t n_rows, size_t n_warmup)
{
  return n_rows >= n_warmup + 100 ? n_warmup : MIN (n_rows / 2, n_warmup);
}

static void
add_chain (IkPanel *path, IkPanel *density, const IkTraceChoice *choice, size_t parameter,
           size_t chain)
{
  size_t n_warmup = ik_trace_get_n_warmup (choice->trace);
  size_t n_rows = ik_trace_count_rows (choice->trace, chain);
  size_t first = choice->with_warmup ? 0 : MIN (n_warmup, n_rows);
  size_t settled = MAX (first, find_first_settled (n_rows, n_warmup));
  const double *series = ik_trace_get_series (choice->trace, chain, parameter);
  IkLayer *line =
      ik_panel_add_layer (path, (IkStyle){ IK_MARK_TRACE, (int) chain }, n_rows - first);
  IkLayer *curve = ik_panel_add_layer (density, IK_CHAIN_STYLE (chain), N_DENSITY_POINTS);

  for (size_t i = 0; i < line->n; i++)
    {
      line->x[i] = (double) i + 1;
      line->y[i] = series[first + i];
    }
  for (size_t row = settled; row < n_rows; row++)
    {
      path->y.low = series[row] >= path->y.low ? path->y.low : series[row];
      path->y.high = series[row] <= path->y.high ? path->y.high : series[row];
    }
  /* The axis grows in whole steps, so that a running trace does not slide. */
  while (path->x.high < (double) line->n)
    path->x.high += choice->with_warmup ? IK_FIRST_DRAWS : 1;
  if (n_rows - settled < 10
      || !ik_kernel_density (series + settled, n_rows - settled, N_DENSITY_POINTS, curve->x,
                             curve->y))
    curve->n = 0;
}

static void
add_row (IkFigure *figure, const IkTraceChoice *choice, size_t index)
{
  const IkParameter *parameter = ik_trace_get_parameter (choice->trace, index);
  size_t n_warmup = ik_trace_get_n_warmup (choice->trace);
  IkPanel *path = ik_figure_add_panel (figure, parameter->title,
                                       choice->with_warmup ? _ ("Iteration") : _ ("Draw"));
  IkPanel *density = ik_figure_add_panel (figure, NULL, _ ("Posterior density"));

  path->note = g_strdup (parameter->scale);
  path->width_share = 2;
  path->x.low = 0;
  path->x.high = choice->with_warmup ? (double) n_warmup + IK_FIRST_DRAWS : 1;
  density->y.low = 0;
  density->y.unlabelled = TRUE;
  if (choice->with_warmup)
    {
      IkLayer *shade = ik_panel_add_layer (path, (IkStyle){ IK_MARK_SHADE, IK_INK_MUTED }, 2);

      shade->x[0] = 0;
      shade->x[1] = (double) n_warmup;
    }
  for (size_t chain = 0; chain < ik_trace_get_n_chains (choice->trace); chain++)
    add_chain (path, density, choice, index, chain);
  if (choice->summaries != NULL)
    {
      g_autofree char *rhat = ik_format_fixed (choice->summaries[index].rhat, 3);
      g_autofree char *ess = ik_format_fixed (choice->summaries[index].ess_bulk, 0);

      density->note = g_strdup_printf (_ ("R-hat %s · ESS %s"), rhat, ess);
    }
}

void
ik_figure_add_chain_keys (IkFigure *figure, size_t n_chains)
{
  for (size_t chain = 0; chain < n_chains && n_chains <= MOST_KEYS; chain++)
    {
      g_autofree char *label = g_strdup_printf (_ ("Chain %zu"), chain + 1);

      ik_figure_add_key (figure, label, IK_CHAIN_STYLE (chain));
    }
}

IkFigure *
ik_trace_figure_new (const IkTraceChoice *choice)
{
  IkFigure *figure = ik_figure_new (2, 7.6);

  ik_figure_add_chain_keys (figure, ik_trace_get_n_chains (choice->trace));
  if (choice->with_warmup)
    ik_figure_add_key (figure, _ ("Warm-up"), (IkStyle){ IK_MARK_SHADE, IK_INK_MUTED });
  for (size_t i = 0; i < choice->n_parameters; i++)
    add_row (figure, choice, choice->parameters[i]);
  return figure;
}

/* Families take turns, so that many cells of one do not crowd out the others. */
static size_t
choose_glimpsed (const IkTrace *trace, size_t *chosen)
{
  size_t n_chosen = 0;

  for (size_t turn = 0; turn < 2 * N_GLIMPSED; turn++)
    for (size_t p = 0, rank = 0; p < ik_trace_get_n_parameters (trace) && n_chosen < N_GLIMPSED;
         p++)
      {
        const IkParameter *parameter = ik_trace_get_parameter (trace, p);

        rank = p > 0 && parameter->family == ik_trace_get_parameter (trace, p - 1)->family
                   ? rank + 1
                   : 0;
        if (rank + (parameter->leads ? 0 : N_GLIMPSED) == turn && rank < N_GLIMPSED)
          chosen[n_chosen++] = p;
      }
  return n_chosen;
}

IkGlimpse *
ik_glimpse_new (const IkTrace *trace, GCancellable *cancellable)
{
  size_t n_parameters = ik_trace_get_n_parameters (trace), chosen[N_GLIMPSED];
  IkGlimpse self = { .convergence = { NAN, NAN, NAN }, .n_draws = ik_trace_count_draws (trace) };
  g_autofree IkSummary *summaries =
      self.n_draws >= FEWEST_DIAGNOSED_DRAWS ? g_new (IkSummary, n_parameters) : NULL;

  for (size_t p = 0; p < n_parameters && summaries != NULL; p++)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      summaries[p] = ik_trace_summarise (trace, p, self.n_draws);
    }
  if (summaries != NULL)
    self.convergence = ik_convergence_of (summaries, n_parameters);
  self.figure = ik_trace_figure_new (
      &(IkTraceChoice){ trace, chosen, choose_glimpsed (trace, chosen), summaries, TRUE });
  return g_memdup2 (&self, sizeof self);
}

void
ik_glimpse_free (IkGlimpse *self)
{
  ik_figure_unref (self->figure);
  g_free (self);
}
