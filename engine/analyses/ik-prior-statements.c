/* The setting "priors" as a form: what each prior usually is, and what it means in ms. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-settings.h"
#include "base/ik-text.h"
#include "bayes/ik-prior-editing.h"

static const char *const titles[IK_N_PRIORS] = {
  [IK_PRIOR_BETA] = N_ ("Typical interval"),
  [IK_PRIOR_DELTA] = N_ ("Slowdown"),
  [IK_PRIOR_ALPHA] = N_ ("Hesitation probability"),
  [IK_PRIOR_PHI] = N_ ("Autocorrelation"),
  [IK_PRIOR_FIRST] = N_ ("First of a sequence"),
  [IK_PRIOR_B] = N_ ("Covariate, per SD"),
  [IK_PRIOR_SIGMA] = N_ ("Spread"),
  [IK_PRIOR_SIGMA_DIFF] = N_ ("Extra spread of hesitations"),
  [IK_PRIOR_SD_WRITER] = N_ ("Writer SD of speed"),
  [IK_PRIOR_SD_ALPHA] = N_ ("Writer SD of hesitation"),
  [IK_PRIOR_SD_DELTA] = N_ ("Writer SD of slowdown"),
  [IK_PRIOR_SD_PHI] = N_ ("Writer SD of autocorrelation"),
  [IK_PRIOR_SD_ITEM] = N_ ("Item SD of speed"),
};

static IkChoice
get_key (size_t index)
{
  return index < IK_N_PRIORS ? (IkChoice){ ik_prior_role_get_name (index), titles[index] }
                             : (IkChoice){ NULL };
}

static gboolean
may_have (const IkIntervalModel *model, IkPriorRole role, const IkSettings *values)
{
  switch (role)
    {
    case IK_PRIOR_DELTA:
    case IK_PRIOR_ALPHA:
    case IK_PRIOR_SIGMA_DIFF:
      return model->mixture;
    case IK_PRIOR_SD_ALPHA:
      return model->mixture && model->theta_by_writer;
    case IK_PRIOR_SD_DELTA:
      return model->mixture && model->delta_by_writer;
    case IK_PRIOR_PHI:
    case IK_PRIOR_FIRST:
    case IK_PRIOR_SD_PHI:
      return model->lag;
    case IK_PRIOR_SD_ITEM:
      return model->items;
    default:
      return role != IK_PRIOR_B || ik_settings_get_text (values, "covariates") != NULL;
    }
}

/* The last of the chosen models that has it, unedited; its name is NULL if there is none. */
static IkIntervalModel
find_model (const IkSettings *values, IkPriorRole role)
{
  g_autoptr (IkSettings) unedited = ik_settings_copy (values);
  g_autoptr (IkResult) unread = ik_result_new (NULL, "");
  g_autoptr (GArray) models = NULL;
  IkIntervalModel found = { NULL };

  ik_settings_reset (unedited, "priors");
  models = ik_fit_settings_list_models (unedited, unread, NULL);
  for (size_t i = 0; i < models->len; i++)
    {
      const IkIntervalModel *model = &g_array_index (models, IkIntervalModel, i);

      if (may_have (model, role, values) && (model->logged || models->len == 1))
        found = *model;
    }
  return found;
}

static char *
dup_usual (const IkSettings *values, size_t role)
{
  IkIntervalModel model = find_model (values, role);

  return model.name != NULL
             ? ik_prior_describe (&model.priors[role], ik_prior_role_is_positive (role))
             : NULL;
}

static double
find_quantile (const IkPrior *prior, gboolean positive, double probability)
{
  double low = positive ? 0 : prior->location - 100 * prior->scale,
         high = fabs (prior->location) + 100 * prior->scale;

  for (int i = 0; i < 60; i++)
    *(ik_prior_share_above (prior, positive, (low + high) / 2) > 1 - probability ? &low : &high) =
        (low + high) / 2;
  return low;
}

static char *
spell_quantile (const IkIntervalModel *model, IkPriorRole role, double probability)
{
  double x = find_quantile (&model->priors[role], ik_prior_role_is_positive (role), probability);

  if (role == IK_PRIOR_ALPHA)
    return ik_format_fixed (100 / (1 + exp (-x)), 0);
  return ik_format_number (
      model->logged && (role == IK_PRIOR_BETA || role == IK_PRIOR_DELTA) ? exp (x) : x);
}

static char *
explain (const IkSettings *values, size_t role, const char *value, GError **error)
{
  IkIntervalModel model = find_model (values, role);
  IkPriorEdits edits = { 0 };
  g_autofree char *low = NULL, *high = NULL;

  if (model.name == NULL)
    return g_strdup (_ ("None of the chosen models has this."));
  edits.is_given[role] = *value != '\0';
  if ((*value != '\0'
       && !ik_prior_parse (&edits.priors[role], value, ik_prior_role_is_positive (role), error))
      || !ik_prior_edits_apply (&edits, &model, error))
    return NULL;
  low = spell_quantile (&model, role, 0.025);
  high = spell_quantile (&model, role, 0.975);
  return g_strdup_printf (
      role == IK_PRIOR_BETA
          ? (model.lag ? _ ("95%% from %s to %s ms at a lag of 0") : _ ("95%% from %s to %s ms"))
      : role == IK_PRIOR_DELTA ? _ ("95%% from %s to %s times as long")
      : role == IK_PRIOR_ALPHA ? _ ("95%% from %s%% to %s%%")
                               : _ ("95%% from %s to %s"),
      low, high);
}

const IkStatements ik_prior_statements = { get_key, dup_usual, explain };
