#pragma once

#include "bayes/ik-trace.h"
#include "stats/ik-diagnostics.h"

/* The limits within which a fit is reliable (Vehtari et al. 2021). */
#define IK_RHAT_LIMIT 1.01
#define IK_ESS_LIMIT 400

/* The worst of each diagnostic over the population parameters; NaN if any lacks it. */
typedef struct
{
  double rhat, ess_bulk, ess_tail;
} IkConvergence;

/* A finished run. Read-only. */
typedef struct
{
  IkTrace *trace;
  size_t n_chains, n_draws; /* per chain */
  IkSummary *summaries;     /* per population parameter */
  IkConvergence convergence;

  /* Whole draws, effects included: kept[value * n_kept + draw]. A run that had to go on keeps an
   * evenly thinned set, so that its memory does not grow. */
  double *kept;
  size_t n_kept;

  double *energy; /* of every draw, chain after chain */
  size_t n_divergences, n_restarts;
  double mean_leapfrogs, lowest_ebfmi, wall_s;
  gboolean separate_modes;
} IkPosterior;

void ik_posterior_free (IkPosterior *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkPosterior, ik_posterior_free)

gboolean ik_posterior_is_reliable (const IkPosterior *self);

static inline const double *
ik_posterior_get_kept (const IkPosterior *self, size_t value)
{
  return self->kept + value * self->n_kept;
}

IkSummary ik_trace_summarise (const IkTrace *trace, size_t parameter, size_t n_draws);
IkConvergence ik_convergence_of (const IkSummary *summaries, size_t n);
