/* Data from chosen values: what a fit recovers of them, and how often. */

#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "planning/ik-trial-report.h"

typedef struct
{
  const IkScenario *scenario;
  const IkSettings *fit_settings;
  const IkWork *work;
  size_t n;
  GArray **trials;
} Repeating;

/* Whole trials share the threads better than the chains of small fits do. */
static void
run_trial (size_t index, void *data)
{
  const Repeating *self = data;
  size_t n_repetitions = self->scenario->n_repetitions;
  IkWork own = { self->n > 1 ? 1 : self->work->n_threads, self->work->cancellable };
  /* Sizes take turns, so that the time left can be told from the start. */
  size_t size = index % self->scenario->n_sizes, repetition = index / self->scenario->n_sizes;
  GArray **trial = &self->trials[size * n_repetitions + repetition];

  *trial = ik_trial_run (self->scenario, self->fit_settings, size, repetition, &own, NULL);
  if (*trial == NULL)
    *trial = g_array_set_size (
        g_array_new (FALSE, TRUE, sizeof (IkOutcome)),
        g_strv_length ((GStrv) ik_settings_get_list (self->fit_settings, "model")));
}

static gboolean
report_trials (IkResult *result, const IkScenario *scenario, const IkSettings *fit_settings,
               IkProgress *progress, GError **error)
{
  size_t n = scenario->n_sizes * scenario->n_repetitions;
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree GArray **found = g_new0 (GArray *, n);
  IkWork *work = ik_progress_get_work (progress);
  const IkOutcome *first;
  gboolean finished;

  ik_progress_begin_step (progress, _ ("Simulated studies"), 0, 1);
  ik_progress_begin_activity (progress, _ ("Fitting"));
  finished = ik_work_for_each (work, n, run_trial,
                               &(Repeating){ scenario, fit_settings, work, n, found }, error);
  for (size_t i = 0; i < n; i++)
    if (found[i] != NULL)
      g_ptr_array_add (trials, found[i]);
  if (!finished || g_cancellable_set_error_if_cancelled (work->cancellable, error))
    return FALSE;
  if (n > 1)
    ik_power_fill (result, scenario, ik_settings_get_list (fit_settings, "model"), found);
  first = &g_array_index (found[(scenario->n_sizes - 1) * scenario->n_repetitions], IkOutcome, 0);
  if (first->findings != NULL)
    ik_recovery_fill (result, first);
  return TRUE;
}

static void
explain (IkResult *result, const IkScenario *scenario, const IkSettings *values)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (const IkSetting *setting = ik_scenario_settings; setting->name != NULL; setting++)
    if (setting->type != IK_SETTING_CHOICE && setting->type != IK_SETTING_CHOICES)
      g_string_append_printf (list, "%s%s %s", list->len > 0 ? "; " : "", setting->name,
                              ik_settings_get_text (values, setting->name));
  ik_result_note (result, _ ("Nobody typed these data. They are drawn from the %s model."),
                  _ (scenario->model.title));
  ik_result_explain (result,
                     _ ("The data were simulated from the %s model, with those of these settings "
                        "that it has: %s."),
                     _ (scenario->model.title), list->str);
}

static void
adopt_fit (IkResult *result, const IkResult *fit)
{
  for (size_t i = 0; i < fit->notes->len; i++)
    (((IkNote *) fit->notes->pdata[i])->warns ? ik_result_warn : ik_result_note) (
        result, "%s", ((IkNote *) fit->notes->pdata[i])->text);
  for (size_t i = 0; i < fit->items->len; i++)
    ik_result_add_shared (result, fit->items->pdata[i]);
  for (size_t i = 0; i < fit->parts->len; i++)
    g_ptr_array_add (result->parts, ik_result_ref (fit->parts->pdata[i]));
  ik_result_explain (result, "%s", fit->methods);
  result->leading_part = fit->leading_part;
  result->items_lead = TRUE;
}

static IkTable *
drop_positions (const IkTable *table)
{
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    if (!g_str_equal (ik_table_get_column (table, i)->field.name, "position"))
      ik_columns_add (columns, ik_column_share (ik_table_get_column (table, i)));
  return ik_table_new_from_columns (columns);
}

static IkResult *
run (const IkSettings *values, const IkDataset *none, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new (NULL, _ (ik_kind_simulate.title)), fit = NULL;
  g_autoptr (IkSettings) fit_settings = NULL;
  g_autoptr (IkDataset) data = NULL;
  g_autoptr (IkTable) table = NULL, offered = NULL;
  IkScenario scenario;

  if (!ik_scenario_read (&scenario, values, error))
    return NULL;
  fit_settings =
      ik_scenario_dup_fit_settings (&scenario, ik_settings_get_list (values, "also-fit"));
  table = ik_scenario_draw (&scenario, scenario.n_sizes - 1, 0);
  data = ik_dataset_new (table, FALSE, NULL, (const char *[]){ NULL });
  explain (result, &scenario, values);
  /* Analyses take a column of positions for the sign of a copy task. */
  offered = scenario.model.items ? ik_table_ref (table) : drop_positions (table);
  ik_result_offer_data (result, offered, FALSE);
  fit = ik_kind_run (&ik_kind_fit, fit_settings, data, progress, error);
  if (fit == NULL || !report_trials (result, &scenario, fit_settings, progress, error))
    return NULL;
  if (scenario.n_sizes * scenario.n_repetitions > 1)
    ik_result_note (
        result, _ ("The table of data and the fits below are of one study, of the largest size."));
  adopt_fit (result, fit);
  ik_result_add (result,
                 (IkItem){ "intervals", _ ("Intervals"), _ ("Simulated times between keys, in ms."),
                           IK_ITEM_FILE_ONLY, ik_table_ref (offered) });
  return g_steal_pointer (&result);
}

const IkKind ik_kind_simulate = {
  .name = "simulate",
  .title = N_ ("Simulated study"),
  .summary = N_ ("Draw data from a model and fit them, for recovery, power and precision"),
  .settings = ik_scenario_settings,
  .run = run,
  .is_simulation = TRUE,
};
