#pragma once

#include "analyses/ik-fit-design.h"

/* The intervals of a study as they were typed, before any model. */
typedef struct
{
  const IkStudy *study;
  const double *interval_ms; /* these two per row of the study */
  const guint32 *writer;
  size_t n_writers;     /* at least 1 */
  const GArray *chosen; /* of guint32: the writers that get a line or panel of their own */
} IkOverview;

/* The copy paper's Figure 1. */
void ik_overview_add_normals (IkResult *result, const IkOverview *self);

/* Its Figure 4b. */
void ik_overview_add_centres (IkResult *result, const IkOverview *self);

/* Its Figures 3 and 4a, and their numbers. Warns if there are too many positions. */
void ik_overview_add_positions (IkResult *result, const IkOverview *self,
                                const IkColumn *positions);
