/* The kind of analysis that takes a set of features from logs. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-kind.h"
#include "features/ik-feature-files.h"
#include "features/ik-feature-report.h"
#include "prepare/ik-classes.h"
#include "prepare/ik-parts.h"

#define PUBLISHED_IDLE_MS 3000

/* The window has steps for these. */
#define OPTION(option_name, option_type, help_text)                                                \
  {                                                                                                \
    .name = (option_name), .help = (help_text), .type = (option_type), .flags = IK_SETTING_HIDDEN  \
  }

static IkChoice
get_set_choice (size_t index)
{
  const IkFeatureSet *set = ik_feature_set_get_nth (index);

  return set != NULL ? (IkChoice){ set->name, set->title } : (IkChoice){ NULL };
}

static const IkChoice value_sorts[] = {
  [IK_VALUES_ABSOLUTE] = { "absolute", N_ ("Absolute") },
  [IK_VALUES_RELATIVE] = { "relative", N_ ("Relative") },
  [IK_VALUES_BOTH] = { "both", N_ ("Both") },
  { NULL },
};

static const IkSetting settings[] = {
  { .name = "set",
    .title = N_ ("Set of features"),
    .help = N_ ("Which features to compute"),
    .type = IK_SETTING_CHOICE,
    .initial = "affect",
    .get_choice = get_set_choice },
  { .name = "values",
    .title = N_ ("Values"),
    .help = N_ ("Relative values subtract the same feature over all of the writer’s typing"),
    .type = IK_SETTING_CHOICE,
    .initial = "absolute",
    .choices = value_sorts },
  { .name = "hold-cap",
    .title = N_ ("Cap holds at"),
    .help = N_ ("In ms, against stuck keys. Empty is no cap."),
    .type = IK_SETTING_NUMBER },
  { .name = "as-published",
    .title = N_ ("As published"),
    .help = N_ ("The paper’s choices, whatever else is set"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "idle",
    .title = N_ ("Segment after"),
    .help = N_ ("A pause of more ms than this starts a new segment"),
    .type = IK_SETTING_NUMBER,
    .flags = IK_SETTING_EXPERT | IK_SETTING_NEEDED,
    .initial = G_STRINGIFY (PUBLISHED_IDLE_MS) },
  { .name = "standardise",
    .title = N_ ("Standardise"),
    .help = N_ ("Give each feature a mean of 0 and an SD of 1"),
    .type = IK_SETTING_SWITCH,
    .flags = IK_SETTING_EXPERT,
    .initial = "no" },
  { .name = "extras",
    .title = N_ ("Extra features"),
    .help = N_ ("Add the share of Caps Lock"),
    .type = IK_SETTING_SWITCH,
    .flags = IK_SETTING_EXPERT,
    .initial = "no" },
  IK_FOR_EACH_SETTING,

  OPTION ("parts", IK_SETTING_FILE, N_ ("A table of times that cuts sessions into labelled parts")),
  OPTION ("parts-key", IK_SETTING_COLUMN, N_ ("Its column of sessions, files or writers")),
  OPTION ("parts-by", IK_SETTING_COLUMN, N_ ("The logs’ column that this matches")),
  OPTION ("parts-start", IK_SETTING_COLUMN, N_ ("Its column of starts")),
  OPTION ("parts-end", IK_SETTING_COLUMN, N_ ("Its column of ends")),
  { .name = "parts-times",
    .help = N_ ("What those times are"),
    .type = IK_SETTING_CHOICE,
    .flags = IK_SETTING_HIDDEN,
    .initial = "auto",
    .choices = ik_part_time_choices },
  OPTION ("parts-first-key", IK_SETTING_COLUMN,
          N_ ("Its column with the clock time of each session’s first key")),
  OPTION ("utc-offset", IK_SETTING_NUMBER, N_ ("The hours by which its clock was ahead of UTC")),
  OPTION ("labels", IK_SETTING_FILE, N_ ("A table of ratings or other labels to join")),
  OPTION ("labels-keys", IK_SETTING_COLUMNS, N_ ("Its key columns")),
  OPTION ("labels-by", IK_SETTING_COLUMNS, N_ ("The features’ columns that these match")),
  IK_CLASS_SETTINGS (IK_SETTING_HIDDEN, IK_SETTING_HIDDEN, IK_SETTING_HIDDEN),
  { NULL },
};

static gboolean
make_plan (const IkSettings *values, IkFeaturePlan *plan, IkResult *result, GError **error)
{
  const char *repeated = ik_settings_get_text (values, "for-each");
  double cap_ms = ik_settings_get_number (values, "hold-cap");

  *plan = (IkFeaturePlan){
    ik_feature_set_get_nth (ik_settings_get_choice (values, "set")),
    { ik_settings_get_number (values, "idle"), isnan (cap_ms) ? INFINITY : cap_ms },
    ik_settings_get_choice (values, "values"),
    ik_settings_get_switch (values, "extras"),
    ik_settings_get_switch (values, "standardise"),
  };
  if (ik_settings_get_switch (values, "as-published"))
    {
      *plan = (IkFeaturePlan){ plan->set, { PUBLISHED_IDLE_MS, INFINITY }, IK_VALUES_BOTH };
      ik_result_note (result,
                      _ ("As published: both absolute and relative values, where the default is "
                         "absolute alone. Segments end after 3 s, and there is no cap, no "
                         "standardising and no extra feature."));
    }
  if (!(plan->options.idle_ms > 0 && plan->options.hold_cap_ms > 0))
    return ik_fail (error, IK_ERROR_SETTING, _ ("“%s” must be a time in ms above 0."),
                    plan->options.idle_ms > 0 ? _ ("Cap holds at") : _ ("Segment after"));
  if (repeated != NULL && ik_is_interval_column (repeated))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Features are of whole sessions or parts, and “%s” describes single "
                       "intervals. Repeat for another column."),
                    repeated);
  if (repeated != NULL && plan->sort != IK_VALUES_ABSOLUTE)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("A baseline needs all of a writer’s sessions, so relative features cannot "
                       "be repeated for each “%s”. Repeat the analyses of the features instead."),
                    repeated);
  return TRUE;
}

