/* With --write-designs FOLDER, it writes the tables that ask-lme4.R reads. */

#include "config.h"

#include <math.h>

#include "base/ik-startup.h"
#include "mixed/ik-stability.h"
#include "test-studies.h"

#define N_DESIGNS 200
#define N_TERMS 3

/* The columns of data/lme4.csv. */
enum
{
  NULL_FIT = 0, /* the two variances and the criterion */
  ICC_LOWER = 3,
  ICC_UPPER,
  FULL_FIT,
  EFFECTS = FULL_FIT + 3, /* each with its SE, as is the next */
  FIRST_MEAN = EFFECTS + 2 * N_TERMS,
  N_ANSWERS = FIRST_MEAN + 2
};

static IkTable *
make_design (size_t index)
{
  static const double sds[] = { 0, 0, 0.1, 0.3, 0.7, 1.5, 30 };
  static const size_t writers[] = { 8, 12, 25, 60, 200 }, most[] = { 5, 12, 60 };
  g_autoptr (IkRandom) random = ik_random_new (7, index);

  return simulate_study ((Study){ writers[index % 5], 1, index % 5 < 2 ? 2 : 1, most[index % 3],
                                  sds[index % 7], index % 4 == 0 ? 0 : 0.6,
                                  index % 11 < 3 ? 0.1 : 0, index % 13 == 0 ? 1e4 : 5,
                                  pow (10, (double) (index % 8) - 4) },
                         random);
}

static double
get (const IkResult *result, const char *table, const char *column, size_t row)
{
  return ik_column_get_number (
      ik_table_find_numbers (ik_result_find_table (result, table)->table, column, NULL), row);
}

static void
assert_near (double ours, double theirs, double floor)
{
  g_assert_cmpfloat (fabs (ours - theirs), <=, fmax (1e-3 * fabs (theirs), floor));
}

static void
check_variances (const IkResult *result, const char *table, const double *theirs)
{
  double floor = 1e-4 * (theirs[0] + theirs[1]);

  assert_near (get (result, table, "var_writer", 0), theirs[0], floor);
  assert_near (get (result, table, "var_residual", 0), theirs[1], floor);
  g_assert_cmpfloat (get (result, table, "reml_criterion", 0), <=, theirs[2] + 1e-6);
  g_assert_cmpfloat (get (result, table, "reml_criterion", 0), >, theirs[2] - 1e-3);
}

static void
check_estimate (const IkResult *result, const char *table, const char *column, size_t row,
                const double *theirs)
{
  assert_near (get (result, table, column, row), theirs[0], 1e-3 * theirs[1]);
  assert_near (get (result, table, "se", row), theirs[1], 0);
}

static void
test_equals_lme4 (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  size_t n_zero = 0;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "mixed/data/lme4.csv", NULL), &text, NULL, NULL));
  lines = g_strsplit (text, "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, N_DESIGNS + 3);
  for (size_t i = 0; i < N_DESIGNS; i++)
    {
      g_autoptr (IkTable) table = make_design (i);
      g_autoptr (IkResult) null = analyse (&ik_kind_stability, table, "", 1);
      g_autoptr (IkResult) full = analyse (&ik_kind_context, table, "factors=school,genre", 1);
      g_auto (GStrv) cells = g_strsplit (lines[i + 2], ",", -1);
      double theirs[N_ANSWERS];

      for (size_t j = 0; j < N_ANSWERS; j++)
        theirs[j] = g_ascii_strtod (cells[j], NULL);
      check_variances (null, "icc", theirs + NULL_FIT);
      g_assert_cmpfloat_with_epsilon (get (null, "icc", "lower", 0), theirs[ICC_LOWER], 1e-5);
      g_assert_cmpfloat_with_epsilon (get (null, "icc", "upper", 0), theirs[ICC_UPPER], 1e-5);
      check_variances (full, "models", theirs + FULL_FIT);
      for (size_t term = 0; term < N_TERMS; term++)
        check_estimate (full, "effects", "estimate", term, theirs + EFFECTS + 2 * term);
      check_estimate (full, "marginal-means", "mean", 0, theirs + FIRST_MEAN);
      n_zero += (get (null, "icc", "icc", 0) == 0) + (get (full, "models", "icc", 0) == 0);
    }
  g_test_message ("%zu of %d fits are at zero", n_zero, 2 * N_DESIGNS);
  g_assert_cmpuint (n_zero, >=, N_DESIGNS / 5);
}

