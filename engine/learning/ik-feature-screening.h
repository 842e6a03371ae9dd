#pragma once

#include "learning/ik-classify-data.h"

/* Says in @result which features are empty, constant or incomplete, and which give the label away.
 * It changes nothing, as features are filtered inside each fold. Fails if none varies. */
gboolean ik_screen_features (const IkClassifyData *data, IkResult *result, GError **error);
