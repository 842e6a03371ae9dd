/* The sentences of a stability analysis. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "base/ik-text.h"
#include "mixed/ik-stability.h"
#include "table/ik-groups.h"

/* What is the same in all of a writer’s rows, such as an age, is no finding. */
static size_t
count_stable (const IkBandCounts *counts)
{
  return counts->in_band[IK_BAND_MODERATE] + counts->in_band[IK_BAND_HIGH] - counts->n_anova;
}

static void
append_most_stable (const IkStability *self, GString *text)
{
  const IkRemlFit *best = NULL;
  const char *name = NULL, *where = NULL;
  g_autofree char *icc = NULL, *lower = NULL, *upper = NULL, *title = NULL;

  for (size_t c = 0; c < self->n_cohorts; c++)
    for (size_t i = 0; i < self->measures->features->len; i++)
      {
        const IkRemlFit *fit = &self->cohorts[c].fits[i];

        if (fit->state != IK_FITTED || fit->icc <= (best != NULL ? best->icc : 0))
          continue;
        best = fit;
        name = ik_repeated_measures_name_feature (self->measures, i);
        where = self->cohorts[c].name;
      }
  if (best == NULL)
    return;
  title = ik_name_feature (name);
  icc = ik_format_fixed (best->icc, 2);
  lower = ik_format_fixed (best->lower, 2);
  upper = ik_format_fixed (best->upper, 2);
  if (self->n_cohorts > 1)
    g_string_append_printf (text, _ (" The highest is %s [%s, %s], for “%s” in “%s”."), icc, lower,
                            upper, title, where);
  else
    g_string_append_printf (text, _ (" The highest is %s [%s, %s], for “%s”."), icc, lower, upper,
                            title);
}

static char *
write_headline (const IkStability *self)
{
  GString *text = g_string_new (NULL);
  size_t fewest = G_MAXSIZE, most = 0, n_features = 0, n_cohorts = 0;

  for (size_t c = 0; c < self->n_cohorts; c++)
    {
      IkBandCounts counts = ik_stability_count (self, &self->cohorts[c]);

      if (counts.n_estimated == counts.n_anova)
        continue;
      fewest = MIN (fewest, count_stable (&counts));
      most = MAX (most, count_stable (&counts));
      n_features = MAX (n_features, counts.n_estimated - counts.n_anova);
      n_cohorts++;
    }
  if (n_cohorts == 0)
    g_string_append (text, _ ("The stability of no feature could be estimated."));
  else if (most == 0)
    g_string_append (text,
                     _ ("No feature is even moderately stable within writers: every ICC by REML "
                        "is below 0.40."));
  else if (n_cohorts == 1)
    g_string_append_printf (
        text,
        ngettext ("%zu feature of %zu is at least moderately stable within writers (ICC ≥ 0.40).",
                  "%zu features of %zu are at least moderately stable within writers (ICC ≥ 0.40).",
                  most),
        most, n_features);
  else if (fewest == most)
    g_string_append_printf (text,
                            _ ("Of %zu features, each of the %zu cohorts has %zu at least "
                               "moderately stable within writers (ICC ≥ 0.40)."),
                            n_features, n_cohorts, most);
  else
    g_string_append_printf (text,
                            _ ("Depending on the cohort, %zu to %zu of %zu features are at least "
                               "moderately stable within writers (ICC ≥ 0.40)."),
                            fewest, most, n_features);
  append_most_stable (self, text);
  return g_string_free (text, FALSE);
}

/* Whether @feature fails in every cohort that has writers, and for one reason. */
static gboolean
fails_everywhere (const IkStability *self, size_t feature, IkRemlFit *failure)
{
  *failure = (IkRemlFit){ IK_FITTED };
  for (size_t c = 0; c < self->n_cohorts; c++)
    {
      const IkRemlFit *fit = &self->cohorts[c].fits[feature];

      if (self->cohorts[c].n_writers < 2)
        continue;
      if (!isnan (fit->icc) || (failure->state != IK_FITTED && failure->state != fit->state))
        return FALSE;
      *failure = *fit;
    }
  return TRUE;
}

static void
note_unfitted (const IkStability *self, IkResult *result)
{
  size_t n = self->measures->features->len;
  g_autofree IkRemlFit *common = g_new0 (IkRemlFit, n), *own = g_new0 (IkRemlFit, n);

  for (size_t i = 0; i < n; i++)
    if (!fails_everywhere (self, i, &common[i]))
      common[i].state = IK_FITTED;
  ik_repeated_measures_note_unfitted (self->measures, common, NULL, result);
  for (size_t c = 0; c < self->n_cohorts; c++)
    {
      const IkCohort *cohort = &self->cohorts[c];

      for (size_t i = 0; i < n; i++)
        own[i] = common[i].state == IK_FITTED ? cohort->fits[i] : (IkRemlFit){ IK_FITTED };
      if (cohort->n_writers < 2 && cohort->name != NULL)
        ik_result_note (
            result,
            _ ("The cohort “%s” has fewer than two writers with enough sessions, and so "
               "no estimates."),
            cohort->name);
      else
        ik_repeated_measures_note_unfitted (self->measures, own, cohort->name, result);
    }
}

