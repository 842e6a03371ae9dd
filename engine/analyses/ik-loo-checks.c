#include "config.h"

#include "analyses/ik-loo-checks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"
#include "bayes/ik-predictive.h"
#include "stats/ik-order.h"
#include "table/ik-reshape.h"

#define MOST_ROWS 2000
#define N_LISTED 20
#define N_POINTS 201
/* Kolmogorov's: the 95% limit of the largest gap, times the root of the number of values. */
#define KOLMOGOROV_LIMIT 1.358
/* A stream that no chain uses. */
#define STREAM (G_MAXUINT32 - 2)
#define LIMIT_STYLE ((IkStyle){ IK_MARK_LINE, IK_INK_MUTED, 1 })

/* Of the design's rows, in their order. */
static GArray *
sample_rows (const IkDesign *design, guint64 seed)
{
  g_autoptr (IkRandom) random = ik_random_new (seed, STREAM);
  g_autoptr (GArray) all = ik_rows_new_all (design->n_rows);
  GArray *rows = g_array_set_size (ik_rows_new (0), MIN (design->n_rows, MOST_ROWS));

  gsl_ran_choose (random, rows->data, rows->len, all->data, all->len, sizeof (guint32));
  return rows;
}

static void
add_level (IkPanel *panel, double from, double to, double y)
{
  IkLayer *line = ik_panel_add_layer (panel, LIMIT_STYLE, 2);

  line->x[0] = from;
  line->x[1] = to;
  line->y[0] = line->y[1] = y;
}

/* Sorts @pit. */
static void
add_pit_figure (IkResult *part, double *pit, size_t n)
{
  IkFigure *figure = ik_figure_new (1, 15);
  IkPanel *panel =
      ik_figure_add_panel (figure, NULL, _ ("Predicted probability of a shorter interval"));
  IkLayer *line = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_LINE, 0 }, N_POINTS);
  double limit = KOLMOGOROV_LIMIT / sqrt ((double) n), widest = 0;
  g_autofree char *gap = NULL;

  ik_sort (pit, n);
  for (size_t i = 0; i < N_POINTS; i++)
    {
      line->x[i] = (double) i / (N_POINTS - 1);
      line->y[i] = (double) ik_count_below (pit, n, line->x[i]) / (double) n - line->x[i];
      widest = fmax (widest, fabs (line->y[i]));
    }
  panel->x.low = 0;
  panel->x.high = 1;
  panel->y.title = g_strdup (_ ("Observed − predicted"));
  add_level (panel, 0, 1, limit);
  add_level (panel, 0, 1, -limit);
  ik_result_add (part, (IkItem){ "loo-pit", _ ("Calibration (LOO-PIT)"),
                                 _ ("Each of up to 2,000 intervals is placed in the distribution "
                                    "that the others predict for it. With the right distribution, "
                                    "the line stays between the dashes 95% of the time."),
                                 IK_ITEM_FOLDED, .figure = figure });
  gap = ik_format_fixed (100 * widest, 1);
  if (widest > limit)
    ik_result_note (
        part,
        _ ("The predicted distribution is off by up to %s percentage points (LOO-PIT). A logger’s "
           "coarse clock can cause a few; for more, the model needs more terms, such as "
           "hesitations, conditions or items."),
        gap);
}

static gboolean
add_pit (IkResult *part, const IkIntervalFit *fit, const IkStudy *study, const GArray *rows,
         IkWork *work, GError **error)
{
  g_autofree guint32 *values = g_new (guint32, rows->len);
  g_autofree double *pit = NULL;
  GArray *columns;
  IkColumn column;

  for (size_t i = 0; i < rows->len; i++)
    values[i] = study->design->value_of_row[g_array_index (rows, guint32, i)];
  pit = ik_compute_loo_pit (fit, values, rows->len, work, error);
  if (pit == NULL)
    return FALSE;
  columns = ik_study_identify_rows (study, rows);
  column = ik_column_make (&(IkField){ "loo_pit", NULL, IK_COLUMN_NUMBER, 3 });
  g_array_append_vals (column.numbers, pit, rows->len);
  ik_columns_add (columns, column);
  ik_result_add (part, (IkItem){ "loo-pit", _ ("LOO-PIT by interval"), NULL, IK_ITEM_FILE_ONLY,
                                 ik_fit_table_new (fit, columns) });
  add_pit_figure (part, pit, rows->len);
  return TRUE;
}

