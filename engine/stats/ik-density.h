#pragma once

#include <glib.h>

/* A Gaussian kernel density of @n finite values, with Silverman's bandwidth, at @n_points even
 * steps that span the values. Returns FALSE, writing nothing, if they have no spread. */
gboolean ik_kernel_density (const double *values, size_t n, size_t n_points, double *x,
                            double *density);
