#include "config.h"

#include "planning/ik-scenario.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-settings.h"
#include "stats/ik-order.h"

#define MOST_ROWS 2000000
#define MOST_WRITERS 5000

static IkChoice
get_model_choice (size_t index)
{
  const IkIntervalModel *model = ik_interval_model_get_nth (index);

  return model != NULL ? (IkChoice){ model->name, model->title, model->description }
                       : (IkChoice){ NULL };
}

#define VALUE(name_, title_, help_, initial_)                                                      \
  {                                                                                                \
    .name = (name_), .title = (title_), .help = (help_), .type = IK_SETTING_NUMBER,                \
    .initial = (initial_), .flags = IK_SETTING_EXPERT                                              \
  }
#define LIST(name_, title_, help_, initial_)                                                       \
  {                                                                                                \
    .name = (name_), .title = (title_), .help = (help_), .type = IK_SETTING_TEXT,                  \
    .initial = (initial_)                                                                          \
  }

const IkSetting ik_scenario_settings[] = {
  { .name = "model",
    .title = N_ ("True model"),
    .help = N_ ("The model that the data are drawn from; it is always fitted"),
    .type = IK_SETTING_CHOICE,
    .initial = "text-mixture",
    .get_choice = get_model_choice },
  LIST ("writers", N_ ("Writers"), N_ ("Several numbers compare sizes of study, as in 10 20 40"),
        "20"),
  { .name = "intervals",
    .title = N_ ("Intervals"),
    .help = N_ ("Per writer and condition"),
    .type = IK_SETTING_INTEGER,
    .initial = "50",
    .low = 2,
    .high = 100000 },
  LIST ("fluent", N_ ("Fluent interval (ms)"), N_ ("One for all conditions, or one for each"),
        "180"),
  LIST ("slowdown", N_ ("Slowdown (ms)"),
        N_ ("How much longer a hesitation is; one, or one for each condition"), "400"),
  LIST ("probability", N_ ("Hesitation probability"),
        N_ ("Two values make two conditions, A and B"), "0.2 0.3"),
  { .name = "also-fit",
    .title = N_ ("Also fit"),
    .help = N_ ("They are compared with the true model by LOO"),
    .type = IK_SETTING_CHOICES,
    .initial = "text-lognormal",
    .get_choice = get_model_choice },
  { .name = "repetitions",
    .title = N_ ("Repetitions"),
    .help = N_ ("Take 100 or more for power and precision"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .low = 1,
    .high = 5000 },
  VALUE ("sigma-fluent", N_ ("Fluent spread"),
         N_ ("In log ms; of all intervals, in a model without hesitations"), "0.3"),
  VALUE ("sigma-disfluent", N_ ("Hesitation spread"), N_ ("In log ms"), "0.7"),
  VALUE ("sd-writer", N_ ("SD of writers’ speed"), N_ ("In log ms"), "0.2"),
  VALUE ("sd-alpha", N_ ("SD of writers’ hesitation"), N_ ("In logits"), "0.6"),
  VALUE ("sd-delta", N_ ("SD of writers’ slowdown"), N_ ("Of its log, in the follow-up models"),
         "0.2"),
  VALUE ("sd-item", N_ ("SD of items"), N_ ("In log ms, in the copy models"), "0.15"),
  VALUE ("phi", N_ ("Autocorrelation"), N_ ("In the models with a lag"), "0.1"),
  VALUE ("sd-phi", N_ ("SD of autocorrelation"), N_ ("Between writers"), "0.05"),
  VALUE ("clock", N_ ("Clock (ms)"),
         N_ ("Intervals are rounded to this, as a logger does; 0 leaves them exact"), "1"),
  { .name = "seed",
    .title = N_ ("Seed"),
    .help = N_ ("Another seed simulates other writers"),
    .type = IK_SETTING_INTEGER,
    .initial = "1",
    .flags = IK_SETTING_EXPERT,
    .high = G_MAXINT32 },
  { NULL },
};

typedef struct
{
  const char *name;
  double low, high;
  size_t n_most;
  double values[IK_MOST_SIMULATED_CELLS];
  size_t n;
} Numbers;

/* As in 1,200, which is also a list of two. */
static gboolean
could_have_thousands (const char *text, double highest)
{
  g_autoptr (GRegex) grouped =
      g_regex_new ("(?<![\\d.,])(\\d{1,3}),(\\d{3})(?![\\d,])", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (grouped, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *thousands = g_match_info_fetch (match, 1);

      if (1000 * g_ascii_strtod (thousands, NULL) < highest)
        return TRUE;
    }
  return FALSE;
}

static gboolean
read_numbers (const IkSettings *settings, Numbers *self, GError **error)
{
  const char *text = ik_settings_get_text (settings, self->name);
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", " ,;", -1);
  gboolean are_sound = text != NULL && !could_have_thousands (text, self->high);

  for (char **word = words; *word != NULL && are_sound; word++)
    {
      char *end;
      double value = g_ascii_strtod (*word, &end);

      if (**word == '\0')
        continue;
      are_sound =
          *end == '\0' && value >= self->low && value <= self->high && self->n < self->n_most;
      if (are_sound)
        self->values[self->n++] = value;
    }
  if (are_sound && self->n > 0)
    return TRUE;
  return ik_fail (
      error, IK_ERROR_SETTING,
      self->n_most > 1 ? _ ("“%s” takes numbers from %g to %g: up to %zu, with spaces between "
                            "them, a point for decimals and no mark for thousands.")
                       : _ ("“%s” takes a number from %g to %g."),
      _ (ik_settings_find (settings, self->name)->title), self->low, self->high, self->n_most);
}

static gboolean
read_spreads (IkScenario *self, const IkSettings *settings, IkComponents *typical, GError **error)
{
  const struct
  {
    const char *name;
    double low, high, *value;
  } all[] = {
    { "sigma-fluent", 0.06, 2, &typical->sigma_fluent },
    { "sigma-disfluent", 0.06, 2, &typical->sigma_disfluent },
    { "sd-writer", 0, 2, &self->values.sd_writer },
    { "sd-alpha", 0, 3, &self->values.sd_alpha },
    { "sd-delta", 0, 1, &self->values.sd_delta },
    { "sd-item", 0, 2, &self->values.sd_item },
    { "phi", -0.6, 0.6, &self->values.phi },
    { "sd-phi", 0, 0.1, &self->values.sd_phi },
    { "clock", 0, 100, &self->clock_ms },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (all); i++)
    {
      Numbers one = { all[i].name, all[i].low, all[i].high, 1 };

      if (!read_numbers (settings, &one, error))
        return FALSE;
      *all[i].value = one.values[0];
    }
  self->values.phi *= self->model.lag;
  if (self->model.mixture && typical->sigma_disfluent < typical->sigma_fluent)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("In these models hesitations vary at least as much as fluent intervals. Raise "
           "the hesitation spread, or lower the fluent one."));
  return TRUE;
}

/* phi times the mean lag, per unit that each of @n intervals adds, when the first lag is 0. */
static double
measure_carry (double phi, size_t n)
{
  return phi * (1 - (1 - pow (phi, (double) n)) / ((double) n * (1 - phi))) / (1 - phi);
}

static void
set_cell (IkScenario *self, size_t cell, IkComponents typical, const double chosen[3])
{
  double fluent_ms = chosen[0], slowdown_ms = chosen[1],
         theta = self->model.mixture ? chosen[2] : 0;
  double carried = measure_carry (self->values.phi, self->cells[cell].n_rows);

  typical.delta = log1p (slowdown_ms / fluent_ms);
  typical.logit = log (chosen[2] / (1 - chosen[2]));
  /* So that the fluent interval holds at the mean lag, where results give it. */
  typical.mu = (log (fluent_ms) - carried * theta * typical.delta) / (1 + carried);
  if (!self->model.logged)
    typical.mu = fluent_ms;
  self->model.beta_by_cell |= cell > 0 && typical.mu != self->cells[0].typical.mu;
  self->cells[cell].typical = typical;
}

static gboolean
read_cells (IkScenario *self, const IkSettings *settings, GError **error)
{
  Numbers lists[] = { { "fluent", 20, 10000, IK_MOST_SIMULATED_CELLS },
                      { "slowdown", 1, 100000, IK_MOST_SIMULATED_CELLS },
                      { "probability", 0.001, 0.999, IK_MOST_SIMULATED_CELLS } };
  size_t n_used = self->model.mixture ? G_N_ELEMENTS (lists) : 1;
  IkComponents typical = { 0 };

  for (size_t i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      if (!read_numbers (settings, &lists[i], error))
        return FALSE;
      if (i < n_used && lists[i].n > 1 && self->values.n_cells > 1
          && lists[i].n != self->values.n_cells)
        return ik_fail (
            error, IK_ERROR_SETTING,
            _ ("“%s” has %zu values, and another setting has %zu. Give each one value, or "
               "one for every condition."),
            _ (ik_settings_find (settings, lists[i].name)->title), lists[i].n,
            self->values.n_cells);
      self->values.n_cells = MAX (self->values.n_cells, i < n_used ? lists[i].n : 1);
    }
  if (!read_spreads (self, settings, &typical, error))
    return FALSE;
  /* In a model of ms, spreads are those shares of the first interval. */
  typical.sigma_fluent *= self->model.logged ? 1 : lists[0].values[0];
  self->values.sd_writer *= self->model.logged ? 1 : lists[0].values[0];
  for (size_t k = 0; k < self->values.n_cells; k++)
    {
      self->cells[k].n_rows = ik_settings_get_integer (settings, "intervals");
      set_cell (self, k, typical,
                (double[]){ lists[0].values[lists[0].n > 1 ? k : 0],
                            lists[1].values[lists[1].n > 1 ? k : 0],
                            lists[2].values[lists[2].n > 1 ? k : 0] });
    }
  return TRUE;
}

gboolean
ik_scenario_read (IkScenario *self, const IkSettings *settings, GError **error)
{
  Numbers sizes = { "writers", 2, MOST_WRITERS, IK_MOST_SAMPLE_SIZES };

  *self = (IkScenario){ *ik_interval_model_find (ik_settings_get_text (settings, "model")),
                        .n_repetitions = ik_settings_get_integer (settings, "repetitions"),
                        .seed = ik_settings_get_integer (settings, "seed") };
  if (!read_numbers (settings, &sizes, error) || !read_cells (self, settings, error))
    return FALSE;
  ik_sort (sizes.values, sizes.n);
  for (size_t i = 0; i < sizes.n; i++)
    if (i == 0 || round (sizes.values[i]) > round (sizes.values[i - 1]))
      self->n_writers[self->n_sizes++] = (size_t) round (sizes.values[i]);
  if (self->n_writers[self->n_sizes - 1] * self->values.n_cells * self->cells[0].n_rows > MOST_ROWS)
    return ik_fail (
        error, IK_ERROR_LIMIT,
        _ ("A simulated study has at most 2 million intervals. Take fewer writers or intervals."));
  return TRUE;
}

IkTable *
ik_scenario_draw (const IkScenario *self, size_t size, size_t repetition)
{
  static const IkField fields[] = { { "writer" },
                                    { "condition" },
                                    { "position", NULL, IK_COLUMN_NUMBER },
                                    { "interval", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL } };
  IkSimulation simulation = self->values;
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GArray) rows = NULL;

  simulation.model = &self->model;
  simulation.cells = self->cells;
  simulation.n_writers = self->n_writers[size];
  simulation.seed = self->seed + ((repetition * IK_MOST_SAMPLE_SIZES + size) << 32);
  rows = ik_simulate (&simulation);
  for (size_t i = 0; i < rows->len; i++)
    {
      const IkObservation *row = &g_array_index (rows, IkObservation, i);
      double ms = row->interval_ms;
      char writer[32];

      g_snprintf (writer, sizeof writer, "simulated-%04u", row->writer + 1);
      ik_table_push_text (table, writer);
      ik_table_push_text (table, (char[]){ (char) ('A' + row->cell), '\0' });
      ik_table_push_number (table, (double) (i % self->cells[0].n_rows + 1));
      ik_table_push_number (table,
                            self->clock_ms > 0 ? self->clock_ms * round (ms / self->clock_ms) : ms);
    }
  return table;
}

IkSettings *
ik_scenario_dup_fit_settings (const IkScenario *self, const char *const *others)
{
  IkSettings *settings = ik_settings_new (ik_fit_settings);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) models = NULL;
  gboolean has_items = FALSE;

  g_strv_builder_add (builder, self->model.name);
  g_strv_builder_addv (builder, (const char **) others);
  models = g_strv_builder_end (builder);
  for (char **name = models; *name != NULL; name++)
    has_items |= ik_interval_model_find (*name)->items;
  ik_settings_suggest_list (settings, "model", (const char *const *) models);
  ik_settings_suggest (settings, "interval", "interval");
  ik_settings_suggest (settings, "writer", "writer");
  ik_settings_suggest (settings, "by", self->values.n_cells > 1 ? "condition" : NULL);
  ik_settings_suggest (settings, "item", has_items ? "position" : NULL);
  ik_settings_suggest (settings, "unit", "ms");
  ik_settings_suggest (settings, "fluent-by-cell", self->model.beta_by_cell ? "yes" : "no");
  return settings;
}
