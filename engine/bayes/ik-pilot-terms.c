/* The pilot's items and regressors. */

#include "config.h"

#include <math.h>

#include "bayes/ik-pilot-private.h"

static size_t
find_root (size_t *parent, size_t node)
{
  while (parent[node] != node)
    node = parent[node] = parent[parent[node]];
  return node;
}

/* By union and find, over the cells and then the items. */
static void
find_families (IkPilotFit *fit)
{
  const IkDesign *design = fit->design;
  IkPilot *pilot = fit->pilot;
  size_t n_cells = design->n_cells, n = n_cells + design->n_items;
  g_autofree size_t *parent = g_new0 (size_t, n), *number = g_new0 (size_t, n);

  for (size_t i = 0; i < n; i++)
    parent[i] = fit->model->beta_by_cell ? i : 0;
  for (const IkGroup *group = design->groups; group < design->groups + design->n_groups; group++)
    for (size_t i = group->first; i < group->first + group->n_values; i++)
      {
        size_t root = find_root (parent, group->cell);

        parent[find_root (parent, n_cells + design->item[i])] = root;
      }
  for (size_t i = 0; i < n; i++)
    if (parent[i] == i)
      number[i] = pilot->n_families++;

  pilot->family_of_cell = g_new (size_t, n);
  pilot->family_of_item = pilot->family_of_cell + n_cells;
  pilot->family_size = ik_arena_doubles (pilot->arena, pilot->n_families);
  for (size_t i = 0; i < n; i++)
    {
      pilot->family_of_cell[i] = number[find_root (parent, i)];
      pilot->family_size[pilot->family_of_cell[i]] += i >= n_cells ? 1 : 0;
    }
}

/* Takes each family's mean off its items' @values, and leaves those means in @means. */
static void
centre_in_families (const IkPilotFit *fit, double *values, double *means)
{
  const IkPilot *pilot = fit->pilot;

  memset (means, 0, pilot->n_families * sizeof (double));
  for (size_t j = 0; j < fit->design->n_items; j++)
    means[pilot->family_of_item[j]] += values[j] / pilot->family_size[pilot->family_of_item[j]];
  for (size_t j = 0; j < fit->design->n_items; j++)
    values[j] -= means[pilot->family_of_item[j]];
}

void
ik_pilot_fit_start_terms (IkPilotFit *fit, GPtrArray *scratch)
{
  const IkDesign *design = fit->design;
  IkPilot *pilot = fit->pilot;

  pilot->sd_item = pilot->sd_writer;
  if (fit->layout->size[IK_BLOCK_W] > 0)
    find_families (fit);
  for (size_t r = 0; r < fit->layout->n_regressors; r++)
    {
      double *squares = fit->regressor_squares[r] = ik_arena_doubles (scratch, design->n_groups);
      double total = 0;

      for (size_t g = 0; g < design->n_groups; g++)
        {
          for (size_t i = 0; i < design->groups[g].n_values; i++)
            squares[g] += pow (
                ik_likelihood_get_regressor (fit->likelihood, r, design->groups[g].first + i), 2);
          total += squares[g];
        }
      pilot->regressor_sd[r] = total > 0 ? sqrt (total / (double) design->n_rows) : 1;
    }
}

/* What each item's rows would say of it, if their hesitations were known. */
static void
inform_items (const IkPilotFit *fit, double *information)
{
  const IkGroup *groups = fit->design->groups;

  memset (information, 0, fit->design->n_items * sizeof (double));
  for (size_t g = 0; g < fit->design->n_groups; g++)
    for (size_t i = groups[g].first; i < groups[g].first + groups[g].n_values; i++)
      information[fit->design->item[i]] += fit->information[g] / groups[g].n_rows;
}

