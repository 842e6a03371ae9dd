#include "config.h"

#include "figure/ik-theme.h"

#include "figure/ik-figure.h"

/* Okabe and Ito's palette, with the lighter of each hue on a dark ground. */
const IkTheme ik_theme_light = {
  .font_family = "Helvetica, Arial, Liberation Sans, sans-serif",
  .em = 8,
  .text = 0x1c1c1c,
  .muted = 0x606060,
  .warning = 0xb3261e,
  .series = { 0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9 },
};

const IkTheme ik_theme_dark = {
  .font_family = "sans-serif",
  .em = 8,
  .text = 0xf2f2f2,
  .muted = 0xb4b4b4,
  .warning = 0xff8a80,
  .series = { 0x56b4e9, 0xf0883e, 0x2fc79b, 0xe09ac4, 0xf0e442, 0x8c9eff },
};

void
ik_theme_set_colour (cairo_t *cr, guint32 colour, double opacity)
{
  cairo_set_source_rgba (cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, opacity);
}

void
ik_theme_set_ink (const IkTheme *self, cairo_t *cr, int ink, double opacity)
{
  guint32 neutral = ink == IK_INK_TEXT ? self->text : self->muted;

  ik_theme_set_colour (cr, ink < 0 ? neutral : self->series[ink % IK_N_SERIES_COLOURS], opacity);
}
