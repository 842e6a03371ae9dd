#include "config.h"

#include "analyses/ik-fit-estimates.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-quantity.h"
#include "base/ik-text.h"

typedef struct
{
  IkSummary of[IK_N_QUANTITIES];
} Estimates;

/* At a lag of 0 only times change. */
static gboolean
is_tabulated (const IkIntervalFit *fit, IkQuantity quantity, gboolean at_mean_lag)
{
  return ik_quantity_applies (quantity, &fit->layout)
         && (at_mean_lag || quantity <= IK_QUANTITY_SLOWDOWN);
}

static Estimates *
estimate_cells (const IkIntervalFit *fit, gboolean at_mean_lag)
{
  Estimates *cells = g_new0 (Estimates, fit->layout.design->n_cells);

  for (size_t k = 0; k < fit->layout.design->n_cells; k++)
    for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
      if (is_tabulated (fit, q, at_mean_lag))
        {
          g_autofree double *draws = ik_quantity_dup_draws (q, fit, k, at_mean_lag);

          cells[k].of[q] = ik_describe (draws, fit->posterior->n_chains * fit->posterior->n_draws);
        }
  return cells;
}

static char *
spell (const Estimates *estimates, IkQuantity quantity)
{
  const IkSummary *summary = &estimates->of[quantity];
  double scale = quantity == IK_QUANTITY_HESITATION ? 100 : 1;
  int decimals = quantity == IK_QUANTITY_HESITATION && summary->mean < 0.01 ? 1 : 0;
  g_autofree char *mean = ik_format_fixed (scale * summary->mean, decimals);
  g_autofree char *lower = ik_format_fixed (scale * summary->lower, decimals);
  g_autofree char *upper = ik_format_fixed (scale * summary->upper, decimals);

  /* Translators: an estimate and its interval. Some spaces are no-break spaces. */
  return g_strdup_printf (quantity == IK_QUANTITY_HESITATION ? _ ("%s%% [%s, %s]")
                                                             : _ ("%s ms [%s, %s]"),
                          mean, lower, upper);
}

static char *
write_headline (const IkIntervalFit *fit, const Estimates *cells)
{
  const IkDesign *design = fit->layout.design;
  IkQuantity leading = fit->model.mixture ? IK_QUANTITY_HESITATION : IK_QUANTITY_INTERVAL;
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
  if (!fit->model.mixture && !fit->model.beta_by_cell)
    return g_strdup_printf (_ ("This model gives all conditions one speed, so it cannot compare "
                               "them. In “%s”, the typical interval was %s."),
                            design->cell_names[top], highest);
  if (!fit->model.mixture)
    return g_strdup_printf (_ ("Typical intervals ranged from %s for “%s” to %s for “%s”."), lowest,
                            design->cell_names[bottom], highest, design->cell_names[top]);

  interval = spell (&cells[top], IK_QUANTITY_INTERVAL);
  slowdown = spell (&cells[top], IK_QUANTITY_SLOWDOWN);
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
tabulate (const IkIntervalFit *fit, const Estimates *cells, gboolean at_mean_lag)
{
  const IkDesign *design = fit->layout.design;
  static const IkField leading[] = { { "cell", N_ ("Condition"), .flags = IK_COLUMN_ORDERED },
                                     { "n", N_ ("Intervals"), IK_COLUMN_NUMBER } };
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (IkField));
  IkTable *table;

  g_array_append_vals (fields, leading, G_N_ELEMENTS (leading));
  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    if (is_tabulated (fit, q, at_mean_lag))
      g_array_append_vals (fields, ik_quantity_get_fields (q, &fit->model), 3);
  /* It is the same in every cell, and the screen has it among the parameters. */
  if (is_tabulated (fit, IK_QUANTITY_AUTOCORRELATION, at_mean_lag))
    g_array_index (fields, IkField, fields->len - 3).flags = IK_COLUMN_FILE_ONLY;
  g_array_append_vals (fields, &(IkField) IK_RELIABLE_FIELD, 1);
  table = ik_table_new ((const void *) fields->data, fields->len);
  for (size_t k = 0; k < design->n_cells; k++)
    {
      ik_table_push_text (table, design->cell_names[k]);
      ik_table_push_number (table, ik_design_get_cell (design, k).n_rows);
      for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
        if (is_tabulated (fit, q, at_mean_lag))
          ik_table_push_bounded (table, &cells[k].of[q]);
      ik_table_push_text (table, ik_fit_spell_reliable (fit));
    }
  return table;
}

