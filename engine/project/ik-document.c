#include "config.h"

#include "project/ik-document.h"

#include <glib/gi18n.h>

typedef struct
{
  IkProject *project;
  char *label, *topic; /* of the edit that made it */
  guint32 serial;
} Version;

struct _IkDocument
{
  GPtrArray *versions;
  guint present;
  guint32 last_serial, n_finished;
  GHashTable *results, *errors; /* by key */
  GHashTable *shown;            /* a node and stage to the key of its latest result */
  GHashTable *reading_errors;   /* by node */
};

static void
version_free (void *data)
{
  Version *version = data;

  ik_project_free (version->project);
  g_free (version->label);
  g_free (version->topic);
  g_free (version);
}

static Version *
get_version (const IkDocument *self, guint index)
{
  return index < self->versions->len ? self->versions->pdata[index] : NULL;
}

const IkProject *
ik_document_get_project (const IkDocument *self)
{
  return get_version (self, self->present)->project;
}

static IkNode *
find (const IkDocument *self, guint id)
{
  return ik_project_find (ik_document_get_project (self), id);
}

static void *
make_slot (const IkNode *node, IkStage stage)
{
  return GSIZE_TO_POINTER ((size_t) node->id * IK_N_STAGES
                           + (node->steps->len > 0 ? stage : IK_STAGE_OWN));
}

/* Prepared tables are large and quick to remake, so only those on show are kept. Other results stay
 * for as long as some version wants them. */
static void
list_wanted (const IkDocument *self, const IkProject *project, GHashTable *wanted)
{
  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *node = project->nodes->pdata[i];
      IkStage last = project == ik_document_get_project (self) ? IK_STAGE_PREPARED : IK_STAGE_OWN;

      g_hash_table_add (wanted, node->keys[IK_STAGE_OWN]);
      for (IkStage stage = 0; stage <= last; stage++)
        if (g_hash_table_contains (self->shown, make_slot (node, stage)))
          g_hash_table_add (wanted, g_hash_table_lookup (self->shown, make_slot (node, stage)));
    }
}

static gboolean
is_unwanted (void *key, void *result, void *wanted)
{
  return !g_hash_table_contains (wanted, key);
}

/* Follows every change. */
static void
settle (IkDocument *self)
{
  const GPtrArray *nodes = ik_document_get_project (self)->nodes;
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < nodes->len; i++)
    for (IkStage stage = 0; stage < IK_N_STAGES; stage++)
      {
        const IkNode *node = nodes->pdata[i];

        if (g_hash_table_contains (self->results, node->keys[stage]))
          g_hash_table_insert (self->shown, make_slot (node, stage), g_strdup (node->keys[stage]));
      }
  for (guint i = 0; i < self->versions->len; i++)
    list_wanted (self, get_version (self, i)->project, wanted);
  g_hash_table_foreach_remove (self->results, is_unwanted, wanted);
}

static void
add_version (IkDocument *self, IkProject *project, const char *label, const char *topic)
{
  Version version = { project, g_strdup (label), g_strdup (topic), ++self->last_serial };

  ik_project_seal (project);
  g_ptr_array_add (self->versions, g_memdup2 (&version, sizeof version));
  if (self->versions->len > IK_MOST_UNDO_STEPS + 1)
    g_ptr_array_remove_index (self->versions, 0);
  self->present = self->versions->len - 1;
}

IkDocument *
ik_document_new (IkProject *project)
{
  IkDocument *self = g_new0 (IkDocument, 1);

  self->versions = g_ptr_array_new_with_free_func (version_free);
  self->results =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) ik_result_unref);
  self->errors =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_error_free);
  self->shown = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->reading_errors = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_error_free);
  add_version (self, project, NULL, NULL);
  return self;
}

void
ik_document_free (IkDocument *self)
{
  g_ptr_array_unref (self->versions);
  g_hash_table_unref (self->results);
  g_hash_table_unref (self->errors);
  g_hash_table_unref (self->shown);
  g_hash_table_unref (self->reading_errors);
  g_free (self);
}

void
ik_document_restore (IkDocument *self, guint id, IkStage stage, IkResult *result,
                     gboolean is_current)
{
  const IkNode *node = find (self, id);
  char *key = is_current ? g_strdup (node->keys[stage]) : g_uuid_string_random ();

  g_hash_table_insert (self->shown, make_slot (node, stage), g_strdup (key));
  g_hash_table_insert (self->results, key, ik_result_ref (result));
}

