#include "config.h"

#include "mixed/ik-stability.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-settings.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

#define MOST_COHORTS 100

const double ik_band_limits[IK_N_BANDS - 1] = { 0.2, 0.4, 0.6 };

static const IkSetting declarations[] = {
  IK_MEASURES_WRITER_SETTING,
  { .name = "cohort",
    .title = N_ ("Cohorts"),
    .help = N_ ("Columns such as school and grade; each combination of their levels is a cohort"),
    .type = IK_SETTING_COLUMNS },
  IK_MEASURES_FEATURES_SETTING,
  IK_BY_FAMILY_SETTING,
  IK_FOR_EACH_SETTING,
  { .name = "reliability",
    .title = N_ ("Reliability wanted"),
    .help = N_ ("Sessions are counted until a writer’s mean over them is this reliable"),
    .type = IK_SETTING_NUMBER,
    .initial = "0.8",
    .flags = IK_SETTING_EXPERT },
  IK_FEWEST_SESSIONS_SETTING,
  IK_LETTER_CASE_SETTING,
  { NULL },
};

IkBand
ik_band_of (double icc)
{
  IkBand band = IK_BAND_POOR;

  while (band < IK_BAND_HIGH && icc >= ik_band_limits[band])
    band++;
  return isnan (icc) ? IK_N_BANDS : band;
}

IkBandCounts
ik_stability_count (const IkStability *self, const IkCohort *cohort)
{
  IkBandCounts counts = { 0 };

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      const IkRemlFit *fit = &cohort->fits[i];
      IkBand band = ik_band_of (fit->icc);

      if (band == IK_N_BANDS)
        continue;
      counts.in_band[band]++;
      counts.n_estimated++;
      counts.n_zero += fit->state == IK_FITTED && fit->icc == 0;
      counts.n_anova += fit->state != IK_FITTED;
    }
  return counts;
}

double
ik_stability_count_sessions_needed (const IkStability *self, double icc)
{
  double exact = self->reliability * (1 - icc) / ((1 - self->reliability) * icc);

  /* Rounding must not turn 4 sessions into 5. */
  return icc > 0 ? fmax (1, ceil (exact * (1 - 1e-9))) : NAN;
}

static void
clear (IkStability *self)
{
  for (size_t i = 0; i < self->n_cohorts; i++)
    {
      g_free (self->cohorts[i].name);
      g_array_unref (self->cohorts[i].rows);
      g_free (self->cohorts[i].fits);
    }
  g_free (self->cohorts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkStability, clear)

static char *
name_cohort (const IkRepeatedMeasures *measures, size_t row)
{
  g_autofree char **levels = g_new0 (char *, measures->factors->len + 1);

  for (size_t i = 0; i < measures->factors->len; i++)
    {
      const IkFactor *factor = measures->factors->pdata[i];

      levels[i] = factor->levels->pdata[factor->codes[row]];
    }
  return levels[0] != NULL ? g_strjoinv (":", levels) : NULL;
}

static gboolean
find_cohorts (IkStability *self, GError **error)
{
  const IkRepeatedMeasures *measures = self->measures;
  const guint32 *rows = (const void *) measures->rows->data;
  g_autoptr (IkGroups) groups = ik_groups_new (measures->rows->len);
  g_autofree gint32 *codes = g_new (gint32, measures->rows->len);

  for (size_t f = 0; f < measures->factors->len; f++)
    {
      const IkFactor *factor = measures->factors->pdata[f];

      for (size_t i = 0; i < measures->rows->len; i++)
        codes[i] = factor->codes[rows[i]];
      ik_groups_split_by_codes (groups, codes, factor->levels->len);
    }
  if (groups->n > MOST_COHORTS)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("These columns make %zu cohorts, and at most %d can be analysed."),
                    groups->n, MOST_COHORTS);
  self->cohorts = g_new0 (IkCohort, groups->n);
  for (; self->n_cohorts < groups->n; self->n_cohorts++)
    self->cohorts[self->n_cohorts] =
        (IkCohort){ .rows = ik_rows_new (0), .fits = g_new0 (IkRemlFit, measures->features->len) };
  for (size_t i = 0; i < measures->rows->len; i++)
    {
      IkCohort *cohort = &self->cohorts[groups->of_row[i]];

      if (cohort->name == NULL)
        cohort->name = name_cohort (measures, rows[i]);
      g_array_append_val (cohort->rows, rows[i]);
    }
  return TRUE;
}

static void
keep_fit (size_t feature, const IkMixedModel *model, void *data)
{
  IkCohort *cohort = data;

  cohort->fits[feature] = model->fit.state == IK_UNFITTED_NO_WITHIN
                              ? ik_mixed_model_estimate_by_anova (model)
                              : model->fit;
}

static gboolean
analyse (const IkSettings *settings, const IkRepeatedMeasures *measures, IkWork *work,
         IkResult *result, GError **error)
{
  g_auto (IkStability) self = { measures, ik_settings_get_number (settings, "reliability") };
  size_t n_sessions = 0, n_writers = 0;

  if (!(self.reliability > 0 && self.reliability < 1))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("A reliability is a number between 0 and 1, such as 0.8."));
  if (!find_cohorts (&self, error))
    return FALSE;
  for (size_t i = 0; i < self.n_cohorts; i++)
    {
      IkCohort *cohort = &self.cohorts[i];
      IkMixedLayout layout = ik_repeated_measures_lay_out (measures, cohort->rows);
      g_autoptr (IkMixedDesign) design = ik_mixed_design_new (&layout, NULL);

      n_sessions += cohort->n_sessions = design->n_rows;
      n_writers += cohort->n_writers = design->n_writers;
      if (!ik_mixed_models_fit (design, measures->features, keep_fit, cohort, work, error))
        return FALSE;
    }
  if (!ik_repeated_measures_report_use (measures, n_sessions, n_sessions > n_writers, result,
                                        error))
    return FALSE;
  ik_stability_report (&self, result);
  ik_stability_add_items (&self, result);
  return TRUE;
}

static IkResult *
run (const IkSettings *settings, const IkDataset *data, IkProgress *progress, GError **error)
{
  return ik_repeated_measures_run (&(IkMeasuresAnalysis){ &ik_kind_stability, "cohort", analyse },
                                   settings, data, progress, error);
}

static void
guess (IkSettings *settings, const IkDataset *data)
{
  g_autoptr (GPtrArray) names = ik_list_categories_named (data->table, "cohort|school|grade");

  ik_settings_suggest_list (settings, "cohort", (const char *const *) names->pdata);
  ik_repeated_measures_guess (settings, "cohort", data);
}

const IkKind ik_kind_stability = {
  .name = "stability",
  .title = N_ ("Feature stability"),
  .summary = N_ ("Find which features are stable traits of writers, by intraclass correlation"),
  .settings = declarations,
  .takes_data = TRUE,
  .side_by_side = (const char *const[]){ NULL },
  .sum_up = ik_stability_sum_up,
  .guess = guess,
  .run = run,
};
