/* A row's density is its fluent component times 1 + e^d, where d is the log odds of a hesitation.
 * The first factor needs only each group's moments, so one-component models never visit a row. The
 * second goes through the vector kernel, with a run of one group's rows in each lane. */

#include "config.h"

#include "bayes/ik-likelihood.h"

#include <math.h>

/* What a lane costs besides its rows, in rows. */
#define RUN_OVERHEAD 5

typedef struct
{
  size_t group, first, n;
} Run;

struct _IkLikelihood
{
  const IkIntervalModel *model;
  const IkDesign *design;
  const IkVector *vector;
  IkMoments *moments;

  GArray *runs; /* longest first; IK_LANES to a block */
  size_t n_blocks;
  double *x, *weight; /* in the kernel's order; padding has no weight */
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

static int
longer_first (const void *a, const void *b)
{
  size_t n_a = ((const Run *) a)->n, n_b = ((const Run *) b)->n;

  return (n_a < n_b) - (n_a > n_b);
}

/* Returns the number of rows, padding included, that the kernel will visit. */
static size_t
cut_runs (IkLikelihood *self, size_t longest)
{
  size_t n_slots = 0;

  g_array_set_size (self->runs, 0);
  for (size_t g = 0; g < self->design->n_groups; g++)
    {
      const IkGroup *group = &self->design->groups[g];
      size_t n_runs = (group->n_values + longest - 1) / longest;

      for (size_t i = 0; i < n_runs; i++)
        {
          size_t from = group->n_values * i / n_runs;
          Run run = { g, group->first + from, group->n_values * (i + 1) / n_runs - from };

          g_array_append_val (self->runs, run);
        }
    }
  g_array_sort (self->runs, longer_first);
  for (size_t i = 0; i < self->runs->len; i += IK_LANES)
    n_slots += IK_LANES * g_array_index (self->runs, Run, i).n;
  return n_slots;
}

/* Short runs pad less and long ones cost less to set up, so try a range of lengths. */
static void
lay_out_rows (IkLikelihood *self)
{
  size_t best_length = 0, best_cost = G_MAXSIZE, n_slots, offset = 0;

  for (size_t longest = 16; longest <= 1024; longest += longest / 4)
    {
      size_t cost = cut_runs (self, longest);

      cost += RUN_OVERHEAD * (size_t) self->runs->len;
      best_length = cost < best_cost ? longest : best_length;
      best_cost = MIN (cost, best_cost);
    }
  n_slots = cut_runs (self, best_length);
  self->n_blocks = ik_vector_pad (self->runs->len) / IK_LANES;
  self->x = ik_doubles_new (n_slots);
  self->weight = ik_doubles_new (n_slots);

  for (size_t block = 0; block < self->n_blocks; block++)
    {
      const Run *runs = &g_array_index (self->runs, Run, block * IK_LANES);

      for (size_t lane = 0; lane < MIN (IK_LANES, self->runs->len - block * IK_LANES); lane++)
        for (size_t step = 0; step < runs[lane].n; step++)
          {
            self->x[offset + step * IK_LANES + lane] = value_at (self, runs[lane].first + step);
            self->weight[offset + step * IK_LANES + lane] =
                self->design->weight[runs[lane].first + step];
          }
      offset += IK_LANES * runs[0].n;
    }
}

IkLikelihood *
ik_likelihood_new (const IkIntervalModel *model, const IkDesign *design, const IkVector *vector)
{
  IkLikelihood *self = g_new0 (IkLikelihood, 1);

  self->model = model;
  self->design = design;
  self->vector = vector;
  self->runs = g_array_new (FALSE, FALSE, sizeof (Run));
  self->moments = g_new (IkMoments, design->n_groups);
  for (size_t g = 0; g < design->n_groups; g++)
    self->moments[g] = moments_of (self, &design->groups[g]);
  if (model->mixture)
    lay_out_rows (self);
  return self;
}

void
ik_likelihood_free (IkLikelihood *self)
{
  g_array_unref (self->runs);
  g_aligned_free (self->x);
  g_aligned_free (self->weight);
  g_free (self->moments);
  g_free (self);
}

const IkMoments *
ik_likelihood_get_moments (const IkLikelihood *self)
{
  return self->moments;
}

IkLikelihoodState *
ik_likelihood_state_new (const IkLikelihood *likelihood)
{
  IkLikelihoodState *self = g_new0 (IkLikelihoodState, 1);
  size_t n_groups = likelihood->design->n_groups;
  size_t n_cells = likelihood->design->n_cells;

  /* Everything comes from the arena, whose alignment keeps threads off each other's cache lines. */
  self->arena = ik_arena_new ();
  self->cells =
      (void *) ik_arena_doubles (self->arena, n_cells * sizeof (IkCellState) / sizeof (double));
  self->blocks = (void *) ik_arena_doubles (
      self->arena, likelihood->n_blocks * sizeof (IkMixtureBlock) / sizeof (double));
  self->mu = ik_arena_doubles (self->arena, n_groups);
  self->logit = ik_arena_doubles (self->arena, n_groups);
  self->d_mu = ik_arena_doubles (self->arena, n_groups);
  self->d_logit = ik_arena_doubles (self->arena, n_groups);
  self->theta = ik_arena_doubles (self->arena, n_groups);
  self->softplus = ik_arena_doubles (self->arena, n_groups);
  self->sums = ik_arena_doubles (self->arena, 3 * n_groups);
  self->log_sigmas = ik_arena_doubles (self->arena, 2 * n_cells);
  for (size_t i = 0; i < likelihood->n_blocks; i++)
    self->blocks[i].n_steps = g_array_index (likelihood->runs, Run, i * IK_LANES).n;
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
      cell->odds_shift = log_sigmas[2 * k] - log_sigmas[2 * k + 1]
                         - 0.5 * cell->disfluent_precision * cell->delta * cell->delta;
    }
}

