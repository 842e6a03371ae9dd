#include "config.h"

#include "bayes/ik-interval-fit.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "bayes/ik-chain.h"
#include "bayes/ik-interval-target.h"

#define N_REHEARSAL_WARMUP 70
#define N_REHEARSAL_DRAWS 30
/* No run has so many chains. */
#define REHEARSAL_CHAIN 1000

/* Whether @groups repeat values that the model's means can meet exactly. Their sigma then has no
 * posterior, because the likelihood grows without bound as it shrinks. */
static gboolean
lacks_spread (const IkDesign *design, const IkGroup *groups, size_t n_groups)
{
  gboolean one_cell = groups[0].cell == groups[n_groups - 1].cell;
  gboolean repeats = FALSE, cells_constant = TRUE;

  for (size_t g = 0; g < n_groups; g++)
    {
      const double *intervals = design->interval_ms + groups[g].first;

      for (size_t i = 1; i < groups[g].n_values; i++)
        if (intervals[i] != intervals[0])
          return FALSE;
      repeats |= groups[g].n_rows > 1;
      if (g > 0 && groups[g].cell == groups[g - 1].cell)
        cells_constant &=
            design->interval_ms[groups[g].first] == design->interval_ms[groups[g - 1].first];
    }
  return repeats && (one_cell || cells_constant);
}

/* Mixtures need no such check: their sigmas have a floor. */
static gboolean
check_spread (const IkIntervalModel *model, const IkDesign *design, GError **error)
{
  if (lacks_spread (design, design->groups, design->n_groups))
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("The intervals repeat without varying, so the %s model has no spread to "
                       "estimate. Check that the right column holds the intervals."),
                    _ (model->title));

  for (size_t first = 0, end = 0; model->sigma_by_cell && first < design->n_groups; first = end)
    {
      size_t cell = design->groups[first].cell;

      while (end < design->n_groups && design->groups[end].cell == cell)
        end++;
      if (lacks_spread (design, design->groups + first, end - first))
        return ik_fail (error, IK_ERROR_DATA,
                        _ ("The intervals of “%s” repeat without varying, so the %s model has no "
                           "spread to estimate there. Leave out that cell or that model."),
                        design->cell_names[cell], _ (model->title));
    }
  return TRUE;
}

/* The mean draw of a short chain, or NULL. */
static double *
rehearse (const IkTarget *target, guint64 seed, IkWork *work)
{
  IkChain *chain = ik_chain_new (target, N_REHEARSAL_WARMUP, seed, REHEARSAL_CHAIN);
  g_autoptr (IkDoubles) draw = ik_doubles_new (target->n_values);
  g_autofree double *mean = g_new0 (double, target->n_values);
  size_t n_sound = 0;

  if (chain == NULL)
    return NULL;
  for (size_t i = 0; i < N_REHEARSAL_WARMUP + N_REHEARSAL_DRAWS && !ik_work_is_cancelled (work);
       i++)
    {
      if (ik_chain_advance (chain, draw, work->cancellable).divergent || i < N_REHEARSAL_WARMUP)
        continue;
      n_sound++;
      for (size_t v = 0; v < target->n_values; v++)
        mean[v] += (draw[v] - mean[v]) / (double) n_sound;
    }
  ik_chain_free (chain);
  return 2 * n_sound > N_REHEARSAL_DRAWS ? g_steal_pointer (&mean) : NULL;
}

/* With the few rows that a writer has in a copy task, EM lets the effects explain too much, and
 * lands far from a mixture's posterior. Coordinates that fit it repay the short chain many times.
 */
static IkIntervalTarget *
make_target (const IkIntervalLayout *layout, guint64 seed, IkWork *work)
{
  g_autoptr (IkIntervalTarget) rough =
      ik_interval_target_new (layout, ik_vector_get (), NULL, work);
  g_autofree double *guess = layout->model->mixture && ik_interval_layout_has_row_terms (layout)
                                 ? rehearse (rough, seed, work)
                                 : NULL;

  return guess != NULL ? ik_interval_target_new (layout, ik_vector_get (), guess, work)
                       : g_steal_pointer (&rough);
}

IkIntervalFit *
ik_interval_fit_new (const IkIntervalModel *model, const IkDesign *design,
                     const IkSampling *sampling, IkWork *work, GError **error)
{
  gint64 started_us = g_get_monotonic_time ();
  g_autoptr (IkIntervalFit) self = g_new0 (IkIntervalFit, 1);
  g_autoptr (IkIntervalTarget) target = NULL;
  g_autoptr (GArray) parameters = NULL;
  double preparation_s;

  g_return_val_if_fail (design->n_rows > 0, NULL);

  if (!model->mixture && !check_spread (model, design, error))
    return NULL;
  self->model = *model;
  self->layout = ik_interval_layout_make (&self->model, design);
  parameters = ik_interval_layout_name_parameters (&self->layout);
  target = make_target (&self->layout, sampling->seed, work);
  preparation_s = (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC;

  self->posterior = ik_sample (target, parameters, sampling, work, error);
  if (self->posterior == NULL)
    return NULL;
  self->posterior->wall_s += preparation_s;
  return g_steal_pointer (&self);
}

void
ik_interval_fit_free (IkIntervalFit *self)
{
  g_clear_pointer (&self->posterior, ik_posterior_free);
  g_clear_pointer (&self->loo, ik_loo_free);
  g_free (self);
}
