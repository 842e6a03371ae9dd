#include "config.h"

#include "stats/ik-contrast.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "stats/ik-order.h"

/* A density at 0 is estimated only with this many draws on the far side of it. */
#define FEWEST_BEYOND 10
/* Otherwise the bound goes by the distance to the nearest, or to this many. */
#define N_NEAREST 20

/* Smoothing widens a distribution, and so inflates its tails. Drawing the values towards their mean
 * first leaves the variance as it was (Jones 1991). */
static double
estimate_density (const double *sorted, size_t n, const IkSummary *summary)
{
  double quartile_sd = (ik_quantile (sorted, n, 0.75) - ik_quantile (sorted, n, 0.25)) / 1.34;
  double bandwidth = 0.9 * fmin (summary->sd, quartile_sd) * pow ((double) n, -0.2);
  double shrink = sqrt (1 - pow (bandwidth / summary->sd, 2)), total = 0;

  for (size_t i = 0; i < n; i++)
    total += gsl_ran_gaussian_pdf (summary->mean + shrink * (sorted[i] - summary->mean), bandwidth);
  return total / (double) n;
}

/* A density that rises from 0 towards the draws is at most the probability of any stretch that
 * starts there, over its length. Here that ends at the @rank-th nearest draw, and its probability
 * is at the upper 97.5% limit. */
static double
bound_density (const double *sorted, size_t n, double n_effective, size_t rank)
{
  double reach = sorted[n / 2] > 0 ? sorted[rank - 1] : -sorted[n - rank];
  double count = (double) (rank - 1) * n_effective / (double) n;

  return reach > 0 ? gsl_cdf_gamma_Pinv (0.975, count + 1, 1) / n_effective / reach : NAN;
}

IkDifference
ik_difference_of (const double *draws, size_t n, double n_effective, double rope)
{
  g_autofree double *sorted = g_memdup2 (draws, n * sizeof *draws);
  IkDifference self = { ik_describe (draws, n), .density_at_0 = NAN };
  size_t n_negative, n_beyond;

  ik_sort (sorted, n);
  n_negative = ik_count_below (sorted, n, 0);
  n_beyond = MIN (n_negative, n - n_negative);
  self.direction = 1 - (double) n_beyond / (double) n;
  self.in_rope =
      (double) (ik_count_below (sorted, n, rope) - ik_count_below (sorted, n, -rope)) / (double) n;
  self.is_bound = n_beyond < FEWEST_BEYOND;
  if (!(self.summary.sd > 0 && n_effective > 0))
    return self;
  n_effective = fmin (n_effective, (double) n);
  /* The first bound is the tighter one far from 0, and together they hold with 95%. */
  self.density_at_0 =
      self.is_bound ? fmin (bound_density (sorted, n, n_effective, 1),
                            bound_density (sorted, n, n_effective, MIN (N_NEAREST, (n + 1) / 2)))
                    : estimate_density (sorted, n, &self.summary);
  return self;
}

typedef struct
{
  const size_t *n_levels;
  size_t n_factors, n_most;
  gboolean from_first;
  IkEffectKind kind;
  IkFactorUse *uses;
  GArray *contrasts;
} Listing;

static double
weigh_level (const IkFactorUse *use, size_t level, size_t n_levels)
{
  if (use->averages)
    return 1 / (double) n_levels;
  if (level == use->to)
    return 1;
  return level == use->from ? -1 : 0;
}

static void
add_contrast (const Listing *self)
{
  IkContrast contrast = { self->kind,
                          g_memdup2 (self->uses, self->n_factors * sizeof *self->uses) };
  size_t n = 1;

  for (size_t f = 0; f < self->n_factors; f++)
    n *= self->n_levels[f];
  contrast.weights = g_new (double, n);
  for (size_t combination = 0; combination < n; combination++)
    {
      double weight = 1;

      for (size_t f = self->n_factors, rest = combination; f-- > 0; rest /= self->n_levels[f])
        weight *= weigh_level (&self->uses[f], rest % self->n_levels[f], self->n_levels[f]);
      contrast.weights[combination] = weight;
      contrast.n_plus += weight > 0;
      contrast.size = fmax (contrast.size, weight);
    }
  g_array_append_val (self->contrasts, contrast);
}

/* Chooses the uses of the factors from @factor on, of which the bits of @differing take a
 * difference. */
static void
choose_uses (const Listing *self, guint64 differing, size_t factor)
{
  size_t n = factor < self->n_factors ? self->n_levels[factor] : 0;

  if (self->contrasts->len > self->n_most)
    return;
  if (factor == self->n_factors)
    add_contrast (self);
  else if (differing >> factor & 1)
    for (size_t from = 0; from < (self->from_first ? 1 : n); from++)
      for (size_t to = from + 1; to < n; to++)
        {
          self->uses[factor] = (IkFactorUse){ from, to };
          choose_uses (self, differing, factor + 1);
        }
  else
    for (size_t level = 0; level < (self->kind == IK_EFFECT_SIMPLE ? n : 1); level++)
      {
        self->uses[factor] = (IkFactorUse){ level, level, self->kind != IK_EFFECT_SIMPLE };
        choose_uses (self, differing, factor + 1);
      }
}

static void
contrast_clear (void *data)
{
  g_free (((IkContrast *) data)->uses);
  g_free (((IkContrast *) data)->weights);
}

GArray *
ik_list_contrasts (const size_t *n_levels, size_t n_factors, gboolean from_first, size_t n_most)
{
  g_autoptr (GArray) contrasts = g_array_new (FALSE, FALSE, sizeof (IkContrast));
  g_autofree IkFactorUse *uses = g_new0 (IkFactorUse, n_factors + 1);
  Listing self = { n_levels, n_factors, n_most, from_first, .uses = uses, .contrasts = contrasts };

  g_return_val_if_fail (n_factors < 16, NULL);
  g_array_set_clear_func (contrasts, contrast_clear);
  /* With one factor, its simple effects are its main effects. */
  for (; self.kind <= (n_factors > 1 ? IK_EFFECT_INTERACTION : IK_EFFECT_MAIN); self.kind++)
    for (guint64 differing = 1; differing < (guint64) 1 << n_factors; differing++)
      if (((differing & (differing - 1)) != 0) == (self.kind == IK_EFFECT_INTERACTION))
        choose_uses (&self, differing, 0);
  return contrasts->len <= n_most ? g_steal_pointer (&contrasts) : NULL;
}
