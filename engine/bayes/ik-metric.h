#pragma once

#include "bayes/ik-target.h"

/* The linear map under which the posterior looks like a standard normal: dense over a target's
 * shared coordinates and diagonal over the rest. It is learnt from positions and gradients
 * together, which needs far fewer draws than positions alone (Seyboldt's nutpie). */
typedef struct _IkMetric IkMetric;

IkMetric *ik_metric_new (const IkTarget *target);
void ik_metric_free (IkMetric *self);

/* A first guess, from the gradient at the starting point. */
void ik_metric_guess (IkMetric *self, const double *gradient);
void ik_metric_observe (IkMetric *self, const double *position, const double *gradient);
/* Adopts what was observed since the last update. */
void ik_metric_update (IkMetric *self);

/* From a whitened step to a step in coordinates, and the transpose. */
void ik_metric_map_step (const IkMetric *self, const double *whitened, double *step);
void ik_metric_map_gradient (const IkMetric *self, const double *gradient, double *whitened);
