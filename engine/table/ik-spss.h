#pragma once

#include "base/ik-work.h"
#include "table/ik-table-reading.h"

/* Whether @bytes start as an SPSS system file, .sav or .zsav, does. */
gboolean ik_bytes_are_spss (GBytes *bytes);

/* Of @options, most_rows counts, and an encoding other than UTF-8 overrules the file's own. @work
 * counts bytes. */
IkTableReading *ik_spss_read (GBytes *bytes, const IkTableOptions *options, IkWork *work,
                              GError **error);
