#pragma once

#include "base/ik-work.h"
#include "bayes/ik-interval-layout.h"
#include "bayes/ik-posterior.h"
#include "stats/ik-psis.h"

/* The density of an interval, in ms, under each of a set of draws. Models of the log
 * include its Jacobian, so that all models compare. One thread's. */
typedef struct _IkPointwise IkPointwise;

typedef enum
{
  IK_PART_WHOLE,
  IK_PART_FLUENT,     /* mixtures only; weighted by its probability */
  IK_PART_HESITATION, /* the same */
} IkPart;

/* Uses @n_draws of the kept draws, evenly spread and repeated if too few. Borrows its arguments. */
IkPointwise *ik_pointwise_new (const IkIntervalLayout *layout, const IkPosterior *posterior,
                               size_t n_draws);
void ik_pointwise_free (IkPointwise *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkPointwise, ik_pointwise_free)

/* Chooses the design's value whose distribution the others give. Moving within a group is cheap. */
void ik_pointwise_select (IkPointwise *self, size_t value);

/* Log densities, one per draw and padded, which the caller may overwrite until the next call. They
 * lack the term ik_pointwise_log_jacobian (), which is the same for every draw. */
double *ik_pointwise_evaluate (IkPointwise *self, double interval_ms, IkPart part);
/* The same for the whole, as densities. Those below 1e-300 are not accurate. */
double *ik_pointwise_evaluate_unlogged (IkPointwise *self, double interval_ms);
double ik_pointwise_log_jacobian (const IkPointwise *self, double interval_ms);

/* Writes each draw's probability of a shorter interval. */
void ik_pointwise_integrate (const IkPointwise *self, double interval_ms, double *out);

/* The posterior probability that an interval of a mixture was a hesitation. */
double ik_pointwise_weigh_hesitation (IkPointwise *self, double interval_ms);

/* It is given a thread's own workspaces over every kept draw, with @value selected. */
typedef void (*IkPointwiseFunc) (IkPointwise *pointwise, IkPsis *psis, size_t value, void *data);

/* Calls @func for each of the design's values, on any thread. Fails only when cancelled. */
gboolean ik_pointwise_for_each (const IkIntervalLayout *layout, const IkPosterior *posterior,
                                IkWork *work, IkPointwiseFunc func, void *data, GError **error);
