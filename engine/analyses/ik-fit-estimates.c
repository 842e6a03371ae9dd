#include "config.h"

#include "analyses/ik-fit-estimates.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"

typedef enum
{
  INTERVAL,
  SLOWDOWN,
  HESITATION,
  N_QUANTITIES
} Quantity;

typedef struct
{
  IkSummary of[N_QUANTITIES];
  double n_rows;
} Estimates;

static const IkField mixture_fields[] = {
  IK_BOUNDED_FIELDS ("fluent_ms", N_ ("Fluent interval (ms)"), 0),
  IK_BOUNDED_FIELDS ("slowdown_ms", N_ ("Slowdown (ms)"), 0),
  IK_BOUNDED_FIELDS ("hesitation_probability", N_ ("Hesitation probability"), 2),
};
static const IkField logged_fields[] = { IK_BOUNDED_FIELDS ("median_ms",
                                                            N_ ("Median interval (ms)"), 0) };
static const IkField plain_fields[] = { IK_BOUNDED_FIELDS ("mean_ms", N_ ("Mean interval (ms)"),
                                                           0) };

static size_t
count_quantities (const IkIntervalModel *model)
{
  return model->mixture ? N_QUANTITIES : 1;
}

/* Three for each quantity. */
static const IkField *
get_fields (const IkIntervalModel *model)
{
  if (model->mixture)
    return mixture_fields;
  return model->logged ? logged_fields : plain_fields;
}

static double *
dup_draws (const IkIntervalFit *fit, IkBlock block, size_t cell)
{
  return ik_trace_dup_draws (fit->posterior->trace,
                             ik_interval_layout_locate (&fit->layout, block, cell),
                             fit->posterior->n_draws);
}

static void
estimate_cell (const IkIntervalFit *fit, size_t cell, Estimates *estimates)
{
  size_t n = fit->posterior->n_chains * fit->posterior->n_draws;
  g_autofree double *interval = dup_draws (fit, IK_BLOCK_BETA, cell);
  g_autofree double *slowdown = NULL;

  for (size_t s = 0; s < n && fit->model.logged; s++)
    interval[s] = exp (interval[s]);
  estimates->of[INTERVAL] = ik_describe (interval, n);
  if (!fit->model.mixture)
    return;
  slowdown = dup_draws (fit, IK_BLOCK_DELTA, cell);
  for (size_t s = 0; s < n; s++)
    slowdown[s] = interval[s] * expm1 (slowdown[s]);
  estimates->of[SLOWDOWN] = ik_describe (slowdown, n);
  estimates->of[HESITATION] =
      fit->posterior->summaries[ik_interval_layout_locate (&fit->layout, IK_BLOCK_THETA, cell)];
}

static char *
spell (const Estimates *estimates, Quantity quantity)
{
  const IkSummary *summary = &estimates->of[quantity];
  double scale = quantity == HESITATION ? 100 : 1;
  int decimals = quantity == HESITATION && summary->mean < 0.01 ? 1 : 0;
  g_autofree char *mean = ik_format_fixed (scale * summary->mean, decimals);
  g_autofree char *lower = ik_format_fixed (scale * summary->lower, decimals);
  g_autofree char *upper = ik_format_fixed (scale * summary->upper, decimals);

  /* Translators: an estimate and its interval. Some spaces are no-break spaces. */
  return g_strdup_printf (quantity == HESITATION ? _ ("%s%% [%s, %s]") : _ ("%s ms [%s, %s]"), mean,
                          lower, upper);
}

static char *
write_headline (const IkIntervalFit *fit, const Estimates *cells)
{
  const IkDesign *design = fit->layout.design;
  Quantity leading = fit->model.mixture ? HESITATION : INTERVAL;
  g_autofree char *highest = NULL, *lowest = NULL, *interval = NULL, *slowdown = NULL;
  size_t top = 0, bottom = design->n_cells - 1;

  for (size_t k = 0; k < design->n_cells; k++)
    {
      top = cells[k].of[leading].mean > cells[top].of[leading].mean ? k : top;
      bottom = cells[k].of[leading].mean < cells[bottom].of[leading].mean ? k : bottom;
    }
  highest = spell (&cells[top], leading);
  lowest = spell (&cells[bottom], leading);
  if (!fit->model.mixture && design->n_cells == 1)
    return g_strdup_printf (_ ("The typical interval was %s."), highest);
  if (!fit->model.mixture)
    return g_strdup_printf (_ ("Typical intervals ranged from %s for “%s” to %s for “%s”."), lowest,
                            design->cell_names[bottom], highest, design->cell_names[top]);

  interval = spell (&cells[top], INTERVAL);
  slowdown = spell (&cells[top], SLOWDOWN);
  if (design->n_cells == 1)
    return g_strdup_printf (_ ("Writers hesitated in %s of intervals. A fluent interval took %s, "
                               "and a hesitation added %s."),
                            highest, interval, slowdown);
  return g_strdup_printf (
      _ ("Writers hesitated in %s of “%s” intervals and in %s of “%s” intervals. For “%s”, a "
         "fluent interval took %s, and a hesitation added %s."),
      highest, design->cell_names[top], lowest, design->cell_names[bottom], design->cell_names[top],
      interval, slowdown);
}

