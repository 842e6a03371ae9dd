#pragma once

#include "bayes/ik-pilot.h"

/* The item effects w. The data fix their differences well, but their mean in a family (see IkPilot)
 * only together with beta. So the likelihood gets them centred, the sampled level takes in their
 * mean, and that mean is stretched from the width that @effects gives it to that of its prior.
 * One thread's. */
typedef struct
{
  const IkPilot *pilot;
  const IkVector *vector;
  size_t n_items, n_regressors;
  IkEffects effects; /* the caller sets sd and z */

  /* Per family. */
  double *mean;   /* of w, out of ik_item_effects_place () */
  double *d_mean; /* the caller's, for ik_item_effects_differentiate () */
  double *information, *raw_mean, *stretch;
  double *direct; /* per item */
} IkItemEffects;

/* Its arrays live in @arena. */
IkItemEffects ik_item_effects_make (const IkIntervalLayout *layout, const IkPilot *pilot,
                                    const IkVector *vector, IkEffects effects, GPtrArray *arena);

/* Writes the effects less their family's mean, and returns their log prior with its Jacobian. */
double ik_item_effects_place (IkItemEffects *self, const double *coefficients, double *centred);

/* Writes d / d z, adds to the coefficients' derivatives, and returns d / d sd. */
double ik_item_effects_differentiate (IkItemEffects *self, const double *d_centred,
                                      double *d_coefficients, double *d_z);
