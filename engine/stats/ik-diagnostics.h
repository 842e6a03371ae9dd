#pragma once

#include <glib.h>

/* One quantity's posterior, and how far to trust it (Vehtari et al. 2021). What the draws do not
 * define, because they are too few or constant, is NaN. */
typedef struct
{
  double mean, sd, lower, median, upper; /* the central 95% */
  double mcse_mean, rhat, ess_bulk, ess_tail;
} IkSummary;

/* @draws holds the chains one after another. */
IkSummary ik_summarise (const double *draws, size_t n_chains, size_t n_draws);

/* Mean, SD and quantiles alone. */
IkSummary ik_describe (const double *draws, size_t n);

/* Whether the chains disagree although each is steady by itself: separate modes, which more draws
 * do not mend. */
gboolean ik_chains_have_separate_modes (const double *draws, size_t n_chains, size_t n_draws);

/* The energy fraction of missing information of one chain (Betancourt 2016). */
double ik_ebfmi (const double *energy, size_t n_draws);

/* One chain's autocorrelations at the first @n_lags lags, from 0; it has at least as many draws. */
void ik_autocorrelate (const double *draws, size_t n_draws, size_t n_lags, double *out);
