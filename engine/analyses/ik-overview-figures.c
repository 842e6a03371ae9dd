#include "config.h"

#include "analyses/ik-overview-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "stats/ik-density.h"
#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"
#include "stats/ik-random.h"

#define N_POINTS 256
#define FARTHEST_IQRS 10
#define N_RESAMPLES 200
#define MOST_POSITIONS 300
#define MOST_LINES 300
/* Past this many values, a resample is this large, and its spread is scaled to all of them. */
#define LARGEST_RESAMPLE 1000

typedef enum
{
  MEAN,
  MEDIAN,
  MODE,
  N_CENTRES
} Centre;

static const char *const centre_titles[N_CENTRES] = { N_ ("Mean"), N_ ("Median"), N_ ("Mode") };

static const char *
name_writer (const IkOverview *self, guint32 writer)
{
  return self->n_writers > 1 ? ik_study_name_writer (self->study, writer) : _ ("All intervals");
}

/* Per ms, or per log ms. In ms the far tail is left off, so that the points resolve the peak. */
static gboolean
estimate_density (const double *ms, size_t n, gboolean logged, double *x, double *density)
{
  g_autofree double *values = g_memdup2 (ms, n * sizeof *ms);
  double upper = ik_select_quantile (values, n, 0.75),
         spread = upper - ik_select_quantile (values, n, 0.25);
  size_t n_near = 0;

  for (size_t i = 0; i < n; i++)
    if (logged || spread == 0 || ms[i] <= upper + FARTHEST_IQRS * spread)
      values[n_near++] = logged ? log (ms[i]) : ms[i];
  if (!ik_kernel_density (values, n_near, N_POINTS, x, density))
    return FALSE;
  for (size_t i = 0; i < N_POINTS; i++)
    {
      x[i] = logged ? exp (x[i]) : x[i];
      density[i] *= (double) n_near / (double) n;
    }
  return TRUE;
}

static void
add_density (IkPanel *panel, IkStyle style, const double *ms, size_t n)
{
  IkLayer *curve = ik_panel_add_layer (panel, style, N_POINTS);

  panel->y.unlabelled = TRUE;
  panel->y.title = g_strdup (_ ("Density"));
  panel->y.low = 0;
  if (!estimate_density (ms, n, panel->x.logarithmic, curve->x, curve->y))
    curve->n = 0;
}

static const IkStyle observed_style = { IK_MARK_LINE, 0 }, normal_style = { IK_MARK_LINE, 1, 1 },
                     mean_style = { IK_MARK_RULE, IK_INK_TEXT, 2 };

static void
add_normal_panel (IkFigure *figure, const char *name, const GArray *own, gboolean logged)
{
  g_autofree double *values = g_memdup2 (own->data, own->len * sizeof (double));
  IkPanel *panel = ik_figure_add_panel (
      figure, name, logged ? _ ("Interval (ms, log scale)") : _ ("Interval (ms)"));
  g_autofree char *mean = NULL, *sd = NULL;
  IkMomentSummary moments;
  IkLayer *normal;

  panel->x.logarithmic = logged;
  add_density (panel, observed_style, values, own->len);
  for (size_t i = 0; i < own->len && logged; i++)
    values[i] = log (values[i]);
  moments = ik_moments_of (values, own->len);
  normal = ik_panel_add_layer (panel, normal_style, moments.sd > 0 ? N_POINTS : 0);
  for (size_t i = 0; i < normal->n; i++)
    {
      double gap = moments.sd * (6.0 * (double) i / (N_POINTS - 1) - 3);

      normal->x[i] = logged ? exp (moments.mean + gap) : moments.mean + gap;
      normal->y[i] = gsl_ran_gaussian_pdf (gap, moments.sd);
    }
  ik_panel_add_layer (panel, mean_style, 1)->x[0] = logged ? exp (moments.mean) : moments.mean;
  mean = ik_format_fixed (moments.mean, logged ? 2 : 0);
  sd = ik_format_fixed (moments.sd, logged ? 2 : 0);
  panel->note =
      g_strdup_printf (logged ? _ ("Logs: mean %s, SD %s") : _ ("Mean %s, SD %s"), mean, sd);
}

