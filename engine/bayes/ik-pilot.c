#include "config.h"

#include <math.h>

#include "bayes/ik-pilot-private.h"

#define N_ROUNDS 60
/* Every estimate is damped as if this many rows agreed with where it stands. */
#define N_IMAGINED 2.0
/* A few rows are far from Gaussian, and a tie that goes by them causes divergences. */
#define HALF_TIED_ROWS 6.0

void
ik_pilot_fit_evaluate (IkPilotFit *fit, double mu_shift)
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
start_below_mean (IkPilotFit *fit)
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
  pilot->sd_delta = 0.3;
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
    {
      pilot->state->logit[g] = pilot->alpha[0];
      pilot->state->delta[g] = pilot->state->cells[0].delta;
    }
}

/* The EM update of an SD, from its derivative and the rows that it covers. */
static double
update_sigma (double sigma, double derivative, double n)
{
  return sigma * sqrt (1 + sigma * derivative / (n + N_IMAGINED));
}

static void
update_cells (IkPilotFit *fit)
{
  ik_pilot_fit_evaluate (fit, 0);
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
      if (fit->layout->size[IK_BLOCK_OWN_DELTA] == 0)
        cell->delta = MAX (
            cell->delta + cell->d_delta / cell->disfluent_precision / (slow + N_IMAGINED), 0.1);
      cell->sigma_disfluent = update_sigma (cell->sigma_disfluent, cell->d_sigma_disfluent, slow);
      cell->sigma_disfluent = MAX (cell->sigma_disfluent, 1.15 * cell->sigma_fluent);
    }
}

static void
pool_sigmas (IkPilotFit *fit)
{
  IkCellState *cells = fit->pilot->state->cells;
  double variance = 0;

  for (size_t k = 0; k < fit->design->n_cells; k++)
    variance += fit->totals[k] * pow (cells[k].sigma_fluent, 2) / (double) fit->design->n_rows;
  for (size_t k = 0; k < fit->design->n_cells; k++)
    cells[k].sigma_fluent = sqrt (variance);
}

