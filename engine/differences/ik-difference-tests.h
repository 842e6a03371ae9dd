#pragma once

#include <glib.h>

/* Tests of a first sample against a second, as pure functions of finite values. Their p values are
 * those of SciPy's defaults. What cannot be computed is NaN. */

typedef enum
{
  IK_TWO_SIDED,
  IK_FIRST_GREATER,
  IK_FIRST_LESS,
  IK_AS_OBSERVED, /* the smaller of those two */
} IkAlternative;

/* Its interval is a two-sided one of 95%, whatever the alternative. */
typedef struct
{
  double value, lower, upper;
} IkEstimate;

typedef struct
{
  double statistic, df, p;
  IkEstimate difference; /* of the means, with its t interval */
  IkEstimate effect;
} IkTestResult;

/* The effect is d_z, the mean difference over the differences' SD. */
IkTestResult ik_test_paired_t (const double *first, const double *second, size_t n,
                               IkAlternative alternative);

/* The effect is Cohen's d, over the root of the mean of the two variances. */
IkTestResult ik_test_welch_t (const double *first, size_t n_first, const double *second,
                              size_t n_second, IkAlternative alternative);

/* The effect of these two is the rank-biserial correlation. */

/* W is the smaller rank sum, or that of the positive differences if the alternative names a
 * direction. Differences of 0 are dropped. */
IkTestResult ik_test_wilcoxon (const double *first, const double *second, size_t n,
                               IkAlternative alternative);

/* U is the first sample's, or the smaller of the two for IK_AS_OBSERVED. */
IkTestResult ik_test_mann_whitney (const double *first, size_t n_first, const double *second,
                                   size_t n_second, IkAlternative alternative);

/* From the chances of a statistic at most, and at least, as large as the one observed. */
double ik_alternative_get_p (IkAlternative self, double at_most, double at_least);
