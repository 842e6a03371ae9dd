#include "config.h"

#include <gsl/gsl_linalg.h>

#include "bayes/ik-interval-target.h"
#include "test-support.h"

#define STEP 1e-5

/* One model on one design, and a point among its coordinates. */
typedef struct
{
  const GArray *rows;
  const Shape *shape;
  IkIntervalLayout layout;
  IkTarget *target;
  void *workspace;
  IkRandom *random;
  double *position, *gradient, *values;
} Probe;

static void
probe_model (const IkVector *vector, const IkIntervalModel *model, const Shape *shape,
             void (*check) (Probe *probe))
{
  g_autoptr (GArray) rows = simulate_shape (shape);
  g_autoptr (IkDesign) design = design_of_shape (rows, shape);
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  g_autoptr (GPtrArray) arena = ik_arena_new ();
  Probe probe = { .rows = rows,
                  .shape = shape,
                  .layout = ik_interval_layout_make (model, design),
                  .random = random };

  probe.target = ik_interval_target_new (&probe.layout, vector, NULL, NULL);
  probe.workspace = probe.target->new_workspace (probe.target);
  probe.position = ik_arena_doubles (arena, probe.target->n_coordinates);
  probe.gradient = ik_arena_doubles (arena, probe.target->n_coordinates);
  probe.values = ik_arena_doubles (arena, probe.target->n_values);
  check (&probe);
  probe.target->free_workspace (probe.workspace);
  ik_interval_target_free (probe.target);
}

static void
probe_every_model (const IkVector *vector, void (*check) (Probe *probe))
{
  IkIntervalModel beta_by_cell = *ik_interval_model_find ("text-mixture");

  beta_by_cell.beta_by_cell = TRUE;
  for (size_t i = 0; i < N_SHAPES; i++)
    {
      for (size_t m = 0; ik_interval_model_get_nth (m) != NULL; m++)
        if (suits (ik_interval_model_get_nth (m), &shapes[i]))
          probe_model (vector, ik_interval_model_get_nth (m), &shapes[i], check);
      probe_model (vector, &beta_by_cell, &shapes[i], check);
    }
}

/* Further from the pilot than a chain starts. */
static void
scatter (Probe *probe)
{
  probe->target->start (probe->target, probe->random, probe->position);
  for (size_t i = 0; i < probe->target->n_coordinates; i++)
    probe->position[i] += gsl_ran_flat (probe->random, -1, 1);
}

static double
log_density_at (Probe *probe, size_t coordinate, double shift)
{
  double saved = probe->position[coordinate];
  double log_density;

  probe->position[coordinate] += shift;
  log_density = probe->target->log_density (probe->target, probe->workspace, probe->position,
                                            probe->gradient);
  probe->target->report (probe->target, probe->workspace, probe->position, probe->values);
  probe->position[coordinate] = saved;
  return log_density;
}

static void
check_gradient (Probe *probe)
{
  for (size_t trial = 0; trial < 3; trial++)
    {
      scatter (probe);
      for (size_t i = 0; i < probe->target->n_coordinates; i++)
        {
          double rise = log_density_at (probe, i, STEP) - log_density_at (probe, i, -STEP);

          g_assert_true (isfinite (log_density_at (probe, i, 0)));
          assert_close (probe->gradient[i], rise / (2 * STEP), 1e-6);
        }
    }
}

static void
test_gradients_meet_finite_differences (const void *vector)
{
  probe_every_model (vector, check_gradient);
}

static double
value_of (const Probe *probe, IkBlock block, size_t index)
{
  return probe->values[ik_interval_layout_locate (&probe->layout, block, index)];
}

/* The parameters that the priors are stated on. */
static size_t
list_parameters (const Probe *probe, double *list)
{
  size_t n = 0;

  for (IkBlock block = 0; block < IK_N_BLOCKS; block++)
    {
      /* These follow from the others. */
      if (block == IK_BLOCK_SIGMA_FLUENT
          || (block == IK_BLOCK_LOGIT && probe->layout.size[IK_BLOCK_SD_ALPHA] == 0))
        continue;
      for (size_t i = 0; i < probe->layout.size[block]; i++)
        {
          double x = value_of (probe, block, i);

          if (block == IK_BLOCK_THETA)
            x = log (x / (1 - x));
          if (block == IK_BLOCK_OWN_DELTA)
            x = log (x);
          if (block == IK_BLOCK_SIGMA_DISFLUENT)
            x -= value_of (probe, IK_BLOCK_SIGMA, i);
          list[n++] = x;
        }
    }
  return n;
}

