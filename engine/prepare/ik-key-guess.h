#pragma once

#include "table/ik-table.h"

/* Guesses at the keys of two tables, by the values that their columns share. */

typedef struct
{
  const IkColumn *ours, *theirs;
} IkKeyPair;

/* Of IkKeyPair: each column of @other that mostly holds values of a column of @table, those with
 * the most values first. */
GArray *ik_list_key_pairs (const IkTable *table, const IkTable *other);

/* One or two pairs that tell most rows of @other apart, as lists that end in NULL. */
gboolean ik_guess_join_keys (const IkTable *table, const IkTable *other, const char *ours[3],
                             const char *theirs[3]);

/* The column of @table that shares most values with @key, which is of another table; or NULL. */
const char *ik_guess_counterpart (const IkColumn *key, const IkTable *table);

/* The number of different combinations that the columns @names hold. */
size_t ik_count_keys (const IkTable *table, const char *const *names);
