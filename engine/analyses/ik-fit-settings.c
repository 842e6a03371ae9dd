#include "config.h"

#include "analyses/ik-fit-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-kind.h"
#include "bayes/ik-interval-layout.h"
#include "bayes/ik-prior-editing.h"
#include "measures/ik-location.h"

static const IkChoice custom = { "custom", N_ ("Custom"),
                                 N_ ("With the terms chosen under Expert Settings") };

static IkChoice
get_model_choice (size_t index)
{
  const IkIntervalModel *model = ik_interval_model_get_nth (index);

  if (model != NULL)
    return (IkChoice){ model->name, model->title, model->description };
  return ik_interval_model_get_nth (index - 1) != NULL ? custom : (IkChoice){ NULL };
}

static const IkChoice custom_terms[] = {
  { "speed", N_ ("Speed by condition"), N_ ("Without it, conditions share a fluent speed") },
  { "mixture", N_ ("Hesitations"), N_ ("A second, slower component") },
  { "writer-theta", N_ ("Hesitation rate by writer"), N_ ("Needs hesitations") },
  { "writer-delta", N_ ("Slowdown by writer"), N_ ("Needs hesitations") },
  { "items", N_ ("Item effects"), N_ ("Needs a column of items") },
  { "lag", N_ ("Lag"), N_ ("Each interval follows the last") },
  { NULL },
};

static const IkChoice checks[] = {
  [IK_CHECKS_BASIC] = { "basic", N_ ("Basic") },
  [IK_CHECKS_ALL] = { "all", N_ ("All") },
  [IK_CHECKS_PRIORS] = { "priors", N_ ("Priors only") },
  { NULL },
};

static const IkChoice bayes_factor_priors[] = {
  { "model", N_ ("The model’s") },
  { "standard", N_ ("Normal(0, 1)") },
  { NULL },
};

static IkChoice
get_location_choice (size_t index)
{
  const char *name = index < IK_N_LOCATIONS ? ik_location_get_name (index) : NULL;

  return (IkChoice){ name, name };
}

const IkChoice ik_unit_choices[] = {
  [IK_UNIT_ASK] = { "ask", N_ ("Ask if unclear") },
  [IK_UNIT_MS] = { "ms", N_ ("Milliseconds") },
  [IK_UNIT_S] = { "s", N_ ("Seconds") },
  [IK_UNIT_US] = { "us", N_ ("Microseconds") },
  { NULL },
};

const IkChoice ik_letter_case_choices[] = {
  [IK_CASE_ASK] = { "ask", N_ ("Ask if unclear") },
  [IK_CASE_SAME] = { "same", N_ ("The same") },
  [IK_CASE_DIFFERENT] = { "different", N_ ("Different") },
  { NULL },
};

static const IkChoice lags[] = {
  [IK_LAG_NEIGHBOUR] = { "neighbour", N_ ("True neighbour") },
  [IK_LAG_KEPT] = { "kept", N_ ("Last one fitted") },
  { NULL },
};

const IkChoice ik_bigram_choices[] = {
  [IK_BIGRAMS_ANY] = { "any", N_ ("Any") },
  [IK_BIGRAMS_CORRECT] = { "correct", N_ ("Correct ones") },
  [IK_BIGRAMS_PAPER] = { "paper", N_ ("As published") },
  { NULL },
};

