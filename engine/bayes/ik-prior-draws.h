#pragma once

#include "bayes/ik-interval-layout.h"

/* Fills a whole draw, effects included, from the priors. */
void ik_draw_from_priors (const IkIntervalLayout *layout, IkRandom *random, double *draw);

/* A parameter as its prior is stated, from the draw whose values lie @stride apart. */
double ik_prior_role_get_value (IkPriorRole role, size_t index, const IkIntervalLayout *layout,
                                const double *draw, size_t stride);

/* The log prior of that draw's population parameters, up to a constant. */
double ik_sum_log_priors (const IkIntervalLayout *layout, const double *draw, size_t stride);
