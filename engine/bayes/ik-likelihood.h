#pragma once

#include "bayes/ik-design.h"
#include "bayes/ik-interval-model.h"
#include "vector/ik-vector.h"

/* The log likelihood of a design and its derivatives, given each group's and cell's parameters.
 * It knows nothing of priors, nor of the terms that add up to a group's mean. Immutable. */
typedef struct _IkLikelihood IkLikelihood;

typedef struct
{
  double n, mean, squares; /* rows, their mean on the model's scale, and squares about it */
} IkMoments;

typedef struct
{
  /* Set by the caller. */
  double sigma_fluent, sigma_disfluent, delta;
  /* Results: derivatives, and the expected number of hesitations. */
  double d_sigma_fluent, d_sigma_disfluent, d_delta, n_hesitations;
  /* Scratch. */
  double fluent_precision, disfluent_precision, odds_shift;
} IkCellState;

/* One thread's inputs, results and scratch. Per-group arrays are padded. */
typedef struct
{
  IkCellState *cells;
  double *mu, *logit;     /* set by the caller */
  double *d_mu, *d_logit; /* results */

  double *theta, *softplus, *sums, *log_sigmas;
  IkMixtureBlock *blocks;
  GPtrArray *arena;
} IkLikelihoodState;

/* Borrows its arguments. */
IkLikelihood *ik_likelihood_new (const IkIntervalModel *model, const IkDesign *design,
                                 const IkVector *vector);
void ik_likelihood_free (IkLikelihood *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkLikelihood, ik_likelihood_free)

/* One per group. */
const IkMoments *ik_likelihood_get_moments (const IkLikelihood *self);

IkLikelihoodState *ik_likelihood_state_new (const IkLikelihood *likelihood);
void ik_likelihood_state_free (IkLikelihoodState *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkLikelihoodState, ik_likelihood_state_free)

/* Up to a constant. */
double ik_likelihood_evaluate (const IkLikelihood *self, IkLikelihoodState *state);
