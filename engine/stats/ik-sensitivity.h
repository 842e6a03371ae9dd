#pragma once

#include <glib.h>

/* Above this, a posterior counts as sensitive. */
#define IK_SENSITIVITY_LIMIT 0.05

/* How far the @n @draws of a parameter move as a part of the posterior is raised to a power near 1
 * (Kallioinen et al. 2023). @log_part has that part's log density at each draw. */
double ik_power_sensitivity (const double *draws, const double *log_part, size_t n);