static double
plain_prior (const IkPrior *prior, double x)
{
  if (prior->nu == 0)
    return plain_log_normal (x, prior->location, prior->scale);
  return log (gsl_ran_tdist_pdf ((x - prior->location) / prior->scale, prior->nu));
}

static double
plain_log_posterior (const Probe *probe)
{
  const IkIntervalModel *model = probe->layout.model;
  const IkDesign *design = probe->layout.design;
  const IkPrior *stated = model->priors;
  const IkPrior *priors[IK_BLOCK_U] = {
    [IK_BLOCK_BETA] = &stated[IK_PRIOR_BETA],
    [IK_BLOCK_DELTA] = &stated[IK_PRIOR_DELTA],
    [IK_BLOCK_PHI] = &stated[IK_PRIOR_PHI],
    [IK_BLOCK_FIRST] = &stated[IK_PRIOR_FIRST],
    [IK_BLOCK_B] = &stated[IK_PRIOR_B],
    [IK_BLOCK_SIGMA] = &stated[IK_PRIOR_SIGMA],
    [IK_BLOCK_SD_ALPHA] = &stated[IK_PRIOR_SD_ALPHA],
    [IK_BLOCK_SD_WRITER] = &stated[IK_PRIOR_SD_WRITER],
    [IK_BLOCK_SD_DELTA] = &stated[IK_PRIOR_SD_DELTA],
    [IK_BLOCK_SD_PHI] = &stated[IK_PRIOR_SD_PHI],
    [IK_BLOCK_SD_ITEM] = &stated[IK_PRIOR_SD_ITEM],
    [IK_BLOCK_SIGMA_DISFLUENT] = &stated[IK_PRIOR_SIGMA_DIFF],
    [IK_BLOCK_THETA] = &stated[IK_PRIOR_ALPHA],
  };
  const size_t *size = probe->layout.size;
  g_autofree double *list = g_new0 (double, probe->layout.n_values);
  double total = 0;

  list_parameters (probe, list);
  for (size_t block = 0, n = 0; block < IK_BLOCK_U; block++)
    for (size_t i = 0; priors[block] != NULL && i < size[block]; i++)
      total += plain_prior (priors[block],
                            list[n++] * (block == IK_BLOCK_B ? design->covariates[i].sd : 1));
  for (size_t j = 0; j < size[IK_BLOCK_W]; j++)
    total += plain_log_normal (value_of (probe, IK_BLOCK_W, j), 0,
                               value_of (probe, IK_BLOCK_SD_ITEM, 0));
  for (size_t i = 0; i < size[IK_BLOCK_OWN_PHI]; i++)
    total +=
        plain_log_normal (value_of (probe, IK_BLOCK_OWN_PHI, i), value_of (probe, IK_BLOCK_PHI, 0),
                          value_of (probe, IK_BLOCK_SD_PHI, 0));
  for (size_t g = 0; g < size[IK_BLOCK_OWN_DELTA]; g++)
    total += plain_log_normal (log (value_of (probe, IK_BLOCK_OWN_DELTA, g)),
                               log (value_of (probe, IK_BLOCK_DELTA, design->groups[g].cell)),
                               value_of (probe, IK_BLOCK_SD_DELTA, 0));
  for (size_t i = 0; i < design->n_writers; i++)
    total += plain_log_normal (value_of (probe, IK_BLOCK_U, i), 0,
                               value_of (probe, IK_BLOCK_SD_WRITER, 0));
  for (size_t g = 0; probe->layout.size[IK_BLOCK_SD_ALPHA] > 0 && g < design->n_groups; g++)
    {
      double theta = value_of (probe, IK_BLOCK_THETA, design->groups[g].cell);

      total += plain_log_normal (value_of (probe, IK_BLOCK_LOGIT, g), log (theta / (1 - theta)),
                                 value_of (probe, IK_BLOCK_SD_ALPHA, 0));
    }
  for (size_t i = 0; i < probe->rows->len; i++)
    {
      const IkObservation *row = &g_array_index (probe->rows, IkObservation, i);
      IkComponents components =
          plain_components (&probe->layout, probe->values, 1, probe->rows, probe->shape, i);

      total += plain_log_density (model, &components, row->interval_ms);
    }
  return total;
}

