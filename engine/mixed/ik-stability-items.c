/* The tables and figures of a stability analysis. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "mixed/ik-estimate-grid.h"
#include "mixed/ik-stability.h"
#include "stats/ik-order.h"
#include "table/ik-reshape.h"

#define COUNT_FIELD(name, title)                                                                   \
  {                                                                                                \
    name, title, IK_COLUMN_NUMBER, 0                                                               \
  }

static IkField
make_cohort_field (const IkStability *self)
{
  g_autoptr (GString) title = g_string_new (NULL);

  for (size_t i = 0; i < self->measures->columns->len; i++)
    g_string_append_printf (title, i > 0 ? ":%s" : "%s",
                            ((const IkColumn *) self->measures->columns->pdata[i])->field.name);
  return (IkField){ "cohort", title->len > 0 ? ik_text_intern (title->str) : NULL,
                    .flags = IK_COLUMN_ORDERED
                             | (self->cohorts[0].name != NULL ? 0 : IK_COLUMN_FILE_ONLY) };
}

static const char *
spell_fit (const IkRemlFit *fit)
{
  if (fit->state == IK_FITTED)
    return fit->icc > 0 ? "REML" : "zero";
  return isnan (fit->icc) ? NULL : "ANOVA";
}

/* Appends the row of the data that stands for each row of the table to @sources. */
static void
push_cohort (const IkStability *self, const IkCohort *cohort, IkTable *table, GArray *sources)
{
  static const char *const bands[IK_N_BANDS + 1] = { "poor", "fair", "moderate", "high", NULL };
  size_t n = self->measures->features->len;
  g_autofree double *keys = g_new0 (double, n);
  g_autofree size_t *order = NULL;

  for (size_t i = 0; i < n; i++)
    keys[i] = -cohort->fits[i].icc;
  order = ik_repeated_measures_order (self->measures, keys);
  for (size_t i = 0; i < n; i++)
    {
      const IkRemlFit *fit = &cohort->fits[order[i]];

      ik_table_push_text (table, ik_repeated_measures_name_feature (self->measures, order[i]));
      ik_table_push_text (table, cohort->name);
      ik_table_push_text (table, self->measures->families[order[i]]);
      IK_TABLE_PUSH_NUMBERS (table, fit->icc, fit->lower, fit->upper);
      ik_table_push_text (table, bands[ik_band_of (fit->icc)]);
      ik_table_push_text (table, spell_fit (fit));
      IK_TABLE_PUSH_NUMBERS (table, ik_stability_count_sessions_needed (self, fit->icc),
                             fit->var_writer, fit->var_residual, (double) fit->n_writers,
                             (double) fit->n_rows, fit->criterion);
      ik_table_push_text (table, ik_fit_state_get_reason (fit->state));
      g_array_append_vals (sources, cohort->rows->data, 1);
    }
}

