#pragma once

#include "analyses/ik-fit-design.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part, which has its estimates, a table and a figure of each writer's own. Does nothing
 * without a writer term, and fails only when cancelled. */
gboolean ik_fit_writers_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                              IkWork *work, GError **error);
