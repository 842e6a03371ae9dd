#pragma once

#include <adwaita.h>

#include "measures/ik-timeline.h"

/* A session's process graph, with the present time and a selected stretch. A click or a drag emits
 * "picked" (double from_ms, double to_ms). */
#define IK_TYPE_PROCESS_GRAPH (ik_process_graph_get_type ())
G_DECLARE_FINAL_TYPE (IkProcessGraph, ik_process_graph, IK, PROCESS_GRAPH, AdwBin)

void ik_process_graph_set_figure (IkProcessGraph *self, IkFigure *figure, double duration_ms);
/* The stretch is NaN for none. */
void ik_process_graph_mark (IkProcessGraph *self, double now_ms, double from_ms, double to_ms);
