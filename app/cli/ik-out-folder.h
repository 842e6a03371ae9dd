#pragma once

#include <glib.h>

/* Writes @files, an array of IkOutputFile, to @folder. A rerun replaces the files that an earlier
 * run left there and nobody has changed. Any other needs a yes on the terminal, or @overwrite. */
gboolean ik_out_folder_save (const char *folder, const GPtrArray *files, gboolean overwrite,
                             GError **error);
