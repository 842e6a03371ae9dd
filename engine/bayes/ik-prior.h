#pragma once

#include "stats/ik-random.h"

/* Student's t, or a normal where nu is 0. On a positive parameter it is cut off at 0, which makes
 * the half distribution. */
typedef struct
{
  double nu, location, scale;
} IkPrior;

/* Up to a constant. Adds the derivative to @slope. */
double ik_prior_log_density (const IkPrior *self, double x, double *slope);

/* These integrate to 1 over what is allowed. */
double ik_prior_density (const IkPrior *self, gboolean positive, double x);
double ik_prior_share_above (const IkPrior *self, gboolean positive, double x);
double ik_prior_draw (const IkPrior *self, gboolean positive, IkRandom *random);

/* The density at 0 of the sum of @n independent draws less the sum of @n more. */
double ik_prior_density_of_no_difference (const IkPrior *self, gboolean positive, size_t n);

/* As a methods section writes it: half-t(7, 0, 2). */
char *ik_prior_describe (const IkPrior *self, gboolean positive);

/* Reads that back, in any letter case. Fails with IK_ERROR_SETTING for what is no prior of such a
 * parameter. */
gboolean ik_prior_parse (IkPrior *self, const char *text, gboolean positive, GError **error);
