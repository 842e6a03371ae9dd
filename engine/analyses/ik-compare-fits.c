/* The models of separate analyses, in one LOO table. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-comparison.h"
#include "analyses/ik-fit-rows.h"
#include "base/ik-text.h"
#include "table/ik-reshape.h"

enum
{
  ASK,
  REFIT,
  SIDE_BY_SIDE
};

static const IkChoice remedies[] = {
  [ASK] = { "ask", N_ ("By LOO") },
  [REFIT] = { "refit", N_ ("Refit on Shared Rows") },
  [SIDE_BY_SIDE] = { "side-by-side", N_ ("Set Side by Side") },
  { NULL },
};

static const IkSetting settings[] = {
  { .name = "fits",
    .title = N_ ("Fits"),
    .help = N_ ("The analyses whose models are compared"),
    .type = IK_SETTING_FITS },
  { .name = "other-rows",
    .title = N_ ("Compare"),
    .help =
        N_ ("LOO compares fits of the same intervals. Others can be refitted on those that they "
            "share, or be shown beside each other as separate data sets"),
    .type = IK_SETTING_CHOICE,
    .initial = "ask",
    .choices = remedies,
    .answers = IK_ERROR_ASK_ROWS },
  { NULL },
};

static GPtrArray *
list_scores (const GArray *fits, GError **error)
{
  g_autoptr (GPtrArray) scores = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_table_unref);

  for (size_t i = 0; i < fits->len; i++)
    {
      IkTable *table = ik_fit_tabulate_scores (&g_array_index (fits, IkAnalysis, i), error);

      if (table == NULL)
        return NULL;
      g_ptr_array_add (scores, table);
    }
  return g_steal_pointer (&scores);
}

static char *
spell_counts (const GArray *fits, const GPtrArray *scores)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < fits->len; i++)
    {
      g_autofree char *n = ik_format_fixed ((double) ik_table_get_n_rows (scores->pdata[i]), 0);

      g_string_append_printf (g_string_append (text, i > 0 ? "; " : ""), _ ("%s in “%s”"), n,
                              g_array_index (fits, IkAnalysis, i).title);
    }
  return g_string_free (text, FALSE);
}

static double
get_number (const IkTable *table, const char *name, size_t row)
{
  const IkColumn *column = ik_table_find_numbers (table, name, NULL);

  return column != NULL ? ik_column_get_number (column, row) : NAN;
}

static const char *
get_label (const IkTable *table, const char *name, size_t row)
{
  const IkColumn *column = ik_table_find_column (table, name, NULL);

  return column != NULL ? ik_column_get_label (column, row) : NULL;
}

/* Takes the diagnostics of @model from a fit's LOO table, which has a row for each repeat. */
static void
enter (GArray *contenders, const IkAnalysis *fit, const char *model, IkLoo *loo)
{
  const IkItem *item = ik_result_find_table (fit->result, "loo");
  IkContender contender = { .loo = loo, .reliable = TRUE };
  const char *title = model;

  for (size_t row = 0; item != NULL && row < ik_table_get_n_rows (item->table); row++)
    if (g_strcmp0 (get_label (item->table, "model", row), model) == 0)
      {
        title = get_label (item->table, "description", row);
        loo->p_loo += get_number (item->table, "p_loo", row);
        loo->highest_k = fmax (loo->highest_k, get_number (item->table, "max_pareto_k", row));
        loo->n_high_k += (size_t) fmax (0, get_number (item->table, "n_high_pareto_k", row));
        contender.reliable &= g_strcmp0 (get_label (item->table, "reliable", row), "yes") == 0;
      }
  contender.name = g_strdup_printf ("%s: %s", fit->title, model);
  contender.title = g_strdup_printf ("%s (%s)", title, fit->title);
  g_array_append_val (contenders, contender);
}

static gboolean
rank (IkResult *result, const GArray *fits, const GPtrArray *scores, const GPtrArray *orders,
      GError **error)
{
  size_t n = ((GArray *) orders->pdata[0])->len;
  g_autofree double *weights = g_new (double, n);
  IkDesign rows = { .n_rows = n, .n_values = n, .weight = weights };
  g_autoptr (GArray) contenders = ik_contenders_new ();

  for (size_t i = 0; i < n; i++)
    weights[i] = 1;
  for (size_t i = 0; i < fits->len; i++)
    for (size_t c = 1; c < ik_table_get_n_columns (scores->pdata[i]); c++)
      {
        const IkAnalysis *fit = &g_array_index (fits, IkAnalysis, i);
        g_auto (IkColumn) elpd =
            ik_column_take (ik_table_get_column (scores->pdata[i], c), orders->pdata[i]);
        g_autoptr (IkLoo) loo =
            elpd.numbers != NULL
                ? ik_loo_new_from_scores (&rows, &g_array_index (elpd.numbers, double, 0))
                : NULL;

        if (loo != NULL && !isnan (loo->elpd.value))
          enter (contenders, fit, elpd.field.name, g_steal_pointer (&loo));
        else
          ik_result_warn (result,
                          _ ("In “%s”, not every repeat has the model %s, so it is left out."),
                          fit->title, elpd.field.name);
      }
  if (contenders->len == 0)
    return ik_fail (error, IK_ERROR_DATA, _ ("No model was fitted to all of these intervals."));
  ik_comparison_fill (result, contenders);
  ik_result_explain (result, _ ("The fits were paired interval by interval. A repeated analysis "
                                "counted as one model of all its intervals."));
  return TRUE;
}

