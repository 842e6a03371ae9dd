#pragma once

#include "mixed/ik-mixed-design.h"

/* The REML criterion of one feature as a function of the variance ratio, writer over residual, with
 * the coefficients and the residual variance profiled out (Bates et al. 2015, Eq. 41). One pass
 * over the rows makes it, and its cost from then on does not depend on their number. */
typedef struct
{
  const IkMixedDesign *design;
  double *least_squares; /* the coefficients at a ratio of 0 */
  double total;          /* the sum of squares that those leave */
  /* X'r and then r'r of those residuals: about the writers' means, and of the means per class. */
  double *within, *between;

  /* At the latest ratio. */
  double criterion, slope; /* NaN where rounding has left nothing to go by */
  double variance;         /* of the residuals */
  double *shift;           /* of the coefficients, from @least_squares */
  double *inverse;         /* their covariance, over @variance */
  double *scratch;
} IkRemlProfile;

/* @values has one for each row of the design, in its order, and is overwritten. */
IkRemlProfile *ik_reml_profile_new (const IkMixedDesign *design, double *values);
void ik_reml_profile_free (IkRemlProfile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkRemlProfile, ik_reml_profile_free)

void ik_reml_profile_evaluate (IkRemlProfile *self, double ratio);
