#pragma once

#include "analyses/ik-result.h"
#include "table/ik-join.h"

/* Tells @report of the keys that found no match, in notes and in a table of them all. Rows that are
 * @kept without a match are worth a warning. Fails if none of the @n_right keys matched. */
gboolean ik_match_report (const IkMatch *match, size_t n_right, gboolean kept, IkResult *report,
                          GError **error);
