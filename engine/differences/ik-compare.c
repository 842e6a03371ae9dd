#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-feature-roles.h"
#include "analyses/ik-repeat.h"
#include "base/ik-text.h"
#include "differences/ik-compare-settings.h"

/* With more than two, each is compared with each other one. */
#define MOST_CONDITIONS 5

typedef struct
{
  const IkSettings *settings;
  const IkTable *table;
  const char *group, *writer;
  const IkFactor *conditions;
  const GPtrArray *features;
  IkTestOptions options;
  IkProgress *progress;
} Comparison;

static void
note_departures (const IkGroupDesign *design, const IkTestOptions *options, IkResult *result)
{
  if (design->unit == IK_UNIT_ROW)
    ik_result_note (result, _ ("As published: every row counts. By default, rows are averaged "
                               "within writer. For the paper’s paired tests, choose the columns "
                               "that make a pair."));
  else if (design->unit == IK_UNIT_PAIR)
    ik_result_note (result, _ ("As published: every pair counts. By default, pairs are averaged "
                               "within writer."));
  else
    ik_result_note (result, _ ("As published: each writer has one row in a condition, so there is "
                               "nothing that the default would average."));
  if (options->alternative == IK_AS_OBSERVED && options->by_ranks && !design->paired)
    ik_result_note (result, _ ("As published: the Mann-Whitney tests are one-sided, with the "
                               "smaller U. By default, they are two-sided."));
}

/* The paper's Mann-Whitney tests take rows as independent even where writers pair them. */
static IkTestUnit
choose_unit (const Comparison *self)
{
  IkTestUnit unit = ik_settings_get_choice (self->settings, "unit");

  if (unit != IK_UNIT_WRITER || !ik_settings_get_switch (self->settings, "as-published"))
    return unit;
  return self->options.by_ranks && ik_settings_get_text (self->settings, "pair") == NULL
             ? IK_UNIT_ROW
             : IK_UNIT_PAIR;
}

/* @second is past the last level if there is only one. */
static gboolean
compare_two (const Comparison *self, gint32 first, gint32 second, IkResult *result, GError **error)
{
  const GPtrArray *levels = self->conditions->levels;
  size_t n_rows = ik_table_get_n_rows (self->table);
  g_autofree gint8 *sides = g_new (gint8, n_rows);
  gboolean as_published = ik_settings_get_switch (self->settings, "as-published");
  IkWork *work = ik_progress_get_work (self->progress);
  g_autoptr (IkGroupDesign) design = NULL;
  g_auto (IkFindings) findings = {
    .group = self->group,
    .levels = { levels->pdata[first], (guint) second < levels->len ? levels->pdata[second] : NULL },
    .options = self->options,
    .scale = ik_find_value_scale (self->table),
  };

  for (size_t row = 0; row < n_rows; row++)
    sides[row] = (gint8) (self->conditions->codes[row] == first    ? 0
                          : self->conditions->codes[row] == second ? 1
                                                                   : -1);
  findings.design = design = ik_group_design_new (
      &(IkGroupRequest){ self->table,
                         sides,
                         { findings.levels[0], findings.levels[1] },
                         self->writer,
                         ik_settings_get_list (self->settings, "pair"),
                         ik_settings_get_choice (self->settings, "letter-case"),
                         choose_unit (self) },
      result, error);
  if (design == NULL)
    return FALSE;
  if (findings.levels[1] != NULL)
    {
      g_autofree gint8 *tested = ik_group_design_list_tested_sides (design);

      ik_warn_of_lost_effect (self->table, self->writer, self->group, tested, result);
    }
  if (as_published && findings.options.by_ranks && !design->paired
      && findings.options.alternative == IK_TWO_SIDED)
    findings.options.alternative = IK_AS_OBSERVED;
  if (as_published && findings.levels[1] != NULL)
    note_departures (design, &findings.options, result);
  ik_progress_begin_activity (self->progress, _ ("Testing and permuting"));
  if (!ik_findings_compute (&findings, self->features, work, error))
    return FALSE;
  ik_progress_begin_activity (self->progress, _ ("Making the figures"));
  ik_findings_report (&findings, result);
  ik_findings_add_ranking (&findings, result);
  ik_findings_add_rainclouds (&findings, result);
  ik_findings_add_tables (&findings, result);
  ik_findings_add_figures (&findings, result, work);
  return !g_cancellable_set_error_if_cancelled (work->cancellable, error);
}

