/* The figures that show all features of a comparison at once. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-range-figure.h"
#include "differences/ik-false-discovery.h"
#include "differences/ik-findings.h"
#include "figure/ik-heat-map.h"

#define MOST_CORRELATED 60
#define FEWEST_CLOSE_UP 12

/* The features with the first @n of @order as the categories of a new figure's panel. */
static IkPanel *
start_listing (const IkFindings *self, const size_t *order, size_t n, const char *x_title,
               IkFigure **figure)
{
  IkPanel *panel;

  *figure = ik_figure_new (1, ik_figure_fit_many_categories (n));
  panel = ik_figure_add_panel (*figure, NULL, x_title);
  panel->y.categories = g_new0 (char *, n + 1);
  for (size_t i = 0; i < n; i++)
    panel->y.categories[i] = ik_name_feature (self->all[order[i]].column->field.name);
  return panel;
}

static void
add_effects (const IkFindings *self, IkResult *result)
{
  g_autofree double *keys = g_new0 (double, self->n);
  g_autofree size_t *order = NULL;
  size_t n = MIN (self->n_tested, IK_MOST_RANGE_ROWS);
  g_autofree char *title = g_strdup_printf (_ ("%s, “%s” minus “%s”"),
                                            ik_findings_get_effect_name (self), self->levels[0],
                                            self->levels[1]),
                  *found = g_strdup_printf (_ ("Discovery at q = %g"), self->options.q);
  IkFigure *figure;
  IkPanel *panel;

  for (size_t i = 0; i < self->n; i++)
    keys[self->order[i]] = i < n ? -self->all[self->order[i]].test.effect.value : NAN;
  order = ik_order_ascending (keys, self->n);
  panel = start_listing (self, order, n, title, &figure);
  ik_figure_add_key (figure, found, IK_DISCOVERY_STYLE);
  ik_figure_add_key (figure, _ ("Other"), IK_NO_DISCOVERY_STYLE);
  ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RULE, IK_INK_MUTED }, 1)->x[0] = 0;
  for (size_t row = 0; row < n; row++)
    {
      IkEstimate effect = self->all[order[row]].test.effect;
      const IkKey *key =
          figure->legend->pdata[!ik_is_discovery (self->adjusted[order[row]], self->options.q)];

      ik_panel_add_range (panel, 0, row, effect.value, effect.lower, effect.upper)->style =
          key->style;
    }
  ik_result_add (result, (IkItem){ "effects", _ ("Effect sizes"),
                                   n < self->n_tested
                                       ? _ ("The 150 features with the smallest p values. Lines "
                                            "are 95% intervals, not adjusted for their number.")
                                       : _ ("Lines are 95% intervals, not adjusted for the number "
                                            "of features."),
                                   .figure = figure });
}

static IkStyle
get_rate_style (size_t index)
{
  return (IkStyle){ IK_MARK_LINE, (int) index, index };
}

static void
add_p_panel (const IkFindings *self, IkFigure *figure, const char *title, size_t n)
{
  IkPanel *panel = ik_figure_add_panel (figure, title, _ ("Rank"));
  IkLayer *points;

  panel->y.title = g_strdup (_ ("p"));
  panel->x.low = 0;
  /* Far enough for whole ticks. */
  panel->x.high = 1.03 * (double) MAX (n, 4);
  for (size_t i = 0; i < self->options.n_rates; i++)
    {
      IkLayer *line = ik_panel_add_layer (panel, get_rate_style (i), 2);

      line->x[0] = line->y[0] = 0;
      line->x[1] = (double) n;
      line->y[1] = self->options.rates[i] * (double) n / (double) self->n_tested;
    }
  points = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, IK_INK_TEXT }, n);
  for (size_t i = 0; i < n; i++)
    {
      points->x[i] = (double) i + 1;
      points->y[i] = self->all[self->order[i]].test.p;
    }
}

static void
add_p_values (const IkFindings *self, IkResult *result)
{
  IkFigure *figure = ik_figure_new (0, 18);
  size_t n_close = FEWEST_CLOSE_UP;

  for (size_t i = 0; i < self->options.n_rates; i++)
    {
      size_t n_found = ik_count_discoveries (self->adjusted, self->n, self->options.rates[i]);
      g_autofree char *label =
          g_strdup_printf (_ ("q = %g: %zu found"), self->options.rates[i], n_found);

      ik_figure_add_key (figure, label, get_rate_style (i));
      n_close = MAX (n_close, n_found + 2);
    }
  add_p_panel (self, figure, _ ("All features"), self->n_tested);
  if (4 * n_close <= 3 * self->n_tested)
    add_p_panel (self, figure, _ ("The smallest p values"), n_close);
  ik_result_add (result, (IkItem){ "p-values", _ ("Sorted p values"),
                                   _ ("At each false discovery rate q, the discoveries run up to "
                                      "the last dot that lies on or under its line."),
                                   .figure = figure });
}

