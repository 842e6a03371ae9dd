#pragma once

#include "bayes/ik-interval-fit.h"

/* What a fit predicts for its own rows, given their writers, items and observed lags. Each function
 * that takes @work fails only when cancelled. */

/* One new interval in ms for each row, in the order of the design's values, under a draw whose
 * values lie @stride apart. */
void ik_replicate_rows (const IkIntervalLayout *layout, const double *draw, size_t stride,
                        IkRandom *random, double *intervals_ms);

/* A new array: for each of @n @values, the leave-one-out probability of a shorter interval. */
double *ik_compute_loo_pit (const IkIntervalFit *fit, const guint32 *values, size_t n, IkWork *work,
                            GError **error);

/* A new array: the log likelihood of all rows under each kept draw, up to a constant. */
double *ik_sum_log_likelihoods (const IkIntervalFit *fit, IkWork *work, GError **error);
