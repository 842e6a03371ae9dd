#include "config.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "differences/ik-difference-tests.h"

/* Where SciPy turns from the exact distribution to the normal one. */
#define MOST_EXACT_PAIRS 50
#define MOST_EXACT_TIED_PAIRS 13
#define MOST_EXACT_SAMPLE 8

/* Gives ties their mean rank, and returns the sum of t³ − t over the runs of t equal values. */
static double
rank (const double *values, size_t n, double *ranks)
{
  g_autofree size_t *order = g_new (size_t, n + 1);
  double ties = 0;

  gsl_sort_index (order, values, 1, n);
  for (size_t first = 0, end = 0; first < n; first = end)
    {
      while (end < n && values[order[end]] == values[order[first]])
        end++;
      for (size_t i = first; i < end; i++)
        ranks[order[i]] = (double) (first + end + 1) / 2;
      ties += pow ((double) (end - first), 3) - (double) (end - first);
    }
  return ties;
}

/* The values of r within 1.96 SE of the estimate, where the SE is the null's times √(1 − r²), as in
 * Wilson's interval for a share. Unlike Fisher's z, it keeps a width when the groups do not
 * overlap. */
static IkEstimate
bound_correlation (double r, double null_se)
{
  double c = pow (gsl_cdf_ugaussian_Pinv (0.975) * null_se, 2);
  double reach = sqrt (c * (1 + c - r * r));

  return (IkEstimate){ r, fmax (-1, (r - reach) / (1 + c)), fmin (1, (r + reach) / (1 + c)) };
}

static double
get_normal_p (double surplus, double correction, double se, IkAlternative alternative)
{
  return ik_alternative_get_p (alternative, gsl_cdf_ugaussian_P ((surplus + correction) / se),
                               gsl_cdf_ugaussian_Q ((surplus - correction) / se));
}

/* @ways counts the outcomes, of @total, in which a symmetric statistic lies 0, 1, … @nearer steps
 * from the end that it was seen nearer to. */
static double
get_exact_p (const double *ways, size_t nearer, double total, gboolean is_low,
             IkAlternative alternative)
{
  double beyond = 0, near_tail, far_tail;

  for (size_t i = 0; i < nearer; i++)
    beyond += ways[i];
  near_tail = (beyond + ways[nearer]) / total;
  far_tail = 1 - beyond / total;
  return ik_alternative_get_p (alternative, is_low ? near_tail : far_tail,
                               is_low ? far_tail : near_tail);
}

/* The ways in which some of the ranks sum to 0, ½, 1, … */
static double *
count_rank_sums (const double *ranks, size_t n, size_t most_halves)
{
  double *ways = g_new0 (double, most_halves + 1);

  ways[0] = 1;
  for (size_t i = 0; i < n; i++)
    for (size_t sum = most_halves, step = (size_t) (2 * ranks[i]); sum >= step; sum--)
      ways[sum] += ways[sum - step];
  return ways;
}

IkTestResult
ik_test_wilcoxon (const double *first, const double *second, size_t n, IkAlternative alternative)
{
  IkTestResult result = {
    NAN, NAN, NAN, ik_test_paired_t (first, second, n, alternative).difference, { NAN, NAN, NAN }
  };
  g_autofree double *sizes = g_new0 (double, n + 1), *ranks = g_new0 (double, n + 1);
  size_t n_used = 0;
  double ties, total, se, smaller, positive = 0;

  for (size_t i = 0; i < n; i++)
    if (first[i] != second[i])
      sizes[n_used++] = fabs (first[i] - second[i]);
  if (n < 2 || n_used == 0)
    return result;
  ties = rank (sizes, n_used, ranks);
  for (size_t i = 0, used = 0; i < n; i++)
    {
      positive += first[i] > second[i] ? ranks[used] : 0;
      used += first[i] != second[i];
    }
  total = (double) n_used * ((double) n_used + 1) / 2;
  se = sqrt ((2 * total * (2 * (double) n_used + 1) - ties / 2) / 24);
  smaller = fmin (positive, total - positive);
  result.statistic =
      alternative == IK_TWO_SIDED || alternative == IK_AS_OBSERVED ? smaller : positive;
  result.effect = bound_correlation (2 * positive / total - 1, 2 * se / total);
  if (n <= (ties == 0 && n_used == n ? MOST_EXACT_PAIRS : MOST_EXACT_TIED_PAIRS))
    {
      size_t halves = (size_t) (2 * smaller);
      g_autofree double *ways = count_rank_sums (ranks, n_used, halves);

      result.p =
          get_exact_p (ways, halves, ldexp (1, (int) n_used), positive == smaller, alternative);
    }
  else
    result.p = get_normal_p (positive - total / 2, 0, se, alternative);
  return result;
}

/* The ways in which U is 0, 1, … are the coefficients of the product over i ≤ m of
 * (1 − x^(n + i)) / (1 − x^i). */
static double *
count_orders (size_t m, size_t n, size_t most_u, double *total)
{
  double *ways = g_new0 (double, most_u + 1);

  ways[0] = *total = 1;
  for (size_t i = 1; i <= m; i++)
    {
      for (size_t u = most_u; u >= n + i; u--)
        ways[u] -= ways[u - n - i];
      for (size_t u = i; u <= most_u; u++)
        ways[u] += ways[u - i];
      *total = *total * (double) (n + i) / (double) i;
    }
  return ways;
}

IkTestResult
ik_test_mann_whitney (const double *first, size_t n_first, const double *second, size_t n_second,
                      IkAlternative alternative)
{
  IkTestResult result = {
    NAN,
    NAN,
    NAN,
    ik_test_welch_t (first, n_first, second, n_second, alternative).difference,
    { NAN, NAN, NAN }
  };
  size_t n = n_first + n_second;
  g_autofree double *values = g_new0 (double, n + 1), *ranks = g_new0 (double, n + 1);
  double n_all = (double) n, n_pairs = (double) n_first * (double) n_second;
  double ties, se, smaller, u = 0;
  gboolean varies = FALSE;

  for (size_t i = 0; i < n; i++)
    {
      values[i] = i < n_first ? first[i] : second[i - n_first];
      varies |= values[i] != values[0];
    }
  if (n_pairs == 0 || !varies)
    return result;
  ties = rank (values, n, ranks);
  for (size_t i = 0; i < n_first; i++)
    u += ranks[i] - (double) (i + 1);
  se = sqrt (n_pairs / 12 * (n_all + 1 - ties / (n_all * (n_all - 1))));
  smaller = fmin (u, n_pairs - u);
  result.statistic = alternative == IK_AS_OBSERVED ? smaller : u;
  result.effect = bound_correlation (2 * u / n_pairs - 1, 2 * se / n_pairs);
  if (ties == 0 && MIN (n_first, n_second) <= MOST_EXACT_SAMPLE)
    {
      double total;
      g_autofree double *ways =
          count_orders (MIN (n_first, n_second), MAX (n_first, n_second), (size_t) smaller, &total);

      result.p = get_exact_p (ways, (size_t) smaller, total, u == smaller, alternative);
    }
  else
    result.p = get_normal_p (u - n_pairs / 2, 0.5, se, alternative);
  return result;
}
