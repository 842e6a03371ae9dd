#include "config.h"

#include "analyses/ik-predictive-checks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"
#include "bayes/ik-predictive.h"
#include "figure/ik-histogram.h"
#include "stats/ik-order.h"

#define N_REPLICATES ((size_t) 200)
#define N_PLOTTED ((size_t) 20)
#define PAUSE_MS 2000
/* Streams that no chain uses. */
#define FIRST_STREAM (G_MAXUINT32 / 2)
#define REPLICATE_STYLE ((IkStyle){ IK_MARK_TRACE, 0 })

static const struct
{
  const char *name, *title;
  double quantile; /* NaN for the share of pauses */
} statistics[] = {
  { "q10_ms", N_ ("10th percentile (ms)"), 0.1 },
  { "median_ms", N_ ("Median (ms)"), 0.5 },
  { "q90_ms", N_ ("90th percentile (ms)"), 0.9 },
  { "percent_over_2_s", N_ ("Over 2 s (%)"), NAN },
};
#define N_STATISTICS G_N_ELEMENTS (statistics)

/* Consecutive rows, in the order of the design's values. */
typedef struct
{
  size_t first, n;
} Span;

typedef struct
{
  const IkIntervalFit *fit;
  const IkDesign *design;
  const IkAxis *axis;
  guint64 seed;
  /* The groups, the cells and then the whole: selecting within one leaves the later ones intact. */
  Span *spans;
  size_t n_spans;
  double *values; /* per span and statistic, each replicate and then the data */
  double *bins;   /* per cell and plotted replicate */
} Checking;

static void
list_spans (Checking *self)
{
  const IkDesign *design = self->design;
  Span *cells;

  self->n_spans = design->n_groups + design->n_cells + 1;
  self->spans = g_new0 (Span, self->n_spans);
  cells = self->spans + design->n_groups;
  for (size_t g = 0, row = 0; g < design->n_groups; row += self->spans[g++].n)
    {
      Span *cell = &cells[design->groups[g].cell];

      self->spans[g] = (Span){ row, (size_t) design->groups[g].n_rows };
      cell->first = cell->n == 0 ? row : cell->first;
      cell->n += self->spans[g].n;
    }
  cells[design->n_cells] = (Span){ 0, design->n_rows };
}

static double *
get_values (const Checking *self, size_t span, size_t statistic)
{
  return self->values + (span * N_STATISTICS + statistic) * (N_REPLICATES + 1);
}

/* Reorders @x. A quantile is the smallest value that has that share at or below it. */
static double
compute_statistic (size_t statistic, double *x, size_t n)
{
  size_t n_over = 0;

  if (!isnan (statistics[statistic].quantile))
    return ik_select (x, n, (size_t) ceil (statistics[statistic].quantile * (double) n) - 1);
  for (size_t i = 0; i < n; i++)
    n_over += x[i] > PAUSE_MS;
  return 100 * (double) n_over / (double) n;
}

static void
bin_cells (const Checking *self, size_t replicate, const double *rows)
{
  for (size_t k = 0; k < self->design->n_cells; k++)
    {
      Span span = self->spans[self->design->n_groups + k];
      size_t n_bins = ik_histogram_count_bins ((double) span.n, TRUE);
      double per_unit = (double) n_bins / log (self->axis->high / self->axis->low);
      double *bins = self->bins + (k * N_PLOTTED + replicate) * IK_MOST_BINS;

      for (size_t i = span.first; i < span.first + span.n; i++)
        if (rows[i] >= self->axis->low && rows[i] < self->axis->high)
          bins[MIN ((size_t) (per_unit * log (rows[i] / self->axis->low)), n_bins - 1)] +=
              per_unit / (double) span.n;
    }
}

/* The one past the last replicate is the data. */
static void
measure_replicate (size_t replicate, void *data)
{
  const Checking *self = data;
  const IkPosterior *posterior = self->fit->posterior;
  g_autoptr (IkRandom) random = ik_random_new (self->seed, FIRST_STREAM + replicate);
  g_autofree double *rows = g_new0 (double, self->design->n_rows);

  if (replicate < N_REPLICATES)
    ik_replicate_rows (&self->fit->layout,
                       posterior->kept + replicate * posterior->n_kept / N_REPLICATES,
                       posterior->n_kept, random, rows);
  for (size_t i = 0, row = 0; i < self->design->n_values && replicate == N_REPLICATES; i++)
    for (size_t n = (size_t) self->design->weight[i]; n > 0; n--)
      rows[row++] = self->design->interval_ms[i];
  if (replicate < N_REPLICATES && replicate % (N_REPLICATES / N_PLOTTED) == 0)
    bin_cells (self, replicate / (N_REPLICATES / N_PLOTTED), rows);
  for (size_t span = 0; span < self->n_spans; span++)
    for (size_t i = 0; i < N_STATISTICS; i++)
      get_values (self, span, i)[replicate] =
          compute_statistic (i, rows + self->spans[span].first, self->spans[span].n);
}

/* Returns whether the data lie beyond every replicate. */
static gboolean
finish_row (const Checking *self, IkTable *table, size_t span, size_t statistic)
{
  const double *values = get_values (self, span, statistic);
  IkSummary predicted = ik_describe (values, N_REPLICATES);
  double observed = values[N_REPLICATES], n_above = 0;

  /* Ties count half, or a share that is 0 in both would look extreme. */
  for (size_t i = 0; i < N_REPLICATES; i++)
    n_above += values[i] == observed ? 0.5 : values[i] > observed;
  ik_table_push_text (table, statistics[statistic].name);
  ik_table_push_text (table, _ (statistics[statistic].title));
  ik_table_push_number (table, observed);
  ik_table_push_bounded (table, &predicted);
  ik_table_push_number (table, n_above / N_REPLICATES);
  ik_table_push_text (table, ik_fit_spell_reliable (self->fit));
  return n_above == 0 || n_above == N_REPLICATES;
}