static void
add_information (const IkFindings *self, IkResult *result)
{
  static const IkStyle styles[] = { { IK_MARK_BARS, 0 },
                                    { IK_MARK_BARS, IK_INK_MUTED },
                                    { IK_MARK_POINTS, IK_INK_TEXT } };
  g_autofree double *keys = g_new0 (double, self->n);
  g_autofree size_t *order = NULL;
  g_autofree char *found = g_strdup_printf (_ ("Discovery at q = %g"), self->options.q);
  const char *labels[] = { found, _ ("Other"), _ ("Mean by chance") };
  IkLayer *layers[G_N_ELEMENTS (styles)];
  IkFigure *figure;
  IkPanel *panel;
  size_t n = 0;

  for (size_t i = 0; i < self->n; i++)
    {
      keys[i] = -self->all[i].information.nats;
      n += !isnan (keys[i]) && n < IK_MOST_RANGE_ROWS;
    }
  if (n == 0)
    return;
  order = ik_order_ascending (keys, self->n);
  panel = start_listing (self, order, n, _ ("Mutual information (nats)"), &figure);
  panel->x.low = 0;
  for (size_t i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      layers[i] = ik_panel_add_layer (panel, styles[i], n);
      if (styles[i].mark == IK_MARK_BARS || self->options.n_permutations > 0)
        ik_figure_add_key (figure, labels[i], styles[i]);
    }
  for (size_t row = 0; row < n; row++)
    {
      IkInformation information = self->all[order[row]].information;
      IkLayer *bars = layers[!ik_is_discovery (self->adjusted[order[row]], self->options.q)];

      bars->x[row] = information.nats;
      layers[2]->x[row] = information.chance;
      bars->y[row] = layers[2]->y[row] = (double) row;
    }
  ik_result_add (
      result, (IkItem){ "mutual-information", _ ("Mutual information"),
                        _ ("How much a feature tells of the condition, by any kind of "
                           "dependence: at most 0.69 nats. Discoveries are those of the tests. At "
                           "most 150 features are drawn."),
                        .figure = figure });
}

typedef struct
{
  const IkFindings *findings;
  size_t n, places[MOST_CORRELATED];
  double r[MOST_CORRELATED * MOST_CORRELATED];
} Matrix;

static void
correlate_row (size_t i, void *data)
{
  Matrix *self = data;
  const IkGroupDesign *design = self->findings->design;
  const IkColumn *column = self->findings->all[self->places[i]].column;
  g_autofree double *used = g_new (double, design->n_rows);

  for (size_t row = 0; row < design->n_rows; row++)
    used[row] = design->sides[row] >= 0 ? ik_column_get_number (column, row) : NAN;
  self->r[i * self->n + i] = 1;
  for (size_t j = i + 1; j < self->n; j++)
    self->r[i * self->n + j] = self->r[j * self->n + i] =
        ik_correlate (used,
                      (const void *) self->findings->all[self->places[j]].column->numbers->data,
                      design->n_rows, FALSE)
            .r;
}

/* An empty cell would pass for no correlation, so the feature with most of them goes. FALSE if
 * there are none. */
static gboolean
drop_sparsest (Matrix *self)
{
  size_t worst = 0, most = 0, n_kept = 0;

  for (size_t i = 0; i < self->n; i++)
    {
      size_t n_empty = 0;

      for (size_t j = 0; j < self->n; j++)
        n_empty += isnan (self->r[i * self->n + j]) != 0;
      worst = n_empty >= most ? i : worst;
      most = MAX (most, n_empty);
    }
  if (most == 0)
    return FALSE;
  for (size_t i = 0; i < self->n; i++)
    for (size_t j = 0; j < self->n; j++)
      if (i != worst && j != worst)
        self->r[n_kept++] = self->r[i * self->n + j];
  self->n--;
  memmove (self->places + worst, self->places + worst + 1,
           (self->n - worst) * sizeof *self->places);
  return TRUE;
}

static void
add_correlations (const IkFindings *self, IkResult *result, IkWork *work)
{
  g_autofree Matrix *matrix = g_new0 (Matrix, 1);
  g_autofree gboolean *is_chosen = g_new0 (gboolean, self->n);
  g_auto (GStrv) names = g_new0 (char *, MOST_CORRELATED + 1);
  const char *codes[MOST_CORRELATED + 1] = { NULL }; /* as columns have less room */
  IkFigure *figure;

  matrix->findings = self;
  for (size_t i = 0; i < MIN (self->n, MOST_CORRELATED); i++)
    is_chosen[self->order[i]] = TRUE;
  for (size_t i = 0; i < self->n; i++)
    if (is_chosen[i] && (self->all[i].state == IK_TESTED || self->all[i].moments[0].sd > 0))
      matrix->places[matrix->n++] = i;
  if (!ik_work_for_each (work, matrix->n, correlate_row, matrix, NULL))
    return;
  while (drop_sparsest (matrix))
    continue;
  if (matrix->n < 2)
    return;
  for (size_t i = 0; i < matrix->n; i++)
    {
      codes[i] = self->all[matrix->places[i]].column->field.name;
      names[i] = ik_name_feature (codes[i]);
    }
  figure = ik_figure_new (1, 0);
  ik_figure_add_heat_map (figure, &(IkHeatMap){ .columns = codes,
                                                .rows = (const char *const *) names,
                                                .values = matrix->r,
                                                .decimals = 2,
                                                .key_title = _ ("Correlation"),
                                                .low = -1,
                                                .high = 1 });
  ik_result_add (
      result, (IkItem){ "correlations", _ ("Correlations between features"),
                        _ ("Pearson’s, over the rows of both conditions, for at most 60 "
                           "features, less those with too few values to correlate with the rest. "
                           "Features that correlate strongly repeat one finding."),
                        IK_ITEM_FOLDED, .figure = figure });
}

void
ik_findings_add_figures (const IkFindings *self, IkResult *result, IkWork *work)
{
  add_correlations (self, result, work);
  if (self->n_tested > 0)
    {
      add_p_values (self, result);
      add_effects (self, result);
    }
  add_information (self, result);
}
