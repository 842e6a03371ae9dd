#include "config.h"

#include "learning/ik-validation.h"

#include <glib/gi18n.h>

#include "stats/ik-random.h"
#include "table/ik-reshape.h"

/* Fewer threads are used where their fits would together hold more. */
#define MOST_FITTING_BYTES 2000000000

/* Tuning's count of the rows of each class, and of those that each candidate got right. */
typedef struct
{
  guint32 n_rows[IK_MOST_CLASSES];
  guint32 n_right[IK_MOST_CANDIDATES][IK_MOST_CLASSES];
} Tally;

typedef struct
{
  const IkTrial *trial;
  IkValidation *validation;
  IkWork *work;
  Tally *tallies;  /* per split and tuning fold */
  guint32 *donors; /* per repeat, shuffle and row: the row whose values it gets */
} Run;

/* A classifier that has been trained. With nothing to learn from, it gives the commonest class. */
typedef struct
{
  const IkClassifier *classifier;
  IkTraining *training;
  void *model;
  size_t n_candidates;
  guint8 commonest;
  IkQuery query, varied;
} Learner;

static Learner
learner_make (const Run *run, const GArray *rows, IkCandidates candidates, guint64 stream)
{
  const IkClassifier *classifier = run->validation->classifier;
  IkTraining *training =
      ik_training_new (run->trial->examples, rows, &run->trial->recipe, run->work);
  Learner self = { .classifier = classifier,
                   .training = training,
                   .n_candidates = candidates.n,
                   .query = ik_query_make (training, classifier->needs_distances),
                   .varied = ik_query_make (training, classifier->needs_distances) };

  for (size_t c = 0; c < training->n_classes; c++)
    self.commonest = training->counts[c] > training->counts[self.commonest] ? c : self.commonest;
  if (training->n_features > 0 && training->n_present > 1)
    self.model = classifier->fit (training, candidates, stream);
  return self;
}

static void
learner_clear (Learner *self)
{
  g_clear_pointer (&self->model, self->classifier->free);
  ik_query_clear (&self->query);
  ik_query_clear (&self->varied);
  ik_training_free (self->training);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Learner, learner_clear)

static void
learner_predict (Learner *self, const double *row, guint8 *classes)
{
  for (size_t f = 0; f < self->training->n_features; f++)
    self->query.values[f] = ik_training_prepare (self->training, row, f);
  ik_query_measure (&self->query, self->training);
  if (self->model != NULL)
    self->classifier->predict (self->model, &self->query, classes);
  else
    memset (classes, self->commonest, self->n_candidates);
}

/* The split's training rows, but for those of the tuning fold @left_out. */
static GArray *
list_training_rows (const IkFolds *folds, size_t split, size_t left_out)
{
  const guint8 *tuning = folds->tuning_folds + split * folds->n_rows;
  GArray *rows = ik_rows_new (folds->n_rows);

  for (guint32 row = 0; row < folds->n_rows; row++)
    if (tuning[row] != IK_NO_FOLD && tuning[row] != left_out)
      g_array_append_val (rows, row);
  return rows;
}

/* Stream 0 deals the folds, and 1 shuffles. */
static guint64
number_stream (size_t split, size_t tuning_fold)
{
  return 2 + split * (IK_N_TUNING_FOLDS + 1) + tuning_fold;
}

static void
try_candidates (size_t index, void *data)
{
  const Run *run = data;
  const IkExamples *examples = run->trial->examples;
  size_t split = index / IK_N_TUNING_FOLDS, fold = index % IK_N_TUNING_FOLDS;
  const guint8 *tuning = run->trial->folds->tuning_folds + split * examples->n_labelled;
  g_autoptr (GArray) rows = list_training_rows (run->trial->folds, split, fold);
  Tally *tally = &run->tallies[index];

  if (rows->len == 0 || memchr (tuning, (int) fold, examples->n_labelled) == NULL)
    return;

  g_auto (Learner) learner =
      learner_make (run, rows, (IkCandidates){ 0, run->validation->classifier->n_candidates },
                    number_stream (split, fold));

  for (size_t row = 0; row < examples->n_labelled && !ik_work_is_cancelled (run->work); row++)
    {
      guint8 given[IK_MOST_CANDIDATES] = { 0 }, c = examples->classes[row];

      if (tuning[row] != fold || learner.model == NULL)
        continue;
      learner_predict (&learner, ik_examples_get_row (examples, row), given);
      tally->n_rows[c]++;
      for (size_t i = 0; i < learner.n_candidates; i++)
        tally->n_right[i][c] += given[i] == c;
    }
}

