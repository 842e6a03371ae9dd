#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part its headline, and a table and a figure of @fit in ms and probabilities. */
void ik_fit_estimates_fill (IkResult *part, const IkIntervalFit *fit);
