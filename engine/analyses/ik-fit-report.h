#pragma once

#include "analyses/ik-fit-contrasts.h"
#include "bayes/ik-interval-fit.h"

typedef struct
{
  const IkStudy *study;
  const IkSampling *sampling;
  IkContrastRequest contrasts;
  gboolean with_checks, with_hesitations, exports_draws;
} IkReportRequest;

/* One model's part of a result. Fails only when cancelled. */
IkResult *ik_fit_report_new (const IkIntervalFit *fit, const IkReportRequest *request, IkWork *work,
                             GError **error);
