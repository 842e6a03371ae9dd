#include "config.h"

#include <gsl/gsl_sort_double.h>

#include "stats/ik-order.h"
#include "stats/ik-random.h"
#include "test-support.h"

#define N_PATTERNS 7

static double *
make_pattern (size_t pattern, size_t n)
{
  g_autoptr (IkRandom) random = ik_random_new (n, pattern);
  double *x = g_new (double, n + 1);

  for (size_t i = 0; i < n; i++)
    {
      double noise = ik_random_normal (random, 0, 1);
      /* A run of infinities is a pivot that no larger one can follow, so the heap sort takes it. */
      const double values[N_PATTERNS] = {
        noise,
        round (noise) + 10,
        (double) i,
        -(double) i,
        (double) MIN (i, n - i),
        7,
        fabs (noise) > 0.5 ? noise * INFINITY : noise,
      };

      x[i] = values[pattern];
    }
  return x;
}

static void
assert_top_sorted (size_t pattern, size_t n, size_t n_top)
{
  g_autofree double *x = make_pattern (pattern, n);
  g_autofree double *expected = make_pattern (pattern, n);

  gsl_sort (expected, 1, n);
  ik_sort_top (x, n, n_top);
  /* The rest may lie in any order, but none may be lost. */
  gsl_sort (x, 1, n - n_top);
  g_assert_cmpmem (x, n * sizeof *x, expected, n * sizeof *x);
}

static void
test_sorting_agrees_with_gsl (void)
{
  for (size_t pattern = 0; pattern < N_PATTERNS; pattern++)
    for (size_t n = 0; n < 5000; n += 1 + n / 4)
      assert_top_sorted (pattern, n, n);
}

static void
test_partial_sorting_finds_the_largest (void)
{
  for (size_t pattern = 0; pattern < N_PATTERNS; pattern++)
    for (size_t n = 1; n < 2000; n += 1 + n / 2)
      for (size_t n_top = 0; n_top < n; n_top += 1 + n_top)
        assert_top_sorted (pattern, n, n_top);
}

static void
test_quantiles_interpolate_between_ranks (void)
{
  const double x[] = { 1, 2, 4, 8, 16 };
  const double tied[] = { 0.1, 0.1, 0.1 };

  assert_close (ik_quantile (x, 5, 0), 1, 0);
  assert_close (ik_quantile (x, 5, 0.5), 4, 0);
  assert_close (ik_quantile (x, 5, 0.9), 8 + 0.6 * 8, 1e-15);
  assert_close (ik_quantile (x, 5, 1), 16, 0);
  assert_close (ik_quantile (x, 1, 0.7), 1, 0);
  assert_close (ik_quantile (x, 0, 0.5), NAN, 0);
  assert_close (ik_quantile (tied, 3, 0.15), 0.1, 0);
}

static void
test_counting_below_agrees_with_a_scan (void)
{
  for (size_t n = 0; n < 70; n++)
    {
      g_autofree double *x = make_pattern (1, n);

      ik_sort (x, n);
      for (int halves = 10; halves < 30; halves++)
        {
          size_t expected = 0;

          for (size_t i = 0; i < n; i++)
            expected += x[i] < halves / 2.0;
          g_assert_cmpuint (ik_count_below (x, n, halves / 2.0), ==, expected);
        }
    }
}

static void
test_selecting_equals_sorting (void)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);

  for (size_t n = 1; n < 3000; n += 1 + n / 2)
    for (size_t n_distinct = 1; n_distinct < 100000; n_distinct *= 7)
      {
        g_autofree double *x = g_new (double, n), *sorted = NULL;

        for (size_t i = 0; i < n; i++)
          x[i] = (double) gsl_rng_uniform_int (random, n_distinct);
        sorted = g_memdup2 (x, n * sizeof *x);
        ik_sort (sorted, n);
        for (size_t i = 0; i <= 40; i++)
          g_assert_cmpfloat (ik_select_quantile (x, n, (double) (i * 17 % 41) / 40), ==,
                             ik_quantile (sorted, n, (double) (i * 17 % 41) / 40));
      }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/order/sorting-agrees-with-gsl", test_sorting_agrees_with_gsl);
  g_test_add_func ("/order/partial-sorting-finds-the-largest",
                   test_partial_sorting_finds_the_largest);
  g_test_add_func ("/order/quantiles-interpolate-between-ranks",
                   test_quantiles_interpolate_between_ranks);
  g_test_add_func ("/order/counting-below-agrees-with-a-scan",
                   test_counting_below_agrees_with_a_scan);
  g_test_add_func ("/order/selecting-equals-sorting", test_selecting_equals_sorting);
  return g_test_run ();
}
