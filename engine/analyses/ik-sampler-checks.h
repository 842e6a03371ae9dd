#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-posterior.h"

/* Gives @part rank, autocorrelation and pairs plots of the parameters that mixed most slowly, and
 * the energy plot. Does nothing for a run that is too short for them. */
void ik_sampler_checks_fill (IkResult *part, const IkPosterior *posterior);
