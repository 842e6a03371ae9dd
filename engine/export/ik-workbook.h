#pragma once

#include <gio/gio.h>

#include "analyses/ik-result.h"

/* What a sheet holds under its header. */
#define IK_MOST_SHEET_ROWS 1048575

/* An .xlsx with a sheet for each table of @result and its parts, after one with their findings,
 * notes and methods. That one also names the tables left out for having over @most_rows. */
GBytes *ik_result_to_workbook (const IkResult *result, size_t most_rows, GCancellable *cancellable,
                               GError **error);
