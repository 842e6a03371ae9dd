#include "config.h"

#include <math.h>

#include "learning/ik-validation.h"
#include "stats/ik-random.h"

#define N_FEATURES 4

static void
examples_clear (IkExamples *self)
{
  g_free (self->values);
  g_free (self->classes);
  g_free (self->groups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkExamples, examples_clear)

/* Every group and class has a row, and the others fall at random. */
static IkExamples
simulate (IkRandom *random, size_t n_rows, size_t n_groups, size_t n_classes)
{
  IkExamples self = { .n_labelled = n_rows,
                      .n_features = N_FEATURES,
                      .n_classes = n_classes,
                      .n_groups = n_groups,
                      .values = g_new (double, n_rows *N_FEATURES),
                      .classes = g_new (guint8, n_rows),
                      .groups = g_new (guint32, n_rows) };

  for (size_t row = 0; row < n_rows; row++)
    {
      self.groups[row] = row < n_groups ? row : gsl_rng_uniform_int (random, n_groups);
      self.classes[row] = row < n_classes ? row : gsl_rng_uniform_int (random, n_classes);
      for (size_t f = 0; f < N_FEATURES; f++)
        self.values[row * N_FEATURES + f] =
            gsl_rng_uniform (random) < 0.1 ? NAN
                                           : ik_random_normal (random, self.classes[row] == f, 1);
    }
  return self;
}

static IkTrial
make_trial (const IkExamples *examples, const IkFolds *folds)
{
  return (IkTrial){ examples, folds, { 0, 0.98, 0.95, TRUE, TRUE, 10, 1 }, 1 };
}

static void
assert_groups_are_whole (const IkExamples *examples, const guint8 *of_row)
{
  /* Row g is the first of group g. */
  for (size_t row = 0; row < examples->n_labelled; row++)
    g_assert_cmpuint (of_row[row], ==, of_row[examples->groups[row]]);
}

static void
test_folds_keep_groups_whole (void)
{
  g_autoptr (IkRandom) random = ik_random_new (1, 0);

  for (guint64 seed = 0; seed < 200; seed++)
    {
      size_t n_groups = 2 + gsl_rng_uniform_int (random, 30);
      size_t n = n_groups + 4 + gsl_rng_uniform_int (random, 100);
      g_auto (IkExamples) examples = simulate (random, n, n_groups, 2 + seed % 4);
      g_autoptr (IkFolds) folds = ik_folds_new (&examples, 2 + seed % 11, 2, seed);

      for (size_t split = 0; split < ik_folds_count_tests (folds); split++)
        {
          const guint8 *outer = folds->folds + split / folds->n_folds * n;
          const guint8 *inner = folds->tuning_folds + split * n;

          assert_groups_are_whole (&examples, outer);
          assert_groups_are_whole (&examples, inner);
          g_assert_nonnull (memchr (inner, IK_NO_FOLD, n));
          for (size_t row = 0; row < n; row++)
            g_assert_true ((inner[row] == IK_NO_FOLD) == (outer[row] == split % folds->n_folds));
        }
    }
}

static void
test_folds_are_stratified (void)
{
  g_autoptr (IkRandom) random = ik_random_new (2, 0);
  g_auto (IkExamples) examples = simulate (random, 103, 103, 3);
  g_autoptr (IkFolds) folds = ik_folds_new (&examples, 10, 2, 1);
  int counts[3][10] = { { 0 } };

  for (size_t row = 0; row < examples.n_labelled; row++)
    counts[examples.classes[row]][folds->folds[row]]++;
  for (size_t c = 0; c < 3; c++)
    for (size_t a = 0; a < 10; a++)
      for (size_t b = 0; b < 10; b++)
        g_assert_cmpint (counts[c][a] - counts[c][b], <=, 1);
  g_assert_cmpint (memcmp (folds->folds, folds->folds + 103, 103), !=, 0);
}

/* Were anything learnt from held-out rows, ruining all but one of a fold would move that one. */
static void
test_held_out_rows_teach_nothing (void)
{
  g_autoptr (IkProgress) progress = ik_progress_new (1);

  for (size_t i = 0; i < 24; i++)
    {
      const IkClassifier *classifier = ik_classifier_get_nth (i % 4);
      g_autoptr (IkRandom) random = ik_random_new (3, i);
      g_auto (IkExamples) examples = simulate (random, 80, 20, 3);
      g_autoptr (IkFolds) folds = ik_folds_new (&examples, 2, 1, i);
      IkTrial trial = make_trial (&examples, folds);
      g_autoptr (IkValidation) before = ik_validation_new (&trial, classifier, progress, NULL);
      g_autoptr (IkValidation) after = NULL;

      for (size_t row = 0; row < examples.n_labelled; row++)
        if (folds->folds[row] == 0)
          {
            examples.classes[row] = (examples.classes[row] + 1) % 3;
            for (size_t f = 0; f < 2 && row % 2 == 1; f++)
              examples.values[row * N_FEATURES + f] = 1e6 * (double) row;
          }
      after = ik_validation_new (&trial, classifier, progress, NULL);
      g_assert_cmpuint (before->candidates[0], ==, after->candidates[0]);
      g_assert_cmpmem (before->is_kept, N_FEATURES, after->is_kept, N_FEATURES);
      for (size_t row = 0; row < examples.n_labelled; row += 2)
        if (folds->folds[row] == 0)
          g_assert_cmpuint (before->predictions[row], ==, after->predictions[row]);
    }
}

/* A rule that ignores the row scores at chance, however it leans in each fold. */
static void
test_leaning_scores_at_chance (void)
{
  g_autoptr (IkRandom) random = ik_random_new (5, 0);

  for (guint64 seed = 0; seed < 50; seed++)
    {
      g_auto (IkExamples) examples = simulate (random, 200, 14, 2 + seed % 3);
      g_autoptr (IkFolds) folds = NULL;
      guint8 predictions[200];

      for (size_t row = 0; row < examples.n_labelled; row++)
        examples.classes[row] = examples.groups[row] % examples.n_classes;
      folds = ik_folds_new (&examples, 3, 1, seed);
      for (size_t row = 0; row < examples.n_labelled; row++)
        predictions[row] = (folds->folds[row] + seed) % examples.n_classes;
      g_assert_cmpfloat_with_epsilon (
          ik_uncertainty_estimate (&examples, folds, predictions).estimate,
          1 / (double) examples.n_classes, 1e-12);
    }
}

/* The affect paper’s Table 9: absolute features, L1. */
static void
test_scores_equal_the_papers (void)
{
  IkConfusion confusion = { 2, { { 97, 38 }, { 18, 10 } } };
  IkClassScores low = ik_confusion_score_class (&confusion, 1);
  IkClassScores weighted = ik_confusion_score_weighted (&confusion);

  g_assert_cmpfloat_with_epsilon (low.precision, 0.2083, 5e-5);
  g_assert_cmpfloat_with_epsilon (low.recall, 0.3571, 5e-5);
  g_assert_cmpfloat_with_epsilon (low.f1, 0.2632, 5e-5);
  g_assert_cmpfloat_with_epsilon (weighted.precision, 0.7344, 5e-5);
  g_assert_cmpfloat_with_epsilon (weighted.recall, 0.6564, 5e-5);
  /* The paper prints 0.6873, which its own rows do not give. */
  g_assert_cmpfloat_with_epsilon (weighted.f1, (135 * 0.7760 + 28 * 0.2632) / 163, 5e-5);
  g_assert_cmpfloat_with_epsilon (ik_confusion_get_balanced_accuracy (&confusion),
                                  (0.7185 + 0.3571) / 2, 5e-5);
}

static void *
cancel_once_counting (void *progress)
{
  while (atomic_load (&ik_progress_get_work (progress)->n_done) == 0)
    g_thread_yield ();
  ik_progress_cancel (progress);
  return NULL;
}

static void
test_every_classifier_stops (void)
{
  g_autoptr (IkRandom) random = ik_random_new (4, 0);
  g_auto (IkExamples) examples = simulate (random, 600, 200, 2);
  g_autoptr (IkFolds) folds = ik_folds_new (&examples, IK_MOST_FOLDS, 20, 1);
  IkTrial trial = make_trial (&examples, folds);

  for (size_t i = 0; ik_classifier_get_nth (i) != NULL; i++)
    {
      g_autoptr (IkProgress) progress = ik_progress_new (2);
      g_autoptr (GError) error = NULL;
      GThread *thread = g_thread_new (NULL, cancel_once_counting, progress);

      g_assert_null (ik_validation_new (&trial, ik_classifier_get_nth (i), progress, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_thread_join (thread);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/learning/folds-keep-groups-whole", test_folds_keep_groups_whole);
  g_test_add_func ("/learning/folds-are-stratified", test_folds_are_stratified);
  g_test_add_func ("/learning/held-out-rows-teach-nothing", test_held_out_rows_teach_nothing);
  g_test_add_func ("/learning/leaning-scores-at-chance", test_leaning_scores_at_chance);
  g_test_add_func ("/learning/scores-equal-the-papers", test_scores_equal_the_papers);
  g_test_add_func ("/learning/every-classifier-stops", test_every_classifier_stops);
  return g_test_run ();
}
