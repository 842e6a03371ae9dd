#include "config.h"

#include <gsl/gsl_statistics_double.h>

#include "stats/ik-density.h"
#include "stats/ik-order.h"
#include "stats/ik-random.h"
#include "test-support.h"

#define N_VALUES 500
#define N_POINTS 512

/* Binning moves each value by under a step, which shows in the fourth decimal at most. */
static void
assert_is_sum_of_kernels (const double *sorted, const double *values, double spread)
{
  double bandwidth = 0.9 * spread * pow (N_VALUES, -0.2);
  double x[N_POINTS], density[N_POINTS];

  g_assert_true (ik_kernel_density (values, N_VALUES, N_POINTS, x, density));
  assert_close (x[0], sorted[0], 0);
  assert_close (x[N_POINTS - 1], sorted[N_VALUES - 1], 1e-14);
  for (size_t j = 0; j < N_POINTS; j++)
    {
      double expected = 0;

      for (size_t i = 0; i < N_VALUES; i++)
        expected += gsl_ran_gaussian_pdf (x[j] - values[i], bandwidth) / N_VALUES;
      assert_close (density[j], expected, 2e-3);
    }
}

static void
test_is_a_sum_of_kernels (void)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  double values[N_VALUES], sorted[N_VALUES], iqr;

  for (size_t i = 0; i < N_VALUES; i++)
    sorted[i] = values[i] = exp (ik_random_normal (random, 1, 0.5));
  ik_sort (sorted, N_VALUES);
  iqr = ik_quantile (sorted, N_VALUES, 0.75) - ik_quantile (sorted, N_VALUES, 0.25);
  assert_is_sum_of_kernels (sorted, values, iqr / 1.34);
}

static void
test_mostly_tied_values_are_smoothed_by_their_sd (void)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  double values[N_VALUES];

  for (size_t i = 0; i < N_VALUES; i++)
    values[i] = i % 3 == 0 ? gsl_ran_flat (random, 0, 10) : 5;
  ik_sort (values, N_VALUES);
  assert_is_sum_of_kernels (values, values, gsl_stats_sd (values, 1, N_VALUES));
}

static void
test_needs_spread_and_a_grid (void)
{
  const double values[] = { 3, 3, 3, 4 };
  double x[4] = { 0 }, density[4] = { 0 };

  for (size_t n = 0; n <= 3; n++)
    g_assert_false (ik_kernel_density (values, n, 4, x, density));
  g_assert_false (ik_kernel_density (values, 4, 0, x, density));
  g_assert_false (ik_kernel_density (values, 4, 1, x, density));
  g_assert_true (x[0] == 0 && density[0] == 0);
  g_assert_true (ik_kernel_density (values, 4, 4, x, density));
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/density/is-a-sum-of-kernels", test_is_a_sum_of_kernels);
  g_test_add_func ("/density/mostly-tied-values-are-smoothed-by-their-sd",
                   test_mostly_tied_values_are_smoothed_by_their_sd);
  g_test_add_func ("/density/needs-spread-and-a-grid", test_needs_spread_and_a_grid);
  return g_test_run ();
}
