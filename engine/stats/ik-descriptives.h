#pragma once

#include <glib.h>

/* Of values without NaN. What there are too few for is NaN. */
typedef struct
{
  double n, sum, mean, sd;
} IkMomentSummary;

IkMomentSummary ik_moments_of (const double *values, size_t n);

/* Half the width of the 95% t interval of the mean. */
double ik_moments_get_margin (const IkMomentSummary *self);

/* An end of Wilson's interval for a @share of @n, at the critical value @z: negative for the lower.
 * It stays within 0 and 1, and has a width even for a share of 0 or 1. */
double ik_bound_share (double share, double n, double z);

typedef struct
{
  double n, r, lower, upper, p; /* a 95% interval by Fisher's z, and a two-sided t test */
} IkCorrelation;

/* Over the pairs in which neither is NaN. By ranks, it is Spearman's. */
IkCorrelation ik_correlate (const double *x, const double *y, size_t n, gboolean by_ranks);
