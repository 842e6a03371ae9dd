#pragma once

#include "analyses/ik-fit-design.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part the figure of LOO-PIT and, if @fit has its LOO, the intervals' Pareto k. Fails only
 * when cancelled. */
gboolean ik_loo_checks_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                             guint64 seed, IkWork *work, GError **error);
