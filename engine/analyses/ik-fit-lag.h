#pragma once

#include "analyses/ik-fit-design.h"

/* A new array with the interval before each of @rows, in ms, and NaN where a sequence starts. It
 * tells in @result how they were found, and fails if no row has one. */
double *ik_find_previous (const IkTable *table, const IkDesignRequest *request, const GArray *rows,
                          IkResult *result, GError **error);
