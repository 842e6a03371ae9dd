#include "config.h"

#include "analyses/ik-progress.h"

#include <glib/gi18n.h>
#include <math.h>

struct _IkProgress
{
  IkWork work;
  IkRunStore *runs;
  GMutex mutex; /* guards the rest */
  IkProgressView view;
  /* The first look at the present count, from which its pace is taken. */
  gint64 first_us;
  size_t first_done, first_total, last_done;
};

IkProgress *
ik_progress_new (size_t n_threads)
{
  IkProgress *self = g_atomic_rc_box_new0 (IkProgress);

  self->work.n_threads = n_threads;
  self->work.cancellable = g_cancellable_new ();
  g_mutex_init (&self->mutex);
  return self;
}

IkProgress *
ik_progress_ref (IkProgress *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
progress_clear (void *data)
{
  IkProgress *self = data;

  g_object_unref (self->work.cancellable);
  g_mutex_clear (&self->mutex);
  ik_progress_view_clear (&self->view);
}

void
ik_progress_unref (IkProgress *self)
{
  g_atomic_rc_box_release_full (self, progress_clear);
}

IkWork *
ik_progress_get_work (IkProgress *self)
{
  return &self->work;
}

void
ik_progress_lend_runs (IkProgress *self, IkRunStore *runs)
{
  self->runs = runs;
}

IkRunStore *
ik_progress_get_runs (IkProgress *self)
{
  return self->runs;
}

void
ik_progress_cancel (IkProgress *self)
{
  g_cancellable_cancel (self->work.cancellable);
}

void
ik_progress_begin_repeat (IkProgress *self, const char *label)
{
  g_mutex_lock (&self->mutex);
  self->view.repeat = g_intern_string (label);
  g_mutex_unlock (&self->mutex);
}

void
ik_progress_begin_step (IkProgress *self, const char *step, size_t index, size_t n_steps)
{
  g_mutex_lock (&self->mutex);
  ik_progress_view_clear (&self->view);
  self->view.step = step;
  self->view.step_index = index;
  self->view.n_steps = n_steps;
  g_mutex_unlock (&self->mutex);
}

void
ik_progress_begin_activity (IkProgress *self, const char *activity)
{
  g_mutex_lock (&self->mutex);
  self->view.activity = activity;
  self->first_total = 0;
  ik_work_restart_count (&self->work, 0);
  g_mutex_unlock (&self->mutex);
}

void
ik_progress_watch_trace (IkTrace *trace, void *progress)
{
  IkProgress *self = progress;

  g_mutex_lock (&self->mutex);
  ik_progress_view_clear (&self->view);
  self->view.trace = ik_trace_ref (trace);
  g_mutex_unlock (&self->mutex);
}

IkProgressView
ik_progress_look (IkProgress *self)
{
  gint64 now_us = g_get_monotonic_time ();
  size_t n_total = atomic_load (&self->work.n_total);
  size_t n_done = atomic_load (&self->work.n_done);
  IkProgressView view;

  n_done = MIN (n_done, n_total);
  g_mutex_lock (&self->mutex);
  if (n_total != self->first_total || n_done < self->last_done)
    {
      self->first_us = now_us;
      self->first_done = n_done;
      self->first_total = n_total;
    }
  self->last_done = n_done;
  view = self->view;
  view.trace = view.trace != NULL ? ik_trace_ref (view.trace) : NULL;
  view.fraction = n_total > 0 ? (double) n_done / (double) n_total : NAN;
  view.left_s = NAN;
  if (n_done > self->first_done)
    view.left_s = (double) (now_us - self->first_us) / G_USEC_PER_SEC * (double) (n_total - n_done)
                  / (double) (n_done - self->first_done);
  g_mutex_unlock (&self->mutex);
  return view;
}

void
ik_progress_view_clear (IkProgressView *view)
{
  g_clear_pointer (&view->trace, ik_trace_unref);
}

char *
ik_progress_view_describe (const IkProgressView *view)
{
  const char *doing = view->activity != NULL ? view->activity : _ ("Starting");
  g_autofree char *activity =
      view->repeat != NULL ? g_strdup_printf ("%s · %s", view->repeat, doing) : g_strdup (doing);

  if (isnan (view->left_s))
    return g_strdup (activity);
  if (view->left_s < 100)
    return g_strdup_printf (_ ("%s · about %.0f s left"), activity, fmax (1, view->left_s));
  return g_strdup_printf (_ ("%s · about %.0f min left"), activity, view->left_s / 60);
}
