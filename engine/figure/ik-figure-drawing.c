#include "config.h"

#include "figure/ik-figure-drawing.h"

#include <math.h>

#include "figure/ik-marks.h"
#include "figure/ik-panel-drawing.h"

#define LINE_EM 1.7
#define GAP_EM 0.9
#define EDGE_EM 0.3
#define NARROWEST_PANEL_EM 17
#define KEY_SAMPLE_EM 1.9
#define KEY_GAP_EM 0.4
#define MOST_COLUMNS 4

/* Rows of equal length look better than a short last one. */
static size_t
count_columns (const IkFigure *figure, double width_em)
{
  size_t n_panels = MAX (figure->panels->len, 1);
  size_t n_most = (size_t) CLAMP (width_em / NARROWEST_PANEL_EM, 1, MOST_COLUMNS);
  size_t n_rows = (n_panels + n_most - 1) / n_most;

  return figure->n_columns > 0 ? figure->n_columns : (n_panels + n_rows - 1) / n_rows;
}

double
ik_figure_get_height (const IkFigure *figure, const IkTheme *theme, double width)
{
  size_t n_columns = count_columns (figure, width / theme->em);
  size_t n_rows = (figure->panels->len + n_columns - 1) / n_columns;
  int n_lines = (figure->legend->len > 0) + (figure->warning != NULL);

  return theme->em
         * ((double) n_rows * figure->row_height_em + IK_AXIS_TITLE_EM + n_lines * LINE_EM);
}

static double
measure_keys (const IkFigure *figure, const IkLettering *lettering, double room)
{
  double width = 0;

  for (size_t i = 0; i < figure->legend->len; i++)
    width += ik_lettering_measure (
        lettering, (IkLabel){ ((IkKey *) figure->legend->pdata[i])->label, .room = room });
  return width;
}

/* One line, centred. If the labels do not fit, each gets an equal share. */
static void
draw_legend (const IkFigure *figure, const IkLettering *lettering, double width, double y)
{
  double em = lettering->theme->em;
  double for_text = width - (KEY_SAMPLE_EM + KEY_GAP_EM + GAP_EM) * em * figure->legend->len;
  double room = measure_keys (figure, lettering, 0) > for_text
                    ? fmax (em, for_text / figure->legend->len)
                    : 0;
  double x = fmax (0, for_text - measure_keys (figure, lettering, room) + GAP_EM * em) / 2;

  for (size_t i = 0; i < figure->legend->len; i++)
    {
      const IkKey *key = figure->legend->pdata[i];

      ik_style_draw_sample (key->style,
                            &(cairo_rectangle_t){ x, y - 0.4 * em, KEY_SAMPLE_EM * em, 0.8 * em },
                            lettering->theme, lettering->cr);
      x += (KEY_SAMPLE_EM + KEY_GAP_EM) * em;
      x += ik_lettering_draw (lettering, (IkLabel){ key->label, lettering->theme->text, 0, room },
                              x, y)
           + GAP_EM * em;
    }
}

/* Plots share a column's left edge, and split the width that their axes leave. */
static cairo_rectangle_t
draw_panels (const IkFigure *figure, const IkLettering *lettering, double width, double top)
{
  IkPanel **panels = (IkPanel **) figure->panels->pdata;
  double em = lettering->theme->em;
  size_t n_panels = figure->panels->len;
  size_t n_columns = MIN (count_columns (figure, width / em), n_panels);
  g_autofree double *margins = g_new0 (double, n_columns + 1);
  gboolean titled = FALSE;
  cairo_rectangle_t first = { 0 };
  double above, height, left = EDGE_EM * em, free_width = width - left, shares = 0;

  for (size_t i = 0; i < n_panels; i++)
    titled |= panels[i]->title != NULL;
  above = (titled ? IK_PANEL_TITLE_EM : 0.5) * em;
  height = (figure->row_height_em - IK_TICK_LABELS_EM) * em - above;
  for (size_t column = 0; column < n_columns; column++)
    {
      for (size_t i = column; i < n_panels; i += n_columns)
        margins[column] = fmax (
            margins[column], ik_panel_measure_margin (panels[i], lettering, height, 0.3 * width));
      free_width -= margins[column] + GAP_EM * em;
      shares += panels[column]->width_share;
    }
  for (size_t column = 0; column < n_columns; column++)
    {
      double plot_width = fmax (em, free_width * panels[column]->width_share / shares);

      left += margins[column];
      for (size_t i = column, row = 0; i < n_panels; i += n_columns, row++)
        {
          cairo_rectangle_t area = { left, top + (double) row * figure->row_height_em * em + above,
                                     plot_width, height };

          ik_panel_draw (panels[i], lettering, &area, margins[column], i + n_columns >= n_panels);
          first = i == 0 ? area : first;
          first.height = column == 0 ? area.y + height - first.y : first.height;
        }
      left += plot_width + GAP_EM * em;
    }
  return first;
}

cairo_rectangle_t
ik_figure_draw (const IkFigure *figure, const IkTheme *theme, double width, cairo_t *cr)
{
  g_auto (IkLettering) lettering = ik_lettering_make (cr, theme);
  double line = LINE_EM * theme->em;
  double top = 0;

  if (figure->warning != NULL)
    {
      ik_lettering_draw (&lettering,
                         (IkLabel){ figure->warning, theme->warning, 0.5, width - theme->em, TRUE },
                         width / 2, line / 2);
      top += line;
    }
  if (figure->legend->len > 0)
    {
      draw_legend (figure, &lettering, width, top + line / 2);
      top += line;
    }
  return draw_panels (figure, &lettering, width, top);
}
