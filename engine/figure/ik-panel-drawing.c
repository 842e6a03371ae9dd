#include "config.h"

#include "figure/ik-panel-drawing.h"

#include <math.h>

#include "base/ik-text.h"
#include "figure/ik-heat-map.h"
#include "figure/ik-marks.h"

#define MOST_X_TICKS 7
#define TICK_EM 0.3
#define LABEL_GAP_EM 0.6
#define Y_TICK_SPACING_EM 1.5
/* How far the outer labels of an x axis may reach past its ends. */
#define OVERHANG_EM 0.7

static double
measure_ticks (const IkTicks *ticks, const IkLettering *lettering)
{
  double widest = 0;

  for (size_t i = 0; i < ticks->n; i += MAX (ticks->n, 2) - 1)
    {
      g_autofree char *text = ik_format_fixed (ticks->values[i], ticks->decimals);

      widest = fmax (widest, ik_lettering_measure (lettering, (IkLabel){ text }));
    }
  return widest;
}

static IkTicks
choose_y_ticks (const IkScale *scale, double height, double em)
{
  return ik_scale_choose_ticks (scale,
                                (size_t) CLAMP (height / (Y_TICK_SPACING_EM * em) + 1, 3, 6));
}

static double
place_x_label (const IkScale *scale, double value, double half_width, double em)
{
  double inset = half_width - OVERHANG_EM * em;

  return fmin (fmax (ik_scale_place (scale, value), scale->from + inset), scale->to - inset);
}

static gboolean
labels_collide (const IkTicks *ticks, const IkScale *scale, const IkLettering *lettering)
{
  double taken = -INFINITY;

  for (size_t i = 0; i < ticks->n; i++)
    {
      g_autofree char *text = ik_format_fixed (ticks->values[i], ticks->decimals);
      double half = ik_lettering_measure (lettering, (IkLabel){ text }) / 2;
      double centre = place_x_label (scale, ticks->values[i], half, lettering->theme->em);

      if (centre - half < taken)
        return TRUE;
      taken = centre + half + LABEL_GAP_EM * lettering->theme->em;
    }
  return FALSE;
}

static IkTicks
choose_x_ticks (const IkScale *scale, const IkLettering *lettering)
{
  IkTicks ticks = ik_scale_choose_ticks (scale, MOST_X_TICKS);

  while (ticks.n > 2 && labels_collide (&ticks, scale, lettering))
    ticks = ik_scale_choose_ticks (scale, ticks.n - 1);
  return ticks;
}

double
ik_panel_measure_margin (const IkPanel *panel, const IkLettering *lettering, double height,
                         double room)
{
  double em = lettering->theme->em;
  double title = panel->y.title != NULL ? IK_AXIS_TITLE_EM * em : 0;
  double widest = 0;

  if (panel->y.unlabelled)
    return fmax (title, 2 * OVERHANG_EM * em);
  if (panel->y.categories == NULL)
    {
      IkScale scale = ik_scale_make (panel, &panel->y);
      IkTicks ticks = choose_y_ticks (&scale, height, em);

      widest = measure_ticks (&ticks, lettering);
    }
  for (char **name = panel->y.categories; name != NULL && *name != NULL; name++)
    widest = fmax (widest, ik_lettering_measure (lettering, (IkLabel){ *name, .room = room }));
  return title + widest + LABEL_GAP_EM * em;
}

static void
rule (const IkLettering *lettering, double opacity, double x, double y, double right, double down)
{
  ik_theme_set_ink (lettering->theme, lettering->cr, IK_INK_MUTED, opacity);
  cairo_set_line_width (lettering->cr, 0.07 * lettering->theme->em);
  cairo_move_to (lettering->cr, x, y);
  cairo_rel_line_to (lettering->cr, right, down);
  cairo_stroke (lettering->cr);
}

static void
draw_x_axis (const IkPanel *panel, const IkLettering *lettering, const IkScale *x, double bottom)
{
  double em = lettering->theme->em;
  IkTicks ticks = choose_x_ticks (x, lettering);

  rule (lettering, 1, x->from, bottom, x->to - x->from, 0);
  for (int power = (int) ceil (x->low); x->logarithmic && power <= x->high; power++)
    rule (lettering, 1, ik_scale_place (x, pow (10, power)), bottom, 0, TICK_EM * em);
  for (size_t i = 0; i < ticks.n; i++)
    {
      g_autofree char *text = ik_format_fixed (ticks.values[i], ticks.decimals);
      IkLabel label = { text, lettering->theme->muted, 0.5 };
      double at = ik_scale_place (x, ticks.values[i]);
      double half = ik_lettering_measure (lettering, label) / 2;

      rule (lettering, 1, at, bottom, 0, TICK_EM * em);
      if (!panel->x.unlabelled)
        ik_lettering_draw (lettering, label, place_x_label (x, ticks.values[i], half, em),
                           bottom + 1.05 * em);
    }
}

