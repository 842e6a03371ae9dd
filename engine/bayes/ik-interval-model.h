#pragma once

#include "bayes/ik-prior.h"

/* Keeps the fluent component from collapsing onto tied values: loggers round to 1, 8 or 16 ms. */
#define IK_SIGMA_FLOOR 0.05

/* What priors are stated on, in the order in which a methods section lists them. */
typedef enum
{
  IK_PRIOR_BETA,
  IK_PRIOR_DELTA,
  IK_PRIOR_ALPHA, /* the logit of theta */
  IK_PRIOR_PHI,
  IK_PRIOR_FIRST,
  IK_PRIOR_B, /* per SD of its covariate */
  IK_PRIOR_SIGMA,
  IK_PRIOR_SIGMA_DIFF,
  IK_PRIOR_SD_WRITER,
  IK_PRIOR_SD_ALPHA,
  IK_PRIOR_SD_DELTA,
  IK_PRIOR_SD_PHI,
  IK_PRIOR_SD_ITEM,
  IK_N_PRIORS
} IkPriorRole;

const char *ik_prior_role_get_name (IkPriorRole role);
gboolean ik_prior_role_is_positive (IkPriorRole role);

/* One setting of the family of interval models. For writer i, item j and cell k, with x the
 * interval or its log and mu = beta[k] + u[i] + w[j] + phi[i] lag + covariates:
 *
 *   x ~ (1 - theta[k,i]) Normal (mu, sigma_fluent[k])
 *       + theta[k,i] Normal (mu + delta[k,i], sigma_disfluent[k])
 *
 * Without the mixture only the first component is left, and its SD is called sigma. A term is left
 * out where the design lacks its column. */
typedef struct
{
  const char *name;
  const char *title, *description; /* untranslated */
  gboolean logged, mixture, beta_by_cell, sigma_by_cell;
  gboolean items, lag;
  gboolean theta_by_writer, delta_by_writer; /* mixtures only */
  IkPrior priors[IK_N_PRIORS];
} IkIntervalModel;

/* NULL past the last, or for an unknown name. */
const IkIntervalModel *ik_interval_model_get_nth (size_t index);
const IkIntervalModel *ik_interval_model_find (const char *name);

/* The distribution of an interval, on the model's scale. */
typedef struct
{
  double mu, sigma_fluent;
  double logit, delta, sigma_disfluent; /* mixtures only; logit is that of theta */
} IkComponents;
