#include "config.h"

#include "export/ik-figure-files.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "figure/ik-figure-drawing.h"

#define WIDTH_PT (165 / 25.4 * 72)
#define PIXELS_PER_PT (300 / 72.0)

#define PNG_HEADER_BYTES 33

/* Cairo records no resolution. This is the pHYs chunk for 11,811 pixels a metre, with its CRC. */
static const guint8 png_resolution[] = { 0x00, 0x00, 0x00, 0x09, 0x70, 0x48, 0x59,
                                         0x73, 0x00, 0x00, 0x2e, 0x23, 0x00, 0x00,
                                         0x2e, 0x23, 0x01, 0x78, 0xa5, 0x3f, 0x76 };

static cairo_status_t
append (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static double
get_height_pt (const IkFigure *figure)
{
  return ceil (ik_figure_get_height (figure, &ik_theme_light, WIDTH_PT));
}

static cairo_status_t
draw (const IkFigure *figure, cairo_surface_t *surface, double scale)
{
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);
  ik_figure_draw (figure, &ik_theme_light, WIDTH_PT, cr);
  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

/* Takes @surface and @bytes. */
static GBytes *
finish (cairo_status_t status, cairo_surface_t *surface, GByteArray *bytes, GError **error)
{
  g_autoptr (GBytes) file = NULL;

  cairo_surface_finish (surface);
  status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  file = g_byte_array_free_to_bytes (bytes);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer (&file);
  ik_fail (error, IK_ERROR_LIMIT, _ ("The figure could not be drawn: %s."),
           cairo_status_to_string (status));
  return NULL;
}

GBytes *
ik_figure_to_pdf (const IkFigure *figure, GError **error)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append, bytes, WIDTH_PT, get_height_pt (figure));

  return finish (draw (figure, surface, 1), surface, bytes, error);
}

GBytes *
ik_figure_to_svg (const IkFigure *figure, GError **error)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_svg_surface_create_for_stream (append, bytes, WIDTH_PT, get_height_pt (figure));

  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PT);
  return finish (draw (figure, surface, 1), surface, bytes, error);
}

GBytes *
ik_figure_to_png (const IkFigure *figure, GError **error)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) round (WIDTH_PT * PIXELS_PER_PT),
                                  (int) round (get_height_pt (figure) * PIXELS_PER_PT));

  cairo_status_t status = draw (figure, surface, PIXELS_PER_PT);

  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append, bytes);
  if (status == CAIRO_STATUS_SUCCESS)
    g_array_insert_vals ((GArray *) bytes, PNG_HEADER_BYTES, png_resolution, sizeof png_resolution);
  return finish (status, surface, bytes, error);
}
