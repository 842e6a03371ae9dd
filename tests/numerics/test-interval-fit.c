#include "config.h"

#include "base/ik-error.h"
#include "stats/ik-random.h"
#include "test-support.h"

static const IkSampling by_default = { .n_chains = 4, .n_warmup = 1000, .seed = 1 };
static const IkSampling short_run = { .n_chains = 2, .n_warmup = 150, .n_draws = 100, .seed = 1 };

static IkDesign *
simulate_design (Shape shape)
{
  g_autoptr (GArray) rows = simulate_shape (&shape);

  return design_of_shape (rows, &shape);
}

static void
test_mixture_is_reliable_by_default_on_twenty_seeds (void)
{
  g_autoptr (IkDesign) design =
      simulate_design ((Shape){ .n_writers = 10, .n_cells = 3, .n_rows = 20, .tick_ms = 1 });
  IkSampling sampling = by_default;

  for (sampling.seed = 1; sampling.seed <= 20; sampling.seed++)
    {
      g_autoptr (IkIntervalFit) fit = fit_model ("text-mixture", design, sampling);

      g_assert_true (ik_posterior_is_reliable (fit->posterior));
    }
}

/* The text models. */
static void
assert_every_model_is_reliable (const IkDesign *design)
{
  for (size_t m = 0; !ik_interval_model_get_nth (m)->items; m++)
    {
      g_autoptr (IkIntervalFit) fit =
          fit_model (ik_interval_model_get_nth (m)->name, design, by_default);

      g_assert_true (ik_posterior_is_reliable (fit->posterior));
    }
}

