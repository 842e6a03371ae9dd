#include "config.h"

#include "bayes/ik-prior-draws.h"

#include <math.h>

#define AT(block, index) draw[layout->start[IK_BLOCK_##block] + (index)]

static double
draw_role (const IkIntervalLayout *layout, IkPriorRole role, size_t index, IkRandom *random)
{
  IkPrior prior = ik_interval_layout_get_prior (layout, role, index);

  return ik_prior_draw (&prior, ik_prior_role_is_positive (role), random);
}

/* Their joint prior is cut off at the floor. */
static void
draw_sigmas (const IkIntervalLayout *layout, size_t cell, IkRandom *random, double *draw)
{
  double sigma, diff;

  do
    {
      sigma = draw_role (layout, IK_PRIOR_SIGMA, cell, random);
      diff = draw_role (layout, IK_PRIOR_SIGMA_DIFF, cell, random);
    }
  while (sigma - diff <= IK_SIGMA_FLOOR);
  AT (SIGMA, cell) = sigma;
  AT (SIGMA_FLUENT, cell) = sigma - diff;
  AT (SIGMA_DISFLUENT, cell) = sigma + diff;
}

static void
draw_effects (const IkIntervalLayout *layout, IkRandom *random, double *draw)
{
  const size_t *size = layout->size;
  const IkGroup *groups = layout->design->groups;

  for (size_t i = 0; i < size[IK_BLOCK_U]; i++)
    AT (U, i) = ik_random_normal (random, 0, AT (SD_WRITER, 0));
  for (size_t g = 0; g < size[IK_BLOCK_LOGIT]; g++)
    AT (LOGIT, g) = ik_random_normal (random, AT (THETA, groups[g].cell),
                                      size[IK_BLOCK_SD_ALPHA] > 0 ? AT (SD_ALPHA, 0) : 0);
  for (size_t g = 0; g < size[IK_BLOCK_OWN_DELTA]; g++)
    AT (OWN_DELTA, g) =
        AT (DELTA, groups[g].cell) * exp (ik_random_normal (random, 0, AT (SD_DELTA, 0)));
  for (size_t i = 0; i < size[IK_BLOCK_OWN_PHI]; i++)
    AT (OWN_PHI, i) = ik_random_normal (random, AT (PHI, 0), AT (SD_PHI, 0));
  for (size_t j = 0; j < size[IK_BLOCK_W]; j++)
    AT (W, j) = ik_random_normal (random, 0, AT (SD_ITEM, 0));
}

void
ik_draw_from_priors (const IkIntervalLayout *layout, IkRandom *random, double *draw)
{
  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    for (size_t i = 0; i < ik_interval_layout_count_priors (layout, role); i++)
      if (role == IK_PRIOR_SIGMA_DIFF)
        draw_sigmas (layout, i, random, draw);
      else
        draw[layout->start[ik_prior_role_get_block (role)] + i] =
            draw_role (layout, role, i, random);
  /* Until the effects have been drawn around them, the thetas are still logits. */
  draw_effects (layout, random, draw);
  for (size_t k = 0; k < layout->size[IK_BLOCK_THETA]; k++)
    AT (THETA, k) = 1 / (1 + exp (-AT (THETA, k)));
}

double
ik_prior_role_get_value (IkPriorRole role, size_t index, const IkIntervalLayout *layout,
                         const double *draw, size_t stride)
{
  double value = draw[stride * (layout->start[ik_prior_role_get_block (role)] + index)];

  if (role == IK_PRIOR_SIGMA_DIFF)
    return value - draw[stride * (layout->start[IK_BLOCK_SIGMA] + index)];
  return role == IK_PRIOR_ALPHA ? log (value / (1 - value)) : value;
}

double
ik_sum_log_priors (const IkIntervalLayout *layout, const double *draw, size_t stride)
{
  double total = 0, slope = 0;

  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    for (size_t i = 0; i < ik_interval_layout_count_priors (layout, role); i++)
      {
        IkPrior prior = ik_interval_layout_get_prior (layout, role, i);

        total += ik_prior_log_density (
            &prior, ik_prior_role_get_value (role, i, layout, draw, stride), &slope);
      }
  return total;
}
