#pragma once

#include "base/ik-work.h"
#include "planning/ik-scenario.h"

/* What one fit makes of one quantity. */
typedef struct
{
  char *name, *title;
  gboolean is_contrast;
  double truth; /* NaN under any model but the true one */
  double mean, lower, upper;
} IkFinding;

typedef struct
{
  GArray *findings; /* of IkFinding; NULL if the model could not be fitted */
  gboolean is_reliable, is_best;
} IkOutcome;

/* Draws one data set and fits it with @fit_settings; an array with an IkOutcome for each of their
 * models. Every trial of a scenario has the same findings, in the same order. Any thread. */
GArray *ik_trial_run (const IkScenario *scenario, const IkSettings *fit_settings, size_t size,
                      size_t repetition, IkWork *work, GError **error);
