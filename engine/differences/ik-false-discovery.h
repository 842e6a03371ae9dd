#pragma once

#include <glib.h>

/* Benjamini and Hochberg (1995). A NaN stands for no test: it stays NaN and is not counted. */

/* Gives each p value the lowest false discovery rate at which it is a discovery. */
void ik_adjust_false_discovery (const double *p, size_t n, double *adjusted);

gboolean ik_is_discovery (double adjusted, double q);
size_t ik_count_discoveries (const double *adjusted, size_t n, double q);

/* The places of @values from the smallest up, equal ones in their order and NaN last. */
size_t *ik_order_ascending (const double *values, size_t n);
