/* With angle a, radius R and centre L: sd_writer = R cos a, sd_phi = R sin a / L, and
 * phi[i] given m[i] is Normal (phi + m[i] sin^2 a / L, R sin a cos a / L).
 *
 * The data often allow one SD to be 0. So that the chain can pass through there, and need not creep
 * along a tail, the angle also covers the quadrant on either side, each a mirror image of the first
 * with an SD that is negative. */

#include "config.h"

#include "bayes/ik-slopes.h"

#include <math.h>

#define SWEEP (3 * G_PI_2)

static double
add_prior (const IkPrior *prior, double signed_sd, double *slope)
{
  double own = 0, density = ik_prior_log_density (prior, fabs (signed_sd), &own);

  *slope = signed_sd < 0 ? -own : own;
  return density;
}

double
ik_slopes_place (IkSlopes *self)
{
  const IkPrior *priors = self->model->priors;
  IkEffects *effects = &self->effects;
  double total, lean;

  self->share = 1 / (1 + exp (-self->turn));
  self->sine = sin (SWEEP * self->share - G_PI_2);
  self->cosine = cos (SWEEP * self->share - G_PI_2);
  self->sd_writer = self->radius * self->cosine;
  self->sd_phi = self->radius * self->sine / self->lag_centre;
  total = log (self->radius * self->share * (1 - self->share))
          + add_prior (&priors[IK_PRIOR_SD_WRITER], self->sd_writer, &self->d_sd_writer)
          + add_prior (&priors[IK_PRIOR_SD_PHI], self->sd_phi, &self->d_sd_phi);

  lean = self->sine * self->sine / self->lag_centre;
  for (size_t i = 0; i < effects->n; i++)
    effects->mean[i] = self->phi;
  self->vector->add_scaled (effects->n, effects->mean, lean, self->m, effects->mean);
  effects->sd = self->sd_phi * self->cosine;
  return total + self->vector->place_effects (effects);
}

void
ik_slopes_differentiate (IkSlopes *self, double *d_m, double *d_z)
{
  const IkEffects *effects = &self->effects;
  double sine = self->sine, cosine = self->cosine, centre = self->lag_centre;
  double d_sd = self->vector->differentiate_effects (effects, d_z);
  double d_lean = self->vector->dot (effects->n, effects->score, self->m);
  double d_sd_phi = self->d_sd_phi + d_sd * cosine;
  double d_sine = (2 * sine * d_lean + self->radius * d_sd_phi) / centre;
  double d_cosine = self->radius * self->d_sd_writer + d_sd * self->sd_phi;

  self->vector->add_scaled (effects->n, d_m, sine * sine / centre, effects->score, d_m);
  self->d_phi = self->vector->sum (effects->n, effects->score);
  self->d_radius = cosine * self->d_sd_writer + sine * d_sd_phi / centre + 1 / self->radius;
  self->d_turn = (d_sine * cosine - d_cosine * sine) * SWEEP * self->share * (1 - self->share) + 1
                 - 2 * self->share;
}
