/* With raw effects v of mean m in a family of J, w = v - m + g m and g^2 = 1 + sd^2 I. That adds
 * -J I m^2 / 2 to the prior of v, and log g to the Jacobian. Any I gives the same posterior. */

#include "config.h"

#include "bayes/ik-item-effects.h"

#include <math.h>

IkItemEffects
ik_item_effects_make (const IkIntervalLayout *layout, const IkPilot *pilot, const IkVector *vector,
                      IkEffects effects, GPtrArray *arena)
{
  IkItemEffects self = { pilot, vector, layout->size[IK_BLOCK_W], layout->n_regressors, effects };
  double precision = 1 / pow (pilot->sd_item, 2);
  g_autofree double *variance = g_new0 (double, pilot->n_families);

  self.mean = ik_arena_doubles (arena, pilot->n_families);
  self.d_mean = ik_arena_doubles (arena, pilot->n_families);
  self.information = ik_arena_doubles (arena, pilot->n_families);
  self.raw_mean = ik_arena_doubles (arena, pilot->n_families);
  self.stretch = ik_arena_doubles (arena, pilot->n_families);
  self.direct = ik_arena_doubles (arena, self.n_items);

  /* The I that would give every item of the family their average conditional variance. */
  for (size_t j = 0; j < self.n_items; j++)
    variance[pilot->family_of_item[j]] += 1 / (precision + pilot->items.information[j]);
  for (size_t f = 0; f < pilot->n_families; f++)
    self.information[f] = fmax (pilot->family_size[f] / variance[f] - precision, 0);
  return self;
}

double
ik_item_effects_place (IkItemEffects *self, const double *coefficients, double *centred)
{
  const IkPilot *pilot = self->pilot;
  IkEffects *effects = &self->effects;
  double total;

  memset (effects->mean, 0, effects->n * sizeof (double));
  for (size_t r = 0; r < self->n_regressors; r++)
    self->vector->add_scaled (effects->n, effects->mean, coefficients[r], pilot->item_profile[r],
                              effects->mean);
  total = self->vector->place_effects (effects);

  memset (self->raw_mean, 0, pilot->n_families * sizeof (double));
  for (size_t j = 0; j < self->n_items; j++)
    {
      centred[j] = effects->value[j] - effects->mean[j];
      self->raw_mean[pilot->family_of_item[j]] += centred[j];
    }
  for (size_t f = 0; f < pilot->n_families; f++)
    {
      double m = self->raw_mean[f] /= pilot->family_size[f];

      self->stretch[f] = sqrt (1 + effects->sd * effects->sd * self->information[f]);
      self->mean[f] = self->stretch[f] * m;
      total += log (self->stretch[f]) - 0.5 * pilot->family_size[f] * self->information[f] * m * m;
    }
  for (size_t j = 0; j < self->n_items; j++)
    centred[j] -= self->raw_mean[pilot->family_of_item[j]];
  return total;
}

double
ik_item_effects_differentiate (IkItemEffects *self, const double *d_centred, double *d_coefficients,
                               double *d_z)
{
  const IkPilot *pilot = self->pilot;
  IkEffects *effects = &self->effects;
  double *d_raw_mean = self->d_mean;
  double d_sd = 0;

  for (size_t f = 0; f < pilot->n_families; f++)
    {
      double g = self->stretch[f], m = self->raw_mean[f], information = self->information[f];

      d_sd += (self->d_mean[f] * m + 1 / g) * effects->sd * information / g;
      d_raw_mean[f] = g * self->d_mean[f] - pilot->family_size[f] * information * m;
    }
  for (size_t j = 0; j < self->n_items; j++)
    d_raw_mean[pilot->family_of_item[j]] -= d_centred[j];
  for (size_t j = 0; j < self->n_items; j++)
    {
      size_t f = pilot->family_of_item[j];

      self->direct[j] = d_centred[j] + d_raw_mean[f] / pilot->family_size[f];
    }
  memcpy (effects->score, self->direct, effects->n * sizeof (double));
  d_sd += self->vector->differentiate_effects (effects, d_z);

  /* A raw effect is the value less its prior mean, so that mean acts twice. */
  self->vector->add_scaled (effects->n, effects->score, -1, self->direct, effects->score);
  for (size_t r = 0; r < self->n_regressors; r++)
    d_coefficients[r] += self->vector->dot (effects->n, effects->score, pilot->item_profile[r]);
  return d_sd;
}
