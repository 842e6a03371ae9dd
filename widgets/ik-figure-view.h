#pragma once

#include <adwaita.h>

#include "figure/ik-figure.h"

/* Shows a figure as wide as it is allowed, in the style of the desktop. The drawing is done on
 * another thread, so that no figure can hold up a frame. */
#define IK_TYPE_FIGURE_VIEW (ik_figure_view_get_type ())
G_DECLARE_FINAL_TYPE (IkFigureView, ik_figure_view, IK, FIGURE_VIEW, GtkWidget)

/* @figure may be NULL. */
void ik_figure_view_set_figure (IkFigureView *self, IkFigure *figure);

/* The last layer of dots of a lone panel, or NULL; and which of them lies at a place, or -1. */
const IkLayer *ik_figure_view_get_dots (IkFigureView *self);
gssize ik_figure_view_find_dot (IkFigureView *self, double x, double y);

/* The box around the plots of the first column, as they are on show. */
graphene_rect_t ik_figure_view_get_plots (IkFigureView *self);
