/* Effects and marginal means, from each feature's model. */

#include "config.h"

#include <math.h>

#include "differences/ik-false-discovery.h"
#include "mixed/ik-context.h"

#define NO_ESTIMATE ((IkMixedEstimate){ NAN, NAN })

/* Of the sum of the terms with @weights. */
static IkMixedEstimate
combine (const IkMixedModel *model, const double *weights)
{
  const IkMixedDesign *design = model->design;
  g_autofree double *own = g_new0 (double, design->rank);
  double value = 0, variance = 0;

  own[0] = weights[0];
  for (size_t term = 1; term < design->layout->n_terms; term++)
    if (design->column_of[term] > 0)
      own[design->column_of[term]] = weights[term];
  for (size_t j = 0; j < design->rank; j++)
    {
      value += own[j] * model->coefficients[j];
      for (size_t k = 0; k < design->rank && own[j] != 0; k++)
        variance += own[j] * model->covariances[j * design->rank + k] * own[k];
    }
  return (IkMixedEstimate){ value, sqrt (variance) };
}

static IkMixedEstimate
get_coefficient (const IkMixedModel *model, size_t column)
{
  return (IkMixedEstimate){ model->coefficients[column],
                            sqrt (model->covariances[column * (model->design->rank + 1)]) };
}

static size_t
count_rows (const IkMixedDesign *design, const IkContextFactor *factor, size_t level)
{
  size_t n = design->n_rows;

  if (level != factor->reference)
    return design->counts[ik_context_factor_get_term (factor, level)];
  for (size_t i = 0; i + 1 < factor->levels->len; i++)
    n -= design->counts[factor->first_term + i];
  return n;
}

/* Without its reference level, a factor stays in the model, but its terms would be other contrasts
 * than those of the same name for other features. */
static IkEffectState
judge_term (const IkContext *self, const IkMixedDesign *design, size_t term)
{
  const IkContextFactor *factor = &self->factors[self->terms[term].factor];

  if (design->counts[term] == 0)
    return IK_EFFECT_NO_LEVEL;
  if (count_rows (design, factor, factor->reference) == 0)
    return IK_EFFECT_NO_REFERENCE;
  if (design->column_of[term] == 0)
    return IK_EFFECT_ALIASED;
  for (size_t later = term + 1; later < self->layout.n_terms; later++)
    if (ik_mixed_design_is_aliased_with (design, later, term))
      return IK_EFFECT_ENTANGLED;
  return IK_EFFECT_ESTIMATED;
}

/* Gives each level of @factor that has rows the same weight, or all of it to @only. */
static void
weigh_levels (const IkMixedDesign *design, const IkContextFactor *factor, size_t only,
              double *weights)
{
  double n_present = 0;

  for (size_t level = 0; level < factor->levels->len; level++)
    n_present += count_rows (design, factor, level) > 0;
  for (size_t level = 0; level < factor->levels->len; level++)
    if (level != factor->reference)
      weights[ik_context_factor_get_term (factor, level)] =
          only != G_MAXSIZE ? level == only : (count_rows (design, factor, level) > 0) / n_present;
}

static void
estimate_means (const IkContext *self, const IkMixedModel *model, IkMixedEstimate *means)
{
  g_autofree double *weights = g_new0 (double, self->layout.n_terms);

  weights[0] = 1;
  for (size_t f = 0; f < self->layout.n_factors; f++)
    weigh_levels (model->design, &self->factors[f], G_MAXSIZE, weights);
  for (size_t f = 0; f < self->layout.n_factors; f++)
    {
      const IkContextFactor *factor = &self->factors[f];

      for (size_t level = 0; level < factor->levels->len; level++)
        {
          weigh_levels (model->design, factor, level, weights);
          if (ik_mixed_design_can_estimate (model->design, weights))
            means[factor->first_level + level] = combine (model, weights);
        }
      weigh_levels (model->design, factor, G_MAXSIZE, weights);
    }
}