static void
update_items (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  size_t n_items = fit->design->n_items;
  double *w = pilot->state->item, *information = fit->totals, *means = fit->totals + n_items;
  double precision = 1 / pow (pilot->sd_item, 2), squares = 0;

  ik_pilot_fit_score_means (fit);
  inform_items (fit, information);
  for (size_t j = 0; j < n_items; j++)
    w[j] += (pilot->state->d_item[j] - precision * w[j]) / (information[j] + precision);
  centre_in_families (fit, w, means);
  for (size_t k = 0; k < fit->design->n_cells; k++)
    pilot->beta[k] += means[pilot->family_of_cell[k]];
  for (size_t j = 0; j < n_items; j++)
    squares += w[j] * w[j] + 1 / (information[j] + precision);
  pilot->sd_item = sqrt (squares / (double) MAX (n_items - 1, 1));
}

static void
shift_slopes (IkPilotFit *fit, double shift)
{
  for (size_t g = 0; g < fit->design->n_groups; g++)
    fit->pilot->state->slope[g] += shift;
}

static double
inform_coefficient (const IkPilotFit *fit, size_t regressor, size_t group)
{
  return fit->information[group] * fit->regressor_squares[regressor][group] / fit->moments[group].n;
}

static void
update_coefficient (IkPilotFit *fit, size_t r)
{
  IkLikelihoodState *state = fit->pilot->state;
  gboolean is_lag = r < fit->layout->size[IK_BLOCK_PHI];
  /* As if one more row agreed with where it stands. */
  double information = pow (fit->pilot->regressor_sd[r] / state->cells[0].sigma_fluent, 2);
  double score;

  ik_pilot_fit_score_means (fit);
  score = state->d_coefficient[r];
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      information += inform_coefficient (fit, r, g);
      score += is_lag ? state->d_slope[g] : 0;
    }
  state->coefficient[r] += score / information;
  if (is_lag)
    shift_slopes (fit, score / information);
}

void
ik_pilot_fit_update_terms (IkPilotFit *fit)
{
  if (fit->layout->size[IK_BLOCK_W] > 0)
    update_items (fit);
  for (size_t r = 0; r < fit->layout->n_regressors; r++)
    update_coefficient (fit, r);
}

