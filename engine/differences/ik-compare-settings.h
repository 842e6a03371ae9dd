#pragma once

#include "analyses/ik-settings.h"
#include "differences/ik-findings.h"

extern const IkSetting ik_compare_settings[];

void ik_compare_guess (IkSettings *settings, const IkDataset *data);

/* These two work out what a setting that is still open should be. */

/* NULL for none. */
const char *ik_compare_find_writer (const IkSettings *settings, const IkTable *table);
/* An array that borrows the columns. */
GPtrArray *ik_compare_find_features (const IkSettings *settings, const IkTable *table,
                                     GError **error);

gboolean ik_compare_read_options (const IkSettings *settings, IkTestOptions *options,
                                  GError **error);
