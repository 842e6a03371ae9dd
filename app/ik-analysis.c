#include "config.h"

#include "ik-analysis.h"

/* What a run was given. The worker reads it, and nothing changes it. */
typedef struct
{
  const IkKind *kind;
  IkSettings *settings;
  IkDataset *data;
  IkProgress *progress;
} Inputs;

struct _IkAnalysis
{
  GObject parent_instance;
  const IkKind *kind;
  IkAnalysis *source;
  char *title;
  IkSettings *settings;
  IkDataset *offered; /* the source's data, as last seen */
  Inputs *running;
  Inputs *finished; /* those of the result */
  IkResult *result;
  GError *error;
  gboolean waits_for_source;
};

G_DEFINE_FINAL_TYPE (IkAnalysis, ik_analysis, G_TYPE_OBJECT)

static void
inputs_free (Inputs *inputs)
{
  ik_settings_free (inputs->settings);
  g_clear_pointer (&inputs->data, ik_dataset_unref);
  g_clear_pointer (&inputs->progress, ik_progress_unref);
  g_free (inputs);
}

static void
run_in_thread (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const Inputs *inputs = data;
  GError *error = NULL;
  IkResult *result = inputs->kind->run (inputs->settings, inputs->data, inputs->progress, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, (GDestroyNotify) ik_result_unref);
  else
    g_task_return_error (task, error);
}

static void
on_finished (GObject *source, GAsyncResult *outcome, void *application)
{
  IkAnalysis *self = IK_ANALYSIS (source);
  IkResult *result = g_task_propagate_pointer (G_TASK (outcome), &self->error);

  if (result != NULL)
    {
      g_clear_pointer (&self->result, ik_result_unref);
      g_clear_pointer (&self->finished, inputs_free);
      self->result = result;
      self->finished = g_steal_pointer (&self->running);
      g_clear_pointer (&self->finished->progress, ik_progress_unref);
    }
  g_clear_pointer (&self->running, inputs_free);
  if (g_error_matches (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error (&self->error);
  if (result != NULL && self->source == NULL)
    g_signal_emit_by_name (self, "replaced-settings");
  g_signal_emit_by_name (self, "changed");
  g_application_release (application);
}

void
ik_analysis_run (IkAnalysis *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->running != NULL)
    return;
  g_clear_error (&self->error);
  self->running = g_new (Inputs, 1);
  *self->running = (Inputs){ self->kind, ik_settings_copy (self->settings),
                             self->offered != NULL ? ik_dataset_ref (self->offered) : NULL,
                             ik_progress_new (0) };
  /* The program outlives its window until the workers have stopped. */
  g_application_hold (g_application_get_default ());
  task = g_task_new (self, NULL, on_finished, g_application_get_default ());
  g_task_set_task_data (task, self->running, NULL);
  g_task_run_in_thread (task, run_in_thread);
  g_signal_emit_by_name (self, "changed");
}

void
ik_analysis_stop (IkAnalysis *self)
{
  self->waits_for_source = FALSE;
  if (self->running != NULL)
    ik_progress_cancel (self->running->progress);
}

static void
on_source_changed (IkAnalysis *source, IkAnalysis *self)
{
  gboolean resumes = self->waits_for_source && source->running == NULL;

  if (resumes)
    self->waits_for_source = FALSE;
  if (source->result->dataset == self->offered)
    return;
  g_clear_pointer (&self->offered, ik_dataset_unref);
  self->offered = ik_dataset_ref (source->result->dataset);
  if (self->kind->guess != NULL)
    self->kind->guess (self->settings, self->offered);
  g_signal_emit_by_name (self, "replaced-settings");
  ik_analysis_note_edit (self);
  if (resumes)
    ik_analysis_run (self);
}

IkAnalysis *
ik_analysis_new (const IkKind *kind, IkAnalysis *source, const char *title)
{
  IkAnalysis *self = g_object_new (IK_TYPE_ANALYSIS, NULL);

  self->kind = kind;
  self->title = g_strdup (title);
  self->settings = ik_settings_new (kind->settings);
  if (source != NULL)
    {
      self->source = g_object_ref (source);
      g_signal_connect_object (source, "changed", G_CALLBACK (on_source_changed), self, 0);
      on_source_changed (source, self);
    }
  return self;
}

const IkKind *
ik_analysis_get_kind (IkAnalysis *self)
{
  return self->kind;
}

IkAnalysis *
ik_analysis_get_source (IkAnalysis *self)
{
  return self->source;
}

const char *
ik_analysis_get_title (IkAnalysis *self)
{
  return self->title;
}

IkState
ik_analysis_get_state (IkAnalysis *self)
{
  if (self->running != NULL)
    return IK_STATE_RUNNING;
  if (self->error != NULL)
    return IK_STATE_FAILED;
  if (self->result == NULL)
    return IK_STATE_NEW;
  if (self->finished->data != self->offered
      || !ik_settings_equal (self->finished->settings, self->settings))
    return IK_STATE_OUT_OF_DATE;
  return ik_result_needs_attention (self->result) ? IK_STATE_NEEDS_ATTENTION : IK_STATE_DONE;
}

IkSettings *
ik_analysis_get_settings (IkAnalysis *self)
{
  return self->settings;
}

void
ik_analysis_note_edit (IkAnalysis *self)
{
  g_clear_error (&self->error);
  g_signal_emit_by_name (self, "changed");
}

IkResult *
ik_analysis_get_result (IkAnalysis *self)
{
  return self->result;
}

const GError *
ik_analysis_get_error (IkAnalysis *self)
{
  return self->error;
}

IkProgress *
ik_analysis_get_progress (IkAnalysis *self)
{
  return self->running != NULL ? self->running->progress : NULL;
}

IkDataset *
ik_analysis_get_data (IkAnalysis *self)
{
  return self->offered != NULL || self->result == NULL ? self->offered : self->result->dataset;
}

static IkAnalysis *
find_answerer (IkAnalysis *self)
{
  return self->source == NULL || ik_settings_find_answer (self->settings, self->error) != NULL
             ? self
             : self->source;
}

const IkSetting *
ik_analysis_get_question (IkAnalysis *self)
{
  return ik_settings_find_answer (find_answerer (self)->settings, self->error);
}

void
ik_analysis_answer (IkAnalysis *self, const char *value)
{
  IkAnalysis *answerer = find_answerer (self);
  const IkSetting *question = ik_analysis_get_question (self);

  if (question == NULL || !ik_settings_parse (answerer->settings, question->name, value, NULL))
    return;
  self->waits_for_source = answerer != self;
  g_signal_emit_by_name (answerer, "replaced-settings");
  ik_analysis_run (answerer);
}

static void
finalize (GObject *object)
{
  IkAnalysis *self = IK_ANALYSIS (object);

  g_clear_object (&self->source);
  g_free (self->title);
  ik_settings_free (self->settings);
  g_clear_pointer (&self->offered, ik_dataset_unref);
  g_clear_pointer (&self->finished, inputs_free);
  g_clear_pointer (&self->result, ik_result_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (ik_analysis_parent_class)->finalize (object);
}

static void
ik_analysis_class_init (IkAnalysisClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  g_signal_new ("changed", IK_TYPE_ANALYSIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("replaced-settings", IK_TYPE_ANALYSIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ik_analysis_init (IkAnalysis *self)
{
}
