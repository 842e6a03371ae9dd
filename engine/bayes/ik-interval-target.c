/* Each place_ function takes coordinates (see IkCoordinates) a step towards the likelihood's
 * inputs, and returns its log Jacobian, with the prior where that belongs to effects. The
 * differentiate_ functions carry the derivatives back. */

#include "config.h"

#include "bayes/ik-interval-target.h"

#include <math.h>

#include "bayes/ik-interval-target-private.h"

#define START_JITTER 0.5

static IkEffects
effects_new (const Target *self, GPtrArray *arena, IkEffectSet set, IkStandIn stand_in)
{
  size_t n = self->at.set_size[set];

  return (IkEffects){ .n = n,
                      .information = stand_in.information,
                      .pull = stand_in.pull,
                      .mean = ik_arena_doubles (arena, n),
                      .value = ik_arena_doubles (arena, n),
                      .score = ik_arena_doubles (arena, n),
                      .shrink = ik_arena_doubles (arena, n),
                      .deviate = ik_arena_doubles (arena, n) };
}

static void *
new_workspace (const IkTarget *target)
{
  const Target *self = (const Target *) target;
  const IkPilot *pilot = self->pilot;
  GPtrArray *arena = ik_arena_new ();
  Workspace *work = (void *) ik_arena_doubles (arena, sizeof (Workspace) / sizeof (double) + 1);

  work->arena = arena;
  work->state = ik_likelihood_state_new (self->likelihood);
  work->softplus = ik_arena_doubles (arena, target->n_shared);
  work->slope = ik_arena_doubles (arena, target->n_shared);
  work->value = ik_arena_doubles (arena, target->n_shared);
  work->d_value = ik_arena_doubles (arena, target->n_shared);
  work->deviation = ik_arena_doubles (arena, self->design->n_writers);
  work->level_pull = ik_arena_doubles (arena, self->design->n_writers);
  work->levels = effects_new (self, arena, IK_SET_LEVELS, pilot->levels);
  work->logits = effects_new (self, arena, IK_SET_LOGITS, pilot->logits);
  work->slowdowns = effects_new (self, arena, IK_SET_SLOWDOWNS, pilot->slowdowns);
  work->slopes = (IkSlopes){ .model = self->model,
                             .vector = target->vector,
                             .lag_centre = ik_likelihood_get_lag_centre (self->likelihood),
                             .m = work->deviation,
                             .effects = effects_new (self, arena, IK_SET_SLOPES, pilot->slopes) };
  if (has (self, IK_SET_ITEMS))
    work->items =
        ik_item_effects_make (self->layout, pilot, target->vector,
                              effects_new (self, arena, IK_SET_ITEMS, pilot->items), arena);
  return work;
}

static void
free_workspace (void *workspace)
{
  Workspace *work = workspace;

  ik_likelihood_state_free (work->state);
  g_ptr_array_unref (work->arena);
}

static double
place_shared (const Target *self, Workspace *work, const double *position)
{
  const IkCoordinates *at = &self->at;
  double total = 0;

  self->target.vector->softplus (ik_vector_pad (at->n_positive), position, work->softplus,
                                 work->slope);
  for (size_t i = 0; i < at->n_positive; i++)
    {
      work->value[i] = at->unit[i] * work->softplus[i] + at->base[i];
      total += position[i] - work->softplus[i];
    }
  for (size_t i = at->n_positive; i < at->n_shared; i++)
    work->value[i] = at->unit[i] * position[i] + at->base[i];

  for (size_t r = 0; r < self->layout->n_regressors; r++)
    work->state->coefficient[r] = VALUE (COEFFICIENT, r);
  for (size_t k = 0; k < self->design->n_cells; k++)
    {
      IkCellState *cell = &work->state->cells[k];

      cell->sigma_fluent = VALUE (SIGMA, k);
      if (!self->model->mixture)
        continue;
      cell->sigma_disfluent = cell->sigma_fluent + 2 * VALUE (SIGMA_DIFF, k);
      cell->delta = VALUE (DELTA, k);
    }
  return total;
}

