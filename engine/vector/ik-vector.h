#pragma once

#include <glib.h>

/* The numeric inner loops, compiled once per instruction set from ik-vector-kernels.c.
 *
 * Every length is a multiple of IK_LANES. Sums are kept in IK_LANES lanes whatever the register
 * width, so AVX2 and AVX-512 give the same bits; the baseline lacks fused multiply-add and differs
 * in the last place. An output may be one of the inputs, except in transform (). */

#define IK_LANES ((size_t) 8)

/* IK_LANES runs of rows side by side, each with its own coefficients. With r = x - mu, the log odds
 * that a row is a hesitation are d = c + r (b + r a), and its probability is p. */
typedef struct
{
  double mu[IK_LANES], a[IK_LANES], b[IK_LANES], c[IK_LANES];
  double softplus[IK_LANES];                       /* out: weighted sum of log (1 + e^d) */
  double p[IK_LANES], pr[IK_LANES], prr[IK_LANES]; /* out: weighted sums of p, p r and p r^2 */
  size_t n_steps;                                  /* rows per lane */
} IkMixtureBlock;

/* The terms that vary by row within an IkMixtureBlock. Arrays hold its rows, step by step. */
typedef struct
{
  double slope[IK_LANES], precision[IK_LANES]; /* on the lag; of the fluent component */
  double r[IK_LANES], rr[IK_LANES];            /* out: weighted sums of r and r^2 */
  double d_slope[IK_LANES];                    /* out */
  const double *weight;
  const double *lag;          /* or NULL */
  const guint32 *item;        /* or NULL */
  const guint8 *is_one_item;  /* per step: whether every lane has the same, which is quicker */
  const double *item_effects; /* per item */
  double *item_lanes;         /* IK_LANES per item, whose sum gains its derivative */
} IkTermBlock;

/* Normal effects with prior (mean, sd), sampled as z: their distance, in conditional SDs, from
 * where the prior and a Gaussian stand-in for their likelihood put them (Kleppe 2019). The
 * stand-in is exp (pull * a - information * a^2 / 2). No information gives the non-centred form,
 * much gives the centred one, and any choice leaves the posterior as it is. */
typedef struct
{
  size_t n;
  double sd;
  const double *information, *pull, *z;
  double *mean;
  double *value;  /* out of place_effects () */
  double *score;  /* d log likelihood / d value; differentiate_effects () makes it d / d mean */
  double *shrink; /* scratch that the two calls share */
  double *deviate;
} IkEffects;

/* One log density per draw: log (exp (level - (x - mu)^2 * steepness)), summed over components. */
typedef struct
{
  double *level, *mu, *steepness;
} IkComponentDraws;

typedef struct
{
  const char *name;

  double (*sum) (size_t n, const double *x);
  void (*range) (size_t n, const double *x, double *low, double *high);
  /* out = y + scale x */
  void (*add_scaled) (size_t n, const double *y, double scale, const double *x, double *out);
  /* out = numerator / x */
  void (*divide) (size_t n, double numerator, const double *x, double *out);
  double (*dot) (size_t n, const double *x, const double *y);
  /* out = M x, for M with a leading n_dense square block (by columns) and then a diagonal. */
  void (*transform) (size_t n, size_t n_dense, const double *block, const double *diagonal,
                     const double *x, double *out);
  /* Whether either momentum points against the line from one position to the other. */
  gboolean (*turns) (size_t n, const double *from, const double *to, const double *p_from,
                     const double *p_to);

  /* out = exp (scale x + shift), with the exponent held within +-700. */
  void (*exp) (size_t n, const double *x, double scale, double shift, double *out);
  /* For positive, normal x. */
  void (*log) (size_t n, const double *x, double *out);
  /* log (1 + e^x) and its derivative. */
  void (*softplus) (size_t n, const double *x, double *value, double *slope);
  /* out[j] = the sum over i of log (1 - theta[j] x[i]); n_x is any length. */
  void (*sum_log1m) (size_t n, const double *theta, size_t n_x, const double *x, double *out);

  /* x and weight hold the blocks one after another, step by step. So does @shares, which may be
   * NULL, and gets the p of each row that has weight. With it, every weight must be 0 or 1. */
  void (*mixture) (size_t n_blocks, IkMixtureBlock *blocks, const double *x, const double *weight,
                   double *shares);
  /* rest = x - the item's effect - slope lag */
  void (*take_terms) (size_t n_steps, const IkTermBlock *terms, const double *x, double *rest);
  /* Given that rest, and its @shares or else zeros: the outputs of @terms, and each row's weighted
   * derivative of the log likelihood by its mean. */
  void (*score_terms) (const IkMixtureBlock *block, IkTermBlock *terms, const double *rest,
                       const double *shares, double *scores);
  /* @second may be NULL. */
  void (*log_density) (size_t n, double x, const IkComponentDraws *first,
                       const IkComponentDraws *second, double *out);
  /* The same without the log, and so cheaper; a component is never less than e^-700. */
  void (*density) (size_t n, double x, const IkComponentDraws *first,
                   const IkComponentDraws *second, double *out);

  /* Returns the effects' log prior with its Jacobian. */
  double (*place_effects) (const IkEffects *effects);
  /* Writes d / d z and returns d / d sd, of the likelihood and that prior together. */
  double (*differentiate_effects) (const IkEffects *effects, double *d_z);
} IkVector;

/* The instruction sets that this processor runs, widest first; NULL past the last. */
const IkVector *ik_vector_get_nth (size_t index);

/* The widest, unless the environment variable INTERKEY_VECTOR names another. */
const IkVector *ik_vector_get (void);

static inline size_t
ik_vector_pad (size_t n)
{
  return (n + IK_LANES - 1) / IK_LANES * IK_LANES;
}

/* Zeroed, aligned and padded. Hold in g_autoptr (IkDoubles). */
typedef double IkDoubles;
IkDoubles *ik_doubles_new (size_t n);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkDoubles, g_aligned_free)

/* A new array that lives as long as @arena, for structs that own many. */
GPtrArray *ik_arena_new (void);
double *ik_arena_doubles (GPtrArray *arena, size_t n);
