/* Compiled once per instruction set, with IK_VECTOR_SET naming it. */

#include "config.h"

#include "vector/ik-vector-math-private.h"
#include "vector/ik-vector.h"

#define N_PARTS (IK_LANES / WIDTH)

/* A running sum in IK_LANES lanes. */
typedef struct
{
  Vec part[N_PARTS];
} Total;

/* Visits every register of an array, with @part naming its place among the lanes. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names being declared. */
#define FOR_EACH_PART(i, part, n)                                                                  \
  for (size_t i##_row = 0; i##_row < (n); i##_row += IK_LANES)                                     \
  _Pragma ("GCC unroll 4") for (size_t part = 0, i = i##_row; part < N_PARTS; part++, i += WIDTH)
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE double
total_get (const Total *total)
{
  double x[IK_LANES];

  memcpy (x, total, sizeof x);
  return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
}

static double
sum (size_t n, const double *x)
{
  Total total = { 0 };

  FOR_EACH_PART (i, part, n)
    total.part[part] += load (x + i);
  return total_get (&total);
}

static void
range (size_t n, const double *x, double *low, double *high)
{
  Vec lows[N_PARTS], highs[N_PARTS];

  for (size_t part = 0; part < N_PARTS; part++)
    lows[part] = highs[part] = splat (x[0]);
  FOR_EACH_PART (i, part, n)
    {
      lows[part] = lower (lows[part], load (x + i));
      highs[part] = higher (highs[part], load (x + i));
    }
  *low = *high = x[0];
  for (size_t lane = 0; lane < IK_LANES; lane++)
    {
      *low = MIN (*low, lows[lane / WIDTH][lane % WIDTH]);
      *high = MAX (*high, highs[lane / WIDTH][lane % WIDTH]);
    }
}

static void
add_scaled (size_t n, const double *y, double scale, const double *x, double *out)
{
  for (size_t i = 0; i < n; i += WIDTH)
    store (out + i, mul_add (splat (scale), load (x + i), load (y + i)));
}

static void
divide (size_t n, double numerator, const double *x, double *out)
{
  for (size_t i = 0; i < n; i += WIDTH)
    store (out + i, numerator / load (x + i));
}

static double
dot (size_t n, const double *x, const double *y)
{
  Total total = { 0 };

  FOR_EACH_PART (i, part, n)
    total.part[part] = mul_add (load (x + i), load (y + i), total.part[part]);
  return total_get (&total);
}

static void
transform (size_t n, size_t n_dense, const double *block, const double *diagonal, const double *x,
           double *out)
{
  for (size_t i = 0; i < n_dense; i += WIDTH)
    {
      Vec even = { 0 };
      Vec odd = { 0 };

      for (size_t j = 0; j < n_dense; j += 2)
        {
          even = mul_add (load (block + j * n_dense + i), splat (x[j]), even);
          odd = mul_add (load (block + (j + 1) * n_dense + i), splat (x[j + 1]), odd);
        }
      store (out + i, even + odd);
    }
  for (size_t i = n_dense; i < n; i += WIDTH)
    store (out + i, load (diagonal + i) * load (x + i));
}

static gboolean
turns (size_t n, const double *from, const double *to, const double *p_from, const double *p_to)
{
  Total at_from = { 0 };
  Total at_to = { 0 };

  FOR_EACH_PART (i, part, n)
    {
      Vec line = load (to + i) - load (from + i);

      at_from.part[part] = mul_add (line, load (p_from + i), at_from.part[part]);
      at_to.part[part] = mul_add (line, load (p_to + i), at_to.part[part]);
    }
  return total_get (&at_from) <= 0 || total_get (&at_to) <= 0;
}

static void
exp_array (size_t n, const double *x, double scale, double shift, double *out)
{
  for (size_t i = 0; i < n; i += WIDTH)
    store (out + i, exp_clamped (linear (load (x + i), shift, scale)));
}

static void
log_array (size_t n, const double *x, double *out)
{
  for (size_t i = 0; i < n; i += WIDTH)
    store (out + i, log_scaled (load (x + i), splat (0)));
}

static void
softplus (size_t n, const double *x, double *value, double *slope)
{
  for (size_t i = 0; i < n; i += WIDTH)
    {
      Vec logistic;
      Vec here = load (x + i);

      store (value + i, softplus_from (here, exp_minus_abs (here), &logistic));
      store (slope + i, logistic);
    }
}

/* A running product, with its exponent moved out every few terms, needs one log in all. */
static void
sum_log1m (size_t n, const double *theta, size_t n_x, const double *x, double *out)
{
  for (size_t j = 0; j < n; j += WIDTH)
    {
      Vec product = splat (1);
      Vec exponent = { 0 };
      Vec minus_theta = -load (theta + j);

      for (size_t i = 0; i < n_x; i += 2)
        {
          Vec first = linear (minus_theta, 1, x[i]);
          Vec second = linear (minus_theta, 1, i + 1 < n_x ? x[i + 1] : 0);

          product = split_exponent (product * (first * second), &exponent);
        }
      store (out + j, log_scaled (product, exponent));
    }
}

/* Rows go through in batches, exponentials first: two short dependency chains keep the processor
 * fuller than one long one. */
#define BATCH 16

/* Weights that are 0 or 1, as they are with @shares, let one log of a running product stand for the
 * logs of all the rows. */
INLINE void
mixture_lanes (IkMixtureBlock *block, size_t lane, const double *x, const double *weight,
               double *shares, gboolean with_shares)
{
  Vec mu = load (block->mu + lane);
  Vec a = load (block->a + lane);
  Vec b = load (block->b + lane);
  Vec c = load (block->c + lane);
  Vec total = { 0 }, p = { 0 }, pr = { 0 }, prr = { 0 };
  Vec product = splat (1), exponent = { 0 };

  for (size_t first = 0; first < block->n_steps; first += BATCH)
    {
      size_t n = MIN (BATCH, block->n_steps - first);
      size_t offset = first * IK_LANES + lane;
      Vec odds[BATCH], small[BATCH];

      for (size_t i = 0; i < n; i++)
        {
          Vec r = load (x + offset + i * IK_LANES) - mu;

          odds[i] = mul_add (mul_add (a, r, b), r, c);
          small[i] = exp_minus_abs (odds[i]);
        }
      for (size_t i = 0; i < n; i++)
        {
          Vec r = load (x + offset + i * IK_LANES) - mu;
          Vec w = load (weight + offset + i * IK_LANES);
          Vec share;

          if (!with_shares)
            total = mul_add (w, softplus_from (odds[i], small[i], &share), total);
          else
            {
              Vec one_more = mul_add (w, small[i], splat (1));

              product *= one_more;
              total = mul_add (w, higher (splat (0), odds[i]), total);
              share = choose ((Bits) (odds[i] > 0), splat (1), small[i]) / one_more;
              store (shares + offset + i * IK_LANES, share);
            }
          share *= w;
          p += share;
          share *= r;
          pr += share;
          prr = mul_add (share, r, prr);
        }
      if (with_shares)
        product = split_exponent (product, &exponent);
    }
  store (block->softplus + lane, with_shares ? total + log_scaled (product, exponent) : total);
  store (block->p + lane, p);
  store (block->pr + lane, pr);
  store (block->prr + lane, prr);
}

static void
mixture (size_t n_blocks, IkMixtureBlock *blocks, const double *x, const double *weight,
         double *shares)
{
  size_t offset = 0;

  for (size_t i = 0; i < n_blocks; i++)
    {
      for (size_t lane = 0; lane < IK_LANES; lane += WIDTH)
        if (shares == NULL)
          mixture_lanes (&blocks[i], lane, x + offset, weight + offset, NULL, FALSE);
        else
          mixture_lanes (&blocks[i], lane, x + offset, weight + offset, shares + offset, TRUE);
      offset += blocks[i].n_steps * IK_LANES;
    }
}

INLINE Vec
gather (const double *table, const guint32 *indices)
{
  Vec values = { 0 };

#pragma GCC unroll 8
  for (size_t i = 0; i < WIDTH; i++)
    values[i] = table[indices[i]];
  return values;
}

static void
take_terms (size_t n_steps, const IkTermBlock *terms, const double *x, double *rest)
{
  /* A copy, so that the compiler need not reload it after every store. */
  const IkTermBlock own = *terms;

  FOR_EACH_PART (i, part, n_steps * IK_LANES)
    {
      Vec left = load (x + i);

      if (own.item != NULL)
        left -= own.is_one_item[i_row / IK_LANES] ? splat (own.item_effects[own.item[i_row]])
                                                  : gather (own.item_effects, own.item + i);
      if (own.lag != NULL)
        left = mul_add (-load (own.slope + part * WIDTH), load (own.lag + i), left);
      store (rest + i, left);
    }
}

static void
add_item_scores (size_t n_steps, const IkTermBlock *terms, const double *scores)
{
  const guint32 *item = terms->item;
  const guint8 *is_one_item = terms->is_one_item;
  double *lanes = terms->item_lanes;

  for (size_t step = 0; step < n_steps; step++, item += IK_LANES, scores += IK_LANES)
    if (is_one_item[step])
      {
        double *sums = lanes + item[0] * IK_LANES;

#pragma GCC unroll 4
        for (size_t lane = 0; lane < IK_LANES; lane += WIDTH)
          store (sums + lane, load (sums + lane) + load (scores + lane));
      }
    else
      {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < IK_LANES; lane++)
          lanes[item[lane] * IK_LANES + lane] += scores[lane];
      }
}

static void
score_terms (const IkMixtureBlock *block, IkTermBlock *terms, const double *rest,
             const double *shares, double *scores)
{
  const double *weight = terms->weight, *lag = terms->lag;
  size_t n = block->n_steps * IK_LANES;

  for (size_t lane = 0; lane < IK_LANES; lane += WIDTH)
    {
      Vec mu = load (block->mu + lane), precision = load (terms->precision + lane);
      Vec bend = -2 * load (block->a + lane), tilt = -load (block->b + lane);
      Vec sum_r = { 0 }, sum_rr = { 0 }, d_slope = { 0 };

      for (size_t i = lane; i < n; i += IK_LANES)
        {
          Vec r = load (rest + i) - mu, w = load (weight + i);
          Vec score = w * mul_add (load (shares + i), mul_add (bend, r, tilt), precision * r);

          store (scores + i, score);
          sum_r += w * r;
          sum_rr = mul_add (w * r, r, sum_rr);
          if (lag != NULL)
            d_slope = mul_add (score, load (lag + i), d_slope);
        }
      store (terms->r + lane, sum_r);
      store (terms->rr + lane, sum_rr);
      store (terms->d_slope + lane, d_slope);
    }
  if (terms->item != NULL)
    add_item_scores (block->n_steps, terms, scores);
}

INLINE Vec
component_log_density (const IkComponentDraws *component, size_t i, double x)
{
  Vec r = x - load (component->mu + i);

  return mul_add (-r * r, load (component->steepness + i), load (component->level + i));
}

static void
log_density (size_t n, double x, const IkComponentDraws *first, const IkComponentDraws *second,
             double *out)
{
  for (size_t i = 0; i < n; i += WIDTH)
    {
      Vec total = component_log_density (first, i, x);

      if (second != NULL)
        {
          Vec unused;
          Vec odds = component_log_density (second, i, x) - total;

          total += softplus_from (odds, exp_minus_abs (odds), &unused);
        }
      store (out + i, total);
    }
}

static void
density (size_t n, double x, const IkComponentDraws *first, const IkComponentDraws *second,
         double *out)
{
  /* Copies, so that the compiler need not reload the pointers after every store. */
  const IkComponentDraws one = *first, other = second != NULL ? *second : one;

  for (size_t i = 0; i < n; i += WIDTH)
    store (out + i, exp_clamped (component_log_density (&one, i, x)));
  for (size_t i = 0; second != NULL && i < n; i += WIDTH)
    store (out + i, load (out + i) + exp_clamped (component_log_density (&other, i, x)));
}

/* With s = (1 + sd^2 I)^-1/2 and t = sd s^2 (pull - I mean) + s z, the effect is mean + sd t, and
 * its prior with the Jacobian is -t^2 / 2 + log s. */
static double
place_effects (const IkEffects *effects)
{
  double sd = effects->sd;
  Total total = { 0 };

  FOR_EACH_PART (i, part, effects->n)
    {
      Vec information = load (effects->information + i);
      Vec mean = load (effects->mean + i);
      Vec gain = linear (information, 1, sd * sd);
      Vec s = 1 / square_root (gain);
      Vec surplus = load (effects->pull + i) - information * mean;
      Vec t = s * mul_add (sd * s, surplus, load (effects->z + i));

      store (effects->shrink + i, s);
      store (effects->deviate + i, t);
      store (effects->value + i, mul_add (splat (sd), t, mean));
      total.part[part] += mul_add (t, t, log_scaled (gain, splat (0)));
    }
  return -0.5 * total_get (&total);
}

static double
differentiate_effects (const IkEffects *effects, double *d_z)
{
  double sd = effects->sd;
  Total d_sd = { 0 };

  FOR_EACH_PART (i, part, effects->n)
    {
      Vec information = load (effects->information + i);
      Vec s = load (effects->shrink + i);
      Vec t = load (effects->deviate + i);
      Vec score = load (effects->score + i);
      Vec surplus = load (effects->pull + i) - information * load (effects->mean + i);
      Vec decay = sd * information * s * s; /* -d log s / d sd */
      Vec d_t = score * sd - t;
      Vec t_by_sd = surplus * s * s * (1 - 2 * sd * decay) - load (effects->z + i) * s * decay;

      store (d_z + i, d_t * s);
      store (effects->score + i, score - d_t * decay);
      d_sd.part[part] += score * t + d_t * t_by_sd - decay;
    }
  return total_get (&d_sd);
}

const IkVector G_PASTE (ik_vector_, IK_VECTOR_SET) = {
  .name = G_STRINGIFY (IK_VECTOR_SET),
  .sum = sum,
  .range = range,
  .add_scaled = add_scaled,
  .divide = divide,
  .dot = dot,
  .transform = transform,
  .turns = turns,
  .exp = exp_array,
  .log = log_array,
  .softplus = softplus,
  .sum_log1m = sum_log1m,
  .mixture = mixture,
  .take_terms = take_terms,
  .score_terms = score_terms,
  .log_density = log_density,
  .density = density,
  .place_effects = place_effects,
  .differentiate_effects = differentiate_effects,
};
