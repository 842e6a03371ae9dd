#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-comparison.h"
#include "analyses/ik-fit-repeats.h"
#include "analyses/ik-fit-report.h"
#include "analyses/ik-fit-settings.h"
#include "analyses/ik-kind.h"
#include "analyses/ik-model-description.h"
#include "analyses/ik-prior-checks.h"

typedef struct
{
  const IkSettings *values;
  const GArray *models;
  IkReportRequest report;
  IkProgress *progress;
} Fitting;

static IkResult *
fit_model (const Fitting *fitting, const IkIntervalModel *model, GArray *contenders, GError **error)
{
  IkWork *work = ik_progress_get_work (fitting->progress);
  g_autoptr (IkIntervalFit) fit = NULL;
  IkResult *part;

  ik_progress_begin_activity (fitting->progress, _ ("Sampling"));
  fit = ik_interval_fit_new (model, fitting->report.study->design, fitting->report.sampling, work,
                             error);
  if (fit == NULL)
    return NULL;
  if (ik_settings_get_switch (fitting->values, "loo"))
    {
      ik_progress_begin_activity (fitting->progress, _ ("Cross-validating"));
      fit->loo = ik_loo_new (&fit->layout, fit->posterior, work, error);
      if (fit->loo == NULL)
        return NULL;
    }
  ik_progress_begin_activity (fitting->progress, _ ("Summarising"));
  part = ik_fit_report_new (fit, &fitting->report, work, error);
  g_array_append_vals (contenders,
                       &(IkContender){ g_steal_pointer (&fit->loo),
                                       ik_posterior_is_reliable (fit->posterior),
                                       g_strdup (model->name), g_strdup (_ (model->title)) },
                       1);
  return part;
}

/* What a comparison with other analyses needs. */
static IkTable *
tabulate_scores (const IkStudy *study, const GArray *contenders)
{
  IkColumn rows = ik_column_make (&(IkField){ "row", NULL, IK_COLUMN_NUMBER });
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < study->rows->len; i++)
    ik_column_append_number (&rows, g_array_index (study->rows, guint32, i));
  ik_columns_add (columns, rows);
  for (size_t c = 0; c < contenders->len; c++)
    {
      const IkContender *own = &g_array_index (contenders, IkContender, c);
      IkColumn elpd = ik_column_make (&(IkField){ own->name, NULL, IK_COLUMN_NUMBER });

      for (size_t i = 0; i < study->rows->len; i++)
        ik_column_append_number (&elpd, own->loo->elpd_by_value[study->design->value_of_row[i]]);
      ik_columns_add (columns, elpd);
    }
  return ik_table_new_from_columns (columns);
}

/* A model that the data cannot support is left out, unless it is the last hope of a result. */
static gboolean
fit_models (const Fitting *fitting, IkResult *result, GError **error)
{
  size_t n_models = fitting->models->len;
  g_autoptr (GArray) contenders = ik_contenders_new ();
  g_autoptr (GError) failure = NULL;

  for (size_t i = 0; i < n_models && failure == NULL; i++)
    {
      const IkIntervalModel *model = &g_array_index (fitting->models, IkIntervalModel, i);
      IkResult *part;

      ik_progress_begin_step (fitting->progress, _ (model->title), i, n_models);
      part = fit_model (fitting, model, contenders, &failure);
      if (part != NULL)
        {
          result->leading_part = result->parts->len;
          g_ptr_array_add (result->parts, part);
        }
      else if (g_error_matches (failure, IK_ERROR, IK_ERROR_DATA)
               && (result->parts->len > 0 || i + 1 < n_models))
        {
          ik_result_warn (result, _ ("The %s model was left out. %s"), _ (model->title),
                          failure->message);
          g_clear_error (&failure);
        }
    }
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (!ik_settings_get_switch (fitting->values, "loo"))
    return TRUE;
  result->leading_part = ik_comparison_fill (result, contenders);
  ik_result_add (result, (IkItem){ "pointwise", _ ("elpd by interval"), NULL, IK_ITEM_KEPT,
                                   tabulate_scores (fitting->report.study, contenders) });
  return TRUE;
}

