/* A row's density is its fluent component times 1 + e^d, where d is the log odds of a hesitation.
 * The first factor needs only each group's moments, so one-component models never visit a row. The
 * second goes through the vector kernel, with a run of one group's rows in each lane. Terms that
 * vary by row are taken off the values before that, and the moments are then those of the rest. */

#include "config.h"

#include "bayes/ik-likelihood.h"

#include <math.h>

#include "bayes/ik-lanes.h"

struct _IkLikelihood
{
  const IkIntervalLayout *layout;
  const IkIntervalModel *model;
  const IkDesign *design;
  const IkVector *vector;
  IkMoments *moments;
  gboolean has_row_terms, has_own_deltas;
  double lag_centre;

  /* In the kernel's order, if rows are visited at all. Padding has no weight. */
  IkLanes *lanes;
  GPtrArray *arena;
  double *x, *weight, *regressors[IK_MOST_REGRESSORS];
  guint32 *item;
  guint8 *is_one_item;
};

static double
value_at (const IkLikelihood *self, size_t index)
{
  double interval_ms = self->design->interval_ms[index];

  return self->model->logged ? log (interval_ms) : interval_ms;
}

static IkMoments
moments_of (const IkLikelihood *self, const IkGroup *group)
{
  IkMoments moments = { 0 };

  for (size_t i = group->first; i < group->first + group->n_values; i++)
    {
      double weight = self->design->weight[i];
      double offset = value_at (self, i) - moments.mean;
      double share = weight / (moments.n + weight);

      moments.squares += moments.n * share * offset * offset;
      moments.mean += share * offset;
      moments.n += weight;
    }
  return moments;
}

/* Padding takes the item of the first lane, which is never padding. */
static void
lay_out_items (IkLikelihood *self)
{
  self->item = g_new0 (guint32, self->lanes->n_slots);
  self->is_one_item = g_new (guint8, self->lanes->n_slots / IK_LANES);
  for (size_t first = 0; first < self->lanes->n_slots; first += IK_LANES)
    {
      gboolean same = TRUE;

      for (size_t slot = first; slot < first + IK_LANES; slot++)
        {
          guint32 value = self->lanes->value_of_slot[slot];

          self->item[slot] = value != IK_NO_VALUE ? self->design->item[value] : self->item[first];
          same &= self->item[slot] == self->item[first];
        }
      self->is_one_item[first / IK_LANES] = same;
    }
}

static void
lay_out_rows (IkLikelihood *self)
{
  size_t n_slots;

  self->lanes = ik_lanes_new (self->design);
  n_slots = self->lanes->n_slots;
  self->x = ik_arena_doubles (self->arena, n_slots);
  self->weight = ik_arena_doubles (self->arena, n_slots);
  for (size_t r = 0; r < self->layout->n_regressors; r++)
    self->regressors[r] = ik_arena_doubles (self->arena, n_slots);
  for (size_t slot = 0; slot < n_slots; slot++)
    {
      guint32 value = self->lanes->value_of_slot[slot];

      if (value == IK_NO_VALUE)
        continue;
      self->x[slot] = value_at (self, value);
      self->weight[slot] = self->design->weight[value];
      for (size_t r = 0; r < self->layout->n_regressors; r++)
        self->regressors[r][slot] = ik_likelihood_get_regressor (self, r, value);
    }
  if (self->layout->size[IK_BLOCK_W] > 0)
    lay_out_items (self);
}

IkLikelihood *
ik_likelihood_new (const IkIntervalLayout *layout, const IkVector *vector)
{
  IkLikelihood *self = g_new0 (IkLikelihood, 1);
  const IkDesign *design = layout->design;

  self->layout = layout;
  self->model = layout->model;
  self->design = design;
  self->vector = vector;
  self->arena = ik_arena_new ();
  self->has_row_terms = ik_interval_layout_has_row_terms (layout);
  self->has_own_deltas = layout->size[IK_BLOCK_OWN_DELTA] > 0;
  self->lag_centre = fmax (1, ik_interval_layout_get_mean_lag (layout, 0, design->n_values));
  self->moments = g_new (IkMoments, design->n_groups);
  for (size_t g = 0; g < design->n_groups; g++)
    self->moments[g] = moments_of (self, &design->groups[g]);
  if (self->model->mixture || self->has_row_terms)
    lay_out_rows (self);
  return self;
}

