#include "config.h"

#include "bayes/ik-predictive.h"

#include <math.h>

#include "bayes/ik-pointwise.h"
#include "bayes/ik-simulation.h"

/* Work is cut into so many shares whatever the threads, so that sums keep their order. */
#define N_SHARES 32

void
ik_replicate_rows (const IkIntervalLayout *layout, const double *draw, size_t stride,
                   IkRandom *random, double *intervals_ms)
{
  const IkDesign *design = layout->design;

  for (size_t g = 0; g < design->n_groups; g++)
    for (size_t i = design->groups[g].first;
         i < design->groups[g].first + design->groups[g].n_values; i++)
      {
        IkComponents row = ik_interval_layout_get_row (layout, draw, stride, g, i);

        for (size_t n = (size_t) design->weight[i]; n > 0; n--)
          {
            double x = ik_components_draw (&row, layout->model, random);

            *intervals_ms++ = layout->model->logged ? exp (x) : x;
          }
      }
}

typedef struct
{
  const IkIntervalFit *fit;
  const IkWork *work;
  const guint32 *values;
  size_t n;
  double *out;
} Job;

static void
transform_share (size_t share, void *data)
{
  const Job *job = data;
  const IkIntervalFit *fit = job->fit;
  size_t n_kept = fit->posterior->n_kept;
  g_autoptr (IkPointwise) pointwise = ik_pointwise_new (&fit->layout, fit->posterior, n_kept);
  g_autoptr (IkPsis) psis = ik_psis_new (n_kept);
  g_autofree double *below = g_new (double, n_kept);

  for (size_t i = share * job->n / N_SHARES; i < (share + 1) * job->n / N_SHARES; i++)
    {
      double interval_ms = fit->layout.design->interval_ms[job->values[i]];

      ik_pointwise_select (pointwise, job->values[i]);
      ik_pointwise_integrate (pointwise, interval_ms, below);
      job->out[i] = ik_psis_average (
          psis, ik_pointwise_evaluate (pointwise, interval_ms, IK_PART_WHOLE), below);
    }
}

double *
ik_compute_loo_pit (const IkIntervalFit *fit, const guint32 *values, size_t n, IkWork *work,
                    GError **error)
{
  g_autofree double *pit = g_new (double, n);

  return ik_work_for_each (work, N_SHARES, transform_share, &(Job){ fit, work, values, n, pit },
                           error)
             ? g_steal_pointer (&pit)
             : NULL;
}

static void
sum_share (size_t share, void *data)
{
  const Job *job = data;
  const IkIntervalFit *fit = job->fit;
  const IkDesign *design = fit->layout.design;
  const IkVector *vector = ik_vector_get ();
  size_t n_padded = ik_vector_pad (fit->posterior->n_kept);
  g_autoptr (IkPointwise) pointwise =
      ik_pointwise_new (&fit->layout, fit->posterior, fit->posterior->n_kept);
  double *sums = job->out + share * n_padded;

  for (size_t i = share * job->n / N_SHARES;
       i < (share + 1) * job->n / N_SHARES && !ik_work_is_cancelled (job->work); i++)
    {
      ik_pointwise_select (pointwise, i);
      vector->add_scaled (n_padded, sums, design->weight[i],
                          ik_pointwise_evaluate (pointwise, design->interval_ms[i], IK_PART_WHOLE),
                          sums);
    }
}

double *
ik_sum_log_likelihoods (const IkIntervalFit *fit, IkWork *work, GError **error)
{
  size_t n_padded = ik_vector_pad (fit->posterior->n_kept);
  g_autofree double *sums = g_new0 (double, (N_SHARES * n_padded));

  if (!ik_work_for_each (work, N_SHARES, sum_share,
                         &(Job){ fit, work, NULL, fit->layout.design->n_values, sums }, error)
      || g_cancellable_set_error_if_cancelled (work->cancellable, error))
    return NULL;
  for (size_t share = 1; share < N_SHARES; share++)
    ik_vector_get ()->add_scaled (n_padded, sums, 1, sums + share * n_padded, sums);
  return g_steal_pointer (&sums);
}
