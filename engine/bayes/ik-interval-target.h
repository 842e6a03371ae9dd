#pragma once

#include "base/ik-work.h"
#include "bayes/ik-interval-layout.h"
#include "bayes/ik-target.h"

/* The posterior of an interval model: priors and likelihood, in coordinates that are easy to
 * sample. It reports values in the order of @layout, which it borrows. @guess is a typical draw
 * to fit those coordinates to; without it, a rough fit serves. @work may be NULL. */
typedef IkTarget IkIntervalTarget;

IkIntervalTarget *ik_interval_target_new (const IkIntervalLayout *layout, const IkVector *vector,
                                          const double *guess, const IkWork *work);
void ik_interval_target_free (IkIntervalTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkIntervalTarget, ik_interval_target_free)
