#include "config.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "differences/ik-difference-tests.h"
#include "stats/ik-descriptives.h"

/* A spread this small beside the values is rounding error, as in 0.3 − 0.2 and 0.2 − 0.1. */
#define ROUNDING 1e-14
#define MOST_NODES 4000
#define N_HALVINGS 36

double
ik_alternative_get_p (IkAlternative self, double at_most, double at_least)
{
  double smaller = fmin (at_most, at_least);

  return fmin (1, self == IK_FIRST_GREATER ? at_least
                  : self == IK_FIRST_LESS  ? at_most
                  : self == IK_AS_OBSERVED ? smaller
                                           : 2 * smaller);
}

/* The noncentrality under which P (T ≤ t) is @probability. T is (Z + noncentrality) / S, so that
 * chance is the mean of Φ (t S − noncentrality), which the trapezoid rule takes over u = log S. */
static double
find_noncentrality (double t, double df, double probability)
{
  double spread = 1 / sqrt (2 * df), from = -7 * spread - 22 / df, to = fmin (7 * spread, 2.2);
  size_t n = (size_t) fmin (ceil (1.5 * (to - from) * fmax (1 / spread, fabs (t) + 4)), MOST_NODES);
  g_autofree double *bounds = g_new (double, n), *weights = g_new (double, n);
  double reach = 3 + 4 * fabs (t) * spread, low = t - reach, high = t + reach, total = 0;

  for (size_t i = 0; i < n; i++)
    {
      double u = from + (to - from) * (double) i / (double) (n - 1);

      bounds[i] = t * exp (u);
      weights[i] = exp (df * (u - expm1 (2 * u) / 2));
      total += weights[i];
    }
  for (int halving = 0; halving < N_HALVINGS; halving++)
    {
      double middle = (low + high) / 2, below = 0;

      for (size_t i = 0; i < n; i++)
        below += weights[i] * erfc ((middle - bounds[i]) / G_SQRT2) / 2;
      *(below > probability * total ? &low : &high) = middle;
    }
  return (low + high) / 2;
}

typedef struct
{
  double difference, se, df;
  double sd;        /* that standardises the effect */
  double magnitude; /* of the values */
} Contrast;

static IkTestResult
test_contrast (Contrast contrast, IkAlternative alternative)
{
  double t = contrast.difference / contrast.se, df = contrast.df, margin;
  double scale = contrast.se / contrast.sd;

  if (!(contrast.sd > ROUNDING * contrast.magnitude && isfinite (t) && isfinite (df * scale)))
    return (IkTestResult){ NAN, NAN, NAN, { contrast.difference, NAN, NAN }, { NAN, NAN, NAN } };
  margin = gsl_cdf_tdist_Pinv (0.975, df) * contrast.se;
  return (IkTestResult){
    t,
    df,
    ik_alternative_get_p (alternative, gsl_cdf_tdist_P (t, df), gsl_cdf_tdist_Q (t, df)),
    { contrast.difference, contrast.difference - margin, contrast.difference + margin },
    { t * scale, find_noncentrality (t, df, 0.975) * scale,
      find_noncentrality (t, df, 0.025) * scale },
  };
}

IkTestResult
ik_test_paired_t (const double *first, const double *second, size_t n, IkAlternative alternative)
{
  g_autofree double *differences = g_new0 (double, n + 1);
  double magnitude = 0;
  IkMomentSummary of;

  for (size_t i = 0; i < n; i++)
    {
      differences[i] = first[i] - second[i];
      magnitude = fmax (magnitude, fmax (fabs (first[i]), fabs (second[i])));
    }
  of = ik_moments_of (differences, n);
  return test_contrast ((Contrast){ of.mean, of.sd / sqrt (of.n), of.n - 1, of.sd, magnitude },
                        alternative);
}

IkTestResult
ik_test_welch_t (const double *first, size_t n_first, const double *second, size_t n_second,
                 IkAlternative alternative)
{
  IkMomentSummary a = ik_moments_of (first, n_first), b = ik_moments_of (second, n_second);
  double se = hypot (a.sd / sqrt (a.n), b.sd / sqrt (b.n));
  double share = pow (a.sd / se, 2) / a.n; /* the first's, of the variance */
  double df = 1 / (share * share / (a.n - 1) + (1 - share) * (1 - share) / (b.n - 1));

  return test_contrast ((Contrast){ a.mean - b.mean, se, df, hypot (a.sd, b.sd) / G_SQRT2,
                                    fmax (fabs (a.mean), fabs (b.mean)) },
                        alternative);
}
