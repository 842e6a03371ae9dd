#pragma once

#include "bayes/ik-snapshot.h"
#include "bayes/ik-target.h"

/* The linear map under which the posterior looks like a standard normal: dense over a target's
 * shared coordinates and diagonal over the rest, which also move along with the shared ones. (A
 * smaller slowdown, say, makes every writer hesitate more, and hundreds of such slight ties would
 * together hold it fast.) It is learnt from positions and gradients together, which needs far fewer
 * draws than positions alone (Seyboldt's nutpie). One thread at a time may use it. */
typedef struct _IkMetric IkMetric;

IkMetric *ik_metric_new (const IkTarget *target);
void ik_metric_free (IkMetric *self);

/* A first guess, from the gradient at the starting point. */
void ik_metric_guess (IkMetric *self, const double *gradient);
void ik_metric_observe (IkMetric *self, const double *position, const double *gradient);
/* Adopts what was observed since the last update. */
void ik_metric_update (IkMetric *self);
/* The same, for the last time. */
void ik_metric_finish (IkMetric *self);

/* The map, and not what it is learnt from. */
void ik_metric_pass (IkMetric *self, IkSnapshot *snapshot);

/* From a whitened step to a step in coordinates, and the transpose. */
void ik_metric_map_step (const IkMetric *self, const double *whitened, double *step);
void ik_metric_map_gradient (const IkMetric *self, const double *gradient, double *whitened);
