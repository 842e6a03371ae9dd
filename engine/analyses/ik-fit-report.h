#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-interval-fit.h"

/* One model's part of a result. Fails only when cancelled. */
IkResult *ik_fit_report_new (const IkIntervalFit *fit, const IkSampling *sampling, IkWork *work,
                             GError **error);
