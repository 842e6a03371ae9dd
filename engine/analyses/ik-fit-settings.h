#pragma once

#include "analyses/ik-fit-design.h"
#include "analyses/ik-settings.h"
#include "bayes/ik-interval-model.h"

/* The choices of the setting "checks". */
typedef enum
{
  IK_CHECKS_BASIC,
  IK_CHECKS_ALL,
  IK_CHECKS_PRIORS,
} IkChecks;

/* The settings of ik_kind_fit, and what they ask for. */
extern const IkSetting ik_fit_settings[];

void ik_fit_settings_guess (IkSettings *values, const IkDataset *data);

/* The chosen models with their switches and priors; an array of IkIntervalModel. */
GArray *ik_fit_settings_list_models (const IkSettings *values, IkResult *result, GError **error);

/* The rows and terms that @models are fitted to. */
IkStudy *ik_fit_settings_make_study (const IkSettings *given, const GArray *models,
                                     const IkDataset *data, IkResult *result, GError **error);
