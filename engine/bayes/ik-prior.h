#pragma once

#include <glib.h>

/* Student's t, or a normal where nu is 0. On a positive parameter it is the half distribution. */
typedef struct
{
  double nu, location, scale;
} IkPrior;

/* Up to a constant. Adds the derivative to @slope. */
double ik_prior_log_density (const IkPrior *self, double x, double *slope);

/* As a methods section writes it: half-t(7, 0, 2). */
char *ik_prior_describe (const IkPrior *self, gboolean positive);
