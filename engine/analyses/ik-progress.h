#pragma once

#include "base/ik-work.h"
#include "bayes/ik-run-store.h"
#include "bayes/ik-trace.h"

/* Where a running analysis has got to. The analysis publishes, and one watcher on any thread looks
 * when it likes. */
typedef struct _IkProgress IkProgress;

typedef struct
{
  const char *step, *activity; /* translated and static; NULL before the first */
  const char *repeat;          /* the level that is being run, interned; or NULL */
  size_t step_index, n_steps;
  double fraction; /* of the activity; NaN if unknown */
  double left_s;   /* the same */
  IkTrace *trace;  /* of the latest sampling, or NULL */
} IkProgressView;

/* @n_threads of 0 is one per processor. */
IkProgress *ik_progress_new (size_t n_threads);
IkProgress *ik_progress_ref (IkProgress *self);
void ik_progress_unref (IkProgress *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkProgress, ik_progress_unref)

IkWork *ik_progress_get_work (IkProgress *self);

/* Lends the analysis the runs that it may go on from. Without that call there are none. */
void ik_progress_lend_runs (IkProgress *self, IkRunStore *runs);
IkRunStore *ik_progress_get_runs (IkProgress *self);

void ik_progress_cancel (IkProgress *self);

void ik_progress_begin_repeat (IkProgress *self, const char *label);
void ik_progress_begin_step (IkProgress *self, const char *step, size_t index, size_t n_steps);
void ik_progress_begin_activity (IkProgress *self, const char *activity);
/* Fits IkSampling.watch. */
void ik_progress_watch_trace (IkTrace *trace, void *progress);

IkProgressView ik_progress_look (IkProgress *self);
void ik_progress_view_clear (IkProgressView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkProgressView, ik_progress_view_clear)

/* The activity, with the time left once that is known. */
char *ik_progress_view_describe (const IkProgressView *view);