/* By balanced accuracy where classes weigh the same, and otherwise by accuracy. */
static size_t
choose_candidate (const Run *run, size_t split)
{
  const IkClassifier *classifier = run->validation->classifier;
  const Tally *tallies = run->tallies + split * IK_N_TUNING_FOLDS;
  double scores[IK_MOST_CANDIDATES] = { 0 };
  gboolean was_tried = FALSE;

  for (size_t c = 0; c < run->trial->examples->n_classes; c++)
    for (size_t i = 0; i < classifier->n_candidates; i++)
      {
        double n_rows = 0, n_right = 0;

        for (size_t fold = 0; fold < IK_N_TUNING_FOLDS; fold++)
          {
            n_rows += tallies[fold].n_rows[c];
            n_right += tallies[fold].n_right[i][c];
          }
        was_tried |= n_rows > 0;
        scores[i] += run->trial->recipe.balances && n_rows > 0 ? n_right / n_rows : n_right;
      }
  return was_tried ? ik_find_largest (scores, classifier->n_candidates)
                   : classifier->usual_candidate;
}

/* Classifies the row that @learner has just seen again, with each feature from other rows in turn.
 * Those come from the whole table, as a fold may hold one writer or one class. */
static void
add_losses (const Run *run, Learner *learner, size_t split, size_t row, guint8 given)
{
  const IkTrial *trial = run->trial;
  const IkExamples *examples = trial->examples;
  const IkTraining *training = learner->training;
  size_t repeat = split / trial->folds->n_folds, first = repeat * trial->n_shuffles;
  double worth = trial->folds->worth[repeat * examples->n_labelled + row];
  double *losses = run->validation->losses + split * examples->n_features;
  guint8 truth = examples->classes[row];

  for (size_t shuffle = first; shuffle < first + trial->n_shuffles; shuffle++)
    {
      const double *donor =
          ik_examples_get_row (examples, run->donors[shuffle * examples->n_labelled + row]);

      for (size_t f = 0; f < training->n_features; f++)
        {
          guint8 instead;

          ik_query_vary (&learner->varied, &learner->query, training, f,
                         ik_training_prepare (training, donor, f));
          learner->classifier->predict (learner->model, &learner->varied, &instead);
          losses[training->features[f].source] +=
              ((given == truth) - (instead == truth)) * worth / (double) trial->n_shuffles;
        }
    }
}

static void
test_split (size_t split, void *data)
{
  const Run *run = data;
  const IkExamples *examples = run->trial->examples;
  const IkFolds *folds = run->trial->folds;
  IkValidation *validation = run->validation;
  size_t candidate = choose_candidate (run, split), n_rows = examples->n_labelled;
  g_autoptr (GArray) rows = list_training_rows (folds, split, IK_NO_FOLD);
  g_auto (Learner) learner = learner_make (run, rows, (IkCandidates){ candidate, 1 },
                                           number_stream (split, IK_N_TUNING_FOLDS));
  size_t n_new = split == ik_folds_count_tests (folds) ? examples->n_new : 0;

  validation->candidates[split] = candidate;
  for (size_t f = 0; f < learner.training->n_features; f++)
    validation->is_kept[split * examples->n_features + learner.training->features[f].source] = TRUE;
  for (size_t row = 0; row < n_rows && !ik_work_is_cancelled (run->work); row++)
    if (folds->tuning_folds[split * n_rows + row] == IK_NO_FOLD)
      {
        guint8 *given = &validation->predictions[split / folds->n_folds * n_rows + row];

        learner_predict (&learner, ik_examples_get_row (examples, row), given);
        if (learner.model != NULL)
          add_losses (run, &learner, split, row, *given);
      }
  for (size_t i = 0; i < n_new && !ik_work_is_cancelled (run->work); i++)
    learner_predict (&learner, ik_examples_get_row (examples, n_rows + i),
                     &validation->new_classes[i]);
}

