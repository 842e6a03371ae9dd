#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-interval-layout.h"

/* Gives @part the equation of a model as it is laid out, and the model and its priors in words. */
void ik_model_description_fill (IkResult *part, const IkIntervalLayout *layout);