const IkSetting ik_fit_settings[] = {
  IK_INTERVAL_AND_WRITER_SETTINGS,
  { .name = "by",
    .title = N_ ("Conditions"),
    .help = N_ ("The columns whose levels get their own estimates"),
    .type = IK_SETTING_COLUMNS },
  { .name = "item",
    .title = N_ ("Items"),
    .help = N_ ("For the copy models, the column of bigrams or of their positions"),
    .type = IK_SETTING_COLUMN },
  IK_BIGRAMS_SETTING,
  IK_FOR_EACH_SETTING,
  { .name = "model",
    .title = N_ ("Models"),
    .help = N_ ("The models to fit and compare"),
    .type = IK_SETTING_CHOICES,
    .initial = "text-gaussian,text-lognormal,text-lognormal-unequal,text-mixture",
    .get_choice = get_model_choice },
  { .name = "checks",
    .title = N_ ("Checks"),
    .help = N_ ("All adds checks of the predictions, the priors and the sampler; priors only shows "
                "what they imply, without fitting"),
    .type = IK_SETTING_CHOICE,
    .initial = "basic",
    .choices = checks },
  { .name = "covariates",
    .title = N_ ("Covariates"),
    .help = N_ ("Columns of numbers that each get a slope, in every model"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_EXPERT },
  { .name = "terms",
    .title = N_ ("Terms of the model “Custom”"),
    .help = N_ ("The terms of the model “custom”, besides writers and covariates"),
    .type = IK_SETTING_CHOICES,
    .initial = "speed,mixture,writer-theta",
    .flags = IK_SETTING_EXPERT,
    .choices = custom_terms },
  { .name = "priors",
    .title = N_ ("Priors"),
    .help = N_ (
        "Those to change, as Methods lists them: beta ~ Normal(5, 1); delta ~ half-Normal(0, 2)"),
    .type = IK_SETTING_TEXT,
    .flags = IK_SETTING_EXPERT | IK_SETTING_CODE,
    .statements = &ik_prior_statements },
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
  IK_UNIT_SETTING,
  IK_LETTER_CASE_SETTING,
  { .name = "fluent-by-cell",
    .title = N_ ("Fluent speed by condition"),
    .help = N_ ("Give the mixture a fluent interval for each condition"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
    .flags = IK_SETTING_EXPERT },
  { .name = "lag",
    .title = N_ ("Lag"),
    .help = N_ ("Which earlier interval is the lag; the copy paper takes the last one fitted"),
    .type = IK_SETTING_CHOICE,
    .initial = "neighbour",
    .flags = IK_SETTING_EXPERT,
    .choices = lags },
  { .name = "previous",
    .title = N_ ("Previous intervals"),
    .help = N_ ("A column with each interval’s true neighbour, for data that have lost rows"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_EXPERT },
  { .name = "sequence",
    .title = N_ ("Sequences"),
    .help = N_ ("The columns that make a sequence for the lag; none takes sessions, or each "
                "writer in a condition"),
    .type = IK_SETTING_COLUMNS,
    .flags = IK_SETTING_EXPERT },
  { .name = "rope",
    .title = N_ ("ROPE"),
    .help = N_ ("Smaller contrasts count as none; 0.1 is about 10%"),
    .type = IK_SETTING_NUMBER,
    .initial = "0.1",
    .flags = IK_SETTING_EXPERT },
  { .name = "bayes-factor-prior",
    .title = N_ ("Bayes factor prior"),
    .help = N_ ("The prior of a contrast: what the model’s priors imply, or a standard normal"),
    .type = IK_SETTING_CHOICE,
    .initial = "model",
    .flags = IK_SETTING_EXPERT,
    .choices = bayes_factor_priors },
  { .name = "loo",
    .title = N_ ("Compare by LOO"),
    .help = N_ ("Leave-one-out cross-validation of each model"),
    .type = IK_SETTING_SWITCH,
    .initial = "yes",
    .flags = IK_SETTING_EXPERT },
  { .name = "hesitations",
    .title = N_ ("Hesitations by interval"),
    .help = N_ ("List how likely each interval was a hesitation, under each mixture"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
    .flags = IK_SETTING_EXPERT },
  { .name = "export-draws",
    .title = N_ ("Export draws"),
    .help = N_ ("Add each model’s draws as a table that R’s posterior reads"),
    .type = IK_SETTING_SWITCH,
    .initial = "no",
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
  { .name = "least-draws",
    .title = N_ ("Least draws"),
    .help = N_ ("Per chain, before a fit may end as reliable; Run Longer doubles it"),
    .type = IK_SETTING_INTEGER,
    .initial = "1000",
    .flags = IK_SETTING_EXPERT,
    .low = 1000,
    .high = 256000 },
  { .name = "seed",
    .title = N_ ("Seed"),
    .help = N_ ("The same seed gives the same draws"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .flags = IK_SETTING_EXPERT,
    .high = G_MAXINT32 },
  { NULL },
};

IkSampling
ik_fit_settings_get_sampling (const IkSettings *values)
{
  return (IkSampling){ .n_chains = ik_settings_get_integer (values, "chains"),
                       .n_warmup = ik_settings_get_integer (values, "warmup"),
                       .n_draws = ik_settings_get_integer (values, "draws"),
                       .seed = ik_settings_get_integer (values, "seed"),
                       .n_least_draws = ik_settings_get_integer (values, "least-draws") };
}

/* Per chain, of the longest fit in @result; 0 if it has none. */
static double
count_draws (const IkResult *result)
{
  const IkItem *run = ik_result_find_table (result, "run");
  const IkColumn *draws = run != NULL ? ik_table_find_numbers (run->table, "draws", NULL) : NULL;
  double most = draws != NULL && draws->numbers->len > 0 ? ik_column_get_number (draws, 0) : 0;

  for (size_t i = 0; i < result->parts->len; i++)
    most = fmax (most, count_draws (result->parts->pdata[i]));
  return most;
}

gboolean
ik_fit_settings_lengthen (IkSettings *values, const IkResult *result)
{
  g_autofree char *wanted = g_strdup_printf ("%.0f", 2 * count_draws (result));

  return ik_settings_parse (values,
                            ik_settings_get_integer (values, "draws") > 0 ? "draws" : "least-draws",
                            wanted, NULL)
         && count_draws (result) > 0;
}

/* It has the priors of the copy models, which have every term. */
static IkIntervalModel
make_custom_model (const char *const *terms, IkResult *result)
{
  IkIntervalModel model = *ik_interval_model_find ("copy-lmm");

  model.name = custom.name;
  model.title = custom.title;
  model.beta_by_cell = g_strv_contains (terms, "speed");
  model.mixture = g_strv_contains (terms, "mixture");
  model.theta_by_writer = g_strv_contains (terms, "writer-theta");
  model.delta_by_writer = g_strv_contains (terms, "writer-delta");
  model.items = g_strv_contains (terms, "items");
  model.lag = g_strv_contains (terms, "lag");
  if (!model.mixture && (model.theta_by_writer || model.delta_by_writer))
    ik_result_note (result,
                    _ ("The custom model has no hesitations, so writers cannot differ in them."));
  return model;
}

/* A prior in log ms would be nonsense in ms, so it goes to a model of ms only if that is alone. */
static gboolean
edit_priors (GArray *models, const char *text, IkResult *result, GError **error)
{
  IkPriorEdits edits;

  if (!ik_prior_edits_parse (&edits, text, error))
    return FALSE;
  for (size_t i = 0; i < models->len && text != NULL; i++)
    {
      IkIntervalModel *model = &g_array_index (models, IkIntervalModel, i);

      if (!model->logged && models->len > 1)
        ik_result_note (result,
                        _ ("The %s model works in ms, and so keeps its own priors. To change them, "
                           "fit it alone."),
                        _ (model->title));
      else if (!ik_prior_edits_apply (&edits, model, error))
        return FALSE;
    }
  return TRUE;
}

GArray *
ik_fit_settings_list_models (const IkSettings *values, IkResult *result, GError **error)
{
  g_autoptr (GArray) models = g_array_new (FALSE, FALSE, sizeof (IkIntervalModel));
  g_autoptr (IkSettings) initial = ik_settings_new (ik_fit_settings);
  const char *const *names = ik_settings_get_list (values, "model");
  const char *const *terms = ik_settings_get_list (values, "terms");

  for (const char *const *name = names; *name != NULL; name++)
    {
      IkIntervalModel model = g_str_equal (*name, custom.name) ? make_custom_model (terms, result)
                                                               : *ik_interval_model_find (*name);

      model.beta_by_cell |= ik_settings_get_switch (values, "fluent-by-cell");
      g_array_append_val (models, model);
    }
  if (!g_strv_contains (names, custom.name)
      && !g_strv_equal (terms, ik_settings_get_list (initial, "terms")))
    ik_result_warn (
        result, _ ("The terms of the custom model had no effect, as it is not among the models."));
  return edit_priors (models, ik_settings_get_text (values, "priors"), result, error)
             ? g_steal_pointer (&models)
             : NULL;
}

static void
warn_of_idle_priors (const char *text, const GArray *models, const IkDesign *design,
                     IkResult *result)
{
  IkPriorEdits edits;

  ik_prior_edits_parse (&edits, text, NULL);
  for (size_t i = 0; i < models->len; i++)
    {
      IkIntervalLayout layout =
          ik_interval_layout_make (&g_array_index (models, IkIntervalModel, i), design);

      for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
        edits.is_given[role] &= ik_interval_layout_count_priors (&layout, role) == 0;
    }
  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    if (edits.is_given[role])
      ik_result_warn (result, _ ("The prior on %s had no effect, as none of these models has it."),
                      ik_prior_role_get_name (role));
}

/* Terms that no model has are not read, so that they cost the others neither rows nor speed. */
static void
request_terms (IkDesignRequest *request, const IkSettings *values, const GArray *models,
               IkResult *result)
{
  const char *item = ik_settings_get_text (values, "item");
  gboolean has_items = FALSE, has_lag = FALSE;

  for (size_t i = 0; i < models->len; i++)
    {
      has_items |= g_array_index (models, IkIntervalModel, i).items;
      has_lag |= g_array_index (models, IkIntervalModel, i).lag;
    }
  request->item = has_items ? item : NULL;
  request->covariates = ik_settings_get_list (values, "covariates");
  request->lag = has_lag ? ik_settings_get_choice (values, "lag") : IK_LAG_NONE;
  request->previous = ik_settings_get_text (values, "previous");
  request->sequence = ik_settings_get_list (values, "sequence");
  if (!has_lag && request->sequence[0] != NULL)
    ik_result_note (result, _ ("None of these models has a lag, so the sequences were not used."));
  if (has_items && item == NULL)
    ik_result_note (result, _ ("No column of items was chosen, so item effects were left out."));
  if (!has_items && item != NULL)
    ik_result_note (result,
                    _ ("None of these models has item effects, so column “%s” was not used. The "
                       "copy models have them."),
                    item);
}

static void
follow_copy_paper (IkDesignRequest *request, IkSettings *values, IkResult *result)
{
  static const char *const within_words[] = { "within-word", NULL };
  g_autoptr (IkSettings) initial = ik_settings_new (ik_fit_settings);

  for (const char *const *name = (const char *[]){ "locations", "unclean", NULL }; *name != NULL;
       name++)
    if (!g_strv_equal (ik_settings_get_list (values, *name), ik_settings_get_list (initial, *name)))
      ik_result_warn (result,
                      _ ("“%s” had no effect, as the bigrams are those of the paper. Take the "
                         "correct ones to use it."),
                      _ (ik_settings_find (values, *name)->title));
  request->locations = within_words;
  request->clean_only = TRUE;
  ik_settings_parse (values, "lag", "kept", NULL);
  ik_result_explain (result, _ ("As in the copy paper, only correct, uninterrupted bigrams within "
                                "the words of the first repetition were used."));
}

IkStudy *
ik_fit_settings_make_study (const IkSettings *given, const GArray *models, const IkDataset *data,
                            IkResult *result, GError **error)
{
  g_autoptr (IkSettings) values = ik_settings_copy (given);
  IkDesignRequest request;
  IkStudy *study;

  ik_fit_settings_assume (values, data);
  /* It is no neighbour of another outcome. */
  if (g_strcmp0 (ik_settings_get_text (values, "interval"), "interval") == 0
      && ik_table_find_column (data->table, "previous_interval", NULL) != NULL)
    ik_settings_suggest (values, "previous", "previous_interval");
  request = (IkDesignRequest){
    .interval = ik_settings_get_text (values, "interval"),
    .writer = ik_settings_get_text (values, "writer"),
    .by = ik_settings_get_list (values, "by"),
    .locations = data->from_logs ? ik_settings_get_list (values, "locations") : NULL,
    .clean_only = data->from_logs && !ik_settings_get_switch (values, "unclean"),
    .bigrams = data->from_logs ? ik_settings_get_choice (values, "bigrams") : IK_BIGRAMS_ANY,
    .unit = data->from_logs ? IK_UNIT_MS : ik_settings_get_choice (values, "unit"),
    .letter_case = ik_settings_get_choice (values, "letter-case"),
  };
  if (request.bigrams == IK_BIGRAMS_PAPER)
    follow_copy_paper (&request, values, result);
  if (!data->from_logs && request.interval != NULL
      && ik_settings_get_text (given, "interval") == NULL)
    ik_result_note (result, _ ("Column “%s” was taken as the intervals."), request.interval);
  if (!data->from_logs && ik_table_find_column (data->table, "clean", NULL) != NULL)
    ik_result_note (result, _ ("Every row of a table is fitted, whatever its column “clean” says. "
                               "Fit the logs themselves to use only clean intervals."));
  request_terms (&request, values, models, result);
  study = ik_study_new (data->table, &request, result, error);
  if (study != NULL)
    warn_of_idle_priors (ik_settings_get_text (values, "priors"), models, study->design, result);
  return study;
}
