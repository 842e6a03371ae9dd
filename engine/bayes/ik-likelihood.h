#pragma once

#include "bayes/ik-interval-layout.h"
#include "vector/ik-vector.h"

/* The log likelihood of a design and its derivatives, given each group's and cell's parameters and
 * the row terms. It knows nothing of priors, nor of what adds up to a group's mean. Immutable. */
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
  double fluent_precision, disfluent_precision, log_sigma_ratio;
} IkCellState;

/* One thread's inputs, results and scratch. The caller sets what the model has of each first line,
 * and gets the derivatives in the second. Arrays are padded. */
typedef struct
{
  IkCellState *cells;
  /* Per group. Where writers have their own delta, the cell's is not read, and its derivative is
   * that for a shift of all. The slope is that on the lag, less ik_likelihood_get_lag_centre (). */
  double *mu, *logit, *delta, *slope;
  double *d_mu, *d_logit, *d_delta, *d_slope;
  /* Per item, and per regressor; that of the lag is not used. */
  double *item, *coefficient;
  double *d_item, *d_coefficient;

  double *theta, *softplus, *sums, *log_sigmas;
  double *residual_sums, *rest, *shares, *scores, *item_lanes;
  IkMixtureBlock *blocks;
  IkTermBlock *term_blocks;
  GPtrArray *arena;
} IkLikelihoodState;

/* Borrows its arguments. */
IkLikelihood *ik_likelihood_new (const IkIntervalLayout *layout, const IkVector *vector);
void ik_likelihood_free (IkLikelihood *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkLikelihood, ik_likelihood_free)

/* One per group. */
const IkMoments *ik_likelihood_get_moments (const IkLikelihood *self);

/* About the mean lag, and never under 1. */
double ik_likelihood_get_lag_centre (const IkLikelihood *self);
/* A regressor as the likelihood has it, with the lag centred. */
double ik_likelihood_get_regressor (const IkLikelihood *self, size_t regressor, size_t value);

IkLikelihoodState *ik_likelihood_state_new (const IkLikelihood *likelihood);
void ik_likelihood_state_free (IkLikelihoodState *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkLikelihoodState, ik_likelihood_state_free)

/* Up to a constant. */
double ik_likelihood_evaluate (const IkLikelihood *self, IkLikelihoodState *state);