static GArray *
refit (IkResult *result, const GArray *fits, const GPtrArray *tables, size_t n_shared,
       const char *counts, IkProgress *progress, GError **error)
{
  g_autoptr (GArray) refits = ik_analyses_new ();
  g_autofree char *n = ik_format_fixed ((double) n_shared, 0);

  ik_result_note (result, _ ("The models were refitted on the %s intervals that all share, of %s."),
                  n, counts);
  ik_result_explain (
      result, _ ("The models were refitted on the %s intervals that all analyses shared."), n);
  for (size_t i = 0; i < fits->len; i++)
    {
      const IkAnalysis *fit = &g_array_index (fits, IkAnalysis, i);
      g_autoptr (IkDataset) data =
          ik_dataset_new (tables->pdata[i], fit->data->from_logs, fit->data->methods,
                          (const char *const *) fit->data->warnings);
      g_autoptr (IkResult) again = NULL;

      ik_progress_begin_repeat (progress, fit->title);
      again = ik_kind_run (&ik_kind_fit, fit->settings, data, progress, error);
      if (again == NULL)
        return NULL;
      ik_analyses_add (refits, fit->title, fit->settings, data, again);
    }
  return g_steal_pointer (&refits);
}

static void
set_side_by_side (IkResult *result, const GArray *fits)
{
  /* Without the fit's own summary, which takes writers of one name for the same person. */
  const IkKind tables_alone = { .side_by_side = ik_kind_fit.side_by_side };

  for (size_t i = 0; i < fits->len; i++)
    {
      const IkAnalysis *fit = &g_array_index (fits, IkAnalysis, i);

      if (!fit->result->items_lead)
        g_ptr_array_add (result->parts, ik_result_copy (fit->result, fit->title, fit->title));
      for (size_t j = 0; fit->result->items_lead && j < fit->result->parts->len; j++)
        {
          const IkResult *repeat = fit->result->parts->pdata[j];
          g_autofree char *title = g_strdup_printf ("%s: %s", fit->title, repeat->title);

          g_ptr_array_add (result->parts, ik_result_copy (repeat, title, title));
        }
    }
  ik_result_note (result,
                  _ ("Each analysis stands on its own intervals. Compare the differences in "
                     "elpd within one, and never the elpd of one with another’s."));
  ik_kind_sum_up (&tables_alone, result, "analysis");
  g_free (result->headline);
  result->headline = g_strdup_printf (_ ("%u analyses, side by side."), result->parts->len);
}

static gboolean
compare (IkResult *result, const GArray *fits, size_t remedy, IkProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) scores = list_scores (fits, error);
  g_autoptr (GPtrArray) orders = scores != NULL ? ik_fits_pair_rows (fits, scores, TRUE) : NULL;
  g_autoptr (GPtrArray) marked = NULL;
  g_autoptr (GArray) refits = NULL;
  g_autofree char *counts = NULL;
  size_t n_shared;

  if (scores == NULL)
    return FALSE;
  if (orders == NULL && (orders = ik_fits_pair_rows (fits, scores, FALSE)) != NULL)
    ik_result_warn (
        result,
        _ ("These data differ in their labels, so a writer’s intervals of equal length were paired "
           "in their order. The SEs of differences hold only if the rows are in the same order."));
  if (orders != NULL)
    return rank (result, fits, scores, orders, error);
  counts = spell_counts (fits, scores);
  marked = ik_fits_mark_shared_rows (fits, scores, &n_shared);
  if (n_shared == 0)
    return ik_fail (
        error, IK_ERROR_ASK_ROWS,
        _ ("These are fits of different data (%s), which can only be set side by side."), counts);
  if (remedy == REFIT)
    {
      refits = refit (result, fits, marked, n_shared, counts, progress, error);
      return refits != NULL && compare (result, refits, ASK, progress, error);
    }
  return ik_fail (
      error, IK_ERROR_ASK_ROWS,
      _ ("LOO cannot compare fits of different intervals, and these are not the same: %s."),
      counts);
}

static IkResult *
combine (const IkSettings *values, const GArray *fits, IkProgress *progress, GError **error)
{
  g_autoptr (IkResult) result = ik_result_new (NULL, _ (ik_kind_compare_fits.title));
  size_t remedy = ik_settings_get_choice (values, "other-rows");

  if (fits->len < 2)
    {
      ik_fail (error, IK_ERROR_SETTING,
               _ ("Choose two fits or more. To make a second, duplicate an analysis of interval "
                  "models and change its settings."));
      return NULL;
    }
  if (fits->len < g_strv_length ((GStrv) ik_settings_get_list (values, "fits")))
    ik_result_warn (result, _ ("A chosen fit has been deleted, and is left out."));
  for (size_t i = 0; i < fits->len; i++)
    if (g_array_index (fits, IkAnalysis, i).data->warnings[0] != NULL)
      ik_result_warn (result, _ ("The data of “%s” have warnings."),
                      g_array_index (fits, IkAnalysis, i).title);
  if (remedy == SIDE_BY_SIDE)
    set_side_by_side (result, fits);
  else if (!compare (result, fits, remedy, progress, error))
    return NULL;
  return g_steal_pointer (&result);
}

const IkKind ik_kind_compare_fits = {
  .name = "compare-fits",
  .title = N_ ("Comparison of fits"),
  .settings = settings,
  .takes_data = TRUE,
  .combine = combine,
};
