#pragma once

#include <glib.h>

/* Where unsaved work is kept in case of a crash: a project in the user's state folder, beside a
 * note of the file that it belongs to. Its owner locks the note, so one without a lock was left by
 * a crash. */
typedef struct
{
  char *project_path; /* of the kept project */
  char *note_path;
  int lock;
  char *original_path, *original_tag; /* as in the note; NULL for work that was never saved */
} IkRecovery;

/* NULL if the folder cannot be written. */
IkRecovery *ik_recovery_new (void);
/* Takes over one that a crash left; NULL if there is none. */
IkRecovery *ik_recovery_adopt (void);

void ik_recovery_note_original (IkRecovery *self, const char *path, const char *tag);

/* Lets go of it, and deletes it unless @keep. */
void ik_recovery_close (IkRecovery *self, gboolean keep);
