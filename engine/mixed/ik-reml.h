#pragma once

#include "base/ik-work.h"
#include "mixed/ik-mixed-design.h"
#include "table/ik-column.h"

/* value ~ factors + (1 | writer) by restricted maximum likelihood. */

typedef enum
{
  IK_FITTED,
  IK_UNFITTED_TEXT,
  IK_UNFITTED_EMPTY,
  IK_UNFITTED_NO_REPEATS,
  IK_UNFITTED_ONE_WRITER,
  IK_UNFITTED_CONSTANT,
  IK_UNFITTED_EXTREME,
  IK_UNFITTED_EXACT,      /* the factors leave no residual */
  IK_UNFITTED_CONFOUNDED, /* the criterion is the same at every variance ratio */
  IK_UNFITTED_NO_WITHIN,  /* it has no minimum short of a residual variance of 0 */
  IK_N_FIT_STATES
} IkFitState;

/* Translated, to follow “it has”; NULL for IK_FITTED. */
const char *ik_fit_state_get_reason (IkFitState self);

/* Its real numbers are NaN unless it is fitted. */
typedef struct
{
  IkFitState state;
  size_t n_rows, n_writers;
  double criterion;
  double var_writer; /* exactly 0 where the minimum lies on that boundary */
  double var_residual;
  double icc, lower, upper; /* with a 95% interval from the profile of the restricted likelihood */
} IkRemlFit;

/* A fit with all that it rests on. */
typedef struct
{
  IkRemlFit fit;
  const IkMixedDesign *design;
  const double *values;               /* per row of the table */
  double *coefficients, *covariances; /* of the design's columns, if it is fitted */
} IkMixedModel;

IkMixedModel ik_mixed_model_fit (const IkMixedDesign *design, const double *values);
void ik_mixed_model_clear (IkMixedModel *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkMixedModel, ik_mixed_model_clear)

/* Gives each row of the design its fitted value, with its writer's predicted intercept. */
void ik_mixed_model_predict (const IkMixedModel *self, double *fitted);

/* Called on any thread. @model lasts as long as the call. */
typedef void (*IkMixedModelFunc) (size_t index, const IkMixedModel *model, void *data);

/* Fits each of @features, an array of IkColumn. Those without gaps share @complete, the design of
 * all rows. Fails only when cancelled. */
gboolean ik_mixed_models_fit (const IkMixedDesign *complete, const GPtrArray *features,
                              IkMixedModelFunc func, void *data, IkWork *work, GError **error);

/* The one-way ANOVA estimate (Searle et al. 1992, 3.6), floored at 0 and without an interval, for a
 * model without factors of two writers or more. It keeps the state of @self. */
IkRemlFit ik_mixed_model_estimate_by_anova (const IkMixedModel *self);
