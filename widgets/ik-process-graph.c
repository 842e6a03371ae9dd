#include "config.h"

#include "ik-process-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ik-figure-view.h"
#include "ik-prose.h"

/* A shorter drag is a click. */
#define SHORTEST_DRAG 3

struct _IkProcessGraph
{
  AdwBin parent_instance;
  IkFigureView *view;
  double duration_ms, now_ms, from_ms, to_ms;
};

G_DEFINE_FINAL_TYPE (IkProcessGraph, ik_process_graph, ADW_TYPE_BIN)

/* Where the plots lie, in our own coordinates. */
static graphene_rect_t
locate_plots (IkProcessGraph *self)
{
  graphene_rect_t plots = ik_figure_view_get_plots (self->view);
  graphene_point_t origin;

  if (gtk_widget_compute_point (GTK_WIDGET (self->view), GTK_WIDGET (self), &plots.origin, &origin))
    plots.origin = origin;
  return plots;
}

static void
append_band (IkProcessGraph *self, GtkSnapshot *snapshot, double from_ms, double to_ms,
             const GdkRGBA *colour)
{
  graphene_rect_t band = locate_plots (self);

  band.origin.x =
      roundf (band.origin.x + band.size.width * (float) (from_ms / self->duration_ms)) - 1;
  band.size.width = roundf (band.size.width * (float) ((to_ms - from_ms) / self->duration_ms)) + 2;
  gtk_snapshot_append_color (snapshot, colour, &band);
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  IkProcessGraph *self = IK_PROCESS_GRAPH (widget);
  GdkRGBA ink;

  GTK_WIDGET_CLASS (ik_process_graph_parent_class)->snapshot (widget, snapshot);
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  if (self->from_ms <= self->to_ms)
    append_band (self, snapshot, self->from_ms, self->to_ms,
                 &(GdkRGBA){ 0.9F, 0.62F, 0, self->from_ms < self->to_ms ? 0.35F : 1 });
  append_band (self, snapshot, self->now_ms, self->now_ms, &ink);
}

void
ik_process_graph_set_figure (IkProcessGraph *self, IkFigure *figure, double duration_ms)
{
  self->duration_ms = fmax (duration_ms, 1);
  ik_figure_view_set_figure (self->view, figure);
}

void
ik_process_graph_mark (IkProcessGraph *self, double now_ms, double from_ms, double to_ms)
{
  self->now_ms = now_ms;
  self->from_ms = from_ms;
  self->to_ms = to_ms;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
find_time (IkProcessGraph *self, double x)
{
  graphene_rect_t plots = locate_plots (self);

  return self->duration_ms * fmin (fmax ((x - plots.origin.x) / plots.size.width, 0), 1);
}

static void
on_dragged (GtkGestureDrag *drag, double unused_x, double unused_y, IkProcessGraph *self)
{
  double start, offset;

  gtk_gesture_drag_get_start_point (drag, &start, NULL);
  gtk_gesture_drag_get_offset (drag, &offset, NULL);
  offset = fabs (offset) >= SHORTEST_DRAG ? offset : 0;
  g_signal_emit_by_name (self, "picked", find_time (self, fmin (start, start + offset)),
                         find_time (self, fmax (start, start + offset)));
}

static void
ik_process_graph_class_init (IkProcessGraphClass *class)
{
  GTK_WIDGET_CLASS (class)->snapshot = snapshot;
  g_signal_new ("picked", IK_TYPE_PROCESS_GRAPH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
ik_process_graph_init (IkProcessGraph *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->view =
      g_object_new (IK_TYPE_FIGURE_VIEW, "css-classes", (const char *[]){ "close", NULL }, NULL);
  self->duration_ms = 1;
  ik_widget_set_label (
      GTK_WIDGET (self->view),
      _ ("Process graph: characters produced, document length, caret and pauses over time"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_dragged), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_dragged), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
