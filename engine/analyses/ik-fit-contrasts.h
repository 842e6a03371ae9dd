#pragma once

#include "analyses/ik-fit-design.h"
#include "bayes/ik-interval-fit.h"

typedef struct
{
  double rope;          /* half its width, in log ms or logits */
  gboolean is_standard; /* Bayes factors take Normal (0, 1) for the prior of every contrast */
} IkContrastRequest;

/* Gives @part the contrasts between the conditions of @fit, if it has several. */
void ik_fit_contrasts_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                            const IkContrastRequest *request);
