#include "config.h"

#include "bayes/ik-metric.h"
#include "test-support.h"

#define N_SHARED IK_LANES
#define N (6 * IK_LANES)

/* A Gaussian in which each coordinate is normal about a multiple of one earlier, shared one. */
static size_t
parent_of (size_t i)
{
  return i < N_SHARED ? i / 2 : i % 3;
}

static double
slope_of (size_t i)
{
  return i == 0 ? 0 : 1.5;
}

static double
sd_of (size_t i)
{
  return pow (2, (double) (i % 5) - 2);
}

static void
find_gradient (const double *x, double *gradient)
{
  memset (gradient, 0, N * sizeof *gradient);
  for (size_t i = 0; i < N; i++)
    {
      double pull = (x[i] - slope_of (i) * x[parent_of (i)]) / pow (sd_of (i), 2);

      gradient[i] -= pull;
      gradient[parent_of (i)] += slope_of (i) * pull;
    }
}

static void
observe (IkMetric *metric, IkRandom *random, size_t n_draws)
{
  double x[N] = { 0 }, gradient[N];

  for (size_t s = 0; s < n_draws; s++)
    {
      for (size_t i = 0; i < N; i++)
        x[i] = ik_random_normal (random, slope_of (i) * x[parent_of (i)], sd_of (i));
      find_gradient (x, gradient);
      ik_metric_observe (metric, x, gradient);
    }
}

static IkMetric *
learn (const IkVector *vector)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  IkMetric *metric =
      ik_metric_new (&(IkTarget){ .vector = vector, .n_coordinates = N, .n_shared = N_SHARED });

  ik_metric_guess (metric, (const double[N]){ 0 });
  for (size_t n_draws = 10; n_draws <= 160; n_draws *= 2)
    {
      observe (metric, random, n_draws);
      ik_metric_update (metric);
    }
  observe (metric, random, 500);
  ik_metric_finish (metric);
  return metric;
}

/* In whitened coordinates, a standard normal's gradient is minus the position. */
static void
test_whitens_effects_that_move_with_shared_coordinates (const void *vector)
{
  IkMetric *metric = learn (vector);

  for (size_t i = 0; i < N; i++)
    {
      double unit[N] = { 0 }, x[N], gradient[N], whitened[N];

      unit[i] = 1;
      ik_metric_map_step (metric, unit, x);
      find_gradient (x, gradient);
      ik_metric_map_gradient (metric, gradient, whitened);
      for (size_t j = 0; j < N; j++)
        assert_close (whitened[j], -unit[j], 0.1);
    }
  ik_metric_free (metric);
}

/* Leapfrog steps conserve energy only if it is. */
static void
test_gradient_map_is_the_transpose (const void *vector)
{
  IkMetric *metric = learn (vector);
  double steps[N][N], gradients[N][N];

  for (size_t i = 0; i < N; i++)
    {
      double unit[N] = { 0 };

      unit[i] = 1;
      ik_metric_map_step (metric, unit, steps[i]);
      ik_metric_map_gradient (metric, unit, gradients[i]);
    }
  for (size_t i = 0; i < N; i++)
    for (size_t j = 0; j < N; j++)
      assert_close (steps[i][j], gradients[j][i], 1e-13);
  ik_metric_free (metric);
}

static void
test_a_stuck_chain_teaches_nothing (const void *vector)
{
  IkMetric *metric =
      ik_metric_new (&(IkTarget){ .vector = vector, .n_coordinates = N, .n_shared = N_SHARED });
  double x[N], before[N], after[N];

  for (size_t i = 0; i < N; i++)
    x[i] = (double) i;
  ik_metric_guess (metric, x);
  ik_metric_map_step (metric, x, before);
  for (size_t s = 0; s < 40; s++)
    ik_metric_observe (metric, x, x);
  ik_metric_update (metric);
  ik_metric_map_step (metric, x, after);
  for (size_t i = 0; i < N; i++)
    assert_close (after[i], before[i], 1e-12);
  ik_metric_free (metric);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_at_every_width ("/metric/whitens-effects-that-move-with-shared-coordinates",
                           test_whitens_effects_that_move_with_shared_coordinates);
  add_test_at_every_width ("/metric/gradient-map-is-the-transpose",
                           test_gradient_map_is_the_transpose);
  add_test_at_every_width ("/metric/a-stuck-chain-teaches-nothing",
                           test_a_stuck_chain_teaches_nothing);
  return g_test_run ();
}