static void
note_boundaries (const IkStability *self, IkResult *result)
{
  g_autoptr (GPtrArray) by_anova = g_ptr_array_new ();
  g_autofree char *list = NULL;
  size_t n_zero = 0;

  for (size_t c = 0; c < self->n_cohorts; c++)
    for (size_t i = 0; i < self->measures->features->len; i++)
      {
        const IkRemlFit *fit = &self->cohorts[c].fits[i];
        const char *name = ik_repeated_measures_name_feature (self->measures, i);

        n_zero += fit->state == IK_FITTED && fit->icc == 0;
        if (fit->state != IK_FITTED && !isnan (fit->icc)
            && !g_ptr_array_find (by_anova, name, NULL))
          g_ptr_array_add (by_anova, (char *) name);
      }
  if (n_zero > 0)
    ik_result_note (result,
                    ngettext ("%zu ICC is exactly 0: writers differ no more than their sessions "
                              "would by chance. This is an estimate, not a failed fit.",
                              "%zu ICCs are exactly 0: writers differ no more than their sessions "
                              "would by chance. These are estimates, not failed fits.",
                              n_zero),
                    n_zero);
  if (by_anova->len == 0)
    return;
  list = ik_text_list ((const char *const *) by_anova->pdata, by_anova->len);
  ik_result_warn (result,
                  _ ("REML fails for %s, where a writer’s sessions all have one value. The ANOVA "
                     "estimate is given there, labelled and without an interval."),
                  list);
  ik_result_explain (result,
                     _ ("Where REML had no solution, the one-way ANOVA estimate was used."));
}

static void
warn_of_few_writers (const IkStability *self, IkResult *result)
{
  size_t fewest = IK_FEW_WRITERS;
  double widest = 0;
  g_autofree char *width = NULL;

  for (size_t c = 0; c < self->n_cohorts; c++)
    for (size_t i = 0; i < self->measures->features->len; i++)
      {
        const IkRemlFit *fit = &self->cohorts[c].fits[i];

        if (fit->state != IK_FITTED || fit->n_writers >= IK_FEW_WRITERS)
          continue;
        fewest = MIN (fewest, fit->n_writers);
        widest = fmax (widest, fit->upper - fit->lower);
      }
  if (fewest == IK_FEW_WRITERS)
    return;
  width = ik_format_fixed (widest, 2);
  ik_result_warn (result,
                  _ ("ICCs rest on as few as %zu writers, and their intervals are up to %s wide. "
                     "Go by the intervals, as a feature’s band may be chance."),
                  fewest, width);
}

static gboolean
varies_within_writers (const IkStability *self, const IkColumn *column)
{
  const IkFactor *writers = self->measures->writers;
  g_autoptr (IkGroups) levels = ik_groups_new (ik_table_get_n_rows (self->measures->table));

  ik_groups_split (levels, column);
  for (size_t c = 0; c < self->n_cohorts; c++)
    {
      g_autofree size_t *seen = g_new0 (size_t, writers->levels->len); /* a level, from 1 */

      for (size_t i = 0; i < self->cohorts[c].rows->len; i++)
        {
          guint32 row = g_array_index (self->cohorts[c].rows, guint32, i);
          size_t *own = &seen[writers->codes[row]], level = (size_t) levels->of_row[row] + 1;

          if (ik_column_is_missing (column, row))
            continue;
          if (*own != 0 && *own != level)
            return TRUE;
          *own = level;
        }
    }
  return FALSE;
}

static void
note_changing_context (const IkStability *self, IkResult *result)
{
  const IkRepeatedMeasures *measures = self->measures;
  g_autoptr (GPtrArray) likely =
      ik_list_likely_factors (measures->table, measures->writer->field.name),
                        names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < likely->len; i++)
    {
      const IkColumn *column = ik_table_find_column (measures->table, likely->pdata[i], NULL);

      if (!g_ptr_array_find (measures->features, column, NULL)
          && varies_within_writers (self, column))
        g_ptr_array_add (names, likely->pdata[i]);
    }
  if (names->len == 0)
    return;
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  ik_result_note (
      result,
      _ ("A writer’s sessions differ in %s, and any effect of that lowers these ICCs. For adjusted "
         "ones, run “Effects of context” and see “Variances and residuals”."),
      list);
}

static void
explain (const IkStability *self, IkResult *result)
{
  g_autofree char *cohorts = ik_repeated_measures_list_categories (self->measures),
                  *reliability = ik_format_fixed (self->reliability, 2);
  size_t n_sessions = 0;

  for (size_t c = 0; c < self->n_cohorts; c++)
    n_sessions += self->cohorts[c].n_sessions;
  if (self->n_cohorts > 1)
    ik_result_explain (result, _ ("The %zu sessions were analysed in %zu cohorts, by %s."),
                       n_sessions, self->n_cohorts, cohorts);
  else
    ik_result_explain (result, _ ("There were %zu sessions of %zu writers."), n_sessions,
                       self->cohorts[0].n_writers);
  ik_result_explain (
      result,
      _ ("For each feature, a model with a random intercept for writer was fitted by restricted "
         "maximum likelihood (REML). The intraclass correlation (ICC) is the writers’ share of the "
         "total variance, with a 95%% interval from the profile of the restricted likelihood. ICCs "
         "were called poor below 0.20, fair below 0.40, moderate below 0.60, and otherwise high. "
         "The number of sessions whose mean has a reliability of %s follows from the "
         "Spearman-Brown "
         "formula."),
      reliability);
  result->equation = g_strdup ("y[i,j] = μ + u[i] + ε[i,j]\n"
                               "u[i] ~ Normal(0, σ_writer),  ε[i,j] ~ Normal(0, σ_residual)\n"
                               "ICC = σ²_writer / (σ²_writer + σ²_residual)");
}

void
ik_stability_report (const IkStability *self, IkResult *result)
{
  result->headline = write_headline (self);
  explain (self, result);
  if (ik_repeated_measures_are_relative (self->measures))
    ik_result_warn (
        result,
        _ ("Relative values have each writer’s baseline subtracted, which removes the differences "
           "between writers. Their ICCs are artefacts: go by absolute values."));
  warn_of_few_writers (self, result);
  note_changing_context (self, result);
  note_boundaries (self, result);
  note_unfitted (self, result);
}
