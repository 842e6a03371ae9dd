/* Coordinates are the shared parameters, then a z for each writer's level, then a z for each
 * group's logit (see IkEffects). A shared parameter is unit * q + base or, if it must be positive,
 * unit * softplus (q) + base: like a log below its unit and straight above it. A plain log would
 * make the far side a wall that trajectories diverge against. */

#include "config.h"

#include "bayes/ik-interval-target.h"

#include <math.h>

#include "bayes/ik-pilot.h"

/* The shared parameters, positive ones first. */
typedef enum
{
  SIGMA, /* of the fluent component */
  SIGMA_DIFF,
  DELTA,
  SD_WRITER,
  SD_ALPHA,
  BETA,
  ALPHA,
  SPARE,
  N_SLOTS
} Slot;

#define START_JITTER 0.5

/* Each positive parameter's unit, as a multiple of its pilot value; chosen by the smallest ESS per
 * gradient and by divergences, and good within a factor of two. A component that holds few rows
 * leaves its spread and shift wide, but not skewed, so those are straight around the pilot value.
 * With few writers their SD has a long tail, which needs the log to reach well above it. */
static const double knees[BETA] = {
  [SIGMA] = 0.4, [SIGMA_DIFF] = 0.35, [DELTA] = 0.7, [SD_WRITER] = 2, [SD_ALPHA] = 0.7,
};

typedef struct
{
  IkTarget target;
  const IkIntervalLayout *layout;
  const IkIntervalModel *model;
  const IkDesign *design;
  IkLikelihood *likelihood;
  IkPilot *pilot;

  size_t start[N_SLOTS], size[N_SLOTS];
  size_t n_levels, n_logits; /* padded; 0 without the term */
  double *unit, *base, *origin;
} Target;

typedef struct
{
  GPtrArray *arena;
  IkLikelihoodState *state;
  double *softplus, *slope, *value, *d_value; /* per shared coordinate */
  IkEffects levels, logits;
} Workspace;

static inline size_t
locate (const Target *self, Slot slot, size_t cell)
{
  return self->start[slot] + (self->size[slot] > 1 ? cell : 0);
}

