#include "config.h"

#include "stats/ik-diagnostics.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fft_halfcomplex.h>
#include <gsl/gsl_fft_real.h>
#include <math.h>

#include "stats/ik-order.h"

/* Half-chains, one after another. */
typedef struct
{
  double *x;
  size_t n_chains, n_draws;
} Chains;

static double
mean_of (const double *x, size_t n)
{
  double total = 0;

  for (size_t i = 0; i < n; i++)
    total += x[i] - x[0];
  return n > 0 ? x[0] + total / (double) n : NAN;
}

static double
variance_of (const double *x, size_t n)
{
  double mean = mean_of (x, n);
  double total = 0;

  for (size_t i = 0; i < n; i++)
    total += (x[i] - mean) * (x[i] - mean);
  return n > 1 ? total / (double) (n - 1) : NAN;
}

/* The mean variance within chains, and the variance of the chains' means. */
static void
split_variance (Chains chains, double *within, double *between)
{
  g_autofree double *means = g_new (double, chains.n_chains);

  *within = 0;
  for (size_t c = 0; c < chains.n_chains; c++)
    {
      means[c] = mean_of (chains.x + c * chains.n_draws, chains.n_draws);
      *within +=
          variance_of (chains.x + c * chains.n_draws, chains.n_draws) / (double) chains.n_chains;
    }
  *between = variance_of (means, chains.n_chains);
}

static double
rhat_of (Chains chains)
{
  double within, between;

  split_variance (chains, &within, &between);
  return sqrt (between / within + 1 - 1 / (double) chains.n_draws);
}

/* Averaged over the chains. Their power spectra add, so one inverse transform serves all. */
static double *
autocovariance (Chains chains)
{
  size_t size = (size_t) 1 << g_bit_storage (2 * chains.n_draws - 1);
  g_autofree double *wave = g_new (double, size);
  double *power = g_new0 (double, size);
  double scale = 1 / (double) (chains.n_chains * chains.n_draws);

  for (size_t c = 0; c < chains.n_chains; c++)
    {
      const double *x = chains.x + c * chains.n_draws;
      double mean = mean_of (x, chains.n_draws);

      for (size_t i = 0; i < size; i++)
        wave[i] = i < chains.n_draws ? x[i] - mean : 0;
      gsl_fft_real_radix2_transform (wave, 1, size);
      for (size_t i = 0; i < size; i++)
        power[MIN (i, size - i)] += wave[i] * wave[i] * scale;
    }
  gsl_fft_halfcomplex_radix2_inverse (power, 1, size);
  return power;
}

/* Geyer's initial monotone sequence over pairs of autocorrelations. */
static double
ess_of (Chains chains)
{
  g_autofree double *rho = autocovariance (chains);
  double n_total = (double) (chains.n_chains * chains.n_draws);
  double within, between, pooled;
  double smallest_pair = INFINITY;
  double tau = -1;
  size_t t = 0;

  split_variance (chains, &within, &between);
  pooled = rho[0] + between;
  if (chains.n_draws < 3 || !(pooled > 0))
    return NAN;
  for (size_t i = 0; i < chains.n_draws; i++)
    rho[i] = i == 0 ? 1 : 1 - (within - rho[i]) / pooled;

  for (; t + 5 < chains.n_draws && rho[t] + rho[t + 1] > 0; t += 2)
    {
      smallest_pair = MIN (smallest_pair, rho[t] + rho[t + 1]);
      tau += 2 * smallest_pair;
    }
  /* Without a single pair to go by, R's posterior counts half the draws. */
  if (t == 0)
    return n_total / 2;
  if (rho[t] > 0 || rho[t] + rho[t + 1] >= 0)
    tau += rho[t];
  return n_total / MAX (tau, 1 / log10 (n_total));
}

/* Replaces each value by the normal score of its average rank. */
static void
rank_normalise (double *x, size_t n)
{
  g_autofree double *sorted = g_memdup2 (x, n * sizeof *x);
  g_autofree double *score = g_new (double, n);

  ik_sort (sorted, n);
  for (size_t first = 0, end = 0; first < n; first = end)
    {
      while (end < n && sorted[end] == sorted[first])
        end++;
      score[first] =
          gsl_cdf_ugaussian_Pinv (((double) (first + end + 1) / 2 - 0.375) / ((double) n + 0.25));
    }
  for (size_t i = 0; i < n; i++)
    x[i] = score[ik_count_below (sorted, n, x[i])];
}