static void
draw_y_axis (const IkPanel *panel, const IkLettering *lettering, const IkScale *x, const IkScale *y,
             double margin)
{
  const IkTheme *theme = lettering->theme;
  gboolean named = panel->y.categories != NULL;
  IkTicks ticks = named || panel->y.unlabelled ? (IkTicks){ 0 }
                                               : choose_y_ticks (y, y->from - y->to, theme->em);
  size_t n = named ? g_strv_length (panel->y.categories) : ticks.n;
  double gap = LABEL_GAP_EM * theme->em;

  for (size_t i = 0; i < n; i++)
    {
      g_autofree char *text = named ? g_strdup (panel->y.categories[i])
                                    : ik_format_fixed (ticks.values[i], ticks.decimals);
      double at = ik_scale_place (y, named ? (double) i : ticks.values[i]);

      rule (lettering, 0.16, x->from, at, x->to - x->from, 0);
      if (!panel->y.unlabelled)
        ik_lettering_draw (lettering,
                           (IkLabel){ text, named ? theme->text : theme->muted, 1, margin - gap },
                           x->from - gap, at);
    }
}

/* The note gives way to the title, and is left out rather than cut. */
static void
draw_titles (const IkPanel *panel, const IkLettering *lettering, const cairo_rectangle_t *area)
{
  const IkTheme *theme = lettering->theme;
  IkLabel note = { panel->note, theme->muted, 1 };
  double y = area->y - 0.85 * theme->em;
  double used = ik_lettering_draw (
      lettering, (IkLabel){ panel->title, theme->text, 0, area->width, TRUE }, area->x, y);

  if (panel->note != NULL
      && used + (used > 0) * theme->em / 2 + ik_lettering_measure (lettering, note) <= area->width)
    ik_lettering_draw (lettering, note, area->x + area->width, y);
}

static void
draw_plot (const IkPanel *panel, const IkLettering *lettering, const cairo_rectangle_t *area,
           double margin)
{
  const IkTheme *theme = lettering->theme;
  IkScale x = ik_scale_make (panel, &panel->x), y = ik_scale_make (panel, &panel->y);
  /* A dot at the end of a fixed axis must stay whole. */
  double bleed = panel->y.categories != NULL ? 0.4 * theme->em : 0;

  x.from = area->x;
  x.to = area->x + area->width;
  y.from = area->y + area->height;
  y.to = area->y;
  draw_y_axis (panel, lettering, &x, &y, margin);

  cairo_save (lettering->cr);
  cairo_rectangle (lettering->cr, floor (area->x - bleed), floor (area->y),
                   ceil (area->width + 2 * bleed), ceil (area->height));
  cairo_clip (lettering->cr);
  for (size_t i = 0; i < panel->layers->len; i++)
    ik_layer_draw (panel->layers->pdata[i], &x, &y, theme, lettering->cr);
  cairo_restore (lettering->cr);

  draw_x_axis (panel, lettering, &x, y.from);
}

void
ik_panel_draw (const IkPanel *panel, const IkLettering *lettering, const cairo_rectangle_t *area,
               double margin, gboolean with_x_title)
{
  const IkTheme *theme = lettering->theme;
  cairo_rectangle_t plot = *area;

  if (ik_panel_is_heat_map (panel))
    plot = ik_heat_map_draw (panel, lettering, area, margin);
  else
    draw_plot (panel, lettering, area, margin);
  draw_titles (panel, lettering, area);
  if (panel->y.title != NULL)
    ik_lettering_draw (lettering, (IkLabel){ panel->y.title, theme->text, 0.5, .upright = TRUE },
                       area->x - margin + 0.6 * theme->em, plot.y + plot.height / 2);
  if (with_x_title)
    ik_lettering_draw (
        lettering, (IkLabel){ panel->x.title, theme->text, 0.5, area->width + theme->em },
        plot.x + plot.width / 2, area->y + area->height + (IK_TICK_LABELS_EM + 0.7) * theme->em);
}
