#pragma once

#include "bayes/ik-design.h"
#include "bayes/ik-interval-model.h"
#include "bayes/ik-trace.h"

/* The blocks of values in a draw of an interval model, in their order. */
typedef enum
{
  IK_BLOCK_BETA,
  IK_BLOCK_DELTA,
  IK_BLOCK_SIGMA,
  IK_BLOCK_SD_ALPHA,
  IK_BLOCK_SD_WRITER,
  IK_BLOCK_SIGMA_FLUENT,
  IK_BLOCK_SIGMA_DISFLUENT,
  IK_BLOCK_THETA,
  /* Effects, after the population parameters. */
  IK_BLOCK_U,     /* per writer */
  IK_BLOCK_LOGIT, /* per group */
  IK_N_BLOCKS
} IkBlock;

/* Where each parameter of a model on a design lies in a draw. Borrows both. */
typedef struct
{
  const IkIntervalModel *model;
  const IkDesign *design;
  size_t start[IK_N_BLOCKS], size[IK_N_BLOCKS];
  size_t n_population, n_values;
} IkIntervalLayout;

IkIntervalLayout ik_interval_layout_make (const IkIntervalModel *model, const IkDesign *design);

/* A block of one value serves every index. */
static inline size_t
ik_interval_layout_locate (const IkIntervalLayout *self, IkBlock block, size_t index)
{
  return self->start[block] + (self->size[block] > 1 ? index : 0);
}

/* Names the population parameters; an array of IkParameter. */
GArray *ik_interval_layout_name_parameters (const IkIntervalLayout *self);

/* A group's distribution under the draw whose values lie @stride apart from @values. */
IkComponents ik_interval_layout_get_components (const IkIntervalLayout *self, const double *values,
                                                size_t stride, size_t group);
