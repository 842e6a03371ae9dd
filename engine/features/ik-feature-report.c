#include "config.h"

#include "features/ik-feature-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-factor.h"
#include "table/ik-reshape.h"

#define MOST_NAMED 5

static size_t
count_features (const IkFeaturePlan *plan)
{
  size_t n = 0;

  for (size_t i = 0; i < plan->features->len; i++)
    n += ik_feature_plan_get_feature (plan, i) != NULL;
  return n;
}

static char *
count_samples (const IkSamples *samples, size_t n)
{
  return ik_format_count (n, samples->are_parts ? ngettext ("%s part", "%s parts", n)
                                                : ngettext ("%s session", "%s sessions", n));
}

static char *
write_headline (const IkFeatureValues *values, const IkSamples *samples)
{
  /* Translators: as in "Measured 51 features in 22 sessions by 11 writers, from 9,000 presses." */
  static const char *const formats[] = {
    [IK_VALUES_ABSOLUTE] = N_ ("Measured %zu features in %s by %s, from %s."),
    [IK_VALUES_RELATIVE] =
        N_ ("Measured %zu features in %s by %s, from %s, relative to each writer’s baseline."),
    [IK_VALUES_BOTH] = N_ ("Measured %zu features in %s by %s, from %s, absolute and relative."),
  };
  size_t n_writers =
      ik_column_count_levels (ik_table_find_column (samples->labels, "writer", NULL));
  g_autofree char *writers =
      ik_format_count (n_writers, ngettext ("%s writer", "%s writers", n_writers));
  g_autofree char *rows = count_samples (samples, values->n_samples), *presses = NULL;
  size_t n_presses = 0;

  for (size_t i = 0; i < values->n_samples; i++)
    n_presses += values->counts[i].n_presses;
  presses = ik_format_count (n_presses, ngettext ("%s press", "%s presses", n_presses));
  return g_strdup_printf (_ (formats[values->plan.sort]), count_features (&values->plan), rows,
                          writers, presses);
}

