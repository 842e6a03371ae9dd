#pragma once

/* One register of doubles, and branch-free exp and log on it, for the instruction set that the
 * including file is compiled for. Only the first block depends on that set. */

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define WIDTH 8
#define NATIVE(operation) _mm512_##operation##_pd
#elif defined(__AVX2__)
#include <immintrin.h>
#define WIDTH 4
#define NATIVE(operation) _mm256_##operation##_pd
#else
#define WIDTH 2
#endif

#define INLINE static inline __attribute__ ((always_inline))

typedef double Vec __attribute__ ((vector_size (WIDTH * sizeof (double))));
typedef uint64_t Bits __attribute__ ((vector_size (WIDTH * sizeof (double))));

INLINE Vec
splat (double x)
{
  return x - (Vec){ 0 };
}

INLINE Vec
load (const double *from)
{
  Vec value;

  memcpy (&value, from, sizeof value);
  return value;
}

INLINE void
store (double *to, Vec value)
{
  memcpy (to, &value, sizeof value);
}

INLINE Vec
choose (Bits mask, Vec yes, Vec no)
{
  return (Vec) ((mask & (Bits) yes) | (~mask & (Bits) no));
}

/* higher () and lower () return @b where either is NaN. */
#ifdef NATIVE
#define mul_add NATIVE (fmadd)
#define higher NATIVE (max)
#define lower NATIVE (min)
#define square_root NATIVE (sqrt)
#else
#define mul_add(a, b, c) ((a) * (b) + (c))
#define higher(a, b) choose ((Bits) ((a) > (b)), (a), (b))
#define lower(a, b) choose ((Bits) ((a) < (b)), (a), (b))
#define square_root(x) ((Vec){ sqrt ((x)[0]), sqrt ((x)[1]) })
#endif

#define EXPONENT_LIMIT 700.0

INLINE Vec
linear (Vec x, double constant, double slope)
{
  return mul_add (x, splat (slope), splat (constant));
}

/* For |x| <= EXPONENT_LIMIT. Both polynomials are Chebyshev fits, good to 4e-16, and are split by
 * Estrin's scheme because the kernels wait on latency more than on arithmetic. */
INLINE Vec
exp_in_range (Vec x)
{
  const double rounder = 0x1.8p52;
  Vec shifted = linear (x, rounder, M_LOG2E);
  Vec k = shifted - rounder;
  /* log 2 in two parts, the first so short that its product with k is exact even without fusing. */
  Vec r = mul_add (k, splat (-0x1.a39ef35793c76p-33), mul_add (k, splat (-0x1.62e42feep-1), x));
  Vec r2 = r * r;
  Vec r4 = r2 * r2;
  Vec low = mul_add (linear (r, 0.5000000000000006, 0.16666666666554336), r2,
                     linear (r, 1.0, 1.0000000000000067));
  Vec middle = mul_add (linear (r, 0.0013888888932508548, 0.00019841170240059446), r2,
                        linear (r, 0.041666666666573086, 0.00833333338569173));
  Vec high = mul_add (splat (2.762636777575084e-07), r2,
                      linear (r, 2.4801504321690083e-05, 2.7640193442207186e-06));
  Vec mantissa = mul_add (mul_add (high, r4, middle), r4, low);

  return (Vec) ((Bits) mantissa + ((Bits) shifted << 52));
}

INLINE Vec
exp_clamped (Vec x)
{
  return exp_in_range (lower (higher (x, splat (-EXPONENT_LIMIT)), splat (EXPONENT_LIMIT)));
}

/* log ((1 + s) / (1 - s)) for s in [0, 1/3]. */
INLINE Vec
twice_atanh (Vec s)
{
  Vec u = s * s;
  Vec u2 = u * u;
  Vec u4 = u2 * u2;
  Vec low = mul_add (linear (u, 0.399999999952876, 0.2857142911165716), u2,
                     linear (u, 2.0, 0.6666666666668257));
  Vec middle = mul_add (linear (u, 0.15363676248889607, 0.1359130548559768), u2,
                        linear (u, 0.22222190861346278, 0.18182859800474047));
  Vec high = linear (u, 0.09880789048679758, 0.17780763826283869);

  return s * mul_add (mul_add (high, u4, middle), u4, low);
}

/* Returns the mantissa of a positive @x, in [1, 2), and adds its power of two to @exponent. */
INLINE Vec
split_exponent (Vec x, Vec *exponent)
{
  *exponent += (Vec) (((Bits) x >> 52) | (Bits) splat (0x1p52)) - (0x1p52 + 1023);
  return (Vec) (((Bits) x & ((UINT64_C (1) << 52) - 1)) | (Bits) splat (1));
}

/* log (x 2^exponent) */
INLINE Vec
log_scaled (Vec x, Vec exponent)
{
  Vec mantissa = split_exponent (x, &exponent);

  return mul_add (exponent, splat (M_LN2), twice_atanh ((mantissa - 1) / (mantissa + 1)));
}

/* e^-|x|: the first half of softplus, apart so that a loop can overlap the two halves. */
INLINE Vec
exp_minus_abs (Vec x)
{
  return exp_in_range (higher ((Vec) ((Bits) x | (Bits) splat (-0.0)), splat (-EXPONENT_LIMIT)));
}

/* log (1 + e^x) and the logistic function, from @e = e^-|x| and a single division. */
INLINE Vec
softplus_from (Vec x, Vec e, Vec *logistic)
{
  Vec one_more = e + 1;
  Vec two_more = e + 2;
  Vec inverse = 1 / (one_more * two_more);

  *logistic = choose ((Bits) (x > 0), splat (1), e) * two_more * inverse;
  return higher (splat (0), x) + twice_atanh (e * one_more * inverse);
}
