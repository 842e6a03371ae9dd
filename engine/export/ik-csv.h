#pragma once

#include "table/ik-table.h"

/* Every column under its name: UTF-8, full precision, and nothing for missing.
 * Text that a spreadsheet would run as a formula gets an apostrophe before it. */
GBytes *ik_table_to_delimited (const IkTable *table, char separator, char decimal_mark);
