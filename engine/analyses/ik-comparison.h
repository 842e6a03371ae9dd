#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-loo.h"

/* What a comparison needs of a fit, so that the fit's draws can be freed. */
typedef struct
{
  IkLoo *loo;
  gboolean reliable;
  char *name, *title;
} IkContender;

/* An array of IkContender that owns their fields. */
GArray *ik_contenders_new (void);

/* Gives @result its headline, and the LOO tables and figure, and returns the place of the best of
 * @contenders. There is at least one, and all are of one design. */
size_t ik_comparison_fill (IkResult *result, const GArray *contenders);

/* Whether a difference in elpd says which model predicts better. */
gboolean ik_difference_is_clear (IkEstimate difference);
