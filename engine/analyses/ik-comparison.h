#pragma once

#include "analyses/ik-result.h"
#include "bayes/ik-loo.h"

/* What a comparison needs of a fit, so that the fit's draws can be freed. */
typedef struct
{
  IkLoo *loo;
  gboolean reliable;
} IkContender;

/* Gives @result its headline, its leading part, and the LOO table and figure. @contenders has one
 * entry for each of its parts, all of one design. */
void ik_comparison_fill (IkResult *result, const IkContender *contenders);

/* Whether a difference in elpd says which model predicts better. */
gboolean ik_difference_is_clear (IkEstimate difference);
