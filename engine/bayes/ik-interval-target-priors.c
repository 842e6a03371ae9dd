#include "config.h"

#include "bayes/ik-interval-target-private.h"

static double
add_beta_priors (const Target *self, Workspace *work)
{
  double total = 0;

  for (size_t f = 0; f < self->pilot->n_families; f++)
    work->items.d_mean[f] = 0;
  for (size_t k = 0; k < self->at.size[IK_SLOT_LEVEL]; k++)
    {
      total += ik_prior_log_density (&self->model->priors[IK_PRIOR_BETA], get_beta (self, work, k),
                                     &D_VALUE (LEVEL, k));
      if (self->layout->size[IK_BLOCK_PHI] > 0)
        D_VALUE (COEFFICIENT, 0) -= D_VALUE (LEVEL, k) * work->slopes.lag_centre;
      if (has (self, IK_SET_ITEMS))
        work->items.d_mean[self->pilot->family_of_cell[k]] -= D_VALUE (LEVEL, k);
    }
  return total;
}

/* For the parameters of @role, which are sampled as they are, from the coordinate @first on. */
static double
add_prior (const Target *self, Workspace *work, IkPriorRole role, size_t first)
{
  size_t n = ik_interval_layout_count_priors (self->layout, role);
  double total = 0;

  for (size_t i = 0; i < n; i++)
    {
      IkPrior prior = ik_interval_layout_get_prior (self->layout, role, i);

      total += ik_prior_log_density (&prior, work->value[first + i], &work->d_value[first + i]);
    }
  return total;
}

double
ik_interval_target_add_priors (const Target *self, Workspace *work)
{
  static const IkPrior standard = { 0, 0, 1 };
  const size_t *start = self->at.start, *size = self->layout->size;
  size_t first_b = start[IK_SLOT_COEFFICIENT] + size[IK_BLOCK_PHI] + size[IK_BLOCK_FIRST];
  double total = add_prior (self, work, IK_PRIOR_SIGMA_DIFF, start[IK_SLOT_SIGMA_DIFF]), spare = 0;

  total += add_prior (self, work, IK_PRIOR_DELTA, start[IK_SLOT_DELTA]);
  if (!has (self, IK_SET_SLOPES))
    total += add_prior (self, work, IK_PRIOR_SD_WRITER, start[IK_SLOT_SD_LEVEL]);
  total += add_prior (self, work, IK_PRIOR_SD_ALPHA, start[IK_SLOT_SD_ALPHA]);
  total += add_beta_priors (self, work);
  total += add_prior (self, work, IK_PRIOR_ALPHA, start[IK_SLOT_ALPHA]);
  total += add_prior (self, work, IK_PRIOR_SD_DELTA, start[IK_SLOT_SD_DELTA]);
  total += add_prior (self, work, IK_PRIOR_SD_ITEM, start[IK_SLOT_SD_ITEM]);
  total += add_prior (self, work, IK_PRIOR_PHI, start[IK_SLOT_COEFFICIENT]);
  total += add_prior (self, work, IK_PRIOR_FIRST, start[IK_SLOT_COEFFICIENT] + 1);
  total += add_prior (self, work, IK_PRIOR_B, first_b);
  for (size_t i = start[IK_SLOT_SPARE]; i < self->at.n_shared; i++)
    spare += ik_prior_log_density (&standard, work->value[i], &work->d_value[i]);
  total += spare;
  if (!self->model->mixture)
    return total + add_prior (self, work, IK_PRIOR_SIGMA, start[IK_SLOT_SIGMA]);

  /* The prior is on sigma = sigma_fluent + sigma_diff. */
  for (size_t k = 0; k < size[IK_BLOCK_SIGMA]; k++)
    {
      double slope = 0;

      total += ik_prior_log_density (&self->model->priors[IK_PRIOR_SIGMA],
                                     VALUE (SIGMA, k) + VALUE (SIGMA_DIFF, k), &slope);
      D_VALUE (SIGMA, k) += slope;
      D_VALUE (SIGMA_DIFF, k) += slope;
    }
  return total;
}