static double
place_means (const Target *self, Workspace *work, const double *z)
{
  const IkVector *vector = self->target.vector;
  const IkGroup *groups = self->design->groups;
  IkEffects *levels = &work->levels;
  double *mu = work->state->mu;
  double total;

  for (size_t g = 0; g < self->design->n_groups; g++)
    mu[g] = VALUE (LEVEL, groups[g].cell);
  if (levels->n == 0)
    return 0;

  memset (levels->mean, 0, levels->n * sizeof (double));
  for (size_t g = 0; g < self->design->n_groups; g++)
    levels->mean[groups[g].writer] += self->pilot->share[g] * mu[g];
  for (size_t r = 0; r < self->layout->n_regressors; r++)
    vector->add_scaled (levels->n, levels->mean, VALUE (COEFFICIENT, r),
                        self->pilot->writer_profile[r], levels->mean);
  if (self->pilot->tie != NULL)
    {
      levels->pull =
          memcpy (work->level_pull, self->pilot->levels.pull, levels->n * sizeof (double));
      for (size_t g = 0; g < self->design->n_groups; g++)
        work->level_pull[groups[g].writer] += self->pilot->tie[g] * work->state->logit[g];
    }
  levels->sd = VALUE (SD_LEVEL, 0);
  levels->z = z;
  total = vector->place_effects (levels);
  vector->add_scaled (levels->n, levels->value, -1, levels->mean, work->deviation);
  for (size_t g = 0; g < self->design->n_groups; g++)
    mu[g] += work->deviation[groups[g].writer];
  return total;
}

static double
place_logits (const Target *self, Workspace *work, const double *z)
{
  IkEffects *logits = &work->logits;
  double *mean = logits->n > 0 ? logits->mean : work->state->logit;

  for (size_t g = 0; g < self->design->n_groups; g++)
    mean[g] = VALUE (ALPHA, self->design->groups[g].cell);
  if (logits->n == 0)
    return 0;
  logits->sd = VALUE (SD_ALPHA, 0);
  logits->z = z;
  logits->value = work->state->logit;
  logits->score = work->state->d_logit;
  return self->target.vector->place_effects (logits);
}

static double
place_slowdowns (const Target *self, Workspace *work, const double *z)
{
  const IkVector *vector = self->target.vector;
  IkEffects *slowdowns = &work->slowdowns;
  double total;

  for (size_t g = 0; g < slowdowns->n; g++)
    slowdowns->mean[g] =
        g < self->design->n_groups ? VALUE (DELTA, self->design->groups[g].cell) : 1;
  vector->log (slowdowns->n, slowdowns->mean, slowdowns->mean);
  slowdowns->sd = VALUE (SD_DELTA, 0);
  slowdowns->z = z;
  total = vector->place_effects (slowdowns);
  vector->exp (slowdowns->n, slowdowns->value, 1, 0, work->state->delta);
  return total;
}

static double
place_slopes (const Target *self, Workspace *work, const double *z)
{
  IkSlopes *slopes = &work->slopes;
  double total = 0;

  slopes->phi = VALUE (COEFFICIENT, 0);
  if (has (self, IK_SET_SLOPES))
    {
      slopes->radius = VALUE (SD_LEVEL, 0);
      slopes->turn = VALUE (TURN, 0);
      slopes->effects.z = z;
      total = ik_slopes_place (slopes);
    }
  else
    slopes->effects.value[0] = slopes->phi;
  for (size_t g = 0; g < self->design->n_groups; g++)
    work->state->slope[g] = slopes->effects.value[self->design->groups[g].writer];
  return total;
}

static double
place (const Target *self, Workspace *work, const double *position)
{
  const size_t *start = self->at.set_start;
  double total = place_shared (self, work, position);
  double of_logits =
      self->model->mixture ? place_logits (self, work, position + start[IK_SET_LOGITS]) : 0;

  total += place_means (self, work, position + start[IK_SET_LEVELS]);
  total += of_logits;
  if (has (self, IK_SET_SLOWDOWNS))
    total += place_slowdowns (self, work, position + start[IK_SET_SLOWDOWNS]);
  if (self->layout->size[IK_BLOCK_PHI] > 0)
    total += place_slopes (self, work, position + start[IK_SET_SLOPES]);
  if (!has (self, IK_SET_ITEMS))
    return total;
  work->items.effects.sd = VALUE (SD_ITEM, 0);
  work->items.effects.z = position + start[IK_SET_ITEMS];
  return total + ik_item_effects_place (&work->items, work->state->coefficient, work->state->item);
}

/* Adds to the scores of the levels. */
static void
differentiate_slopes (const Target *self, Workspace *work, double *d_z)
{
  IkSlopes *slopes = &work->slopes;
  double *score = slopes->effects.score;

  memset (score, 0, MAX (slopes->effects.n, 1) * sizeof (double));
  for (size_t g = 0; g < self->design->n_groups; g++)
    score[self->design->groups[g].writer] += work->state->d_slope[g];
  if (!has (self, IK_SET_SLOPES))
    {
      D_VALUE (COEFFICIENT, 0) += score[0];
      return;
    }
  ik_slopes_differentiate (slopes, work->levels.score, d_z);
  D_VALUE (COEFFICIENT, 0) += slopes->d_phi;
  D_VALUE (SD_LEVEL, 0) += slopes->d_radius;
  D_VALUE (TURN, 0) += slopes->d_turn;
}

