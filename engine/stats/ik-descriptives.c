#include "config.h"

#include "stats/ik-descriptives.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

IkMomentSummary
ik_moments_of (const double *values, size_t n)
{
  IkMomentSummary self = { (double) n, 0, NAN, NAN };
  double squares = 0, drift = 0;

  for (size_t i = 0; i < n; i++)
    self.sum += values[i];
  if (n == 0)
    return self;
  self.mean = self.sum / self.n;
  for (size_t i = 0; i < n; i++)
    {
      drift += values[i] - self.mean;
      squares += (values[i] - self.mean) * (values[i] - self.mean);
    }
  /* Taking out the mean's own rounding leaves equal values an SD of exactly 0. */
  self.sd = n > 1 ? sqrt (fmax (0, squares - drift * drift / self.n) / (self.n - 1)) : NAN;
  return self;
}

double
ik_moments_get_margin (const IkMomentSummary *self)
{
  return self->n > 1 ? gsl_cdf_tdist_Pinv (0.975, self->n - 1) * self->sd / sqrt (self->n) : NAN;
}

IkCorrelation
ik_correlate (const double *x, const double *y, size_t n, gboolean by_ranks)
{
  g_autofree double *pairs = g_new (double, 4 * n + 1);
  double *first = pairs, *second = pairs + n, r, reach;
  size_t n_pairs = 0;

  for (size_t i = 0; i < n; i++)
    if (!isnan (x[i]) && !isnan (y[i]))
      {
        first[n_pairs] = x[i];
        second[n_pairs++] = y[i];
      }
  if (n_pairs < 3)
    return (IkCorrelation){ (double) n_pairs, NAN, NAN, NAN, NAN };
  r = by_ranks ? gsl_stats_spearman (first, 1, second, 1, n_pairs, pairs + 2 * n)
               : gsl_stats_correlation (first, 1, second, 1, n_pairs);
  r = CLAMP (r, -1, 1);
  /* Ranks widen the variance of z (Bonett and Wright 2000). */
  reach = gsl_cdf_ugaussian_Pinv (0.975)
          * sqrt ((by_ranks ? 1 + r * r / 2 : 1) / ((double) n_pairs - 3));
  return (IkCorrelation){
    (double) n_pairs, r, tanh (atanh (r) - reach), tanh (atanh (r) + reach),
    fabs (r) == 1 ? 0
                  : 2
                        * gsl_cdf_tdist_Q (fabs (r) * sqrt (((double) n_pairs - 2) / (1 - r * r)),
                                           (double) n_pairs - 2)
  };
}

double
ik_bound_share (double share, double n, double z)
{
  double bound =
      (share + z * z / (2 * n) + z * sqrt (share * (1 - share) / n + z * z / (4 * n * n)))
      / (1 + z * z / n);

  return CLAMP (bound, 0, 1);
}