void
ik_pilot_fit_adopt (IkPilotFit *fit, const double *draw)
{
#define GET(block, index)                                                                          \
  (fit->layout->size[IK_BLOCK_##block] > 0                                                         \
       ? draw[ik_interval_layout_locate (fit->layout, IK_BLOCK_##block, index)]                    \
       : 0)
  IkPilot *pilot = fit->pilot;
  IkLikelihoodState *state = pilot->state;
  double centre = ik_likelihood_get_lag_centre (fit->likelihood), *item_means = fit->totals;
  size_t n_items = fit->layout->size[IK_BLOCK_W];

  pilot->sd_writer = hypot (GET (SD_WRITER, 0), GET (SD_PHI, 0) * centre);
  pilot->sd_alpha = GET (SD_ALPHA, 0);
  pilot->sd_delta = GET (SD_DELTA, 0);
  pilot->sd_item = GET (SD_ITEM, 0);
  memcpy (state->coefficient, draw + fit->layout->start[IK_BLOCK_PHI],
          fit->layout->n_regressors * sizeof *draw);
  memcpy (state->item, draw + fit->layout->start[IK_BLOCK_W], n_items * sizeof *draw);
  if (n_items > 0)
    centre_in_families (fit, state->item, item_means);
  for (size_t k = 0; k < fit->design->n_cells; k++)
    {
      state->cells[k] =
          (IkCellState){ GET (SIGMA_FLUENT, k), GET (SIGMA_DISFLUENT, k), GET (DELTA, k) };
      pilot->alpha[k] = log (GET (THETA, k) / (1 - GET (THETA, k)));
      pilot->beta[k] = GET (BETA, k) + GET (PHI, 0) * centre
                       + (n_items > 0 ? item_means[pilot->family_of_cell[k]] : 0);
    }
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t writer = fit->design->groups[g].writer;

      state->logit[g] = GET (LOGIT, g);
      state->delta[g] = GET (OWN_DELTA, g);
      state->slope[g] = fit->design->n_writers > 0 ? GET (OWN_PHI, writer) : GET (PHI, 0);
      pilot->u[writer] = GET (U, writer) + (state->slope[g] - GET (PHI, 0)) * centre;
    }
#undef GET
}

static void
profile_writers (IkPilotFit *fit, size_t r)
{
  IkPilot *pilot = fit->pilot;
  const IkGroup *groups = fit->design->groups;
  double *profile = pilot->writer_profile[r] =
      ik_arena_doubles (pilot->arena, fit->design->n_writers);

  for (size_t g = 0; g < fit->design->n_groups; g++)
    for (size_t i = groups[g].first; i < groups[g].first + groups[g].n_values; i++)
      profile[groups[g].writer] +=
          pilot->share[g] * ik_likelihood_get_regressor (fit->likelihood, r, i) / groups[g].n_rows;
  for (size_t i = 0; i < fit->design->n_writers; i++)
    pilot->levels.pull[i] +=
        pilot->levels.information[i] * pilot->state->coefficient[r] * profile[i];
}

static void
profile_items (IkPilotFit *fit, size_t r)
{
  IkPilot *pilot = fit->pilot;
  size_t n_items = fit->design->n_items;
  double *profile = pilot->item_profile[r] = ik_arena_doubles (pilot->arena, n_items);
  double *counts = fit->totals;

  memset (counts, 0, n_items * sizeof (double));
  for (size_t i = 0; i < fit->design->n_values; i++)
    {
      size_t j = fit->design->item[i];

      profile[j] +=
          (ik_likelihood_get_regressor (fit->likelihood, r, i) - profile[j]) / ++counts[j];
    }
  centre_in_families (fit, profile, fit->totals);
  for (size_t j = 0; j < n_items; j++)
    pilot->items.pull[j] += pilot->items.information[j] * pilot->state->coefficient[r] * profile[j];
}

static void
anchor_items (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  size_t n_items = fit->design->n_items;
  double *complete = fit->totals, *score = fit->totals + n_items;
  double shift = 0.05;

  pilot->items = ik_stand_in_make (pilot->arena, n_items);
  ik_pilot_fit_score_means (fit);
  inform_items (fit, complete);
  memcpy (score, pilot->state->d_item, n_items * sizeof (double));
  ik_pilot_fit_evaluate (fit, shift);
  for (size_t j = 0; j < n_items; j++)
    {
      double information = MAX ((score[j] - pilot->state->d_item[j]) / shift, 0.1 * complete[j]);

      pilot->items.information[j] = information;
      pilot->items.pull[j] = score[j] + information * pilot->state->item[j];
    }
}

static void
anchor_slopes (IkPilotFit *fit)
{
  IkPilot *pilot = fit->pilot;
  IkLikelihoodState *state = pilot->state;
  double shift = 0.02;

  pilot->slopes = ik_stand_in_make (pilot->arena, fit->design->n_writers);
  ik_pilot_fit_score_means (fit);
  memcpy (fit->score, state->d_slope, fit->design->n_groups * sizeof (double));
  shift_slopes (fit, shift);
  ik_pilot_fit_evaluate (fit, 0);
  shift_slopes (fit, -shift);
  for (size_t g = 0; g < fit->design->n_groups; g++)
    {
      size_t writer = fit->design->groups[g].writer;
      double information =
          MAX ((fit->score[g] - state->d_slope[g]) / shift, 0.1 * inform_coefficient (fit, 0, g));

      pilot->slopes.information[writer] += information;
      pilot->slopes.pull[writer] += fit->score[g] + information * state->slope[g];
    }
}

void
ik_pilot_fit_anchor_terms (IkPilotFit *fit)
{
  const size_t *size = fit->layout->size;

  if (size[IK_BLOCK_W] > 0)
    anchor_items (fit);
  if (size[IK_BLOCK_OWN_PHI] > 0)
    anchor_slopes (fit);
  for (size_t r = 0; r < fit->layout->n_regressors; r++)
    {
      if (size[IK_BLOCK_U] > 0)
        profile_writers (fit, r);
      if (size[IK_BLOCK_W] > 0)
        profile_items (fit, r);
    }
}
