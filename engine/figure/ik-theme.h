#pragma once

#include <cairo.h>
#include <glib.h>

#define IK_N_SERIES_COLOURS 6

/* How figures look in one medium. Colours are 0xRRGGBB. */
typedef struct
{
  const char *font_family;
  double em; /* the type size, in the units of the drawing; all other sizes follow from it */
  guint32 text, muted, warning;
  guint32 series[IK_N_SERIES_COLOURS];
} IkTheme;

/* For paper, in points. The screen changes the type. Both palettes are colour-blind safe. */
extern const IkTheme ik_theme_light, ik_theme_dark;

void ik_theme_set_colour (cairo_t *cr, guint32 colour, double opacity);
void ik_theme_set_ink (const IkTheme *self, cairo_t *cr, int ink, double opacity);
