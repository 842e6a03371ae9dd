#include "config.h"

#include "features/ik-feature-settings.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "features/ik-own-thresholds.h"
#include "figure/ik-theme.h"
#include "import/ik-import-settings.h"
#include "prepare/ik-classes.h"
#include "prepare/ik-parts.h"
#include "stats/ik-order.h"
#include "table/ik-factor.h"

#define LEAST_HOLD_CAP_MS 50
#define PUBLISHED_IDLE_MS 3000
#define PUBLISHED_WORDS 50
#define USUAL_READING_MS 5000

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

const IkSetting ik_feature_settings[] = {
  { .name = "set",
    .title = N_ ("Set of features"),
    .help = N_ (
        "Affect: holds and flights. Process: timing by kind of event. Classic: pauses and bursts."),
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
  { .name = "min-words",
    .title = N_ ("Minimum of words"),
    .help = N_ ("Shorter texts are left out"),
    .type = IK_SETTING_INTEGER,
    .initial = G_STRINGIFY (PUBLISHED_WORDS),
    .high = 100000 },
  { .name = "thresholds",
    .title = N_ ("Pause thresholds"),
    .help = N_ ("In ms, with commas between them"),
    .type = IK_SETTING_TEXT,
    .initial = "200, 2000" },
  { .name = "own-thresholds",
    .title = N_ ("Own thresholds"),
    .help = N_ ("Add one for each writer, from a mixture fitted to their intervals"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "slices",
    .title = N_ ("Slices of time"),
    .help = N_ ("Equal parts of each session"),
    .type = IK_SETTING_INTEGER,
    .initial = "10",
    .low = 1,
    .high = 100 },
  { .name = "group",
    .title = N_ ("Groups in the graph"),
    .help = N_ ("A line for each level of this column"),
    .type = IK_SETTING_COLUMN },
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
  { .name = "reading",
    .title = N_ ("Reading after"),
    .help = N_ ("A gap of more ms than this is reading time"),
    .type = IK_SETTING_NUMBER,
    .flags = IK_SETTING_EXPERT | IK_SETTING_NEEDED,
    .initial = G_STRINGIFY (USUAL_READING_MS) },
  { .name = "slice-seconds",
    .title = N_ ("Seconds per slice"),
    .help = N_ ("Slices of this length instead of equal parts"),
    .type = IK_SETTING_NUMBER,
    .flags = IK_SETTING_EXPERT },
  { .name = "threshold-column",
    .title = N_ ("Thresholds from"),
    .help = N_ ("A column with each writer’s own threshold in ms"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_EXPERT },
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
  { .name = "table-encoding",
    .help = N_ ("Of the tables of parts and labels"),
    .type = IK_SETTING_CHOICE,
    .flags = IK_SETTING_HIDDEN,
    .initial = "utf-8",
    .choices = ik_encoding_choices },
  { .name = "table-decimal",
    .help = N_ ("Their decimal mark"),
    .type = IK_SETTING_CHOICE,
    .flags = IK_SETTING_HIDDEN,
    .initial = "ask",
    .choices = ik_decimal_mark_choices },
  IK_CLASS_SETTINGS (IK_SETTING_HIDDEN, IK_SETTING_HIDDEN, IK_SETTING_HIDDEN),
  { NULL },
};

/* The settings that are not for every set. */
static const struct
{
  const IkFeatureSet *set;
  const char *names[8];
} owners[] = {
  { &ik_affect_set, { "values", "hold-cap", "as-published", "idle", "extras" } },
  { &ik_process_set, { "min-words", "as-published", "reading" } },
  { &ik_classic_set,
    { "thresholds", "own-thresholds", "threshold-column", "slices", "slice-seconds", "group" } },
};

gboolean
ik_feature_setting_applies (const IkSettings *values, const IkSetting *setting)
{
  const IkFeatureSet *set = ik_feature_set_get_nth (ik_settings_get_choice (values, "set"));
  gboolean is_owned = FALSE;

  for (size_t i = 0; i < G_N_ELEMENTS (owners); i++)
    if (g_strv_contains (owners[i].names, setting->name))
      {
        if (owners[i].set == set)
          return set == &ik_classic_set || g_str_equal (setting->name, "as-published")
                 || !ik_settings_get_switch (values, "as-published");
        is_owned = TRUE;
      }
  return !is_owned;
}

void
ik_feature_settings_guess (IkSettings *values, const IkDataset *data)
{
  static const char *const names[] = { "condition", "group", "task", "prompt", "grade", NULL };

  for (const char *const *name = names; *name != NULL && data != NULL; name++)
    {
      const IkColumn *column = ik_table_find_column (data->table, *name, NULL);
      size_t n_levels = column != NULL ? ik_column_count_levels (column) : 0;

      if (n_levels >= 2 && n_levels <= IK_N_SERIES_COLOURS)
        {
          ik_settings_suggest (values, "group", column->field.name);
          return;
        }
    }
}

/* The group is passed over, as a guess may have set it. */
static void
note_idle_settings (const IkSettings *values, const IkFeatureSet *set, IkResult *report)
{
  for (const IkSetting *setting = ik_feature_settings; setting->name != NULL; setting++)
    if (!ik_feature_setting_applies (values, setting) && !g_str_equal (setting->name, "group")
        && g_strcmp0 (ik_settings_get_text (values, setting->name), setting->initial) != 0)
      ik_result_note (report, _ ("“%s” has no effect on the set “%s”, as it is chosen here."),
                      _ (setting->title), _ (set->title));
}

static gboolean
check_time (double ms, const char *title, GError **error)
{
  return ms > 0
         || ik_fail (error, IK_ERROR_SETTING, _ ("“%s” must be a time in ms above 0."), title);
}

static gboolean
plan_affect (IkFeaturePlan *plan, const IkSettings *values, IkResult *report, GError **error)
{
  double cap_ms = ik_settings_get_number (values, "hold-cap");

  plan->options.idle_ms = ik_settings_get_number (values, "idle");
  plan->options.hold_cap_ms = isnan (cap_ms) ? INFINITY : cap_ms;
  plan->sort = ik_settings_get_choice (values, "values");
  plan->with_extras = ik_settings_get_switch (values, "extras");
  if (ik_settings_get_switch (values, "as-published"))
    {
      *plan = (IkFeaturePlan){ plan->set, { PUBLISHED_IDLE_MS, INFINITY }, IK_VALUES_BOTH };
      ik_result_note (report,
                      _ ("As published: both absolute and relative values, where the default is "
                         "absolute alone. Segments end after 3 s, and there is no cap, no "
                         "standardising and no extra feature."));
    }
  if (plan->options.hold_cap_ms < LEAST_HOLD_CAP_MS)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("“Cap holds at” is in ms, and a cap under %d ms would shorten ordinary "
                       "holds. For 2 s, give 2000."),
                    LEAST_HOLD_CAP_MS);
  return check_time (plan->options.idle_ms, _ ("Segment after"), error);
}

static gboolean
plan_process (IkFeaturePlan *plan, const IkSettings *values, IkResult *report, GError **error)
{
  plan->options.reading_ms = ik_settings_get_number (values, "reading");
  plan->least_words = ik_settings_get_integer (values, "min-words");
  if (ik_settings_get_switch (values, "as-published"))
    {
      *plan = (IkFeaturePlan){ plan->set,
                               { .reading_ms = USUAL_READING_MS },
                               .least_words = PUBLISHED_WORDS };
      ik_result_note (report, _ ("As published: the defaults, with a minimum of 50 words and no "
                                 "standardising."));
    }
  return check_time (plan->options.reading_ms, _ ("Reading after"), error);
}

/* In ascending order. One under 10 ms is more likely meant in seconds, or part of “2,000”. */
static gboolean
read_thresholds (IkFeatureOptions *options, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", " ,;", -1);

  for (char **word = words; *word != NULL; word++)
    {
      guint64 ms;
      size_t place;

      if (**word == '\0' || g_str_equal (*word, "ms"))
        continue;
      if (!g_ascii_string_to_unsigned (*word, 10, 10, 3600000, &ms, NULL))
        return ik_fail (error, IK_ERROR_SETTING,
                        _ ("Thresholds are whole numbers of ms from 10 to 3600000, as in “200, "
                           "2000”, and “%s” is none."),
                        *word);
      place = ik_count_below (options->thresholds_ms, options->n_thresholds, (double) ms);
      if (place < options->n_thresholds && options->thresholds_ms[place] == (double) ms)
        continue;
      if (options->n_thresholds == IK_MOST_THRESHOLDS)
        return ik_fail (error, IK_ERROR_LIMIT, _ ("There can be at most %d thresholds."),
                        IK_MOST_THRESHOLDS);
      options->thresholds_ms[options->n_thresholds++] = (double) ms;
      ik_sort (options->thresholds_ms, options->n_thresholds);
    }
  return TRUE;
}

static gboolean
plan_classic (IkFeaturePlan *plan, const IkSettings *values, GError **error)
{
  double length_s = ik_settings_get_number (values, "slice-seconds");

  plan->threshold_column = ik_settings_get_text (values, "threshold-column");
  plan->fits_thresholds = ik_settings_get_switch (values, "own-thresholds");
  if (plan->fits_thresholds && plan->threshold_column != NULL)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("Writers’ own thresholds come either from a mixture or from a column. Choose "
           "one of the two."));
  if (length_s < 1)
    return ik_fail (error, IK_ERROR_SETTING, _ ("A slice must last at least 1 s."));
  if (!read_thresholds (&plan->options, ik_settings_get_text (values, "thresholds"), error))
    return FALSE;
  plan->threshold_column = plan->fits_thresholds ? IK_OWN_THRESHOLD_COLUMN : plan->threshold_column;
  if (plan->threshold_column != NULL)
    plan->options.thresholds_ms[plan->options.n_thresholds++] = NAN;
  plan->slicing = isnan (length_s) ? (IkSlicing){ ik_settings_get_integer (values, "slices") }
                                   : (IkSlicing){ 0, 1000 * length_s };
  plan->has_slices = plan->slicing.n != 1;
  return plan->options.n_thresholds > 0
         || ik_fail (error, IK_ERROR_SETTING, _ ("Pauses need a threshold, such as 2000 ms."));
}

static gboolean
check_repeat (const IkFeaturePlan *plan, const char *repeated, GError **error)
{
  if (repeated != NULL && ik_is_interval_column (repeated))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Features are of whole sessions or parts, and “%s” describes single "
                       "intervals. Repeat for another column."),
                    repeated);
  if (repeated != NULL && plan->standardises)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Standardising within each “%s” would erase the differences between them. "
                       "Repeat the analyses of the features instead."),
                    repeated);
  if (repeated != NULL && plan->sort != IK_VALUES_ABSOLUTE)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("A baseline needs all of a writer’s sessions, so relative features cannot "
                       "be repeated for each “%s”. Repeat the analyses of the features instead."),
                    repeated);
  return TRUE;
}

gboolean
ik_feature_plan_init (IkFeaturePlan *plan, const IkSettings *values, IkResult *report,
                      GError **error)
{
  const IkFeatureSet *set = ik_feature_set_get_nth (ik_settings_get_choice (values, "set"));

  *plan = (IkFeaturePlan){ set, .standardises = ik_settings_get_switch (values, "standardise") };
  note_idle_settings (values, set, report);
  if (!(set == &ik_affect_set    ? plan_affect (plan, values, report, error)
        : set == &ik_process_set ? plan_process (plan, values, report, error)
                                 : plan_classic (plan, values, error)))
    return FALSE;
  plan->features = ik_feature_set_list (set, &plan->options);
  return check_repeat (plan, ik_settings_get_text (values, "for-each"), error);
}