void
ik_likelihood_free (IkLikelihood *self)
{
  g_clear_pointer (&self->lanes, ik_lanes_free);
  g_ptr_array_unref (self->arena);
  g_free (self->item);
  g_free (self->is_one_item);
  g_free (self->moments);
  g_free (self);
}

const IkMoments *
ik_likelihood_get_moments (const IkLikelihood *self)
{
  return self->moments;
}

double
ik_likelihood_get_lag_centre (const IkLikelihood *self)
{
  return self->lag_centre;
}

double
ik_likelihood_get_regressor (const IkLikelihood *self, size_t regressor, size_t value)
{
  return ik_interval_layout_get_regressor (self->layout, regressor, value)
         - (regressor < self->layout->size[IK_BLOCK_PHI] ? self->lag_centre : 0);
}

static void
add_row_terms (IkLikelihoodState *self, const IkLikelihood *likelihood)
{
  const IkLanes *lanes = likelihood->lanes;
  const size_t *size = likelihood->layout->size;
  size_t n_groups = likelihood->design->n_groups, longest = IK_LANES * lanes->runs[0].n;

  self->slope = ik_arena_doubles (self->arena, n_groups);
  self->d_slope = ik_arena_doubles (self->arena, n_groups);
  self->item = ik_arena_doubles (self->arena, size[IK_BLOCK_W]);
  self->d_item = ik_arena_doubles (self->arena, size[IK_BLOCK_W]);
  self->item_lanes = ik_arena_doubles (self->arena, IK_LANES * size[IK_BLOCK_W]);
  self->coefficient = ik_arena_doubles (self->arena, IK_MOST_REGRESSORS);
  self->d_coefficient = ik_arena_doubles (self->arena, IK_MOST_REGRESSORS);
  self->residual_sums = ik_arena_doubles (self->arena, 2 * n_groups);
  self->rest = ik_arena_doubles (self->arena, longest);
  self->shares = ik_arena_doubles (self->arena, longest);
  self->scores = ik_arena_doubles (self->arena, longest);
  self->term_blocks = (void *) ik_arena_doubles (
      self->arena, lanes->n_blocks * sizeof (IkTermBlock) / sizeof (double) + 1);
  for (size_t i = 0, slot = 0; i < lanes->n_blocks; slot += IK_LANES * self->blocks[i++].n_steps)
    self->term_blocks[i] = (IkTermBlock){
      .weight = likelihood->weight + slot,
      .lag = size[IK_BLOCK_PHI] > 0 ? likelihood->regressors[0] + slot : NULL,
      .item = size[IK_BLOCK_W] > 0 ? likelihood->item + slot : NULL,
      .is_one_item = size[IK_BLOCK_W] > 0 ? likelihood->is_one_item + slot / IK_LANES : NULL,
      .item_effects = self->item,
      .item_lanes = self->item_lanes,
    };
}

IkLikelihoodState *
ik_likelihood_state_new (const IkLikelihood *likelihood)
{
  IkLikelihoodState *self = g_new0 (IkLikelihoodState, 1);
  size_t n_groups = likelihood->design->n_groups;
  size_t n_cells = likelihood->design->n_cells;
  size_t n_blocks = likelihood->lanes != NULL ? likelihood->lanes->n_blocks : 0;

  /* Everything comes from the arena, whose alignment keeps threads off each other's cache lines. */
  self->arena = ik_arena_new ();
  self->cells =
      (void *) ik_arena_doubles (self->arena, n_cells * sizeof (IkCellState) / sizeof (double));
  self->blocks =
      (void *) ik_arena_doubles (self->arena, n_blocks * sizeof (IkMixtureBlock) / sizeof (double));
  self->mu = ik_arena_doubles (self->arena, n_groups);
  self->logit = ik_arena_doubles (self->arena, n_groups);
  self->delta = ik_arena_doubles (self->arena, n_groups);
  self->d_mu = ik_arena_doubles (self->arena, n_groups);
  self->d_logit = ik_arena_doubles (self->arena, n_groups);
  self->d_delta = ik_arena_doubles (self->arena, n_groups);
  self->theta = ik_arena_doubles (self->arena, n_groups);
  self->softplus = ik_arena_doubles (self->arena, n_groups);
  self->sums = ik_arena_doubles (self->arena, 3 * n_groups);
  self->log_sigmas = ik_arena_doubles (self->arena, 2 * n_cells);
  for (size_t i = 0; i < n_blocks; i++)
    self->blocks[i].n_steps = likelihood->lanes->runs[i * IK_LANES].n;
  if (n_blocks > 0 && likelihood->has_row_terms)
    add_row_terms (self, likelihood);
  return self;
}

