#include "config.h"

#include "bayes/ik-prior.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fft_real.h>
#include <math.h>

#include "base/ik-error.h"

/* The grid on which a prior is convolved: fine enough for its peak, wide enough for Cauchy tails.
 */
#define N_GRID_POINTS (1 << 17)
#define POINTS_PER_SCALE 32.0
/* Beyond these, a prior's square over- or underflows long before the data could speak. */
#define SMALLEST_SCALE 1e-6
#define LARGEST_SCALE 1e9

double
ik_prior_log_density (const IkPrior *self, double x, double *slope)
{
  double z = (x - self->location) / self->scale;

  if (self->nu == 0)
    {
      *slope -= z / self->scale;
      return -0.5 * z * z;
    }
  *slope -= (self->nu + 1) * z / (self->scale * (self->nu + z * z));
  return -0.5 * (self->nu + 1) * log (self->nu + z * z);
}

static double
upper_tail (const IkPrior *self, double x)
{
  double z = (x - self->location) / self->scale;

  return self->nu == 0 ? gsl_cdf_ugaussian_Q (z) : gsl_cdf_tdist_Q (z, self->nu);
}

static double
uncut_density (const IkPrior *self, double x)
{
  double z = (x - self->location) / self->scale;

  return (self->nu == 0 ? gsl_ran_ugaussian_pdf (z) : gsl_ran_tdist_pdf (z, self->nu))
         / self->scale;
}

double
ik_prior_density (const IkPrior *self, gboolean positive, double x)
{
  if (!positive)
    return uncut_density (self, x);
  return x >= 0 ? uncut_density (self, x) / upper_tail (self, 0) : 0;
}

double
ik_prior_share_above (const IkPrior *self, gboolean positive, double x)
{
  return positive ? upper_tail (self, fmax (x, 0)) / upper_tail (self, 0) : upper_tail (self, x);
}

double
ik_prior_draw (const IkPrior *self, gboolean positive, IkRandom *random)
{
  double x;

  do
    x = self->location
        + self->scale
              * (self->nu == 0 ? ik_random_normal (random, 0, 1)
                               : gsl_ran_tdist (random, self->nu));
  while (positive && x <= 0);
  return x;
}

/* The difference has the characteristic function |f|^2n, and its density at 0 is the mean of that.
 */
double
ik_prior_density_of_no_difference (const IkPrior *self, gboolean positive, size_t n)
{
  double step = self->scale / POINTS_PER_SCALE, start = self->location - step * N_GRID_POINTS / 2;
  double allowed = positive ? upper_tail (self, 0) : 1, total;
  g_autofree double *f = NULL;

  if (self->nu == 0 && !positive)
    return gsl_ran_gaussian_pdf (0, self->scale * sqrt (2 * (double) n));
  f = g_new (double, N_GRID_POINTS);
  start = positive ? fmax (start, 0) : start;
  for (size_t i = 0; i < N_GRID_POINTS; i++)
    f[i] = step * uncut_density (self, start + step * ((double) i + 0.5)) / allowed;
  gsl_fft_real_radix2_transform (f, 1, N_GRID_POINTS);
  total = pow (f[0], 2 * (double) n) + pow (f[N_GRID_POINTS / 2], 2 * (double) n);
  for (size_t i = 1; i < N_GRID_POINTS / 2; i++)
    total += 2 * pow (f[i] * f[i] + f[N_GRID_POINTS - i] * f[N_GRID_POINTS - i], (double) n);
  return total / N_GRID_POINTS / step;
}

char *
ik_prior_describe (const IkPrior *self, gboolean positive)
{
  char location[G_ASCII_DTOSTR_BUF_SIZE], scale[G_ASCII_DTOSTR_BUF_SIZE],
      nu[G_ASCII_DTOSTR_BUF_SIZE];
  const char *half = positive && self->location == 0 ? "half-" : "";

  /* Points in any locale, since commas part the arguments. */
  g_ascii_formatd (location, sizeof location, "%.4g", self->location);
  g_ascii_formatd (scale, sizeof scale, "%.4g", self->scale);
  if (self->nu == 0)
    return g_strdup_printf ("%sNormal(%s, %s)", half, location, scale);
  if (self->nu == 1)
    return g_strdup_printf ("%sCauchy(%s, %s)", half, location, scale);
  return g_strdup_printf ("%st(%s, %s, %s)", half,
                          g_ascii_formatd (nu, sizeof nu, "%.4g", self->nu), location, scale);
}

/* Returns how many there are between the brackets of @text, or 0 if that is not all numbers. */
static size_t
parse_arguments (const char *text, double numbers[3])
{
  size_t n = 0;

  for (; n < 3 && *text == (n == 0 ? '(' : ','); n++)
    {
      char *end;

      numbers[n] = g_ascii_strtod (text + 1, &end);
      if (end == text + 1 || !isfinite (numbers[n]))
        return 0;
      text = end + strspn (end, " ");
    }
  return g_str_equal (text, ")") ? n : 0;
}

gboolean
ik_prior_parse (IkPrior *self, const char *text, gboolean positive, GError **error)
{
  g_autofree char *whole = g_strstrip (g_ascii_strdown (text, -1));
  gboolean is_half = g_str_has_prefix (whole, "half-");
  const char *rest = whole + (is_half ? strlen ("half-") : 0);
  g_autofree char *family = g_strchomp (g_strndup (rest, strcspn (rest, "(")));
  gboolean is_t = g_str_equal (family, "t") || g_str_equal (family, "student_t");
  gboolean is_cauchy = g_str_equal (family, "cauchy");
  double numbers[3] = { 0 };

  if (!(is_t || is_cauchy || g_str_equal (family, "normal"))
      || parse_arguments (rest + strcspn (rest, "("), numbers) != (is_t ? 3 : 2))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Write Normal(mean, SD), Cauchy(centre, scale) or t(df, centre, scale), "
                       "with decimal points."));
  *self = is_t ? (IkPrior){ numbers[0], numbers[1], numbers[2] }
               : (IkPrior){ is_cauchy ? 1 : 0, numbers[0], numbers[1] };
  if (self->scale < SMALLEST_SCALE || self->scale > LARGEST_SCALE)
    return ik_fail (error, IK_ERROR_SETTING, _ ("Its SD or scale must be from %g to %g."),
                    SMALLEST_SCALE, LARGEST_SCALE);
  if (is_t && self->nu < 1)
    return ik_fail (error, IK_ERROR_SETTING, _ ("It needs at least 1 degree of freedom."));
  if (is_half && !positive)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("The parameter can be negative, so it takes no half distribution."));
  if (positive && self->location < 0)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("The parameter is positive, so its prior cannot be centred below 0."));
  if (is_half && self->location != 0)
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("A half distribution is centred on 0. Without “half-”, it is cut off at 0."));
  return TRUE;
}
