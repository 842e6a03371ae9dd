#pragma once

#include "figure/ik-figure.h"
#include "figure/ik-lettering.h"

typedef struct
{
  const char *title, *x_title, *y_title; /* each may be NULL */
  const char *const *columns, *const *rows;
  const double *values; /* row by row; NaN leaves a tile empty */
  int decimals;         /* values are printed where their tiles have the room */
  const double *tones;  /* what colours the tiles, if that is not their values */
  const char *key_title;
  double low, high; /* the ends of the key; one that starts below 0 has two hues */
} IkHeatMap;

/* Adds a panel, and makes the figure's rows high enough for it. Copies all that it is given. */
IkPanel *ik_figure_add_heat_map (IkFigure *self, const IkHeatMap *map);

gboolean ik_panel_is_heat_map (const IkPanel *panel);

/* For the renderer: the tiles, their names and the key. Returns the box around the tiles. */
cairo_rectangle_t ik_heat_map_draw (const IkPanel *panel, const IkLettering *lettering,
                                    const cairo_rectangle_t *area, double margin);
