#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-comparison.h"
#include "analyses/ik-fit-design.h"
#include "analyses/ik-fit-report.h"
#include "analyses/ik-kind.h"
#include "measures/ik-location.h"

static IkChoice
get_model_choice (size_t index)
{
  const IkIntervalModel *model = ik_interval_model_get_nth (index);

  return model != NULL ? (IkChoice){ model->name, model->title, model->description }
                       : (IkChoice){ NULL };
}

static IkChoice
get_location_choice (size_t index)
{
  const char *name = index < IK_N_LOCATIONS ? ik_location_get_name (index) : NULL;

  return (IkChoice){ name, name };
}

static const IkChoice units[] = {
  [IK_UNIT_ASK] = { "ask", N_ ("Ask if unclear") },
  [IK_UNIT_MS] = { "ms", N_ ("Milliseconds") },
  [IK_UNIT_S] = { "s", N_ ("Seconds") },
  [IK_UNIT_US] = { "us", N_ ("Microseconds") },
  { NULL },
};

static const IkChoice letter_cases[] = {
  [IK_CASE_ASK] = { "ask", N_ ("Ask if unclear") },
  [IK_CASE_SAME] = { "same", N_ ("The same") },
  [IK_CASE_DIFFERENT] = { "different", N_ ("Different") },
  { NULL },
};