static IkResult *
run (const IkSettings *values, const IkDataset *whole, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ ("Keystroke features"), whole);
  g_autoptr (IkTable) table = NULL, labelled = NULL;
  g_autoptr (IkFeatureValues) measured = NULL;
  g_autoptr (IkSamples) samples = NULL;
  g_autoptr (IkDataset) data = NULL;
  IkFeaturePlan plan;

  if (!make_plan (values, &plan, result, error))
    return NULL;
  ik_progress_begin_activity (progress, _ ("Measuring the features"));
  data = ik_cut_by_parts_file (values, whole, result, error);
  samples = data != NULL ? ik_samples_new (data, result, error) : NULL;
  measured = samples != NULL
                 ? ik_feature_values_new (samples, &plan, ik_progress_get_work (progress), error)
                 : NULL;
  if (measured == NULL)
    return NULL;
  ik_explain_features (result, &plan, samples);
  table = ik_feature_values_tabulate (measured, samples);
  labelled = ik_add_labels_from_file (values, table, result, error);
  if (labelled == NULL)
    return NULL;
  ik_result_add (result,
                 (IkItem){ "features", _ ("Features"), .table = g_steal_pointer (&labelled) });
  ik_report_features (result, measured, samples);
  ik_add_feature_glossary (result, &plan);
  return g_steal_pointer (&result);
}

static void
guess (IkSettings *values, const IkDataset *data)
{
}

const IkKind ik_kind_features = {
  .name = "features",
  .title = N_ ("Keystroke features"),
  .summary = N_ ("Measure keystroke features for each session or labelled part"),
  .settings = settings,
  .takes_data = TRUE,
  .is_quick = TRUE,
  .side_by_side = (const char *const[]){ "features", NULL },
  .guess = guess,
  .run = run,
};
