#include "config.h"

#include "bayes/ik-pointwise.h"
#include "bayes/ik-predictive.h"
#include "bayes/ik-prior-draws.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-sensitivity.h"
#include "test-support.h"

#define N_ROWS ((size_t) 8)
#define N_POSITIONS 4
#define N_DRAWS ((size_t) 150)
#define N_LAGS 5

/* The numbers of a line of checks.csv. */
typedef struct
{
  double interval_ms[N_ROWS], hesitation[N_ROWS], pit[N_ROWS];
  double to_prior, to_likelihood, autocorrelation[N_LAGS];
  double draws[];
} Stored;

static IkDesign *
make_design (const Stored *stored)
{
  IkObservation rows[N_ROWS];
  guint32 item[N_ROWS];
  double previous[N_ROWS];

  for (guint32 i = 0; i < N_ROWS; i++)
    {
      rows[i] = (IkObservation){ stored->interval_ms[i], i / N_POSITIONS };
      item[i] = i % N_POSITIONS;
      previous[i] = item[i] > 0 ? stored->interval_ms[i - 1] : NAN;
    }
  return ik_design_new (rows, N_ROWS, 2, (const char *[]){ "all", NULL },
                        &(IkRowTerms){ N_POSITIONS, item, previous });
}

static void
test_equal_r (const void *data)
{
  const Stored *stored = (const void *) ((const GArray *) data)->data;
  g_autoptr (IkDesign) design = make_design (stored);
  IkPosterior posterior = { .kept = (double *) stored->draws, .n_kept = N_DRAWS };
  IkIntervalFit fit = { *ik_interval_model_find ("copy-ar-mixture"),
                        ik_interval_layout_make (&fit.model, design), &posterior };
  IkWork work = { .n_threads = 2 };
  g_autoptr (IkPointwise) pointwise = ik_pointwise_new (&fit.layout, &posterior, N_DRAWS);
  g_autofree double *pit = ik_compute_loo_pit (&fit, design->value_of_row, N_ROWS, &work, NULL);
  g_autofree double *log_likelihood = ik_sum_log_likelihoods (&fit, &work, NULL);
  const double *delta = ik_posterior_get_kept (&posterior, fit.layout.start[IK_BLOCK_DELTA]);
  double log_prior[N_DRAWS], autocorrelation[N_LAGS];

  g_assert_cmpuint (((const GArray *) data)->len, ==,
                    sizeof *stored / sizeof (double) + N_DRAWS * fit.layout.n_values);
  for (size_t i = 0; i < N_ROWS; i++)
    {
      ik_pointwise_select (pointwise, design->value_of_row[i]);
      assert_close (ik_pointwise_weigh_hesitation (pointwise, stored->interval_ms[i]),
                    stored->hesitation[i], 1e-10);
      assert_close (pit[i], stored->pit[i], 1e-9);
    }
  for (size_t s = 0; s < N_DRAWS; s++)
    log_prior[s] = ik_sum_log_priors (&fit.layout, stored->draws + s, N_DRAWS);
  assert_close (ik_power_sensitivity (delta, log_prior, N_DRAWS), stored->to_prior, 1e-6);
  assert_close (ik_power_sensitivity (delta, log_likelihood, N_DRAWS), stored->to_likelihood, 1e-6);
  ik_autocorrelate (delta, N_DRAWS, N_LAGS, autocorrelation);
  for (size_t lag = 0; lag < N_LAGS; lag++)
    assert_close (autocorrelation[lag], stored->autocorrelation[lag], 1e-10);
}

/* Under one draw, replicates of each row have the mean that its terms give. */
static void
test_replicates_follow_their_rows (void)
{
  const Shape shape = { .n_writers = 2, .n_cells = 2, .n_rows = 5, .terms = EVERY_TERM };
  const size_t n = 2000;
  g_autoptr (GArray) rows = simulate_shape (&shape);
  g_autoptr (IkDesign) design = design_of_shape (rows, &shape);
  g_autoptr (IkIntervalFit) fit =
      fit_model ("copy-ar-mixture", design, (IkSampling){ 1, 50, 1, 1 });
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  g_autofree double *replicates = g_new (double, n * rows->len), *logs = g_new (double, n);

  for (size_t s = 0; s < n; s++)
    ik_replicate_rows (&fit->layout, fit->posterior->kept, 1, random, replicates + s * rows->len);
  for (size_t row = 0; row < rows->len; row++)
    {
      IkComponents own =
          plain_components (&fit->layout, fit->posterior->kept, 1, rows, &shape, row);
      IkMomentSummary moments;

      for (size_t s = 0; s < n; s++)
        logs[s] = log (replicates[s * rows->len + design->value_of_row[row]]);
      moments = ik_moments_of (logs, n);
      g_assert_cmpfloat_with_epsilon (moments.mean, own.mu + own.delta / (1 + exp (-own.logit)),
                                      4 * moments.sd / sqrt ((double) n));
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_for_each_case ("/checks/equal-r", "checks.csv", test_equal_r);
  g_test_add_func ("/checks/replicates-follow-their-rows", test_replicates_follow_their_rows);
  return g_test_run ();
}
