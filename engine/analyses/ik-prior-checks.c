#include "config.h"

#include "analyses/ik-prior-checks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"
#include "bayes/ik-prior-draws.h"
#include "bayes/ik-simulation.h"
#include "figure/ik-histogram.h"
#include "stats/ik-order.h"

#define N_DRAWS ((size_t) 4000)
#define ROWS_PER_DRAW ((size_t) 10)
#define SHORTEST_MS 1.0
#define LONGEST_MS 1e5
/* A stream that no chain uses. */
#define STREAM (G_MAXUINT32 - 1)

typedef struct
{
  double *of[IK_N_QUANTITIES]; /* N_DRAWS each; cells all have the same priors */
  double *intervals;           /* ROWS_PER_DRAW for each draw */
} Sample;

static void
take_sample (const IkIntervalLayout *layout, guint64 seed, const Sample *sample)
{
  const IkDesign *design = layout->design;
  const IkIntervalModel *model = layout->model;
  g_autoptr (IkRandom) random = ik_random_new (seed, STREAM);
  g_autofree double *draw = g_new0 (double, layout->n_values + 1);
  double lag = ik_interval_layout_get_mean_lag (layout, 0, design->n_values);

  for (size_t s = 0; s < N_DRAWS; s++)
    {
      IkComponents typical = { 0 };
      double phi;

      ik_draw_from_priors (layout, random, draw);
      phi = layout->size[IK_BLOCK_PHI] > 0 ? draw[layout->start[IK_BLOCK_PHI]] : 0;
      typical.mu = draw[layout->start[IK_BLOCK_BETA]] + phi * lag;
      if (model->mixture)
        {
          typical.delta = draw[layout->start[IK_BLOCK_DELTA]];
          typical.logit = ik_prior_role_get_value (IK_PRIOR_ALPHA, 0, layout, draw, 1);
        }
      for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
        sample->of[q][s] = ik_quantity_compute (q, model, &typical, phi);
      for (size_t i = 0; i < ROWS_PER_DRAW; i++)
        {
          size_t value = design->value_of_row[gsl_rng_uniform_int (random, design->n_rows)];
          IkComponents row = ik_interval_layout_get_row (
              layout, draw, 1, ik_design_find_group (design, value), value);
          double x = ik_components_draw (&row, model, random);

          sample->intervals[s * ROWS_PER_DRAW + i] = model->logged ? exp (x) : x;
        }
    }
  /* An overflow times 0 is as far beyond any axis as the overflow. */
  for (double *x = sample->of[0]; x < sample->intervals + N_DRAWS * ROWS_PER_DRAW; x++)
    *x = isnan (*x) ? INFINITY : *x;
  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    ik_sort (sample->of[q], N_DRAWS);
  ik_sort (sample->intervals, N_DRAWS * ROWS_PER_DRAW);
}

/* Returns the share of the values that lie beyond the panel's axis, and says so in its note. */
static double
add_histogram (IkPanel *panel, const double *sorted, size_t n, int ink)
{
  size_t first = ik_count_below (sorted, n, panel->x.low),
         end = ik_count_below (sorted, n, nextafter (panel->x.high, INFINITY));
  double beyond = 1 - (double) (end - first) / (double) n;
  g_autofree char *percent = ik_format_fixed (100 * beyond, beyond < 0.095 ? 1 : 0);

  panel->y.low = 0;
  panel->y.unlabelled = TRUE;
  panel->note = beyond > 0 ? g_strdup_printf (_ ("%s%% beyond the axis"), percent) : NULL;
  ik_panel_add_histogram (panel,
                          &(IkHistogramData){ sorted + first, NULL, end - first, (double) n });
  ((IkLayer *) panel->layers->pdata[panel->layers->len - 1])->style.ink = ink;
  return beyond;
}

static void
set_axis_of_ms (IkPanel *panel)
{
  panel->x.logarithmic = TRUE;
  panel->x.low = SHORTEST_MS;
  panel->x.high = LONGEST_MS;
}

