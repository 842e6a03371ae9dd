#pragma once

#include "stats/ik-random.h"
#include "vector/ik-vector.h"

/* A posterior as the sampler sees it. Model families embed this as their first member. A target
 * is immutable; each chain brings its own workspace. */
typedef struct _IkTarget IkTarget;

struct _IkTarget
{
  const IkVector *vector;

  /* A multiple of IK_LANES. Spare coordinates are sampled as standard normals. */
  size_t n_coordinates;
  /* The leading coordinates that may be strongly correlated; also a multiple of IK_LANES. */
  size_t n_shared;

  /* Whether a few shared coordinates decide the run's length, among many effects that mix faster.
   * The metric then favours them. */
  gboolean favours_shared;

  /* What a draw reports: the population parameters, which decide reliability, and then effects. */
  size_t n_population, n_values;

  void *(*new_workspace) (const IkTarget *self);
  void (*free_workspace) (void *workspace);
  void (*start) (const IkTarget *self, IkRandom *random, double *position);
  /* Up to a constant; may be infinite or NaN far from the data. */
  double (*log_density) (const IkTarget *self, void *workspace, const double *position,
                         double *gradient);
  void (*report) (const IkTarget *self, void *workspace, const double *position, double *values);
};
