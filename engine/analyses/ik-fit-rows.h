#pragma once

#include "analyses/ik-kind.h"

/* Which intervals fits were made on, so that those of separate analyses can be paired. */

/* The rows of @fit's table that it scored, from 0, and a column of elpd for each model, named after
 * it. Repeats are stacked. */
IkTable *ik_fit_tabulate_scores (const IkAnalysis *fit, GError **error);

/* For each of @fits, the rows of its @scores in an order that pairs equal intervals; an array of
 * arrays of guint32. NULL unless all were fitted to the same ones. Unless it is @strict, their
 * conditions may differ. */
GPtrArray *ik_fits_pair_rows (const GArray *fits, const GPtrArray *scores, gboolean strict);

/* For each of @fits, a table like its own with IK_SHARED_ROW_COLUMN. None count as shared unless
 * the tables have half of the smallest in common. */
GPtrArray *ik_fits_mark_shared_rows (const GArray *fits, const GPtrArray *scores, size_t *n_shared);