static IkFigure *
plot_quantities (const IkIntervalLayout *layout, const Sample *sample)
{
  IkFigure *figure = ik_figure_new (0, 11);

  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    {
      IkPanel *panel;

      if (!ik_quantity_applies (q, layout))
        continue;
      panel =
          ik_figure_add_panel (figure, _ (ik_quantity_get_fields (q, layout->model)->title), NULL);
      panel->x.low = q == IK_QUANTITY_AUTOCORRELATION ? -1 : 0;
      panel->x.high = 1;
      if (q <= IK_QUANTITY_SLOWDOWN)
        set_axis_of_ms (panel);
      add_histogram (panel, sample->of[q], N_DRAWS, ik_quantity_get_ink (q));
    }
  figure->n_columns = MIN (figure->panels->len, 2);
  return figure;
}

static IkFigure *
plot_predictions (const IkDesign *design, const Sample *sample, double *beyond)
{
  IkFigure *figure = ik_figure_new (1, 15);
  IkPanel *panel = ik_figure_add_panel (figure, "", _ ("Interval (ms, log scale)"));

  set_axis_of_ms (panel);
  panel->y.title = g_strdup (_ ("Density"));
  ik_panel_add_histogram (panel,
                          &(IkHistogramData){ design->interval_ms, design->weight, design->n_values,
                                              (double) design->n_rows, TRUE });
  *beyond = add_histogram (panel, sample->intervals, N_DRAWS * ROWS_PER_DRAW, 0);
  ik_figure_add_key (figure, _ ("Data"), IK_HISTOGRAM_STYLE);
  ik_figure_add_key (figure, _ ("Predicted by the priors"), (IkStyle){ IK_MARK_AREA, 0 });
  return figure;
}

static IkTable *
tabulate (const IkIntervalLayout *layout, const Sample *sample)
{
  static const IkField fields[] = {
    { "quantity", .flags = IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Quantity") },
    IK_BOUNDED_FIELDS ("median", N_ ("Median and 95% range"), IK_DECIMALS_SIGNIFICANT),
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    {
      const IkField *field = ik_quantity_get_fields (q, layout->model);

      if (!ik_quantity_applies (q, layout))
        continue;
      ik_table_push_text (table, field->name);
      ik_table_push_text (table, _ (field->title));
      for (size_t i = 0; i < 3; i++)
        ik_table_push_number (
            table, ik_quantile (sample->of[q], N_DRAWS, ((double[]){ 0.5, 0.025, 0.975 })[i]));
    }
  return table;
}

void
ik_prior_checks_fill (IkResult *part, const IkIntervalLayout *layout, guint64 seed, gboolean leads)
{
  IkProminence prominence = leads ? IK_ITEM_SHOWN : IK_ITEM_FOLDED;
  g_autofree double *memory = g_new (double, (N_DRAWS * (IK_N_QUANTITIES + ROWS_PER_DRAW)));
  g_autofree char *percent = NULL, *sentence = NULL;
  Sample sample = { .intervals = memory + N_DRAWS * IK_N_QUANTITIES };
  IkFigure *predictions;
  double beyond;

  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    sample.of[q] = memory + q * N_DRAWS;
  take_sample (layout, seed, &sample);
  predictions = plot_predictions (layout->design, &sample, &beyond);
  percent = ik_format_fixed (100 * beyond, 1);
  sentence = g_strdup_printf (
      _ ("Under the priors alone, %s%% of intervals are shorter than 1 ms or longer than 100 s."),
      percent);
  ik_result_add (
      part,
      (IkItem){ "priors", _ ("Priors"),
                _ ("What the priors allow for a typical writer before any data, from 4,000 draws."),
                prominence, .figure = plot_quantities (layout, &sample) });
  ik_result_add (part, (IkItem){ "priors", _ ("Priors in numbers"), NULL, prominence,
                                 tabulate (layout, &sample) });
  ik_result_add (
      part, (IkItem){ "prior-predictive", _ ("Prior predictive check"),
                      leads ? _ ("The priors should cover the data, and may well be far wider.")
                            : sentence,
                      prominence, .figure = predictions });
  if (leads)
    part->headline = g_steal_pointer (&sentence);
}
