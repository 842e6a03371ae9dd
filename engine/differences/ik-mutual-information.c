/* The values are sorted once, as only their sides change between permutations. A point's nearest
 * neighbours are then the next few of its side, and the number of all points within that distance
 * depends on nothing but the two places, so it is remembered. */

#include "config.h"

#include "differences/ik-mutual-information.h"

#include <gsl/gsl_sf_psi.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "stats/ik-descriptives.h"

#define K 3
#define JITTER_SD 1e-10
/* Counts are remembered for neighbours up to half this many places away. */
#define N_REMEMBERED 64
/* Sums of the same terms in another order count as equal. */
#define TOLERANCE 1e-10
/* A mean needs fewer permutations than a p value. */
#define ENOUGH_FOR_MEAN 100

typedef struct
{
  size_t n;
  double *x;     /* ascending */
  guint8 *sides; /* in that order */
  double *digamma;
  guint8 *counts; /* by place and by the neighbour's offset; 0 if not known */
  /* The members of each side, with room for K more at both ends. */
  double *members[2];
  guint32 *places[2];
  guint32 *blocks; /* of each point, numbered from 0 without gaps */
  size_t n_blocks;
} Line;

static void
line_clear (Line *self)
{
  g_free (self->x);
  g_free (self->sides);
  g_free (self->digamma);
  g_free (self->counts);
  g_free (self->blocks);
  for (size_t side = 0; side < 2; side++)
    {
      g_free (self->members[side]);
      g_free (self->places[side]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Line, line_clear)

/* The points from @place on, itself included, that lie nearer than @radius in one direction. */
static size_t
count_one_way (const Line *self, size_t place, double radius, gboolean upwards)
{
  size_t low = 1, high = upwards ? self->n - place : place + 1;

  while (low < high)
    {
      size_t middle = (low + high) / 2;

      if (fabs (self->x[upwards ? place + middle : place - middle] - self->x[place]) < radius)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static inline size_t
count_nearer (const Line *self, size_t place, size_t neighbour)
{
  size_t offset = neighbour - place + N_REMEMBERED / 2, count;
  guint8 *known = offset < N_REMEMBERED ? &self->counts[place * N_REMEMBERED + offset] : NULL;

  if (G_LIKELY (known != NULL && *known != 0))
    return *known;
  count =
      (neighbour < place ? place - neighbour : neighbour - place) - 1
      + count_one_way (self, place, fabs (self->x[neighbour] - self->x[place]), neighbour < place);
  if (known != NULL && count <= G_MAXUINT8)
    *known = (guint8) count;
  return count;
}

/* The sum of ψ (k) − ψ (n) − ψ (m) over a side of @n points (Ross 2014, equation 2). Inlined, so
 * that the usual @k is a constant. */
G_ALWAYS_INLINE static inline double
sum_side (const Line *self, size_t side, size_t n, ptrdiff_t k)
{
  const double *x = self->members[side] + K;
  const guint32 *place = self->places[side] + K;
  double sum = (double) n * (self->digamma[k] - self->digamma[n]);

  for (size_t i = 0; i < n; i++, x++, place++)
    {
      ptrdiff_t n_below = 0, furthest;

      /* No branches: they would go either way at random. */
      for (ptrdiff_t step = 1; step <= k; step++)
        n_below += *x - x[-step] < x[k + 1 - step] - *x;
      furthest = k * ((*x - x[-n_below] <= x[k - n_below] - *x) & (n_below < k)) - n_below;
      sum -= self->digamma[count_nearer (self, *place, place[furthest])];
    }
  return sum;
}

static double
estimate (const Line *self)
{
  size_t n[2] = { 0, 0 };
  double sum = 0;

  for (size_t i = 0; i < self->n; i++)
    {
      /* Both get the point, and one keeps it. */
      self->members[0][K + n[0]] = self->members[1][K + n[1]] = self->x[i];
      self->places[0][K + n[0]] = self->places[1][K + n[1]] = (guint32) i;
      n[1] += self->sides[i];
      n[0] = i + 1 - n[1];
    }
  if (n[0] < 2 || n[1] < 2)
    return 0;
  for (size_t side = 0; side < 2; side++)
    {
      for (size_t i = 0; i < K; i++)
        {
          self->members[side][i] = -INFINITY;
          self->members[side][K + n[side] + i] = INFINITY;
        }
      sum += n[side] > K ? sum_side (self, side, n[side], K)
                         : sum_side (self, side, n[side], (ptrdiff_t) n[side] - 1);
    }
  return fmax (0, self->digamma[self->n] + sum / (double) self->n);
}

static gboolean
is_used (const IkLabelledValues *data, size_t row)
{
  return data->sides[row] >= 0 && isfinite (data->values[row]);
}

/* Fails where there is nothing to estimate. */
static gboolean
line_init (Line *self, const IkLabelledValues *data, IkRandom *random)
{
  g_autofree guint32 *numbers = g_new0 (guint32, data->n + 1); /* of the blocks, plus 1 */
  g_autofree double *x = g_new0 (double, data->n + 1);
  g_autofree size_t *rows = g_new0 (size_t, data->n + 1), *order = g_new (size_t, data->n + 1);
  size_t n = 0, n_second = 0;
  IkMomentSummary moments;

  for (size_t row = 0; row < data->n; row++)
    if (is_used (data, row))
      {
        n_second += data->sides[row] == 1;
        rows[n] = row;
        x[n++] = data->values[row];
      }
  moments = ik_moments_of (x, n);
  if (n_second < 2 || n - n_second < 2 || !(moments.sd > 0 && isfinite (moments.sd)))
    return FALSE;
  for (size_t i = 0; i < n; i++)
    x[i] = ik_random_normal (random, (x[i] - moments.mean) / moments.sd, JITTER_SD);
  gsl_sort_index (order, x, 1, n);
  *self = (Line){ n,
                  g_new (double, n),
                  g_new (guint8, n),
                  g_new0 (double, n + 1),
                  g_malloc0_n (n, N_REMEMBERED),
                  { g_new0 (double, n + K + K), g_new0 (double, n + K + K) },
                  { g_new0 (guint32, n + K + K), g_new0 (guint32, n + K + K) },
                  g_new0 (guint32, n) };
  for (size_t i = 0; i < n; i++)
    {
      guint32 *number =
          &numbers[data->permutation != IK_PERMUTE_ROWS ? data->blocks[rows[order[i]]] : 0];

      if (*number == 0)
        *number = ++self->n_blocks;
      self->blocks[i] = *number - 1;
      self->x[i] = x[order[i]];
      self->sides[i] = data->sides[rows[order[i]]] == 1;
      self->digamma[i + 1] = gsl_sf_psi ((double) i + 1);
    }
  return TRUE;
}

/* Deals out the second sides anew: a place gets one with the chance that is left. Scaling the
 * generator's 32 bits saves the division of gsl_ran_shuffle (). */
static void
deal (guint8 *sides, size_t n, IkRandom *random)
{
  guint64 n_left = 0;

  for (size_t i = 0; i < n; i++)
    n_left += sides[i];
  for (size_t i = 0; i < n; i++)
    {
      sides[i] = (guint64) gsl_rng_get (random) * (n - i) >> 32 < n_left;
      n_left -= sides[i];
    }
}

/* @of_block is room for a value for each block. */
static void
permute (const Line *line, IkPermutation permutation, guint8 *of_block, IkRandom *random)
{
  guint8 *sides = line->sides;

  switch (permutation)
    {
    case IK_PERMUTE_ROWS:
      deal (sides, line->n, random);
      break;
    case IK_PERMUTE_BLOCKS:
      for (size_t i = 0; i < line->n; i++)
        of_block[line->blocks[i]] = sides[i];
      deal (of_block, line->n_blocks, random);
      for (size_t i = 0; i < line->n; i++)
        sides[i] = of_block[line->blocks[i]];
      break;
    case IK_SWAP_IN_BLOCKS:
      for (size_t block = 0; block < line->n_blocks; block++)
        of_block[block] = gsl_rng_get (random) >> 31;
      for (size_t i = 0; i < line->n; i++)
        sides[i] ^= of_block[line->blocks[i]];
      break;
    }
}

/* Counts its permutations in @work only if @is_counted. */
static IkInformation
examine (const IkLabelledValues *data, size_t n_permutations, IkRandom *random, IkWork *work,
         gboolean is_counted)
{
  g_autofree guint8 *of_block = g_new0 (guint8, data->n + 1);
  g_auto (Line) line = { 0 };
  double observed, sum = 0, n_reached = 1;

  if (!line_init (&line, data, random))
    {
      if (work != NULL && is_counted)
        atomic_fetch_add (&work->n_done, n_permutations);
      return (IkInformation){ NAN, NAN, NAN };
    }
  observed = estimate (&line);
  if (n_permutations == 0)
    return (IkInformation){ observed, NAN, NAN };
  for (size_t i = 0; i < n_permutations && (work == NULL || !ik_work_is_cancelled (work)); i++)
    {
      double nats;

      permute (&line, data->permutation, of_block, random);
      nats = estimate (&line);
      sum += nats;
      n_reached += nats >= observed - TOLERANCE;
      if (work != NULL && is_counted)
        atomic_fetch_add (&work->n_done, 1);
    }
  return (IkInformation){ observed, sum / (double) n_permutations,
                          n_reached / ((double) n_permutations + 1) };
}

/* The sides, less the rows beyond equal numbers; NULL if there are no such rows. Otherwise the
 * numbers alone would set the data apart from their permutations. The first rows are kept, and not
 * a sample, as they then tend to span equally many sessions. */
static gint8 *
balance (const IkLabelledValues *data)
{
  gboolean swaps = data->permutation == IK_SWAP_IN_BLOCKS, drops = FALSE;
  const guint32 *sets = swaps ? data->cells : data->blocks;
  g_autofree guint32 *counts = g_new0 (guint32, 2 * data->n + 1),
                     *n_kept = g_new0 (guint32, 2 * data->n + 1);
  g_autofree gint8 *sides = g_memdup2 (data->sides, data->n);
  guint32 fewest = G_MAXUINT32;

  for (size_t row = 0; row < data->n; row++)
    if (is_used (data, row))
      counts[2 * sets[row] + sides[row]]++;
  for (size_t i = 0; i < 2 * data->n; i++)
    fewest = counts[i] > 0 ? MIN (fewest, counts[i]) : fewest;
  for (size_t row = 0; row < data->n; row++)
    if (is_used (data, row)
        && ++n_kept[2 * sets[row] + sides[row]]
               > (swaps ? counts[2 * sets[row] + 1 - sides[row]] : fewest))
      {
        sides[row] = -1;
        drops = TRUE;
      }
  return drops ? g_steal_pointer (&sides) : NULL;
}

IkInformation
ik_mutual_information (const IkLabelledValues *data, size_t n_permutations, IkRandom *random,
                       IkWork *work)
{
  g_autofree gint8 *sides =
      n_permutations > 0 && data->permutation != IK_PERMUTE_ROWS ? balance (data) : NULL;
  IkLabelledValues balanced = *data;
  IkInformation information;

  if (sides == NULL)
    return examine (data, n_permutations, random, work, TRUE);
  information = examine (data, MIN (n_permutations, ENOUGH_FOR_MEAN), random, work, FALSE);
  balanced.sides = sides;
  information.p = examine (&balanced, n_permutations, random, work, TRUE).p;
  return information;
}