/* A share of 2,000 has an SE of 0.005. Near 0 the interval cannot miss from below. */
static void
test_interval_covers (void)
{
  static const double iccs[] = { 0, 0.1, 0.4, 0.8 };
  static const size_t writers[] = { 12, 60 }, n = 2000;

  for (size_t i = 0; i < G_N_ELEMENTS (iccs) * G_N_ELEMENTS (writers); i++)
    {
      double icc = iccs[i / 2], n_covering = 0;
      g_autoptr (IkRandom) random = ik_random_new (8, i);
      g_autoptr (IkTable) table = simulate_study (
          (Study){ writers[i % 2], n, 2, 10, sqrt (icc / (1 - icc)), .unit = 1 }, random);
      g_autoptr (IkResult) result = analyse (&ik_kind_stability, table, "", 0);

      for (size_t row = 0; row < n; row++)
        n_covering +=
            get (result, "icc", "lower", row) <= icc && icc <= get (result, "icc", "upper", row);
      g_test_message ("ICC %g, %zu writers: %.3f", icc, writers[i % 2], n_covering / (double) n);
      g_assert_cmpfloat (n_covering / (double) n, >, 0.93);
      g_assert_cmpfloat (n_covering / (double) n, <, icc <= 0.1 ? 0.99 : 0.967);
    }
}

/* In a balanced design the two estimates are one, on the boundary too. */
static void
test_balanced_reml_equals_anova (void)
{
  for (size_t i = 0; i < 100; i++)
    {
      g_autoptr (IkRandom) random = ik_random_new (9, i);
      size_t n_writers = 2 + i % 9, n_each = 2 + i % 4;
      g_autofree gint32 *writers = g_new (gint32, n_writers * n_each);
      g_autofree double *values = g_new (double, n_writers *n_each);
      g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
      IkMixedLayout layout = { rows, writers, n_writers, 2, .n_terms = 1 };
      g_autoptr (IkMixedDesign) design = NULL;
      g_auto (IkMixedModel) model = { 0 };
      IkRemlFit anova;

      for (guint32 row = 0; row < n_writers * n_each; row++)
        {
          writers[row] = (gint32) (row % n_writers);
          values[row] = ik_random_normal (random, writers[row] * pow ((double) (i % 5), 4), 1);
          g_array_append_val (rows, row);
        }
      design = ik_mixed_design_new (&layout, values);
      model = ik_mixed_model_fit (design, values);
      anova = ik_mixed_model_estimate_by_anova (&model);
      g_assert_cmpfloat_with_epsilon (model.fit.icc, anova.icc, 1e-8);
      g_assert_cmpint (model.fit.icc == 0, ==, anova.icc == 0);
    }
}

static void
test_bands_and_sessions_at_their_limits (void)
{
  IkStability stability = { .reliability = 0.8 };

  g_assert_cmpint (ik_band_of (0.1999), ==, IK_BAND_POOR);
  g_assert_cmpint (ik_band_of (0.2), ==, IK_BAND_FAIR);
  g_assert_cmpint (ik_band_of (0.4), ==, IK_BAND_MODERATE);
  g_assert_cmpint (ik_band_of (0.6), ==, IK_BAND_HIGH);
  g_assert_cmpfloat (ik_stability_count_sessions_needed (&stability, 0.5), ==, 4);
  g_assert_cmpfloat (ik_stability_count_sessions_needed (&stability, 0.499), ==, 5);
  g_assert_cmpfloat (ik_stability_count_sessions_needed (&stability, 1), ==, 1);
  g_assert_true (isnan (ik_stability_count_sessions_needed (&stability, 0)));
}

int
main (int argc, char **argv)
{
  ik_startup ();
  if (argc == 3 && g_str_equal (argv[1], "--write-designs"))
    {
      for (size_t i = 0; i < N_DESIGNS; i++)
        {
          g_autoptr (IkTable) table = make_design (i);
          g_autofree char *path = g_strdup_printf ("%s/%03zu.csv", argv[2], i);

          write_table (table, path);
        }
      return EXIT_SUCCESS;
    }
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mixed/equals-lme4", test_equals_lme4);
  g_test_add_func ("/mixed/interval-covers", test_interval_covers);
  g_test_add_func ("/mixed/balanced-reml-equals-anova", test_balanced_reml_equals_anova);
  g_test_add_func ("/mixed/bands-and-sessions", test_bands_and_sessions_at_their_limits);
  return g_test_run ();
}
