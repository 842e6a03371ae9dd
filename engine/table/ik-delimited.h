#pragma once

#include <gio/gio.h>

#include "table/ik-table.h"

#define IK_MOST_COLUMNS 16384

/* Reads UTF-8 @text as a table with a header, whatever its separator. Empty rows and unnamed empty
 * columns are left out. So are titles above the header, units below it, repeats of it and totals at
 * the end, and sentences about those, and about short rows and R's row names, are added to @notes.
 * @decimal_mark is '.', ',' or 0 to work it out. */
IkTable *ik_delimited_read (GBytes *text, char decimal_mark, GPtrArray *notes,
                            GCancellable *cancellable, GError **error);
