#pragma once

#include "base/ik-work.h"
#include "table/ik-table-reading.h"

/* Reads UTF-8 @text as a table with a header, whatever its separator. Empty rows and unnamed empty
 * columns are left out. So are titles above the header, units below it, repeats of it and totals at
 * the end, with notes about those, and about short rows and R's row names. @work counts bytes.
 *
 * If @is_sheet, the text is from ik_sheet_to_text (), and messages name rows in place of lines. The
 * sentence on what was understood is the caller's to write. */
IkTableReading *ik_delimited_read_full (GBytes *text, const IkTableOptions *options,
                                        gboolean is_sheet, IkWork *work, GError **error);

/* The same in short. The notes are added to @notes. @decimal_mark is '.', ',' or 0 to work it out.
 */
IkTable *ik_delimited_read (GBytes *text, char decimal_mark, GPtrArray *notes,
                            GCancellable *cancellable, GError **error);
