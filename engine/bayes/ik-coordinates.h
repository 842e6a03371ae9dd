#pragma once

#include "bayes/ik-pilot.h"

/* The shared parameters as they are sampled, positive ones first. */
typedef enum
{
  IK_SLOT_SIGMA, /* of the fluent component */
  IK_SLOT_SIGMA_DIFF,
  IK_SLOT_DELTA,
  IK_SLOT_SD_LEVEL, /* sd_writer, or the radius of IkSlopes */
  IK_SLOT_SD_ALPHA,
  IK_SLOT_SD_DELTA,
  IK_SLOT_SD_ITEM,
  IK_SLOT_LEVEL, /* beta, with what the mean lag and the mean item add to it */
  IK_SLOT_ALPHA,
  IK_SLOT_COEFFICIENT, /* per regressor */
  IK_SLOT_TURN,        /* of IkSlopes */
  IK_SLOT_SPARE,
  IK_N_SLOTS
} IkSlot;

/* The sets of effects (see IkEffects), each with a coordinate per effect. */
typedef enum
{
  IK_SET_LEVELS,
  IK_SET_LOGITS,
  IK_SET_SLOWDOWNS,
  IK_SET_SLOPES,
  IK_SET_ITEMS,
  IK_N_SETS
} IkEffectSet;

/* Where an interval model's parameters lie among the sampler's coordinates: the shared ones, and
 * then the effects. A shared parameter is unit * q + base or, if it must be positive,
 * unit * softplus (q) + base: like a log below its unit and straight above it. A plain log would
 * make the far side a wall that trajectories diverge against. Read-only. */
typedef struct
{
  size_t start[IK_N_SLOTS], size[IK_N_SLOTS];
  size_t set_start[IK_N_SETS], set_size[IK_N_SETS]; /* padded; 0 without the term */
  size_t n_positive, n_shared, n;
  double *unit, *base, *origin; /* per shared coordinate; the origin is the pilot's q */
} IkCoordinates;

IkCoordinates ik_coordinates_make (const IkIntervalLayout *layout, const IkPilot *pilot);
void ik_coordinates_clear (IkCoordinates *self);

/* A slot of one value serves every cell. */
static inline size_t
ik_coordinates_locate (const IkCoordinates *self, IkSlot slot, size_t cell)
{
  return self->start[slot] + (self->size[slot] > 1 ? cell : 0);
}
