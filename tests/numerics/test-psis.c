#include "config.h"

#include "stats/ik-psis.h"
#include "stats/ik-random.h"
#include "test-support.h"

/* The columns of data/psis.csv, which data/make-fixtures.R writes to 12 digits. */
enum
{
  ELPD,
  P_LOO,
  PARETO_K,
  DRAWS
};
#define TOLERANCE 1e-9

static void
assert_row_equals (IkPsisRow row, const double *r)
{
  assert_close (row.elpd, r[ELPD], TOLERANCE);
  assert_close (row.lpd - row.elpd, r[P_LOO], TOLERANCE);
  assert_close (row.pareto_k, r[PARETO_K], TOLERANCE);
}

static void
test_equals_r (const void *data)
{
  const GArray *numbers = data;
  const double *r = (const void *) numbers->data;
  size_t n_draws = numbers->len - DRAWS;
  g_autoptr (IkDoubles) x = ik_doubles_new (n_draws);
  gboolean is_outlier = r[ELPD] < -400;

  for (size_t width = 0; ik_vector_get_nth (width) != NULL; width++)
    {
      g_autoptr (IkPsis) psis = NULL;
      IkPsisRow row = { 0 };

      g_setenv ("INTERKEY_VECTOR", ik_vector_get_nth (width)->name, TRUE);
      psis = ik_psis_new (n_draws);
      memcpy (x, r + DRAWS, n_draws * sizeof *r);
      assert_row_equals (ik_psis_score (psis, x), r);

      /* On the same workspace, which must carry nothing from one row to the next. */
      for (size_t s = 0; s < n_draws; s++)
        x[s] = exp (r[DRAWS + s]);
      g_assert_cmpint (ik_psis_score_unlogged (psis, x, &row), ==, !is_outlier);
      assert_row_equals (
          is_outlier ? ik_psis_score (psis, memcpy (x, r + DRAWS, n_draws * sizeof *r)) : row, r);
    }
  g_unsetenv ("INTERKEY_VECTOR");
}

static void
test_ratios_past_the_range_of_doubles_are_flagged (void)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  g_autoptr (IkDoubles) log_likelihood = ik_doubles_new (1000);
  g_autoptr (IkPsis) psis = ik_psis_new (1000);

  for (int sd = 100; sd <= 100000; sd *= 2)
    {
      IkPsisRow row;

      for (size_t s = 0; s < 1000; s++)
        log_likelihood[s] = ik_random_normal (random, -10.0 * sd, sd);
      row = ik_psis_score (psis, log_likelihood);
      g_assert_true (isfinite (row.elpd) && isfinite (row.lpd));
      g_assert_cmpfloat (row.elpd, <, row.lpd);
      g_assert_cmpfloat (row.pareto_k, >, 1);
    }
}

/* Vehtari et al. (2024): min (1 - 1 / log10 (S), 0.7). */
static void
test_k_limit_grows_with_the_draws (void)
{
  assert_close (ik_psis_k_limit (100), 0.5, 1e-15);
  assert_close (ik_psis_k_limit (4000), 0.7, 0);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_for_each_case ("/psis/equals-r", "psis.csv", test_equals_r);
  g_test_add_func ("/psis/ratios-past-the-range-of-doubles-are-flagged",
                   test_ratios_past_the_range_of_doubles_are_flagged);
  g_test_add_func ("/psis/k-limit-grows-with-the-draws", test_k_limit_grows_with_the_draws);
  return g_test_run ();
}
