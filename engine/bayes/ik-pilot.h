#pragma once

#include "base/ik-work.h"
#include "bayes/ik-likelihood.h"

/* A rough fit by EM. It tells chains where to start, and tells the target how much each writer's
 * rows say about that writer's effects. A poor one costs speed, never correctness. */
typedef struct
{
  IkLikelihoodState *state; /* has each cell's sigmas and delta */
  double *beta, *alpha;     /* per cell */
  double sd_writer, sd_alpha;

  /* Per group: its share of the information on its writer's level. */
  double *share;
  /* The stand-in likelihoods of IkEffects, for each writer's level and each group's logit. A
   * writer's level is u plus the betas of that writer's cells, weighted by their shares. */
  double *level_information, *level_pull;
  double *logit_information, *logit_pull;

  double *u;
  GPtrArray *arena;
} IkPilot;

/* Stops refining once @work, which may be NULL, is cancelled. */
IkPilot *ik_pilot_new (const IkIntervalModel *model, const IkDesign *design,
                       const IkLikelihood *likelihood, const IkWork *work);
void ik_pilot_free (IkPilot *self);
