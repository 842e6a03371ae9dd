#pragma once

#include "analyses/ik-fit-design.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part the table "hesitations": each fitted row of a mixture, with the posterior probability
 * that it was one. Fails only when cancelled. */
gboolean ik_fit_hesitations_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                                  IkWork *work, GError **error);
