#pragma once

#include "project/ik-job.h"

/* An open project: its versions, for undo, and its results.
 *
 * Results are filed under the keys of the nodes that they were computed for. A node is up to date
 * if its present key has one, so undoing a change, or making it in reverse, brings the result back
 * without a run. One thread at a time; hand others a copy. */
typedef struct _IkDocument IkDocument;

#define IK_MOST_UNDO_STEPS 200

typedef enum
{
  IK_STATE_NEW,
  IK_STATE_FAILED,
  IK_STATE_OUT_OF_DATE,
  IK_STATE_NEEDS_ATTENTION,
  IK_STATE_DONE,
} IkState;

/* Takes @project. */
IkDocument *ik_document_new (IkProject *project);
/* The present version and the results that it shows. */
IkDocument *ik_document_copy (const IkDocument *self);
void ik_document_free (IkDocument *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkDocument, ik_document_free)

/* Valid until the next change. */
const IkProject *ik_document_get_project (const IkDocument *self);

/* Takes @edited, a changed copy of the project. @label names the edit, for Undo. Edits in a row
 * with the same @topic, unless that is NULL, are undone as one. */
void ik_document_commit (IkDocument *self, IkProject *edited, const char *label, const char *topic);

/* Makes the next edit a step of its own, whatever its topic. */
void ik_document_close_topic (IkDocument *self);

/* The label of the edit that a step back (-1) or forward (1) would cross; NULL if there is none. */
const char *ik_document_peek_history (const IkDocument *self, int direction);
void ik_document_travel (IkDocument *self, int direction);

/* Differs between any two states that would save differently. */
guint64 ik_document_get_revision (const IkDocument *self);

/* The result to show, which may be out of date; NULL if there has been none. */
IkResult *ik_document_get_result (const IkDocument *self, guint id, IkStage stage);
gboolean ik_document_is_current (const IkDocument *self, guint id, IkStage stage);
IkState ik_document_get_state (const IkDocument *self, guint id);

/* The data, perhaps out of date, that a node takes, or else those that it offers; may be NULL. */
const IkDataset *ik_document_get_data (const IkDocument *self, guint id);

/* What stops @id from being brought up to date, or NULL; @culprit gets the node where it arose. */
const GError *ik_document_find_error (const IkDocument *self, guint id, guint *culprit);
/* So that failed jobs are tried again. Readings are only ever started by the caller. */
void ik_document_forget_errors (IkDocument *self);

/* The first job on the way to bringing @id up to date; NULL if it is, or an error is in the way. */
IkJob *ik_document_plan (const IkDocument *self, guint id);

/* The job that applies only the first @n_steps of a node's steps; NULL until their inputs are
 * ready. */
IkJob *ik_document_plan_steps (const IkDocument *self, guint id, size_t n_steps);

/* Files the outcome of @job: its @result, or else its @error. */
void ik_document_finish (IkDocument *self, const IkJob *job, IkResult *result, const GError *error);

/* Runs jobs until @id is up to date. */
gboolean ik_document_update (IkDocument *self, guint id, IkProgress *progress, GError **error);

/* For results that come from a file. */
void ik_document_restore (IkDocument *self, guint id, IkStage stage, IkResult *result,
                          gboolean is_current);

/* A document of the same project that has only the data that were read. */
IkDocument *ik_document_copy_sources (const IkDocument *self);
