#pragma once

#include "import/ik-import-settings.h"

/* The settings "crop" and "main-window", which name a session in each value. */

/* Gives the sessions their crops and main windows. */
gboolean ik_import_apply_scopes (const IkSettings *settings, IkCorpus *corpus, IkResult *report,
                                 GError **error);
void ik_import_set_scope (IkSettings *settings, const IkCorpus *corpus, size_t index,
                          IkScope scope);
