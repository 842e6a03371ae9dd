#include "config.h"

#include "ik-workspace.h"

#include <glib/gi18n.h>

#include "analyses/ik-fit-settings.h"
#include "ik-background.h"

/* A quick analysis that lasts longer shows its progress, and can be stopped. */
#define PATIENCE_MS 700

typedef enum
{
  READING, /* any number at a time */
  QUICK,   /* one at a time, beside a slow one */
  SLOW,
} Lane;

typedef struct
{
  IkWorkspace *workspace;
  Lane lane;
  IkJob *job;
  IkProgress *progress;
  IkResult *result;
  guint wanted_by; /* the queued node that a slow run is on the way to */
  guint timer;     /* until a quick run is a long one */
  gboolean is_long;
} Run;

struct _IkWorkspace
{
  GObject parent_instance;
  IkDocument *document;
  GPtrArray *runs;
  GQueue queue;         /* of node numbers */
  IkRunStore *finished; /* lent to the one slow run at a time */
  gboolean closed;
};

G_DEFINE_FINAL_TYPE (IkWorkspace, ik_workspace, G_TYPE_OBJECT)

/* Of any node if @id is 0. */
static Run *
find_run (IkWorkspace *self, Lane lane, guint id)
{
  for (size_t i = 0; i < self->runs->len; i++)
    {
      Run *run = self->runs->pdata[i];

      if (run->lane == lane && (id == 0 || run->job->node == id))
        return run;
    }
  return NULL;
}

static gboolean
work (void *data, GError **error)
{
  Run *run = data;

  run->result = ik_job_run (run->job, run->progress, error);
  return run->result != NULL;
}

static void advance (IkWorkspace *self);

static void
on_done (void *data, const GError *error)
{
  g_autofree Run *run = data;
  IkWorkspace *self = run->workspace;
  g_autoptr (IkJob) job = run->job;
  g_autoptr (IkResult) result = run->result;
  const IkResult *former = ik_document_get_result (self->document, job->node, IK_STAGE_OWN);
  gboolean is_first =
      run->lane == READING && result != NULL && ik_workspace_find (self, job->node) != NULL
      && (former == NULL || (result->dataset->from_logs && !former->dataset->from_logs)
          || (ik_dataset_is_aligned (result->dataset) && !ik_dataset_is_aligned (former->dataset)));
  /* A quick run that merely ended would start again at once. */
  g_autoptr (GError) stopped =
      run->is_long && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
          ? g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CLOSED,
                                 _ ("This was stopped. Press Run, or change a setting."))
          : NULL;

  g_clear_handle_id (&run->timer, g_source_remove);
  ik_progress_unref (run->progress);
  g_ptr_array_remove (self->runs, run);
  if (self->closed)
    return;
  /* One run for each asking, even if the settings have moved on meanwhile. */
  if (run->lane == SLOW && (result == NULL || job->node == run->wanted_by))
    g_queue_remove (&self->queue, GUINT_TO_POINTER (run->wanted_by));
  ik_document_finish (self->document, job, result, stopped != NULL ? stopped : error);
  if (is_first)
    g_signal_emit_by_name (self, "first-read", job->node);
  advance (self);
}

static gboolean
on_lasting (void *data)
{
  Run *run = data;

  run->timer = 0;
  run->is_long = TRUE;
  advance (run->workspace);
  return G_SOURCE_REMOVE;
}

static void
start (IkWorkspace *self, Lane lane, IkJob *job, guint wanted_by)
{
  Run *run =
      g_memdup2 (&(Run){ self, lane, job, ik_progress_new (0), NULL, wanted_by }, sizeof (Run));

  if (lane == SLOW)
    ik_progress_lend_runs (run->progress, self->finished);
  if (lane == QUICK && job->kind->is_quick)
    run->timer = g_timeout_add (PATIENCE_MS, on_lasting, run);
  g_ptr_array_add (self->runs, run);
  ik_background (self, work, on_done, run);
}

/* The job that @id gets without asking, or NULL. */
static IkJob *
plan_quick (IkWorkspace *self, guint id)
{
  const IkNode *node = ik_workspace_find (self, id);
  g_autoptr (IkJob) job = node != NULL && (ik_node_is_data (node) || node->kind->is_quick)
                              ? ik_document_plan (self->document, id)
                              : NULL;

  return job != NULL && !ik_job_is_slow (job) ? g_steal_pointer (&job) : NULL;
}

static void
advance_quick (IkWorkspace *self)
{
  const GPtrArray *nodes = ik_document_get_project (self->document)->nodes;

  for (size_t i = 0; i < nodes->len && find_run (self, QUICK, 0) == NULL; i++)
    {
      IkJob *job = plan_quick (self, ((IkNode *) nodes->pdata[i])->id);

      if (job != NULL)
        start (self, QUICK, job, 0);
    }
}

/* A reading may yet change the data that the queue is waiting for. A long simulation holds up only
 * its own analyses. */
static gboolean
must_wait (IkWorkspace *self, guint id)
{
  for (size_t i = 0; i < self->runs->len; i++)
    {
      const Run *run = self->runs->pdata[i];

      if (run->lane == SLOW
          || (run->lane == READING
              && (!run->job->kind->is_simulation
                  || ik_project_depends_on (ik_document_get_project (self->document), id,
                                            run->job->node))))
        return TRUE;
    }
  return FALSE;
}

