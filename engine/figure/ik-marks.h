#pragma once

#include "figure/ik-scale.h"
#include "figure/ik-theme.h"

/* Draws one layer. The caller clips. */
void ik_layer_draw (const IkLayer *layer, const IkScale *x, const IkScale *y, const IkTheme *theme,
                    cairo_t *cr);

/* Draws a legend's sample of @style, filling the given box. */
void ik_style_draw_sample (IkStyle style, const cairo_rectangle_t *box, const IkTheme *theme,
                           cairo_t *cr);
