#include "config.h"

#include "base/ik-work.h"

typedef struct
{
  IkWork *work;
  IkWorkFunc func;
  void *data;
  size_t n_items;
  atomic_size_t next;
} Loop;

void
ik_work_restart_count (IkWork *self, size_t n_total)
{
  atomic_store (&self->n_done, 0);
  atomic_store (&self->n_total, n_total);
}

gboolean
ik_work_is_cancelled (const IkWork *self)
{
  return g_cancellable_is_cancelled (self->cancellable);
}

void
ik_work_run_threads (IkWork *self, size_t n_most, GThreadFunc func, void *data)
{
  size_t n_wanted = self->n_threads > 0 ? self->n_threads : g_get_num_processors ();
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  for (size_t i = 1; i < MIN (n_wanted, n_most); i++)
    g_ptr_array_add (threads, g_thread_new ("ik-worker", func, data));
  func (data);
  for (size_t i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
}

static void *
take_items (void *data)
{
  Loop *loop = data;

  while (!ik_work_is_cancelled (loop->work))
    {
      size_t index = atomic_fetch_add (&loop->next, 1);

      if (index >= loop->n_items)
        break;
      loop->func (index, loop->data);
      atomic_fetch_add (&loop->work->n_done, 1);
    }
  return NULL;
}

gboolean
ik_work_for_each (IkWork *self, size_t n_items, IkWorkFunc func, void *data, GError **error)
{
  Loop loop = { .work = self, .func = func, .data = data, .n_items = n_items };

  ik_work_restart_count (self, n_items);
  ik_work_run_threads (self, n_items, take_items, &loop);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}
