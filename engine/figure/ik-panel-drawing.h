#pragma once

#include "figure/ik-figure.h"
#include "figure/ik-lettering.h"

/* Room above and below a panel's plot, in em. */
#define IK_PANEL_TITLE_EM 1.8
#define IK_TICK_LABELS_EM 1.7
#define IK_AXIS_TITLE_EM 1.5

/* The room that the y axis needs left of a plot @height high; category names get at most @room. */
double ik_panel_measure_margin (const IkPanel *panel, const IkLettering *lettering, double height,
                                double room);

/* Draws the plot in @area, and its titles and labels around that. */
void ik_panel_draw (const IkPanel *panel, const IkLettering *lettering,
                    const cairo_rectangle_t *area, double margin, gboolean with_x_title);
