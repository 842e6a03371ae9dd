#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-range-figure.h"
#include "learning/ik-classify-report.h"
#include "stats/ik-descriptives.h"
#include "table/ik-reshape.h"

#define TAIL 0.025

/* clang-format off */
#define CLASSIFIER_FIELDS \
  { "classifier", .flags = IK_COLUMN_FILE_ONLY }, \
  { "title", N_ ("Classifier"), .flags = IK_COLUMN_HEADING }
/* clang-format on */

static void
push_numbers (IkTable *table, const double *numbers, size_t n)
{
  for (size_t i = 0; i < n; i++)
    ik_table_push_number (table, numbers[i]);
}

static void
push_classifier (IkTable *table, const IkClassifier *classifier)
{
  ik_table_push_text (table, classifier->name);
  ik_table_push_text (table, _ (classifier->title));
}

typedef struct
{
  double balanced_accuracy, lower, upper, sd, f1_sd;
} Summary;

static Summary
sum_up_repeats (const IkValidation *validation, const IkTrial *trial)
{
  size_t n = trial->folds->n_repeats;
  g_autofree double *accuracies = g_new (double, n), *f1s = g_new (double, n);

  for (size_t repeat = 0; repeat < n; repeat++)
    {
      IkConfusion confusion = ik_validation_count (validation, trial, repeat, IK_NO_FOLD);

      accuracies[repeat] =
          ik_score_repeat (trial->examples, trial->folds, validation->predictions, repeat);
      f1s[repeat] = ik_confusion_score_weighted (&confusion).f1;
    }
  return (Summary){ validation->balanced_accuracy.estimate,
                    ik_uncertainty_get_bound (&validation->balanced_accuracy, TAIL),
                    ik_uncertainty_get_bound (&validation->balanced_accuracy, 1 - TAIL),
                    ik_moments_of (accuracies, n).sd, ik_moments_of (f1s, n).sd };
}

static void
push_scores (IkTable *table, const IkConfusion *confusion, Summary summary)
{
  IkClassScores weighted = ik_confusion_score_weighted (confusion);
  const double numbers[] = { summary.balanced_accuracy,
                             summary.lower,
                             summary.upper,
                             summary.sd,
                             weighted.recall,
                             weighted.f1,
                             summary.f1_sd,
                             weighted.precision,
                             weighted.recall };

  push_numbers (table, numbers, G_N_ELEMENTS (numbers));
}

/* What always naming the commonest class would give. */
static IkConfusion
count_baseline (const IkExamples *examples)
{
  IkConfusion confusion = { examples->n_classes };
  double sizes[IK_MOST_CLASSES] = { 0 };

  for (size_t row = 0; row < examples->n_labelled; row++)
    sizes[examples->classes[row]]++;
  for (size_t c = 0; c < examples->n_classes; c++)
    confusion.counts[c][ik_find_largest (sizes, examples->n_classes)] = sizes[c];
  return confusion;
}

