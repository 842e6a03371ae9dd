#pragma once

#include "bayes/ik-design.h"
#include "vector/ik-vector.h"

/* Consecutive values of one group. */
typedef struct
{
  size_t group, first, n;
} IkRun;

#define IK_NO_VALUE G_MAXUINT32

/* The order in which the kernels visit a design's values: in blocks of IK_LANES runs side by side,
 * step by step. Read-only. */
typedef struct
{
  IkRun *runs; /* longest first, so a block has as many steps as its first run */
  size_t n_runs, n_blocks;
  size_t n_slots;
  guint32 *value_of_slot; /* IK_NO_VALUE for padding */
} IkLanes;

IkLanes *ik_lanes_new (const IkDesign *design);
void ik_lanes_free (IkLanes *self);