static void
differentiate_means (const Target *self, Workspace *work, double *gradient)
{
  const IkVector *vector = self->target.vector;
  const IkGroup *groups = self->design->groups;
  IkEffects *levels = &work->levels;
  double *d_mu = work->state->d_mu, *direct = levels->value;
  double *d_z = gradient + self->at.set_start[IK_SET_LEVELS];

  memset (levels->score, 0, levels->n * sizeof (double));
  for (size_t g = 0; g < self->design->n_groups && levels->n > 0; g++)
    levels->score[groups[g].writer] += d_mu[g];
  if (self->layout->size[IK_BLOCK_PHI] > 0)
    differentiate_slopes (self, work, gradient + self->at.set_start[IK_SET_SLOPES]);
  if (levels->n == 0)
    return;

  /* A group's mean is beta + level - the level's prior mean, so that mean acts twice. */
  memcpy (direct, levels->score, levels->n * sizeof (double));
  D_VALUE (SD_LEVEL, 0) += vector->differentiate_effects (levels, d_z);
  for (size_t g = 0; g < self->design->n_groups && self->pilot->tie != NULL; g++)
    work->state->d_logit[g] +=
        self->pilot->tie[g] * levels->sd * levels->shrink[groups[g].writer] * d_z[groups[g].writer];
  vector->add_scaled (levels->n, levels->score, -1, direct, levels->score);
  for (size_t g = 0; g < self->design->n_groups; g++)
    d_mu[g] += self->pilot->share[g] * levels->score[groups[g].writer];
  for (size_t r = 0; r < self->layout->n_regressors; r++)
    D_VALUE (COEFFICIENT, r) +=
        vector->dot (levels->n, levels->score, self->pilot->writer_profile[r]);
}

/* Replaces each cell's derivative by its delta. */
static void
differentiate_slowdowns (const Target *self, Workspace *work, double *d_z)
{
  IkLikelihoodState *state = work->state;
  IkEffects *slowdowns = &work->slowdowns;

  for (size_t g = 0; g < self->design->n_groups; g++)
    slowdowns->score[g] = state->d_delta[g] * state->delta[g];
  D_VALUE (SD_DELTA, 0) += self->target.vector->differentiate_effects (slowdowns, d_z);
  for (size_t k = 0, g = 0; k < self->design->n_cells; k++)
    {
      double d_log_delta = 0;

      for (; g < self->design->n_groups && self->design->groups[g].cell == k; g++)
        d_log_delta += slowdowns->score[g];
      state->cells[k].d_delta = d_log_delta / state->cells[k].delta;
    }
}

static void
differentiate_cells (const Target *self, Workspace *work)
{
  const IkLikelihoodState *state = work->state;

  for (size_t r = 0; r < self->layout->n_regressors; r++)
    D_VALUE (COEFFICIENT, r) += state->d_coefficient[r];
  for (size_t k = 0, g = 0; k < self->design->n_cells; k++)
    {
      const IkCellState *cell = &state->cells[k];
      double d_level = 0, d_alpha = 0;

      for (; g < self->design->n_groups && self->design->groups[g].cell == k; g++)
        {
          d_level += state->d_mu[g];
          d_alpha += state->d_logit[g];
        }
      D_VALUE (LEVEL, k) += d_level;
      D_VALUE (SIGMA, k) += cell->d_sigma_fluent + cell->d_sigma_disfluent;
      if (!self->model->mixture)
        continue;
      D_VALUE (SIGMA_DIFF, k) += 2 * cell->d_sigma_disfluent;
      D_VALUE (DELTA, k) += cell->d_delta;
      D_VALUE (ALPHA, k) += d_alpha;
    }
}

static double
log_density (const IkTarget *target, void *workspace, const double *position, double *gradient)
{
  const Target *self = (const Target *) target;
  const IkCoordinates *at = &self->at;
  Workspace *work = workspace;
  double total = place (self, work, position);

  memset (work->d_value, 0, at->n_shared * sizeof (double));
  total += ik_interval_target_add_priors (self, work);
  total += ik_likelihood_evaluate (self->likelihood, work->state);

  differentiate_means (self, work, gradient);
  if (has (self, IK_SET_LOGITS))
    D_VALUE (SD_ALPHA, 0) += target->vector->differentiate_effects (
        &work->logits, gradient + at->set_start[IK_SET_LOGITS]);
  if (has (self, IK_SET_SLOWDOWNS))
    differentiate_slowdowns (self, work, gradient + at->set_start[IK_SET_SLOWDOWNS]);
  if (has (self, IK_SET_ITEMS))
    D_VALUE (SD_ITEM, 0) += ik_item_effects_differentiate (&work->items, work->state->d_item,
                                                           work->state->d_coefficient,
                                                           gradient + at->set_start[IK_SET_ITEMS]);
  differentiate_cells (self, work);

  for (size_t i = 0; i < at->n_positive; i++)
    gradient[i] = (work->d_value[i] * at->unit[i] - 1) * work->slope[i] + 1;
  for (size_t i = at->n_positive; i < at->n_shared; i++)
    gradient[i] = work->d_value[i] * at->unit[i];
  return total;
}

