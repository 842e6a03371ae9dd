#include "config.h"

#include "bayes/ik-loo.h"

#include <math.h>

#include "bayes/ik-pointwise.h"
#include "stats/ik-psis.h"

/* Long enough to hide the cost of gathering a group's draws, short enough to share a small table
 * evenly among threads. */
#define VALUES_PER_TASK 128

typedef struct
{
  const IkIntervalLayout *layout;
  const IkPosterior *posterior;
  IkWork *work;
  IkPsisRow *rows;
  atomic_size_t next;
} Scoring;

static IkPsisRow
score_value (IkPointwise *pointwise, IkPsis *psis, double interval_ms)
{
  double log_jacobian = ik_pointwise_log_jacobian (pointwise, interval_ms);
  IkPsisRow row;

  if (!ik_psis_score_unlogged (psis, ik_pointwise_evaluate_unlogged (pointwise, interval_ms), &row))
    row = ik_psis_score (psis, ik_pointwise_evaluate (pointwise, interval_ms, IK_PART_WHOLE));
  row.elpd += log_jacobian;
  row.lpd += log_jacobian;
  return row;
}

static void *
score_values (void *data)
{
  Scoring *scoring = data;
  const IkDesign *design = scoring->layout->design;
  g_autoptr (IkPointwise) pointwise =
      ik_pointwise_new (scoring->layout, scoring->posterior, scoring->posterior->n_kept);
  g_autoptr (IkPsis) psis = ik_psis_new (scoring->posterior->n_kept);

  for (;;)
    {
      size_t first = atomic_fetch_add (&scoring->next, VALUES_PER_TASK);
      size_t end = MIN (first + VALUES_PER_TASK, design->n_values);

      if (first >= end || ik_work_is_cancelled (scoring->work))
        return NULL;
      for (size_t i = first; i < end; i++)
        {
          ik_pointwise_select (pointwise, i);
          scoring->rows[i] = score_value (pointwise, psis, design->interval_ms[i]);
        }
      atomic_fetch_add (&scoring->work->n_done, end - first);
    }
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
  Scoring scoring = { .layout = layout, .posterior = posterior, .work = work, .rows = rows };
  gint64 started_us = g_get_monotonic_time ();
  IkLoo *self;

  ik_work_restart_count (work, design->n_values);
  ik_work_run_threads (work, design->n_values / VALUES_PER_TASK + 1, score_values, &scoring);
  if (g_cancellable_set_error_if_cancelled (work->cancellable, error))
    return NULL;

  self = g_new0 (IkLoo, 1);
  self->design = design;
  self->elpd_by_value = g_new (double, design->n_values);
  self->k_limit = ik_psis_k_limit (posterior->n_kept);
  self->highest_k = -INFINITY;
  for (size_t i = 0; i < design->n_values; i++)
    {
      self->elpd_by_value[i] = rows[i].elpd;
      self->p_loo += design->weight[i] * (rows[i].lpd - rows[i].elpd);
      self->highest_k = MAX (self->highest_k, rows[i].pareto_k);
      self->n_high_k += rows[i].pareto_k > self->k_limit ? (size_t) design->weight[i] : 0;
    }
  self->elpd = total_of (design, self->elpd_by_value, NULL);
  self->wall_s = (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC;
  return self;
}

void
ik_loo_free (IkLoo *self)
{
  g_free (self->elpd_by_value);
  g_free (self);
}

IkEstimate
ik_loo_subtract (const IkLoo *self, const IkLoo *other)
{
  g_return_val_if_fail (self->design == other->design, ((IkEstimate){ NAN, NAN }));
  return total_of (self->design, self->elpd_by_value, other->elpd_by_value);
}
