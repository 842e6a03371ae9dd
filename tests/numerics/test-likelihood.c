#include "config.h"

#include "bayes/ik-likelihood.h"
#include "stats/ik-random.h"
#include "test-support.h"

static void
scatter_state (const IkIntervalModel *model, const IkDesign *design, IkLikelihoodState *state,
               IkRandom *random)
{
  double unit = model->logged ? 1 : 100;

  for (size_t k = 0; k < design->n_cells; k++)
    {
      state->cells[k].sigma_fluent = unit * gsl_ran_flat (random, 0.1, 0.6);
      state->cells[k].sigma_disfluent = gsl_ran_flat (random, 0.6, 1.5);
      state->cells[k].delta = model->mixture ? gsl_ran_flat (random, 0, 2) : 0;
    }
  for (size_t g = 0; g < design->n_groups; g++)
    {
      state->mu[g] = unit * gsl_ran_flat (random, 4, 6);
      state->logit[g] = gsl_ran_flat (random, -4, 4);
      state->delta[g] = gsl_ran_flat (random, 0, 2);
    }
}

/* Without the terms that no parameter touches. */
static double
sum_over_rows (const IkIntervalModel *model, const IkDesign *design, const GArray *rows,
               const IkLikelihoodState *state)
{
  double total = 0;

  for (size_t i = 0; i < rows->len; i++)
    {
      const IkObservation *row = &g_array_index (rows, IkObservation, i);
      const IkCellState *cell = &state->cells[row->cell];
      size_t g = find_group (design, row);
      IkComponents components = { state->mu[g], cell->sigma_fluent, state->logit[g],
                                  model->delta_by_writer && design->n_writers > 0 ? state->delta[g]
                                                                                  : cell->delta,
                                  cell->sigma_disfluent };

      total += plain_log_density (model, &components, row->interval_ms) + 0.5 * log (2 * G_PI)
               + (model->logged ? log (row->interval_ms) : 0);
    }
  return total;
}

static void
assert_equals_sum_over_rows (const IkVector *vector, const Shape *shape)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  g_autoptr (GArray) rows = simulate_shape (shape);
  g_autoptr (IkDesign) design = design_of (rows, shape->n_writers, shape->n_cells);

  for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
    {
      const IkIntervalModel *model = ik_interval_model_get_nth (m);
      IkIntervalLayout layout = ik_interval_layout_make (model, design);
      g_autoptr (IkLikelihood) likelihood = ik_likelihood_new (&layout, vector);
      g_autoptr (IkLikelihoodState) state = ik_likelihood_state_new (likelihood);

      for (size_t trial = 0; trial < 3; trial++)
        {
          scatter_state (model, design, state, random);
          assert_close (ik_likelihood_evaluate (likelihood, state),
                        sum_over_rows (model, design, rows, state), 1e-11);
        }
    }
}

static void
test_equals_a_sum_over_rows (const void *vector)
{
  for (size_t i = 0; i < N_SHAPES; i++)
    assert_equals_sum_over_rows (vector, &shapes[i]);
}

static void
test_long_groups_equal_a_sum_over_rows (const void *vector)
{
  assert_equals_sum_over_rows (vector, &(Shape){ .n_cells = 1, .n_rows = 20000 });
  assert_equals_sum_over_rows (vector, &(Shape){ .n_cells = 2, .n_rows = 5000, .tick_ms = 1 });
}

static void
test_design_collapses_ties_within_groups (void)
{
  const IkObservation rows[] = { { 160, 1, 1 }, { 96, 0, 0 },  { 160, 0, 0 },
                                 { 96, 0, 0 },  { 160, 1, 0 }, { 96, 0, 0 } };
  const IkGroup groups[] = { { 0, 0, 0, 2, 4 }, { 1, 0, 2, 1, 1 }, { 1, 1, 3, 1, 1 } };
  const double intervals[] = { 96, 160, 160, 160 }, weights[] = { 3, 1, 1, 1 };
  const guint32 values[] = { 3, 0, 1, 0, 2, 0 };
  g_autoptr (IkDesign) design =
      ik_design_new (rows, G_N_ELEMENTS (rows), 2, (const char *[]){ "a", "b", NULL }, NULL);

  g_assert_cmpmem (design->groups, design->n_groups * sizeof (IkGroup), groups, sizeof groups);
  g_assert_cmpmem (design->interval_ms, design->n_values * sizeof (double), intervals,
                   sizeof intervals);
  g_assert_cmpmem (design->weight, design->n_values * sizeof (double), weights, sizeof weights);
  g_assert_cmpmem (design->value_of_row, design->n_rows * sizeof (guint32), values, sizeof values);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_at_every_width ("/likelihood/equals-a-sum-over-rows", test_equals_a_sum_over_rows);
  add_test_at_every_width ("/likelihood/long-groups-equal-a-sum-over-rows",
                           test_long_groups_equal_a_sum_over_rows);
  g_test_add_func ("/likelihood/design-collapses-ties-within-groups",
                   test_design_collapses_ties_within_groups);
  return g_test_run ();
}
