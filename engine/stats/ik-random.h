#pragma once

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_rng.h>

typedef gsl_rng IkRandom;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkRandom, gsl_rng_free)

/* One of the independent streams of @seed. */
IkRandom *ik_random_new (guint64 seed, guint64 stream);

static inline double
ik_random_normal (IkRandom *self, double mean, double sd)
{
  return mean + gsl_ran_gaussian_ziggurat (self, sd);
}