void
ik_likelihood_state_free (IkLikelihoodState *self)
{
  g_ptr_array_unref (self->arena);
  g_free (self);
}

static void
prepare_cells (const IkLikelihood *self, IkLikelihoodState *state)
{
  size_t n_cells = self->design->n_cells;
  double *log_sigmas = state->log_sigmas;

  for (size_t k = 0; k < n_cells; k++)
    {
      log_sigmas[2 * k] = state->cells[k].sigma_fluent;
      log_sigmas[2 * k + 1] = self->model->mixture ? state->cells[k].sigma_disfluent : 1;
    }
  self->vector->log (ik_vector_pad (2 * n_cells), log_sigmas, log_sigmas);
  for (size_t k = 0; k < n_cells; k++)
    {
      IkCellState *cell = &state->cells[k];

      cell->fluent_precision = 1 / (cell->sigma_fluent * cell->sigma_fluent);
      if (!self->model->mixture)
        continue;
      cell->disfluent_precision = 1 / (cell->sigma_disfluent * cell->sigma_disfluent);
      cell->log_sigma_ratio = log_sigmas[2 * k] - log_sigmas[2 * k + 1];
    }
}

static void
load_lanes (const IkLikelihood *self, IkLikelihoodState *state)
{
  const IkRun *runs = self->lanes->runs;

  for (size_t i = 0; i < self->lanes->n_runs; i++)
    {
      size_t g = runs[i].group, lane = i % IK_LANES;
      IkMixtureBlock *block = &state->blocks[i / IK_LANES];
      const IkCellState *cell = &state->cells[self->design->groups[g].cell];
      double delta = self->has_own_deltas ? state->delta[g] : cell->delta;
      double b = cell->disfluent_precision * delta;

      block->mu[lane] = state->mu[g];
      block->a[lane] = 0.5 * (cell->fluent_precision - cell->disfluent_precision);
      block->b[lane] = b;
      block->c[lane] = state->logit[g] + (cell->log_sigma_ratio - 0.5 * b * delta);
      if (!self->has_row_terms)
        continue;
      state->term_blocks[i / IK_LANES].slope[lane] = state->slope[g];
      state->term_blocks[i / IK_LANES].precision[lane] = cell->fluent_precision;
    }
}

/* Block by block, so that what one kernel leaves for the next stays in the nearest cache. */
static void
visit_with_terms (const IkLikelihood *self, IkLikelihoodState *state)
{
  const IkVector *vector = self->vector;
  size_t first = self->layout->size[IK_BLOCK_PHI], end = self->layout->n_regressors;
  size_t n_items = self->layout->size[IK_BLOCK_W];

  memset (state->item_lanes, 0, n_items * IK_LANES * sizeof (double));
  memset (state->d_coefficient, 0, end * sizeof (double));
  for (size_t i = 0, slot = 0; i < self->lanes->n_blocks; i++)
    {
      IkMixtureBlock *block = &state->blocks[i];
      size_t n = block->n_steps * IK_LANES;

      vector->take_terms (block->n_steps, &state->term_blocks[i], self->x + slot, state->rest);
      for (size_t r = first; r < end; r++)
        vector->add_scaled (n, state->rest, -state->coefficient[r], self->regressors[r] + slot,
                            state->rest);
      if (self->model->mixture)
        vector->mixture (1, block, state->rest, self->weight + slot, state->shares);
      vector->score_terms (block, &state->term_blocks[i], state->rest, state->shares,
                           state->scores);
      for (size_t r = first; r < end; r++)
        state->d_coefficient[r] += vector->dot (n, state->scores, self->regressors[r] + slot);
      slot += n;
    }
  for (size_t j = 0; j < n_items; j++)
    state->d_item[j] = vector->sum (IK_LANES, state->item_lanes + j * IK_LANES);
}

/* Leaves each group's sums of r and r^2, and the derivative of its slope. */
static void
collect_terms (const IkLikelihood *self, IkLikelihoodState *state)
{
  memset (state->residual_sums, 0, 2 * self->design->n_groups * sizeof (double));
  memset (state->d_slope, 0, self->design->n_groups * sizeof (double));
  for (size_t i = 0; i < self->lanes->n_runs; i++)
    {
      const IkTermBlock *terms = &state->term_blocks[i / IK_LANES];
      size_t g = self->lanes->runs[i].group, lane = i % IK_LANES;

      state->residual_sums[2 * g] += terms->r[lane];
      state->residual_sums[2 * g + 1] += terms->rr[lane];
      state->d_slope[g] += terms->d_slope[lane];
    }
}

