#pragma once

#include "planning/ik-trial.h"

/* The true model's estimates from one data set, beside the truth. Sets the headline. */
void ik_recovery_fill (IkResult *result, const IkOutcome *outcome);

/* Power, precision and the choice of model, and a headline. @trials holds what ik_trial_run () gave
 * for each size and within it each repetition, with an outcome for each of @models. */
void ik_power_fill (IkResult *result, const IkScenario *scenario, const char *const *models,
                    GArray *const *trials);
