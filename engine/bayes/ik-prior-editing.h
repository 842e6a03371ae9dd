#pragma once

#include "bayes/ik-interval-model.h"

/* Priors that replace a model's own. */
typedef struct
{
  gboolean is_given[IK_N_PRIORS];
  IkPrior priors[IK_N_PRIORS];
} IkPriorEdits;

/* Reads "phi ~ Normal(0, 0.2); sd_phi ~ half-Normal(0, 0.1)"; NULL is no edit. Both functions fail
 * with IK_ERROR_SETTING. */
gboolean ik_prior_edits_parse (IkPriorEdits *self, const char *text, GError **error);

/* Fails where the priors together leave the model next to nothing that it allows. */
gboolean ik_prior_edits_apply (const IkPriorEdits *self, IkIntervalModel *model, GError **error);
