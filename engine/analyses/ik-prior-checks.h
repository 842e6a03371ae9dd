#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part figures of what the priors say in ms and probabilities, and of the intervals that
 * they predict. They need no fit, and with @leads they are the finding. */
void ik_prior_checks_fill (IkResult *part, const IkIntervalLayout *layout, guint64 seed,
                           gboolean leads);
