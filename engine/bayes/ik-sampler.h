#pragma once

#include "base/ik-work.h"
#include "bayes/ik-posterior.h"
#include "bayes/ik-run-store.h"
#include "bayes/ik-target.h"

/* A run that goes on until it is reliable starts with IK_FIRST_DRAWS a chain, and doubles them. */
#define IK_FIRST_DRAWS 1000
#define IK_MOST_DRAWS 16000
#define IK_MOST_RESTARTS 5

typedef struct
{
  size_t n_chains, n_warmup;
  size_t n_draws; /* per chain; 0: until reliable */
  guint64 seed;

  /* Optional. Called on the caller's thread with each trace before it is filled. */
  void (*watch) (IkTrace *trace, void *data);
  void *watch_data;

  size_t
      n_least_draws; /* before a run until reliable may end; rounded up to one of its doublings */
  IkRunStore *store; /* optional */
} IkSampling;

/* Draws from @target, whose population values @parameters names. The draws do not depend on the
 * number of threads. An unreliable run is a result, not an error. */
IkPosterior *ik_sample (const IkTarget *target, GArray *parameters, const IkSampling *sampling,
                        IkWork *work, GError **error);
