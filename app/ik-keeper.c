#include "config.h"

#include "ik-keeper.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "ik-background.h"
#include "project/ik-project-file.h"

#define AUTOSAVE_DELAY_MS 2000
/* A large project waits this many times as long as its last autosave took. */
#define AUTOSAVE_REST_FACTOR 20
#define NO_REVISION G_MAXUINT64

struct _IkKeeper
{
  GObject parent_instance;
  IkWorkspace *workspace;
  char *path, *tag;
  guint64 saved_revision, kept_revision;
  IkRecovery *recovery;
  guint timer, delay_ms;
  gboolean saving, keeping, closed;
};

G_DEFINE_FINAL_TYPE (IkKeeper, ik_keeper, G_TYPE_OBJECT)

/* One writing of a snapshot. */
typedef struct
{
  IkKeeper *keeper;
  IkDocument *snapshot;
  guint64 revision;
  char *path;
  gint64 started_us;
  IkSavedFunc saved;
  void *data;
} Save;

static guint64
get_revision (IkKeeper *self)
{
  return ik_document_get_revision (ik_workspace_get_document (self->workspace));
}

static gboolean
write_snapshot (void *data, GError **error)
{
  Save *save = data;
  g_autoptr (IkDocument) snapshot = g_steal_pointer (&save->snapshot);

  return ik_document_save (snapshot, save->path, error);
}

static void
start (IkKeeper *self, const char *path, IkBackgroundDone done, IkSavedFunc saved, void *data)
{
  Save save = { self,
                ik_document_copy (ik_workspace_get_document (self->workspace)),
                get_revision (self),
                g_strdup (path),
                g_get_monotonic_time (),
                saved,
                data };

  ik_background (self, write_snapshot, done, g_memdup2 (&save, sizeof save));
}

static void review (IkKeeper *self);

static void
on_kept (void *data, const GError *error)
{
  g_autofree Save *save = data;
  IkKeeper *self = save->keeper;
  gint64 rest_ms = AUTOSAVE_REST_FACTOR * (g_get_monotonic_time () - save->started_us) / 1000;

  g_free (save->path);
  self->keeping = FALSE;
  self->delay_ms = MAX (AUTOSAVE_DELAY_MS, rest_ms);
  /* After a failure too: the next change tries again. */
  self->kept_revision = save->revision;
  if (error != NULL && !self->closed)
    g_signal_emit_by_name (self, "autosave-failed", error->message);
  review (self);
}

static gboolean
keep (void *data)
{
  IkKeeper *self = data;

  self->timer = 0;
  self->recovery = self->recovery != NULL ? self->recovery : ik_recovery_new ();
  if (self->recovery == NULL)
    {
      g_signal_emit_by_name (self, "autosave-failed", _ ("Its folder cannot be written to."));
      return G_SOURCE_REMOVE;
    }
  self->keeping = TRUE;
  ik_recovery_note_original (self->recovery, self->path, self->tag);
  start (self, self->recovery->project_path, on_kept, NULL, NULL);
  return G_SOURCE_REMOVE;
}

/* Brings what is kept for recovery in line with what is unsaved. */
static void
review (IkKeeper *self)
{
  if (self->closed || !ik_keeper_has_unsaved_work (self))
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      self->kept_revision = NO_REVISION;
      if (self->recovery != NULL && !self->keeping)
        ik_recovery_close (g_steal_pointer (&self->recovery), FALSE);
    }
  else if (self->timer == 0 && !self->keeping && self->kept_revision != get_revision (self))
    self->timer = g_timeout_add (self->delay_ms, keep, self);
}

static void
remember (const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  if (uri != NULL)
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri,
                                 &(GtkRecentData){ .mime_type = (char *) IK_PROJECT_MIME_TYPE,
                                                   .app_name = (char *) "Interkey",
                                                   .app_exec = (char *) "interkey %u" });
}

static void
on_saved (void *data, const GError *error)
{
  g_autofree Save *save = data;
  g_autofree char *path = save->path;
  IkKeeper *self = save->keeper;

  self->saving = FALSE;
  if (error == NULL)
    {
      g_free (self->path);
      g_free (self->tag);
      self->path = g_strdup (path);
      self->tag = ik_file_dup_tag (path);
      self->saved_revision = save->revision;
      self->kept_revision = NO_REVISION;
      remember (path);
    }
  review (self);
  g_signal_emit_by_name (self, "changed");
  save->saved (error, save->data);
}

void
ik_keeper_save (IkKeeper *self, const char *path, IkSavedFunc saved, void *data)
{
  /* So that Undo can return to what was saved. */
  ik_workspace_close_topic (self->workspace);
  self->saving = TRUE;
  start (self, path, on_saved, saved, data);
  g_signal_emit_by_name (self, "changed");
}

IkKeeper *
ik_keeper_new (IkWorkspace *workspace, const char *path, const char *tag, IkRecovery *recovery)
{
  IkKeeper *self = g_object_new (IK_TYPE_KEEPER, NULL);

  self->workspace = g_object_ref (workspace);
  self->path = g_strdup (path);
  self->tag = g_strdup (tag);
  self->recovery = recovery;
  self->saved_revision = recovery != NULL ? NO_REVISION : get_revision (self);
  self->kept_revision = get_revision (self);
  self->delay_ms = AUTOSAVE_DELAY_MS;
  if (path != NULL)
    remember (path);
  g_signal_connect_object (workspace, "changed", G_CALLBACK (review), self, G_CONNECT_SWAPPED);
  return self;
}

void
ik_keeper_close (IkKeeper *self)
{
  self->closed = TRUE;
  review (self);
}

const char *
ik_keeper_get_path (IkKeeper *self)
{
  return self->path;
}

char *
ik_keeper_dup_name (IkKeeper *self)
{
  char *name =
      self->path != NULL ? g_filename_display_basename (self->path) : g_strdup (_ ("Untitled"));

  if (ik_path_is_project (name))
    name[strlen (name) - strlen (IK_PROJECT_SUFFIX)] = '\0';
  return name;
}

/* Data that could not be read are nothing to lose. */
gboolean
ik_keeper_has_unsaved_work (IkKeeper *self)
{
  const IkDocument *document = ik_workspace_get_document (self->workspace);
  const GPtrArray *nodes = ik_document_get_project (document)->nodes;
  gboolean has_content = self->path != NULL;

  for (size_t i = 0; i < nodes->len; i++)
    has_content |= ik_document_get_data (document, ((IkNode *) nodes->pdata[i])->id) != NULL;
  return has_content && get_revision (self) != self->saved_revision;
}

gboolean
ik_keeper_is_saving (IkKeeper *self)
{
  return self->saving;
}

char *
ik_file_dup_tag (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                                         g_file_info_get_size (info))
                      : NULL;
}

gboolean
ik_keeper_was_overtaken (IkKeeper *self)
{
  g_autofree char *tag = self->path != NULL ? ik_file_dup_tag (self->path) : NULL;

  return tag != NULL && g_strcmp0 (tag, self->tag) != 0;
}

static void
finalize (GObject *object)
{
  IkKeeper *self = IK_KEEPER (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->recovery != NULL)
    ik_recovery_close (self->recovery, TRUE);
  g_object_unref (self->workspace);
  g_free (self->path);
  g_free (self->tag);
  G_OBJECT_CLASS (ik_keeper_parent_class)->finalize (object);
}

static void
ik_keeper_class_init (IkKeeperClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  g_signal_new ("changed", IK_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("autosave-failed", IK_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
ik_keeper_init (IkKeeper *self)
{
}
