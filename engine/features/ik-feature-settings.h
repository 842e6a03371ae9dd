#pragma once

#include "analyses/ik-settings.h"
#include "features/ik-feature-values.h"

extern const IkSetting ik_feature_settings[];

/* Whether @setting has an effect on the set that @values choose. */
gboolean ik_feature_setting_applies (const IkSettings *values, const IkSetting *setting);

void ik_feature_settings_guess (IkSettings *values, const IkDataset *data);

/* Fills in @plan, which is to be cleared also after a failure. It borrows from @values. @report is
 * told of settings that had no effect. */
gboolean ik_feature_plan_init (IkFeaturePlan *plan, const IkSettings *values, IkResult *report,
                               GError **error);
