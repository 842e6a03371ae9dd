#pragma once

#include "analyses/ik-result.h"
#include "base/ik-work.h"

#define IK_OWN_THRESHOLD_COLUMN "own_threshold_ms"

/* @data with that column: for each writer, the interval from which a hesitation is likelier than
 * fluent typing, by a mixture of two log-normals for their clean intervals. It is missing for a
 * writer whose intervals are too few, or show no second component. @report gets the method. */
IkDataset *ik_dataset_add_own_thresholds (const IkDataset *data, IkWork *work, IkResult *report,
                                          GError **error);
