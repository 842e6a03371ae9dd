#include "config.h"

#include "bayes/ik-loo.h"

#include <math.h>

#include "bayes/ik-pointwise.h"

typedef struct
{
  const IkDesign *design;
  IkPsisRow *rows;
} Scoring;

static void
score_value (IkPointwise *pointwise, IkPsis *psis, size_t value, void *data)
{
  const Scoring *scoring = data;
  double interval_ms = scoring->design->interval_ms[value];
  double log_jacobian = ik_pointwise_log_jacobian (pointwise, interval_ms);
  IkPsisRow row;

  if (!ik_psis_score_unlogged (psis, ik_pointwise_evaluate_unlogged (pointwise, interval_ms), &row))
    row = ik_psis_score (psis, ik_pointwise_evaluate (pointwise, interval_ms, IK_PART_WHOLE));
  row.elpd += log_jacobian;
  row.lpd += log_jacobian;
  scoring->rows[value] = row;
}

/* The sum over rows of @plus, less @minus if given, and its standard error. */
static IkEstimate
total_of (const IkDesign *design, const double *plus, const double *minus)
{
  double n = (double) design->n_rows;
  double total = 0, squares = 0;

  for (size_t i = 0; i < design->n_values; i++)
    total += design->weight[i] * (plus[i] - (minus != NULL ? minus[i] : 0));
  for (size_t i = 0; i < design->n_values; i++)
    squares += design->weight[i] * pow (plus[i] - (minus != NULL ? minus[i] : 0) - total / n, 2);
  return (IkEstimate){ total, sqrt (n * squares / (n - 1)) };
}

IkLoo *
ik_loo_new (const IkIntervalLayout *layout, const IkPosterior *posterior, IkWork *work,
            GError **error)
{
  const IkDesign *design = layout->design;
  g_autofree IkPsisRow *rows = g_new0 (IkPsisRow, design->n_values);
  gint64 started_us = g_get_monotonic_time ();
  IkLoo *self;

  if (!ik_pointwise_for_each (layout, posterior, work, score_value, &(Scoring){ design, rows },
                              error))
    return NULL;

  self = g_new0 (IkLoo, 1);
  self->design = design;
  self->elpd_by_value = g_new (double, design->n_values);
  self->k_by_value = g_new (double, design->n_values);
  self->k_limit = ik_psis_k_limit (posterior->n_kept);
  self->highest_k = -INFINITY;
  for (size_t i = 0; i < design->n_values; i++)
    {
      self->elpd_by_value[i] = rows[i].elpd;
      self->k_by_value[i] = rows[i].pareto_k;
      self->p_loo += design->weight[i] * (rows[i].lpd - rows[i].elpd);
      self->highest_k = MAX (self->highest_k, rows[i].pareto_k);
      self->n_high_k += rows[i].pareto_k > self->k_limit ? (size_t) design->weight[i] : 0;
    }
  self->elpd = total_of (design, self->elpd_by_value, NULL);
  self->wall_s = (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC;
  return self;
}

IkLoo *
ik_loo_new_from_scores (const IkDesign *design, const double *elpd_by_value)
{
  IkLoo self = { design, g_memdup2 (elpd_by_value, design->n_values * sizeof (double)),
                 .elpd = total_of (design, elpd_by_value, NULL), .highest_k = -INFINITY,
                 .k_limit = ik_psis_k_limit (G_MAXUINT32) };

  return g_memdup2 (&self, sizeof self);
}

void
ik_loo_free (IkLoo *self)
{
  g_free (self->elpd_by_value);
  g_free (self->k_by_value);
  g_free (self);
}

IkEstimate
ik_loo_subtract (const IkLoo *self, const IkLoo *other)
{
  g_return_val_if_fail (self->design == other->design, ((IkEstimate){ NAN, NAN }));
  return total_of (self->design, self->elpd_by_value, other->elpd_by_value);
}
