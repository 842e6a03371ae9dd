#pragma once

#include "bayes/ik-design.h"
#include "bayes/ik-interval-model.h"
#include "bayes/ik-trace.h"

/* The blocks of values in a draw of an interval model, in their order. */
typedef enum
{
  IK_BLOCK_BETA,
  IK_BLOCK_DELTA,
  /* The coefficients of the regressors, which are numbered through these three. */
  IK_BLOCK_PHI,
  IK_BLOCK_FIRST, /* of the indicator of a sequence's first interval */
  IK_BLOCK_B,     /* per covariate */
  IK_BLOCK_SIGMA,
  IK_BLOCK_SD_ALPHA,
  IK_BLOCK_SD_WRITER,
  IK_BLOCK_SD_DELTA,
  IK_BLOCK_SD_PHI,
  IK_BLOCK_SD_ITEM,
  IK_BLOCK_SIGMA_FLUENT,
  IK_BLOCK_SIGMA_DISFLUENT,
  IK_BLOCK_THETA,
  /* Effects, after the population parameters. */
  IK_BLOCK_U,         /* per writer */
  IK_BLOCK_LOGIT,     /* per group */
  IK_BLOCK_OWN_DELTA, /* per group */
  IK_BLOCK_OWN_PHI,   /* per writer */
  IK_BLOCK_W,         /* per item */
  IK_N_BLOCKS
} IkBlock;

#define IK_MOST_REGRESSORS (2 + IK_MOST_COVARIATES)

/* Where each parameter of a model on a design lies in a draw. Borrows both. */
typedef struct
{
  const IkIntervalModel *model;
  const IkDesign *design;
  size_t start[IK_N_BLOCKS], size[IK_N_BLOCKS];
  size_t n_population, n_values;
  size_t n_regressors;
  double first_lag; /* what stands in for the lag of a sequence's first interval */
} IkIntervalLayout;

IkIntervalLayout ik_interval_layout_make (const IkIntervalModel *model, const IkDesign *design);

/* A block of one value serves every index. */
static inline size_t
ik_interval_layout_locate (const IkIntervalLayout *self, IkBlock block, size_t index)
{
  return self->start[block] + (self->size[block] > 1 ? index : 0);
}

/* Whether the rows of a group differ in their means. */
static inline gboolean
ik_interval_layout_has_row_terms (const IkIntervalLayout *self)
{
  return self->n_regressors + self->size[IK_BLOCK_W] > 0;
}

/* Names the population parameters; an array of IkParameter. */
GArray *ik_interval_layout_name_parameters (const IkIntervalLayout *self);

/* The block that a role's parameters are, or follow from. */
IkBlock ik_prior_role_get_block (IkPriorRole role);

/* How many parameters have a prior of this role, and the prior of one, in its own unit. */
size_t ik_interval_layout_count_priors (const IkIntervalLayout *self, IkPriorRole role);
IkPrior ik_interval_layout_get_prior (const IkIntervalLayout *self, IkPriorRole role, size_t index);

/* What a regressor is at one of the design's values. The lag, if there is one, is regressor 0. */
double ik_interval_layout_get_regressor (const IkIntervalLayout *self, size_t regressor,
                                         size_t value);
/* Over @n values from @first; 0 without a lag. */
double ik_interval_layout_get_mean_lag (const IkIntervalLayout *self, size_t first, size_t n);

/* A group's distribution, less its row terms, under the draw whose values lie @stride apart from
 * @values. */
IkComponents ik_interval_layout_get_components (const IkIntervalLayout *self, const double *values,
                                                size_t stride, size_t group);

/* A value of a draw, and what it is multiplied by. */
typedef struct
{
  size_t index;
  double factor;
} IkTerm;

#define IK_MOST_TERMS (IK_MOST_REGRESSORS + 1)

/* Lists what one of a group's values adds to the group's mu, and returns how many terms that is. */
size_t ik_interval_layout_list_terms (const IkIntervalLayout *self, size_t group, size_t value,
                                      IkTerm terms[IK_MOST_TERMS]);

/* The distribution of that value: the two above together. */
IkComponents ik_interval_layout_get_row (const IkIntervalLayout *self, const double *values,
                                         size_t stride, size_t group, size_t value);