static gboolean
all_finite (const double *x, size_t n)
{
  for (size_t i = 0; i < n; i++)
    if (!isfinite (x[i]))
      return FALSE;
  return TRUE;
}

IkSummary
ik_describe (const double *draws, size_t n)
{
  IkSummary summary = { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
  g_autofree double *copy = g_memdup2 (draws, n * sizeof *draws);

  if (n == 0 || !all_finite (draws, n))
    return summary;
  summary.mean = mean_of (draws, n);
  summary.sd = sqrt (variance_of (draws, n));
  summary.lower = ik_select_quantile (copy, n, 0.025);
  summary.median = ik_select_quantile (copy, n, 0.5);
  summary.upper = ik_select_quantile (copy, n, 0.975);
  return summary;
}

static double
ess_below (Chains split, Chains scratch, double limit)
{
  for (size_t i = 0; i < split.n_chains * split.n_draws; i++)
    scratch.x[i] = split.x[i] <= limit;
  return ess_of (scratch);
}

IkSummary
ik_summarise (const double *draws, size_t n_chains, size_t n_draws)
{
  IkSummary summary = ik_describe (draws, n_chains * n_draws);
  size_t half = n_draws / 2;
  size_t n = 2 * n_chains * half;
  g_autofree double *storage = g_new0 (double, 2 * n + 1);
  g_autofree double *sorted = g_memdup2 (draws, n_chains * n_draws * sizeof *draws);
  Chains split = { storage, 2 * n_chains, half };
  Chains scratch = { storage + n, 2 * n_chains, half };
  double low_tail, high_tail, middle;

  if (half < 2 || !(summary.sd > 0))
    return summary;
  for (size_t c = 0; c < n_chains; c++)
    {
      memcpy (split.x + 2 * c * half, draws + c * n_draws, half * sizeof *draws);
      memcpy (split.x + (2 * c + 1) * half, draws + (c + 1) * n_draws - half, half * sizeof *draws);
    }
  summary.mcse_mean = summary.sd / sqrt (ess_of (split));

  ik_sort (sorted, n_chains * n_draws);
  low_tail = ess_below (split, scratch, ik_quantile (sorted, n_chains * n_draws, 0.05));
  high_tail = ess_below (split, scratch, ik_quantile (sorted, n_chains * n_draws, 0.95));
  summary.ess_tail = isnan (low_tail + high_tail) ? NAN : MIN (low_tail, high_tail);

  /* The two middle draws tie when folded, or not, by rounding: this is how R's median rounds. */
  middle = (sorted[(n_chains * n_draws - 1) / 2] + sorted[n_chains * n_draws / 2]) / 2;
  for (size_t i = 0; i < n; i++)
    scratch.x[i] = fabs (split.x[i] - middle);
  rank_normalise (scratch.x, n);
  rank_normalise (split.x, n);
  summary.rhat = fmax (rhat_of (split), rhat_of (scratch));
  summary.ess_bulk = ess_of (split);
  return summary;
}

gboolean
ik_chains_have_separate_modes (const double *draws, size_t n_chains, size_t n_draws)
{
  for (size_t c = 0; c < n_chains; c++)
    if (!(ik_summarise (draws + c * n_draws, 1, n_draws).rhat < 1.05))
      return FALSE;
  return ik_summarise (draws, n_chains, n_draws).rhat > 1.2;
}

double
ik_ebfmi (const double *energy, size_t n_draws)
{
  double total = 0;

  for (size_t i = 1; i < n_draws; i++)
    total += (energy[i] - energy[i - 1]) * (energy[i] - energy[i - 1]);
  return total / (double) n_draws / variance_of (energy, n_draws);
}

void
ik_autocorrelate (const double *draws, size_t n_draws, size_t n_lags, double *out)
{
  g_autofree double *covariance = autocovariance ((Chains){ (double *) draws, 1, n_draws });

  for (size_t lag = 0; lag < n_lags; lag++)
    out[lag] = covariance[lag] / covariance[0];
}
