#include "config.h"

#include "bayes/ik-prior.h"

#include <math.h>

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

char *
ik_prior_describe (const IkPrior *self, gboolean positive)
{
  char location[G_ASCII_DTOSTR_BUF_SIZE], scale[G_ASCII_DTOSTR_BUF_SIZE];
  const char *half = positive ? "half-" : "";

  /* Points in any locale, since commas part the arguments. */
  g_ascii_formatd (location, sizeof location, "%.4g", self->location);
  g_ascii_formatd (scale, sizeof scale, "%.4g", self->scale);
  if (self->nu == 0)
    return g_strdup_printf ("%sNormal(%s, %s)", half, location, scale);
  if (self->nu == 1)
    return g_strdup_printf ("%sCauchy(%s, %s)", half, location, scale);
  return g_strdup_printf ("%st(%.0f, %s, %s)", half, self->nu, location, scale);
}
