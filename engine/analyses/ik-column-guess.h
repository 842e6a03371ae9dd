#pragma once

#include "table/ik-table.h"

/* Guesses at a column's role, from the names that studies give it. Each may return NULL. */

/* By name, or else the only column of positive numbers that is not an index. */
const char *ik_guess_interval_column (const IkTable *table);
const char *ik_guess_writer_column (const IkTable *table);

/* Text columns of a few levels, and any that is named like a condition. The array borrows the
 * names and ends in NULL. */
GPtrArray *ik_guess_factor_columns (const IkTable *table, const char *interval, const char *writer);