static void
report_summary (IkResult *result, const IkFeatureValues *values)
{
  gboolean has_diagrams = values->plan.set->draw != NULL;
  const IkField fields[] = {
    { "feature", N_ ("Feature") },
    { "plain_name", N_ ("Plain name"), .flags = has_diagrams ? 0 : IK_COLUMN_FILE_ONLY },
    { "values", N_ ("Values"),
      .flags = values->plan.sort != IK_VALUES_BOTH ? IK_COLUMN_FILE_ONLY : 0 },
    { "family", N_ ("Family"), .flags = has_diagrams ? IK_COLUMN_FILE_ONLY : 0 },
    { "unit", N_ ("Unit") },
    { "mean", N_ ("Mean"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "sd", N_ ("SD"), IK_COLUMN_NUMBER, IK_DECIMALS_SIGNIFICANT },
    { "n", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "missing", N_ ("Missing"), IK_COLUMN_NUMBER },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  ik_result_add (
      result,
      (IkItem){
          "summary", _ ("Each feature"),
          has_diagrams ? _ (
              "Over the rows of the table of features. Click a feature to see what it measures.")
                       : _ ("Over the rows of the table of features. Point at a feature’s name, "
                            "here or in any table, for its definition."),
          .table = table });
  for (size_t first_row = 0; first_row < values->n_rows; first_row += values->n_samples)
    for (size_t i = 0; i < values->plan.features->len; i++)
      {
        const IkFeature *feature = ik_feature_plan_get_feature (&values->plan, i);
        g_autofree char *title = feature != NULL ? ik_feature_dup_title (feature) : NULL;
        IkMomentSummary moments;

        if (feature == NULL)
          continue;
        moments = ik_feature_values_sum_up (values, first_row, i);
        if (has_diagrams)
          ik_add_feature_diagram (result, values->plan.set, i, "summary",
                                  ik_table_get_n_rows (table));
        ik_table_push_text (table, feature->name);
        ik_table_push_text (table, title);
        ik_table_push_text (table, ik_feature_values_name_sort (values, first_row));
        ik_table_push_text (table, _ (feature->family));
        ik_table_push_text (table, values->plan.standardises ? _ ("z-score") : _ (feature->unit));
        ik_table_push_number (table, moments.mean);
        ik_table_push_number (table, moments.sd);
        ik_table_push_number (table, moments.n);
        ik_table_push_number (table, (double) values->n_samples - moments.n);
      }
}

/* The columns that say which sample each of @rows is, and then those of @own. */
static IkTable *
name_rows (const IkSamples *samples, const GArray *rows, const IkTable *own)
{
  GArray *columns = ik_columns_new ();

  for (const char *const *name = (const char *[]){ "session", "part", NULL }; *name != NULL; name++)
    {
      const IkColumn *column = ik_table_find_column (samples->labels, *name, NULL);

      if (column != NULL)
        ik_columns_add (columns, ik_column_take (column, rows));
    }
  for (size_t i = 0; i < ik_table_get_n_columns (own); i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (own, i)));
  return ik_table_new_from_columns (columns);
}

/* All that one reason costs. */
typedef struct
{
  const IkLack *lack;
  guint8 *hits; /* per feature */
  size_t n_samples;
  GString *in_row; /* the features that it costs the present row */
  guint8 *seen;    /* per sample */
} Loss;

static void
loss_clear (void *data)
{
  Loss *loss = data;

  g_free (loss->hits);
  g_free (loss->seen);
  g_string_free (loss->in_row, TRUE);
}

static Loss *
find_loss (GArray *losses, const IkLack *lack, const IkFeatureValues *values)
{
  size_t i = 0;

  while (i < losses->len && g_array_index (losses, Loss, i).lack != lack)
    i++;
  if (i == losses->len)
    g_array_append_vals (losses,
                         &(Loss){ lack, g_malloc0 (values->plan.features->len), 0,
                                  g_string_new (NULL), g_malloc0 (values->n_samples) },
                         1);
  return &g_array_index (losses, Loss, i);
}

static void
note_losses_of_row (GArray *losses, const IkFeatureValues *values, size_t row)
{
  for (size_t i = 0; i < values->plan.features->len; i++)
    {
      const IkLack *lack = ik_feature_values_get_row (values, row)[i].lack;
      const IkFeature *feature =
          lack != NULL ? ik_feature_plan_get_feature (&values->plan, i) : NULL;
      Loss *loss = feature != NULL ? find_loss (losses, lack, values) : NULL;

      if (loss == NULL)
        continue;
      g_string_append (g_string_append (loss->in_row, loss->in_row->len > 0 ? " " : ""),
                       feature->name);
      loss->hits[i] = TRUE;
      loss->n_samples += !loss->seen[row % values->n_samples];
      loss->seen[row % values->n_samples] = TRUE;
    }
}

/* A row for each row of features and each of its reasons. It fills @losses on the way. */
static IkTable *
tabulate_missing (const IkFeatureValues *values, const IkSamples *samples, GArray *losses)
{
  static const IkField fields[] = { { "values" }, { "reason" }, { "features" } };
  g_autoptr (IkTable) own = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GArray) rows = ik_rows_new (0);

  for (size_t row = 0; row < values->n_rows; row++)
    {
      guint32 sample = row % values->n_samples;

      note_losses_of_row (losses, values, row);
      for (size_t i = 0; i < losses->len; i++)
        {
          Loss *loss = &g_array_index (losses, Loss, i);

          if (loss->in_row->len == 0)
            continue;
          g_array_append_val (rows, sample);
          ik_table_push_text (own, ik_feature_values_name_sort (values, row));
          ik_table_push_text (own, _ (loss->lack->reason));
          ik_table_push_text (own, loss->in_row->str);
          g_string_truncate (loss->in_row, 0);
        }
    }
  return name_rows (samples, rows, own);
}

static void
report_loss (IkResult *result, IkTable *reasons, const Loss *loss, const GPtrArray *features,
             const IkSamples *samples)
{
  g_autofree char *where = count_samples (samples, loss->n_samples);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n = 0;

  for (size_t i = 0; i < features->len; i++)
    if (loss->hits[i] && ++n <= MOST_NAMED)
      g_string_append_printf (list, n > 1 ? ", %s" : "%s",
                              ((const IkFeature *) features->pdata[i])->name);
  if (n > MOST_NAMED)
    g_string_append_printf (list, ngettext (" and %u more", " and %u more", n - MOST_NAMED),
                            n - MOST_NAMED);
  ik_table_push_text (reasons, _ (loss->lack->reason));
  ik_table_push_text (reasons, list->str);
  ik_table_push_number (reasons, (double) loss->n_samples);
  if (loss->lack->is_of_log)
    ik_result_note (
        result,
        ngettext ("%u feature is missing in %s. %s", "%u features are missing in %s. %s", n), n,
        where, _ (loss->lack->reason));
}

