#include "config.h"

#include <gsl/gsl_statistics_double.h>

#include "bayes/ik-pointwise.h"
#include "stats/ik-psis.h"
#include "test-support.h"

/* Not a multiple of the vector width, so that padding is at work. */
static const IkSampling short_run = { .n_chains = 2, .n_warmup = 100, .n_draws = 101, .seed = 1 };

static void
add_loo (IkIntervalFit *fit, size_t n_threads)
{
  g_autoptr (GError) error = NULL;
  IkWork work = { .n_threads = n_threads };

  fit->loo = ik_loo_new (&fit->layout, fit->posterior, &work, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (work.n_done, ==, work.n_total);
}

static IkComponents
components_at (const IkIntervalFit *fit, size_t draw, size_t group)
{
  return ik_interval_layout_get_components (&fit->layout, fit->posterior->kept + draw,
                                            fit->posterior->n_kept, group);
}

/* Checks the totals against PSIS of the plain density, a row at a time, and returns each elpd. */
static double *
score_plainly (const IkIntervalFit *fit, const GArray *rows, const Shape *shape)
{
  size_t n_kept = fit->posterior->n_kept, n_high_k = 0;
  g_autoptr (IkPsis) psis = ik_psis_new (n_kept);
  g_autoptr (IkDoubles) log_likelihood = ik_doubles_new (n_kept);
  double *elpd = g_new0 (double, rows->len);
  double p_loo = 0, highest_k = -INFINITY;

  for (size_t i = 0; i < rows->len; i++)
    {
      const IkObservation *row = &g_array_index (rows, IkObservation, i);
      IkPsisRow score;

      for (size_t s = 0; s < n_kept; s++)
        {
          IkComponents components =
              plain_components (&fit->layout, fit->posterior->kept + s, n_kept, rows, shape, i);

          log_likelihood[s] = plain_log_density (&fit->model, &components, row->interval_ms);
        }
      score = ik_psis_score (psis, log_likelihood);
      elpd[i] = score.elpd;
      p_loo += score.lpd - score.elpd;
      highest_k = fmax (highest_k, score.pareto_k);
      n_high_k += score.pareto_k > ik_psis_k_limit (n_kept);
    }
  assert_close (fit->loo->p_loo, p_loo, 1e-9);
  assert_close (fit->loo->highest_k, highest_k, 1e-7);
  g_assert_cmpuint (fit->loo->n_high_k, ==, n_high_k);
  return elpd;
}

static void
assert_is_total (IkEstimate estimate, const double *x, size_t n)
{
  assert_close (estimate.value, gsl_stats_mean (x, 1, n) * (double) n, 1e-9);
  assert_close (estimate.se, gsl_stats_sd (x, 1, n) * sqrt ((double) n), 1e-9);
}

static void
assert_equals_plain_loo (const char *name, const Shape *shape)
{
  g_autoptr (GArray) rows = simulate_shape (shape);
  g_autoptr (IkDesign) design = design_of_shape (rows, shape);
  g_autoptr (IkIntervalFit) fit = fit_model (name, design, short_run);
  g_autoptr (IkIntervalFit) other = fit_model ("text-lognormal", design, short_run);
  g_autofree double *elpd = NULL;
  g_autofree double *other_elpd = NULL;

  add_loo (fit, 2);
  add_loo (other, 2);
  elpd = score_plainly (fit, rows, shape);
  other_elpd = score_plainly (other, rows, shape);
  assert_is_total (fit->loo->elpd, elpd, rows->len);
  for (size_t i = 0; i < rows->len; i++)
    elpd[i] -= other_elpd[i];
  assert_is_total (ik_loo_subtract (fit->loo, other->loo), elpd, rows->len);
}

static void
test_equals_psis_of_each_row (void)
{
  for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
    for (size_t i = 0; i < N_SHAPES; i++)
      if (suits (ik_interval_model_get_nth (m), &shapes[i]))
        assert_equals_plain_loo (ik_interval_model_get_nth (m)->name, &shapes[i]);
}

static void
test_scores_a_row_whose_density_underflows (void)
{
  g_autoptr (GArray) rows =
      simulate_shape (&(Shape){ .n_cells = 1, .n_rows = 2000, .tick_ms = 16 });
  g_autoptr (IkDesign) design = NULL;
  g_autoptr (IkIntervalFit) fit = NULL;
  g_autofree double *elpd = NULL;

  g_array_index (rows, IkObservation, 0).interval_ms = 1e7;
  design = design_of (rows, 0, 1);
  fit = fit_model ("text-gaussian", design, short_run);
  add_loo (fit, 1);
  elpd = score_plainly (fit, rows, &(Shape){ 0 });
  g_assert_cmpfloat (exp (elpd[0]), ==, 0);
  assert_is_total (fit->loo->elpd, elpd, rows->len);
}

static void
test_is_the_same_on_any_number_of_threads (void)
{
  g_autoptr (GArray) rows = simulate_shape (&(Shape){ .n_writers = 7, .n_cells = 3, .n_rows = 50 });
  g_autoptr (IkDesign) design = design_of (rows, 7, 3);
  g_autoptr (IkIntervalFit) fit = fit_model ("text-mixture", design, short_run);
  g_autoptr (IkLoo) alone = NULL;
  size_t size = design->n_values * sizeof (double);

  add_loo (fit, 1);
  alone = g_steal_pointer (&fit->loo);
  add_loo (fit, 3);
  g_assert_cmpmem (fit->loo->elpd_by_value, size, alone->elpd_by_value, size);
}

static void
test_can_be_cancelled (void)
{
  g_autoptr (GArray) rows = simulate_shape (&shapes[0]);
  g_autoptr (IkDesign) design = design_of (rows, 0, 1);
  g_autoptr (IkIntervalFit) fit = fit_model ("text-lognormal", design, short_run);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  IkWork work = { .cancellable = cancellable };

  g_cancellable_cancel (cancellable);
  g_assert_null (ik_loo_new (&fit->layout, fit->posterior, &work, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (work.n_done, ==, 0);
}

/* Figures ask for a fixed number of draws, which a short run may not have. */
static void
assert_parts_are_plain (const IkIntervalFit *fit, size_t n_draws)
{
  g_autoptr (IkPointwise) pointwise = ik_pointwise_new (&fit->layout, fit->posterior, n_draws);

  ik_pointwise_select (pointwise, fit->layout.design->groups[1].first);
  for (size_t s = 0; s < n_draws; s++)
    {
      IkComponents draw = components_at (fit, s * fit->posterior->n_kept / n_draws, 1);
      double theta = 1 / (1 + exp (-draw.logit));

      assert_close (ik_pointwise_evaluate (pointwise, 300, IK_PART_FLUENT)[s],
                    log1p (-theta) + plain_log_normal (log (300), draw.mu, draw.sigma_fluent),
                    1e-12);
      assert_close (ik_pointwise_evaluate (pointwise, 300, IK_PART_HESITATION)[s],
                    log (theta)
                        + plain_log_normal (log (300), draw.mu + draw.delta, draw.sigma_disfluent),
                    1e-12);
    }
}

static void
test_parts_come_from_evenly_spread_draws (void)
{
  g_autoptr (GArray) rows = simulate_shape (&shapes[1]);
  g_autoptr (IkDesign) design = design_of (rows, 0, shapes[1].n_cells);
  g_autoptr (IkIntervalFit) fit = fit_model ("text-mixture", design, short_run);

  assert_parts_are_plain (fit, 20);
  assert_parts_are_plain (fit, 120);
  assert_parts_are_plain (fit, 300);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/loo/equals-psis-of-each-row", test_equals_psis_of_each_row);
  g_test_add_func ("/loo/scores-a-row-whose-density-underflows",
                   test_scores_a_row_whose_density_underflows);
  g_test_add_func ("/loo/is-the-same-on-any-number-of-threads",
                   test_is_the_same_on_any_number_of_threads);
  g_test_add_func ("/loo/can-be-cancelled", test_can_be_cancelled);
  g_test_add_func ("/loo/parts-come-from-evenly-spread-draws",
                   test_parts_come_from_evenly_spread_draws);
  return g_test_run ();
}