static void
show_priors (IkResult *result, const GArray *models, const IkDesign *design, guint64 seed)
{
  ik_result_note (result, _ ("Only the priors are shown. To fit the models, choose other checks."));
  for (size_t i = 0; i < models->len; i++)
    {
      const IkIntervalModel *model = &g_array_index (models, IkIntervalModel, i);
      IkIntervalLayout layout = ik_interval_layout_make (model, design);
      IkResult *part = ik_result_new (model->name, _ (model->title));

      ik_model_description_fill (part, &layout);
      ik_prior_checks_fill (part, &layout, seed, TRUE);
      result->leading_part = result->parts->len;
      g_ptr_array_add (result->parts, part);
    }
}

static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ (ik_kind_fit.title), data);
  g_autoptr (GArray) models = NULL;
  g_autoptr (IkStudy) study = NULL;
  IkReportRequest report;
  IkSampling sampling = ik_fit_settings_get_sampling (values);

  sampling.watch = ik_progress_watch_trace;
  sampling.watch_data = progress;
  sampling.store = ik_progress_get_runs (progress);
  ik_progress_begin_activity (progress, _ ("Preparing"));
  if (!(ik_settings_get_number (values, "rope") >= 0))
    {
      ik_fail (error, IK_ERROR_SETTING, _ ("The ROPE needs a limit of 0 or more, such as 0.1."));
      return NULL;
    }
  ik_settings_warn_of_idle (values, data->from_logs, result);
  models = ik_fit_settings_list_models (values, result, error);
  study = models != NULL ? ik_fit_settings_make_study (values, models, data, result, error) : NULL;
  if (study == NULL)
    return NULL;
  if (ik_settings_get_choice (values, "checks") == IK_CHECKS_PRIORS)
    {
      show_priors (result, models, study->design, sampling.seed);
      return g_steal_pointer (&result);
    }
  ik_result_explain (result,
                     _ ("Interkey %s sampled each posterior with the No-U-Turn sampler (Hoffman "
                        "and Gelman 2014; chains: %zu, warm-up iterations: %zu, seed: %s). A fit "
                        "counted as reliable with no divergences, R-hat at most %g and bulk and "
                        "tail effective sample sizes of at least %d (Vehtari et al. 2021)."),
                     PACKAGE_VERSION, sampling.n_chains, sampling.n_warmup,
                     ik_settings_get_text (values, "seed"), IK_RHAT_LIMIT, IK_ESS_LIMIT);
  report = (IkReportRequest){
    .study = study,
    .sampling = &sampling,
    .contrasts = { ik_settings_get_number (values, "rope"),
                   ik_settings_get_choice (values, "bayes-factor-prior") == 1 },
    .with_checks = ik_settings_get_choice (values, "checks") == IK_CHECKS_ALL,
    .with_hesitations = ik_settings_get_switch (values, "hesitations"),
    .exports_draws = ik_settings_get_switch (values, "export-draws")
  };
  if (!fit_models (&(Fitting){ values, models, report, progress }, result, error))
    return NULL;
  if (study->design->n_items > 0 && ik_settings_get_text (values, "for-each") == NULL)
    ik_fit_sum_up_task (result);
  return g_steal_pointer (&result);
}

const IkKind ik_kind_fit = {
  .name = "fit",
  .title = N_ ("Interval models"),
  .summary = N_ ("Fit models to the intervals, and compare how well they predict"),
  .settings = ik_fit_settings,
  .takes_data = TRUE,
  .outcome = "interval",
  .side_by_side =
      (const char *const[]){ "estimates", "loo", "loo-pairs", "contrasts", "bayes-factors", NULL },
  .sum_up = ik_fit_sum_up_repeats,
  .guess = ik_fit_settings_guess,
  .lengthen = ik_fit_settings_lengthen,
  .run = run,
};