static double
get_k (const IkLoo *loo, const GArray *rows, size_t index)
{
  return loo->k_by_value[loo->design->value_of_row[g_array_index (rows, guint32, index)]];
}

static int
compare_highest_first (const void *a, const void *b, void *data)
{
  const IkLoo *loo = data;
  double first = loo->k_by_value[loo->design->value_of_row[*(const guint32 *) a]];
  double second = loo->k_by_value[loo->design->value_of_row[*(const guint32 *) b]];

  return (first < second) - (first > second);
}

/* Those of @rows whose k is under @below. */
static void
add_points (IkPanel *panel, const IkLoo *loo, const GArray *rows, double below, int ink)
{
  IkLayer *points = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_POINTS, ink }, rows->len);

  for (size_t i = 0; i < rows->len; i++)
    if (get_k (loo, rows, i) < below)
      {
        points->x[i] =
            loo->design->interval_ms[loo->design->value_of_row[g_array_index (rows, guint32, i)]];
        points->y[i] = get_k (loo, rows, i);
      }
}

static void
add_pareto (IkResult *part, const IkIntervalFit *fit, const IkStudy *study, const GArray *sample)
{
  const IkLoo *loo = fit->loo;
  g_autoptr (GArray) highest = ik_rows_new_all (study->design->n_rows);
  IkColumn column = ik_column_make (&(IkField){ "pareto_k", N_ ("Pareto k"), IK_COLUMN_NUMBER, 2 });
  IkFigure *figure = ik_figure_new (1, 15);
  IkPanel *panel = ik_figure_add_panel (figure, NULL, _ ("Interval (ms, log scale)"));
  GArray *columns;
  double low = INFINITY, high = 0;

  g_array_sort_with_data (highest, compare_highest_first, (void *) loo);
  g_array_set_size (highest, MIN (highest->len, N_LISTED));
  columns = ik_study_identify_rows (study, highest);
  for (size_t i = 0; i < highest->len; i++)
    ik_column_append_number (&column, get_k (loo, highest, i));
  ik_columns_add (columns, column);

  for (size_t i = 0; i < study->design->n_values; i++)
    {
      low = fmin (low, study->design->interval_ms[i]);
      high = fmax (high, study->design->interval_ms[i]);
    }
  panel->x.logarithmic = TRUE;
  panel->y.title = g_strdup (_ ("Pareto k"));
  add_points (panel, loo, sample, get_k (loo, highest, highest->len - 1), 0);
  add_points (panel, loo, highest, INFINITY, 1);
  add_level (panel, low, high, loo->k_limit);
  ik_result_add (
      part,
      (IkItem){ "pareto-k", _ ("Influence of single intervals"),
                _ ("The 20 intervals with the highest Pareto k, over a sample of the rest. Above "
                   "the dashes, one interval sways the fit: check it for a logging error."),
                IK_ITEM_FOLDED, .figure = figure });
  ik_result_add (part,
                 (IkItem){ "pareto-k", _ ("Most influential intervals"),
                           _ ("Rows count from 1 in the data, with those that were left out."),
                           IK_ITEM_FOLDED, ik_fit_table_new (fit, columns) });
}

gboolean
ik_loo_checks_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study, guint64 seed,
                    IkWork *work, GError **error)
{
  g_autoptr (GArray) sample = sample_rows (study->design, seed);

  if (!add_pit (part, fit, study, sample, work, error))
    return FALSE;
  if (fit->loo != NULL)
    add_pareto (part, fit, study, sample);
  return TRUE;
}
