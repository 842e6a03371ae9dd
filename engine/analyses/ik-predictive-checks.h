#pragma once

#include "analyses/ik-fit-design.h"
#include "bayes/ik-interval-fit.h"

/* Gives @part the data beside data that @fit simulates: as densities, over the range of @axis, and
 * as statistics of all rows, of each cell and of each writer. Fails only when cancelled. */
gboolean ik_predictive_checks_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                                    const IkAxis *axis, guint64 seed, IkWork *work, GError **error);