static void
advance_slow (IkWorkspace *self)
{
  while (!g_queue_is_empty (&self->queue)
         && !must_wait (self, GPOINTER_TO_UINT (g_queue_peek_head (&self->queue))))
    {
      guint id = GPOINTER_TO_UINT (g_queue_peek_head (&self->queue));
      g_autoptr (IkJob) job =
          ik_workspace_find (self, id) != NULL ? ik_document_plan (self->document, id) : NULL;

      if (job == NULL)
        g_queue_pop_head (&self->queue);
      else if (ik_job_is_slow (job))
        start (self, SLOW, g_steal_pointer (&job), id);
      else
        return;
    }
}

static void
advance (IkWorkspace *self)
{
  if (self->closed)
    return;
  for (size_t i = 0; i < self->runs->len; i++)
    if (ik_workspace_find (self, ((Run *) self->runs->pdata[i])->job->node) == NULL)
      ik_progress_cancel (((Run *) self->runs->pdata[i])->progress);
  advance_quick (self);
  advance_slow (self);
  g_signal_emit_by_name (self, "changed");
}

IkWorkspace *
ik_workspace_new (IkDocument *document)
{
  IkWorkspace *self = g_object_new (IK_TYPE_WORKSPACE, NULL);

  self->document = document;
  advance (self);
  return self;
}

void
ik_workspace_close (IkWorkspace *self)
{
  self->closed = TRUE;
  for (size_t i = 0; i < self->runs->len; i++)
    ik_progress_cancel (((Run *) self->runs->pdata[i])->progress);
}

const IkDocument *
ik_workspace_get_document (IkWorkspace *self)
{
  return self->document;
}

const IkNode *
ik_workspace_find (IkWorkspace *self, guint id)
{
  return ik_project_find (ik_document_get_project (self->document), id);
}

IkProject *
ik_workspace_edit (IkWorkspace *self)
{
  return ik_project_copy (ik_document_get_project (self->document));
}

void
ik_workspace_commit (IkWorkspace *self, IkProject *edited, const char *label, const char *topic)
{
  ik_document_commit (self->document, edited, label, topic);
  advance (self);
}

void
ik_workspace_close_topic (IkWorkspace *self)
{
  ik_document_close_topic (self->document);
}

void
ik_workspace_travel (IkWorkspace *self, int direction)
{
  ik_document_travel (self->document, direction);
  advance (self);
}

void
ik_workspace_read (IkWorkspace *self, guint id, const IkSettings *settings)
{
  if (find_run (self, READING, id) == NULL)
    start (self, READING, ik_job_new_reading (ik_workspace_find (self, id), settings), 0);
  advance (self);
}

void
ik_workspace_revise_logs (IkWorkspace *self, guint id, const IkSettings *settings,
                          const char *label)
{
  g_autoptr (IkJob) job = ik_job_new_reading (ik_workspace_find (self, id), settings);

  job->input = ik_result_ref (ik_document_get_result (self->document, id, IK_STAGE_OWN));
  job->label = label;
  if (find_run (self, READING, id) == NULL)
    start (self, READING, g_steal_pointer (&job), 0);
  advance (self);
}

void
ik_workspace_run (IkWorkspace *self, guint id)
{
  ik_document_forget_errors (self->document);
  if (!ik_workspace_is_queued (self, id))
    g_queue_push_tail (&self->queue, GUINT_TO_POINTER (id));
  advance (self);
}

void
ik_workspace_stop (IkWorkspace *self, guint id)
{
  g_queue_remove (&self->queue, GUINT_TO_POINTER (id));
  if (ik_workspace_get_progress (self, id) != NULL)
    ik_progress_cancel (ik_workspace_get_progress (self, id));
  advance (self);
}

IkProgress *
ik_workspace_get_progress (IkWorkspace *self, guint id)
{
  const Run *run =
      find_run (self, SLOW, id) != NULL ? find_run (self, SLOW, id) : find_run (self, READING, id);

  if (run == NULL && find_run (self, QUICK, id) != NULL && find_run (self, QUICK, id)->is_long)
    run = find_run (self, QUICK, id);
  return run != NULL && id != 0 ? run->progress : NULL;
}

gboolean
ik_workspace_is_queued (IkWorkspace *self, guint id)
{
  return g_queue_find (&self->queue, GUINT_TO_POINTER (id)) != NULL;
}

gboolean
ik_workspace_is_updating (IkWorkspace *self, guint id)
{
  g_autoptr (IkJob) job = plan_quick (self, id);

  return job != NULL;
}

static void
finalize (GObject *object)
{
  IkWorkspace *self = IK_WORKSPACE (object);

  ik_document_free (self->document);
  g_ptr_array_unref (self->runs);
  g_queue_clear (&self->queue);
  ik_run_store_free (self->finished);
  G_OBJECT_CLASS (ik_workspace_parent_class)->finalize (object);
}

static void
ik_workspace_class_init (IkWorkspaceClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  g_signal_new ("changed", IK_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("first-read", IK_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
ik_workspace_init (IkWorkspace *self)
{
  self->runs = g_ptr_array_new ();
  self->finished = ik_run_store_new ();
}
