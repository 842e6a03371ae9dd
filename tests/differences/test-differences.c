#include "config.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_psi.h>
#include <math.h>

#include "base/ik-startup.h"
#include "differences/ik-difference-tests.h"
#include "differences/ik-false-discovery.h"
#include "differences/ik-mutual-information.h"
#include "figure/ik-figure-drawing.h"
#include "figure/ik-heat-map.h"
#include "project/ik-figure-coding.h"
#include "stats/ik-order.h"

#define MOST_VALUES 200

static void
test_the_papers_table_4_gives_1_5_and_12_discoveries (void)
{
  const char *shared = g_getenv ("INTERKEY_SHARED");
  g_autofree char *path = g_build_filename (shared != NULL ? shared : "../shared", "papers",
                                            "affect-features.txt", NULL),
                  *paper = NULL;
  g_autoptr (GRegex) row =
      g_regex_new ("^\\S+\\t(0\\.\\d+) \\(\\d+\\)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  double p[MOST_VALUES], adjusted[MOST_VALUES];
  size_t n = 0;

  if (!g_file_get_contents (path, &paper, NULL, NULL))
    {
      g_test_skip ("the shared folder has no papers");
      return;
    }
  for (g_regex_match (row, paper, 0, &match); g_match_info_matches (match) && n < MOST_VALUES;
       g_match_info_next (match, NULL))
    {
      g_autofree char *text = g_match_info_fetch (match, 1);

      p[n++] = g_ascii_strtod (text, NULL);
    }
  g_assert_cmpuint (n, ==, 51);
  ik_adjust_false_discovery (p, n, adjusted);
  g_assert_cmpuint (ik_count_discoveries (adjusted, n, 0.05), ==, 1);
  g_assert_cmpuint (ik_count_discoveries (adjusted, n, 0.12), ==, 5);
  g_assert_cmpuint (ik_count_discoveries (adjusted, n, 0.2), ==, 12);
}

/* In thousandths, so that many p values lie exactly on the line. */
static void
test_discoveries_are_those_of_the_step_up_rule (void)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);

  for (size_t trial = 0; trial < 2000; trial++)
    {
      double p[12], adjusted[12], sorted[12];
      size_t n = 0, expected = 0;

      for (size_t i = 0; i < G_N_ELEMENTS (p); i++)
        {
          sorted[n] = (double) gsl_rng_uniform_int (random, 80);
          p[i] = sorted[n] < 70 ? sorted[n++] / 1000 : NAN;
        }
      ik_sort (sorted, n);
      for (size_t rank = 1; rank <= n; rank++)
        expected = sorted[rank - 1] * (double) n <= 50 * (double) rank ? rank : expected;
      ik_adjust_false_discovery (p, G_N_ELEMENTS (p), adjusted);
      g_assert_cmpuint (ik_count_discoveries (adjusted, G_N_ELEMENTS (p), 0.05), ==, expected);
    }
}

static double
estimate_plainly (const double *x, const gint8 *sides, size_t n)
{
  double sum = 0;

  for (size_t i = 0; i < n; i++)
    {
      double distances[MOST_VALUES], n_nearer = 0;
      size_t n_same = 0, k;

      for (size_t j = 0; j < n; j++)
        if (sides[j] == sides[i])
          distances[n_same++] = fabs (x[j] - x[i]);
      ik_sort (distances, n_same);
      k = MIN (3, n_same - 1);
      for (size_t j = 0; j < n; j++)
        n_nearer += fabs (x[j] - x[i]) < distances[k];
      sum += gsl_sf_psi ((double) k) - gsl_sf_psi ((double) n_same) - gsl_sf_psi (n_nearer);
    }
  return fmax (0, gsl_sf_psi ((double) n) + sum / (double) n);
}

static void
test_information_equals_the_plain_formula (void)
{
  g_autoptr (IkRandom) random = ik_random_new (2, 0);
  size_t n_positive = 0;

  for (size_t trial = 0; trial < 150; trial++)
    {
      size_t n = 4 + gsl_rng_uniform_int (random, trial % 2 ? 8 : MOST_VALUES - 4);
      size_t n_second = 2 + gsl_rng_uniform_int (random, trial % 3 ? n - 3 : MIN (n - 3, 4));
      double x[MOST_VALUES], expected;
      gint8 sides[MOST_VALUES];

      for (size_t i = 0; i < n; i++)
        {
          sides[i] = (gint8) (i < n_second);
          x[i] = exp (ik_random_normal (random, 2 * sides[i], 1));
        }
      expected = estimate_plainly (x, sides, n);
      n_positive += expected > 0;
      g_assert_cmpfloat_with_epsilon (
          ik_mutual_information (&(IkLabelledValues){ n, x, sides }, 0, random, NULL).nats,
          expected, 1e-12);
    }
  g_assert_cmpuint (n_positive, >, 100);
}

