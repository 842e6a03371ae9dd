#include "config.h"

#include "bayes/ik-posterior.h"

#include <math.h>

void
ik_posterior_free (IkPosterior *self)
{
  g_clear_pointer (&self->trace, ik_trace_unref);
  g_free (self->summaries);
  g_free (self->kept);
  g_free (self->energy);
  g_free (self);
}

gboolean
ik_posterior_is_reliable (const IkPosterior *self)
{
  return self->n_divergences == 0 && self->convergence.rhat <= IK_RHAT_LIMIT
         && self->convergence.ess_bulk >= IK_ESS_LIMIT
         && self->convergence.ess_tail >= IK_ESS_LIMIT;
}

IkSummary
ik_trace_summarise (const IkTrace *trace, size_t parameter, size_t n_draws)
{
  g_autofree double *draws = ik_trace_dup_draws (trace, parameter, n_draws);

  return ik_summarise (draws, ik_trace_get_n_chains (trace), n_draws);
}

/* Unlike fmin (), this lets a NaN through. */
static double
least (double a, double b)
{
  return isnan (a) || a < b ? a : b;
}

IkConvergence
ik_convergence_of (const IkSummary *summaries, size_t n)
{
  IkConvergence worst = { 0, INFINITY, INFINITY };

  for (size_t i = 0; i < n; i++)
    {
      worst.rhat = -least (-worst.rhat, -summaries[i].rhat);
      worst.ess_bulk = least (worst.ess_bulk, summaries[i].ess_bulk);
      worst.ess_tail = least (worst.ess_tail, summaries[i].ess_tail);
    }
  return worst;
}
