#pragma once

#include "analyses/ik-kind.h"

/* Computes everything in the one project at @paths again, from the data that it holds. The result
 * has a part for each data set, with a part for each of its analyses. One that fails becomes a
 * warning, and is counted in @n_failed. @folder is checked before any work. */
IkResult *ik_rerun_project (const char *const *paths, const char *folder, IkProgress *progress,
                            size_t *n_failed, GError **error);