static void
keep_model (size_t feature, const IkMixedModel *model, void *data)
{
  const IkContext *self = data;
  IkContextFinding *finding = &self->findings[feature];
  gboolean is_fitted = model->fit.state == IK_FITTED;

  self->fits[feature] = model->fit;
  finding->intercept = is_fitted ? get_coefficient (model, 0) : NO_ESTIMATE;
  finding->effects = g_new0 (IkEffect, self->layout.n_terms);
  finding->means = g_new0 (IkMixedEstimate, self->n_levels + 1);
  for (size_t term = 0; term < self->layout.n_terms; term++)
    {
      IkEffect *effect = &finding->effects[term];

      effect->state =
          is_fitted && term > 0 ? judge_term (self, model->design, term) : IK_EFFECT_NO_FIT;
      effect->estimate = effect->state <= IK_EFFECT_ENTANGLED
                             ? get_coefficient (model, model->design->column_of[term])
                             : NO_ESTIMATE;
      effect->p = erfc (fabs (effect->estimate.value / effect->estimate.se) / G_SQRT2);
      if (effect->state == IK_EFFECT_NO_REFERENCE)
        finding->intercept = NO_ESTIMATE;
    }
  for (size_t level = 0; level < self->n_levels; level++)
    finding->means[level] = NO_ESTIMATE;
  finding->tests = g_new0 (IkFactorTest, self->layout.n_factors + 1);
  for (size_t f = 0; f < self->layout.n_factors; f++)
    finding->tests[f] = ik_context_test_factor (&self->factors[f], model);
  if (!is_fitted)
    return;
  estimate_means (self, model, finding->means);
  finding->residuals = ik_residual_figure_new (model);
}

/* Logs of times in ms are above 0, unlike z-scores, differences from a baseline and filled gaps. */
static gboolean
reaches_zero (const IkColumn *column, const GArray *rows)
{
  for (size_t i = 0; column->numbers != NULL && i < rows->len; i++)
    if (ik_column_get_number (column, g_array_index (rows, guint32, i)) <= 0)
      return TRUE;
  return FALSE;
}

/* A difference in the spread of logs is no ratio of times, whatever the settings say. */
static void
find_logs (IkContext *self, const char *const *logs)
{
  g_autoptr (GRegex) means = g_regex_new ("^(mean|median)Log[A-Z]|^log[A-Z].*Time$", 0, 0, NULL);
  g_autoptr (GRegex) spreads = g_regex_new ("^(sd|var)Log[A-Z]", 0, 0, NULL);

  for (size_t i = 0; i < self->measures->features->len; i++)
    {
      const IkColumn *column = self->measures->features->pdata[i];
      IkContextFinding *finding = &self->findings[i];

      if (ik_column_is_among (column, logs))
        finding->is_log = !g_regex_match (spreads, column->field.name, 0, NULL);
      else if (g_regex_match (means, column->field.name, 0, NULL))
        {
          finding->is_doubtful_log = reaches_zero (column, self->measures->rows);
          finding->is_log = !finding->is_doubtful_log;
        }
    }
}

gboolean
ik_context_fit (IkContext *self, const char *const *logs, IkWork *work, GError **error)
{
  const GPtrArray *features = self->measures->features;
  g_autofree double *p = g_new0 (double, features->len), *adjusted = g_new0 (double, features->len);

  self->fits = g_new0 (IkRemlFit, features->len);
  self->findings = g_new0 (IkContextFinding, features->len);
  if (!ik_mixed_models_fit (self->design, features, keep_model, self, work, error))
    return FALSE;
  find_logs (self, logs);
  ik_context_adjust_factor_tests (self);
  for (size_t term = 0; term < self->layout.n_terms; term++)
    {
      for (size_t i = 0; i < features->len; i++)
        p[i] = self->findings[i].effects[term].p;
      ik_adjust_false_discovery (p, features->len, adjusted);
      for (size_t i = 0; i < features->len; i++)
        self->findings[i].effects[term].p_adjusted = adjusted[i];
    }
  return TRUE;
}

gboolean
ik_context_is_significant (const IkContext *self, const IkEffect *effect)
{
  return ik_is_discovery (self->as_published ? effect->p : effect->p_adjusted, self->q);
}

size_t
ik_context_find_clearest_term (const IkContext *self, size_t feature)
{
  size_t clearest = 0;
  double largest = -1;

  for (size_t term = 1; term < self->layout.n_terms; term++)
    {
      IkMixedEstimate estimate = self->findings[feature].effects[term].estimate;

      if (fabs (estimate.value / estimate.se) > largest)
        {
          clearest = term;
          largest = fabs (estimate.value / estimate.se);
        }
    }
  return clearest;
}

double
ik_context_get_percent (const IkContext *self, size_t feature, double difference)
{
  double percent = 100 * expm1 (difference);

  return self->findings[feature].is_log && isfinite (percent) ? percent : NAN;
}
