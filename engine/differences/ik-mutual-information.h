#pragma once

#include "base/ik-work.h"
#include "stats/ik-random.h"

/* Values in two groups. Rows whose value is not finite, or whose side is −1, are left out. */
typedef struct
{
  size_t n;
  const double *values;
  const gint8 *sides;    /* 0 or 1 */
  const guint32 *blocks; /* below @n; sides are permuted within each. NULL: all are one block */
  gboolean moves_blocks; /* instead, each block has one side, and blocks trade those */
} IkLabelledValues;

typedef struct
{
  double nats;
  double chance; /* its mean over the permutations */
  double p;      /* the share of them, the data included, that have as much */
} IkInformation;

/* Ross (2014) with 3 neighbours, floored at 0, and with ties broken by jitter. NaN if the values
 * are all equal or a side has fewer than 2. Each permutation is counted in @work, which may be
 * NULL; the result is meaningless once that is cancelled. */
IkInformation ik_mutual_information (const IkLabelledValues *data, size_t n_permutations,
                                     IkRandom *random, IkWork *work);