static IkDocument *
copy (const IkDocument *self, gboolean sources_only)
{
  const IkProject *project = ik_document_get_project (self);
  IkDocument *other = ik_document_new (ik_project_copy (project));

  for (size_t i = 0; i < project->nodes->len; i++)
    for (IkStage stage = 0; stage < IK_N_STAGES; stage++)
      {
        const IkNode *node = project->nodes->pdata[i];
        IkResult *result = ik_document_get_result (self, node->id, stage);

        if (result != NULL && (stage == IK_STAGE_OWN || node->steps->len > 0)
            && (!sources_only || (stage == IK_STAGE_OWN && node->source == 0)))
          ik_document_restore (other, node->id, stage, result,
                               ik_document_is_current (self, node->id, stage));
      }
  return other;
}

IkDocument *
ik_document_copy (const IkDocument *self)
{
  return copy (self, FALSE);
}

IkDocument *
ik_document_copy_sources (const IkDocument *self)
{
  return copy (self, TRUE);
}

void
ik_document_commit (IkDocument *self, IkProject *edited, const char *label, const char *topic)
{
  const Version *last = get_version (self, self->present);
  gboolean joins = topic != NULL && g_strcmp0 (topic, last->topic) == 0
                   && self->present + 1 == self->versions->len;
  g_autofree char *kept_label = g_strdup (joins ? last->label : label);

  /* A number is never given twice, so nothing filed under an undone node can pass to a new one. */
  for (guint i = 0; i < self->versions->len; i++)
    edited->last_id = MAX (edited->last_id, get_version (self, i)->project->last_id);
  g_ptr_array_set_size (self->versions, (int) self->present + (joins ? 0 : 1));
  add_version (self, edited, kept_label, topic);
  settle (self);
}

void
ik_document_close_topic (IkDocument *self)
{
  g_clear_pointer (&get_version (self, self->present)->topic, g_free);
}

const char *
ik_document_peek_history (const IkDocument *self, int direction)
{
  const Version *crossed = get_version (self, self->present + (direction > 0));

  return crossed != NULL && (direction > 0 || self->present > 0) ? crossed->label : NULL;
}

void
ik_document_travel (IkDocument *self, int direction)
{
  guint last_id = ik_document_get_project (self)->last_id;
  IkProject *project;

  if (ik_document_peek_history (self, direction) == NULL)
    return;
  self->present += direction;
  project = get_version (self, self->present)->project;
  project->last_id = MAX (project->last_id, last_id);
  settle (self);
}

guint64
ik_document_get_revision (const IkDocument *self)
{
  return (guint64) self->n_finished << 32 | get_version (self, self->present)->serial;
}

IkResult *
ik_document_get_result (const IkDocument *self, guint id, IkStage stage)
{
  const IkNode *node = find (self, id);
  const char *key =
      node != NULL ? g_hash_table_lookup (self->shown, make_slot (node, stage)) : NULL;

  if (node != NULL && g_hash_table_contains (self->results, node->keys[stage]))
    key = node->keys[stage];
  return key != NULL ? g_hash_table_lookup (self->results, key) : NULL;
}

gboolean
ik_document_is_current (const IkDocument *self, guint id, IkStage stage)
{
  return g_hash_table_contains (self->results, find (self, id)->keys[stage]);
}

const IkDataset *
ik_document_get_data (const IkDocument *self, guint id)
{
  const IkNode *node = find (self, id);
  guint data = node == NULL || ik_node_is_data (node) ? id : node->source;
  const IkResult *result = ik_document_get_result (self, data, IK_STAGE_PREPARED);

  result = result != NULL ? result : ik_document_get_result (self, data, IK_STAGE_OWN);
  return result != NULL ? result->dataset : NULL;
}

/* The first thing that a stage waits for. */
typedef struct
{
  const IkNode *node; /* NULL if it is up to date */
  IkStage stage;
  const GError *error;
} Need;

static Need find_need (const IkDocument *self, const IkNode *node, IkStage stage);

static Need
find_need_of_steps (const IkDocument *self, const IkNode *node, size_t n_steps)
{
  Need need = find_need (self, node, IK_STAGE_OWN);

  for (size_t i = 0; i < n_steps && need.node == NULL; i++)
    need =
        find_need (self, find (self, ik_step_get_other (node->steps->pdata[i])), IK_STAGE_PREPARED);
  return need;
}

