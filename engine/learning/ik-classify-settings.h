#pragma once

#include "analyses/ik-settings.h"
#include "learning/ik-training.h"

extern const IkSetting ik_classify_settings[];

void ik_classify_guess (IkSettings *values, const IkDataset *data);

/* @given with its open columns guessed and the preset applied, which @result is told of. */
IkSettings *ik_classify_settle (const IkSettings *given, const IkDataset *data, IkResult *result);

gboolean ik_classify_read_recipe (const IkSettings *values, IkRecipe *recipe, GError **error);
