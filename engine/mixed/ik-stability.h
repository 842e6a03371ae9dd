#pragma once

#include "mixed/ik-repeated-measures.h"

typedef enum
{
  IK_BAND_POOR,
  IK_BAND_FAIR,
  IK_BAND_MODERATE,
  IK_BAND_HIGH,
  IK_N_BANDS
} IkBand;

/* The lowest ICC of each band but the first. */
extern const double ik_band_limits[IK_N_BANDS - 1];

/* IK_N_BANDS for NaN. */
IkBand ik_band_of (double icc);

typedef struct
{
  char *name;   /* its levels, joined with colons; NULL where all rows are one cohort */
  GArray *rows; /* of guint32 */
  size_t n_writers, n_sessions; /* of the writers who have enough sessions */
  IkRemlFit *fits;              /* per feature; an ICC without IK_FITTED is the ANOVA estimate */
} IkCohort;

typedef struct
{
  const IkRepeatedMeasures *measures;
  double reliability; /* that a writer's mean over sessions should reach */
  size_t n_cohorts;
  IkCohort *cohorts;
} IkStability;

typedef struct
{
  size_t in_band[IK_N_BANDS], n_estimated, n_zero, n_anova;
} IkBandCounts;

IkBandCounts ik_stability_count (const IkStability *self, const IkCohort *cohort);

/* By Spearman and Brown's formula; NaN where no number would do. */
double ik_stability_count_sessions_needed (const IkStability *self, double icc);

/* Each adds its share of a result. */
void ik_stability_report (const IkStability *self, IkResult *result);
void ik_stability_add_items (const IkStability *self, IkResult *result);

/* For IkKind.sum_up. */
void ik_stability_sum_up (IkResult *whole, const char *label_name);
