#pragma once

#include "import/ik-import-settings.h"
#include "import/ik-input-files.h"
#include "logs/ik-log-format.h"

/* From files to logs. A workbook is taken as the text of its sheet. */

/* Reads on all threads, and returns an IkLogFile for each of @files. Those that cannot be read also
 * get their error. @mapping may be NULL. Fails only when cancelled. */
GPtrArray *ik_load_logs (const GPtrArray *files, const IkSettings *settings,
                         const IkMapping *mapping, IkWork *work, GError **error);

/* The start of a file as UTF-8, up to the end of a line; @is_whole says if that is all of it. */
GBytes *ik_input_file_read_sample (const IkInputFile *file, const IkSettings *settings,
                                   gboolean *is_whole, GError **error);

/* Whether it is a folder, an archive, or a file that starts like a log. It is quick, and so takes
 * every workbook for a table. @mapping may be NULL. */
gboolean ik_path_holds_logs (const char *path, const IkMapping *mapping);