static IkTable *
tabulate_scores (const IkClassifyReport *self)
{
  static const IkField fields[] = {
    CLASSIFIER_FIELDS,
    IK_BOUNDED_FIELDS ("balanced_accuracy", N_ ("Balanced accuracy"), 2),
    { "balanced_accuracy_sd", N_ ("SD"), IK_COLUMN_NUMBER, 3 },
    { "accuracy", N_ ("Accuracy"), IK_COLUMN_NUMBER, 2 },
    { "f1_weighted", N_ ("Weighted F1"), IK_COLUMN_NUMBER, 2 },
    { "f1_weighted_sd", NULL, IK_COLUMN_NUMBER, 3, IK_COLUMN_FILE_ONLY },
    { "precision_weighted", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "recall_weighted", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  IkConfusion baseline = count_baseline (self->trial->examples);
  double chance = ik_confusion_get_balanced_accuracy (&baseline);

  for (size_t i = 0; i < self->n_validations; i++)
    {
      const IkValidation *validation = self->validations[i];

      push_classifier (table, validation->classifier);
      push_scores (table, &validation->confusion, sum_up_repeats (validation, self->trial));
    }
  ik_table_push_text (table, "majority-baseline");
  ik_table_push_text (table, _ ("Majority baseline"));
  push_scores (table, &baseline, (Summary){ chance, chance, chance, NAN, NAN });
  return table;
}

/* A row for each fold, or else for each repeat. */
static IkTable *
tabulate_runs (const IkClassifyReport *self, gboolean by_fold)
{
  static const IkField fields[] = {
    CLASSIFIER_FIELDS,
    { "repeat", N_ ("Repeat"), IK_COLUMN_NUMBER },
    { "n", N_ ("Rows"), IK_COLUMN_NUMBER },
    { "balanced_accuracy", N_ ("Balanced accuracy"), IK_COLUMN_NUMBER, 3 },
    { "accuracy", N_ ("Accuracy"), IK_COLUMN_NUMBER, 3 },
    { "f1_weighted", N_ ("Weighted F1"), IK_COLUMN_NUMBER, 3 },
    { "fold", N_ ("Fold"), IK_COLUMN_NUMBER },
  };
  const IkFolds *folds = self->trial->folds;
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields) - !by_fold);

  for (size_t i = 0; i < self->n_validations; i++)
    for (size_t split = 0; split < ik_folds_count_tests (folds);
         split += by_fold ? 1 : folds->n_folds)
      {
        size_t repeat = split / folds->n_folds, fold = split % folds->n_folds;
        IkConfusion confusion = ik_validation_count (self->validations[i], self->trial, repeat,
                                                     by_fold ? fold : IK_NO_FOLD);
        IkClassScores weighted = ik_confusion_score_weighted (&confusion);
        double balanced = by_fold ? ik_confusion_get_balanced_accuracy (&confusion)
                                  : ik_score_repeat (self->trial->examples, folds,
                                                     self->validations[i]->predictions, repeat);
        const double numbers[] = { (double) repeat + 1, weighted.n,  balanced,
                                   weighted.recall,     weighted.f1, (double) fold + 1 };

        push_classifier (table, self->validations[i]->classifier);
        push_numbers (table, numbers, G_N_ELEMENTS (numbers) - !by_fold);
      }
  return table;
}

static IkFigure *
plot_scores (const IkClassifyReport *self, const IkTable *scores, const IkTable *folds)
{
  g_autoptr (GArray) rows = ik_rows_new_all (self->n_validations);
  g_autoptr (IkTable) classifiers = ik_table_take (scores, rows);
  IkFigure *figure = ik_range_figure_new (classifiers);
  IkPanel *panel = figure->panels->pdata[0];
  const IkColumn *accuracies = ik_table_find_column (folds, "balanced_accuracy", NULL);
  IkStyle chance = { IK_MARK_RULE, IK_INK_TEXT }, dots = { IK_MARK_POINTS, IK_INK_MUTED };
  IkLayer *points = ik_panel_add_layer (panel, dots, ik_table_get_n_rows (folds));
  size_t n_each = ik_folds_count_tests (self->trial->folds);

  for (size_t row = 0; row < self->n_validations; row++)
    {
      ((IkLayer *) panel->layers->pdata[row])->style.ink = 0;
      for (size_t i = row * n_each; i < (row + 1) * n_each; i++)
        {
          points->x[i] = ik_column_get_number (accuracies, i);
          points->y[i] = (double) row + 0.3;
        }
    }
  ik_panel_add_layer (panel, chance, 1)->x[0] = 1 / (double) self->trial->examples->n_classes;
  figure->row_height_em += 0.8 * (double) self->n_validations;
  ik_figure_add_key (figure, _ ("Estimate and 95% interval"), (IkStyle){ IK_MARK_RANGE });
  ik_figure_add_key (figure, _ ("One fold"), dots);
  ik_figure_add_key (figure, _ ("Chance"), chance);
  return figure;
}

/* 1 if its interval lies above chance. The best of several looks better than it is, so for 2 it
 * must clear a Bonferroni bound. */
