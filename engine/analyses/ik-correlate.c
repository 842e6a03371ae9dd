#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-kind.h"
#include "base/ik-text.h"
#include "figure/ik-heat-map.h"
#include "stats/ik-descriptives.h"
#include "table/ik-factor.h"

#define MOST_COLUMNS 60
#define MOST_GUESSED 4
#define MOST_SCATTERS 15
#define MOST_POINTS 2000

static const IkChoice methods[] = { { "pearson", N_ ("Pearson") },
                                    { "spearman", N_ ("Spearman") },
                                    { NULL } };

static const IkSetting settings[] = {
  { .name = "columns",
    .title = N_ ("Columns"),
    .help = N_ ("Two or more columns of numbers"),
    .type = IK_SETTING_COLUMNS },
  { .name = "method",
    .title = N_ ("Method"),
    .help = N_ ("Spearman’s uses ranks, and minds outliers less"),
    .type = IK_SETTING_CHOICE,
    .initial = "pearson",
    .choices = methods },
  IK_FOR_EACH_SETTING,
  { NULL },
};

static void
guess (IkSettings *values, const IkDataset *data)
{
  const char *names[MOST_GUESSED + 1] = { NULL };

  for (size_t i = 0, n = 0; i < ik_table_get_n_columns (data->table) && n < MOST_GUESSED; i++)
    if (ik_table_get_column (data->table, i)->numbers != NULL
        && !ik_column_could_name_people (ik_table_get_column (data->table, i)))
      names[n++] = ik_table_get_column (data->table, i)->field.name;
  ik_settings_suggest_list (values, "columns", names);
}

static void
add_scatter (IkFigure *figure, const IkColumn *x, const IkColumn *y, double r)
{
  size_t n_rows = x->numbers->len;
  g_autofree char *title = g_strdup_printf (_ ("%s by %s"), y->field.name, x->field.name),
                  *spelt = ik_format_fixed (r, 2);
  IkPanel *panel = ik_figure_add_panel (figure, title, NULL);
  IkLayer *points =
      ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS }, MIN (n_rows, MOST_POINTS));

  panel->note = g_strdup_printf (_ ("r = %s"), spelt);
  for (size_t i = 0; i < points->n; i++)
    {
      points->x[i] = ik_column_get_number (x, i * n_rows / points->n);
      points->y[i] = ik_column_get_number (y, i * n_rows / points->n);
    }
}

/* @r holds the correlations of all pairs, row by row. */
static IkFigure *
plot_matrix (const GPtrArray *columns, const double *r)
{
  g_autofree const char **names = g_new0 (const char *, columns->len + 1);
  IkFigure *figure = ik_figure_new (1, 0);

  for (size_t i = 0; i < columns->len; i++)
    names[i] = ((const IkColumn *) columns->pdata[i])->field.name;
  ik_figure_add_heat_map (figure, &(IkHeatMap){ .columns = names,
                                                .rows = names,
                                                .values = r,
                                                .decimals = 2,
                                                .key_title = _ ("Correlation"),
                                                .low = -1,
                                                .high = 1 });
  return figure;
}

/* Rows of one writer are not independent, so their intervals and p values would promise too much.
 */
static void
warn_of_repeated_writers (IkResult *result, const IkTable *table)
{
  const char *writer = ik_guess_writer_column (table);

  if (writer != NULL
      && ik_column_count_levels (ik_table_find_column (table, writer, NULL))
             < ik_table_get_n_rows (table))
    ik_result_warn (result,
                    _ ("Several rows share a “%s”, and the intervals and p values take all rows as "
                       "independent. Summarise by group first to correlate over writers."),
                    writer);
}