static void
report_missing (IkResult *result, const IkFeatureValues *values, const IkSamples *samples)
{
  const IkField fields[] = {
    { "reason", N_ ("Reason"), .flags = IK_COLUMN_FREE_TEXT },
    { "features", N_ ("Features"), .flags = IK_COLUMN_FREE_TEXT },
    { "n", samples->are_parts ? N_ ("Parts") : N_ ("Sessions"), IK_COLUMN_NUMBER },
  };
  g_autoptr (GArray) losses = g_array_new (FALSE, FALSE, sizeof (Loss));
  g_autoptr (IkTable) each = tabulate_missing (values, samples, losses);
  g_autoptr (IkTable) reasons = ik_table_new (fields, G_N_ELEMENTS (fields));

  g_array_set_clear_func (losses, loss_clear);
  if (losses->len == 0)
    return;
  for (size_t i = 0; i < losses->len; i++)
    report_loss (result, reasons, &g_array_index (losses, Loss, i), values->plan.features, samples);
  ik_result_add (result,
                 (IkItem){ "missing-reasons", _ ("Why values are missing"),
                           _ ("What never happened has a count or share of 0, and is not missing."),
                           .table = g_steal_pointer (&reasons) });
  ik_result_add (result, (IkItem){ "missing", _ ("Missing values, row by row"), NULL,
                                   IK_ITEM_FOLDED, g_steal_pointer (&each) });
}

static void
report_holds (IkResult *result, const IkFeatureValues *values, const IkSamples *samples)
{
  static const IkField fields[] = {
    { "long_holds", N_ ("Holds over 2 s"), IK_COLUMN_NUMBER },
    { "longest_hold_ms", N_ ("Longest (ms)"), IK_COLUMN_NUMBER },
  };
  g_autoptr (IkTable) own = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GArray) rows = ik_rows_new (0);
  g_autofree char *where = NULL, *longest = NULL;
  double longest_ms = 0;

  for (guint32 i = 0; i < values->n_samples; i++)
    if (values->counts[i].n_long_holds > 0)
      {
        g_array_append_val (rows, i);
        ik_table_push_number (own, (double) values->counts[i].n_long_holds);
        ik_table_push_number (own, values->counts[i].longest_hold_ms);
        longest_ms = fmax (longest_ms, values->counts[i].longest_hold_ms);
      }
  if (rows->len == 0)
    return;
  where = count_samples (samples, rows->len);
  longest = ik_format_fixed (longest_ms / 1000, 1);
  if (values->plan.options.hold_cap_ms < longest_ms)
    ik_result_note (result,
                    _ ("In %s a key was held for over 2 s, once for %s s. The cap "
                       "shortens such holds."),
                    where, longest);
  else
    ik_result_warn (result,
                    _ ("In %s a key was held for over 2 s, once for %s s. One such hold can "
                       "multiply an SD: consider “Cap holds at” (--hold-cap)."),
                    where, longest);
  ik_result_add (result, (IkItem){ "long-holds", _ ("Long holds"), _ ("As logged, before any cap."),
                                   IK_ITEM_FOLDED, name_rows (samples, rows, own) });
}

