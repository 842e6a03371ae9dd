#include "config.h"

#include "stats/ik-sensitivity.h"

#include <math.h>

/* So near 1 that the importance weights need no smoothing. */
#define POWER 1.01

typedef struct
{
  double value, log_part, weight;
} Draw;

static int
compare_values (const void *a, const void *b)
{
  double first = ((const Draw *) a)->value, second = ((const Draw *) b)->value;

  return (first > second) - (first < second);
}

/* The cumulative Jensen-Shannon distance between the draws and the weighted draws, going up them
 * or down (Nguyen and Vreeken 2015). */
static double
measure_distance (const Draw *sorted, size_t n, gboolean downwards)
{
  double divergence = 0, bound = 0, q = 0;

  for (size_t i = 0; i + 1 < n; i++)
    {
      const Draw *here = downwards ? sorted + n - 1 - i : sorted + i;
      double width = fabs (here[downwards ? -1 : 1].value - here->value);
      double p = (double) (i + 1) / (double) n;

      q += here->weight;
      divergence += width * (p * log2 (2 * p / (p + q)) + (q > 0 ? q * log2 (2 * q / (p + q)) : 0));
      bound += width * (p + q);
    }
  return sqrt (fmax (divergence, 0) / bound);
}

static double
measure_move (Draw *sorted, size_t n, double power)
{
  double highest = -INFINITY, total = 0;

  for (size_t i = 0; i < n; i++)
    highest = fmax (highest, (power - 1) * sorted[i].log_part);
  for (size_t i = 0; i < n; i++)
    total += sorted[i].weight = exp ((power - 1) * sorted[i].log_part - highest);
  for (size_t i = 0; i < n; i++)
    sorted[i].weight /= total;
  return fmax (measure_distance (sorted, n, FALSE), measure_distance (sorted, n, TRUE));
}

double
ik_power_sensitivity (const double *draws, const double *log_part, size_t n)
{
  g_autofree Draw *sorted = g_new (Draw, n);

  for (size_t i = 0; i < n; i++)
    sorted[i] = (Draw){ draws[i], log_part[i] };
  qsort (sorted, n, sizeof *sorted, compare_values);
  return (measure_move (sorted, n, 1 / POWER) + measure_move (sorted, n, POWER))
         / (2 * log2 (POWER));
}
