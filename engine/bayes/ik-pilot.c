#include "config.h"

#include "bayes/ik-pilot.h"

#include <math.h>

#define N_ROUNDS 60
/* Every estimate is damped as if this many rows agreed with where it stands. */
#define N_IMAGINED 2.0

typedef struct
{
  const IkIntervalModel *model;
  const IkDesign *design;
  const IkLikelihood *likelihood;
  const IkMoments *moments;
  IkPilot *pilot;
  double *score, *information, *totals; /* scratch: per group, per group, and per cell or writer */
} Fit;

static void
evaluate (Fit *fit, double mu_shift)
{
  IkPilot *pilot = fit->pilot;

  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->state->mu[g] = pilot->beta[fit->design->groups[g].cell]
                          + pilot->u[fit->design->groups[g].writer] + mu_shift;
  ik_likelihood_evaluate (fit->likelihood, pilot->state);
}

/* The fluent component starts below the mean: from the other side, EM can settle where nearly
 * every interval is a hesitation. */
static void
guess (Fit *fit)
{
  IkPilot *pilot = fit->pilot;
  double n = (double) fit->design->n_rows;
  double mean = 0, variance = 0, sd;

  for (size_t g = 0; g < fit->design->n_groups; g++)
    mean += fit->moments[g].n * fit->moments[g].mean / n;
  for (size_t g = 0; g < fit->design->n_groups; g++)
    variance +=
        (fit->moments[g].squares + fit->moments[g].n * pow (fit->moments[g].mean - mean, 2)) / n;
  sd = MAX (sqrt (variance), 2 * IK_SIGMA_FLOOR);

  pilot->sd_writer = sd / 2;
  pilot->sd_alpha = 1;
  for (size_t k = 0; k < fit->design->n_cells; k++)
    {
      pilot->beta[k] = fit->model->mixture ? mean - 0.3 * sd : mean;
      pilot->alpha[k] = -1;
      pilot->state->cells[k] =
          fit->model->mixture
              ? (IkCellState){ .sigma_fluent = 0.6 * sd, .sigma_disfluent = sd, .delta = sd }
              : (IkCellState){ .sigma_fluent = sd };
    }
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->state->logit[g] = pilot->alpha[0];
}

/* The EM update of an SD, from its derivative and the rows that it covers. */
static double
update_sigma (double sigma, double derivative, double n)
{
  return sigma * sqrt (1 + sigma * derivative / (n + N_IMAGINED));
}

static void
update_cells (Fit *fit)
{
  evaluate (fit, 0);
  memset (fit->totals, 0, fit->design->n_cells * sizeof (double));
  for (size_t g = 0; g < fit->design->n_groups; g++)
    fit->totals[fit->design->groups[g].cell] += fit->moments[g].n;

  for (size_t k = 0; k < fit->design->n_cells; k++)
    {
      IkCellState *cell = &fit->pilot->state->cells[k];
      double slow = cell->n_hesitations;

      cell->sigma_fluent =
          update_sigma (cell->sigma_fluent, cell->d_sigma_fluent, fit->totals[k] - slow);
      cell->sigma_fluent = MAX (cell->sigma_fluent, 2 * IK_SIGMA_FLOOR);
      if (!fit->model->mixture)
        continue;
      cell->delta =
          MAX (cell->delta + cell->d_delta / cell->disfluent_precision / (slow + N_IMAGINED), 0.1);
      cell->sigma_disfluent = update_sigma (cell->sigma_disfluent, cell->d_sigma_disfluent, slow);
      cell->sigma_disfluent = MAX (cell->sigma_disfluent, 1.15 * cell->sigma_fluent);
    }
}

static void
pool_sigmas (Fit *fit)
{
  IkCellState *cells = fit->pilot->state->cells;
  double variance = 0;

  for (size_t k = 0; k < fit->design->n_cells; k++)
    variance += fit->totals[k] * pow (cells[k].sigma_fluent, 2) / (double) fit->design->n_rows;
  for (size_t k = 0; k < fit->design->n_cells; k++)
    cells[k].sigma_fluent = sqrt (variance);
}

/* Each group's score for its mean, and the information it would hold if its hesitations were known.
 */
static void
score_means (Fit *fit)
{
  IkLikelihoodState *state = fit->pilot->state;

  evaluate (fit, 0);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      const IkCellState *cell = &state->cells[fit->design->groups[g].cell];
      double slow = state->d_logit[g] + fit->moments[g].n * state->theta[g];

      fit->score[g] = state->d_mu[g];
      fit->information[g] =
          (fit->moments[g].n - slow) * cell->fluent_precision + slow * cell->disfluent_precision;
    }
}

static void
update_betas (Fit *fit)
{
  size_t n_cells = fit->design->n_cells;
  double *score = fit->totals, *information = fit->totals + n_cells;

  score_means (fit);
  memset (fit->totals, 0, 2 * n_cells * sizeof (double));
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t slot = fit->model->beta_by_cell ? fit->design->groups[g].cell : 0;

      score[slot] += fit->score[g];
      information[slot] += fit->information[g];
    }
  for (size_t k = 0; k < n_cells; k++)
    fit->pilot->beta[k] +=
        fit->model->beta_by_cell ? score[k] / information[k] : score[0] / information[0];
}