static const IkSetting settings[] = {
  { .name = "model",
    .title = N_ ("Models"),
    .help = N_ ("The models to fit and compare"),
    .type = IK_SETTING_CHOICES,
    .get_choice = get_model_choice },
  { .name = "interval",
    .title = N_ ("Intervals"),
    .help = N_ ("The column of times between keys"),
    .type = IK_SETTING_COLUMN,
    .answers = IK_ERROR_ASK_INTERVAL },
  { .name = "writer",
    .title = N_ ("Writers"),
    .help = N_ ("The column that says who typed"),
    .type = IK_SETTING_COLUMN },
  { .name = "by",
    .title = N_ ("Conditions"),
    .help = N_ ("The columns whose levels get their own estimates"),
    .type = IK_SETTING_COLUMNS },
  IK_FOR_EACH_SETTING,
  IK_FOR_EACH_OUTCOME_SETTING,
  { .name = "locations",
    .title = N_ ("Text locations"),
    .help = N_ ("Where in the text the intervals to fit lie"),
    .type = IK_SETTING_CHOICES,
    .initial = "within-word,before-word,before-sentence",
    .flags = IK_SETTING_EXPERT | IK_SETTING_LOGS_ONLY,
    .get_choice = get_location_choice },
  { .name = "unclean",
    .title = N_ ("Keep interrupted intervals"),
    .help = N_ ("Also fit intervals with a deletion, click or other interruption"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
    .flags = IK_SETTING_EXPERT | IK_SETTING_LOGS_ONLY },
  { .name = "unit",
    .title = N_ ("Unit"),
    .help = N_ ("The unit of the intervals"),
    .type = IK_SETTING_CHOICE,
    .initial = "ask",
    .flags = IK_SETTING_EXPERT | IK_SETTING_TABLES_ONLY,
    .choices = units,
    .answers = IK_ERROR_ASK_UNIT },
  { .name = "letter-case",
    .title = N_ ("“P1” and “p1”"),
    .help = N_ ("Whether names that differ only in letter case are the same"),
    .type = IK_SETTING_CHOICE,
    .initial = "ask",
    .flags = IK_SETTING_EXPERT,
    .choices = letter_cases,
    .answers = IK_ERROR_ASK_LETTER_CASE },
  { .name = "fluent-by-cell",
    .title = N_ ("Fluent speed by condition"),
    .help = N_ ("Give the mixture a fluent interval for each condition"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
    .flags = IK_SETTING_EXPERT },
  { .name = "loo",
    .title = N_ ("Compare by LOO"),
    .help = N_ ("Leave-one-out cross-validation of each model"),
    .type = IK_SETTING_SWITCH,
    .initial = "yes",
    .flags = IK_SETTING_EXPERT },
  { .name = "chains",
    .title = N_ ("Chains"),
    .help = N_ ("Independent runs of the sampler"),
    .type = IK_SETTING_INTEGER,
    .initial = "4",
    .flags = IK_SETTING_EXPERT,
    .low = 1,
    .high = 64 },
  { .name = "warmup",
    .title = N_ ("Warm-up"),
    .help = N_ ("Iterations a chain spends on tuning"),
    .type = IK_SETTING_INTEGER,
    .initial = "1000",
    .flags = IK_SETTING_EXPERT,
    .high = 100000 },
  { .name = "draws",
    .title = N_ ("Draws"),
    .help = N_ ("Per chain; 0 goes on until the fit is reliable"),
    .type = IK_SETTING_INTEGER,
    .initial = "0",
    .flags = IK_SETTING_EXPERT,
    .high = 1000000 },
  { .name = "seed",
    .title = N_ ("Seed"),
    .help = N_ ("The same seed gives the same draws"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .flags = IK_SETTING_EXPERT,
    .high = G_MAXINT32 },
  { NULL },
};

/* What holds without anyone having looked: on a table, only the intervals are guessed. */
static void
assume (IkSettings *values, const IkDataset *data)
{
  ik_settings_suggest (values, "interval",
                       data->from_logs ? "interval" : ik_guess_interval_column (data->table));
  if (!data->from_logs)
    return;
  ik_settings_suggest (values, "writer", "writer");
  ik_settings_suggest (values, "by", "location");
}

static void
guess (IkSettings *values, const IkDataset *data)
{
  g_autoptr (GPtrArray) by = NULL;

  assume (values, data);
  ik_settings_suggest (values, "writer", ik_guess_writer_column (data->table));
  by = ik_guess_factor_columns (data->table, ik_settings_get_text (values, "interval"),
                                ik_settings_get_text (values, "writer"));
  ik_settings_suggest_list (values, "by", (const char *const *) by->pdata);
}

static IkDesign *
make_design (const IkSettings *given, const IkDataset *data, IkResult *result, GError **error)
{
  g_autoptr (IkSettings) values = ik_settings_copy (given);
  IkDesignRequest request;

  assume (values, data);
  request = (IkDesignRequest){
    .interval = ik_settings_get_text (values, "interval"),
    .writer = ik_settings_get_text (values, "writer"),
    .by = ik_settings_get_list (values, "by"),
    .locations = data->from_logs ? ik_settings_get_list (values, "locations") : NULL,
    .clean_only = data->from_logs && !ik_settings_get_switch (values, "unclean"),
    .unit = data->from_logs ? IK_UNIT_MS : ik_settings_get_choice (values, "unit"),
    .letter_case = ik_settings_get_choice (values, "letter-case"),
  };
  if (!data->from_logs && request.interval != NULL
      && ik_settings_get_text (given, "interval") == NULL)
    ik_result_note (result, _ ("Column “%s” was taken as the intervals."), request.interval);
  if (!data->from_logs && ik_table_find_column (data->table, "clean", NULL) != NULL)
    ik_result_note (result, _ ("Every row of a table is fitted, whatever its column “clean” says. "
                               "Fit the logs themselves to use only clean intervals."));
  return ik_design_new_from_table (data->table, &request, result, error);
}

typedef struct
{
  const IkSettings *values;
  const IkDesign *design;
  IkSampling sampling;
  IkProgress *progress;
} Fitting;

static IkResult *
fit_model (const Fitting *fitting, IkIntervalModel model, IkContender *contender, GError **error)
{
  IkWork *work = ik_progress_get_work (fitting->progress);
  g_autoptr (IkIntervalFit) fit = NULL;
  IkResult *part;

  model.beta_by_cell |= ik_settings_get_switch (fitting->values, "fluent-by-cell");
  ik_progress_begin_activity (fitting->progress, _ ("Sampling"));
  fit = ik_interval_fit_new (&model, fitting->design, &fitting->sampling, work, error);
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
  part = ik_fit_report_new (fit, &fitting->sampling, work, error);
  *contender =
      (IkContender){ g_steal_pointer (&fit->loo), ik_posterior_is_reliable (fit->posterior) };
  return part;
}

/* A model that the data cannot support is left out, unless it is the last hope of a result. */
static gboolean
fit_models (const Fitting *fitting, IkResult *result, GError **error)
{
  const char *const *names = ik_settings_get_list (fitting->values, "model");
  size_t n_models = g_strv_length ((GStrv) names);
  g_autofree IkContender *contenders = g_new0 (IkContender, n_models);
  g_autoptr (GError) failure = NULL;
  gboolean finished;

  for (size_t i = 0; i < n_models && failure == NULL; i++)
    {
      const IkIntervalModel *model = ik_interval_model_find (names[i]);
      IkResult *part;

      ik_progress_begin_step (fitting->progress, _ (model->title), i, n_models);
      part = fit_model (fitting, *model, &contenders[result->parts->len], &failure);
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
  finished = failure == NULL;
  if (!finished)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (ik_settings_get_switch (fitting->values, "loo"))
    ik_comparison_fill (result, contenders);
  for (size_t i = 0; i < n_models; i++)
    g_clear_pointer (&contenders[i].loo, ik_loo_free);
  return finished;
}

static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new_from_data (_ (ik_kind_fit.title), data);
  g_autoptr (IkDesign) design = NULL;
  IkSampling sampling = {
    .n_chains = ik_settings_get_integer (values, "chains"),
    .n_warmup = ik_settings_get_integer (values, "warmup"),
    .n_draws = ik_settings_get_integer (values, "draws"),
    .seed = ik_settings_get_integer (values, "seed"),
    .watch = ik_progress_watch_trace,
    .watch_data = progress,
  };

  ik_progress_begin_activity (progress, _ ("Preparing"));
  ik_settings_warn_of_idle (values, data->from_logs, result);
  design = make_design (values, data, result, error);
  if (design == NULL)
    return NULL;
  ik_result_explain (result,
                     _ ("Interkey %s sampled each posterior with the No-U-Turn sampler (Hoffman "
                        "and Gelman 2014; chains: %zu, warm-up iterations: %zu, seed: %s). A fit "
                        "counted as reliable with no divergences, R-hat at most %g and bulk and "
                        "tail effective sample sizes of at least %d (Vehtari et al. 2021)."),
                     PACKAGE_VERSION, sampling.n_chains, sampling.n_warmup,
                     ik_settings_get_text (values, "seed"), IK_RHAT_LIMIT, IK_ESS_LIMIT);
  return fit_models (&(Fitting){ values, design, sampling, progress }, result, error)
             ? g_steal_pointer (&result)
             : NULL;
}

const IkKind ik_kind_fit = {
  .name = "fit",
  .title = N_ ("Interval models"),
  .summary = N_ ("Fit models to the intervals, and compare how well they predict"),
  .settings = settings,
  .takes_data = TRUE,
  .outcome = "interval",
  .side_by_side = (const char *const[]){ "estimates", "loo", NULL },
  .guess = guess,
  .run = run,
};