static IkResult *
correlate (const IkDataset *data, const GPtrArray *columns, gboolean by_ranks, IkWork *work)
{
  static const IkField fields[] = {
    { "x", N_ ("Column") },
    { "y", N_ ("With") },
    { "n", N_ ("n"), IK_COLUMN_NUMBER },
    IK_BOUNDED_FIELDS ("r", N_ ("r"), 2),
    { "p", N_ ("p"), IK_COLUMN_NUMBER, IK_DECIMALS_P_VALUE },
  };
  IkResult *result = ik_result_new_from_data (_ (ik_kind_correlate.title), data);
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  IkFigure *figure = ik_figure_new (0, 16);
  g_autofree double *matrix = g_new0 (double, (size_t) columns->len * columns->len);
  double strongest = -1;

  for (size_t i = 0; i < columns->len; i++)
    matrix[i * columns->len + i] = NAN;
  for (size_t i = 0; i < columns->len; i++)
    for (size_t j = i + 1; j < columns->len && !ik_work_is_cancelled (work); j++)
      {
        const IkColumn *x = columns->pdata[i], *y = columns->pdata[j];
        IkCorrelation found =
            ik_correlate ((const void *) x->numbers->data, (const void *) y->numbers->data,
                          x->numbers->len, by_ranks);
        const double numbers[] = { found.n, found.r, found.lower, found.upper, found.p };
        g_autofree char *spelt = NULL;

        matrix[i * columns->len + j] = matrix[j * columns->len + i] = found.r;
        ik_table_push_text (table, x->field.name);
        ik_table_push_text (table, y->field.name);
        for (size_t k = 0; k < G_N_ELEMENTS (numbers); k++)
          ik_table_push_number (table, numbers[k]);
        if (figure->panels->len < MOST_SCATTERS)
          add_scatter (figure, x, y, found.r);
        if (!(fabs (found.r) > strongest))
          continue;
        strongest = fabs (found.r);
        spelt = ik_column_format (ik_table_find_column (table, "r", NULL),
                                  ik_table_get_n_rows (table) - 1);
        g_free (result->headline);
        result->headline = g_strdup_printf (
            columns->len > 2 ? _ ("The strongest correlation is between “%s” and “%s”: r = %s.")
                             : _ ("The correlation between “%s” and “%s” is r = %s."),
            x->field.name, y->field.name, spelt);
      }
  warn_of_repeated_writers (result, data->table);
  ik_result_explain (result, "%s",
                     by_ranks ? _ ("Spearman correlations were computed over complete pairs, with "
                                   "95% intervals after Bonett and Wright (2000).")
                              : _ ("Pearson correlations were computed over complete pairs, with "
                                   "95% intervals by Fisher’s z."));
  ik_result_add (result, (IkItem){ "correlations", _ ("Correlations"),
                                   _ ("With 95% intervals, and two-sided p values that are not "
                                      "adjusted for the number of pairs."),
                                   .table = table });
  if (columns->len > 2)
    ik_result_add (result, (IkItem){ "heat-map", _ ("Heat map"),
                                     _ ("Blue is a positive correlation, and red a negative one."),
                                     .figure = plot_matrix (columns, matrix) });
  ik_result_add (result,
                 (IkItem){ "scatter", _ ("Scatter plots"),
                           _ ("The first column of each title is on the vertical axis. At most 15 "
                              "pairs are drawn, each with at most 2,000 evenly spaced rows."),
                           .figure = figure });
  return result;
}

static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_autoptr (IkResult) result = NULL;

  for (const char *const *name = ik_settings_get_list (values, "columns"); *name != NULL; name++)
    {
      g_ptr_array_add (columns, (void *) ik_table_find_numbers (data->table, *name, error));
      if (columns->pdata[columns->len - 1] == NULL)
        return NULL;
    }
  if (columns->len < 2 || columns->len > MOST_COLUMNS)
    {
      ik_fail (error, IK_ERROR_SETTING, _ ("Choose from 2 to %d columns of numbers."),
               MOST_COLUMNS);
      return NULL;
    }
  result = correlate (data, columns, ik_settings_get_choice (values, "method") == 1,
                      ik_progress_get_work (progress));
  return g_cancellable_set_error_if_cancelled (ik_progress_get_work (progress)->cancellable, error)
             ? NULL
             : g_steal_pointer (&result);
}

const IkKind ik_kind_correlate = {
  .name = "correlate",
  .title = N_ ("Correlations"),
  .summary = N_ ("Correlate columns, with scatter plots"),
  .settings = settings,
  .takes_data = TRUE,
  .is_quick = TRUE,
  .side_by_side = (const char *const[]){ "correlations", NULL },
  .guess = guess,
  .run = run,
};