/* A fluent interval that all cells share has nothing to show. */
static IkFigure *
plot (const IkIntervalFit *fit, const Estimates *cells)
{
  const IkDesign *design = fit->layout.design;
  size_t end = 1 + (fit->model.mixture ? IK_QUANTITY_HESITATION : IK_QUANTITY_INTERVAL);
  size_t first = fit->model.beta_by_cell ? IK_QUANTITY_INTERVAL : IK_QUANTITY_SLOWDOWN;
  IkFigure *figure = ik_figure_new (end - first, ik_figure_fit_categories (design->n_cells));

  for (size_t q = first; q < end; q++)
    {
      IkPanel *panel =
          ik_figure_add_panel (figure, NULL, _ (ik_quantity_get_fields (q, &fit->model)->title));

      panel->y.categories = g_strdupv (design->cell_names);
      panel->y.unlabelled = q > first;
      panel->x.low = q == IK_QUANTITY_INTERVAL ? NAN : 0;
      panel->x.high = q == IK_QUANTITY_HESITATION ? 1 : NAN;
      for (size_t k = 0; k < design->n_cells; k++)
        ik_panel_add_range (panel, ik_quantity_get_ink (q), k, cells[k].of[q].mean,
                            cells[k].of[q].lower, cells[k].of[q].upper);
    }
  return figure;
}

static void
add_lag_0 (IkResult *part, const IkIntervalFit *fit)
{
  g_autofree Estimates *cells = estimate_cells (fit, FALSE);

  ik_result_explain (part, _ ("Times in ms were evaluated at the mean lag of each condition."));
  ik_result_add (
      part, (IkItem){ "estimates-lag-0", _ ("Estimates at lag 0"),
                      _ ("The values that the copy paper prints. A lag of 0 is a previous interval "
                         "of 1 ms, so unlike those at the mean lag they are not typing speeds."),
                      .table = tabulate (fit, cells, FALSE) });
}

static char *
write_caption (const IkIntervalFit *fit)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) sentences = NULL;

  g_strv_builder_add (builder, _ ("Posterior means and 95% intervals for a typical writer."));
  if (fit->model.mixture)
    g_strv_builder_add (builder,
                        _ ("The slowdown is what a hesitation adds to a fluent interval."));
  if (fit->layout.size[IK_BLOCK_PHI] > 0)
    g_strv_builder_add (builder, _ ("Times are at the mean lag."));
  if (fit->layout.size[IK_BLOCK_B] > 0)
    g_strv_builder_add (builder, _ ("Covariates are at their means."));
  sentences = g_strv_builder_end (builder);
  return g_strjoinv (" ", sentences);
}

void
ik_fit_estimates_fill (IkResult *part, const IkIntervalFit *fit)
{
  g_autofree Estimates *cells = estimate_cells (fit, TRUE);
  g_autofree char *caption = write_caption (fit);

  part->headline = write_headline (fit, cells);
  ik_result_add (part, (IkItem){ "estimates", _ ("Estimates"), caption,
                                 .table = tabulate (fit, cells, TRUE) });
  if (fit->layout.design->n_cells > 1)
    ik_result_add (part, (IkItem){ "estimates", _ ("Estimates by condition"),
                                   _ ("Dots are posterior means, and lines are 95% intervals."),
                                   .figure = plot (fit, cells) });
  if (fit->layout.size[IK_BLOCK_PHI] > 0)
    add_lag_0 (part, fit);
}
