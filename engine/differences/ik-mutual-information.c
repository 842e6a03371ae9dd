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
} Line;

/* The places of the points, block after block. */
typedef struct
{
  size_t n;
  guint32 *places, *ends;
  guint8 *sides; /* of each block, if it has but one */
} Blocks;

static void
line_clear (Line *self)
{
  g_free (self->x);
  g_free (self->sides);
  g_free (self->digamma);
  g_free (self->counts);
  for (size_t side = 0; side < 2; side++)
    {
      g_free (self->members[side]);
      g_free (self->places[side]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Line, line_clear)

static void
blocks_clear (Blocks *self)
{
  g_free (self->places);
  g_free (self->ends);
  g_free (self->sides);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Blocks, blocks_clear)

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

/* Fails where there is nothing to estimate. @blocks gets each point's block. */
static gboolean
line_init (Line *self, const IkLabelledValues *data, IkRandom *random, guint32 *blocks)
{
  g_autofree double *x = g_new0 (double, data->n + 1);
  g_autofree size_t *rows = g_new0 (size_t, data->n + 1), *order = g_new (size_t, data->n + 1);
  size_t n = 0, n_second = 0;
  IkMomentSummary moments;

  for (size_t row = 0; row < data->n; row++)
    if (data->sides[row] >= 0 && isfinite (data->values[row]))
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
                  { g_new0 (guint32, n + K + K), g_new0 (guint32, n + K + K) } };
  for (size_t i = 0; i < n; i++)
    {
      self->x[i] = x[order[i]];
      self->sides[i] = data->sides[rows[order[i]]] == 1;
      self->digamma[i + 1] = gsl_sf_psi ((double) i + 1);
      blocks[i] = data->blocks != NULL ? data->blocks[rows[order[i]]] : 0;
    }
  return TRUE;
}

static Blocks
blocks_make (const Line *line, const guint32 *block_of, size_t n_codes)
{
  g_autofree guint32 *next = g_new0 (guint32, n_codes + 1);
  Blocks self = { 0, g_new0 (guint32, line->n), g_new0 (guint32, line->n),
                  g_new0 (guint8, line->n) };

  for (size_t i = 0; i < line->n; i++)
    next[block_of[i] + 1]++;
  for (size_t code = 0; code < n_codes; code++)
    {
      next[code + 1] += next[code];
      if (next[code + 1] > next[code])
        self.ends[self.n++] = next[code + 1];
    }
  for (size_t i = 0; i < line->n; i++)
    self.places[next[block_of[i]]++] = (guint32) i;
  for (size_t block = 0; block < self.n; block++)
    self.sides[block] = line->sides[self.places[self.ends[block] - 1]];
  return self;
}

/* Deals out the second sides of each block anew: a place gets one with the chance that is left.
 * Scaling the generator's 32 bits saves the division of gsl_ran_shuffle (). */
static void
permute_within (const Line *line, const Blocks *blocks, const guint32 *n_second, IkRandom *random)
{
  for (size_t block = 0, i = 0; block < blocks->n; block++)
    for (guint64 n_left = n_second[block], end = blocks->ends[block]; i < end; i++)
      {
        guint8 side = (guint64) gsl_rng_get (random) * (end - i) >> 32 < n_left;

        line->sides[blocks->places[i]] = side;
        n_left -= side;
      }
}

static void
permute_whole (const Line *line, const Blocks *blocks, IkRandom *random)
{
  gsl_ran_shuffle (random, blocks->sides, blocks->n, sizeof *blocks->sides);
  for (size_t block = 0, i = 0; block < blocks->n; block++)
    for (; i < blocks->ends[block]; i++)
      line->sides[blocks->places[i]] = blocks->sides[block];
}

IkInformation
ik_mutual_information (const IkLabelledValues *data, size_t n_permutations, IkRandom *random,
                       IkWork *work)
{
  g_autofree guint32 *block_of = g_new0 (guint32, data->n + 1), *n_second = NULL;
  g_auto (Line) line = { 0 };
  g_auto (Blocks) blocks = { 0 };
  double observed, sum = 0, n_reached = 1;

  if (!line_init (&line, data, random, block_of))
    {
      if (work != NULL)
        atomic_fetch_add (&work->n_done, n_permutations);
      return (IkInformation){ NAN, NAN, NAN };
    }
  observed = estimate (&line);
  if (n_permutations == 0)
    return (IkInformation){ observed, NAN, NAN };
  blocks = blocks_make (&line, block_of, data->n);
  n_second = g_new0 (guint32, blocks.n + 1);
  for (size_t block = 0, i = 0; block < blocks.n; block++)
    for (; i < blocks.ends[block]; i++)
      n_second[block] += line.sides[blocks.places[i]];
  for (size_t i = 0; i < n_permutations && (work == NULL || !ik_work_is_cancelled (work)); i++)
    {
      double nats;

      if (data->moves_blocks)
        permute_whole (&line, &blocks, random);
      else
        permute_within (&line, &blocks, n_second, random);
      nats = estimate (&line);
      sum += nats;
      n_reached += nats >= observed - TOLERANCE;
      if (work != NULL)
        atomic_fetch_add (&work->n_done, 1);
    }
  return (IkInformation){ observed, sum / (double) n_permutations,
                          n_reached / ((double) n_permutations + 1) };
}
