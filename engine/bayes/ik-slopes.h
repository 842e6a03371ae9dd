#pragma once

#include "bayes/ik-interval-model.h"
#include "vector/ik-vector.h"

/* Each writer's slope on the lag, phi[i]. As the lag is far from 0, that and u[i] are nearly
 * collinear. So the sampler has m[i] = u[i] + (phi[i] - phi) lag_centre, whose SD is a radius, and
 * then phi[i] given m[i]. An angle parts the radius into sd_writer and sd_phi. One thread's. */
typedef struct
{
  const IkIntervalModel *model;
  const IkVector *vector;
  double lag_centre;

  /* Set by the caller, as are the z and the score of @effects, whose values are phi[i]. */
  double phi, radius;
  double turn; /* the logit of the angle's place in its range; 0 makes the two parts equal */
  const double *m;
  IkEffects effects;

  double sd_writer, sd_phi;       /* out of ik_slopes_place (), with either sign */
  double d_phi, d_radius, d_turn; /* out of ik_slopes_differentiate () */
  double share, sine, cosine, d_sd_writer, d_sd_phi;
} IkSlopes;

/* Returns the log prior of the slopes and of both SDs, with its Jacobian. */
double ik_slopes_place (IkSlopes *self);

/* Writes d / d z, and adds to @d_m. */
void ik_slopes_differentiate (IkSlopes *self, double *d_m, double *d_z);