static void
add_tables (const Checking *self, IkResult *part, const IkStudy *study)
{
  const IkDesign *design = self->design;
  const IkField fields[] = {
    { "writer", N_ ("Writer"), .flags = IK_COLUMN_IDENTIFIER },
    { "cell", N_ ("Condition"),
      .flags = IK_COLUMN_ORDERED | (design->n_cells > 1 ? 0 : IK_COLUMN_FILE_ONLY) },
    { "statistic", .flags = IK_COLUMN_FILE_ONLY },
    { "description", N_ ("Statistic") },
    { "observed", N_ ("Observed"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    IK_BOUNDED_FIELDS ("predicted", N_ ("Predicted"), IK_DECIMALS_SIGNIFICANT),
    { "p_higher", N_ ("P(higher)"), IK_COLUMN_NUMBER, 3 },
    IK_RELIABLE_FIELD,
  };
  const char *caption =
      _ ("The mean and 95% range over 200 simulated data sets, and the share of them that came out "
         "higher than the data. Near 0 or 1, the model misses that feature.");
  IkTable *table = ik_table_new (fields + 1, G_N_ELEMENTS (fields) - 1);
  size_t n_missed = 0;

  for (size_t k = design->n_cells > 1 ? 0 : 1; k <= design->n_cells; k++)
    for (size_t i = 0; i < N_STATISTICS; i++)
      {
        ik_table_push_text (table, k < design->n_cells ? design->cell_names[k] : _ ("all"));
        n_missed += finish_row (self, table, design->n_groups + k, i) ? 1 : 0;
      }
  if (n_missed > 0)
    ik_result_note (part,
                    _ ("The posterior predictive check finds %zu of %zu statistics beyond anything "
                       "that the model simulates. See whether those gaps are large enough to "
                       "matter, and try a richer model if so."),
                    n_missed, ik_table_get_n_rows (table));
  ik_result_add (part, (IkItem){ "predictive", _ ("Posterior predictive statistics"), caption,
                                 IK_ITEM_FOLDED, table });
  if (design->n_writers == 0)
    return;
  table = ik_table_new (fields, G_N_ELEMENTS (fields));
  for (size_t g = 0; g < design->n_groups; g++)
    for (size_t i = 0; i < N_STATISTICS; i++)
      {
        ik_table_push_text (table, ik_study_name_writer (study, design->groups[g].writer));
        ik_table_push_text (table, design->cell_names[design->groups[g].cell]);
        finish_row (self, table, g, i);
      }
  ik_result_add (part,
                 (IkItem){ "predictive-by-writer", _ ("Posterior predictive statistics by writer"),
                           caption, IK_ITEM_FOLDED, table });
}

static IkFigure *
plot (const Checking *self)
{
  const IkDesign *design = self->design;
  IkFigure *figure = ik_figure_new (0, 15);

  for (size_t k = 0; k < design->n_cells; k++)
    {
      IkCellSpan cell = ik_design_get_cell (design, k);
      IkPanel *panel =
          ik_figure_add_panel (figure, design->n_cells > 1 ? design->cell_names[k] : NULL, NULL);

      panel->x = *self->axis;
      panel->x.title = g_strdup (self->axis->title);
      panel->y = (IkAxis){ g_strdup (_ ("Density")), .low = 0, .high = NAN, .unlabelled = TRUE };
      ik_panel_add_histogram (panel, &(IkHistogramData){ design->interval_ms + cell.first_value,
                                                         design->weight + cell.first_value,
                                                         cell.n_values, cell.n_rows, TRUE });
      for (size_t replicate = 0; replicate < N_PLOTTED; replicate++)
        {
          IkLayer *line = ik_panel_add_layer (panel, REPLICATE_STYLE,
                                              ik_histogram_count_bins (cell.n_rows, TRUE));

          memcpy (line->y, self->bins + (k * N_PLOTTED + replicate) * IK_MOST_BINS,
                  line->n * sizeof (double));
          for (size_t i = 0; i < line->n; i++)
            line->x[i] =
                panel->x.low
                * pow (panel->x.high / panel->x.low, ((double) i + 0.5) / (double) line->n);
        }
    }
  ik_figure_add_key (figure, _ ("Data"), IK_HISTOGRAM_STYLE);
  ik_figure_add_key (figure, _ ("Simulated"), (IkStyle){ IK_MARK_LINE, 0 });
  return figure;
}

gboolean
ik_predictive_checks_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                           const IkAxis *axis, guint64 seed, IkWork *work, GError **error)
{
  Checking self = { fit, study->design, axis, seed };
  gboolean finished;

  list_spans (&self);
  self.values = g_new (double, (self.n_spans * N_STATISTICS * (N_REPLICATES + 1)));
  self.bins = g_new0 (double, (study->design->n_cells * N_PLOTTED * IK_MOST_BINS));
  finished = ik_work_for_each (work, N_REPLICATES + 1, measure_replicate, &self, error);
  if (finished)
    {
      ik_result_add (part, (IkItem){ "predictive", _ ("Posterior predictive check"),
                                     _ ("Each line is a data set that the model simulated for the "
                                        "same writers. The data should look like one of them."),
                                     IK_ITEM_FOLDED, .figure = plot (&self) });
      add_tables (&self, part, study);
    }
  g_free (self.spans);
  g_free (self.values);
  g_free (self.bins);
  return finished;
}