static double
get_value (const Target *self, const Workspace *work, IkBlock block, size_t i)
{
  const IkSlopes *slopes = &work->slopes;

  switch (block)
    {
    case IK_BLOCK_BETA:
      return get_beta (self, work, i);
    case IK_BLOCK_DELTA:
      return VALUE (DELTA, i);
    case IK_BLOCK_SIGMA:
      return VALUE (SIGMA, i) + (self->model->mixture ? VALUE (SIGMA_DIFF, i) : 0);
    case IK_BLOCK_SD_ALPHA:
      return VALUE (SD_ALPHA, 0);
    case IK_BLOCK_SD_WRITER:
      return has (self, IK_SET_SLOPES) ? fabs (slopes->sd_writer) : VALUE (SD_LEVEL, 0);
    case IK_BLOCK_SD_DELTA:
      return VALUE (SD_DELTA, 0);
    case IK_BLOCK_SD_PHI:
      return fabs (slopes->sd_phi);
    case IK_BLOCK_SD_ITEM:
      return VALUE (SD_ITEM, 0);
    case IK_BLOCK_SIGMA_FLUENT:
      return work->state->cells[i].sigma_fluent;
    case IK_BLOCK_SIGMA_DISFLUENT:
      return work->state->cells[i].sigma_disfluent;
    case IK_BLOCK_THETA:
      return 1 / (1 + exp (-VALUE (ALPHA, i)));
    case IK_BLOCK_U:
      return work->deviation[i]
             - (has (self, IK_SET_SLOPES)
                    ? (slopes->effects.value[i] - slopes->phi) * slopes->lag_centre
                    : 0);
    case IK_BLOCK_LOGIT:
      return work->state->logit[i];
    case IK_BLOCK_OWN_DELTA:
      return work->state->delta[i];
    case IK_BLOCK_OWN_PHI:
      return slopes->effects.value[i];
    case IK_BLOCK_W:
      return work->state->item[i] + work->items.mean[self->pilot->family_of_item[i]];
    default:
      return VALUE (COEFFICIENT,
                    self->layout->start[block] + i - self->layout->start[IK_BLOCK_PHI]);
    }
}

static void
report (const IkTarget *target, void *workspace, const double *position, double *values)
{
  const Target *self = (const Target *) target;

  place (self, workspace, position);
  for (IkBlock block = 0; block < IK_N_BLOCKS; block++)
    for (size_t i = 0; i < self->layout->size[block]; i++)
      *values++ = get_value (self, workspace, block, i);
}

static void
start_near_pilot (const IkTarget *target, IkRandom *random, double *position)
{
  const Target *self = (const Target *) target;

  for (size_t i = 0; i < target->n_coordinates; i++)
    position[i] = i < target->n_shared
                      ? self->at.origin[i] + gsl_ran_flat (random, -START_JITTER, START_JITTER)
                      : ik_random_normal (random, 0, 1);
}

IkIntervalTarget *
ik_interval_target_new (const IkIntervalLayout *layout, const IkVector *vector, const double *guess,
                        const IkWork *work)
{
  Target *self = g_new0 (Target, 1);

  self->layout = layout;
  self->model = layout->model;
  self->design = layout->design;
  self->likelihood = ik_likelihood_new (layout, vector);
  self->pilot = ik_pilot_new (layout, self->likelihood, guess, work);
  self->at = ik_coordinates_make (layout, self->pilot);
  self->target = (IkTarget){ .vector = vector,
                             .n_coordinates = self->at.n,
                             .n_shared = self->at.n_shared,
                             .favours_shared = ik_interval_layout_has_row_terms (layout),
                             .n_population = layout->n_population,
                             .n_values = layout->n_values,
                             .new_workspace = new_workspace,
                             .free_workspace = free_workspace,
                             .start = start_near_pilot,
                             .log_density = log_density,
                             .report = report };
  return &self->target;
}

void
ik_interval_target_free (IkIntervalTarget *target)
{
  Target *self = (Target *) target;

  ik_coordinates_clear (&self->at);
  ik_pilot_free (self->pilot);
  ik_likelihood_free (self->likelihood);
  g_free (self);
}
