#include "config.h"

#include "mixed/ik-context.h"

#include <glib/gi18n.h>

#include "analyses/ik-feature-roles.h"
#include "analyses/ik-fit-settings.h"
#include "mixed/ik-estimate-grid.h"

static const IkSetting declarations[] = {
  IK_MEASURES_WRITER_SETTING,
  { .name = "factors",
    .title = N_ ("Factors"),
    .help = N_ ("The columns of categories, such as school, grade and proficiency"),
    .type = IK_SETTING_COLUMNS },
  { .name = "reference",
    .title = N_ ("Reference levels"),
    .help = N_ ("The levels that the others are compared with, as factor[level]; otherwise each "
                "factor’s first"),
    .type = IK_SETTING_LEVELS,
    .levels_of = "factors" },
  IK_MEASURES_FEATURES_SETTING,
  IK_BY_FAMILY_SETTING,
  { .name = "q",
    .title = N_ ("False discovery rate"),
    .help = N_ ("The share of a term’s significant effects that may be false"),
    .type = IK_SETTING_NUMBER,
    .initial = "0.05" },
  IK_FOR_EACH_SETTING,
  { .name = "as-published",
    .title = N_ ("As published"),
    .help = N_ ("Follow the stability paper, which does not adjust its p values"),
    .type = IK_SETTING_SWITCH,
    .initial = "no" },
  { .name = "logs",
    .title = N_ ("Other logs"),
    .help = N_ ("More features that are natural logs, whose effects are then given as percentages"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_EXPERT },
  IK_FEWEST_SESSIONS_SETTING,
  IK_LETTER_CASE_SETTING,
  { NULL },
};

static gboolean
analyse (const IkSettings *settings, const IkRepeatedMeasures *measures, IkWork *work,
         IkResult *result, GError **error)
{
  const char *const *logs = ik_settings_get_list (settings, "logs");
  g_auto (IkContext) self = { measures, ik_settings_get_number (settings, "q"),
                              ik_settings_get_switch (settings, "as-published") };

  if (ik_settings_get_text (settings, "factors") == NULL)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Choose the columns that describe the context (--factors)."));
  if (!(self.q > 0 && self.q < 1))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("A false discovery rate is a number between 0 and 1, such as 0.05."));
  for (const char *const *name = logs; *name != NULL; name++)
    if (ik_table_find_column (measures->table, *name, error) == NULL)
      return FALSE;
  if (!ik_context_lay_out (&self, ik_settings_get_list (settings, "reference"), result, error)
      || !ik_context_fit (&self, logs, work, error)
      || !ik_context_check_levels (&self, result, error))
    return FALSE;
  if (ik_repeated_measures_are_relative (measures))
    ik_result_warn (
        result,
        _ ("Relative values have each writer’s baseline subtracted, which removes "
           "the differences between writers. Their ICCs, and the effects of factors such as grade "
           "that differ between writers, are artefacts: go by absolute values for those."));
  ik_context_report (&self, result);
  ik_context_add_tables (&self, result);
  return TRUE;
}

static IkResult *
run (const IkSettings *settings, const IkDataset *data, IkProgress *progress, GError **error)
{
  return ik_repeated_measures_run (&(IkMeasuresAnalysis){ &ik_kind_context, "factors", analyse },
                                   settings, data, progress, error);
}

static void
sum_up (IkResult *whole, const char *label_name)
{
  ik_result_note (whole, _ ("Each analysis adjusts its own p values."));
  ik_result_stack_parts (whole, "terms", label_name, IK_ITEM_SHOWN);
  ik_context_add_grid_figures (ik_result_stack_parts (whole, "effects", label_name, IK_ITEM_FOLDED),
                               whole);
}

static void
guess (IkSettings *settings, const IkDataset *data)
{
  g_autoptr (GPtrArray) names = ik_list_likely_factors (
      data->table, ik_roles_guess_writer (settings, "factors", data->table));

  if (!data->from_logs)
    ik_settings_suggest_list (settings, "factors", (const char *const *) names->pdata);
  ik_repeated_measures_guess (settings, "factors", data);
}

const IkKind ik_kind_context = {
  .name = "context",
  .title = N_ ("Effects of context"),
  .summary = N_ ("Model how features vary with factors such as grade, allowing for the writer"),
  .settings = declarations,
  .takes_data = TRUE,
  .side_by_side = (const char *const[]){ NULL },
  .sum_up = sum_up,
  .guess = guess,
  .run = run,
};
