#pragma once

#include "import/ik-import-settings.h"

/* The settings of an import that map the columns of a table of key events. */

/* Whether they say to read a table that way. */
gboolean ik_import_wants_mapping (const IkSettings *settings);
/* Borrows from @settings. Fails if the time or the key has no column. */
gboolean ik_import_get_mapping (const IkSettings *settings, IkMapping *mapping, GError **error);

/* Fills in the columns that nobody has chosen. Returns whether a time and a key are then known. */
gboolean ik_mapping_guess (IkSettings *settings, const IkTable *table);

/* Whether those can be guessed, and it has no column of intervals yet. */
gboolean ik_table_looks_like_events (const IkTable *table);

/* As a file to keep and edit. */
char *ik_mapping_to_text (const IkSettings *settings);
/* With @overrules it replaces the whole mapping, and otherwise only what nobody has set. */
gboolean ik_mapping_load (IkSettings *settings, const char *path, gboolean overrules,
                          GError **error);
