#include "config.h"

#include "stats/ik-psis.h"

#include <float.h>
#include <math.h>

#include "stats/ik-order.h"
#include "vector/ik-vector.h"

#define SHORTEST_TAIL 5
#define SAMPLE_STRIDE 16
/* Between this and its inverse, no ratio of two likelihoods underflows. */
#define SAFE_LIKELIHOOD 1e-150

struct _IkPsis
{
  const IkVector *vector;
  GPtrArray *arena;
  size_t n_draws, n_tail, n_grid;
  double *ratio;        /* importance ratios, the largest being 1 */
  double *candidates;   /* ends with the cut-off and the tail, in order */
  double *excess;       /* the tail over its cut-off */
  const double *tail;   /* among the candidates */
  double *smoothed;     /* what replaces the tail, once k is finite */
  double *log_survival; /* at the tail's plotting positions */
  double *grid_shape, *theta, *profile;
};

IkPsis *
ik_psis_new (size_t n_draws)
{
  IkPsis *self = g_new0 (IkPsis, 1);

  self->vector = ik_vector_get ();
  self->arena = ik_arena_new ();
  self->n_draws = n_draws;
  self->n_tail = (size_t) ceil (MIN (0.2 * (double) n_draws, 3 * sqrt ((double) n_draws)));
  self->n_grid = 30 + (size_t) sqrt ((double) self->n_tail);
  self->ratio = ik_arena_doubles (self->arena, n_draws);
  self->candidates = ik_arena_doubles (self->arena, n_draws + 1);
  self->excess = ik_arena_doubles (self->arena, self->n_tail);
  self->smoothed = ik_arena_doubles (self->arena, self->n_tail);
  self->log_survival = ik_arena_doubles (self->arena, self->n_tail);
  self->grid_shape = ik_arena_doubles (self->arena, self->n_grid);
  self->theta = ik_arena_doubles (self->arena, self->n_grid);
  self->profile = ik_arena_doubles (self->arena, self->n_grid);
  for (size_t i = 0; i < self->n_tail; i++)
    self->log_survival[i] = log1p (-((double) i + 0.5) / (double) self->n_tail);
  for (size_t j = 0; j < self->n_grid; j++)
    self->grid_shape[j] = (1 - sqrt ((double) self->n_grid / ((double) j + 0.5))) / 3;
  return self;
}

void
ik_psis_free (IkPsis *self)
{
  g_ptr_array_unref (self->arena);
  g_free (self);
}

double
ik_psis_k_limit (size_t n_draws)
{
  return MIN (1 - 1 / log10 ((double) n_draws), 0.7);
}

static size_t
gather_from (IkPsis *self, double threshold)
{
  const double *ratio = self->ratio;
  double *candidates = self->candidates;
  size_t n = 0;

  for (size_t s = 0; s < self->n_draws; s++)
    {
      double value = ratio[s];

      candidates[n] = value;
      n += value >= threshold;
    }
  return n;
}

/* Returns the cut-off, followed by the tail. A sample of the ratios gives a threshold that spares
 * sorting most of them. */
static const double *
find_tail (IkPsis *self)
{
  size_t n_sample = self->n_draws / SAMPLE_STRIDE;
  size_t rank = 3 * self->n_tail / (2 * SAMPLE_STRIDE) + 3;
  size_t n = 0;

  if (rank < n_sample)
    {
      for (size_t i = 0; i < n_sample; i++)
        self->candidates[i] = self->ratio[i * SAMPLE_STRIDE];
      ik_sort_top (self->candidates, n_sample, rank);
      n = gather_from (self, self->candidates[n_sample - rank]);
    }
  if (n <= self->n_tail)
    n = gather_from (self, 0);
  ik_sort_top (self->candidates, n, self->n_tail + 1);
  return self->candidates + n - self->n_tail - 1;
}

/* Zhang and Stephens (2009), then a weak prior that pulls k towards 0.5. */
static double
fit_pareto (IkPsis *self, double *sigma)
{
  double n = (double) self->n_tail;
  double quartile = self->excess[(size_t) (n / 4 + 0.5) - 1];
  double best = -INFINITY, weights = 0, theta = 0, k;

  if (!(quartile > 0))
    return INFINITY;
  /* Below this the kernel's products would overflow; k is then in the hundreds. */
  quartile = MAX (quartile, 1e-150);
  for (size_t j = 0; j < self->n_grid; j++)
    self->theta[j] = 1 / self->excess[self->n_tail - 1] + self->grid_shape[j] / quartile;
  self->vector->sum_log1m (ik_vector_pad (self->n_grid), self->theta, self->n_tail, self->excess,
                           self->profile);
  for (size_t j = 0; j < self->n_grid; j++)
    {
      k = self->profile[j] / n;
      self->profile[j] = n * (log (-self->theta[j] / k) - k - 1);
      best = MAX (best, self->profile[j]);
    }
  self->vector->exp (ik_vector_pad (self->n_grid), self->profile, 1, -best, self->profile);
  for (size_t j = 0; j < self->n_grid; j++)
    {
      weights += self->profile[j];
      theta += self->profile[j] * self->theta[j];
    }
  theta = self->theta[0] = theta / weights;
  self->vector->sum_log1m (IK_LANES, self->theta, self->n_tail, self->excess, self->profile);
  k = self->profile[0] / n;
  *sigma = -k / theta;
  return isfinite (*sigma) ? (k * n + 5) / (n + 10) : INFINITY;
}

