#pragma once

#include "base/ik-work.h"
#include "table/ik-table-reading.h"

/* Whether @bytes are an Excel (.xlsx, .xlsm) or OpenDocument (.ods) workbook, by their content. */
gboolean ik_bytes_are_workbook (GBytes *bytes);

/* The sheets that are not empty, in order, but with the hidden ones last. */
GStrv ik_workbook_list_sheets (GBytes *bytes, GError **error);

/* @sheet, or if that is NULL the first that holds a table, as UTF-8 comma-separated text with one
 * record for each row. Cells are untrimmed, and are quoted by RFC 4180, so trust the quotes.
 * Numbers have points and full precision. */
GBytes *ik_workbook_sheet_to_text (GBytes *bytes, const char *sheet, GCancellable *cancellable,
                                   GError **error);

/* For ik_table_file_read (). */
IkTableReading *ik_workbook_read (GBytes *bytes, const IkTableOptions *options, IkWork *work,
                                  GError **error);
