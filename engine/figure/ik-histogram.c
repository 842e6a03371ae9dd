#include "config.h"

#include "figure/ik-histogram.h"

#include <math.h>

#define CLOCK_TICK_MS 16.0

static double
transform (const IkAxis *axis, double value)
{
  return axis->logarithmic ? log (value) : value;
}

/* Loggers' clocks tick every 8 or 16 ms, which against bins of another width looks like a comb. So
 * a whole number of ms is spread over a tick, or over less if it is small. */
static double
find_reach (const IkHistogramData *data, double value)
{
  return data->are_ms && value > 0 && value == round (value) ? fmin (CLOCK_TICK_MS / 2, value / 4)
                                                             : 0;
}

size_t
ik_histogram_count_bins (double total_weight, gboolean are_ms)
{
  return (size_t) CLAMP ((are_ms ? 4 : 2) * cbrt (total_weight), are_ms ? 12 : 6, IK_MOST_BINS);
}

void
ik_panel_add_histogram (IkPanel *panel, const IkHistogramData *data)
{
  const IkAxis *axis = &panel->x;
  size_t n_bins = ik_histogram_count_bins (data->total_weight, data->are_ms);
  double low = transform (axis, axis->low),
         per_unit = (double) n_bins / (transform (axis, axis->high) - low);
  g_autofree double *bins = g_new0 (double, n_bins);
  IkLayer *steps = ik_panel_add_layer (panel, IK_HISTOGRAM_STYLE, 2 * n_bins);

  for (size_t i = 0, end; i < data->n; i = end)
    {
      double value = data->values[i], reach = find_reach (data, value), weight = 0;
      double from = (transform (axis, value - reach) - low) * per_unit,
             to = (transform (axis, value + reach) - low) * per_unit;

      for (end = i; end < data->n && data->values[end] == value; end++)
        weight += (data->weights != NULL ? data->weights[end] : 1) * per_unit / data->total_weight;
      if (reach == 0 && from >= 0 && from <= (double) n_bins)
        bins[MIN ((size_t) from, n_bins - 1)] += weight;
      for (size_t bin = (size_t) CLAMP (from, 0, n_bins);
           reach > 0 && bin < n_bins && (double) bin < to; bin++)
        bins[bin] +=
            weight * (fmin (to, (double) bin + 1) - fmax (from, (double) bin)) / (to - from);
    }
  for (size_t i = 0; i < steps->n; i++)
    {
      size_t edge = (i + 1) / 2;
      double place = low + (double) edge / per_unit;

      steps->x[i] = axis->logarithmic ? exp (place) : place;
      steps->y[i] = bins[i / 2];
    }
}
