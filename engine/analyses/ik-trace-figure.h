#pragma once

#include <gio/gio.h>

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

/* A running trace at one moment, for people who watch it. */
typedef struct
{
  IkFigure *figure;          /* of a few parameters, the leading ones first */
  IkConvergence convergence; /* over all of them; NaN until there are draws enough */
  size_t n_draws;
} IkGlimpse;

/* Any thread. NULL if cancelled. */
IkGlimpse *ik_glimpse_new (const IkTrace *trace, GCancellable *cancellable);
void ik_glimpse_free (IkGlimpse *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkGlimpse, ik_glimpse_free)

#define IK_CHAIN_STYLE(chain) ((IkStyle){ IK_MARK_LINE, (int) (chain), chain })

/* None if there are too many. */
void ik_figure_add_chain_keys (IkFigure *figure, size_t n_chains);
