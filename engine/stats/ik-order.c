#include "config.h"

#include "stats/ik-order.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* PSIS sorts a tail for every row, and GSL's heap sort would take most of its time. This quicksort
 * partitions without branches, and leaves the heap sort the inputs that defeat its pivots. */

#define SHORT_RUN 10

static void
insertion_sort (double *x, size_t n)
{
  for (size_t i = 1; i < n; i++)
    {
      double value = x[i];
      size_t j = i;

      for (; j > 0 && x[j - 1] > value; j--)
        x[j] = x[j - 1];
      x[j] = value;
    }
}

/* Moves the values below @pivot to the front and counts them. */
static size_t
partition (double *x, size_t n, double pivot)
{
  size_t n_below = 0;

  for (size_t i = 0; i < n; i++)
    {
      double value = x[i];

      x[i] = x[n_below];
      x[n_below] = value;
      n_below += value < pivot;
    }
  return n_below;
}

static double
choose_pivot (const double *x, size_t n)
{
  double low = MIN (x[n / 4], x[n / 2]);
  double high = MAX (x[n / 4], x[n / 2]);

  return CLAMP (x[n - n / 4], low, high);
}

static void
quicksort (double *x, size_t n, size_t n_top, unsigned depth_left)
{
  while (n > SHORT_RUN && depth_left-- > 0)
    {
      double pivot = choose_pivot (x, n);
      size_t n_below = partition (x, n, pivot);

      /* The pivot was the least value: set its ties aside, which are in order already. */
      if (n_below == 0)
        n_below = partition (x, n, nextafter (pivot, INFINITY));
      else if (n_top > n - n_below)
        quicksort (x, n_below, n_top - (n - n_below), depth_left);
      x += n_below;
      n -= n_below;
      n_top = MIN (n_top, n);
    }
  if (n > SHORT_RUN)
    gsl_sort (x, 1, n);
  else
    insertion_sort (x, n);
}

void
ik_sort_top (double *x, size_t n, size_t n_top)
{
  quicksort (x, n, n_top, 3 * g_bit_storage (n));
}

double
ik_select (double *x, size_t n, size_t rank)
{
  for (unsigned depth_left = 3 * g_bit_storage (n); n > SHORT_RUN && depth_left > 0; depth_left--)
    {
      size_t n_below = partition (x, n, choose_pivot (x, n));

      /* Ties with the least value, which sorting knows how to pass. */
      if (n_below == 0)
        break;
      if (rank < n_below)
        n = n_below;
      else
        {
          x += n_below;
          n -= n_below;
          rank -= n_below;
        }
    }
  ik_sort (x, n);
  return x[rank];
}

double
ik_select_quantile (double *x, size_t n, double probability)
{
  size_t below = (size_t) (probability * ((double) n - 1));

  ik_select (x, n, below);
  if (below + 1 < n)
    ik_select (x + below + 1, n - below - 1, 0);
  return ik_quantile (x, n, probability);
}

double
ik_quantile (const double *sorted, size_t n, double probability)
{
  double place = probability * ((double) n - 1);
  size_t below = n > 0 ? (size_t) place : 0;

  if (n == 0)
    return NAN;
  /* Written so that a quantile between tied values equals them exactly. */
  return sorted[below]
         + (place - (double) below) * (sorted[MIN (below + 1, n - 1)] - sorted[below]);
}

size_t
ik_count_below (const double *sorted, size_t n, double value)
{
  size_t first = 0;

  for (; n > 1; n -= n / 2)
    first += sorted[first + n / 2 - 1] < value ? n / 2 : 0;
  return first + (n == 1 && sorted[first] < value);
}
