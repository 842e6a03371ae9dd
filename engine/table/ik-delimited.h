#pragma once

#include <gio/gio.h>

#include "table/ik-table.h"

#define IK_MOST_COLUMNS 16384

/* Reads UTF-8 @text as a table with a header, whatever its separator. Titles above the header and
 * empty rows are passed over; sentences about what was passed over are added to @notes.
 * @decimal_mark is '.', ',' or 0 to work it out. */
IkTable *ik_delimited_read (GBytes *text, char decimal_mark, GPtrArray *notes,
                            GCancellable *cancellable, GError **error);