/* Replaces the tail's ratios by the fitted quantiles, within the sums of the weights and of weight
 * over ratio. Returns k. */
static double
smooth_tail (IkPsis *self, double *weights, double *gains)
{
  const double *tail = self->tail = find_tail (self) + 1;
  double cutoff = tail[-1];
  double sigma = 0, k, body = 0;

  if (tail[self->n_tail - 1] - tail[0] < DBL_EPSILON / 100)
    return INFINITY;
  for (size_t i = 0; i < self->n_tail; i++)
    self->excess[i] = tail[i] - cutoff;
  k = fit_pareto (self, &sigma);
  if (!isfinite (k))
    return k;

  /* Subtracting a tail that dwarfs the body would leave only rounding error. */
  if (cutoff < 1e-4)
    {
      size_t n_below = 0;

      for (size_t s = 0; s < self->n_draws; s++)
        {
          body += self->ratio[s] < cutoff ? self->ratio[s] : 0;
          n_below += self->ratio[s] < cutoff;
        }
      body += cutoff * (double) (self->n_draws - self->n_tail - n_below);
    }
  else
    body = *weights - self->vector->sum (ik_vector_pad (self->n_tail), self->excess)
           - cutoff * (double) self->n_tail;

  *weights = body;
  *gains -= (double) self->n_tail;
  self->vector->exp (ik_vector_pad (self->n_tail), self->log_survival, -k, 0, self->excess);
  for (size_t i = 0; i < self->n_tail; i++)
    {
      double weight = MIN (cutoff + sigma * (self->excess[i] - 1) / k, 1);

      self->smoothed[i] = weight;
      *weights += weight;
      *gains += weight / tail[i];
    }
  memset (self->excess, 0, ik_vector_pad (self->n_tail) * sizeof (double));
  return k;
}

static void
fill_padding (const IkPsis *self, double *x, double value)
{
  for (size_t s = self->n_draws; s < ik_vector_pad (self->n_draws); s++)
    x[s] = value;
}

static double
sum_draws (const IkPsis *self, double *x)
{
  fill_padding (self, x, 0);
  return self->vector->sum (ik_vector_pad (self->n_draws), x);
}

/* A raw ratio times its likelihood is the lowest likelihood for every draw, so only the tail needs
 * visiting. */
static IkPsisRow
score_ratios (IkPsis *self, double log_lowest, double lpd)
{
  double weights = sum_draws (self, self->ratio);
  double gains = (double) self->n_draws;
  double k = self->n_tail >= SHORTEST_TAIL ? smooth_tail (self, &weights, &gains) : INFINITY;

  return (IkPsisRow){ .elpd = log_lowest + log (gains) - log (weights), .lpd = lpd, .pareto_k = k };
}

IkPsisRow
ik_psis_score (IkPsis *self, double *log_likelihood)
{
  size_t n_padded = ik_vector_pad (self->n_draws);
  double low, high, lpd;

  fill_padding (self, log_likelihood, log_likelihood[0]);
  self->vector->range (n_padded, log_likelihood, &low, &high);
  self->vector->exp (n_padded, log_likelihood, 1, -high, self->ratio);
  lpd = high + log (sum_draws (self, self->ratio) / (double) self->n_draws);
  self->vector->exp (n_padded, log_likelihood, -1, low, self->ratio);
  return score_ratios (self, low, lpd);
}

gboolean
ik_psis_score_unlogged (IkPsis *self, double *likelihood, IkPsisRow *row)
{
  size_t n_padded = ik_vector_pad (self->n_draws);
  double low, high;

  fill_padding (self, likelihood, likelihood[0]);
  self->vector->range (n_padded, likelihood, &low, &high);
  if (!(low > SAFE_LIKELIHOOD && high < 1 / SAFE_LIKELIHOOD))
    return FALSE;
  self->vector->divide (n_padded, low, likelihood, self->ratio);
  *row =
      score_ratios (self, log (low), log (sum_draws (self, likelihood) / (double) self->n_draws));
  return TRUE;
}

double
ik_psis_average (IkPsis *self, double *log_likelihood, const double *values)
{
  size_t n_tail = isfinite (ik_psis_score (self, log_likelihood).pareto_k) ? self->n_tail : 0;
  g_autofree gboolean *taken = g_new0 (gboolean, n_tail + 1);
  double total = 0, weights = 0;

  for (size_t s = 0; s < self->n_draws; s++)
    {
      double weight = self->ratio[s];
      size_t place = n_tail > 0 && weight >= self->tail[0]
                         ? ik_count_below (self->tail, n_tail, weight)
                         : n_tail;

      /* Draws with one ratio take its places in turn, and any that are left over are in the body.
       */
      while (taken[place])
        place++;
      if (place < n_tail && self->tail[place] == weight)
        {
          taken[place] = TRUE;
          weight = self->smoothed[place];
        }
      total += weight * values[s];
      weights += weight;
    }
  return total / weights;
}
