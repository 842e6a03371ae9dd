#include "config.h"

#include <gsl/gsl_cdf.h>

#include "stats/ik-contrast.h"
#include "test-support.h"

#define N_STORED ((size_t) 300)
#define N_DRAWS ((size_t) 4000)

/* R has the contrasts written out, in the same order. */
static void
test_equal_r (const void *data)
{
  const double *cells = (const void *) ((const GArray *) data)->data,
               *expected = cells + 6 * N_STORED;
  g_autoptr (GArray) contrasts = ik_list_contrasts ((size_t[]){ 2, 3 }, 2, FALSE, 100);

  g_assert_cmpuint (((const GArray *) data)->len, ==, 6 * N_STORED + 5 * (size_t) contrasts->len);
  for (size_t i = 0; i < contrasts->len; i++, expected += 5)
    {
      const IkContrast *contrast = &g_array_index (contrasts, IkContrast, i);
      double draws[N_STORED] = { 0 };
      IkDifference difference;

      for (size_t j = 0; j < 6 * N_STORED; j++)
        draws[j % N_STORED] += contrast->weights[j / N_STORED] * cells[j];
      difference = ik_difference_of (draws, N_STORED, N_STORED, 0.1234567);
      assert_close (difference.summary.mean, expected[0], 1e-10);
      assert_close (difference.summary.lower, expected[1], 1e-10);
      assert_close (difference.summary.upper, expected[2], 1e-10);
      assert_close (difference.direction, expected[3], 1e-10);
      assert_close (difference.in_rope, expected[4], 1e-10);
      g_assert_cmpuint (contrast->kind, ==, (i >= 4) + (i >= 13));
    }
}

static void
test_many_levels_go_from_the_first (void)
{
  g_autoptr (GArray) from_first = ik_list_contrasts ((size_t[]){ 30 }, 1, TRUE, 200);
  g_autoptr (GArray) of_three = ik_list_contrasts ((size_t[]){ 2, 2, 2 }, 3, FALSE, 200);
  const IkContrast *last = &g_array_index (of_three, IkContrast, of_three->len - 1);

  g_assert_null (ik_list_contrasts ((size_t[]){ 30 }, 1, FALSE, 200));
  g_assert_cmpuint (from_first->len, ==, 29);
  g_assert_cmpuint (of_three->len, ==, 3 + 12 + 4);
  g_assert_cmpuint (last->n_plus, ==, 4);
  g_assert_cmpfloat (last->size, ==, 1);
}

/* The ratio of the two marginal likelihoods of an observed difference between two means, each with
 * the prior Normal (5, @scale), whose standard error is @se. */
static double
exact_bayes_factor (double observed, double se, double scale)
{
  return exp (plain_log_normal (observed, 0, hypot (se, G_SQRT2 * scale))
              - plain_log_normal (observed, 0, se));
}

static void
test_bayes_factors_meet_a_conjugate_case (void)
{
  const double se = 0.1, scale = 1.5;
  double shrinkage = 2 * scale * scale / (2 * scale * scale + se * se);
  double prior_density = ik_prior_density_of_no_difference (&(IkPrior){ 0, 5, scale }, FALSE, 1);
  double draws[N_DRAWS];

  for (int z = -6; z <= 6; z++)
    {
      double exact = exact_bayes_factor (z * se, se, scale);
      IkDifference difference;

      /* The exact posterior's quantiles, which leave only the estimator's own error. */
      for (size_t s = 0; s < N_DRAWS; s++)
        draws[s] = shrinkage * z * se
                   + gsl_cdf_gaussian_Pinv (((double) s + 0.5) / N_DRAWS, sqrt (shrinkage) * se);
      difference = ik_difference_of (draws, N_DRAWS, N_DRAWS, 0);
      g_assert_cmpint (difference.is_bound, ==, abs (z) >= 3);
      if (!difference.is_bound)
        assert_close (prior_density / difference.density_at_0 / exact, 1, 0.005);
      else
        {
          g_assert_cmpfloat (prior_density / difference.density_at_0, <, exact);
          g_assert_cmpfloat (prior_density / difference.density_at_0, >, abs (z) >= 5 ? 20 : 1);
        }
    }
}

static void
test_constant_draws_have_no_density (void)
{
  g_assert_true (isnan (ik_difference_of ((double[]){ 1, 1, 1 }, 3, 3, 0.1).density_at_0));
  g_assert_true (isnan (ik_difference_of ((double[]){ 1 }, 1, NAN, 0.1).density_at_0));
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_for_each_case ("/contrast/equal-r", "contrasts.csv", test_equal_r);
  g_test_add_func ("/contrast/many-levels-go-from-the-first", test_many_levels_go_from_the_first);
  g_test_add_func ("/contrast/bayes-factors-meet-a-conjugate-case",
                   test_bayes_factors_meet_a_conjugate_case);
  g_test_add_func ("/contrast/constant-draws-have-no-density", test_constant_draws_have_no_density);
  return g_test_run ();
}
