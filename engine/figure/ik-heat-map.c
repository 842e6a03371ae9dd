#include "config.h"

#include "figure/ik-heat-map.h"

#include <math.h>

#include "base/ik-text.h"
#include "figure/ik-panel-drawing.h"
#include "figure/ik-scale.h"

#define GAP_EM 0.6
#define CHARACTER_EM 0.56
#define LONGEST_NAME_EM 11
#define NARROWEST_MAP_EM 24
#define WIDEST_TILE_EM 9
#define KEY_ROOM_EM 5.6
#define KEY_WIDTH_EM 0.9
#define TALLEST_KEY_EM 14

/* Five even steps of ColorBrewer's RdBu each way, which is colour-blind safe. Tiles are opaque, so
 * they serve on any ground. */
#define N_STOPS 5
static const guint32 blues[N_STOPS] = { 0xf7f7f7, 0xd1e5f0, 0x92c5de, 0x4393c3, 0x2166ac },
                     reds[N_STOPS] = { 0xf7f7f7, 0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b };
#define DARK_FROM 0.85

IkPanel *
ik_figure_add_heat_map (IkFigure *self, const IkHeatMap *map)
{
  IkPanel *panel = ik_figure_add_panel (self, map->title, map->x_title);
  size_t n_columns = g_strv_length ((GStrv) map->columns),
         n_rows = g_strv_length ((GStrv) map->rows);
  IkLayer *tiles = ik_panel_add_layer (panel, (IkStyle){ IK_MARK_TILES }, n_columns * n_rows);
  double names_em = 0, height_em = (double) n_rows * CLAMP (16.0 / (double) n_rows, 1.05, 4.5);

  panel->x.categories = g_strdupv ((GStrv) map->columns);
  panel->y.categories = g_strdupv ((GStrv) map->rows);
  panel->y.title = g_strdup (map->y_title);
  panel->tone = (IkAxis){ g_strdup (map->key_title), .low = map->low, .high = map->high };
  panel->decimals = map->decimals;
  for (size_t i = 0; i < tiles->n; i++)
    {
      tiles->x[i] = map->values[i];
      tiles->y[i] = map->tones != NULL ? map->tones[i] : map->values[i];
    }
  for (size_t i = 0; i < n_columns; i++)
    names_em = fmax (names_em, CHARACTER_EM * (double) g_utf8_strlen (map->columns[i], -1));
  if (names_em * (double) n_columns > NARROWEST_MAP_EM)
    height_em += fmin (names_em, LONGEST_NAME_EM);
  self->row_height_em =
      fmax (self->row_height_em, height_em + IK_PANEL_TITLE_EM + IK_TICK_LABELS_EM);
  return panel;
}

gboolean
ik_panel_is_heat_map (const IkPanel *panel)
{
  const IkLayer *tiles = panel->layers->len == 1 ? panel->layers->pdata[0] : NULL;

  return tiles != NULL && tiles->style.mark == IK_MARK_TILES && tiles->n > 0
         && panel->x.categories != NULL && panel->y.categories != NULL
         && tiles->n
                == (size_t) g_strv_length (panel->x.categories)
                       * g_strv_length (panel->y.categories)
         && panel->tone.high > panel->tone.low && isfinite (panel->tone.high - panel->tone.low);
}

/* From -1 to 1, and 0 for the palest colour. */
static double
get_strength (const IkAxis *tone, double value)
{
  double strength = tone->low < 0 ? value / fmax (-tone->low, tone->high)
                                  : (value - tone->low) / (tone->high - tone->low);

  return fmin (fmax (strength, tone->low < 0 ? -1 : 0), 1);
}

/* One of the three, from 0 to 1, counted from blue. */
static double
mix_channel (double strength, int channel)
{
  const guint32 *stops = strength < 0 ? reds : blues;
  double place = fabs (strength) * (N_STOPS - 1);
  size_t stop = MIN ((size_t) place, N_STOPS - 2);
  double from = stops[stop] >> 8 * channel & 0xff, to = stops[stop + 1] >> 8 * channel & 0xff;

  return (from + (place - (double) stop) * (to - from)) / 255;
}

static void
draw_key (const IkAxis *tone, const IkLettering *lettering, const cairo_rectangle_t *map)
{
  const IkTheme *theme = lettering->theme;
  double left = map->x + map->width + 2 * GAP_EM * theme->em, width = KEY_WIDTH_EM * theme->em;
  double height = fmin (map->height, TALLEST_KEY_EM * theme->em) - theme->em, widest = 0;
  IkScale scale = { tone->low, tone->high, map->y + theme->em / 2 + height,
                    map->y + theme->em / 2 };
  IkTicks ticks = ik_scale_choose_ticks (&scale, height > 8 * theme->em ? 5 : 3);
  cairo_pattern_t *ramp = cairo_pattern_create_linear (0, scale.from, 0, scale.to);

  for (int i = 0; i <= 4 * (N_STOPS - 1); i++)
    {
      double share = i / (4.0 * (N_STOPS - 1));
      double strength = get_strength (tone, tone->low + share * (tone->high - tone->low));

      cairo_pattern_add_color_stop_rgb (ramp, share, mix_channel (strength, 2),
                                        mix_channel (strength, 1), mix_channel (strength, 0));
    }
  cairo_set_source (lettering->cr, ramp);
  cairo_pattern_destroy (ramp);
  cairo_rectangle (lettering->cr, left, scale.to, width, height);
  cairo_fill (lettering->cr);
  left += width + GAP_EM * theme->em / 2;
  for (size_t i = 0; i < ticks.n; i++)
    {
      g_autofree char *text = ik_format_fixed (ticks.values[i], ticks.decimals);

      widest = fmax (widest, ik_lettering_draw (lettering, (IkLabel){ text, theme->muted }, left,
                                                ik_scale_place (&scale, ticks.values[i])));
    }
  ik_lettering_draw (
      lettering,
      (IkLabel){ tone->title, theme->text, 0.5, height + 2 * theme->em, .upright = TRUE },
      left + widest + 0.8 * theme->em, (scale.from + scale.to) / 2);
}

