#pragma once

#include "figure/ik-figure.h"
#include "table/ik-groups.h"

/* One column's values in named groups, sorted within each. */
typedef struct
{
  const char *column;
  IkGroupedValues grouped;
  size_t n_groups;
  GStrv names;
  gboolean are_ms;
  double threshold; /* NaN for none */
} IkDistributions;

/* A histogram and a density for each group. NULL if the values have no spread on that scale. */
IkFigure *ik_distributions_plot (const IkDistributions *self, gboolean logarithmic);

/* Tukey's box of one or more sorted values, beside the category @row, without its outliers. */
const IkLayer *ik_panel_add_box (IkPanel *panel, const double *sorted, size_t n, size_t row,
                                 int ink);

/* On a log axis if they are intervals. */
IkFigure *ik_distributions_plot_boxes (const IkDistributions *self);
