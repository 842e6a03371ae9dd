#pragma once

#include "figure/ik-figure.h"

#define IK_MOST_TICKS 16

/* Maps an axis's values to positions on the drawing. */
typedef struct
{
  double low, high; /* the values at its ends, as logs on a logarithmic axis */
  double from, to;  /* the positions of those; set by the caller */
  gboolean logarithmic;
} IkScale;

typedef struct
{
  size_t n;
  double values[IK_MOST_TICKS];
  int decimals; /* that show every one exactly */
} IkTicks;

/* Spans one of @panel's two axes, with a margin at each end that the axis leaves open. */
IkScale ik_scale_make (const IkPanel *panel, const IkAxis *axis);

double ik_scale_place (const IkScale *self, double value);

/* Round values within the scale: as many as there can be, up to @n_most. */
IkTicks ik_scale_choose_ticks (const IkScale *self, size_t n_most);