/* All values are printed, or none. */
static gboolean
values_fit (const IkPanel *panel, const IkLettering *lettering, double width, double height)
{
  const IkLayer *tiles = panel->layers->pdata[0];

  if (height < 1.2 * lettering->theme->em)
    return FALSE;
  for (size_t i = 0; i < tiles->n; i++)
    {
      g_autofree char *text = ik_format_fixed (tiles->x[i], panel->decimals);

      if (ik_lettering_measure (lettering, (IkLabel){ text }) > 0.92 * width)
        return FALSE;
    }
  return TRUE;
}

static void
draw_tiles (const IkPanel *panel, const IkLettering *lettering, const cairo_rectangle_t *map)
{
  const IkLayer *tiles = panel->layers->pdata[0];
  size_t n_columns = g_strv_length (panel->x.categories);
  double width = map->width / (double) n_columns,
         height = map->height / g_strv_length (panel->y.categories);
  double seam = fmin (0.12 * lettering->theme->em, 0.05 * fmin (width, height));
  gboolean with_values = values_fit (panel, lettering, width, height);

  for (size_t i = 0; i < tiles->n; i++)
    {
      size_t row = i / n_columns;
      double x = map->x + width * (double) (i % n_columns), y = map->y + height * (double) row;
      double strength = isnan (tiles->y[i]) ? 0 : get_strength (&panel->tone, tiles->y[i]);
      g_autofree char *text = with_values ? ik_format_fixed (tiles->x[i], panel->decimals) : NULL;

      if (isnan (tiles->x[i]))
        continue;
      cairo_set_source_rgb (lettering->cr, mix_channel (strength, 2), mix_channel (strength, 1),
                            mix_channel (strength, 0));
      cairo_rectangle (lettering->cr, x + seam / 2, y + seam / 2, width - seam, height - seam);
      cairo_fill (lettering->cr);
      if (text != NULL)
        ik_lettering_draw (
            lettering, (IkLabel){ text, fabs (strength) > DARK_FROM ? 0xffffff : 0x000000, 0.5 },
            x + width / 2, y + height / 2);
    }
}

cairo_rectangle_t
ik_heat_map_draw (const IkPanel *panel, const IkLettering *lettering, const cairo_rectangle_t *area,
                  double margin)
{
  double em = lettering->theme->em, gap = GAP_EM * em, widest = 0;
  size_t n_columns = g_strv_length (panel->x.categories),
         n_rows = g_strv_length (panel->y.categories);
  cairo_rectangle_t map = *area;
  IkTheme small_theme = *lettering->theme;
  IkLettering small = { lettering->cr, &small_theme, lettering->layout };
  double step, below;
  gboolean upright;

  map.width = CLAMP (area->width - KEY_ROOM_EM * em, em, WIDEST_TILE_EM * em * (double) n_columns);
  step = map.width / (double) n_columns;
  /* Names shrink rather than overlap. */
  small_theme.em = fmin (em, step / 1.05);
  for (size_t i = 0; i < n_columns; i++)
    widest = fmax (widest, ik_lettering_measure (&small, (IkLabel){ panel->x.categories[i] }));
  upright = widest > step - gap / 2 && (step < 5 * em || widest > 1.3 * step);
  below = upright ? fmin (widest, fmin (LONGEST_NAME_EM * em, area->height / 2)) : 0;
  map.height -= fmax (0, below - em);

  draw_tiles (panel, lettering, &map);
  draw_key (&panel->tone, lettering, &map);
  for (size_t i = 0; i < n_columns; i++)
    ik_lettering_draw (&small,
                       (IkLabel){ panel->x.categories[i], small_theme.text, upright ? 1 : 0.5,
                                  upright ? below : step - gap / 2, .upright = upright },
                       map.x + step * ((double) i + 0.5),
                       map.y + map.height + (upright ? gap / 2 : em));
  for (size_t i = 0; i < n_rows && !panel->y.unlabelled; i++)
    ik_lettering_draw (&small,
                       (IkLabel){ panel->y.categories[i], small_theme.text, 1, margin - gap },
                       map.x - gap, map.y + map.height * ((double) i + 0.5) / (double) n_rows);
  return map;
}
