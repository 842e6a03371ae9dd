#include "config.h"

#include "ik-background.h"

typedef struct
{
  IkBackgroundWork work;
  IkBackgroundDone done;
  void *data;
  GObject *owner; /* not the task's source, which a worker could be the last to let go of */
} Call;

static void
work_in_thread (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const Call *call = data;
  GError *error = NULL;

  if (call->work (call->data, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *source, GAsyncResult *outcome, void *data)
{
  g_autofree Call *call = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (outcome), &error);
  call->done (call->data, error);
  g_clear_object (&call->owner);
  g_application_release (g_application_get_default ());
}

void
ik_background (void *owner, IkBackgroundWork work, IkBackgroundDone done, void *data)
{
  Call *call = g_memdup2 (&(Call){ work, done, data, owner != NULL ? g_object_ref (owner) : NULL },
                          sizeof (Call));
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_worked, call);

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, call, NULL);
  g_task_run_in_thread (task, work_in_thread);
}
