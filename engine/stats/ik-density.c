#include "config.h"

#include "stats/ik-density.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/ik-order.h"

gboolean
ik_kernel_density (const double *values, size_t n, size_t n_points, double *x, double *density)
{
  g_autofree double *sorted = g_memdup2 (values, n * sizeof *values);
  g_autofree double *bins = g_new0 (double, n_points + 1);
  double spread, bandwidth, step;

  if (n < 2 || n_points < 2)
    return FALSE;
  ik_sort (sorted, n);
  step = (sorted[n - 1] - sorted[0]) / (double) (n_points - 1);
  if (!(step > 0))
    return FALSE;
  spread = (ik_quantile (sorted, n, 0.75) - ik_quantile (sorted, n, 0.25)) / 1.34;
  /* Where the middle half is one tied value, the SD alone is left to go by. */
  spread = fmin (spread > 0 ? spread : INFINITY, gsl_stats_sd (values, 1, n));
  bandwidth = MAX (0.9 * spread * pow ((double) n, -0.2), step);

  for (size_t i = 0; i < n; i++)
    {
      double place = (sorted[i] - sorted[0]) / step;
      size_t bin = (size_t) place;

      bins[bin] += 1 - (place - (double) bin);
      bins[bin + 1] += place - (double) bin;
    }
  for (size_t i = 0; i < n_points; i++)
    {
      x[i] = sorted[0] + step * (double) i;
      density[i] = 0;
    }
  for (size_t gap = 0; gap < n_points && step * (double) gap < 5 * bandwidth; gap++)
    {
      double weight = gsl_ran_gaussian_pdf (step * (double) gap, bandwidth) / (double) n;

      for (size_t i = 0; i + gap < n_points; i++)
        {
          density[i] += weight * bins[i + gap];
          density[i + gap] += gap > 0 ? weight * bins[i] : 0;
        }
    }
  return TRUE;
}
