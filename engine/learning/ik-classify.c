#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-feature-roles.h"
#include "learning/ik-classify-report.h"
#include "learning/ik-classify-settings.h"
#include "learning/ik-feature-screening.h"

/* Small tables are shuffled more often, until this many rows have been in each repeat. */
#define ENOUGH_SHUFFLED_ROWS 1000
#define MOST_SHUFFLES 10

/* Those that were asked for and can take @n_rows. */
static GPtrArray *
choose_classifiers (const IkSettings *values, size_t n_rows, IkResult *result, GError **error)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autofree char *refusal = NULL;

  for (size_t i = 0; ik_classifier_get_nth (i) != NULL; i++)
    {
      const IkClassifier *classifier = ik_classifier_get_nth (i);

      if (!g_strv_contains (ik_settings_get_list (values, "classifiers"), classifier->name))
        continue;
      if (classifier->most_rows == 0 || n_rows <= classifier->most_rows)
        {
          g_ptr_array_add (chosen, (IkClassifier *) classifier);
          continue;
        }
      g_free (refusal);
      refusal = g_strdup_printf (_ ("%s was left out: it takes at most %zu labelled rows, and "
                                    "there are %zu."),
                                 _ (classifier->title), classifier->most_rows, n_rows);
      ik_result_warn (result, "%s", refusal);
    }
  if (chosen->len == 0)
    ik_fail (error, IK_ERROR_LIMIT, "%s", refusal);
  return chosen->len > 0 ? g_steal_pointer (&chosen) : NULL;
}

static void
note_limits (const IkClassifyReport *report, IkResult *result)
{
  const IkExamples *examples = report->trial->examples;
  size_t n_tests = ik_folds_count_tests (report->trial->folds), n_bare = 0;

  if (report->data->n_folds == examples->n_groups)
    ik_result_note (result,
                    _ ("With %zu writers, each was a fold, and there was nothing to repeat."),
                    examples->n_groups);
  if (examples->n_groups == 2)
    ik_result_note (result, _ ("One writer leaves none to tune on, so a middling point of each "
                               "grid was used."));
  for (size_t split = 0; split < n_tests; split++)
    n_bare += memchr (report->validations[0]->is_kept + split * examples->n_features, TRUE,
                      examples->n_features)
              == NULL;
  if (n_bare > 0)
    ik_result_warn (result,
                    _ ("In %zu of %zu folds no feature varied enough to pass the filters, and the "
                       "commonest class was predicted."),
                    n_bare, n_tests);
}

static gboolean
validate (const IkSettings *values, const IkClassifyData *data, const IkTrial *trial,
          IkProgress *progress, IkResult *result, GError **error)
{
  g_autoptr (GPtrArray) classifiers =
      choose_classifiers (values, data->examples.n_labelled, result, error);
  g_autoptr (GPtrArray) validations =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ik_validation_free);
  IkClassifyReport report = { data, trial };

  if (classifiers == NULL)
    return FALSE;
  for (size_t i = 0; i < classifiers->len; i++)
    {
      const IkClassifier *classifier = classifiers->pdata[i];
      IkValidation *validation;

      ik_progress_begin_step (progress, _ (classifier->title), i, classifiers->len);
      validation = ik_validation_new (trial, classifier, progress, error);
      if (validation == NULL)
        return FALSE;
      g_ptr_array_add (validations, validation);
    }
  report.validations = (const IkValidation *const *) validations->pdata;
  report.n_validations = validations->len;
  for (size_t i = 1; i < report.n_validations; i++)
    if (report.validations[i]->balanced_accuracy.estimate
        > report.validations[report.best]->balanced_accuracy.estimate)
      report.best = i;
  note_limits (&report, result);
  ik_classify_add_scores (&report, result);
  ik_classify_add_predictions (&report, result);
  for (size_t i = 0; i < report.n_validations; i++)
    g_ptr_array_add (result->parts, ik_classify_make_part (&report, report.validations[i]));
  /* The paper's tables are the SVM's, which comes first. */
  result->leading_part = ik_settings_get_switch (values, "as-published") ? 0 : report.best;
  result->items_lead = TRUE;
  ik_classify_explain (&report, result);
  return TRUE;
}

static IkResult *
run (const IkSettings *given, const IkDataset *dataset, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ (ik_kind_classify.title), dataset);
  g_autoptr (IkSettings) values = ik_classify_settle (given, dataset, result);
  g_autoptr (IkClassifyData) data = NULL;
  g_autoptr (IkFolds) folds = NULL;
  IkTrial trial = { 0 };

  if (!ik_classify_read_recipe (values, &trial.recipe, error))
    return NULL;
  if (ik_kind_would_mix_values (&ik_kind_classify, values, dataset->table))
    return ik_kind_run_for_each_values (&ik_kind_classify, given, dataset, progress, error);
  data = ik_classify_data_new (values, dataset, progress, result, error);
  if (data == NULL || !ik_screen_features (data, result, error))
    return NULL;
  trial.examples = &data->examples;
  trial.folds = folds =
      ik_folds_new (&data->examples, data->n_folds, ik_settings_get_integer (values, "repeats"),
                    trial.recipe.seed);
  if (ik_settings_get_switch (values, "importance"))
    trial.n_shuffles = MIN (1 + (ENOUGH_SHUFFLED_ROWS - 1) / folds->n_rows, MOST_SHUFFLES);
  return validate (values, data, &trial, progress, result, error) ? g_steal_pointer (&result)
                                                                  : NULL;
}

const IkKind ik_kind_classify = {
  .name = "classify",
  .title = N_ ("Classifiers"),
  .summary = N_ ("Predict a label from features, and label new sessions"),
  .settings = ik_classify_settings,
  .takes_data = TRUE,
  .outcome = "label",
  .side_by_side = (const char *const[]){ "scores", "classes", NULL },
  .sum_up = ik_classify_sum_up_repeats,
  .guess = ik_classify_guess,
  .run = run,
};