static Need
find_need (const IkDocument *self, const IkNode *node, IkStage stage)
{
  Need need;

  if (node == NULL || g_hash_table_contains (self->results, node->keys[stage]))
    return (Need){ NULL };
  stage = node->steps->len > 0 ? stage : IK_STAGE_OWN;
  if (stage == IK_STAGE_OWN && node->source == 0)
    return (Need){ node, stage,
                   g_hash_table_lookup (self->reading_errors, GUINT_TO_POINTER (node->id)) };
  need = stage == IK_STAGE_OWN ? find_need (self, find (self, node->source), IK_STAGE_PREPARED)
                               : find_need_of_steps (self, node, node->steps->len);
  for (size_t i = 0; i < ik_node_count_fits (node) && need.node == NULL; i++)
    {
      const IkNode *fit = ik_project_find_fit (ik_document_get_project (self), node, i);

      /* A fit's result can be at hand while its data have yet to be prepared again. */
      need = find_need (self, fit != NULL ? find (self, fit->source) : NULL, IK_STAGE_PREPARED);
      need = need.node != NULL ? need : find_need (self, fit, IK_STAGE_OWN);
    }
  return need.node != NULL
             ? need
             : (Need){ node, stage, g_hash_table_lookup (self->errors, node->keys[stage]) };
}

const GError *
ik_document_find_error (const IkDocument *self, guint id, guint *culprit)
{
  const GError *of_rereading = g_hash_table_lookup (self->reading_errors, GUINT_TO_POINTER (id));
  Need need = find_need (self, find (self, id), IK_STAGE_PREPARED);

  *culprit = need.error != NULL ? need.node->id : id;
  return need.error != NULL ? need.error : of_rereading;
}

void
ik_document_forget_errors (IkDocument *self)
{
  g_hash_table_remove_all (self->errors);
}

IkState
ik_document_get_state (const IkDocument *self, guint id)
{
  const IkResult *result = ik_document_get_result (self, id, IK_STAGE_PREPARED);
  guint culprit;

  if (ik_document_find_error (self, id, &culprit) != NULL && culprit == id)
    return IK_STATE_FAILED;
  if (!ik_document_is_current (self, id, IK_STAGE_PREPARED))
    return result != NULL || ik_document_get_result (self, id, IK_STAGE_OWN) != NULL
               ? IK_STATE_OUT_OF_DATE
               : IK_STATE_NEW;
  return ik_result_needs_attention (result) ? IK_STATE_NEEDS_ATTENTION : IK_STATE_DONE;
}

static GArray *
list_fits (const IkDocument *self, const IkNode *node)
{
  GArray *fits = ik_analyses_new ();

  for (size_t i = 0; i < ik_node_count_fits (node); i++)
    {
      const IkNode *fit = ik_project_find_fit (ik_document_get_project (self), node, i);
      g_autofree char *title =
          fit != NULL ? ik_project_name_fit (ik_document_get_project (self), fit) : NULL;

      if (fit != NULL)
        ik_analyses_add (fits, title, fit->settings,
                         (IkDataset *) ik_document_get_data (self, fit->id),
                         ik_document_get_result (self, fit->id, IK_STAGE_OWN));
    }
  return fits;
}

static IkJob *
make_job (const IkDocument *self, const IkNode *node, IkStage stage, size_t n_steps)
{
  IkJob *job = ik_job_new_reading (node, node->settings);
  const IkResult *read = ik_document_get_result (self, node->source, IK_STAGE_OWN);

  if (read != NULL && read->dataset != NULL && read->dataset->corpus != NULL)
    job->corpus = ik_corpus_ref (read->dataset->corpus);
  job->key = g_strdup (node->keys[stage]);
  job->input = ik_result_ref (stage == IK_STAGE_OWN
                                  ? ik_document_get_result (self, node->source, IK_STAGE_PREPARED)
                                  : ik_document_get_result (self, node->id, IK_STAGE_OWN));
  job->fits = node->kind->combine != NULL ? list_fits (self, node) : NULL;
  job->steps = stage == IK_STAGE_PREPARED ? ik_bound_steps_new () : NULL;
  for (size_t i = 0; i < n_steps && job->steps != NULL; i++)
    {
      const IkNode *other = find (self, ik_step_get_other (node->steps->pdata[i]));
      const IkDataset *data = other != NULL ? ik_document_get_data (self, other->id) : NULL;
      IkBoundStep bound = { ik_step_copy (node->steps->pdata[i]),
                            data != NULL ? ik_table_ref (data->table) : NULL,
                            other != NULL ? g_strdup (other->title) : NULL };

      g_array_append_val (job->steps, bound);
    }
  return job;
}

