#include "config.h"

#include "bayes/ik-prior-editing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"

/* In log ms: a little over the longest interval that is fitted. */
#define LARGEST_LOG_MS 21
#define LEAST_ALLOWED_SHARE 0.001

static gboolean
refuse_name (const char *name, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    g_string_append_printf (list, "%s%s", role > 0 ? ", " : "", ik_prior_role_get_name (role));
  return ik_fail (error, IK_ERROR_SETTING, _ ("There is no prior on “%s”. Priors are on %s."), name,
                  list->str);
}

static gboolean
parse_statement (IkPriorEdits *self, const char *statement, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (statement, "~", -1);
  g_autoptr (GError) failure = NULL;
  IkPriorRole role = 0;
  const char *name;

  if (g_strv_length (sides) != 2)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("“%s” is not a prior. Write each like “phi ~ Normal(0, 0.2)”, with "
                       "semicolons between them."),
                    statement);
  name = g_strstrip (sides[0]);
  while (role < IK_N_PRIORS && g_ascii_strcasecmp (name, ik_prior_role_get_name (role)) != 0)
    role++;
  if (role == IK_N_PRIORS)
    return refuse_name (name, error);
  if (self->is_given[role])
    return ik_fail (error, IK_ERROR_SETTING, _ ("“%s” has two priors. Keep one."), name);
  self->is_given[role] = ik_prior_parse (&self->priors[role], g_strstrip (sides[1]),
                                         ik_prior_role_is_positive (role), &failure);
  return self->is_given[role]
         || ik_fail (error, IK_ERROR_SETTING, _ ("The prior “%s” is refused. %s"), statement,
                     failure->message);
}

gboolean
ik_prior_edits_parse (IkPriorEdits *self, const char *text, GError **error)
{
  g_auto (GStrv) statements = g_strsplit_set (text != NULL ? text : "", ";\n", -1);

  *self = (IkPriorEdits){ 0 };
  for (char **statement = statements; *statement != NULL; statement++)
    if (*g_strstrip (*statement) != '\0' && !parse_statement (self, *statement, error))
      return FALSE;
  return TRUE;
}

/* The prior probability that sigma - sigma_diff is above the floor. */
static double
measure_allowed_sigmas (const IkIntervalModel *model)
{
  const int n = 1000;
  g_autoptr (IkRandom) random = ik_random_new (0, 0);
  double total = 0;

  for (int i = 0; i < n; i++)
    total += ik_prior_share_above (
        &model->priors[IK_PRIOR_SIGMA], TRUE,
        IK_SIGMA_FLOOR + ik_prior_draw (&model->priors[IK_PRIOR_SIGMA_DIFF], TRUE, random));
  return total / n;
}

gboolean
ik_prior_edits_apply (const IkPriorEdits *self, IkIntervalModel *model, GError **error)
{
  for (IkPriorRole role = 0; role < IK_N_PRIORS; role++)
    {
      if (!self->is_given[role])
        continue;
      if (model->logged && role != IK_PRIOR_ALPHA
          && fabs (self->priors[role].location) > LARGEST_LOG_MS)
        return ik_fail (error, IK_ERROR_SETTING,
                        _ ("The prior on %s is centred on %g, but the %s model works in log ms, "
                           "where 5 is 148 ms and 7 is 1,097 ms. State it on that scale."),
                        ik_prior_role_get_name (role), self->priors[role].location,
                        _ (model->title));
      model->priors[role] = self->priors[role];
    }
  if (model->mixture && (self->is_given[IK_PRIOR_SIGMA] || self->is_given[IK_PRIOR_SIGMA_DIFF])
      && measure_allowed_sigmas (model) < LEAST_ALLOWED_SHARE)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("The %s model needs sigma − sigma_diff to be above %g, which the priors on those two "
           "all but rule out. Widen that on sigma, or narrow that on sigma_diff."),
        _ (model->title), IK_SIGMA_FLOOR);
  return TRUE;
}
