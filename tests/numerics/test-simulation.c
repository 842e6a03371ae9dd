#include "config.h"

#include "test-support.h"

#define N_WRITERS 40

static IkSimulation
simulation_of (const char *name, IkSimulatedCell cells[2])
{
  IkSimulation simulation = { .model = ik_interval_model_find (name),
                              .cells = cells,
                              .n_cells = 2,
                              .n_writers = N_WRITERS,
                              .sd_writer = TYPICAL_SD_WRITER,
                              .sd_alpha = TYPICAL_SD_ALPHA,
                              .seed = 1 };
  double unit = simulation.model->logged ? 1 : 100;

  simulation.sd_writer *= unit;
  for (size_t k = 0; k < 2; k++)
    {
      IkComponents *typical = &cells[k].typical;

      cells[k] = (IkSimulatedCell){ typical_cells[k], 50 - 20 * k };
      typical->mu = unit * (typical->mu + (simulation.model->beta_by_cell ? (double) k : 0));
      typical->sigma_fluent =
          unit * typical_cells[simulation.model->sigma_by_cell ? k : 0].sigma_fluent;
    }
  return simulation;
}

/* Also requires the posterior to be narrow, since a vague one would cover anything. */
static void
assert_recovered (const IkIntervalFit *fit, IkBlock block, size_t cell, double truth)
{
  const IkSummary *summary;

  if (fit->layout.size[block] == 0)
    return;
  summary = &fit->posterior->summaries[ik_interval_layout_locate (&fit->layout, block, cell)];
  g_assert_cmpfloat_with_epsilon (summary->mean, truth, 3.5 * summary->sd);
  g_assert_cmpfloat (summary->sd, <, 0.2 * truth);
}

static void
test_every_text_model_recovers_its_parameters (void)
{
  for (size_t m = 0; !ik_interval_model_get_nth (m)->items; m++)
    {
      const IkIntervalModel *model = ik_interval_model_get_nth (m);
      IkSimulatedCell cells[2];
      IkSimulation simulation = simulation_of (model->name, cells);
      g_autoptr (GArray) rows = ik_simulate (&simulation);
      g_autoptr (IkDesign) design = design_of (rows, N_WRITERS, 2);
      g_autoptr (IkIntervalFit) fit =
          fit_model (model->name, design, (IkSampling){ 2, 300, 300, 1 });

      assert_recovered (fit, IK_BLOCK_SD_WRITER, 0, simulation.sd_writer);
      assert_recovered (fit, IK_BLOCK_SD_ALPHA, 0, simulation.sd_alpha);
      for (size_t k = 0; k < 2; k++)
        {
          const IkComponents *truth = &cells[k].typical;

          assert_recovered (fit, IK_BLOCK_BETA, k, truth->mu);
          assert_recovered (fit, model->mixture ? IK_BLOCK_SIGMA_FLUENT : IK_BLOCK_SIGMA, k,
                            truth->sigma_fluent);
          assert_recovered (fit, IK_BLOCK_DELTA, k, truth->delta);
          assert_recovered (fit, IK_BLOCK_SIGMA_DISFLUENT, k, truth->sigma_disfluent);
          assert_recovered (fit, IK_BLOCK_THETA, k, 1 / (1 + exp (-truth->logit)));
        }
    }
}

/* With a covariate that alternates from row to row, and so is no property of a position. */
static IkIntervalFit *
fit_copy_task (IkSimulation simulation, IkDesign **design)
{
  size_t n_positions = simulation.cells[0].n_rows, n = simulation.n_writers * n_positions;
  g_autofree double *covariate = g_new (double, n), *previous = g_new (double, n);
  g_autofree guint32 *item = g_new (guint32, n);
  g_autoptr (GArray) rows = NULL;

  for (size_t i = 0; i < n; i++)
    covariate[i] = i % 2 == 0 ? 10 : -10;
  simulation.covariates = (const double *[]){ covariate };
  rows = ik_simulate (&simulation);
  for (size_t i = 0; i < n; i++)
    {
      item[i] = i % n_positions;
      previous[i] = item[i] > 0 ? g_array_index (rows, IkObservation, i - 1).interval_ms : NAN;
    }
  *design = ik_design_new ((const void *) rows->data, n, simulation.n_writers,
                           (const char *[]){ "all", NULL },
                           &(IkRowTerms){ n_positions, item, previous, 1, (const char *[]){ "x" },
                                          simulation.covariates });
  return fit_model (simulation.model->name, *design, (IkSampling){ 1, 200, 300, 1 });
}

static void
test_copy_models_recover_their_terms (void)
{
  const IkSimulatedCell cell = {
    { .mu = 4, .sigma_fluent = 0.25, .logit = -0.5, .delta = 1.3, .sigma_disfluent = 0.5 }, 41
  };

  for (const char *const *name = (const char *[]){ "copy-ar-mixture", "copy-mixture-both", NULL };
       *name != NULL; name++)
    {
      IkSimulation simulation = { ik_interval_model_find (*name),
                                  &cell,
                                  1,
                                  120,
                                  .sd_writer = 0.3,
                                  .sd_alpha = 0.8,
                                  .seed = 1,
                                  .sd_delta = 0.3,
                                  .sd_item = 0.2,
                                  .phi = 0.2,
                                  .sd_phi = 0.1,
                                  .n_covariates = 1,
                                  .b = (double[]){ 0.01 } };
      g_autoptr (IkDesign) design = NULL;
      g_autoptr (IkIntervalFit) fit = fit_copy_task (simulation, &design);

      assert_recovered (fit, IK_BLOCK_BETA, 0, cell.typical.mu);
      assert_recovered (fit, IK_BLOCK_DELTA, 0, cell.typical.delta);
      assert_recovered (fit, IK_BLOCK_PHI, 0, simulation.phi);
      assert_recovered (fit, IK_BLOCK_B, 0, simulation.b[0]);
      assert_recovered (fit, IK_BLOCK_SD_ALPHA, 0, simulation.sd_alpha);
      assert_recovered (fit, IK_BLOCK_SD_DELTA, 0, simulation.sd_delta);
      assert_recovered (fit, IK_BLOCK_SD_PHI, 0, simulation.sd_phi);
      assert_recovered (fit, IK_BLOCK_SD_ITEM, 0, simulation.sd_item);
    }
}

static void
test_a_seed_gives_the_same_rows (void)
{
  IkSimulatedCell cells[2];
  IkSimulation simulation = simulation_of ("text-mixture", cells);
  g_autoptr (GArray) first = ik_simulate (&simulation);
  g_autoptr (GArray) again = ik_simulate (&simulation);
  g_autoptr (GArray) other = NULL;

  simulation.seed++;
  other = ik_simulate (&simulation);
  g_assert_cmpuint (first->len, ==, N_WRITERS * (cells[0].n_rows + cells[1].n_rows));
  g_assert_cmpmem (first->data, first->len * sizeof (IkObservation), again->data,
                   again->len * sizeof (IkObservation));
  g_assert_cmpfloat (g_array_index (first, IkObservation, 0).interval_ms, !=,
                     g_array_index (other, IkObservation, 0).interval_ms);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/simulation/every-text-model-recovers-its-parameters",
                   test_every_text_model_recovers_its_parameters);
  g_test_add_func ("/simulation/copy-models-recover-their-terms",
                   test_copy_models_recover_their_terms);
  g_test_add_func ("/simulation/a-seed-gives-the-same-rows", test_a_seed_gives_the_same_rows);
  return g_test_run ();
}