#define N_WRITERS 16
#define N_TRIALS 600

/* Each writer has a level of their own, and each of their sessions too. */
typedef struct
{
  const char *name;
  IkPermutation permutation;
  guint32 n_rows[2];   /* on each side; with 0, it rises or falls with the writer's level */
  guint32 per_session; /* the most rows of one */
  guint32 n_first;     /* the writers on the first side, or on that alone if the rest have both */
} Study;

static double
find_rejection_rate (const Study *study, double effect, size_t n_trials, IkRandom *random)
{
  double n_rejected = 0;

  for (size_t trial = 0; trial < n_trials; trial++)
    {
      double x[2 * MOST_VALUES], session = 0;
      guint32 writers[G_N_ELEMENTS (x)];
      gint8 sides[G_N_ELEMENTS (x)];
      size_t n = 0;

      for (guint32 writer = 0; writer < N_WRITERS; writer++)
        {
          double level = ik_random_normal (random, 0, 1);

          for (size_t side = 0; side < 2; side++)
            {
              size_t n_rows = study->n_rows[side] > 0 ? study->n_rows[side]
                              : (level > 0) == side   ? 8
                                                      : 2;

              if (writer < study->n_first ? side == 1
                                          : side == 0 && study->permutation == IK_PERMUTE_BLOCKS)
                continue;
              for (size_t row = 0; row < n_rows; row++, n++)
                {
                  if (row % study->per_session == 0)
                    session = ik_random_normal (random, level + effect * (double) side, 0.5);
                  x[n] = ik_random_normal (random, session, 0.3);
                  writers[n] = writer;
                  sides[n] = (gint8) side;
                }
            }
        }
      n_rejected += ik_mutual_information (
                        &(IkLabelledValues){ n, x, sides, study->permutation, writers, writers },
                        39, random, NULL)
                        .p
                    <= 0.05;
    }
  return n_rejected / (double) n_trials;
}

static void
test_permutations_reject_at_the_nominal_rate_and_have_power (void)
{
  static const Study studies[] = {
    { "paired, 1 row", IK_SWAP_IN_BLOCKS, { 1, 1 }, 1 },
    { "paired, a session of 10 rows", IK_SWAP_IN_BLOCKS, { 10, 10 }, 10 },
    { "paired, 6 sessions of 1 row", IK_SWAP_IN_BLOCKS, { 6, 6 }, 1 },
    { "paired, 10 rows and 3", IK_SWAP_IN_BLOCKS, { 10, 3 }, 10 },
    { "paired, 3 sessions and 1", IK_SWAP_IN_BLOCKS, { 12, 4 }, 4 },
    { "paired, rows by level", IK_SWAP_IN_BLOCKS, { 0, 0 }, 10 },
    { "paired, 4 unmatched writers", IK_SWAP_IN_BLOCKS, { 5, 5 }, 5, 4 },
    { "unpaired, 1 row", IK_PERMUTE_BLOCKS, { 1, 1 }, 1, 8 },
    { "unpaired, 10 rows", IK_PERMUTE_BLOCKS, { 10, 10 }, 5, 8 },
    { "unpaired, 5 writers of 10 rows and 11 of 3", IK_PERMUTE_BLOCKS, { 10, 3 }, 5, 5 },
  };
  g_autoptr (IkRandom) random = ik_random_new (3, 0);

  for (const Study *study = studies; study < studies + G_N_ELEMENTS (studies); study++)
    {
      double rate = find_rejection_rate (study, 0, N_TRIALS, random);
      double power = find_rejection_rate (study, 2.5, N_TRIALS / 3, random);

      g_test_message ("%s: rate %.3f, power %.2f", study->name, rate, power);
      /* Three standard errors. */
      g_assert_cmpfloat_with_epsilon (rate, 0.05, 0.027);
      g_assert_cmpfloat (power, >, 0.5);
    }
  /* Taking sessions apart mistakes them for an effect. */
  g_assert_cmpfloat (
      find_rejection_rate (&(Study){ NULL, IK_PERMUTE_ROWS, { 10, 10 }, 10 }, 0, 100, random), >,
      0.15);
}