static guint32 *
draw_donors (const IkTrial *trial)
{
  size_t n_rows = trial->examples->n_labelled, n = trial->folds->n_repeats * trial->n_shuffles;
  g_autoptr (IkRandom) random = ik_random_new (trial->recipe.seed, 1);
  guint32 *donors = g_new (guint32, n * n_rows);

  for (size_t i = 0; i < n; i++)
    {
      for (size_t row = 0; row < n_rows; row++)
        donors[i * n_rows + row] = row;
      gsl_ran_shuffle (random, donors + i * n_rows, n_rows, sizeof *donors);
    }
  return donors;
}

static gboolean
tune_and_test (Run *run, size_t n_splits, IkProgress *progress, GError **error)
{
  size_t n_rows = run->trial->examples->n_labelled, n_asked = run->work->n_threads;
  size_t n_affordable =
      MOST_FITTING_BYTES / (1 + run->validation->classifier->bytes_per_pair * n_rows * n_rows);
  gboolean finished;

  run->work->n_threads = CLAMP (n_affordable, 1, n_asked > 0 ? n_asked : g_get_num_processors ());
  ik_progress_begin_activity (progress, _ ("Tuning"));
  finished = ik_work_for_each (run->work, n_splits * IK_N_TUNING_FOLDS, try_candidates, run, error);
  ik_progress_begin_activity (progress, _ ("Testing"));
  finished = finished && ik_work_for_each (run->work, n_splits, test_split, run, error);
  run->work->n_threads = n_asked;
  return finished;
}

static void
sum_up (IkValidation *self, const IkTrial *trial)
{
  const IkExamples *examples = trial->examples;
  size_t n_repeats = trial->folds->n_repeats;

  self->confusion.n_classes = examples->n_classes;
  for (size_t i = 0; i < n_repeats * examples->n_labelled; i++)
    self->confusion.counts[examples->classes[i % examples->n_labelled]][self->predictions[i]]++;
  for (size_t c = 0; c < examples->n_classes; c++)
    for (size_t given = 0; given < examples->n_classes; given++)
      self->confusion.counts[c][given] /= (double) n_repeats;
  self->balanced_accuracy = ik_uncertainty_estimate (examples, trial->folds, self->predictions);
}

IkValidation *
ik_validation_new (const IkTrial *trial, const IkClassifier *classifier, IkProgress *progress,
                   GError **error)
{
  const IkExamples *examples = trial->examples;
  size_t n_splits = ik_folds_count_tests (trial->folds) + (examples->n_new > 0);
  g_autoptr (IkValidation) self = g_new (IkValidation, 1);
  g_autofree Tally *tallies = g_new0 (Tally, n_splits * IK_N_TUNING_FOLDS);
  g_autofree guint32 *donors = draw_donors (trial);
  Run run = { trial, self, ik_progress_get_work (progress), tallies, donors };

  *self = (IkValidation){
    .classifier = classifier,
    .predictions = g_new0 (guint8, trial->folds->n_repeats * examples->n_labelled),
    .new_classes = g_new0 (guint8, examples->n_new),
    .candidates = g_new0 (size_t, n_splits),
    .is_kept = g_new0 (guint8, n_splits * examples->n_features),
    .losses = g_new0 (double, n_splits * examples->n_features),
  };
  if (!tune_and_test (&run, n_splits, progress, error))
    return NULL;
  sum_up (self, trial);
  return g_steal_pointer (&self);
}

void
ik_validation_free (IkValidation *self)
{
  g_free (self->predictions);
  g_free (self->new_classes);
  g_free (self->candidates);
  g_free (self->is_kept);
  g_free (self->losses);
  g_free (self);
}

IkConfusion
ik_validation_count (const IkValidation *self, const IkTrial *trial, size_t repeat, size_t fold)
{
  const IkExamples *examples = trial->examples;
  size_t start = repeat * examples->n_labelled;
  IkConfusion confusion = { examples->n_classes };

  for (size_t row = 0; row < examples->n_labelled; row++)
    if (fold == IK_NO_FOLD || trial->folds->folds[start + row] == fold)
      confusion.counts[examples->classes[row]][self->predictions[start + row]]++;
  return confusion;
}
