#pragma once

#include "bayes/ik-coordinates.h"
#include "bayes/ik-interval-target.h"
#include "bayes/ik-item-effects.h"
#include "bayes/ik-slopes.h"

typedef struct
{
  IkTarget target;
  const IkIntervalLayout *layout;
  const IkIntervalModel *model;
  const IkDesign *design;
  IkLikelihood *likelihood;
  IkPilot *pilot;
  IkCoordinates at;
} Target;

typedef struct
{
  GPtrArray *arena;
  IkLikelihoodState *state;
  double *softplus, *slope, *value, *d_value; /* per shared coordinate */
  double *deviation;                          /* per writer: the level less its prior mean */
  double *level_pull;
  IkEffects levels, logits, slowdowns;
  IkSlopes slopes;
  IkItemEffects items;
} Workspace;

/* A shared parameter, and the derivative by it. */
#define VALUE(slot, cell) work->value[ik_coordinates_locate (&self->at, IK_SLOT_##slot, cell)]
#define D_VALUE(slot, cell) work->d_value[ik_coordinates_locate (&self->at, IK_SLOT_##slot, cell)]

static inline gboolean
has (const Target *self, IkEffectSet set)
{
  return self->at.set_size[set] > 0;
}

/* Without a lag, phi stays 0. */
static inline double
get_beta (const Target *self, const Workspace *work, size_t cell)
{
  return VALUE (LEVEL, cell) - work->slopes.phi * work->slopes.lag_centre
         - (has (self, IK_SET_ITEMS) ? work->items.mean[self->pilot->family_of_cell[cell]] : 0);
}

/* The log prior of the shared parameters, once all is placed. Adds its derivatives. */
double ik_interval_target_add_priors (const Target *self, Workspace *work);