void
ik_overview_add_normals (IkResult *result, const IkOverview *self)
{
  IkFigure *figure = ik_figure_new (2, 11);

  for (size_t c = 0; c < self->chosen->len; c++)
    {
      guint32 writer = g_array_index (self->chosen, guint32, c);
      g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (double));

      for (size_t row = 0; row < self->study->rows->len; row++)
        if (self->writer[row] == writer)
          g_array_append_val (own, self->interval_ms[row]);
      add_normal_panel (figure, name_writer (self, writer), own, FALSE);
      add_normal_panel (figure, name_writer (self, writer), own, TRUE);
    }
  ik_figure_add_key (figure, _ ("Observed"), observed_style);
  ik_figure_add_key (figure, _ ("Normal"), normal_style);
  ik_figure_add_key (figure, _ ("Mean"), mean_style);
  ik_result_add (result,
                 (IkItem){ "normals", _ ("What a mean and SD imply"),
                           _ ("Each writer’s intervals, against the normal distribution with "
                              "their mean and SD: in ms, and in logs."),
                           .figure = figure });
}

/* Reorders @ms, of which there is at least one. */
static void
find_centres (double *ms, size_t n, double centres[N_CENTRES])
{
  double x[N_POINTS], density[N_POINTS];
  size_t peak = 0;

  centres[MEAN] = ik_moments_of (ms, n).mean;
  centres[MEDIAN] = centres[MODE] = ik_select_quantile (ms, n, 0.5);
  if (!estimate_density (ms, n, FALSE, x, density))
    return;
  for (size_t i = 0; i < N_POINTS; i++)
    peak = density[i] > density[peak] ? i : peak;
  centres[MODE] = x[peak];
}

/* The mean has its formula. The others are bootstrapped. */
static void
find_errors (const double *ms, size_t n, IkRandom *random, double errors[N_CENTRES])
{
  size_t size = MIN (n, LARGEST_RESAMPLE);
  double resample[LARGEST_RESAMPLE], found[N_CENTRES][N_RESAMPLES], centres[N_CENTRES];

  for (size_t r = 0; r < N_RESAMPLES; r++)
    {
      gsl_ran_sample (random, resample, size, (void *) ms, n, sizeof (double));
      find_centres (resample, size, centres);
      for (Centre centre = 0; centre < N_CENTRES; centre++)
        found[centre][r] = centres[centre];
    }
  for (Centre centre = MEDIAN; centre < N_CENTRES; centre++)
    errors[centre] =
        n > 1 ? ik_moments_of (found[centre], N_RESAMPLES).sd * sqrt ((double) size / (double) n)
              : NAN;
  errors[MEAN] = ik_moments_of (ms, n).sd / sqrt ((double) n);
}

/* Each writer's mean interval at each position. */
typedef struct
{
  size_t n_positions, n_writers;
  double *position;
  double *ms; /* [writer * n_positions + position]; NaN if there is none */
} Grid;

