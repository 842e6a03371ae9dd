#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part each prior over its posterior, and the table of their sensitivity to power-scaling.
 * Fails only when cancelled. */
gboolean ik_prior_influence_fill (IkResult *part, const IkIntervalFit *fit, IkWork *work,
                                  GError **error);