/* Leaves each group's sums of p, p r and p r^2, and returns the sum of log (1 + e^d). */
static double
collect_hesitations (const IkLikelihood *self, IkLikelihoodState *state)
{
  double total = 0;

  self->vector->softplus (ik_vector_pad (self->design->n_groups), state->logit, state->softplus,
                          state->theta);
  memset (state->sums, 0, 3 * self->design->n_groups * sizeof (double));
  for (size_t i = 0; i < self->lanes->n_runs; i++)
    {
      const IkMixtureBlock *block = &state->blocks[i / IK_LANES];
      double *sums = state->sums + 3 * self->lanes->runs[i].group;
      size_t lane = i % IK_LANES;

      total += block->softplus[lane];
      sums[0] += block->p[lane];
      sums[1] += block->pr[lane];
      sums[2] += block->prr[lane];
    }
  return total;
}

static double
visit_rows (const IkLikelihood *self, IkLikelihoodState *state)
{
  load_lanes (self, state);
  if (self->has_row_terms)
    {
      visit_with_terms (self, state);
      collect_terms (self, state);
    }
  else
    self->vector->mixture (self->lanes->n_blocks, state->blocks, self->x, self->weight, NULL);
  return self->model->mixture ? collect_hesitations (self, state) : 0;
}

/* What hesitations with sums of p, p r and p r^2 say of their @delta, which is returned, and add to
 * the sum of their squares about it. */
static inline double
score_slowdown (const IkCellState *cell, const double sums[3], double delta, double *squares)
{
  *squares += sums[2] - delta * (2 * sums[1] - delta * sums[0]);
  return cell->disfluent_precision * (sums[1] - delta * sums[0]);
}

/* Scores the groups of one cell, starting at *@group and moving it past them. Without a mixture
 * every hesitation term is zero. */
static double
score_cell (const IkLikelihood *self, IkLikelihoodState *state, size_t k, size_t *group)
{
  IkCellState *cell = &state->cells[k];
  double n = 0, squares = 0, p = 0, pr = 0, prr = 0, log_fluent_share = 0;
  double d_delta = 0, slow_squares = 0;
  size_t g = *group;

  for (; g < self->design->n_groups && self->design->groups[g].cell == k; g++)
    {
      const IkMoments *moments = &self->moments[g];
      const double *sums = state->sums + 3 * g;
      double offset = moments->mean - state->mu[g];
      double delta = self->has_own_deltas ? state->delta[g] : cell->delta;
      double r = self->has_row_terms ? state->residual_sums[2 * g] : moments->n * offset;

      state->d_mu[g] = cell->fluent_precision * (r - sums[1])
                       + cell->disfluent_precision * (sums[1] - delta * sums[0]);
      state->d_logit[g] = sums[0] - moments->n * state->theta[g];
      log_fluent_share -= moments->n * state->softplus[g];
      n += moments->n;
      squares +=
          self->has_row_terms ? state->residual_sums[2 * g + 1] : moments->squares + r * offset;
      p += sums[0];
      pr += sums[1];
      prr += sums[2];
      if (self->has_own_deltas)
        d_delta += state->d_delta[g] = score_slowdown (cell, sums, delta, &slow_squares);
    }
  *group = g;

  cell->d_sigma_fluent = (cell->fluent_precision * (squares - prr) - (n - p)) / cell->sigma_fluent;
  if (self->model->mixture)
    {
      cell->n_hesitations = p;
      cell->d_delta = self->has_own_deltas ? d_delta
                                           : score_slowdown (cell, (double[]){ p, pr, prr },
                                                             cell->delta, &slow_squares);
      cell->d_sigma_disfluent =
          (cell->disfluent_precision * slow_squares - p) / cell->sigma_disfluent;
    }
  return log_fluent_share - n * state->log_sigmas[2 * k] - 0.5 * cell->fluent_precision * squares;
}

double
ik_likelihood_evaluate (const IkLikelihood *self, IkLikelihoodState *state)
{
  double total;
  size_t group = 0;

  prepare_cells (self, state);
  total = self->lanes != NULL ? visit_rows (self, state) : 0;
  for (size_t k = 0; k < self->design->n_cells; k++)
    total += score_cell (self, state, k, &group);
  return total;
}
