#include "config.h"

#include "project/ik-figure-coding.h"

#include <math.h>

#include "figure/ik-heat-map.h"

#define MOST_PANELS 1000
#define TALLEST_ROW_EM 1000
#define MOST_DECIMALS 6

static const char *const mark_names[IK_N_MARKS] = {
  [IK_MARK_LINE] = "line",       [IK_MARK_TRACE] = "trace", [IK_MARK_AREA] = "area",
  [IK_MARK_RANGE] = "range",     [IK_MARK_RULE] = "rule",   [IK_MARK_SHADE] = "shade",
  [IK_MARK_POINTS] = "points",   [IK_MARK_BOX] = "box",     [IK_MARK_TILES] = "tiles",
  [IK_MARK_THREADS] = "threads", [IK_MARK_BAND] = "band",   [IK_MARK_BARS] = "bars",
};

static void
encode_style (IkStyle style, JsonObject *object)
{
  ik_json_put_text (object, "mark", mark_names[style.mark]);
  ik_json_put_number (object, "ink", style.ink);
  ik_json_put_number (object, "dash", (double) style.dash);
}

static IkStyle
decode_style (JsonObject *object)
{
  double ink = ik_json_get_number (object, "ink");
  IkStyle style = { IK_MARK_LINE, fabs (ink) < G_MAXSHORT ? (int) ink : 0,
                    ik_json_get_count (object, "dash", G_MAXSHORT) };

  for (IkMark mark = 0; mark < IK_N_MARKS; mark++)
    style.mark =
        g_strcmp0 (ik_json_get_text (object, "mark"), mark_names[mark]) == 0 ? mark : style.mark;
  return style;
}

static void
encode_axis (const IkAxis *axis, JsonObject *object)
{
  ik_json_put_text (object, "title", axis->title);
  ik_json_put_texts (object, "categories", (const char *const *) axis->categories);
  ik_json_put_number (object, "low", axis->low);
  ik_json_put_number (object, "high", axis->high);
  ik_json_put_flag (object, "logarithmic", axis->logarithmic);
  ik_json_put_flag (object, "unlabelled", axis->unlabelled);
}

static IkAxis
decode_axis (JsonObject *object, gboolean with_categories)
{
  return (IkAxis){ g_strdup (ik_json_get_text (object, "title")),
                   with_categories ? ik_json_dup_texts (object, "categories") : NULL,
                   ik_json_get_number (object, "low"),
                   ik_json_get_number (object, "high"),
                   ik_json_get_flag (object, "logarithmic"),
                   ik_json_get_flag (object, "unlabelled") };
}

static void
encode_panel (const IkPanel *panel, JsonObject *object, GArray *points)
{
  ik_json_put_text (object, "title", panel->title);
  ik_json_put_text (object, "note", panel->note);
  ik_json_put_number (object, "width", panel->width_share);
  encode_axis (&panel->x, ik_json_put_object (object, "x"));
  encode_axis (&panel->y, ik_json_put_object (object, "y"));
  if (panel->x.categories != NULL)
    {
      encode_axis (&panel->tone, ik_json_put_object (object, "tone"));
      ik_json_put_number (object, "decimals", panel->decimals);
    }
  for (size_t i = 0; i < panel->layers->len; i++)
    {
      const IkLayer *layer = panel->layers->pdata[i];
      JsonObject *inner = ik_json_append_object (object, "layers");

      encode_style (layer->style, inner);
      ik_json_put_number (inner, "n", (double) layer->n);
      g_array_append_vals (g_array_append_vals (points, layer->x, layer->n), layer->y, layer->n);
    }
}

void
ik_figure_encode (const IkFigure *figure, JsonObject *object, IkArchive *archive)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (double));

  ik_json_put_number (object, "columns", (double) figure->n_columns);
  ik_json_put_number (object, "row-height", figure->row_height_em);
  ik_json_put_text (object, "warning", figure->warning);
  for (size_t i = 0; i < figure->legend->len; i++)
    {
      const IkKey *key = figure->legend->pdata[i];
      JsonObject *inner = ik_json_append_object (object, "legend");

      ik_json_put_text (inner, "label", key->label);
      encode_style (key->style, inner);
    }
  for (size_t i = 0; i < figure->panels->len; i++)
    encode_panel (figure->panels->pdata[i], ik_json_append_object (object, "panels"), points);
  ik_json_put_text (object, "points", ik_archive_add_for (archive, figure, "f64", points));
}

static gboolean
decode_panel (IkFigure *figure, JsonObject *object, const GArray *points, size_t *n_used)
{
  IkPanel *panel = ik_figure_add_panel (figure, ik_json_get_text (object, "title"), NULL);

  panel->note = g_strdup (ik_json_get_text (object, "note"));
  panel->width_share = ik_json_get_number (object, "width");
  panel->x =
      decode_axis (ik_json_get_object (object, "x"), ik_json_get_object (object, "tone") != NULL);
  panel->y = decode_axis (ik_json_get_object (object, "y"), TRUE);
  panel->tone = decode_axis (ik_json_get_object (object, "tone"), FALSE);
  panel->decimals = (int) ik_json_get_count (object, "decimals", MOST_DECIMALS);
  for (size_t i = 0; i < ik_json_count (object, "layers"); i++)
    {
      JsonObject *inner = ik_json_get_nth (object, "layers", i);
      size_t n = ik_json_get_count (inner, "n", G_MAXINT32);
      IkLayer *layer;

      if (*n_used + 2 * n > points->len)
        return FALSE;
      layer = ik_panel_add_layer (panel, decode_style (inner), n);
      for (size_t j = 0; j < 2 * n; j++)
        layer->x[j] = g_array_index (points, double, (*n_used)++);
    }
  return panel->width_share > 0 && (panel->x.categories == NULL || ik_panel_is_heat_map (panel));
}

IkFigure *
ik_figure_decode (JsonObject *object, const IkArchive *archive)
{
  const GArray *points =
      ik_archive_get (archive, ik_json_get_text (object, "points"), sizeof (double));
  g_autoptr (IkFigure) figure = ik_figure_new (ik_json_get_count (object, "columns", MOST_PANELS),
                                               ik_json_get_number (object, "row-height"));
  size_t n_used = 0;

  if (points == NULL || !(figure->row_height_em > 0 && figure->row_height_em < TALLEST_ROW_EM)
      || ik_json_count (object, "panels") > MOST_PANELS)
    return NULL;
  figure->warning = g_strdup (ik_json_get_text (object, "warning"));
  for (size_t i = 0; i < ik_json_count (object, "legend"); i++)
    ik_figure_add_key (figure, ik_json_get_text (ik_json_get_nth (object, "legend", i), "label"),
                       decode_style (ik_json_get_nth (object, "legend", i)));
  for (size_t i = 0; i < ik_json_count (object, "panels"); i++)
    if (!decode_panel (figure, ik_json_get_nth (object, "panels", i), points, &n_used))
      return NULL;
  return g_steal_pointer (&figure);
}
