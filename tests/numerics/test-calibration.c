/* Simulation-based calibration (Talts et al. 2018): where data come from the priors, the rank of
 * each true value among its posterior draws is uniform. "-m thorough" makes 500 runs a model. */

#include "config.h"

#include <gsl/gsl_cdf.h>

#include "bayes/ik-prior-draws.h"
#include "bayes/ik-prior-editing.h"
#include "test-support.h"

#define N_RANKS 20
#define MOST_PARAMETERS 16

/* The default priors make series that explode. */
#define NARROW_PRIORS                                                                              \
  "phi ~ Normal(0, 0.2); sd_phi ~ half-Normal(0, 0.1); sigma ~ half-Normal(0, 0.5);"               \
  "sigma_diff ~ half-Normal(0, 0.5); sd_writer ~ half-Normal(0, 0.5);"                             \
  "sd_alpha ~ half-Normal(0, 0.5); sd_item ~ half-Normal(0, 0.5);"                                 \
  "sd_delta ~ half-Normal(0, 0.5)"

typedef struct
{
  const char *name;
  Shape shape;
} Case;

typedef struct
{
  IkIntervalModel model;
  IkIntervalLayout layout; /* of a design like every run's */
  const Shape *shape;
  size_t thinning;
  guint8 (*ranks)[MOST_PARAMETERS];
} Calibration;

static GArray *
simulate_from (const Calibration *self, const double *truth, guint64 seed)
{
#define TRUTH(block, cell)                                                                         \
  (self->layout.size[IK_BLOCK_##block] > 0                                                         \
       ? truth[ik_interval_layout_locate (&self->layout, IK_BLOCK_##block, cell)]                  \
       : 0)
  IkSimulatedCell cells[N_TYPICAL_CELLS];

  for (size_t k = 0; k < self->shape->n_cells; k++)
    cells[k] = (IkSimulatedCell){ { TRUTH (BETA, k), TRUTH (SIGMA_FLUENT, k),
                                    log (TRUTH (THETA, k) / (1 - TRUTH (THETA, k))),
                                    TRUTH (DELTA, k), TRUTH (SIGMA_DISFLUENT, k) },
                                  self->shape->n_rows };
  return ik_simulate (&(IkSimulation){
      &self->model, cells, self->shape->n_cells, self->shape->n_writers, TRUTH (SD_WRITER, 0),
      TRUTH (SD_ALPHA, 0), seed, .sd_delta = TRUTH (SD_DELTA, 0), .sd_item = TRUTH (SD_ITEM, 0),
      .phi = TRUTH (PHI, 0), .sd_phi = TRUTH (SD_PHI, 0) });
#undef TRUTH
}

static void
run_once (size_t run, void *data)
{
  const Calibration *self = data;
  g_autoptr (IkRandom) random = ik_random_new (run, G_MAXUINT16);
  g_autofree double *truth = g_new0 (double, self->layout.n_values);
  g_autoptr (GArray) rows = NULL;
  g_autoptr (IkDesign) design = NULL;
  g_autoptr (IkIntervalFit) fit = NULL;
  IkSampling sampling = { 1, g_test_thorough () ? 1000 : 100, (N_RANKS - 1) * self->thinning, run };
  IkWork work = { .n_threads = 1 };

  ik_draw_from_priors (&self->layout, random, truth);
  rows = simulate_from (self, truth, run);
  design = design_of_shape (rows, self->shape);
  fit = ik_interval_fit_new (&self->model, design, &sampling, &work, NULL);
  g_assert_cmpuint (fit->layout.n_population, ==, self->layout.n_population);
  for (size_t p = 0; p < fit->layout.n_population; p++)
    for (size_t s = 0; s < fit->posterior->n_kept; s += self->thinning)
      self->ranks[run][p] += ik_posterior_get_kept (fit->posterior, p)[s] < truth[p];
}

/* By chi-squared. */
static double
measure_uniformity (const Calibration *self, size_t parameter, size_t n_runs, size_t n_bins)
{
  double counts[N_RANKS] = { 0 }, expected = (double) n_runs / (double) n_bins, total = 0;

  for (size_t run = 0; run < n_runs; run++)
    counts[self->ranks[run][parameter] * n_bins / N_RANKS]++;
  for (size_t bin = 0; bin < n_bins; bin++)
    total += pow (counts[bin] - expected, 2) / expected;
  return gsl_cdf_chisq_Q (total, (double) n_bins - 1);
}

static void
test_ranks_are_uniform (const void *data)
{
  const Case *own = data;
  size_t n_runs = g_test_thorough () ? 500 : 50;
  g_autoptr (GArray) rows = simulate_shape (&own->shape);
  g_autoptr (IkDesign) design = design_of_shape (rows, &own->shape);
  g_autoptr (GArray) parameters = NULL;
  g_autofree void *ranks = g_malloc0 (n_runs * MOST_PARAMETERS);
  Calibration self = { *ik_interval_model_find (own->name),
                       ik_interval_layout_make (&self.model, design), &own->shape,
                       g_test_thorough () ? 50 : 5, ranks };
  IkWork work = { .n_threads = 2 };
  IkPriorEdits edits;

  g_assert_true (ik_prior_edits_parse (&edits, NARROW_PRIORS, NULL));
  g_assert_true (ik_prior_edits_apply (&edits, &self.model, NULL));
  g_assert_cmpuint (self.layout.n_population, <=, MOST_PARAMETERS);
  ik_work_for_each (&work, n_runs, run_once, &self, NULL);
  parameters = ik_interval_layout_name_parameters (&self.layout);
  for (size_t p = 0; p < parameters->len; p++)
    {
      double p_value = measure_uniformity (&self, p, n_runs, g_test_thorough () ? N_RANKS : 5);

      g_test_message ("%s: p = %.3f", g_array_index (parameters, IkParameter, p).symbol, p_value);
      g_assert_cmpfloat (p_value, >, 0.01 / parameters->len);
    }
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "text-mixture", { .n_writers = 8, .n_cells = 2, .n_rows = 12 } },
    { "copy-ar-mixture", { .n_writers = 16, .n_cells = 1, .n_rows = 10, .terms = POSITIONS } },
    { "copy-mixture-both", { .n_writers = 8, .n_cells = 1, .n_rows = 16, .terms = POSITIONS } },
  };

  start_tests (&argc, &argv);
  g_test_add_data_func ("/calibration/text-mixture", &cases[0], test_ranks_are_uniform);
  g_test_add_data_func ("/calibration/copy-ar-mixture", &cases[1], test_ranks_are_uniform);
  g_test_add_data_func ("/calibration/copy-mixture-both", &cases[2], test_ranks_are_uniform);
  return g_test_run ();
}