static void
test_few_writers_rows_and_ticks_are_reliable (void)
{
  const Shape awkward[] = {
    { .n_writers = 1, .n_cells = 1, .n_rows = 80 },
    { .n_writers = 2, .n_cells = 2, .n_rows = 40 },
    { .n_writers = 30, .n_cells = 1, .n_rows = 3 },
    { .n_writers = 5, .n_cells = 2, .n_rows = 40, .tick_ms = 16 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (awkward); i++)
    {
      g_autoptr (IkDesign) design = simulate_design (awkward[i]);

      assert_every_model_is_reliable (design);
    }
}

static void
test_an_outlier_of_hours_is_reliable (void)
{
  g_autoptr (GArray) rows = simulate_shape (&(Shape){ .n_writers = 6, .n_cells = 1, .n_rows = 50 });
  g_autoptr (IkDesign) design = NULL;

  g_array_index (rows, IkObservation, 0).interval_ms = 1e7;
  design = design_of (rows, 6, 1);
  assert_every_model_is_reliable (design);
}

static void
test_mixture_finds_no_slowdown_without_hesitations (void)
{
  IkSimulatedCell cell = { { .mu = 5, .sigma_fluent = 0.3 }, 300 };
  IkSimulation simulation = { ik_interval_model_find ("text-lognormal"), &cell, 1, 1, 0, 0, 1 };
  g_autoptr (GArray) rows = ik_simulate (&simulation);
  g_autoptr (IkDesign) design = design_of (rows, 0, 1);
  g_autoptr (IkIntervalFit) fit = fit_model ("text-mixture", design, by_default);
  const double *delta = ik_posterior_get_kept (fit->posterior, fit->layout.start[IK_BLOCK_DELTA]);
  const double *theta = ik_posterior_get_kept (fit->posterior, fit->layout.start[IK_BLOCK_THETA]);
  size_t n_slow = 0;

  g_assert_true (ik_posterior_is_reliable (fit->posterior));
  /* Either hesitations are rare, or they are hardly slower than the rest. */
  for (size_t s = 0; s < fit->posterior->n_kept; s++)
    n_slow += theta[s] > 0.1 && theta[s] < 0.9 && delta[s] > 0.6;
  g_assert_cmpuint (n_slow, <, fit->posterior->n_kept / 100);
}

/* With one cell and n rows a writer, beta and the effects integrate out in closed form. That leaves
 * a grid over sigma and sd_writer, and gives the posterior means of beta and those two. */
static void
integrate_lognormal (const GArray *rows, size_t n_writers, double means[3])
{
  const IkIntervalModel *model = ik_interval_model_find ("text-lognormal");
  double w = (double) n_writers, n = rows->len / w, grand = 0, within = 0, between = 0, mass = 0;
  g_autofree double *level = g_new0 (double, n_writers);
  const IkObservation *row = (const void *) rows->data;

  for (size_t i = 0; i < rows->len; i++)
    {
      level[row[i].writer] += log (row[i].interval_ms) / n;
      grand += log (row[i].interval_ms) / rows->len;
    }
  for (size_t i = 0; i < rows->len; i++)
    {
      within += pow (log (row[i].interval_ms) - level[row[i].writer], 2);
      between += pow (level[row[i].writer] - grand, 2) / n;
    }
  for (int i = 0; i < 200; i++)
    for (int j = 0; j < 1000; j++)
      {
        double sigma = (i + 0.5) / 100, sd = (j + 0.5) / 100, v = sd * sd + sigma * sigma / n;
        double prior_v = pow (model->priors[IK_PRIOR_BETA].scale, 2);
        double density = exp (-(n - 1) * w * log (sigma) - 0.5 * within / (sigma * sigma)
                              - 0.5 * (w - 1) * log (v) - 0.5 * between / v
                              + plain_log_normal (grand, model->priors[IK_PRIOR_BETA].location,
                                                  sqrt (prior_v + v / w))
                              + plain_log_normal (sd, 0, model->priors[IK_PRIOR_SD_WRITER].scale))
                         * gsl_ran_tdist_pdf (sigma / model->priors[IK_PRIOR_SIGMA].scale,
                                              model->priors[IK_PRIOR_SIGMA].nu);

        mass += density;
        means[0] +=
            density
            * (grand + (model->priors[IK_PRIOR_BETA].location - grand) * v / (v + w * prior_v));
        means[1] += density * sigma;
        means[2] += density * sd;
      }
  for (size_t p = 0; p < 3; p++)
    means[p] /= mass;
}

static void
test_lognormal_meets_its_exact_posterior (void)
{
  g_autoptr (GArray) rows = simulate_shape (&(Shape){ .n_writers = 5, .n_cells = 1, .n_rows = 12 });
  g_autoptr (IkDesign) design = design_of (rows, 5, 1);
  g_autoptr (IkIntervalFit) fit =
      fit_model ("text-lognormal", design, (IkSampling){ 4, 1000, 10000, 1 });
  double means[3] = { 0 };

  integrate_lognormal (rows, 5, means);
  g_assert_cmpuint (fit->layout.n_population, ==, 3);
  for (size_t p = 0; p < 3; p++)
    g_assert_cmpfloat_with_epsilon (fit->posterior->summaries[p].mean, means[p],
                                    4 * fit->posterior->summaries[p].mcse_mean);
}

static void
test_draws_are_the_same_on_any_number_of_threads (void)
{
  g_autoptr (IkDesign) design = simulate_design (shapes[N_SHAPES - 1]);
  IkSampling sampling = { .n_chains = 4, .n_warmup = 200, .n_draws = 200, .seed = 7 };
  g_autoptr (IkIntervalFit) on_two = fit_model ("text-mixture", design, sampling);
  size_t size = on_two->posterior->n_kept * on_two->layout.n_values * sizeof (double);

  for (size_t n_threads = 1; n_threads <= 3; n_threads += 2)
    {
      IkWork work = { .n_threads = n_threads };
      g_autoptr (IkIntervalFit) fit =
          ik_interval_fit_new (&on_two->model, design, &sampling, &work, NULL);

      g_assert_cmpmem (fit->posterior->kept, size, on_two->posterior->kept, size);
    }
}

static void
test_awkward_copy_tasks_are_reliable (void)
{
  g_autoptr (IkDesign) few_writers = simulate_design (
      (Shape){ .n_writers = 5, .n_cells = 1, .n_rows = 30, .tick_ms = 16, .terms = POSITIONS });
  g_autoptr (IkDesign) few_rows =
      simulate_design ((Shape){ .n_writers = 30, .n_cells = 1, .n_rows = 3, .terms = LAG_ALONE });
  g_autoptr (IkIntervalFit) mixture = fit_model ("copy-ar-mixture", few_writers, by_default);
  g_autoptr (IkIntervalFit) single = fit_model ("copy-ar", few_rows, by_default);

  g_assert_true (ik_posterior_is_reliable (mixture->posterior));
  g_assert_true (ik_posterior_is_reliable (single->posterior));
}

static void
assert_gives_finite_results (const char *name, const IkDesign *design, IkSampling sampling)
{
  g_autoptr (IkIntervalFit) fit = fit_model (name, design, sampling);
  IkWork work = { .n_threads = 1 };

  g_assert_cmpuint (fit->posterior->n_kept, ==, sampling.n_chains * sampling.n_draws);
  for (size_t i = 0; i < fit->posterior->n_kept * fit->layout.n_values; i++)
    g_assert_true (isfinite (fit->posterior->kept[i]));
  g_assert_false (ik_posterior_is_reliable (fit->posterior));
  fit->loo = ik_loo_new (&fit->layout, fit->posterior, &work, NULL);
  g_assert_true (isfinite (fit->loo->elpd.value));
}

static void
test_the_shortest_runs_end_unreliable (void)
{
  const IkSampling runs[] = { { 1, 0, 1 }, { 1, 0, 4 }, { 4, 5, 4 }, { 2, 12, 30 }, { 1, 1, 50 } };
  g_autoptr (IkDesign) design = simulate_design (shapes[N_SHAPES - 1]);

  for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
    for (size_t i = 0; i < G_N_ELEMENTS (runs); i++)
      assert_gives_finite_results (ik_interval_model_get_nth (m)->name, design, runs[i]);
}

static void
test_one_row_is_fitted (void)
{
  for (size_t n_writers = 0; n_writers <= 1; n_writers++)
    {
      g_autoptr (IkDesign) design =
          simulate_design ((Shape){ .n_writers = n_writers, .n_cells = 1, .n_rows = 1 });

      for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
        assert_gives_finite_results (ik_interval_model_get_nth (m)->name, design, short_run);
    }
}

static void
assert_refused (const char *name, const IkDesign *design, const char *words)
{
  g_autoptr (GError) error = NULL;
  IkWork work = { 0 };

  g_assert_null (
      ik_interval_fit_new (ik_interval_model_find (name), design, &short_run, &work, &error));
  g_assert_error (error, IK_ERROR, IK_ERROR_DATA);
  g_assert_nonnull (strstr (error->message, words));
}

/* Three writers in two cells, with every interval from @first_cell on made equal. */
static IkDesign *
design_with_equal_values (size_t first_cell)
{
  g_autoptr (GArray) rows = simulate_shape (&(Shape){ .n_writers = 3, .n_cells = 2, .n_rows = 10 });

  for (size_t i = 0; i < rows->len; i++)
    if (g_array_index (rows, IkObservation, i).cell >= first_cell)
      g_array_index (rows, IkObservation, i).interval_ms = 200;
  return design_of (rows, 3, 2);
}

static void
test_equal_values_are_refused_where_sigma_has_no_floor (void)
{
  g_autoptr (IkDesign) all = design_with_equal_values (0);
  g_autoptr (IkDesign) one_cell = design_with_equal_values (1);

  assert_refused ("text-gaussian", all, "Gaussian");
  assert_refused ("text-lognormal", all, "Log-normal");
  assert_gives_finite_results ("text-mixture", all, short_run);
  assert_refused ("text-lognormal-unequal", one_cell, "before word");
  assert_gives_finite_results ("text-lognormal", one_cell, short_run);
}

static void
test_can_be_cancelled_before_it_starts (void)
{
  g_autoptr (IkDesign) design = simulate_design (shapes[N_SHAPES - 1]);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  IkWork work = { .cancellable = cancellable };

  g_cancellable_cancel (cancellable);
  for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (
          ik_interval_fit_new (ik_interval_model_get_nth (m), design, &by_default, &work, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

static void
test_parameters_are_named_by_cell (void)
{
  g_autoptr (IkDesign) design = simulate_design (shapes[5]);
  IkIntervalLayout layout =
      ik_interval_layout_make (ik_interval_model_find ("text-lognormal"), design);
  g_autoptr (GArray) parameters = ik_interval_layout_name_parameters (&layout);
  const char *symbols[] = { "beta[within word]", "beta[before word]", "sigma", "sd_writer" };

  g_assert_cmpuint (parameters->len, ==, G_N_ELEMENTS (symbols));
  for (size_t i = 0; i < G_N_ELEMENTS (symbols); i++)
    g_assert_cmpstr (g_array_index (parameters, IkParameter, i).symbol, ==, symbols[i]);
}

/* Also gives the iterations of the run's last stretch. */
static IkIntervalFit *
fit_counting (const char *model, const IkDesign *design, IkSampling sampling, size_t *n_iterations)
{
  IkWork work = { 0 };
  IkIntervalFit *fit =
      ik_interval_fit_new (ik_interval_model_find (model), design, &sampling, &work, NULL);

  *n_iterations = atomic_load (&work.n_done);
  return fit;
}

/* After a run with @first, one with @second takes @n_expected iterations, and draws what it would
 * have drawn alone. */
static void
assert_goes_on (const char *model, const Shape *pair, IkSampling first, IkSampling second,
                size_t n_expected)
{
  g_autoptr (IkDesign) design = simulate_design (pair[0]), later = simulate_design (pair[1]);
  g_autoptr (IkIntervalFit) alone = fit_model (model, later, second), resumed = NULL;
  size_t n_iterations, n_draws = alone->posterior->n_chains * alone->posterior->n_draws;
  size_t size = alone->posterior->n_kept * alone->layout.n_values * sizeof (double);

  first.store = second.store = ik_run_store_new ();
  ik_interval_fit_free (fit_counting (model, design, first, &n_iterations));
  resumed = fit_counting (model, later, second, &n_iterations);
  g_assert_cmpuint (n_iterations, ==, n_expected);
  g_assert_cmpuint (resumed->posterior->n_draws, ==, alone->posterior->n_draws);
  g_assert_cmpmem (resumed->posterior->kept, size, alone->posterior->kept, size);
  g_assert_cmpmem (resumed->posterior->energy, n_draws * sizeof (double), alone->posterior->energy,
                   n_draws * sizeof (double));
  g_assert_cmpmem (resumed->posterior->summaries, sizeof (IkSummary), alone->posterior->summaries,
                   sizeof (IkSummary));
  ik_run_store_free (first.store);
}

static void
test_a_longer_run_goes_on_and_another_starts_anew (void)
{
  const Shape shape = { .n_writers = 10, .n_cells = 2, .n_rows = 20, .tick_ms = 1 };
  const Shape same[] = { shape, shape };
  Shape other[] = { shape, shape };
  IkSampling longer = short_run, reseeded = short_run, at_least = by_default;

  longer.n_draws = 300;
  reseeded.seed++;
  at_least.n_least_draws = 3000;
  other[1].tick_ms = 2;
  assert_goes_on ("text-mixture", same, short_run, longer, 400);
  assert_goes_on ("copy-mixture-both", same, short_run, longer, 400);
  assert_goes_on ("text-mixture", same, short_run, short_run, 0);
  assert_goes_on ("text-lognormal", same, by_default, at_least, 12000);
  assert_goes_on ("text-lognormal", same, at_least, by_default, 8000);
  assert_goes_on ("text-mixture", same, longer, short_run, 500);
  assert_goes_on ("text-mixture", same, short_run, reseeded, 500);
  assert_goes_on ("text-mixture", other, short_run, short_run, 500);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/interval-fit/mixture-is-reliable-by-default-on-twenty-seeds",
                   test_mixture_is_reliable_by_default_on_twenty_seeds);
  g_test_add_func ("/interval-fit/few-writers-rows-and-ticks-are-reliable",
                   test_few_writers_rows_and_ticks_are_reliable);
  g_test_add_func ("/interval-fit/an-outlier-of-hours-is-reliable",
                   test_an_outlier_of_hours_is_reliable);
  g_test_add_func ("/interval-fit/mixture-finds-no-slowdown-without-hesitations",
                   test_mixture_finds_no_slowdown_without_hesitations);
  g_test_add_func ("/interval-fit/lognormal-meets-its-exact-posterior",
                   test_lognormal_meets_its_exact_posterior);
  g_test_add_func ("/interval-fit/draws-are-the-same-on-any-number-of-threads",
                   test_draws_are_the_same_on_any_number_of_threads);
  g_test_add_func ("/interval-fit/the-shortest-runs-end-unreliable",
                   test_the_shortest_runs_end_unreliable);
  g_test_add_func ("/interval-fit/one-row-is-fitted", test_one_row_is_fitted);
  g_test_add_func ("/interval-fit/equal-values-are-refused-where-sigma-has-no-floor",
                   test_equal_values_are_refused_where_sigma_has_no_floor);
  g_test_add_func ("/interval-fit/can-be-cancelled-before-it-starts",
                   test_can_be_cancelled_before_it_starts);
  g_test_add_func ("/interval-fit/parameters-are-named-by-cell", test_parameters_are_named_by_cell);
  g_test_add_func ("/interval-fit/awkward-copy-tasks-are-reliable",
                   test_awkward_copy_tasks_are_reliable);
  g_test_add_func ("/interval-fit/a-longer-run-goes-on-and-another-starts-anew",
                   test_a_longer_run_goes_on_and_another_starts_anew);
  return g_test_run ();
}
