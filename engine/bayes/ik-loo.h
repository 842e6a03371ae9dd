#pragma once

#include "base/ik-work.h"
#include "bayes/ik-interval-layout.h"
#include "bayes/ik-posterior.h"

typedef struct
{
  double value, se;
} IkEstimate;

/* PSIS leave-one-out cross-validation of one fit. Read-only. */
typedef struct
{
  const IkDesign *design; /* borrowed */
  double *elpd_by_value;  /* for one row at each of the design's distinct values */
  double *k_by_value;
  IkEstimate elpd;
  double p_loo;
  double highest_k, k_limit;
  size_t n_high_k; /* rows over k_limit */
  double wall_s;
} IkLoo;

/* Scores a row at a time, so memory does not grow with rows times draws. */
IkLoo *ik_loo_new (const IkIntervalLayout *layout, const IkPosterior *posterior, IkWork *work,
                   GError **error);
/* From stored scores, one for each value. Of @design it reads only the counts and weights. The
 * diagnostics are left for the caller to fill in. */
IkLoo *ik_loo_new_from_scores (const IkDesign *design, const double *elpd_by_value);
void ik_loo_free (IkLoo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkLoo, ik_loo_free)

/* The elpd of @self less that of @other, paired by row. Both must be of one design. */
IkEstimate ik_loo_subtract (const IkLoo *self, const IkLoo *other);
