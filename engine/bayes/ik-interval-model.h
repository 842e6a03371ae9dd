#pragma once

#include "bayes/ik-prior.h"

/* Keeps the fluent component from collapsing onto tied values: loggers round to 1, 8 or 16 ms. */
#define IK_SIGMA_FLOOR 0.05

/* One setting of the family of interval models. For writer i and cell k, with x the interval or
 * its log and mu = beta[k] + u[i]:
 *
 *   x ~ (1 - theta[k,i]) Normal (mu, sigma_fluent[k])
 *       + theta[k,i] Normal (mu + delta[k], sigma_disfluent[k])
 *
 * Without the mixture only the first component is left, and its SD is called sigma. */
typedef struct
{
  const char *name;
  const char *title, *description; /* untranslated */
  gboolean logged, mixture, beta_by_cell, sigma_by_cell;
  IkPrior beta, sigma, sd_writer, delta, sigma_diff, alpha, sd_alpha;
} IkIntervalModel;

/* NULL past the last, or for an unknown name. */
const IkIntervalModel *ik_interval_model_get_nth (size_t index);
const IkIntervalModel *ik_interval_model_find (const char *name);

/* The distribution of one writer's intervals in one cell, on the model's scale. */
typedef struct
{
  double mu, sigma_fluent;
  double logit, delta, sigma_disfluent; /* mixtures only; logit is that of theta */
} IkComponents;
