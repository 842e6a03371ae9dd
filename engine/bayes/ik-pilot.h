#pragma once

#include "base/ik-work.h"
#include "bayes/ik-likelihood.h"

/* The stand-in likelihoods of a set of IkEffects. */
typedef struct
{
  double *information, *pull;
} IkStandIn;

/* A rough fit by EM. It tells chains where to start, and tells the target how much the rows of a
 * writer or item say about its effects. A poor one costs speed, never correctness. */
typedef struct
{
  IkLikelihoodState *state; /* has each cell's sigmas and delta, and the coefficients */
  double *beta, *alpha;     /* per cell; beta is at the centre of the lag */
  double sd_writer, sd_alpha, sd_delta, sd_item;

  /* Per group: its share of the information on its writer's level. */
  double *share;
  /* A writer's level is u plus the betas of that writer's cells, weighted by their shares. An
   * item's is w. Each also has the coefficients times its profile, which holds the mean of every
   * regressor over its rows: the data fix those sums far better than their parts. */
  IkStandIn levels, items;
  double *writer_profile[IK_MOST_REGRESSORS], *item_profile[IK_MOST_REGRESSORS];
  IkStandIn logits, slowdowns; /* per group; the second is for log delta */
  IkStandIn slopes;            /* per writer */
  /* Per group, or NULL: what the pull on its writer's level gains as its logit rises by 1. The
   * logits' stand-ins then allow for the levels' following them. */
  double *tie;
  double regressor_sd[IK_MOST_REGRESSORS];

  /* A family is the items and betas that rows link, as those of one component. The data cannot
   * tell the mean of its items from its betas. Items and their profiles are centred in it. */
  size_t n_families;
  size_t *family_of_item, *family_of_cell;
  double *family_size;

  double *u;
  GPtrArray *arena;
} IkPilot;

/* Stands at the draw @guess instead, if that is given, which is for mixtures with row terms. Stops
 * refining once @work, which may be NULL, is cancelled. */
IkPilot *ik_pilot_new (const IkIntervalLayout *layout, const IkLikelihood *likelihood,
                       const double *guess, const IkWork *work);
void ik_pilot_free (IkPilot *self);
