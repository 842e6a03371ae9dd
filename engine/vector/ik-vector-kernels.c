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

static void
mixture_lanes (IkMixtureBlock *block, size_t lane, const double *x, const double *weight,
               double *shares)
{
  Vec mu = load (block->mu + lane);
  Vec a = load (block->a + lane);
  Vec b = load (block->b + lane);
  Vec c = load (block->c + lane);
  Vec total = { 0 }, p = { 0 }, pr = { 0 }, prr = { 0 };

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

          total = mul_add (w, softplus_from (odds[i], small[i], &share), total);
          if (shares != NULL)
            store (shares + offset + i * IK_LANES, share);
          share *= w;
          p += share;
          share *= r;
          pr += share;
          prr = mul_add (share, r, prr);
        }
    }
  store (block->softplus + lane, total);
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
        mixture_lanes (&blocks[i], lane, x + offset, weight + offset,
                       shares != NULL ? shares + offset : NULL);
      offset += blocks[i].n_steps * IK_LANES;
    }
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
  .log_density = log_density,
  .density = density,
  .place_effects = place_effects,
  .differentiate_effects = differentiate_effects,
};
