#include "config.h"

#include "figure/ik-figure.h"

#include <math.h>

static void
layer_free (void *data)
{
  g_free (((IkLayer *) data)->x);
  g_free (data);
}

static void
panel_free (void *data)
{
  IkPanel *panel = data;

  g_free (panel->title);
  g_free (panel->note);
  g_free (panel->x.title);
  g_free (panel->y.title);
  g_free (panel->tone.title);
  g_strfreev (panel->x.categories);
  g_strfreev (panel->y.categories);
  g_ptr_array_unref (panel->layers);
  g_free (panel);
}

static void
key_free (void *data)
{
  g_free (((IkKey *) data)->label);
  g_free (data);
}

IkFigure *
ik_figure_new (size_t n_columns, double row_height_em)
{
  IkFigure *self = g_atomic_rc_box_new0 (IkFigure);

  self->panels = g_ptr_array_new_with_free_func (panel_free);
  self->legend = g_ptr_array_new_with_free_func (key_free);
  self->n_columns = n_columns;
  self->row_height_em = row_height_em;
  return self;
}

IkFigure *
ik_figure_ref (IkFigure *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
figure_clear (void *data)
{
  IkFigure *self = data;

  g_ptr_array_unref (self->panels);
  g_ptr_array_unref (self->legend);
  g_free (self->warning);
}

void
ik_figure_unref (IkFigure *self)
{
  g_atomic_rc_box_release_full (self, figure_clear);
}

IkPanel *
ik_figure_add_panel (IkFigure *self, const char *title, const char *x_title)
{
  IkPanel *panel = g_new0 (IkPanel, 1);

  panel->title = g_strdup (title);
  panel->x = (IkAxis){ .title = g_strdup (x_title), .low = NAN, .high = NAN };
  panel->y = (IkAxis){ .low = NAN, .high = NAN };
  panel->width_share = 1;
  panel->layers = g_ptr_array_new_with_free_func (layer_free);
  g_ptr_array_add (self->panels, panel);
  return panel;
}

IkLayer *
ik_panel_add_layer (IkPanel *self, IkStyle style, size_t n_points)
{
  IkLayer *layer = g_new (IkLayer, 1);
  double *points = g_new (double, 2 * n_points + 1);

  for (size_t i = 0; i < 2 * n_points; i++)
    points[i] = NAN;
  *layer = (IkLayer){ style, n_points, points, points + n_points };
  g_ptr_array_add (self->layers, layer);
  return layer;
}

void
ik_figure_add_key (IkFigure *self, const char *label, IkStyle style)
{
  IkKey key = { g_strdup (label), style };

  g_ptr_array_add (self->legend, g_memdup2 (&key, sizeof key));
}

IkLayer *
ik_panel_add_range (IkPanel *self, int ink, size_t row, double estimate, double low, double high)
{
  IkLayer *layer = ik_panel_add_layer (self, (IkStyle){ IK_MARK_RANGE, ink }, 3);

  layer->x[0] = estimate;
  layer->x[1] = low;
  layer->x[2] = high;
  layer->y[0] = layer->y[1] = layer->y[2] = (double) row;
  return layer;
}

double
ik_figure_fit_categories (size_t n)
{
  return 2.8 + 1.9 * (double) n;
}

double
ik_figure_fit_many_categories (size_t n)
{
  return fmin (ik_figure_fit_categories (n), 8 + 1.2 * (double) n);
}

IkFigure *
ik_figure_copy_with_warning (const IkFigure *self, const char *warning)
{
  IkFigure *copy = g_atomic_rc_box_dup (sizeof *self, (IkFigure *) self);

  g_ptr_array_ref (copy->panels);
  g_ptr_array_ref (copy->legend);
  copy->warning = g_strjoin (" ", warning, self->warning, NULL);
  return copy;
}
