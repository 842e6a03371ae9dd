#include "config.h"

#include "features/ik-key-diagram.h"

#define INK_COUNTED 0
#define INK_MEASURED 1
#define DOTTED 2
#define BAR_REACH 0.27

void
ik_diagram_begin (IkPanel *panel, const char *const *keys, const char *measured)
{
  g_autoptr (GStrvBuilder) rows = g_strv_builder_new ();

  g_strv_builder_addv (rows, (const char **) keys);
  g_strv_builder_add (rows, measured);
  panel->y.categories = g_strv_builder_end (rows);
  panel->x.low = 0;
  panel->x.high = IK_DIAGRAM_LENGTH;
  panel->x.unlabelled = TRUE;
}

static void
add_points (IkPanel *panel, IkStyle style, size_t n, const double *x, const double *y)
{
  IkLayer *layer = ik_panel_add_layer (panel, style, n);

  memcpy (layer->x, x, n * sizeof *x);
  memcpy (layer->y, y, n * sizeof *y);
}

/* A box without whiskers, whose heavy line is the key going down. */
void
ik_diagram_add_press (IkPanel *panel, size_t row, double down, double up, gboolean counts)
{
  double y = (double) row;

  add_points (panel, (IkStyle){ IK_MARK_BOX, counts ? INK_COUNTED : IK_INK_MUTED }, 5,
              (double[]){ down, down, down, up, up }, (double[]){ y, y, y, y, y });
}

static double
find_last_row (const IkPanel *panel)
{
  return g_strv_length (panel->y.categories) - 1;
}

void
ik_diagram_add_span (IkPanel *panel, double from, double to)
{
  double y = find_last_row (panel), top = y - BAR_REACH, bottom = y + BAR_REACH;

  add_points (panel, (IkStyle){ IK_MARK_RULE, INK_MEASURED, DOTTED }, 2, (double[]){ from, to },
              (double[]){ y, y });
  add_points (panel, (IkStyle){ IK_MARK_LINE, INK_MEASURED }, 6,
              (double[]){ from, from, from, to, to, to },
              (double[]){ top, bottom, y, y, top, bottom });
}

void
ik_diagram_add_count (IkPanel *panel, double at)
{
  ik_panel_add_range (panel, INK_MEASURED, (size_t) find_last_row (panel), at, at, at);
}