static gboolean
compare_each_two (const Comparison *self, IkResult *result, GError **error)
{
  const GPtrArray *levels = self->conditions->levels;
  size_t n_steps = levels->len * (levels->len - 1) / 2;

  for (guint first = 0; first < levels->len; first++)
    for (guint second = first + 1; second < levels->len; second++)
      {
        g_autofree char *name = g_strdup_printf ("%s − %s", (const char *) levels->pdata[first],
                                                 (const char *) levels->pdata[second]);
        IkResult *part = ik_result_new (name, name);

        ik_progress_begin_step (self->progress, ik_text_intern (name), result->parts->len, n_steps);
        g_ptr_array_add (result->parts, part);
        if (!compare_two (self, (gint32) first, (gint32) second, part, error))
          return FALSE;
      }
  result->headline = g_strdup_printf (_ ("The %u conditions of “%s” are compared two at a time."),
                                      levels->len, self->group);
  result->items_lead = TRUE;
  ik_result_explain (result, _ ("The %u conditions of “%s” were compared two at a time."),
                     levels->len, self->group);
  ik_lift_warnings (result);
  ik_findings_sum_up (result, "comparison");
  return TRUE;
}

static IkFactor *
find_conditions (const IkSettings *settings, const IkTable *table, IkResult *result, GError **error)
{
  const char *name = ik_settings_get_text (settings, "group");
  const IkColumn *column = name != NULL ? ik_table_find_column (table, name, error) : NULL;
  g_autoptr (IkFactor) factor =
      column != NULL
          ? ik_factor_new (column, NULL, ik_settings_get_choice (settings, "letter-case"), error)
          : NULL;
  size_t n_missing = 0;

  if (name == NULL)
    ik_fail (error, IK_ERROR_SETTING, _ ("Choose the column that holds the conditions (--group)."));
  else if (factor != NULL && factor->levels->len == 0)
    ik_fail (error, IK_ERROR_DATA, _ ("No row has a “%s”, so there is nothing to compare."), name);
  else if (factor != NULL && factor->levels->len > MOST_CONDITIONS)
    ik_fail (error, IK_ERROR_DATA,
             _ ("“%s” has %u different values, and at most %d conditions can be compared. Add a "
                "step that turns it into classes, or that keeps only some of its levels."),
             name, factor->levels->len, MOST_CONDITIONS);
  if (factor == NULL || factor->levels->len == 0 || factor->levels->len > MOST_CONDITIONS)
    return NULL;
  for (size_t row = 0; row < ik_table_get_n_rows (table); row++)
    n_missing += factor->codes[row] < 0;
  if (n_missing > 0)
    ik_result_note (result,
                    ngettext ("%zu row has no “%s”, and is left out.",
                              "%zu rows have no “%s”, and are left out.", n_missing),
                    n_missing, column->field.name);
  return g_steal_pointer (&factor);
}

static IkResult *
run (const IkSettings *settings, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ (ik_kind_compare.title), data);
  g_autoptr (IkFactor) conditions = ik_roles_check (settings, "group", data, error)
                                        ? find_conditions (settings, data->table, result, error)
                                        : NULL;
  g_autoptr (GPtrArray) features =
      conditions != NULL ? ik_compare_find_features (settings, data->table, error) : NULL;
  Comparison self = { settings,
                      data->table,
                      ik_settings_get_text (settings, "group"),
                      ik_compare_find_writer (settings, data->table),
                      conditions,
                      features,
                      .progress = progress };

  if (features == NULL || !ik_compare_read_options (settings, &self.options, error))
    return NULL;
  if (ik_kind_would_mix_values (&ik_kind_compare, settings, data->table))
    return ik_kind_run_for_each_values (&ik_kind_compare, settings, data, progress, error);
  if (self.writer != NULL || ik_settings_get_text (settings, "pair") == NULL)
    ik_note_lone_sessions (data->table, self.writer, result);
  ik_progress_begin_step (progress, _ ("Comparing"), 0, 1);
  if (conditions->levels->len > 2 ? !compare_each_two (&self, result, error)
                                  : !compare_two (&self, 0, 1, result, error))
    return NULL;
  return g_steal_pointer (&result);
}

const IkKind ik_kind_compare = {
  .name = "compare",
  .title = N_ ("Compare groups"),
  .summary = N_ ("Test many features between conditions, with false discoveries controlled"),
  .settings = ik_compare_settings,
  .takes_data = TRUE,
  .outcome = "group",
  .side_by_side = (const char *const[]){ "discoveries", NULL },
  .sum_up = ik_findings_sum_up,
  .guess = ik_compare_guess,
  .run = run,
};