static void
grid_clear (Grid *self)
{
  g_free (self->position);
  g_free (self->ms);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

static Grid
make_grid (const IkOverview *self, const IkColumn *positions, const IkFactor *factor)
{
  size_t n = factor->levels->len, n_cells = n * self->n_writers;
  Grid grid = { n, self->n_writers, g_new0 (double, n), g_new0 (double, n_cells) };
  g_autofree double *counts = g_new0 (double, n_cells);

  for (size_t row = 0; row < self->study->rows->len; row++)
    {
      gint32 code = factor->codes[row];

      if (code < 0)
        continue;
      grid.position[code] =
          ik_column_get_number (positions, g_array_index (self->study->rows, guint32, row));
      grid.ms[self->writer[row] * n + code] += self->interval_ms[row];
      counts[self->writer[row] * n + code]++;
    }
  for (size_t i = 0; i < n_cells; i++)
    grid.ms[i] = counts[i] > 0 ? grid.ms[i] / counts[i] : NAN;
  return grid;
}

static void
add_course (IkPanel *panel, IkStyle style, const Grid *grid, size_t writer)
{
  IkLayer *line = ik_panel_add_layer (panel, style, grid->n_positions);

  line->n = 0;
  for (size_t p = 0; p < grid->n_positions; p++)
    if (!isnan (grid->ms[writer * grid->n_positions + p]))
      {
        line->x[line->n] = grid->position[p];
        line->y[line->n++] = grid->ms[writer * grid->n_positions + p];
      }
}

static IkPanel *
add_position_panel (IkFigure *figure, const char *title, gboolean logarithmic)
{
  IkPanel *panel = ik_figure_add_panel (figure, title, _ ("Position in the target"));

  panel->y.logarithmic = logarithmic;
  panel->y.title = g_strdup (logarithmic ? _ ("Interval (ms, log scale)") : _ ("Interval (ms)"));
  return panel;
}

static IkFigure *
plot_chosen (const IkOverview *self, const Grid *grid)
{
  IkFigure *figure = ik_figure_new (1, 16);
  IkPanel *panel = add_position_panel (figure, NULL, FALSE);

  for (size_t c = 0; c < self->chosen->len; c++)
    {
      IkStyle style = { IK_MARK_LINE, (int) c, c };

      add_course (panel, style, grid, g_array_index (self->chosen, guint32, c));
      ik_figure_add_key (figure, name_writer (self, g_array_index (self->chosen, guint32, c)),
                         style);
    }
  return figure;
}

static IkTable *
tabulate_centres (const Grid *grid)
{
  static const IkField fields[] = {
    { "position", N_ ("Position"), IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "writers", N_ ("Writers"), IK_COLUMN_NUMBER },
    { "mean", N_ ("Mean"), IK_COLUMN_NUMBER },
    { "mean_se", N_ ("SE"), IK_COLUMN_NUMBER, 1 },
    { "median", N_ ("Median"), IK_COLUMN_NUMBER },
    { "median_se", N_ ("SE"), IK_COLUMN_NUMBER, 1 },
    { "mode", N_ ("Mode"), IK_COLUMN_NUMBER },
    { "mode_se", N_ ("SE"), IK_COLUMN_NUMBER, 1 },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autofree double *ms = g_new (double, grid->n_writers);
  g_autoptr (IkRandom) random = ik_random_new (1, 0);

  for (size_t p = 0; p < grid->n_positions; p++)
    {
      double centres[N_CENTRES], errors[N_CENTRES];
      size_t n = 0;

      for (size_t writer = 0; writer < grid->n_writers; writer++)
        if (!isnan (grid->ms[writer * grid->n_positions + p]))
          ms[n++] = grid->ms[writer * grid->n_positions + p];
      find_centres (ms, n, centres);
      find_errors (ms, n, random, errors);
      ik_table_push_number (table, grid->position[p]);
      ik_table_push_number (table, (double) n);
      for (Centre centre = 0; centre < N_CENTRES; centre++)
        {
          ik_table_push_number (table, centres[centre]);
          ik_table_push_number (table, errors[centre]);
        }
    }
  return table;
}

static void
add_centre (IkPanel *panel, const IkTable *table, Centre centre, IkStyle style)
{
  size_t n = ik_table_get_n_rows (table);
  const IkColumn *values = ik_table_get_column (table, 2 + 2 * (size_t) centre),
                 *errors = values + 1;
  IkLayer *line = ik_panel_add_layer (panel, style, n);
  IkLayer *bars = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_RANGE, style.ink }, 3 * n);

  for (size_t p = 0; p < n; p++)
    {
      line->x[p] = ik_column_get_number (ik_table_get_column (table, 0), p);
      line->y[p] = ik_column_get_number (values, p);
      for (size_t end = 0; end < 3; end++)
        {
          bars->x[3 * p + end] = line->x[p];
          bars->y[3 * p + end] =
              line->y[p]
              + ((double[]){ 0, -1, 1 })[end] * fmax (ik_column_get_number (errors, p), 0);
        }
    }
}

