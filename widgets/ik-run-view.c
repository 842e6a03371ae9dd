#include "config.h"

#include "ik-run-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-trace-figure.h"
#include "base/ik-text.h"
#include "ik-figure-view.h"

#define REFRESH_MS 80
/* Diagnosing rests this many times as long as it took, which leaves the processors to the chains.
 */
#define REST_FACTOR 4

struct _IkRunView
{
  AdwBin parent_instance;
  GtkLabel *step, *activity, *rhat, *ess, *draws;
  GtkProgressBar *bar;
  GtkWidget *chains, *diagnostics;
  IkFigureView *figure;
  IkProgress *progress;
  GCancellable *watching;
  guint timer;
  gboolean looking;
  gint64 look_started_us, next_look_us;
};

G_DEFINE_FINAL_TYPE (IkRunView, ik_run_view, ADW_TYPE_BIN)

static void
show_number (GtkLabel *label, double value, int decimals)
{
  g_autofree char *text = ik_format_fixed (value, decimals);

  gtk_label_set_text (label, text);
}

static void
look_in_thread (GTask *task, void *source, void *trace, GCancellable *cancellable)
{
  g_task_return_pointer (task, ik_glimpse_new (trace, cancellable),
                         (GDestroyNotify) ik_glimpse_free);
}

static void
on_looked (GObject *source, GAsyncResult *result, void *data)
{
  IkRunView *self = IK_RUN_VIEW (source);
  g_autoptr (IkGlimpse) glimpse = g_task_propagate_pointer (G_TASK (result), NULL);
  gint64 now_us = g_get_monotonic_time ();

  self->looking = FALSE;
  if (glimpse == NULL)
    return;
  self->next_look_us = now_us + REST_FACTOR * (now_us - self->look_started_us);
  ik_figure_view_set_figure (self->figure, glimpse->figure);
  show_number (self->rhat, glimpse->convergence.rhat, 3);
  show_number (self->ess, glimpse->convergence.ess_bulk, 0);
  show_number (self->draws, (double) glimpse->n_draws, 0);
  gtk_widget_set_visible (self->chains, TRUE);
  gtk_widget_set_visible (self->diagnostics, TRUE);
}

static void
look_at_chains (IkRunView *self, IkTrace *trace)
{
  g_autoptr (GTask) task = g_task_new (self, self->watching, on_looked, NULL);

  self->looking = TRUE;
  self->look_started_us = g_get_monotonic_time ();
  g_task_set_task_data (task, ik_trace_ref (trace), (GDestroyNotify) ik_trace_unref);
  g_task_run_in_thread (task, look_in_thread);
}

static gboolean
refresh (void *data)
{
  IkRunView *self = data;
  g_auto (IkProgressView) view = ik_progress_look (self->progress);
  g_autofree char *activity = ik_progress_view_describe (&view);
  g_autofree char *step = view.n_steps > 1 ? g_strdup_printf (_ ("%s (%zu of %zu)"), view.step,
                                                              view.step_index + 1, view.n_steps)
                                           : g_strdup (view.step);

  gtk_label_set_text (self->step, step != NULL ? step : _ ("Working"));
  gtk_label_set_text (self->activity, activity);
  if (isnan (view.fraction))
    gtk_progress_bar_pulse (self->bar);
  else
    gtk_progress_bar_set_fraction (self->bar, view.fraction);
  if (view.trace != NULL && !self->looking && g_get_monotonic_time () >= self->next_look_us
      && gtk_widget_get_mapped (GTK_WIDGET (self)))
    look_at_chains (self, view.trace);
  return G_SOURCE_CONTINUE;
}

static void
on_stop_clicked (GtkButton *button, IkRunView *self)
{
  if (self->progress != NULL)
    ik_progress_cancel (self->progress);
}

void
ik_run_view_watch (IkRunView *self, IkProgress *progress)
{
  if (progress == self->progress)
    return;
  g_cancellable_cancel (self->watching);
  g_clear_object (&self->watching);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->progress, ik_progress_unref);
  if (progress == NULL)
    return;
  self->progress = ik_progress_ref (progress);
  self->watching = g_cancellable_new ();
  self->next_look_us = 0;
  self->timer = g_timeout_add (REFRESH_MS, refresh, self);
  ik_figure_view_set_figure (self->figure, NULL);
  gtk_widget_set_visible (self->chains, FALSE);
  gtk_widget_set_visible (self->diagnostics, FALSE);
  refresh (self);
}

static void
dispose (GObject *object)
{
  ik_run_view_watch (IK_RUN_VIEW (object), NULL);
  G_OBJECT_CLASS (ik_run_view_parent_class)->dispose (object);
}

static void
ik_run_view_class_init (IkRunViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  g_type_ensure (IK_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-run-view.ui");
  gtk_widget_class_bind_template_child (widget_class, IkRunView, step);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, activity);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, rhat);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, ess);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, draws);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, bar);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, chains);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, diagnostics);
  gtk_widget_class_bind_template_child (widget_class, IkRunView, figure);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_clicked);
}

static void
ik_run_view_init (IkRunView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
