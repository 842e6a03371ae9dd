#pragma once

#include <gio/gio.h>

#include "bayes/ik-metric.h"

/* The No-U-Turn transition with multinomial sampling (Hoffman and Gelman 2014; Betancourt 2017).
 * It borrows everything it is given, and allocates nothing after ik_nuts_new (). */
typedef struct _IkNuts IkNuts;

typedef struct
{
  double acceptance; /* the mean over the trajectory */
  double energy;
  size_t n_leapfrogs;
  gboolean divergent;
} IkTransition;

IkNuts *ik_nuts_new (const IkTarget *target, void *workspace, const IkMetric *metric,
                     IkRandom *random);
void ik_nuts_free (IkNuts *self);

/* Moves to one of the target's starting points; FALSE if none has a finite density. */
gboolean ik_nuts_start (IkNuts *self);

void ik_nuts_move_to (IkNuts *self, const double *position);

/* Once @cancellable fires, the trajectory is cut short and the draw must not be used. */
IkTransition ik_nuts_transition (IkNuts *self, double step_size, GCancellable *cancellable);

const double *ik_nuts_get_position (const IkNuts *self);
const double *ik_nuts_get_gradient (const IkNuts *self);
