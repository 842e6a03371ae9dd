#pragma once

#include "analyses/ik-fit-design.h"

/* A table's items, lags and covariates, for the rows that are fitted. */
typedef struct
{
  const IkColumn *item, *covariates[IK_MOST_COVARIATES]; /* the first may be NULL */
  IkRowTerms terms;
  GPtrArray *owned;
} IkFitTerms;

void ik_fit_terms_clear (IkFitTerms *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkFitTerms, ik_fit_terms_clear)

gboolean ik_fit_terms_find_columns (IkFitTerms *self, const IkTable *table,
                                    const IkDesignRequest *request, GError **error);

/* Whether @row has its item and every covariate. */
gboolean ik_fit_terms_cover (const IkFitTerms *self, size_t row);

/* Fills in the terms for @rows, and tells of them in @result. Fails, naming the column, where a
 * term has nothing to estimate. */
gboolean ik_fit_terms_read (IkFitTerms *self, const IkTable *table, const IkDesignRequest *request,
                            const GArray *rows, IkResult *result, GError **error);

/* Of covariates that repeat each other, or the conditions of the @n @observations. */
void ik_fit_terms_warn_of_aliases (const IkFitTerms *self, const IkObservation *observations,
                                   size_t n, IkResult *result);