/* Scripts find a cohort by the columns that make it. */
static IkTable *
add_cohort_columns (const IkStability *self, const IkTable *table, const GArray *sources)
{
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (table, i)));
  for (size_t f = 0; f < self->measures->columns->len; f++)
    {
      const char *name = ((const IkColumn *) self->measures->columns->pdata[f])->field.name;
      const IkFactor *factor = self->measures->factors->pdata[f];
      IkColumn column;

      if (ik_table_find_column (table, name, NULL) != NULL)
        continue;
      column = ik_column_make (&(IkField){ name, .flags = IK_COLUMN_FILE_ONLY });
      for (size_t i = 0; i < sources->len; i++)
        ik_column_append_text (
            &column, factor->levels->pdata[factor->codes[g_array_index (sources, guint32, i)]]);
      ik_columns_add (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

static IkTable *
tabulate_iccs (const IkStability *self)
{
  const IkField fields[] = {
    { "feature", N_ ("Feature"), .flags = IK_COLUMN_HEADING },
    make_cohort_field (self),
    ik_repeated_measures_make_family_field (self->measures),
    { "icc", N_ ("ICC"), IK_COLUMN_NUMBER, 2, IK_COLUMN_BOUNDED },
    { "lower", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "upper", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "band", N_ ("Band") },
    { "fit", N_ ("Fit") },
    COUNT_FIELD ("sessions_needed", N_ ("Needs")),
    { "var_writer", N_ ("σ² writer"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "var_residual", N_ ("σ² residual"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    COUNT_FIELD ("n_writers", N_ ("Writers")),
    { "n_sessions", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "reml_criterion", NULL, IK_COLUMN_NUMBER, 2, IK_COLUMN_FILE_ONLY },
    { "not_fitted", .flags = IK_COLUMN_FILE_ONLY },
  };
  g_autoptr (IkTable) table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GArray) sources = ik_rows_new (0);

  for (size_t c = 0; c < self->n_cohorts; c++)
    push_cohort (self, &self->cohorts[c], table, sources);
  return add_cohort_columns (self, table, sources);
}

/* The paper's Table 1, with the counts that it gives beside its Tables 2 to 5. */
static IkTable *
tabulate_cohorts (const IkStability *self)
{
  const IkField fields[] = {
    make_cohort_field (self),
    COUNT_FIELD ("n_writers", N_ ("Writers")),
    COUNT_FIELD ("n_sessions", N_ ("Sessions")),
    COUNT_FIELD ("n_left_out", N_ ("Left out")),
    COUNT_FIELD ("high", N_ ("High")),
    COUNT_FIELD ("moderate", N_ ("Moderate")),
    COUNT_FIELD ("fair", N_ ("Fair")),
    COUNT_FIELD ("poor", N_ ("Poor")),
    COUNT_FIELD ("at_zero", N_ ("At zero")),
    COUNT_FIELD ("no_estimate", N_ ("No estimate")),
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t c = 0; c < self->n_cohorts; c++)
    {
      const IkCohort *cohort = &self->cohorts[c];
      IkBandCounts counts = ik_stability_count (self, cohort);

      ik_table_push_text (table, cohort->name);
      IK_TABLE_PUSH_NUMBERS (table, (double) cohort->n_writers, (double) cohort->n_sessions,
                             (double) (cohort->rows->len - cohort->n_sessions));
      for (size_t band = IK_N_BANDS; band-- > 0;)
        ik_table_push_number (table, (double) counts.in_band[band]);
      IK_TABLE_PUSH_NUMBERS (table, (double) counts.n_zero,
                             (double) (self->measures->features->len - counts.n_estimated));
    }
  return table;
}

static IkTable *
tabulate_families (const IkStability *self)
{
  const IkRepeatedMeasures *measures = self->measures;
  const IkField fields[] = {
    { "family", N_ ("Family"), .flags = IK_COLUMN_HEADING },
    make_cohort_field (self),
    COUNT_FIELD ("n_features", N_ ("Features")),
    { "median_icc", N_ ("Median ICC"), IK_COLUMN_NUMBER, 2 },
    { "lowest_icc", N_ ("Lowest"), IK_COLUMN_NUMBER, 2 },
    { "highest_icc", N_ ("Highest"), IK_COLUMN_NUMBER, 2 },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autofree double *iccs = g_new0 (double, measures->features->len);

  for (size_t f = 0; f < measures->family_names->len; f++)
    for (size_t c = 0; c < self->n_cohorts; c++)
      {
        size_t n = 0;

        for (size_t i = 0; i < measures->features->len; i++)
          if (measures->families[i] == measures->family_names->pdata[f]
              && !isnan (self->cohorts[c].fits[i].icc))
            iccs[n++] = self->cohorts[c].fits[i].icc;
        ik_sort (iccs, n);
        ik_table_push_text (table, measures->family_names->pdata[f]);
        ik_table_push_text (table, self->cohorts[c].name);
        IK_TABLE_PUSH_NUMBERS (table, (double) n, ik_quantile (iccs, n, 0.5),
                               ik_quantile (iccs, n, 0), ik_quantile (iccs, n, 1));
      }
  return table;
}

/* The paper's Tables 2 to 5. */
static void
add_above_zero (const IkStability *self, size_t index, const IkTable *iccs, IkResult *result)
{
  const IkCohort *cohort = &self->cohorts[index];
  const IkColumn *icc = ik_table_find_column (iccs, "icc", NULL);
  guint32 n = self->measures->features->len;
  size_t n_zero = ik_stability_count (self, cohort).n_zero;
  g_autoptr (GArray) rows = ik_rows_new (n);
  g_autofree char *name = g_strjoin ("-", "above-zero", cohort->name, NULL),
                  *title = cohort->name != NULL
                               ? g_strdup_printf (_ ("ICCs above zero in %s"), cohort->name)
                               : g_strdup (_ ("ICCs above zero")),
                  *caption =
                      g_strdup_printf (ngettext ("%zu other feature has an ICC of 0.",
                                                 "%zu other features have an ICC of 0.", n_zero),
                                       n_zero);

  for (guint32 row = (guint32) index * n; row < (index + 1) * n; row++)
    if (ik_column_get_number (icc, row) > 0)
      g_array_append_val (rows, row);
  if (rows->len > 0)
    ik_result_add (result,
                   (IkItem){ name, title, caption, IK_ITEM_FOLDED, ik_table_take (iccs, rows) });
}

static void
add_figures (const IkTable *iccs, IkResult *result)
{
  g_autoptr (IkEstimateGrid) grid = ik_estimate_grid_new (
      iccs, &(IkGridColumns){ "cohort", "icc", "lower", "upper", "fit", "REML" });
  const IkGridStripe stripes[] = {
    { _ ("Poor"), 0, ik_band_limits[0], IK_INK_MUTED },
    { _ ("Fair"), ik_band_limits[0], ik_band_limits[1], 3 },
    { _ ("Moderate"), ik_band_limits[1], ik_band_limits[2], 2 },
    { _ ("High"), ik_band_limits[2], 1, 0 },
  };
  IkGridLook look = { _ ("ICC"),
                      0,
                      1,
                      stripes,
                      G_N_ELEMENTS (stripes),
                      { _ ("Above zero"), _ ("At zero") },
                      .odd_mark = "ANOVA",
                      .odd_key = _ ("By ANOVA"),
                      .pale_note = _ ("An ANOVA estimate has no colour") };

  if (grid == NULL)
    return;
  ik_estimate_grid_add_ranges (
      grid, &look,
      (IkItem){ "forest", _ ("Stability of each feature"),
                _ ("Lines are 95% intervals. The stripes are the bands of stability.") },
      result);
  ik_estimate_grid_add_heat_map (
      grid, &look,
      (IkItem){ "heat-map", _ ("Features by cohorts"),
                _ ("A gap has no estimate. An ANOVA estimate has no colour."),
                ik_estimate_grid_get_n_columns (grid) > 1 ? IK_ITEM_SHOWN : IK_ITEM_FOLDED },
      result);
}

void
ik_stability_add_items (const IkStability *self, IkResult *result)
{
  IkTable *iccs = tabulate_iccs (self);
  g_autofree char *reliability = ik_format_fixed (self->reliability, 2);
  g_autofree char *caption = g_strdup_printf (
      _ ("The share of variance that lies between writers, with its 95%% interval. “Needs” is the "
         "number of sessions whose mean would have a reliability of %s."),
      reliability);

  ik_result_add (result, (IkItem){ "cohorts", _ ("Writers, sessions and stability"),
                                   _ ("The sessions that were used and left out, and the number of "
                                      "features in each band. Those at zero count as poor."),
                                   .table = tabulate_cohorts (self) });
  add_figures (iccs, result);
  ik_result_add (result, (IkItem){ "icc", _ ("Intraclass correlations"), caption, .table = iccs });
  if (self->measures->family_names->len > 0)
    ik_result_add (result, (IkItem){ "families", _ ("Stability by family"), NULL,
                                     self->measures->by_family ? IK_ITEM_SHOWN : IK_ITEM_FOLDED,
                                     tabulate_families (self) });
  for (size_t c = 0; c < self->n_cohorts; c++)
    add_above_zero (self, c, iccs, result);
}

void
ik_stability_sum_up (IkResult *whole, const char *label_name)
{
  ik_result_stack_parts (whole, "cohorts", label_name, IK_ITEM_SHOWN);
  add_figures (ik_result_stack_parts (whole, "icc", label_name, IK_ITEM_FOLDED), whole);
}
