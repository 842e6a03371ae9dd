/* One test for each feature and factor, so that the chance of a false finding does not grow with
 * the number of levels. */

#include "config.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "differences/ik-false-discovery.h"
#include "mixed/ik-context.h"

/* Whether most of the term's variation lies within writers. */
static gboolean
is_within (const IkMixedDesign *design, size_t term)
{
  double n = (double) design->counts[term];

  return design->within[design->column_of[term] * (design->rank + 1)]
         > n * (1 - n / (double) design->n_rows) / 2;
}

/* The between-within rule, which is exact for balanced designs. */
static double
count_residual_df (const IkMixedDesign *design, gboolean within)
{
  double df =
      within ? (double) (design->n_rows - design->n_writers) : (double) design->n_writers - 1;

  for (size_t term = 1; term < design->layout->n_terms; term++)
    df -= design->column_of[term] > 0 && is_within (design, term) == within;
  return fmax (df, 1);
}

/* b' V⁻¹ b over the @n @columns, by elimination. */
static double
compute_wald (const IkMixedModel *model, const size_t *columns, size_t n)
{
  g_autofree double *b = g_new0 (double, n), *v = g_new0 (double, n *n);
  double sum = 0;

  for (size_t i = 0; i < n; i++)
    {
      b[i] = model->coefficients[columns[i]];
      for (size_t j = 0; j < n; j++)
        v[i * n + j] = model->covariances[columns[i] * model->design->rank + columns[j]];
    }
  for (size_t k = 0; k < n; k++)
    {
      sum += b[k] / v[k * n + k] * b[k];
      for (size_t i = k + 1; i < n; i++)
        {
          double share = v[i * n + k] / v[k * n + k];

          b[i] -= share * b[k];
          for (size_t j = k + 1; j < n; j++)
            v[i * n + j] -= share * v[k * n + j];
        }
    }
  return sum;
}

IkFactorTest
ik_context_test_factor (const IkContextFactor *factor, const IkMixedModel *model)
{
  IkFactorTest test = { NAN, NAN, NAN, NAN, NAN };
  g_autofree size_t *columns = g_new0 (size_t, factor->levels->len);
  size_t n = 0, end = factor->first_term + factor->levels->len - 1;
  gboolean within = TRUE;

  for (size_t term = factor->first_term; model->fit.state == IK_FITTED && term < end; term++)
    if (model->design->column_of[term] > 0)
      {
        columns[n++] = model->design->column_of[term];
        within &= is_within (model->design, term);
      }
  if (n == 0)
    return test;
  test.df = (double) n;
  test.df_residual = count_residual_df (model->design, within);
  test.f = compute_wald (model, columns, n) / test.df;
  if (isfinite (test.f) && test.f >= 0)
    test.p = gsl_cdf_fdist_Q (test.f, test.df, test.df_residual);
  return test;
}

void
ik_context_adjust_factor_tests (IkContext *self)
{
  size_t n_each = self->layout.n_factors, n = n_each * self->measures->features->len;
  g_autofree double *p = g_new0 (double, n + 1), *adjusted = g_new0 (double, n + 1);

  if (n_each == 0)
    return;
  for (size_t i = 0; i < n; i++)
    p[i] = self->findings[i / n_each].tests[i % n_each].p;
  ik_adjust_false_discovery (p, n, adjusted);
  for (size_t i = 0; i < n; i++)
    self->findings[i / n_each].tests[i % n_each].p_adjusted = adjusted[i];
}

gboolean
ik_context_varies_with (const IkContext *self, size_t feature, size_t factor)
{
  if (!self->as_published)
    return ik_is_discovery (self->findings[feature].tests[factor].p_adjusted, self->q);
  for (size_t term = 1; term < self->layout.n_terms; term++)
    if (self->terms[term].factor == factor
        && ik_context_is_significant (self, &self->findings[feature].effects[term]))
      return TRUE;
  return FALSE;
}
