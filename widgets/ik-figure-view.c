#include "config.h"

#include "ik-figure-view.h"

#include <math.h>

#include "figure/ik-figure-drawing.h"
#include "figure/ik-scale.h"

#define TYPE_SCALE 0.82
#define NARROWEST 320
#define REACH_PX 10

/* Everything that a picture depends on, and where its plots fell. */
typedef struct
{
  IkFigure *figure;
  IkTheme theme; /* its family is interned */
  int width, scale;
  cairo_rectangle_t plots; /* which the drawing fills in */
} Order;

struct _IkFigureView
{
  GtkWidget parent_instance;
  IkFigure *figure;
  GdkTexture *texture;
  Order latest; /* what is being drawn, or else what the texture shows */
  int texture_scale;
  cairo_rectangle_t plots; /* of the texture */
  gboolean drawing;
};

G_DEFINE_FINAL_TYPE (IkFigureView, ik_figure_view, GTK_TYPE_WIDGET)

static IkTheme
get_theme (GtkWidget *widget)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));
  IkTheme theme = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? ik_theme_dark
                                                                                : ik_theme_light;
  double size = pango_units_to_double (pango_font_description_get_size (font));

  theme.font_family = g_intern_string (pango_font_description_get_family (font));
  theme.em =
      TYPE_SCALE * size * (pango_font_description_get_size_is_absolute (font) ? 1 : 96.0 / 72);
  return theme;
}

static gboolean
orders_equal (const Order *a, const Order *b)
{
  return a->figure == b->figure && a->width == b->width && a->scale == b->scale
         && a->theme.em == b->theme.em && a->theme.text == b->theme.text
         && a->theme.font_family == b->theme.font_family;
}

/* The order stays as it is while drawing is set, and the task keeps the view alive. */
static void
draw_in_thread (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Order *order = data;
  int width = order->width * order->scale;
  int height =
      (int) ceil (ik_figure_get_height (order->figure, &order->theme, order->width)) * order->scale;
  size_t stride = 4 * (size_t) width;
  guchar *pixels = g_malloc0_n (height, stride);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, height * stride);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32,
                                                                  width, height, (int) stride);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, order->scale, order->scale);
  order->plots = ik_figure_draw (order->figure, &order->theme, order->width, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  g_task_return_pointer (task,
                         gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, stride),
                         g_object_unref);
}

static void
on_drawn (GObject *source, GAsyncResult *result, void *data)
{
  IkFigureView *self = IK_FIGURE_VIEW (source);

  g_clear_object (&self->texture);
  self->texture = g_task_propagate_pointer (G_TASK (result), NULL);
  self->texture_scale = self->latest.scale;
  self->plots = self->latest.plots;
  self->drawing = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
start_drawing (IkFigureView *self, const Order *order)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_drawn, NULL);

  g_clear_pointer (&self->latest.figure, ik_figure_unref);
  self->latest = *order;
  ik_figure_ref (order->figure);
  self->drawing = TRUE;
  g_task_set_task_data (task, &self->latest, NULL);
  g_task_run_in_thread (task, draw_in_thread);
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  IkFigureView *self = IK_FIGURE_VIEW (widget);
  Order order = { self->figure, get_theme (widget), gtk_widget_get_width (widget),
                  gtk_widget_get_scale_factor (widget) };
  graphene_rect_t bounds;

  if (self->figure == NULL || order.width <= 0)
    return;
  if (!self->drawing && !orders_equal (&order, &self->latest))
    start_drawing (self, &order);
  if (self->texture == NULL)
    return;
  graphene_rect_init (&bounds, 0, 0,
                      (float) gdk_texture_get_width (self->texture) / (float) self->texture_scale,
                      (float) gdk_texture_get_height (self->texture) / (float) self->texture_scale);
  gtk_snapshot_append_texture (snapshot, self->texture, &bounds);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  IkFigureView *self = IK_FIGURE_VIEW (widget);
  IkTheme theme = get_theme (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = NARROWEST;
  else if (self->figure != NULL)
    *minimum = (int) ceil (
        ik_figure_get_height (self->figure, &theme, for_size < 0 ? G_MAXSHORT : for_size));
  *natural = *minimum;
}

void
ik_figure_view_set_figure (IkFigureView *self, IkFigure *figure)
{
  g_autoptr (IkFigure) former = self->figure;

  self->figure = figure != NULL ? ik_figure_ref (figure) : NULL;
  if (figure == NULL)
    g_clear_object (&self->texture);
  if (figure != former)
    gtk_widget_queue_resize (GTK_WIDGET (self));
}

graphene_rect_t
ik_figure_view_get_plots (IkFigureView *self)
{
  return GRAPHENE_RECT_INIT ((float) self->plots.x, (float) self->plots.y,
                             (float) self->plots.width, (float) self->plots.height);
}

const IkLayer *
ik_figure_view_get_dots (IkFigureView *self)
{
  const IkPanel *panel = self->figure != NULL && self->figure->panels->len == 1
                             ? self->figure->panels->pdata[0]
                             : NULL;
  const IkLayer *dots = NULL;

  for (size_t i = 0; panel != NULL && i < panel->layers->len; i++)
    if (((IkLayer *) panel->layers->pdata[i])->style.mark == IK_MARK_POINTS)
      dots = panel->layers->pdata[i];
  return dots;
}

gssize
ik_figure_view_find_dot (IkFigureView *self, double x, double y)
{
  const IkLayer *dots = ik_figure_view_get_dots (self);
  const IkPanel *panel = dots != NULL ? self->figure->panels->pdata[0] : NULL;
  double least = REACH_PX;
  IkScale across, up;
  gssize found = -1;

  if (dots == NULL)
    return -1;
  across = ik_scale_make (panel, &panel->x);
  up = ik_scale_make (panel, &panel->y);
  across.from = self->plots.x;
  across.to = self->plots.x + self->plots.width;
  up.from = self->plots.y + self->plots.height;
  up.to = self->plots.y;
  for (size_t i = 0; i < dots->n; i++)
    {
      double distance =
          hypot (ik_scale_place (&across, dots->x[i]) - x, ik_scale_place (&up, dots->y[i]) - y);

      found = distance < least ? (gssize) i : found;
      least = fmin (least, distance);
    }
  return found;
}

static void
finalize (GObject *object)
{
  IkFigureView *self = IK_FIGURE_VIEW (object);

  g_clear_pointer (&self->figure, ik_figure_unref);
  g_clear_pointer (&self->latest.figure, ik_figure_unref);
  g_clear_object (&self->texture);
  G_OBJECT_CLASS (ik_figure_view_parent_class)->finalize (object);
}

static void
ik_figure_view_class_init (IkFigureViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->snapshot = snapshot;
  widget_class->get_request_mode = get_request_mode;
  widget_class->measure = measure;
  gtk_widget_class_set_css_name (widget_class, "figure");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
ik_figure_view_init (IkFigureView *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
