#include "config.h"

#include "stats/ik-random.h"

IkRandom *
ik_random_new (guint64 seed, guint64 stream)
{
  IkRandom *self = gsl_rng_alloc (gsl_rng_taus113);
  /* The generator takes 32 bits, and is known to start alike from seeds that are alike. GRand
   * spreads any number of bits over its output. */
  const guint32 key[] = { (guint32) seed, (guint32) (seed >> 32), (guint32) stream };
  g_autoptr (GRand) mixer = g_rand_new_with_seed_array (key, G_N_ELEMENTS (key));

  gsl_rng_set (self, g_rand_int (mixer));
  return self;
}
