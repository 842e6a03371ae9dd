#pragma once

#include "stats/ik-diagnostics.h"

/* What the draws of a difference say about it. */
typedef struct
{
  IkSummary summary;   /* mean, SD and quantiles */
  double direction;    /* the probability of its likelier sign */
  double in_rope;      /* the share that is nearer 0 than the ROPE's limit */
  double density_at_0; /* NaN if the draws do not vary */
  gboolean is_bound;   /* the draws hardly reach 0, so that is an upper limit */
} IkDifference;

/* @n_effective is what the @n draws are worth in their tails. */
IkDifference ik_difference_of (const double *draws, size_t n, double n_effective, double rope);

typedef enum
{
  IK_EFFECT_MAIN,
  IK_EFFECT_SIMPLE,
  IK_EFFECT_INTERACTION,
} IkEffectKind;

/* What a contrast does with one factor: it takes @to less @from, or the level @to alone if the two
 * are the same, or the mean over all levels. */
typedef struct
{
  size_t from, to;
  gboolean averages;
} IkFactorUse;

typedef struct
{
  IkEffectKind kind;
  IkFactorUse *uses; /* per factor */
  double *weights;   /* per combination of levels, the last factor's changing fastest */
  size_t n_plus;     /* so many weights are positive, as many negative, and all of one size */
  double size;
} IkContrast;

/* Main effects, simple effects and interactions, as an array of IkContrast: between every two
 * levels or, @from_first, between each level and the first. NULL if there are more than @n_most. */
GArray *ik_list_contrasts (const size_t *n_levels, size_t n_factors, gboolean from_first,
                           size_t n_most);