IkJob *
ik_document_plan (const IkDocument *self, guint id)
{
  Need need = find_need (self, find (self, id), IK_STAGE_PREPARED);

  if (need.node == NULL || need.error != NULL
      || (need.stage == IK_STAGE_OWN && need.node->source == 0))
    return NULL;
  return make_job (self, need.node, need.stage, need.node->steps->len);
}

IkJob *
ik_document_plan_steps (const IkDocument *self, guint id, size_t n_steps)
{
  const IkNode *node = find (self, id);

  return find_need_of_steps (self, node, n_steps).node == NULL
             ? make_job (self, node, IK_STAGE_PREPARED, n_steps)
             : NULL;
}

static void
adopt_reading (IkProject *project, const IkJob *job, const char *stamp)
{
  IkNode *node = ik_project_find (project, job->node);

  g_free (node->stamp);
  ik_settings_free (node->settings);
  node->stamp = g_strdup (stamp);
  node->settings = ik_settings_copy (job->settings);
}

/* A reading changes the project only once it has succeeded, so a failed one loses nothing. The
 * first belongs to the edit that added the node, and so to every version since. */
static void
finish_reading (IkDocument *self, const IkJob *job, IkResult *result)
{
  g_autofree char *stamp = g_uuid_string_random ();
  g_autofree char *former = g_strdup (find (self, job->node)->stamp);
  gboolean is_first = !ik_document_is_current (self, job->node, IK_STAGE_OWN);

  if (!is_first)
    ik_document_commit (self, ik_project_copy (ik_document_get_project (self)),
                        job->label != NULL ? job->label : _ ("Reload"), NULL);
  for (guint i = is_first ? 0 : self->present; i < self->versions->len; i++)
    {
      IkProject *project = get_version (self, i)->project;
      const IkNode *node = ik_project_find (project, job->node);

      if (node != NULL && g_str_equal (node->stamp, former))
        adopt_reading (project, job, stamp);
      ik_project_seal (project);
    }
  g_hash_table_remove (self->reading_errors, GUINT_TO_POINTER (job->node));
  ik_document_restore (self, job->node, IK_STAGE_OWN, result, TRUE);
}

void
ik_document_finish (IkDocument *self, const IkJob *job, IkResult *result, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || (job->key == NULL && find (self, job->node) == NULL))
    return;
  if (result == NULL && job->key == NULL)
    g_hash_table_insert (self->reading_errors, GUINT_TO_POINTER (job->node), g_error_copy (error));
  else if (result == NULL)
    g_hash_table_insert (self->errors, g_strdup (job->key), g_error_copy (error));
  else if (job->key == NULL)
    finish_reading (self, job, result);
  else
    {
      /* If its settings have changed meanwhile, it is still the latest that there is to show. */
      g_hash_table_insert (self->results, g_strdup (job->key), ik_result_ref (result));
      if (job->steps == NULL && find (self, job->node) != NULL)
        g_hash_table_insert (self->shown, make_slot (find (self, job->node), IK_STAGE_OWN),
                             g_strdup (job->key));
    }
  self->n_finished += result != NULL && (job->key == NULL || ik_job_is_slow (job));
  /* A version that was worth a run is worth a step of undo. */
  if (ik_job_is_slow (job))
    ik_document_close_topic (self);
  settle (self);
}

gboolean
ik_document_update (IkDocument *self, guint id, IkProgress *progress, GError **error)
{
  const GError *cause;
  guint culprit;

  for (;;)
    {
      g_autoptr (IkJob) job = ik_document_plan (self, id);
      g_autoptr (GError) failure = NULL;
      g_autoptr (IkResult) result = job != NULL ? ik_job_run (job, progress, &failure) : NULL;

      if (g_cancellable_set_error_if_cancelled (ik_progress_get_work (progress)->cancellable,
                                                error))
        return FALSE;
      if (job == NULL)
        break;
      ik_document_finish (self, job, result, failure);
    }
  if (ik_document_is_current (self, id, IK_STAGE_PREPARED))
    return TRUE;
  cause = ik_document_find_error (self, id, &culprit);
  return ik_fail (error, IK_ERROR_DATA, _ ("“%s”: %s"), find (self, culprit)->title,
                  cause != NULL ? cause->message : _ ("Its data have not been read."));
}
