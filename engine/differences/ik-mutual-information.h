#pragma once

#include "base/ik-work.h"
#include "stats/ik-random.h"

/* Rows of one block may depend on each other in any way, so a block is never taken apart. */
typedef enum
{
  IK_PERMUTE_ROWS,
  IK_PERMUTE_BLOCKS, /* each block has one side, and blocks trade those */
  IK_SWAP_IN_BLOCKS, /* all rows of a block change sides, or none does */
} IkPermutation;

/* Values in two groups. Rows whose value is not finite, or whose side is −1, are left out. */
typedef struct
{
  size_t n;
  const double *values;
  const gint8 *sides; /* 0 or 1 */
  IkPermutation permutation;
  const guint32 *blocks; /* below @n; not needed to permute rows */
  const guint32 *cells;  /* the same, for swaps: the sets within blocks that pair the two sides */
} IkLabelledValues;

typedef struct
{
  double nats;
  double chance; /* its mean over the permutations */
  double p;      /* the share of them, the data included, that have as much */
} IkInformation;

/* Ross (2014) with 3 neighbours, floored at 0, and with ties broken by jitter. NaN if the values
 * are all equal or a side has fewer than 2. Only equally many rows can stand in for each other, so
 * p is from the first rows of each block, or of each side of a cell. Each permutation is counted in
 * @work, which may be NULL; the result is meaningless once that is cancelled. */
IkInformation ik_mutual_information (const IkLabelledValues *data, size_t n_permutations,
                                     IkRandom *random, IkWork *work);
