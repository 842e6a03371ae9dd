#pragma once

#include "analyses/ik-quantity.h"
#include "analyses/ik-result.h"

/* Figures of the tables "writers" and "estimates" of models' parts. */

#define IK_SORTED_WRITERS_CAPTION                                                                  \
  N_ ("Each writer’s posterior mean and 95% interval, sorted in each panel. The dashed line is " \
      "the estimate for a typical writer.")

/* A row of panels for each condition of each of the @n @parts, which are of one model, and a column
 * for each quantity. @labels may be NULL. NULL if there would be too many rows. */
IkFigure *ik_sorted_writers_figure_new (const IkResult *const *parts, const char *const *labels,
                                        size_t n);

/* One quantity of the writers and conditions that two tables both have. */
typedef struct
{
  IkQuantity quantity;
  const IkColumn *column; /* in the first */
  size_t n;
  double *x, *y;
} IkWriterPairs;

/* An array of IkWriterPairs, with one for each quantity that both have; it borrows the tables. */
GArray *ik_pair_writers (const IkTable *first, const IkTable *second);

/* A scatter plot with its least-squares line for each of @pairs. */
IkFigure *ik_paired_writers_figure_new (const GArray *pairs, const char *first, const char *second);
