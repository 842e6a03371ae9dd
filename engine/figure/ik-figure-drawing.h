#pragma once

#include "figure/ik-figure.h"
#include "figure/ik-theme.h"

/* The one renderer, for the screen and for every file format. Any thread. */

/* Quick: it measures no text. */
double ik_figure_get_height (const IkFigure *figure, const IkTheme *theme, double width);

/* Draws from the origin, and paints no background. Returns the box around the plots of the first
 * column. */
cairo_rectangle_t ik_figure_draw (const IkFigure *figure, const IkTheme *theme, double width,
                                  cairo_t *cr);
