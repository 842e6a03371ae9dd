#include "config.h"

#include "bayes/ik-interval-fit.h"

#include "bayes/ik-interval-target.h"

IkIntervalFit *
ik_interval_fit_new (const IkIntervalModel *model, const IkDesign *design,
                     const IkSampling *sampling, IkWork *work, GError **error)
{
  gint64 started_us = g_get_monotonic_time ();
  g_autoptr (IkIntervalFit) self = g_new0 (IkIntervalFit, 1);
  g_autoptr (IkIntervalTarget) target = NULL;
  g_autoptr (GArray) parameters = NULL;
  double preparation_s;

  self->model = *model;
  self->layout = ik_interval_layout_make (&self->model, design);
  parameters = ik_interval_layout_name_parameters (&self->layout);
  target = ik_interval_target_new (&self->layout, ik_vector_get (), work);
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
