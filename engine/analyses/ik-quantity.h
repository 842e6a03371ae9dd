#pragma once

#include "bayes/ik-interval-fit.h"
#include "table/ik-table.h"

/* What a fit says in the units that people think in. */
typedef enum
{
  IK_QUANTITY_INTERVAL, /* ms; the fluent one of a mixture */
  IK_QUANTITY_SLOWDOWN, /* ms */
  IK_QUANTITY_HESITATION,
  IK_QUANTITY_AUTOCORRELATION,
  IK_N_QUANTITIES
} IkQuantity;

gboolean ik_quantity_applies (IkQuantity self, const IkIntervalLayout *layout);

/* Its colour in figures. */
int ik_quantity_get_ink (IkQuantity self);

/* Three: the estimate and its bounds. */
const IkField *ik_quantity_get_fields (IkQuantity self, const IkIntervalModel *model);

/* The column of @table that holds it, under any model, or NULL. */
const IkColumn *ik_quantity_find_column (IkQuantity self, const IkTable *table);

/* Where the mean has all its terms in @components, and the slope on the lag is @phi. */
double ik_quantity_compute (IkQuantity self, const IkIntervalModel *model,
                            const IkComponents *components, double phi);

/* A new array of every draw for a typical writer and item in @cell, at the covariates' means and
 * either at the cell's mean lag or at a lag of 0. */
double *ik_quantity_dup_draws (IkQuantity self, const IkIntervalFit *fit, size_t cell,
                               gboolean at_mean_lag);

/* Fills the next three cells of @table. */
void ik_table_push_bounded (IkTable *table, const IkSummary *summary);

/* "yes" or "no", for the column that every table of estimates has. */
const char *ik_spell_reliable (gboolean is_reliable);
const char *ik_fit_spell_reliable (const IkIntervalFit *fit);
#define IK_RELIABLE_FIELD                                                                          \
  {                                                                                                \
    "reliable", .flags = IK_COLUMN_FILE_ONLY                                                       \
  }

/* Takes @columns, and adds that one. */
IkTable *ik_fit_table_new (const IkIntervalFit *fit, GArray *columns);
