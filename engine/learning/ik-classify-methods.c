#include "config.h"

#include <glib/gi18n.h>

#include "learning/ik-classify-report.h"

static void
explain_folds (const IkClassifyReport *self, IkResult *result)
{
  const IkExamples *examples = self->trial->examples;
  const IkFolds *folds = self->trial->folds;

  ik_result_explain (
      result,
      ngettext ("The %zu classes of “%s” were predicted from %zu feature in %zu rows.",
                "The %zu classes of “%s” were predicted from %zu features in %zu "
                "rows.",
                examples->n_features),
      examples->n_classes, self->data->label->field.name, examples->n_features,
      examples->n_labelled);
  if (self->data->is_grouped)
    ik_result_explain (result,
                       _ ("Classifiers were scored by stratified %zu-fold cross-validation, with "
                          "all rows of each of the %zu writers in one fold."),
                       folds->n_folds, examples->n_groups);
  else
    ik_result_explain (result,
                       _ ("Classifiers were scored by plain stratified %zu-fold cross-validation, "
                          "without grouping by writer."),
                       folds->n_folds);
  if (folds->n_repeats > 1)
    ik_result_explain (result, _ ("This was done %zu times, with new folds."), folds->n_repeats);
}

static void
explain_recipe (const IkRecipe *recipe, IkResult *result)
{
  ik_result_explain (result,
                     _ ("Within each training set, missing values were replaced by the median, and "
                        "features were dropped if their variance was at most %g, if one value "
                        "filled over %g%% of rows, or if their absolute correlation with an "
                        "earlier feature exceeded %g."),
                     recipe->least_variance, 100 * recipe->most_constant, recipe->most_correlation);
  ik_result_explain (result, "%s",
                     recipe->standardises ? _ ("The others were standardised within that set.")
                                          : _ ("The others were not scaled."));
  ik_result_explain (result,
                     recipe->balances
                         ? _ ("Classes were weighted inversely to their size, and parameters were "
                              "chosen for balanced accuracy by a grid search over %d inner folds "
                              "of the same kind.")
                         : _ ("Classes were not weighted, and parameters were chosen for accuracy "
                              "by a grid search over %d inner folds of the same kind."),
                     IK_N_TUNING_FOLDS);
}

void
ik_classify_explain (const IkClassifyReport *self, IkResult *result)
{
  const IkTrial *trial = self->trial;

  explain_folds (self, result);
  explain_recipe (&trial->recipe, result);
  for (size_t i = 0; i < self->n_validations; i++)
    {
      ik_result_explain (result, "%s", _ (self->validations[i]->classifier->methods));
      if (self->validations[i]->classifier == &ik_classifier_forest)
        ik_result_explain (result, _ ("It had %zu trees."), trial->recipe.n_trees);
    }
  ik_result_explain (result, _ ("Balanced accuracy is averaged over folds, and the other scores "
                                "pool the held-out predictions."));
  ik_result_explain (result, "%s",
                     self->data->is_grouped
                         ? _ ("Intervals are Wilson’s, from "
                              "the variance between writers, widened for shared training rows "
                              "after Nadeau and Bengio (2003).")
                         : _ ("Intervals are Wilson’s, with "
                              "rows taken as independent, widened for shared training rows after "
                              "Nadeau and Bengio (2003)."));
  if (self->n_validations > 1)
    ik_result_explain (result, _ ("The best classifier was compared with chance at a level "
                                  "Bonferroni-corrected for the number of classifiers."));
  if (trial->n_shuffles > 0)
    ik_result_explain (result,
                       ngettext ("A feature’s importance is the held-out balanced accuracy lost in "
                                 "%zu permutation of it.",
                                 "A feature’s importance is the mean held-out balanced accuracy "
                                 "lost in %zu permutations of it.",
                                 trial->n_shuffles * trial->folds->n_repeats),
                       trial->n_shuffles * trial->folds->n_repeats);
  if (trial->examples->n_new > 0)
    ik_result_explain (result, _ ("Rows without a label were classified after tuning and training "
                                  "on all labelled rows."));
  ik_result_explain (result, _ ("The seed was %lu."), (unsigned long) trial->recipe.seed);
}
