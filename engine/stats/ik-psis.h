#pragma once

#include <glib.h>

/* Pareto-smoothed importance sampling for one row at a time (Vehtari et al. 2017, 2024), with a
 * relative efficiency of 1. A workspace belongs to one thread. */
typedef struct _IkPsis IkPsis;

typedef struct
{
  double elpd;     /* leave-one-out log predictive density */
  double lpd;      /* the same with the row left in */
  double pareto_k; /* infinite where the tail cannot be fitted */
} IkPsisRow;

IkPsis *ik_psis_new (size_t n_draws);
void ik_psis_free (IkPsis *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkPsis, ik_psis_free)

/* @log_likelihood has room for ik_vector_pad (n_draws) values; the padding is overwritten. */
IkPsisRow ik_psis_score (IkPsis *self, double *log_likelihood);

/* The same from the likelihoods themselves, which spares two exponentials a draw. FALSE if they are
 * so extreme that their logs must be used. */
gboolean ik_psis_score_unlogged (IkPsis *self, double *likelihood, IkPsisRow *row);

/* The leave-one-out mean of @values, one per draw. @log_likelihood is as for ik_psis_score (). */
double ik_psis_average (IkPsis *self, double *log_likelihood, const double *values);

/* The largest Pareto k at which @n_draws give a dependable estimate. */
double ik_psis_k_limit (size_t n_draws);
