#pragma once

#include "bayes/ik-loo.h"
#include "bayes/ik-sampler.h"

/* One interval model fitted to one design, which it borrows. */
typedef struct
{
  IkIntervalModel model;
  IkIntervalLayout layout;
  IkPosterior *posterior;
  IkLoo *loo; /* NULL until the caller adds it */
} IkIntervalFit;

/* The design must have a row. Fails with IK_ERROR_DATA where tied values leave a model without a
 * posterior. */
IkIntervalFit *ik_interval_fit_new (const IkIntervalModel *model, const IkDesign *design,
                                    const IkSampling *sampling, IkWork *work, GError **error);
void ik_interval_fit_free (IkIntervalFit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkIntervalFit, ik_interval_fit_free)