static IkTable *
tabulate (const IkIntervalFit *fit, const Estimates *cells)
{
  static const IkField leading[] = { { "cell", N_ ("Condition"), .flags = IK_COLUMN_ORDERED },
                                     { "n", N_ ("Intervals"), IK_COLUMN_NUMBER } };
  static const IkField reliable = { "reliable", .flags = IK_COLUMN_FILE_ONLY };
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (IkField));
  IkTable *table;

  g_array_append_vals (fields, leading, G_N_ELEMENTS (leading));
  g_array_append_vals (fields, get_fields (&fit->model), 3 * count_quantities (&fit->model));
  g_array_append_val (fields, reliable);
  table = ik_table_new ((const void *) fields->data, fields->len);
  for (size_t k = 0; k < fit->layout.design->n_cells; k++)
    {
      ik_table_push_text (table, fit->layout.design->cell_names[k]);
      ik_table_push_number (table, cells[k].n_rows);
      for (size_t q = 0; q < count_quantities (&fit->model); q++)
        {
          ik_table_push_number (table, cells[k].of[q].mean);
          ik_table_push_number (table, cells[k].of[q].lower);
          ik_table_push_number (table, cells[k].of[q].upper);
        }
      ik_table_push_text (table, ik_posterior_is_reliable (fit->posterior) ? "yes" : "no");
    }
  return table;
}

/* A fluent interval that all cells share has nothing to show. */
static IkFigure *
plot (const IkIntervalFit *fit, const Estimates *cells)
{
  const IkDesign *design = fit->layout.design;
  size_t first = fit->model.beta_by_cell ? INTERVAL : SLOWDOWN;
  IkFigure *figure = ik_figure_new (count_quantities (&fit->model) - first,
                                    ik_figure_fit_categories (design->n_cells));

  for (size_t q = first; q < count_quantities (&fit->model); q++)
    {
      IkPanel *panel =
          ik_figure_add_panel (figure, NULL, _ (get_fields (&fit->model)[3 * q].title));

      panel->y.categories = g_strdupv (design->cell_names);
      panel->y.unlabelled = q > first;
      panel->x.low = q == INTERVAL ? NAN : 0;
      panel->x.high = q == HESITATION ? 1 : NAN;
      for (size_t k = 0; k < design->n_cells; k++)
        ik_panel_add_range (panel, q == INTERVAL ? 0 : 1, k, cells[k].of[q].mean,
                            cells[k].of[q].lower, cells[k].of[q].upper);
    }
  return figure;
}

void
ik_fit_estimates_fill (IkResult *part, const IkIntervalFit *fit)
{
  const IkDesign *design = fit->layout.design;
  const char *caption = fit->model.mixture
                            ? _ ("Posterior means and 95% intervals for a typical writer. The "
                                 "slowdown is what a hesitation adds to a fluent interval.")
                            : _ ("Posterior means and 95% intervals for a typical writer.");
  g_autofree Estimates *cells = g_new0 (Estimates, design->n_cells);

  for (size_t g = 0; g < design->n_groups; g++)
    cells[design->groups[g].cell].n_rows += design->groups[g].n_rows;
  for (size_t k = 0; k < design->n_cells; k++)
    estimate_cell (fit, k, &cells[k]);
  part->headline = write_headline (fit, cells);
  ik_result_add (part,
                 (IkItem){ "estimates", _ ("Estimates"), caption, .table = tabulate (fit, cells) });
  if (design->n_cells > 1)
    ik_result_add (part, (IkItem){ "estimates", _ ("Estimates by condition"),
                                   _ ("Dots are posterior means, and lines are 95% intervals."),
                                   .figure = plot (fit, cells) });
}