static IkFigure *
plot_all (const Grid *grid, const IkTable *table)
{
  size_t n_lines = MIN (grid->n_writers, MOST_LINES);
  IkFigure *figure = ik_figure_new (1, 14);
  IkPanel *writers = add_position_panel (figure, _ ("Each writer"), TRUE);
  IkPanel *typical = add_position_panel (figure, _ ("Over writers, ± 1 SE"), FALSE);

  for (size_t i = 0; i < n_lines; i++)
    add_course (writers, (IkStyle){ IK_MARK_TRACE, IK_INK_MUTED }, grid,
                i * grid->n_writers / n_lines);
  for (Centre centre = 0; centre < N_CENTRES; centre++)
    {
      IkStyle style = { IK_MARK_LINE, (int) centre, centre };

      add_centre (typical, table, centre, style);
      ik_figure_add_key (figure, _ (centre_titles[centre]), style);
    }
  return figure;
}

void
ik_overview_add_centres (IkResult *result, const IkOverview *self)
{
  size_t n = self->study->rows->len;
  g_autofree double *ms = g_memdup2 (self->interval_ms, n * sizeof (double));
  IkFigure *figure = ik_figure_new (1, 13);
  IkPanel *panel = ik_figure_add_panel (figure, NULL, _ ("Interval (ms)"));
  double centres[N_CENTRES];

  add_density (panel, (IkStyle){ IK_MARK_AREA, IK_INK_MUTED }, ms, n);
  find_centres (ms, n, centres);
  panel->x.low = 0;
  for (Centre centre = 0; centre < N_CENTRES; centre++)
    {
      IkStyle style = { IK_MARK_RULE, (int) centre, centre };
      g_autofree char *value = ik_format_fixed (centres[centre], 0);
      g_autofree char *label = g_strdup_printf (_ ("%s, %s ms"), _ (centre_titles[centre]), value);

      ik_panel_add_layer (panel, style, 1)->x[0] = centres[centre];
      ik_figure_add_key (figure, label, (IkStyle){ IK_MARK_LINE, style.ink, style.dash });
    }
  ik_result_add (result,
                 (IkItem){ "centres", _ ("Mean, median and mode of all intervals"),
                           _ ("The density leaves off the far tail, which the mean includes."),
                           .figure = figure });
}

void
ik_overview_add_positions (IkResult *result, const IkOverview *self, const IkColumn *positions)
{
  g_autoptr (IkFactor) factor =
      ik_factor_new (positions, self->study->rows, IK_CASE_DIFFERENT, NULL);
  g_auto (Grid) grid = { 0 };
  IkTable *table;

  if (factor->levels->len == 0 || factor->levels->len > MOST_POSITIONS)
    {
      ik_result_warn (
          result,
          _ ("Column “%s” has %u positions, and the figures by position take 1 to %d. Choose "
             "another column, or keep fewer rows with a step."),
          positions->field.name, factor->levels->len, MOST_POSITIONS);
      return;
    }
  grid = make_grid (self, positions, factor);
  table = tabulate_centres (&grid);
  ik_result_explain (result,
                     _ ("At each position, a writer counted once, by their mean. The mode was "
                        "the peak of a kernel density, and the SEs of median and mode came "
                        "from %d bootstrap resamples."),
                     N_RESAMPLES);
  ik_result_add (result,
                 (IkItem){ "along-target", _ ("Chosen writers along the target"),
                           _ ("A writer who typed a position several times has their mean there."),
                           .figure = plot_chosen (self, &grid) });
  ik_result_add (
      result, (IkItem){ "positions", _ ("Intervals by position"),
                        _ ("Up to 300 writers above, and the mean, median and mode of all below."),
                        .figure = plot_all (&grid, table) });
  ik_result_add (result, (IkItem){ "positions", _ ("Mean, median and mode by position"),
                                   _ ("In ms."), IK_ITEM_FOLDED, table });
}
