#pragma once

#include "table/ik-table.h"

/* Which row of the right table belongs to each row of the left. Keys match by their text, so 1
 * matches 1.0 and not 001, and regardless of letter case unless the right table tells keys apart by
 * it. A missing key matches nothing. */
typedef struct
{
  GArray *right_rows;                          /* per left row; IK_NO_ROW for none */
  GPtrArray *left_unmatched, *right_unmatched; /* the keys' names */
} IkMatch;

/* Fails, naming them, if keys of @right repeat. */
IkMatch *ik_match_new (const IkTable *left, const char *const *left_keys, const IkTable *right,
                       const char *const *right_keys, GError **error);
void ik_match_free (IkMatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkMatch, ik_match_free)

/* @left, with the given rows of every column of @right but @right_keys. A name that is taken gets a
 * number. */
IkTable *ik_table_append_matched (const IkTable *left, const IkTable *right,
                                  const char *const *right_keys, const GArray *right_rows);
