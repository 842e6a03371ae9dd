#pragma once

#include <gio/gio.h>
#include <stdatomic.h>

/* What a long computation shares with its caller. Any thread may read the counts. */
typedef struct
{
  size_t n_threads;          /* 0: one per processor */
  GCancellable *cancellable; /* borrowed; may be NULL */
  atomic_size_t n_done;
  atomic_size_t n_total;
} IkWork;

typedef void (*IkWorkFunc) (size_t index, void *data);

void ik_work_restart_count (IkWork *self, size_t n_total);
gboolean ik_work_is_cancelled (const IkWork *self);

/* Calls @func once on each of up to @n_most threads, the caller's among them, and waits. */
void ik_work_run_threads (IkWork *self, size_t n_most, GThreadFunc func, void *data);

/* Calls @func for every index below @n_items, in any order and on any thread, and counts them.
 * Fails, with some left out, only when cancelled. */
gboolean ik_work_for_each (IkWork *self, size_t n_items, IkWorkFunc func, void *data,
                           GError **error);
