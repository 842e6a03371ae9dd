#pragma once

#include "ik-recovery.h"
#include "ik-workspace.h"

/* Keeps a workspace on disk: in its file when asked, and for recovery a moment after each change.
 * It emits "changed" when its file, or whether that is up to date, may have, and "autosave-failed"
 * (const char *cause). */
#define IK_TYPE_KEEPER (ik_keeper_get_type ())
G_DECLARE_FINAL_TYPE (IkKeeper, ik_keeper, IK, KEEPER, GObject)

#define IK_PROJECT_MIME_TYPE "application/x-interkey"

/* @path, and the @tag that it had when it was read, are NULL for work without a file. With a
 * @recovery, which it takes, the workspace counts as unsaved. */
IkKeeper *ik_keeper_new (IkWorkspace *workspace, const char *path, const char *tag,
                         IkRecovery *recovery);
/* Drops what was kept for recovery. */
void ik_keeper_close (IkKeeper *self);

const char *ik_keeper_get_path (IkKeeper *self);
char *ik_keeper_dup_name (IkKeeper *self);
gboolean ik_keeper_has_unsaved_work (IkKeeper *self);
gboolean ik_keeper_is_saving (IkKeeper *self);
/* Whether something else has written to its file since it was read or saved. */
gboolean ik_keeper_was_overtaken (IkKeeper *self);

/* @error is NULL if it is saved. */
typedef void (*IkSavedFunc) (const GError *error, void *data);
void ik_keeper_save (IkKeeper *self, const char *path, IkSavedFunc saved, void *data);

/* Changes whenever the file does; NULL if there is none. Any thread. */
char *ik_file_dup_tag (const char *path);