/* The log Jacobian from coordinates to parameters, by differences. A coordinate that moves no
 * parameter is spare, and adds a standard normal instead. */
static double
measure_log_jacobian (Probe *probe)
{
  g_autofree double *up = g_new0 (double, probe->layout.n_values);
  g_autofree double *down = g_new0 (double, probe->layout.n_values);
  size_t n = list_parameters (probe, up), n_used = 0;
  gsl_matrix *jacobian = gsl_matrix_alloc (n, n);
  gsl_permutation *order = gsl_permutation_alloc (n);
  double total = 0;
  int sign;

  for (size_t i = 0; i < probe->target->n_coordinates; i++)
    {
      log_density_at (probe, i, STEP);
      list_parameters (probe, up);
      log_density_at (probe, i, -STEP);
      list_parameters (probe, down);
      if (memcmp (up, down, n * sizeof *up) == 0)
        {
          total += plain_log_normal (probe->position[i], 0, 1);
          continue;
        }
      g_assert_cmpuint (n_used, <, n);
      for (size_t j = 0; j < n; j++)
        gsl_matrix_set (jacobian, n_used, j, (up[j] - down[j]) / (2 * STEP));
      n_used++;
    }
  g_assert_cmpuint (n_used, ==, n);
  gsl_linalg_LU_decomp (jacobian, order, &sign);
  total += gsl_linalg_LU_lndet (jacobian);
  gsl_permutation_free (order);
  gsl_matrix_free (jacobian);
  return total;
}

static void
check_posterior (Probe *probe)
{
  double constants[4];

  for (size_t trial = 0; trial < G_N_ELEMENTS (constants); trial++)
    {
      scatter (probe);
      constants[trial] = log_density_at (probe, 0, 0);
      constants[trial] -= plain_log_posterior (probe);
      constants[trial] -= measure_log_jacobian (probe);
      assert_close (constants[trial] - constants[0], 0, 1e-6);
    }
}

/* A gradient can be right for the wrong density. This holds the density, through every change of
 * coordinates, to the model as it is stated. */
static void
test_density_is_the_stated_posterior (const void *vector)
{
  probe_every_model (vector, check_posterior);
}

static void
check_bounds (Probe *probe)
{
  const size_t *size = probe->layout.size;

  for (size_t i = 0; i < probe->target->n_coordinates; i++)
    probe->position[i] = -25;
  log_density_at (probe, 0, 0);
  for (IkBlock block = IK_BLOCK_DELTA; block < IK_BLOCK_U; block++)
    for (size_t i = 0; i < size[block] && (block < IK_BLOCK_PHI || block > IK_BLOCK_B); i++)
      g_assert_cmpfloat (value_of (probe, block, i), >, 0);
  for (size_t k = 0; k < size[IK_BLOCK_SIGMA_FLUENT]; k++)
    {
      double fluent = value_of (probe, IK_BLOCK_SIGMA_FLUENT, k);

      g_assert_cmpfloat (fluent, >, IK_SIGMA_FLOOR);
      assert_close (fluent, IK_SIGMA_FLOOR, 1e-9);
      g_assert_cmpfloat (value_of (probe, IK_BLOCK_SIGMA_DISFLUENT, k), >, fluent);
    }
}

static void
test_parameters_keep_their_bounds (void)
{
  probe_every_model (ik_vector_get (), check_bounds);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_at_every_width ("/interval-target/gradients-meet-finite-differences",
                           test_gradients_meet_finite_differences);
  add_test_at_every_width ("/interval-target/density-is-the-stated-posterior",
                           test_density_is_the_stated_posterior);
  g_test_add_func ("/interval-target/parameters-keep-their-bounds",
                   test_parameters_keep_their_bounds);
  return g_test_run ();
}
