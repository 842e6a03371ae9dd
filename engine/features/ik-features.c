/* The kind of analysis that takes a set of features from logs. */

#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "features/ik-feature-files.h"
#include "features/ik-feature-report.h"
#include "features/ik-feature-settings.h"
#include "features/ik-fluency-graph.h"
#include "features/ik-own-thresholds.h"

static IkSamples *
find_samples (const IkSettings *values, const IkDataset *whole, const IkFeaturePlan *plan,
              IkProgress *progress, IkResult *result, GError **error)
{
  g_autoptr (IkDataset) fitted = NULL, cut = NULL;

  if (plan->fits_thresholds && whole->corpus != NULL)
    {
      ik_progress_begin_activity (progress, _ ("Fitting each writer’s threshold"));
      fitted =
          ik_dataset_add_own_thresholds (whole, ik_progress_get_work (progress), result, error);
      whole = fitted;
    }
  ik_progress_begin_activity (progress, _ ("Finding the sessions"));
  cut = whole != NULL ? ik_cut_by_parts_file (values, whole, result, error) : NULL;
  return cut != NULL ? ik_samples_new (cut, result, error) : NULL;
}

/* A label that only some intervals have would stand beside the features of all the keys. */
static gboolean
check_whole (const IkSettings *values, const IkSamples *samples, IkResult *result, GError **error)
{
  const char *repeated = ik_settings_get_text (values, "for-each");

  if (samples->n_thinned > 0 && repeated != NULL)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("Features count every key of a session or part, and a level of “%s” holds only some of "
           "its intervals. Use Cut into Parts, or repeat the analyses of the features instead."),
        repeated);
  if (samples->n_thinned > 0)
    ik_result_warn (
        result,
        _ ("Steps have removed intervals from %zu of the rows, but features count every key. To "
           "measure a stretch of a session, crop it or use Cut into Parts."),
        samples->n_thinned);
  return TRUE;
}

static gboolean
add_slices (IkResult *result, const IkSettings *values, const IkFeatureValues *measured,
            const IkSamples *samples, GError **error)
{
  g_autoptr (IkTable) bare = ik_feature_values_tabulate_slices (measured, samples);
  /* The labels of whole sessions have been reported on. */
  g_autoptr (IkResult) unheard = ik_result_new (NULL, "");
  IkTable *table = ik_add_labels_from_file (values, bare, unheard, error);

  if (table == NULL)
    return FALSE;
  ik_result_add (
      result,
      (IkItem){
          "slices", _ ("Slices of time"),
          _ ("A row for each slice, never standardised. Counts and times add up to the whole."),
          IK_ITEM_FOLDED, table });
  return ik_add_fluency_graph (result, table, &measured->plan,
                               ik_settings_get_text (values, "group"), error);
}

static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ ("Keystroke features"), data);
  g_autoptr (IkTable) table = NULL, labelled = NULL;
  g_autoptr (IkFeatureValues) measured = NULL;
  g_autoptr (IkSamples) samples = NULL;
  g_auto (IkFeaturePlan) plan = { NULL };

  if (!ik_feature_plan_init (&plan, values, result, error))
    return NULL;
  samples = find_samples (values, data, &plan, progress, result, error);
  if (samples == NULL || !check_whole (values, samples, result, error))
    return NULL;
  ik_progress_begin_activity (progress, _ ("Measuring the features"));
  measured = ik_feature_values_new (samples, &plan, ik_progress_get_work (progress), error);
  if (measured == NULL || !ik_drop_short_texts (result, measured, samples, error))
    return NULL;
  ik_feature_values_standardise (measured);
  ik_explain_features (result, &plan, samples);
  table = ik_feature_values_tabulate (measured, samples);
  labelled = ik_add_labels_from_file (values, table, result, error);
  if (labelled == NULL
      || (plan.has_slices && !add_slices (result, values, measured, samples, error)))
    return NULL;
  ik_result_add (result,
                 (IkItem){ "features", _ ("Features"), .table = g_steal_pointer (&labelled) });
  ik_report_features (result, measured, samples);
  ik_add_feature_glossary (result, &plan);
  return g_steal_pointer (&result);
}

const IkKind ik_kind_features = {
  .name = "features",
  .title = N_ ("Keystroke features"),
  .summary = N_ ("Measure keystroke features, pauses and bursts for each session or part"),
  .settings = ik_feature_settings,
  .takes_data = TRUE,
  .is_quick = TRUE,
  .side_by_side = (const char *const[]){ "features", NULL },
  .guess = ik_feature_settings_guess,
  .applies = ik_feature_setting_applies,
  .run = run,
};
