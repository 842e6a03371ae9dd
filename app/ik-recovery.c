#include "config.h"

#include "ik-recovery.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "project/ik-project-file.h"

#define NOTE_SUFFIX ".origin"

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "interkey", "recovery", NULL);
}

static IkRecovery *
lock (const char *folder, const char *stem)
{
  IkRecovery *self = g_new0 (IkRecovery, 1);

  self->project_path = g_strconcat (folder, "/", stem, IK_PROJECT_SUFFIX, NULL);
  self->note_path = g_strconcat (folder, "/", stem, NOTE_SUFFIX, NULL);
  self->lock = g_open (self->note_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0)
    return self;
  ik_recovery_close (self, TRUE);
  return NULL;
}

IkRecovery *
ik_recovery_new (void)
{
  g_autofree char *folder = get_folder (), *stem = g_uuid_string_random ();

  /* Projects hold typed text. */
  return g_mkdir_with_parents (folder, 0700) == 0 ? lock (folder, stem) : NULL;
}

/* The note is the tag, a line break and the path. */
static void
read_note (IkRecovery *self)
{
  g_autofree char *text = NULL;
  const char *path =
      g_file_get_contents (self->note_path, &text, NULL, NULL) ? strchr (text, '\n') : NULL;

  self->original_tag = path != NULL ? g_strndup (text, path - text) : NULL;
  self->original_path = path != NULL ? g_strdup (path + 1) : NULL;
}

IkRecovery *
ik_recovery_adopt (void)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *stem = g_strndup (name, strcspn (name, "."));
      IkRecovery *self = g_str_has_suffix (name, NOTE_SUFFIX) ? lock (folder, stem) : NULL;

      if (self != NULL && g_file_test (self->project_path, G_FILE_TEST_EXISTS))
        {
          read_note (self);
          return self;
        }
      if (self != NULL)
        ik_recovery_close (self, FALSE);
    }
  return NULL;
}

/* In place, since a file that replaced the note would not have its lock. */
void
ik_recovery_note_original (IkRecovery *self, const char *path, const char *tag)
{
  g_autofree char *text =
      path != NULL ? g_strconcat (tag != NULL ? tag : "", "\n", path, NULL) : g_strdup ("");

  g_file_set_contents_full (self->note_path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

/* With any drafts that a crash in mid-write left beside it. */
static void
delete_files (const IkRecovery *self)
{
  g_autofree char *folder = g_path_get_dirname (self->project_path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_str_has_prefix (path, self->project_path))
        g_unlink (path);
    }
  g_unlink (self->note_path);
}

void
ik_recovery_close (IkRecovery *self, gboolean keep)
{
  if (!keep)
    delete_files (self);
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  g_free (self->project_path);
  g_free (self->note_path);
  g_free (self->original_path);
  g_free (self->original_tag);
  g_free (self);
}