static size_t
grade (const IkClassifyReport *self, size_t index)
{
  const IkUncertainty *score = &self->validations[index]->balanced_accuracy;
  double chance = 1 / (double) self->trial->examples->n_classes;

  return (ik_uncertainty_get_bound (score, TAIL) > chance)
         + (ik_uncertainty_get_bound (score, TAIL / (double) self->n_validations) > chance);
}

/* The highest score of the highest grade. The correction covers whichever classifier that is. */
static size_t
find_surest (const IkClassifyReport *self)
{
  size_t surest = self->best;

  for (size_t i = 0; i < self->n_validations; i++)
    if (grade (self, i) > grade (self, surest)
        || (grade (self, i) == grade (self, surest)
            && self->validations[i]->balanced_accuracy.estimate
                   > self->validations[surest]->balanced_accuracy.estimate))
      surest = i;
  return surest;
}

static char *
spell_score (const IkValidation *validation)
{
  const IkUncertainty *score = &validation->balanced_accuracy;

  return g_strdup_printf (_ ("%.0f%% [%.0f, %.0f]"), 100 * score->estimate,
                          100 * ik_uncertainty_get_bound (score, TAIL),
                          100 * ik_uncertainty_get_bound (score, 1 - TAIL));
}

static void
add_headline (const IkClassifyReport *self, IkResult *result)
{
  static const char *const verdicts[][2] = {
    { N_ ("“%s” was not predicted clearly better than chance for unseen rows."),
      N_ ("“%s” was not predicted clearly better than chance for unseen writers.") },
    { N_ ("There is a hint that “%s” can be predicted for unseen rows."),
      N_ ("There is a hint that “%s” can be predicted for unseen writers.") },
    { N_ ("“%s” was predicted better than chance for unseen rows."),
      N_ ("“%s” was predicted better than chance for unseen writers.") },
  };
  size_t surest = find_surest (self), strength = grade (self, surest), n_above = 0;
  const IkValidation *named = self->validations[surest], *best = self->validations[self->best];
  g_autofree char *verdict = g_strdup_printf (_ (verdicts[strength][self->data->is_grouped]),
                                              self->data->label->field.name);
  g_autofree char *score = spell_score (named), *highest = spell_score (best);

  result->headline = g_strdup_printf (
      _ ("%s %s reached a balanced accuracy of %s, where guessing gives %.0f%%."), verdict,
      _ (named->classifier->title), score, 100 / (double) self->trial->examples->n_classes);
  for (size_t i = 0; i < self->n_validations; i++)
    n_above += grade (self, i) > 0;
  if (strength == 1)
    ik_result_note (result,
                    ngettext ("%zu of the %zu intervals lies above chance, but not after allowing "
                              "for trying that many classifiers.",
                              "%zu of the %zu intervals lie above chance, but none after allowing "
                              "for trying that many classifiers.",
                              n_above),
                    n_above, self->n_validations);
  if (named != best)
    ik_result_note (result, _ ("%s has the highest score, %s, but a less certain one."),
                    _ (best->classifier->title), highest);
}

void
ik_classify_add_scores (const IkClassifyReport *self, IkResult *result)
{
  IkTable *scores = tabulate_scores (self), *folds = tabulate_runs (self, TRUE);

  add_headline (self, result);
  ik_result_add (
      result, (IkItem){ "scores", _ ("Scores"),
                        _ ("On held-out rows. Balanced accuracy is the share that was right, "
                           "averaged over classes and folds, with its 95% interval and its SD over "
                           "repeats. The baseline always names the commonest class."),
                        .table = scores });
  ik_result_add (result, (IkItem){ "scores", _ ("Balanced accuracy"),
                                   _ ("A fold’s score is over the classes that it holds."),
                                   .figure = plot_scores (self, scores, folds) });
  ik_result_add (result, (IkItem){ "repeat-scores", _ ("Scores by repeat"), NULL, IK_ITEM_FOLDED,
                                   tabulate_runs (self, FALSE) });
  ik_result_add (result,
                 (IkItem){ "fold-scores", _ ("Scores by fold"), NULL, IK_ITEM_FOLDED, folds });
}
