#pragma once

#include "bayes/ik-posterior.h"
#include "figure/ik-figure.h"

/* A row for each of the chosen parameters: its chains by iteration, and their densities. It takes
 * what has been drawn so far, so it serves a running trace too. */
typedef struct
{
  const IkTrace *trace;
  const size_t *parameters;
  size_t n_parameters;
  const IkSummary *summaries; /* of all the trace's parameters; may be NULL */
  gboolean with_warmup;
} IkTraceChoice;

IkFigure *ik_trace_figure_new (const IkTraceChoice *choice);
