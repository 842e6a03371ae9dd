#pragma once

#include "figure/ik-figure.h"

typedef struct
{
  const double *values;
  const double *weights; /* NULL: 1 each */
  size_t n;
  double total_weight; /* of all values, whether or not the axis reaches them */
  gboolean are_ms;     /* intervals, in which the ticks of a clock may show */
} IkHistogramData;

#define IK_HISTOGRAM_STYLE ((IkStyle){ IK_MARK_AREA, IK_INK_MUTED })

#define IK_MOST_BINS ((size_t) 80)

size_t ik_histogram_count_bins (double total_weight, gboolean are_ms);

/* Adds a histogram over the panel's x axis, whose ends must be set. Its heights are densities: per
 * natural-log unit on a logarithmic axis. */
void ik_panel_add_histogram (IkPanel *panel, const IkHistogramData *data);