static void
test_cancelling_stops_the_permutations (void)
{
  g_autoptr (IkRandom) random = ik_random_new (4, 0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  IkLabelledValues data = { 4, (const double[]){ 1, 2, 4, 8 }, (const gint8[]){ 0, 0, 1, 1 } };
  IkWork work = { .cancellable = cancellable };

  ik_mutual_information (&data, 10, random, &work);
  g_assert_cmpuint (work.n_done, ==, 10);
  g_cancellable_cancel (cancellable);
  ik_mutual_information (&data, 10, random, &work);
  g_assert_cmpuint (work.n_done, ==, 10);
}

/* The rank-biserial intervals are approximate, and have no peer to be held against. */
static void
test_rank_intervals_cover_their_effect (void)
{
  g_autoptr (IkRandom) random = ik_random_new (5, 0);

  for (size_t step = 0; step < 9; step++)
    {
      size_t n = (size_t[]){ 8, 20, 60 }[step / 3], n_covered[2] = { 0, 0 };
      double shift = 0.8 * (double) (step % 3), first[60], second[60];
      /* Of the means of two differences, of which a few are a difference with itself. */
      double own = 2 / ((double) n + 1), apart = gsl_cdf_ugaussian_P (shift / G_SQRT2);
      double truth[] = { 2 * (own * apart + (1 - own) * gsl_cdf_ugaussian_P (shift)) - 1,
                         2 * apart - 1 };

      for (size_t trial = 0; trial < 300; trial++)
        {
          IkEstimate found[2];

          for (size_t i = 0; i < n; i++)
            {
              first[i] = ik_random_normal (random, shift, 1);
              second[i] = ik_random_normal (random, 0, 1);
            }
          found[0] = ik_test_wilcoxon (first, second, n, IK_TWO_SIDED).effect;
          found[1] = ik_test_mann_whitney (first, n, second, n, IK_TWO_SIDED).effect;
          for (size_t i = 0; i < 2; i++)
            n_covered[i] += found[i].lower <= truth[i] && truth[i] <= found[i].upper;
        }
      g_test_message ("n %zu, shift %g: %zu and %zu", n, shift, n_covered[0], n_covered[1]);
      g_assert_cmpuint (MIN (n_covered[0], n_covered[1]), >=, 273);
    }
}

static GBytes *
draw (const IkFigure *figure, int width)
{
  int height = (int) ik_figure_get_height (figure, &ik_theme_light, width);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (surface);
  GBytes *pixels;

  ik_figure_draw (figure, &ik_theme_light, width, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  pixels = g_bytes_new (cairo_image_surface_get_data (surface), 4 * (size_t) width * height);
  cairo_surface_destroy (surface);
  return pixels;
}

static void
test_a_heat_map_is_drawn_alike_after_saving (void)
{
  const char *const names[] = { "a", "a name that is far too long for any tile", NULL };
  g_autoptr (IkFigure) figure = ik_figure_new (1, 0);
  g_autoptr (IkFigure) restored = NULL;
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (IkArchive) archive = ik_archive_new ();

  ik_figure_add_heat_map (
      figure, &(IkHeatMap){ "Title", "x", "y", names, names, (const double[]){ 1.5, NAN, -3, 40 },
                            1, (const double[]){ 0.2, 0, -0.9, 7 }, "Key", -1, 1 });
  ik_figure_encode (figure, object, archive);
  restored = ik_figure_decode (object, archive);
  g_assert_true (ik_panel_is_heat_map (restored->panels->pdata[0]));
  for (int width = 20; width < 1000; width *= 3)
    {
      g_autoptr (GBytes) before = draw (figure, width);
      g_autoptr (GBytes) after = draw (restored, width);

      g_assert_true (g_bytes_equal (before, after));
    }
  ik_json_put_texts (ik_json_get_object (ik_json_get_nth (object, "panels", 0), "x"), "categories",
                     names + 1);
  g_assert_null (ik_figure_decode (object, archive));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ik_startup ();
  g_test_add_func ("/differences/table-4", test_the_papers_table_4_gives_1_5_and_12_discoveries);
  g_test_add_func ("/differences/step-up", test_discoveries_are_those_of_the_step_up_rule);
  g_test_add_func ("/differences/information", test_information_equals_the_plain_formula);
  g_test_add_func ("/differences/permutations",
                   test_permutations_reject_at_the_nominal_rate_and_have_power);
  g_test_add_func ("/differences/cancelling", test_cancelling_stops_the_permutations);
  g_test_add_func ("/differences/rank-intervals", test_rank_intervals_cover_their_effect);
  g_test_add_func ("/differences/heat-map", test_a_heat_map_is_drawn_alike_after_saving);
  return g_test_run ();
}