/* Leaves each group's sums of p, p r and p r^2, and returns the sum of log (1 + e^d). */
static double
weigh_hesitations (const IkLikelihood *self, IkLikelihoodState *state)
{
  const Run *runs = (const void *) self->runs->data;
  size_t n_runs = self->runs->len;
  double total = 0;

  for (size_t i = 0; i < n_runs; i++)
    {
      IkMixtureBlock *block = &state->blocks[i / IK_LANES];
      const IkCellState *cell = &state->cells[self->design->groups[runs[i].group].cell];
      size_t lane = i % IK_LANES;

      block->mu[lane] = state->mu[runs[i].group];
      block->a[lane] = 0.5 * (cell->fluent_precision - cell->disfluent_precision);
      block->b[lane] = cell->disfluent_precision * cell->delta;
      block->c[lane] = state->logit[runs[i].group] + cell->odds_shift;
    }
  self->vector->softplus (ik_vector_pad (self->design->n_groups), state->logit, state->softplus,
                          state->theta);
  self->vector->mixture (self->n_blocks, state->blocks, self->x, self->weight, NULL);

  memset (state->sums, 0, 3 * self->design->n_groups * sizeof (double));
  for (size_t i = 0; i < n_runs; i++)
    {
      const IkMixtureBlock *block = &state->blocks[i / IK_LANES];
      double *sums = state->sums + 3 * runs[i].group;
      size_t lane = i % IK_LANES;

      total += block->softplus[lane];
      sums[0] += block->p[lane];
      sums[1] += block->pr[lane];
      sums[2] += block->prr[lane];
    }
  return total;
}

/* Scores the groups of one cell, starting at *@group and moving it past them. Without a mixture
 * every hesitation term is zero. */
static double
score_cell (const IkLikelihood *self, IkLikelihoodState *state, size_t k, size_t *group)
{
  IkCellState *cell = &state->cells[k];
  double n = 0, squares = 0, p = 0, pr = 0, prr = 0, log_fluent_share = 0;
  double delta = cell->delta;
  size_t g = *group;

  for (; g < self->design->n_groups && self->design->groups[g].cell == k; g++)
    {
      const IkMoments *moments = &self->moments[g];
      const double *sums = state->sums + 3 * g;
      double offset = moments->mean - state->mu[g];

      state->d_mu[g] = cell->fluent_precision * (moments->n * offset - sums[1])
                       + cell->disfluent_precision * (sums[1] - delta * sums[0]);
      state->d_logit[g] = sums[0] - moments->n * state->theta[g];
      log_fluent_share -= moments->n * state->softplus[g];
      n += moments->n;
      squares += moments->squares + moments->n * offset * offset;
      p += sums[0];
      pr += sums[1];
      prr += sums[2];
    }
  *group = g;

  cell->d_sigma_fluent = (cell->fluent_precision * (squares - prr) - (n - p)) / cell->sigma_fluent;
  if (self->model->mixture)
    {
      cell->n_hesitations = p;
      cell->d_delta = cell->disfluent_precision * (pr - delta * p);
      cell->d_sigma_disfluent =
          (cell->disfluent_precision * (prr - delta * (2 * pr - delta * p)) - p)
          / cell->sigma_disfluent;
    }
  return log_fluent_share - n * state->log_sigmas[2 * k] - 0.5 * cell->fluent_precision * squares;
}

double
ik_likelihood_evaluate (const IkLikelihood *self, IkLikelihoodState *state)
{
  double total;
  size_t group = 0;

  prepare_cells (self, state);
  total = self->model->mixture ? weigh_hesitations (self, state) : 0;
  for (size_t k = 0; k < self->design->n_cells; k++)
    total += score_cell (self, state, k, &group);
  return total;
}
