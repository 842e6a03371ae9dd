#pragma once

#include "bayes/ik-pilot.h"

/* A pilot that is being fitted. */
typedef struct
{
  const IkIntervalLayout *layout;
  const IkIntervalModel *model;
  const IkDesign *design;
  const IkLikelihood *likelihood;
  const IkMoments *moments;
  IkPilot *pilot;
  /* Scratch: per group, per group, and two per group or item. */
  double *score, *information, *totals;
  double *regressor_squares[IK_MOST_REGRESSORS]; /* per group, over its rows */
} IkPilotFit;

/* Evaluates the likelihood where the pilot stands, with every mean moved by @mu_shift. */
void ik_pilot_fit_evaluate (IkPilotFit *fit, double mu_shift);
/* The same unmoved, leaving each group's score for its mean, and the information it would hold if
 * its hesitations were known. */
void ik_pilot_fit_score_means (IkPilotFit *fit);

/* Items and regressors: before the first round, in each, and once the levels are anchored. */
void ik_pilot_fit_start_terms (IkPilotFit *fit, GPtrArray *scratch);
void ik_pilot_fit_update_terms (IkPilotFit *fit);
void ik_pilot_fit_anchor_terms (IkPilotFit *fit);

/* Moves a mixture's pilot to a draw. */
void ik_pilot_fit_adopt (IkPilotFit *fit, const double *draw);

static inline IkStandIn
ik_stand_in_make (GPtrArray *arena, size_t n)
{
  return (IkStandIn){ ik_arena_doubles (arena, n), ik_arena_doubles (arena, n) };
}
