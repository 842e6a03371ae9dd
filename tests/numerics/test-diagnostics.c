#include "config.h"

#include "stats/ik-diagnostics.h"
#include "stats/ik-random.h"
#include "test-support.h"

/* The columns of data/diagnostics.csv, which data/make-fixtures.R writes to 12 digits. */
enum
{
  N_CHAINS,
  MEAN,
  SD,
  LOWER,
  MEDIAN,
  UPPER,
  MCSE_MEAN,
  RHAT,
  ESS_BULK,
  ESS_TAIL,
  EBFMI,
  DRAWS
};
#define TOLERANCE 1e-10

static void
test_equal_r (const void *data)
{
  const GArray *numbers = data;
  const double *r = (const void *) numbers->data;
  size_t n_chains = (size_t) r[N_CHAINS];
  size_t n_draws = (numbers->len - DRAWS) / n_chains;
  IkSummary summary = ik_summarise (r + DRAWS, n_chains, n_draws);

  assert_close (summary.mean, r[MEAN], TOLERANCE);
  assert_close (summary.sd, r[SD], TOLERANCE);
  assert_close (summary.lower, r[LOWER], TOLERANCE);
  assert_close (summary.median, r[MEDIAN], TOLERANCE);
  assert_close (summary.upper, r[UPPER], TOLERANCE);
  assert_close (summary.mcse_mean, r[MCSE_MEAN], TOLERANCE);
  assert_close (summary.rhat, r[RHAT], TOLERANCE);
  assert_close (summary.ess_bulk, r[ESS_BULK], TOLERANCE);
  assert_close (summary.ess_tail, r[ESS_TAIL], TOLERANCE);
  assert_close (ik_ebfmi (r + DRAWS, n_draws), r[EBFMI], TOLERANCE);
}

static void
test_what_is_undefined_is_nan (void)
{
  const double draws[] = { 1, 5, 2, 7, 3, 9, 4, INFINITY };

  assert_close (ik_summarise (draws, 2, 0).mean, NAN, 0);
  assert_close (ik_summarise (draws, 1, 1).mean, 1, 0);
  assert_close (ik_summarise (draws, 1, 1).sd, NAN, 0);
  assert_close (ik_summarise (draws, 2, 3).rhat, NAN, 0);
  assert_close (ik_summarise (draws, 1, 8).mean, NAN, 0);
  assert_close (ik_summarise (draws, 1, 8).ess_bulk, NAN, 0);
  assert_close (ik_ebfmi (draws, 1), NAN, 0);
}

/* The last chain lies @shift from the others, and moves on by @drift. */
static gboolean
finds_modes (double shift, double drift)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);
  double draws[4][500];

  for (size_t c = 0; c < 4; c++)
    for (size_t i = 0; i < 500; i++)
      draws[c][i] = ik_random_normal (random, c == 3 ? shift + drift * (double) i / 500 : 0, 1);
  return ik_chains_have_separate_modes ((const double *) draws, 4, 500);
}

static void
test_separate_modes_are_told_from_drift (void)
{
  g_assert_false (finds_modes (0, 0));
  g_assert_true (finds_modes (6, 0));
  g_assert_false (finds_modes (6, 6));
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  add_test_for_each_case ("/diagnostics/equal-r", "diagnostics.csv", test_equal_r);
  g_test_add_func ("/diagnostics/what-is-undefined-is-nan", test_what_is_undefined_is_nan);
  g_test_add_func ("/diagnostics/separate-modes-are-told-from-drift",
                   test_separate_modes_are_told_from_drift);
  return g_test_run ();
}
