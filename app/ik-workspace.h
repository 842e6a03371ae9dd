#pragma once

#include "project/ik-document.h"

/* An open document, and the runs that keep it up to date. Steps and quick analyses run by
 * themselves after every change. Slow analyses wait to be asked, and then for their turn. Main
 * thread only.
 *
 * It emits "changed" whenever anything may have, and "first-read" (guint id) when new data are in,
 * a table has become logs, or logs have got a target.
 */
#define IK_TYPE_WORKSPACE (ik_workspace_get_type ())
G_DECLARE_FINAL_TYPE (IkWorkspace, ik_workspace, IK, WORKSPACE, GObject)

/* Takes @document. */
IkWorkspace *ik_workspace_new (IkDocument *document);
/* Stops every run, for good. */
void ik_workspace_close (IkWorkspace *self);

const IkDocument *ik_workspace_get_document (IkWorkspace *self);
/* Valid until the next change; NULL if there is none. */
const IkNode *ik_workspace_find (IkWorkspace *self, guint id);

/* An edit is a copy of the project, changed and committed; see ik_document_commit (). */
IkProject *ik_workspace_edit (IkWorkspace *self);
void ik_workspace_commit (IkWorkspace *self, IkProject *edited, const char *label,
                          const char *topic);
void ik_workspace_close_topic (IkWorkspace *self);
void ik_workspace_travel (IkWorkspace *self, int direction);

/* Reads a node's files, with @settings, which become its own if that succeeds. */
void ik_workspace_read (IkWorkspace *self, guint id, const IkSettings *settings);

/* The same, from the logs that the node holds: only the files of the setting "add" are read. */
void ik_workspace_revise_logs (IkWorkspace *self, guint id, const IkSettings *settings,
                               const char *label);
/* Queues whatever @id needs to be up to date. */
void ik_workspace_run (IkWorkspace *self, guint id);
void ik_workspace_stop (IkWorkspace *self, guint id);

/* Of the reading or slow analysis that is running for @id, or NULL. */
IkProgress *ik_workspace_get_progress (IkWorkspace *self, guint id);
gboolean ik_workspace_is_queued (IkWorkspace *self, guint id);
/* Whether it is being brought up to date without having been asked. */
gboolean ik_workspace_is_updating (IkWorkspace *self, guint id);