static void
update_writers (Fit *fit)
{
  IkPilot *pilot = fit->pilot;
  size_t n_writers = fit->design->n_writers;
  double *score = fit->totals, *information = fit->totals + n_writers;
  double precision = 1 / pow (pilot->sd_writer, 2);
  double mean = 0, squares = 0;

  score_means (fit);
  memset (fit->totals, 0, 2 * n_writers * sizeof (double));
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      score[fit->design->groups[g].writer] += fit->score[g];
      information[fit->design->groups[g].writer] += fit->information[g];
    }
  for (size_t i = 0; i < n_writers; i++)
    {
      pilot->u[i] += (score[i] - precision * pilot->u[i]) / (information[i] + precision);
      mean += pilot->u[i] / (double) n_writers;
    }
  for (size_t i = 0; i < n_writers; i++)
    {
      pilot->u[i] -= mean;
      squares += pow (pilot->u[i], 2) + 1 / (information[i] + precision);
    }
  for (size_t k = 0; k < fit->design->n_cells; k++)
    pilot->beta[k] += mean;
  pilot->sd_writer = sqrt (squares / (double) MAX (n_writers - 1, 1));
}

/* Without writers a group is a cell, and the prior on its logit is that of alpha. */
static void
update_logits (Fit *fit)
{
  IkPilot *pilot = fit->pilot;
  IkLikelihoodState *state = pilot->state;
  gboolean pooled = fit->design->n_writers > 0;
  size_t n_cells = fit->design->n_cells;
  double precision = 1 / pow (pooled ? pilot->sd_alpha : fit->model->alpha.scale, 2);
  double *total = fit->totals, *count = fit->totals + n_cells;
  double squares = 0;

  evaluate (fit, 0);
  memset (fit->totals, 0, 2 * n_cells * sizeof (double));
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t k = fit->design->groups[g].cell;
      double mean = pooled ? pilot->alpha[k] : fit->model->alpha.location;
      double information = precision + fit->moments[g].n * state->theta[g] * (1 - state->theta[g]);
      double step = (state->d_logit[g] - precision * (state->logit[g] - mean)) / information;

      state->logit[g] += CLAMP (step, -1, 1);
      squares += pow (state->logit[g] - mean, 2) + 1 / information;
      total[k] += state->logit[g];
      count[k]++;
    }
  for (size_t k = 0; k < n_cells; k++)
    pilot->alpha[k] =
        total[k] / (count[k] + (pooled ? 1 / (precision * pow (fit->model->alpha.scale, 2)) : 0));
  pilot->sd_alpha = sqrt ((squares + 1) / (double) (fit->design->n_groups + 1));
}

/* The stand-ins take their curvature from differences of the score, and so allow for not knowing
 * which rows are hesitations. */
static void
anchor_levels (Fit *fit)
{
  IkPilot *pilot = fit->pilot;
  double shift = 0.05;

  score_means (fit);
  evaluate (fit, shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t writer = fit->design->groups[g].writer;
      double information =
          MAX ((fit->score[g] - pilot->state->d_mu[g]) / shift, 0.1 * fit->information[g]);

      pilot->share[g] = information;
      pilot->level_information[writer] += information;
      pilot->level_pull[writer] += fit->score[g] + information * (pilot->state->mu[g] - shift);
    }
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->share[g] /= pilot->level_information[fit->design->groups[g].writer];
}

static void
shift_logits (Fit *fit, double shift)
{
  for (size_t g = 0; g < fit->design->n_groups; g++)
    fit->pilot->state->logit[g] += shift;
  evaluate (fit, 0);
}

static void
anchor_logits (Fit *fit)
{
  IkPilot *pilot = fit->pilot;
  const double *score = pilot->state->d_logit;
  double shift = 0.3;

  shift_logits (fit, shift);
  memcpy (fit->score, score, fit->design->n_groups * sizeof (double));
  shift_logits (fit, -2 * shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->logit_information[g] = MAX ((score[g] - fit->score[g]) / (2 * shift), 0);
  shift_logits (fit, shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->logit_pull[g] = score[g] + pilot->logit_information[g] * pilot->state->logit[g];
}

IkPilot *
ik_pilot_new (const IkIntervalModel *model, const IkDesign *design, const IkLikelihood *likelihood,
              const IkWork *work)
{
  IkPilot *self = g_new0 (IkPilot, 1);
  g_autoptr (GPtrArray) scratch = ik_arena_new ();
  Fit fit = { model,
              design,
              likelihood,
              ik_likelihood_get_moments (likelihood),
              self,
              ik_arena_doubles (scratch, design->n_groups),
              ik_arena_doubles (scratch, design->n_groups),
              ik_arena_doubles (scratch, 2 * design->n_groups) };

  self->state = ik_likelihood_state_new (likelihood);
  self->arena = ik_arena_new ();
  self->beta = ik_arena_doubles (self->arena, design->n_cells);
  self->alpha = ik_arena_doubles (self->arena, design->n_cells);
  self->share = ik_arena_doubles (self->arena, design->n_groups);
  self->u = ik_arena_doubles (self->arena, design->n_writers);
  self->level_information = ik_arena_doubles (self->arena, design->n_writers);
  self->level_pull = ik_arena_doubles (self->arena, design->n_writers);
  self->logit_information = ik_arena_doubles (self->arena, design->n_groups);
  self->logit_pull = ik_arena_doubles (self->arena, design->n_groups);

  guess (&fit);
  for (int round = 0; round < N_ROUNDS && (work == NULL || !ik_work_is_cancelled (work)); round++)
    {
      if (model->mixture)
        update_logits (&fit);
      if (design->n_writers > 0)
        update_writers (&fit);
      update_betas (&fit);
      update_cells (&fit);
      if (!model->sigma_by_cell)
        pool_sigmas (&fit);
    }
  if (design->n_writers > 0)
    anchor_levels (&fit);
  if (design->n_writers > 0 && model->mixture)
    anchor_logits (&fit);
  return self;
}

void
ik_pilot_free (IkPilot *self)
{
  ik_likelihood_state_free (self->state);
  g_ptr_array_unref (self->arena);
  g_free (self);
}