static IkEffects
effects_new (GPtrArray *arena, size_t n, const double *information, const double *pull)
{
  return (IkEffects){ .n = n,
                      .information = information,
                      .pull = pull,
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
  GPtrArray *arena = ik_arena_new ();
  Workspace *work = (void *) ik_arena_doubles (arena, sizeof (Workspace) / sizeof (double) + 1);

  work->arena = arena;
  work->state = ik_likelihood_state_new (self->likelihood);
  work->softplus = ik_arena_doubles (arena, target->n_shared);
  work->slope = ik_arena_doubles (arena, target->n_shared);
  work->value = ik_arena_doubles (arena, target->n_shared);
  work->d_value = ik_arena_doubles (arena, target->n_shared);
  work->levels =
      effects_new (arena, self->n_levels, self->pilot->level_information, self->pilot->level_pull);
  work->logits =
      effects_new (arena, self->n_logits, self->pilot->logit_information, self->pilot->logit_pull);
  return work;
}

static void
free_workspace (void *workspace)
{
  Workspace *work = workspace;

  ik_likelihood_state_free (work->state);
  g_ptr_array_unref (work->arena);
}

/* Each place_ function fills in its part of the workspace and returns its log Jacobian, with the
 * prior where that belongs to effects. */
static double
place_shared (const Target *self, Workspace *work, const double *position)
{
  size_t n_positive = self->start[BETA];
  double total = 0;

  self->target.vector->softplus (ik_vector_pad (n_positive), position, work->softplus, work->slope);
  for (size_t i = 0; i < n_positive; i++)
    {
      work->value[i] = self->unit[i] * work->softplus[i] + self->base[i];
      total += position[i] - work->softplus[i];
    }
  for (size_t i = n_positive; i < self->target.n_shared; i++)
    work->value[i] = self->unit[i] * position[i] + self->base[i];

  for (size_t k = 0; k < self->design->n_cells; k++)
    {
      IkCellState *cell = &work->state->cells[k];

      cell->sigma_fluent = work->value[locate (self, SIGMA, k)];
      if (!self->model->mixture)
        continue;
      cell->sigma_disfluent = cell->sigma_fluent + 2 * work->value[locate (self, SIGMA_DIFF, k)];
      cell->delta = work->value[locate (self, DELTA, k)];
    }
  return total;
}

static double
place_means (const Target *self, Workspace *work, const double *z)
{
  const IkGroup *groups = self->design->groups;
  IkEffects *levels = &work->levels;
  double *mu = work->state->mu;
  double total;

  for (size_t g = 0; g < self->design->n_groups; g++)
    mu[g] = work->value[locate (self, BETA, groups[g].cell)];
  if (levels->n == 0)
    return 0;

  memset (levels->mean, 0, levels->n * sizeof (double));
  for (size_t g = 0; g < self->design->n_groups; g++)
    levels->mean[groups[g].writer] += self->pilot->share[g] * mu[g];
  levels->sd = work->value[self->start[SD_WRITER]];
  levels->z = z;
  total = self->target.vector->place_effects (levels);
  for (size_t g = 0; g < self->design->n_groups; g++)
    mu[g] += levels->value[groups[g].writer] - levels->mean[groups[g].writer];
  return total;
}

static double
place_logits (const Target *self, Workspace *work, const double *z)
{
  IkEffects *logits = &work->logits;
  double *mean = logits->n > 0 ? logits->mean : work->state->logit;

  for (size_t g = 0; g < self->design->n_groups; g++)
    mean[g] = work->value[locate (self, ALPHA, self->design->groups[g].cell)];
  if (logits->n == 0)
    return 0;
  logits->sd = work->value[self->start[SD_ALPHA]];
  logits->z = z;
  logits->value = work->state->logit;
  logits->score = work->state->d_logit;
  return self->target.vector->place_effects (logits);
}

static double
place (const Target *self, Workspace *work, const double *position)
{
  const double *z = position + self->target.n_shared;
  double total = place_shared (self, work, position);

  total += place_means (self, work, z);
  return total + (self->model->mixture ? place_logits (self, work, z + self->n_levels) : 0);
}

static double
add_prior (const Target *self, Workspace *work, Slot slot, const IkPrior *prior)
{
  double total = 0;

  for (size_t i = self->start[slot]; i < self->start[slot] + self->size[slot]; i++)
    total += ik_prior_log_density (prior, work->value[i], &work->d_value[i]);
  return total;
}

static double
add_priors (const Target *self, Workspace *work)
{
  static const IkPrior standard = { 0, 0, 1 };
  const IkIntervalModel *model = self->model;
  const IkPrior *priors[N_SLOTS] = { [SIGMA_DIFF] = &model->sigma_diff,
                                     [DELTA] = &model->delta,
                                     [SD_WRITER] = &model->sd_writer,
                                     [SD_ALPHA] = &model->sd_alpha,
                                     [BETA] = &model->beta,
                                     [ALPHA] = &model->alpha,
                                     [SPARE] = &standard };
  double total = 0;

  for (Slot slot = SIGMA_DIFF; slot < N_SLOTS; slot++)
    total += add_prior (self, work, slot, priors[slot]);
  if (!model->mixture)
    return total + add_prior (self, work, SIGMA, &model->sigma);

  /* The prior is on sigma = sigma_fluent + sigma_diff. */
  for (size_t k = 0; k < self->size[SIGMA]; k++)
    {
      size_t fluent = locate (self, SIGMA, k), diff = locate (self, SIGMA_DIFF, k);
      double slope = 0;

      total +=
          ik_prior_log_density (&model->sigma, work->value[fluent] + work->value[diff], &slope);
      work->d_value[fluent] += slope;
      work->d_value[diff] += slope;
    }
  return total;
}

/* The differentiate_ functions carry the likelihood's derivatives back through the place_ ones. */
static void
differentiate_means (const Target *self, Workspace *work, double *d_z)
{
  const IkGroup *groups = self->design->groups;
  IkEffects *levels = &work->levels;
  double *d_mu = work->state->d_mu;

  if (levels->n > 0)
    {
      /* A group's mean is beta + level - the level's prior mean, so that mean acts twice. */
      double *direct = levels->value;

      memset (levels->score, 0, levels->n * sizeof (double));
      for (size_t g = 0; g < self->design->n_groups; g++)
        levels->score[groups[g].writer] += d_mu[g];
      memcpy (direct, levels->score, levels->n * sizeof (double));
      work->d_value[self->start[SD_WRITER]] +=
          self->target.vector->differentiate_effects (levels, d_z);
      for (size_t g = 0; g < self->design->n_groups; g++)
        d_mu[g] +=
            self->pilot->share[g] * (levels->score[groups[g].writer] - direct[groups[g].writer]);
    }
}

static void
differentiate_cells (const Target *self, Workspace *work)
{
  const IkLikelihoodState *state = work->state;

  for (size_t k = 0, g = 0; k < self->design->n_cells; k++)
    {
      const IkCellState *cell = &state->cells[k];
      double d_beta = 0, d_alpha = 0;

      for (; g < self->design->n_groups && self->design->groups[g].cell == k; g++)
        {
          d_beta += state->d_mu[g];
          d_alpha += state->d_logit[g];
        }
      work->d_value[locate (self, BETA, k)] += d_beta;
      work->d_value[locate (self, SIGMA, k)] += cell->d_sigma_fluent + cell->d_sigma_disfluent;
      if (!self->model->mixture)
        continue;
      work->d_value[locate (self, SIGMA_DIFF, k)] += 2 * cell->d_sigma_disfluent;
      work->d_value[locate (self, DELTA, k)] += cell->d_delta;
      work->d_value[locate (self, ALPHA, k)] += d_alpha;
    }
}

static double
log_density (const IkTarget *target, void *workspace, const double *position, double *gradient)
{
  const Target *self = (const Target *) target;
  Workspace *work = workspace;
  double *d_z = gradient + target->n_shared;
  double total = place (self, work, position);

  memset (work->d_value, 0, target->n_shared * sizeof (double));
  total += add_priors (self, work);
  total += ik_likelihood_evaluate (self->likelihood, work->state);

  differentiate_means (self, work, d_z);
  if (self->n_logits > 0)
    work->d_value[self->start[SD_ALPHA]] +=
        target->vector->differentiate_effects (&work->logits, d_z + self->n_levels);
  differentiate_cells (self, work);

  for (size_t i = 0; i < self->start[BETA]; i++)
    gradient[i] = (work->d_value[i] * self->unit[i] - 1) * work->slope[i] + 1;
  for (size_t i = self->start[BETA]; i < target->n_shared; i++)
    gradient[i] = work->d_value[i] * self->unit[i];
  return total;
}

static void
report (const IkTarget *target, void *workspace, const double *position, double *values)
{
  static const struct
  {
    Slot slot;
    IkBlock block;
  } as_sampled[] = {
    { BETA, IK_BLOCK_BETA },           { SIGMA, IK_BLOCK_SIGMA },       { DELTA, IK_BLOCK_DELTA },
    { SD_WRITER, IK_BLOCK_SD_WRITER }, { SD_ALPHA, IK_BLOCK_SD_ALPHA },
  };
  const Target *self = (const Target *) target;
  const size_t *start = self->layout->start, *size = self->layout->size;
  Workspace *work = workspace;

  place (self, work, position);
  for (size_t i = 0; i < G_N_ELEMENTS (as_sampled); i++)
    memcpy (values + start[as_sampled[i].block], work->value + self->start[as_sampled[i].slot],
            size[as_sampled[i].block] * sizeof (double));
  for (size_t k = 0; k < size[IK_BLOCK_SIGMA_FLUENT]; k++)
    {
      values[start[IK_BLOCK_SIGMA] + k] += work->value[locate (self, SIGMA_DIFF, k)];
      values[start[IK_BLOCK_SIGMA_FLUENT] + k] = work->state->cells[k].sigma_fluent;
      values[start[IK_BLOCK_SIGMA_DISFLUENT] + k] = work->state->cells[k].sigma_disfluent;
    }
  for (size_t k = 0; k < size[IK_BLOCK_THETA]; k++)
    values[start[IK_BLOCK_THETA] + k] = 1 / (1 + exp (-work->value[locate (self, ALPHA, k)]));
  for (size_t i = 0; i < size[IK_BLOCK_U]; i++)
    values[start[IK_BLOCK_U] + i] = work->levels.value[i] - work->levels.mean[i];
  memcpy (values + start[IK_BLOCK_LOGIT], work->state->logit,
          size[IK_BLOCK_LOGIT] * sizeof (double));
}

static void
start_near_pilot (const IkTarget *target, IkRandom *random, double *position)
{
  const Target *self = (const Target *) target;

  for (size_t i = 0; i < target->n_coordinates; i++)
    position[i] = i < target->n_shared
                      ? self->origin[i] + gsl_ran_flat (random, -START_JITTER, START_JITTER)
                      : ik_random_normal (random, 0, 1);
}

/* Sets a positive parameter's unit, and starts it at its pilot value. */
static void
scale_positive (Target *self, Slot slot, size_t cell, double pilot_value)
{
  size_t i = locate (self, slot, cell);

  if (self->size[slot] == 0)
    return;
  self->unit[i] = knees[slot] * pilot_value;
  self->origin[i] = log (expm1 (1 / knees[slot]));
}

static void
scale_coordinates (Target *self)
{
  const IkPilot *pilot = self->pilot;
  double floor = self->model->mixture ? IK_SIGMA_FLOOR : 0;

  for (size_t i = 0; i < self->target.n_shared; i++)
    self->unit[i] = 1;
  for (size_t k = 0; k < self->design->n_cells; k++)
    {
      const IkCellState *cell = &pilot->state->cells[k];

      self->base[locate (self, SIGMA, k)] = floor;
      scale_positive (self, SIGMA, k, cell->sigma_fluent - floor);
      scale_positive (self, SIGMA_DIFF, k, (cell->sigma_disfluent - cell->sigma_fluent) / 2);
      scale_positive (self, DELTA, k, cell->delta);
      self->base[locate (self, BETA, k)] = pilot->beta[k];
      self->unit[locate (self, BETA, k)] = pilot->state->cells[0].sigma_fluent / 2;
      if (self->model->mixture)
        self->base[locate (self, ALPHA, k)] = pilot->alpha[k];
    }
  scale_positive (self, SD_WRITER, 0, pilot->sd_writer);
  scale_positive (self, SD_ALPHA, 0, pilot->sd_alpha);
}

static void
count_coordinates (Target *self)
{
  static const IkBlock sized_as[SPARE] = {
    [SIGMA] = IK_BLOCK_SIGMA,       [SIGMA_DIFF] = IK_BLOCK_SIGMA_DISFLUENT,
    [DELTA] = IK_BLOCK_DELTA,       [SD_WRITER] = IK_BLOCK_SD_WRITER,
    [SD_ALPHA] = IK_BLOCK_SD_ALPHA, [BETA] = IK_BLOCK_BETA,
    [ALPHA] = IK_BLOCK_THETA
  };

  for (Slot slot = 0; slot < SPARE; slot++)
    {
      self->size[slot] = self->layout->size[sized_as[slot]];
      self->start[slot + 1] = self->start[slot] + self->size[slot];
    }
  self->target.n_shared = ik_vector_pad (self->start[SPARE]);
  self->size[SPARE] = self->target.n_shared - self->start[SPARE];
  self->n_levels = ik_vector_pad (self->design->n_writers);
  self->n_logits = self->size[SD_ALPHA] > 0 ? ik_vector_pad (self->design->n_groups) : 0;
  self->target.n_coordinates = self->target.n_shared + self->n_levels + self->n_logits;
}

IkIntervalTarget *
ik_interval_target_new (const IkIntervalLayout *layout, const IkVector *vector, const IkWork *work)
{
  Target *self = g_new0 (Target, 1);

  self->target = (IkTarget){ .vector = vector,
                             .n_population = layout->n_population,
                             .n_values = layout->n_values,
                             .new_workspace = new_workspace,
                             .free_workspace = free_workspace,
                             .start = start_near_pilot,
                             .log_density = log_density,
                             .report = report };
  self->layout = layout;
  self->model = layout->model;
  self->design = layout->design;
  self->likelihood = ik_likelihood_new (self->model, self->design, vector);
  self->pilot = ik_pilot_new (self->model, self->design, self->likelihood, work);
  count_coordinates (self);
  self->unit = ik_doubles_new (3 * self->target.n_shared);
  self->base = self->unit + self->target.n_shared;
  self->origin = self->base + self->target.n_shared;
  scale_coordinates (self);
  return &self->target;
}

void
ik_interval_target_free (IkIntervalTarget *target)
{
  Target *self = (Target *) target;

  g_aligned_free (self->unit);
  ik_pilot_free (self->pilot);
  ik_likelihood_free (self->likelihood);
  g_free (self);
}
