#include "config.h"

#include "planning/ik-trial-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"
#include "stats/ik-descriptives.h"

#define Z_95 1.959964
#define USUAL_POWER 0.8

static gboolean
covers (const IkFinding *finding, double value)
{
  return finding->lower <= value && value <= finding->upper;
}

static IkFigure *
plot_recovery (const GArray *findings)
{
  static const IkStyle truth_style = { IK_MARK_RULE, 1, 1 };
  IkFigure *figure = ik_figure_new (0, 6.5);

  for (size_t i = 0; i < findings->len; i++)
    {
      const IkFinding *finding = &g_array_index (findings, IkFinding, i);
      IkPanel *panel = ik_figure_add_panel (figure, finding->title, NULL);

      panel->y.unlabelled = TRUE;
      ik_panel_add_layer (panel, truth_style, 1)->x[0] = finding->truth;
      ik_panel_add_range (panel, 0, 0, finding->mean, finding->lower, finding->upper);
    }
  ik_figure_add_key (figure, _ ("Estimate, with its 95% interval"), (IkStyle){ IK_MARK_RANGE, 0 });
  ik_figure_add_key (figure, _ ("True value"), truth_style);
  return figure;
}

void
ik_recovery_fill (IkResult *result, const IkOutcome *outcome)
{
  static const IkField fields[] = {
    { "quantity", .flags = IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Quantity"), .flags = IK_COLUMN_HEADING },
    { "truth", N_ ("True value"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    IK_BOUNDED_FIELDS ("estimate", N_ ("Estimate"), IK_DECIMALS_SIGNIFICANT),
    { "recovered", N_ ("Recovered") },
    IK_RELIABLE_FIELD,
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  IkFigure *figure = plot_recovery (outcome->findings);
  size_t n_recovered = 0;

  for (size_t i = 0; i < outcome->findings->len; i++)
    {
      const IkFinding *finding = &g_array_index (outcome->findings, IkFinding, i);

      ik_table_push_text (table, finding->name);
      ik_table_push_text (table, finding->title);
      ik_table_push_number (table, finding->truth);
      ik_table_push_bounded (
          table, &(IkSummary){ finding->mean, .lower = finding->lower, .upper = finding->upper });
      ik_table_push_text (table, covers (finding, finding->truth) ? "yes" : "no");
      ik_table_push_text (table, ik_spell_reliable (outcome->is_reliable));
      n_recovered += covers (finding, finding->truth) ? 1 : 0;
    }
  if (!outcome->is_reliable)
    figure->warning = g_strdup (_ ("This fit is not reliable."));
  if (result->headline == NULL)
    result->headline = g_strdup_printf (
        _ ("The fit recovered %zu of the %u true values within its 95%% intervals."), n_recovered,
        outcome->findings->len);
  ik_result_add (result, (IkItem){ "recovery", _ ("What one data set recovers"),
                                   _ ("The true model’s posterior means and 95% intervals. About 1 "
                                      "interval in 20 should miss."),
                                   .table = table });
  ik_result_add (result, (IkItem){ "recovery", _ ("Estimates and true values"), NULL,
                                   IK_ITEM_FOLDED, .figure = figure });
}

/* One quantity under one model, over the repetitions of one size. */
typedef struct
{
  const IkFinding *example; /* NULL if there was no fit, or past the last quantity */
  double n, truth, mean, squared_error, width, n_covered, n_detected;
} Tally;

typedef struct
{
  const IkScenario *scenario;
  const char *const *models;
  GArray *const *trials;
} Trials;

static const IkOutcome *
get_outcome (const Trials *self, size_t size, size_t repetition, size_t model)
{
  return &g_array_index (self->trials[size * self->scenario->n_repetitions + repetition], IkOutcome,
                         model);
}

static const char *
get_title (const Trials *self, size_t model)
{
  return _ (ik_interval_model_find (self->models[model])->title);
}

static Tally
tally (const Trials *self, size_t size, size_t model, size_t quantity)
{
  Tally sum = { NULL };

  for (size_t r = 0; r < self->scenario->n_repetitions; r++)
    {
      const GArray *findings = get_outcome (self, size, r, model)->findings;
      const IkFinding *finding;

      if (findings == NULL || quantity >= findings->len)
        continue;
      sum.example = finding = &g_array_index (findings, IkFinding, quantity);
      sum.n++;
      sum.truth += finding->truth;
      sum.mean += finding->mean;
      sum.squared_error += pow (finding->mean - finding->truth, 2);
      sum.width += finding->upper - finding->lower;
      sum.n_covered += isnan (finding->truth) ? NAN : (double) covers (finding, finding->truth);
      sum.n_detected += !covers (finding, 0);
    }
  return sum;
}

/* With Wilson's interval, for the error of simulating so few. */
static IkSummary
estimate_share (double count, double n)
{
  return (IkSummary){ count / n, .lower = ik_bound_share (count / n, n, -Z_95),
                      .upper = ik_bound_share (count / n, n, Z_95) };
}

#define LEADING_FIELDS                                                                             \
  { "writers", N_ ("Writers"), IK_COLUMN_NUMBER }, { "model", .flags = IK_COLUMN_FILE_ONLY },      \
  {                                                                                                \
    "model_title", N_ ("Model")                                                                    \
  }
#define QUANTITY_FIELDS                                                                            \
  { "quantity", .flags = IK_COLUMN_FILE_ONLY }, { "description", N_ ("Quantity") },                \
  {                                                                                                \
    "truth", N_ ("True value"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT                          \
  }

static void
push_lead (IkTable *table, const Trials *self, size_t size, size_t model, const Tally *sum)
{
  ik_table_push_number (table, (double) self->scenario->n_writers[size]);
  ik_table_push_text (table, self->models[model]);
  ik_table_push_text (table, get_title (self, model));
  if (sum == NULL)
    return;
  ik_table_push_text (table, sum->example->name);
  ik_table_push_text (table, sum->example->title);
  ik_table_push_number (table, sum->truth / sum->n);
}

static void
tabulate (const Trials *self, IkTable *power, IkTable *precision)
{
  for (size_t size = 0; size < self->scenario->n_sizes; size++)
    for (size_t model = 0; self->models[model] != NULL; model++)
      for (size_t quantity = 0;; quantity++)
        {
          Tally sum = tally (self, size, model, quantity);
          IkSummary share = estimate_share (sum.n_detected, sum.n);

          if (sum.example == NULL)
            break;
          push_lead (precision, self, size, model, &sum);
          ik_table_push_number (precision, sum.mean / sum.n);
          ik_table_push_number (precision, sqrt (sum.squared_error / sum.n));
          ik_table_push_number (precision, sum.width / sum.n);
          ik_table_push_number (precision, sum.n_covered / sum.n);
          if (!sum.example->is_contrast)
            continue;
          push_lead (power, self, size, model, &sum);
          ik_table_push_bounded (power, &share);
        }
}

static IkTable *
tabulate_choice (const Trials *self, size_t *n_doubtful)
{
  static const IkField fields[] = { LEADING_FIELDS,
                                    { "best", N_ ("Best by LOO"), IK_COLUMN_NUMBER, 2 },
                                    { "reliable_share", N_ ("Reliable"), IK_COLUMN_NUMBER, 2 } };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  size_t n = self->scenario->n_repetitions;

  for (size_t size = 0; size < self->scenario->n_sizes; size++)
    for (size_t model = 0; self->models[model] != NULL; model++)
      {
        size_t n_best = 0, n_reliable = 0;

        for (size_t r = 0; r < n; r++)
          {
            n_best += get_outcome (self, size, r, model)->is_best ? 1 : 0;
            n_reliable += get_outcome (self, size, r, model)->is_reliable ? 1 : 0;
          }
        push_lead (table, self, size, model, NULL);
        ik_table_push_number (table, self->models[1] != NULL ? (double) n_best / (double) n : NAN);
        ik_table_push_number (table, (double) n_reliable / (double) n);
        *n_doubtful += n - n_reliable;
      }
  return table;
}

/* The true model's contrasts, or else the width of its intervals, against the number of writers. */
static IkFigure *
plot_sizes (const Trials *self, gboolean of_power)
{
  IkFigure *figure = ik_figure_new (0, 13);
  size_t n = self->scenario->n_sizes;

  for (size_t quantity = 0; tally (self, 0, 0, quantity).example != NULL; quantity++)
    {
      const IkFinding *example = tally (self, 0, 0, quantity).example;
      IkLayer *line, *bars, *aim;
      IkPanel *panel;

      if (example->is_contrast != of_power)
        continue;
      panel = ik_figure_add_panel (figure, example->title, _ ("Writers"));
      panel->y = (IkAxis){ g_strdup (of_power ? _ ("Power") : _ ("Width of the 95% interval")),
                           NULL, 0, of_power ? 1 : NAN };
      aim =
          ik_panel_add_layer (panel, (IkStyle){ IK_MARK_LINE, IK_INK_MUTED, 1 }, of_power ? n : 0);
      line = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_LINE, 0 }, n);
      bars = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RANGE, 0 }, 3 * n);
      for (size_t size = 0; size < n; size++)
        {
          Tally sum = tally (self, size, 0, quantity);
          IkSummary share = estimate_share (sum.n_detected, sum.n);

          line->x[size] = (double) self->scenario->n_writers[size];
          line->y[size] = of_power ? share.mean : sum.width / sum.n;
          for (size_t end = 0; end < 3; end++)
            {
              bars->x[3 * size + end] = line->x[size];
              bars->y[3 * size + end] =
                  of_power ? ((double[]){ share.mean, share.lower, share.upper })[end]
                           : line->y[size];
            }
        }
      for (size_t size = 0; size < aim->n; size++)
        {
          aim->x[size] = line->x[size];
          aim->y[size] = USUAL_POWER;
        }
    }
  return figure;
}

/* Of the largest study: its clearest difference, or else its first estimate. */
static char *
write_headline (const Trials *self)
{
  size_t size = self->scenario->n_sizes - 1, n_writers = self->scenario->n_writers[size];
  Tally first = tally (self, size, 0, 0), sum = { NULL };
  double clearest = 0.05; /* in widths of its interval; less is a by-product of the lag */
  g_autofree char *width = ik_format_number (first.width / first.n);

  for (size_t quantity = 0; tally (self, size, 0, quantity).example != NULL; quantity++)
    {
      Tally next = tally (self, size, 0, quantity);

      if (next.example->is_contrast && fabs (next.truth) / next.width > clearest)
        {
          clearest = fabs (next.truth) / next.width;
          sum = next;
        }
    }
  if (sum.example != NULL)
    return g_strdup_printf (
        _ ("With %zu writers, %.0f%% of %.0f simulated studies detected the difference in “%s”."),
        n_writers, 100 * sum.n_detected / sum.n, sum.n, sum.example->title);
  return first.example != NULL ? g_strdup_printf (
             _ ("With %zu writers, the 95%% interval of “%s” is %s wide on average."), n_writers,
             first.example->title, width)
                               : NULL;
}

void
ik_power_fill (IkResult *result, const IkScenario *scenario, const char *const *models,
               GArray *const *trials)
{
  static const IkField power_fields[] = { LEADING_FIELDS, QUANTITY_FIELDS,
                                          IK_BOUNDED_FIELDS ("power", N_ ("Power"), 2) };
  static const IkField precision_fields[] = {
    LEADING_FIELDS,
    QUANTITY_FIELDS,
    { "mean", N_ ("Mean estimate"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "rmse", N_ ("RMSE"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "width", N_ ("Width"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "coverage", N_ ("Coverage"), IK_COLUMN_NUMBER, 2 },
  };
  Trials self = { scenario, models, trials };
  g_autoptr (IkTable) power = ik_table_new (power_fields, G_N_ELEMENTS (power_fields));
  IkTable *precision = ik_table_new (precision_fields, G_N_ELEMENTS (precision_fields));
  size_t n_doubtful = 0,
         n_fits = scenario->n_sizes * scenario->n_repetitions * g_strv_length ((GStrv) models);
  IkTable *choice = tabulate_choice (&self, &n_doubtful);
  gboolean has_contrasts = scenario->values.n_cells > 1;

  tabulate (&self, power, precision);
  result->headline = write_headline (&self);
  if (has_contrasts)
    ik_result_add (result,
                   (IkItem){ "power", _ ("Power"),
                             _ ("The share of studies in which the 95% interval of a difference "
                                "excludes 0, with the simulation’s own 95% interval. Where the "
                                "true value is 0, it is the rate of false alarms."),
                             .table = g_steal_pointer (&power) });
  if (scenario->n_sizes > 1)
    ik_result_add (result, (IkItem){ has_contrasts ? "power" : "precision",
                                     _ ("By the size of the study"), _ ("Under the true model."),
                                     .figure = plot_sizes (&self, has_contrasts) });
  ik_result_add (result,
                 (IkItem){ "precision", _ ("Precision"),
                           _ ("Means over the studies. Width is that of the 95% interval, and "
                              "coverage is how often it held the true value."),
                           has_contrasts ? IK_ITEM_FOLDED : IK_ITEM_SHOWN, precision });
  ik_result_add (result, (IkItem){ "choice", _ ("Which model wins"), _ ("Shares of the studies."),
                                   IK_ITEM_FOLDED, choice });
  if (n_doubtful > 0)
    (20 * n_doubtful > n_fits ? ik_result_warn : ik_result_note) (
        result,
        _ ("Of the %zu fits, %zu were not reliable or not possible. Those that gave a result are "
           "counted."),
        n_fits, n_doubtful);
}
