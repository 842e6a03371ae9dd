#include "config.h"

#include "figure/ik-marks.h"

#include <math.h>

/* A trace keeps the lowest and highest value in each stretch this wide, so that spikes survive. */
#define TRACE_COLUMN_EM 0.1

typedef struct
{
  const IkLayer *layer;
  const IkScale *x, *y;
  const IkTheme *theme;
  cairo_t *cr;
} Pen;

static void
line_to_point (const Pen *pen, size_t i)
{
  if (isnan (pen->layer->x[i]) || isnan (pen->layer->y[i]))
    cairo_new_sub_path (pen->cr);
  else
    cairo_line_to (pen->cr, ik_scale_place (pen->x, pen->layer->x[i]),
                   ik_scale_place (pen->y, pen->layer->y[i]));
}

static void
stroke (const Pen *pen, double width_em, double opacity)
{
  static const double patterns_em[][4] = { { 0.55, 0.25, 0.55, 0.25 },
                                           { 0.15, 0.2, 0.15, 0.2 },
                                           { 0.6, 0.2, 0.15, 0.2 } };
  size_t dash = pen->layer->style.dash % (G_N_ELEMENTS (patterns_em) + 1);
  double pattern[4] = { 0 };

  for (size_t i = 0; i < 4 && dash > 0; i++)
    pattern[i] = patterns_em[dash - 1][i] * pen->theme->em;
  cairo_set_dash (pen->cr, pattern, dash > 0 ? 4 : 0, 0);
  cairo_set_line_width (pen->cr, width_em * pen->theme->em);
  ik_theme_set_ink (pen->theme, pen->cr, pen->layer->style.ink, opacity);
  cairo_stroke (pen->cr);
}

static void
fill (const Pen *pen, double opacity)
{
  ik_theme_set_ink (pen->theme, pen->cr, pen->layer->style.ink, opacity);
  cairo_fill (pen->cr);
}

static void
draw_line (const Pen *pen)
{
  for (size_t i = 0; i < pen->layer->n; i++)
    line_to_point (pen, i);
  stroke (pen, 0.12, 1);
}

static void
draw_threads (const Pen *pen)
{
  for (size_t i = 0; i < pen->layer->n; i++)
    line_to_point (pen, i);
  stroke (pen, 0.06, pen->layer->n > 300 ? 0.25 : 0.5);
}

static void
draw_band (const Pen *pen)
{
  for (size_t i = 0; i < pen->layer->n; i++)
    line_to_point (pen, i);
  fill (pen, 0.35);
}

static void
draw_bars (const Pen *pen)
{
  double ground = ik_scale_place (pen->x, 0), reach = 0.4 * pen->theme->em;

  for (size_t i = 0; i < pen->layer->n; i++)
    if (!isnan (pen->layer->x[i]) && !isnan (pen->layer->y[i]))
      cairo_rectangle (pen->cr, ground, ik_scale_place (pen->y, pen->layer->y[i]) - reach,
                       ik_scale_place (pen->x, pen->layer->x[i]) - ground, 2 * reach);
  fill (pen, pen->layer->style.ink == IK_INK_MUTED ? 0.4 : 0.9);
}

static void
draw_trace (const Pen *pen)
{
  const IkLayer *layer = pen->layer;
  double column =
      TRACE_COLUMN_EM * pen->theme->em * (pen->x->high - pen->x->low) / (pen->x->to - pen->x->from);

  for (size_t first = 0, end = 0; first < layer->n; first = end)
    {
      double edge =
          pen->x->logarithmic ? layer->x[first] * pow (10, column) : layer->x[first] + column;
      size_t lowest = first, highest = first;

      for (end = first + 1; end < layer->n && layer->x[end] < edge; end++)
        {
          lowest = layer->y[end] < layer->y[lowest] ? end : lowest;
          highest = layer->y[end] > layer->y[highest] ? end : highest;
        }
      line_to_point (pen, MIN (lowest, highest));
      if (lowest != highest)
        line_to_point (pen, MAX (lowest, highest));
    }
  cairo_set_line_join (pen->cr, CAIRO_LINE_JOIN_BEVEL);
  stroke (pen, 0.055, 0.65);
}

static void
draw_area (const Pen *pen)
{
  const IkLayer *layer = pen->layer;
  double ground = ik_scale_place (pen->y, 0);

  cairo_move_to (pen->cr, ik_scale_place (pen->x, layer->x[0]), ground);
  for (size_t i = 0; i < layer->n; i++)
    line_to_point (pen, i);
  cairo_line_to (pen->cr, ik_scale_place (pen->x, layer->x[layer->n - 1]), ground);
  fill (pen, 0.27);
}

/* Ranges that crowd a layer are drawn lighter, so that their dots still show as a curve. So
 * are muted ones, so that they differ in more than colour. */
