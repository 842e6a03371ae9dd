#pragma once

#include "figure/ik-figure.h"

/* A figure at the width of a manuscript's text, in the light theme. Any thread. */
GBytes *ik_figure_to_pdf (const IkFigure *figure, GError **error);
GBytes *ik_figure_to_svg (const IkFigure *figure, GError **error);
GBytes *ik_figure_to_png (const IkFigure *figure, GError **error);
