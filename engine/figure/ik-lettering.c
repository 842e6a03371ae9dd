#include "config.h"

#include "figure/ik-lettering.h"

IkLettering
ik_lettering_make (cairo_t *cr, const IkTheme *theme)
{
  PangoLayout *layout = pango_cairo_create_layout (cr);
  PangoContext *context = pango_layout_get_context (layout);
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_matrix_t matrix;
  gboolean on_pixels;

  /* Letters keep their true widths, except where a unit is a pixel and those would space unevenly.
   */
  cairo_get_matrix (cr, &matrix);
  on_pixels =
      cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE && matrix.xx == 1;

  cairo_font_options_set_hint_metrics (options,
                                       on_pixels ? CAIRO_HINT_METRICS_ON : CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, on_pixels);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  return (IkLettering){ cr, theme, layout };
}

void
ik_lettering_clear (IkLettering *self)
{
  g_clear_object (&self->layout);
}

double
ik_lettering_measure (const IkLettering *self, IkLabel label)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_autofree char *line = g_strdup (label.text != NULL ? label.text : "");
  int width;

  pango_font_description_set_family_static (font, self->theme->font_family);
  pango_font_description_set_absolute_size (font, self->theme->em * PANGO_SCALE);
  pango_font_description_set_weight (font, label.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (self->layout, font);
  pango_layout_set_width (self->layout,
                          label.room > 0 ? pango_units_from_double (label.room) + 2 : -1);
  pango_layout_set_text (self->layout, g_strdelimit (line, "\n\r\t", ' '), -1);
  pango_layout_get_size (self->layout, &width, NULL);
  return pango_units_to_double (width);
}

double
ik_lettering_draw (const IkLettering *self, IkLabel label, double x, double y)
{
  double width = ik_lettering_measure (self, label);

  cairo_save (self->cr);
  cairo_translate (self->cr, x, y);
  if (label.upright)
    cairo_rotate (self->cr, -G_PI_2);
  ik_theme_set_colour (self->cr, label.colour, 1);
  cairo_move_to (self->cr, -label.align * width, 0.35 * self->theme->em);
  pango_cairo_show_layout_line (self->cr, pango_layout_get_line_readonly (self->layout, 0));
  cairo_new_path (self->cr);
  cairo_restore (self->cr);
  return width;
}