static void
draw_range (const Pen *pen)
{
  double room_em = 3 * fabs (pen->y->to - pen->y->from) / (double) pen->layer->n / pen->theme->em;
  double full = pen->layer->style.ink == IK_INK_MUTED ? 0.7 : 1;
  double size = pen->layer->n > 3 ? CLAMP (room_em / 0.6, 0.4, full) : full;

  for (size_t i = 0; i + 2 < pen->layer->n; i += 3)
    {
      line_to_point (pen, i + 1);
      line_to_point (pen, i + 2);
      stroke (pen, 0.14 * size, size < 1 ? 0.75 * size : 1);
    }
  for (size_t i = 0; i + 2 < pen->layer->n; i += 3)
    {
      if (isnan (pen->layer->x[i]))
        continue;
      cairo_arc (pen->cr, ik_scale_place (pen->x, pen->layer->x[i]),
                 ik_scale_place (pen->y, pen->layer->y[i]), 0.28 * size * pen->theme->em, 0,
                 2 * G_PI);
      fill (pen, 1);
    }
}

static void
draw_rule (const Pen *pen)
{
  for (size_t i = 0; i < pen->layer->n; i++)
    {
      cairo_move_to (pen->cr, ik_scale_place (pen->x, pen->layer->x[i]), pen->y->from);
      cairo_rel_line_to (pen->cr, 0, pen->y->to - pen->y->from);
    }
  stroke (pen, 0.07, 1);
}

static void
draw_shade (const Pen *pen)
{
  double left = ik_scale_place (pen->x, pen->layer->x[0]);
  double right = ik_scale_place (pen->x, pen->layer->x[pen->layer->n - 1]);

  cairo_rectangle (pen->cr, left, pen->y->from, right - left, pen->y->to - pen->y->from);
  fill (pen, 0.14);
}

static void
draw_points (const Pen *pen)
{
  for (size_t i = 0; i < pen->layer->n; i++)
    {
      double x = ik_scale_place (pen->x, pen->layer->x[i]),
             y = ik_scale_place (pen->y, pen->layer->y[i]);

      if (isnan (x) || isnan (y))
        continue;
      cairo_arc (pen->cr, x, y, 0.18 * pen->theme->em, 0, 2 * G_PI);
      fill (pen, pen->layer->n > 300 ? 0.3 : 0.6);
    }
}

static void
draw_box (const Pen *pen)
{
  double x[5], y = ik_scale_place (pen->y, pen->layer->y[0]), reach = 0.55 * pen->theme->em;

  if (pen->layer->n < G_N_ELEMENTS (x))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS (x); i++)
    x[i] = ik_scale_place (pen->x, pen->layer->x[i]);
  cairo_rectangle (pen->cr, x[1], y - reach, x[3] - x[1], 2 * reach);
  fill (pen, 0.2);
  cairo_rectangle (pen->cr, x[1], y - reach, x[3] - x[1], 2 * reach);
  for (size_t end = 0; end < 5; end += 3)
    {
      cairo_move_to (pen->cr, x[end], y);
      cairo_line_to (pen->cr, x[end + 1], y);
    }
  stroke (pen, 0.09, 1);
  cairo_move_to (pen->cr, x[2], y - reach);
  cairo_rel_line_to (pen->cr, 0, 2 * reach);
  stroke (pen, 0.2, 1);
}

void
ik_layer_draw (const IkLayer *layer, const IkScale *x, const IkScale *y, const IkTheme *theme,
               cairo_t *cr)
{
  static void (*const draw[IK_N_MARKS]) (const Pen *pen) = {
    [IK_MARK_LINE] = draw_line,     [IK_MARK_TRACE] = draw_trace, [IK_MARK_AREA] = draw_area,
    [IK_MARK_RANGE] = draw_range,   [IK_MARK_RULE] = draw_rule,   [IK_MARK_SHADE] = draw_shade,
    [IK_MARK_POINTS] = draw_points, [IK_MARK_BOX] = draw_box,     [IK_MARK_THREADS] = draw_threads,
    [IK_MARK_BAND] = draw_band,     [IK_MARK_BARS] = draw_bars,
  };

  if (layer->n == 0 || draw[layer->style.mark] == NULL)
    return;
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  draw[layer->style.mark](&(Pen){ layer, x, y, theme, cr });
  cairo_restore (cr);
}

void
ik_style_draw_sample (IkStyle style, const cairo_rectangle_t *box, const IkTheme *theme,
                      cairo_t *cr)
{
  double height = style.mark == IK_MARK_AREA ? 1 : 0.5;
  double x[] = { 0.5, 0, 1 }, y[] = { height, height, height };
  IkLayer sample = { style, 2, x + 1, y };

  if (style.mark == IK_MARK_RANGE || style.mark == IK_MARK_RULE || style.mark == IK_MARK_POINTS)
    sample = (IkLayer){ style, style.mark == IK_MARK_RANGE ? 3 : 1, x, y };
  ik_layer_draw (&sample, &(IkScale){ 0, 1, box->x, box->x + box->width },
                 &(IkScale){ 0, 1, box->y + box->height, box->y }, theme, cr);
}