void
ik_pilot_fit_score_means (IkPilotFit *fit)
{
  IkLikelihoodState *state = fit->pilot->state;

  ik_pilot_fit_evaluate (fit, 0);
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
update_betas (IkPilotFit *fit)
{
  size_t n_cells = fit->design->n_cells;
  double *score = fit->totals, *information = fit->totals + n_cells;

  ik_pilot_fit_score_means (fit);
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
update_writers (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  size_t n_writers = fit->design->n_writers;
  double *score = fit->totals, *information = fit->totals + n_writers;
  double precision = 1 / pow (pilot->sd_writer, 2);
  double mean = 0, squares = 0;

  ik_pilot_fit_score_means (fit);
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

static double
inform_logit (const IkPilotFit *fit, size_t group)
{
  double theta = fit->pilot->state->theta[group];

  return fit->moments[group].n * theta * (1 - theta);
}

/* Where the groups of a cell share its logit. */
static void
update_alphas (IkPilotFit *fit)
{
  IkLikelihoodState *state = fit->pilot->state;
  const IkPrior *prior = &fit->model->priors[IK_PRIOR_ALPHA];
  double precision = 1 / pow (prior->scale, 2);

  ik_pilot_fit_evaluate (fit, 0);
  for (size_t k = 0, first = 0, end = 0; k < fit->design->n_cells; k++, first = end)
    {
      double score = 0, information = precision, step;

      for (; end < fit->design->n_groups && fit->design->groups[end].cell == k; end++)
        {
          score += state->d_logit[end];
          information += inform_logit (fit, end);
        }
      step = (score - precision * (fit->pilot->alpha[k] - prior->location)) / information;
      fit->pilot->alpha[k] += CLAMP (step, -1, 1);
      for (size_t g = first; g < end; g++)
        state->logit[g] = fit->pilot->alpha[k];
    }
}

static void
update_logits (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  IkLikelihoodState *state = pilot->state;
  size_t n_cells = fit->design->n_cells;
  double precision = 1 / pow (pilot->sd_alpha, 2);
  double n_imagined = 1 / (precision * pow (fit->model->priors[IK_PRIOR_ALPHA].scale, 2));
  double *total = fit->totals, *count = fit->totals + n_cells;
  double squares = 0;

  ik_pilot_fit_evaluate (fit, 0);
  memset (fit->totals, 0, 2 * n_cells * sizeof (double));
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t k = fit->design->groups[g].cell;
      double information = precision + inform_logit (fit, g);
      double step =
          (state->d_logit[g] - precision * (state->logit[g] - pilot->alpha[k])) / information;

      state->logit[g] += CLAMP (step, -1, 1);
      squares += pow (state->logit[g] - pilot->alpha[k], 2) + 1 / information;
      total[k] += state->logit[g];
      count[k]++;
    }
  for (size_t k = 0; k < n_cells; k++)
    pilot->alpha[k] = (total[k] + n_imagined * fit->model->priors[IK_PRIOR_ALPHA].location)
                      / (count[k] + n_imagined);
  pilot->sd_alpha = sqrt ((squares + 1) / (double) (fit->design->n_groups + 1));
}

/* On log delta, and as if the group's hesitations were known. */
static double
inform_slowdown (const IkPilotFit *fit, size_t group)
{
  const IkLikelihoodState *state = fit->pilot->state;
  double slow = state->d_logit[group] + fit->moments[group].n * state->theta[group];

  return fmax (slow, 0) * pow (state->delta[group], 2)
         * state->cells[fit->design->groups[group].cell].disfluent_precision;
}

static void
update_slowdowns (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  IkLikelihoodState *state = pilot->state;
  double precision = 1 / pow (pilot->sd_delta, 2), squares = 0;

  ik_pilot_fit_evaluate (fit, 0);
  for (size_t k = 0, end = 0; k < fit->design->n_cells; k++)
    {
      double score = 0, information = N_IMAGINED, delta = state->cells[k].delta;

      for (; end < fit->design->n_groups && fit->design->groups[end].cell == k; end++)
        {
          double own = inform_slowdown (fit, end), offset = log (state->delta[end] / delta);
          double step =
              (state->d_delta[end] * state->delta[end] - precision * offset) / (own + precision);

          offset += CLAMP (step, -0.5, 0.5);
          state->delta[end] = delta * exp (offset);
          squares += offset * offset + 1 / (own + precision);
          score += precision * offset;
          information += precision * own / (own + precision);
        }
      state->cells[k].delta = MAX (delta * exp (CLAMP (score / information / 2, -0.2, 0.2)), 0.1);
    }
  pilot->sd_delta = sqrt ((squares + 0.1) / (double) (fit->design->n_groups + 1));
}

/* The stand-ins take their curvature from differences of the score, and so allow for not knowing
 * which rows are hesitations. */
static void
anchor_levels (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  double shift = 0.05;

  ik_pilot_fit_score_means (fit);
  ik_pilot_fit_evaluate (fit, shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t writer = fit->design->groups[g].writer;
      double information =
          MAX ((fit->score[g] - pilot->state->d_mu[g]) / shift, 0.1 * fit->information[g]);

      pilot->share[g] = information;
      pilot->levels.information[writer] += information;
      pilot->levels.pull[writer] += fit->score[g] + information * (pilot->state->mu[g] - shift);
    }
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->share[g] /= pilot->levels.information[fit->design->groups[g].writer];
}

static void
shift_logits (IkPilotFit *fit, double shift)
{
  for (size_t g = 0; g < fit->design->n_groups; g++)
    fit->pilot->state->logit[g] += shift;
  ik_pilot_fit_evaluate (fit, 0);
}

static void
anchor_logits (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  const double *score = pilot->state->d_logit;
  double shift = 0.3;

  shift_logits (fit, shift);
  memcpy (fit->score, score, fit->design->n_groups * sizeof (double));
  shift_logits (fit, -2 * shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->logits.information[g] = MAX ((score[g] - fit->score[g]) / (2 * shift), 0);
  shift_logits (fit, shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->logits.pull[g] = score[g] + pilot->logits.information[g] * pilot->state->logit[g];
}

/* A writer who hesitates more must type faster to give the same intervals. */
static void
tie_levels_to_logits (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  double shift = 0.3;

  pilot->tie = ik_arena_doubles (pilot->arena, fit->design->n_groups);
  shift_logits (fit, shift);
  memcpy (fit->score, pilot->state->d_mu, fit->design->n_groups * sizeof (double));
  shift_logits (fit, -2 * shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    pilot->tie[g] = (fit->score[g] - pilot->state->d_mu[g]) / (2 * shift)
                    / (1 + pow (HALF_TIED_ROWS / fit->moments[g].n, 4));
  shift_logits (fit, shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t writer = fit->design->groups[g].writer;
      double precision = pilot->levels.information[writer] + 1 / pow (pilot->sd_writer, 2);
      double left = fmax (pilot->logits.information[g] - pow (pilot->tie[g], 2) / precision, 0);

      pilot->levels.pull[writer] -= pilot->tie[g] * pilot->state->logit[g];
      pilot->logits.information[g] = left;
      pilot->logits.pull[g] = pilot->state->d_logit[g] + left * pilot->state->logit[g];
    }
}

static void
anchor_slowdowns (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;

  ik_pilot_fit_evaluate (fit, 0);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      double delta = pilot->state->delta[g], information = inform_slowdown (fit, g);

      pilot->slowdowns.information[g] = information;
      pilot->slowdowns.pull[g] = pilot->state->d_delta[g] * delta + information * log (delta);
    }
}

static void
refine (IkPilotFit *fit)
{
  const size_t *size = fit->layout->size;

  if (size[IK_BLOCK_SD_ALPHA] > 0)
    update_logits (fit);
  else if (fit->model->mixture)
    update_alphas (fit);
  if (size[IK_BLOCK_OWN_DELTA] > 0)
    update_slowdowns (fit);
  if (size[IK_BLOCK_U] > 0)
    update_writers (fit);
  ik_pilot_fit_update_terms (fit);
  update_betas (fit);
  update_cells (fit);
  if (!fit->model->sigma_by_cell)
    pool_sigmas (fit);
}

IkPilot *
ik_pilot_new (const IkIntervalLayout *layout, const IkLikelihood *likelihood, const double *guess,
              const IkWork *work)
{
  const IkDesign *design = layout->design;
  IkPilot *self = g_new0 (IkPilot, 1);
  g_autoptr (GPtrArray) scratch = ik_arena_new ();
  IkPilotFit fit = { layout,
                     layout->model,
                     design,
                     likelihood,
                     ik_likelihood_get_moments (likelihood),
                     self,
                     ik_arena_doubles (scratch, design->n_groups),
                     ik_arena_doubles (scratch, design->n_groups),
                     ik_arena_doubles (scratch, 2 * MAX (design->n_groups, design->n_items)) };

  self->state = ik_likelihood_state_new (likelihood);
  self->arena = ik_arena_new ();
  self->beta = ik_arena_doubles (self->arena, design->n_cells);
  self->alpha = ik_arena_doubles (self->arena, design->n_cells);
  self->share = ik_arena_doubles (self->arena, design->n_groups);
  self->u = ik_arena_doubles (self->arena, design->n_writers);
  self->levels = ik_stand_in_make (self->arena, design->n_writers);
  self->logits = ik_stand_in_make (self->arena, design->n_groups);
  self->slowdowns = ik_stand_in_make (self->arena, design->n_groups);

  start_below_mean (&fit);
  ik_pilot_fit_start_terms (&fit, scratch);
  if (guess != NULL)
    ik_pilot_fit_adopt (&fit, guess);
  for (int round = 0;
       guess == NULL && round < N_ROUNDS && (work == NULL || !ik_work_is_cancelled (work)); round++)
    refine (&fit);
  if (layout->size[IK_BLOCK_U] > 0)
    anchor_levels (&fit);
  if (layout->size[IK_BLOCK_SD_ALPHA] > 0)
    anchor_logits (&fit);
  if (layout->size[IK_BLOCK_SD_ALPHA] > 0 && ik_interval_layout_has_row_terms (layout))
    tie_levels_to_logits (&fit);
  if (layout->size[IK_BLOCK_OWN_DELTA] > 0)
    anchor_slowdowns (&fit);
  ik_pilot_fit_anchor_terms (&fit);
  return self;
}

void
ik_pilot_free (IkPilot *self)
{
  ik_likelihood_state_free (self->state);
  g_ptr_array_unref (self->arena);
  g_free (self->family_of_cell);
  g_free (self);
}