gboolean
ik_drop_short_texts (IkResult *result, IkFeatureValues *values, IkSamples *samples, GError **error)
{
  size_t least = values->plan.least_words, most = 0;
  g_autoptr (GArray) kept = ik_rows_new (0), dropped = ik_rows_new (0);
  g_autoptr (IkTable) words =
      ik_table_new (&(IkField){ "words", N_ ("Words"), IK_COLUMN_NUMBER }, 1);
  g_autofree char *all = count_samples (samples, values->n_samples);

  if (least == 0)
    return TRUE;
  for (guint32 i = 0; i < values->n_samples; i++)
    {
      most = MAX (most, values->counts[i].n_words);
      g_array_append_val (values->counts[i].n_words >= least ? kept : dropped, i);
      if (values->counts[i].n_words < least)
        ik_table_push_number (words, (double) values->counts[i].n_words);
    }
  if (kept->len == 0)
    return ik_fail (
        error, IK_ERROR_DATA,
        _ ("No text has the minimum of %zu words: the longest has %zu. Lower “Minimum of "
           "words” (--min-words)."),
        least, most);
  ik_result_note (result, _ ("The minimum of %zu words left out %u of %s."), least, dropped->len,
                  all);
  ik_result_explain (result, _ ("Texts of under %zu words were excluded (%u of %s)."), least,
                     dropped->len, all);
  if (dropped->len > 0)
    ik_result_add (result, (IkItem){ "short-texts", _ ("Texts under the minimum of words"), NULL,
                                     IK_ITEM_FOLDED, name_rows (samples, dropped, words) });
  ik_feature_values_keep (values, kept);
  ik_samples_keep (samples, kept);
  return TRUE;
}

static void
report_carets (IkResult *result, const IkFeatureValues *values, const IkSamples *samples)
{
  g_autofree char *where = NULL;
  size_t n = 0;

  for (size_t i = 0; i < values->n_samples; i++)
    n += values->counts[i].lacks_caret;
  where = count_samples (samples, n);
  if (n > 0)
    ik_result_note (
        result,
        _ ("In %s the text follows the typed stream, so its length and the locations after "
           "a move of the caret are approximate."),
        where);
}

static void
explain_slices (IkResult *result, IkSlicing slicing)
{
  g_autofree char *length = ik_format_number (slicing.length_ms / 1000);

  if (slicing.n > 0)
    ik_result_explain (result, _ ("Each was also cut into %zu slices of equal time."), slicing.n);
  else
    ik_result_explain (result, _ ("Each was also cut into slices of %s s."), length);
  ik_result_explain (result, _ ("Pauses and bursts counted in the slice in which they ended, and "
                                "pause time in the slices that it spanned."));
}

void
ik_report_features (IkResult *result, const IkFeatureValues *values, const IkSamples *samples)
{
  result->headline = write_headline (values, samples);
  ik_result_note (result, _ ("These are the set “%s”."), _ (values->plan.set->title));
  report_summary (result, values);
  report_missing (result, values, samples);
  report_holds (result, values, samples);
  report_carets (result, values, samples);
  if (values->plan.sort == IK_VALUES_BOTH)
    ik_result_note (result, _ ("Each row is there twice, as absolute and as relative values. "
                               "Repeat further analyses for each level of “values”."));
}

void
ik_explain_features (IkResult *result, const IkFeaturePlan *plan, const IkSamples *samples)
{
  g_autofree char *rows = count_samples (samples, samples->stretches->len);
  g_autofree char *definitions = plan->set->describe (&plan->options);
  g_autofree char *cap = ik_format_fixed (plan->options.hold_cap_ms, 0);

  ik_result_explain (
      result,
      _ ("We computed %zu keystroke features for each of %s, from all of their presses. %s"),
      count_features (plan), rows, definitions);
  if (plan->threshold_column != NULL && !plan->fits_thresholds)
    ik_result_explain (result, _ ("Writers’ own thresholds were those of the column “%s”."),
                       plan->threshold_column);
  if (plan->has_slices)
    explain_slices (result, plan->slicing);
  if (isinf (plan->options.hold_cap_ms))
    ik_result_explain (result, _ ("Holds were not capped."));
  else if (plan->options.hold_cap_ms > 0)
    ik_result_explain (result, _ ("A key held for over %s ms counted as released at that time."),
                       cap);
  if (plan->sort != IK_VALUES_ABSOLUTE)
    ik_result_explain (result, _ ("Relative values subtract the writer’s baseline: the same "
                                  "feature over all typing in that writer’s sessions."));
  if (plan->standardises)
    ik_result_explain (result, _ ("Each feature was standardised to a mean of 0 and an SD of 1."));
  ik_result_explain (result, _ ("A feature without observations, or that a log could not support, "
                                "was left missing."));
}
