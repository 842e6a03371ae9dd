#pragma once

#include "bayes/ik-interval-fit.h"
#include "figure/ik-figure.h"

/* A panel for each cell: a histogram of its intervals on a log axis, under the density that @fit
 * predicts for those same writers. Fails only when cancelled. */
IkFigure *ik_fit_figure_new (const IkIntervalFit *fit, IkWork *work, GError **error);
