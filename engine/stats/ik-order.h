#pragma once

#include <glib.h>

/* Sorts just enough that the last @n_top values are the largest, in ascending order. No NaN. */
void ik_sort_top (double *x, size_t n, size_t n_top);

static inline void
ik_sort (double *x, size_t n)
{
  ik_sort_top (x, n, n);
}

/* R's default (type 7) quantile of sorted values; NaN if there are none. */
double ik_quantile (const double *sorted, size_t n, double probability);

/* Reorders just enough that the value of @rank, from 0, is in its place, and returns it. No NaN. */
double ik_select (double *x, size_t n, size_t rank);
/* ik_quantile () of one value or more, which are reordered in that way. */
double ik_select_quantile (double *x, size_t n, double probability);

/* The number of sorted values below @value. */
size_t ik_count_below (const double *sorted, size_t n, double value);
