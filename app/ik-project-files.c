#include "config.h"

#include "ik-project-files.h"

#include <glib/gi18n.h>

#include "ik-background.h"
#include "ik-dialogs.h"
#include "project/ik-project-file.h"
#include "project/ik-sharing.h"

/* One errand, as it passes from dialog to worker and back. Each step hands it on or frees it. */
typedef struct
{
  IkWindow *window;
  GFile *file;
  char *path, *tag;
  IkDocument *document;
  GPtrArray *damage;
  IkRecovery *recovery;
  gboolean closes, replaces_names;
} Errand;

static Errand *
errand_new (IkWindow *window)
{
  return g_memdup2 (&(Errand){ .window = g_object_ref (window),
                               .damage = g_ptr_array_new_with_free_func (g_free) },
                    sizeof (Errand));
}

static void
errand_free (Errand *errand)
{
  g_object_unref (errand->window);
  g_clear_object (&errand->file);
  g_free (errand->path);
  g_free (errand->tag);
  g_clear_pointer (&errand->document, ik_document_free);
  g_ptr_array_unref (errand->damage);
  if (errand->recovery != NULL)
    ik_recovery_close (errand->recovery, TRUE);
  g_free (errand);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Errand, errand_free)

/* NULL once it has closed. */
static GtkWindow *
get_window (const Errand *errand)
{
  return ik_window_get_keeper (errand->window) != NULL ? GTK_WINDOW (errand->window) : NULL;
}

static gboolean
read_project (void *data, GError **error)
{
  Errand *errand = data;

  if (errand->recovery == NULL && errand->path != NULL)
    errand->tag = ik_file_dup_tag (errand->path);
  errand->document = ik_document_open (errand->file, errand->damage, error);
  return errand->document != NULL;
}

static void
on_read (void *data, const GError *error)
{
  g_autoptr (Errand) errand = data;
  g_autofree char *name =
      errand->path != NULL ? g_filename_display_basename (errand->path) : g_strdup (_ ("Untitled"));
  g_autofree char *heading = g_strdup_printf (
      error != NULL ? _ ("“%s” Could Not Be Opened") : _ ("Part of “%s” Is Damaged"), name);
  g_autofree char *damage = NULL;
  IkWindow *window = errand->window;

  if (get_window (errand) == NULL)
    return;
  if (error != NULL)
    {
      ik_alert (GTK_WINDOW (window), heading, error->message);
      return;
    }
  if (!ik_window_is_empty (window))
    window = ik_window_new (gtk_window_get_application (GTK_WINDOW (window)));
  ik_window_show_project (window, g_steal_pointer (&errand->document), errand->path, errand->tag,
                          g_steal_pointer (&errand->recovery));
  gtk_window_present (GTK_WINDOW (window));
  g_ptr_array_add (errand->damage, NULL);
  damage = g_strjoinv ("\n", (GStrv) errand->damage->pdata);
  if (*damage != '\0')
    ik_alert (GTK_WINDOW (window), heading, damage);
}

void
ik_open_project (IkWindow *window, GFile *file)
{
  const char *path = g_file_peek_path (file);
  Errand *errand;

  for (GList *link = gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (window)));
       link != NULL; link = link->next)
    if (path != NULL && IK_IS_WINDOW (link->data)
        && g_strcmp0 (path, ik_keeper_get_path (ik_window_get_keeper (link->data))) == 0)
      {
        gtk_window_present (link->data);
        return;
      }
  errand = errand_new (window);
  errand->file = g_object_ref (file);
  errand->path = g_strdup (path);
  ik_background (NULL, read_project, on_read, errand);
}

static void
on_recovery_answered (const char *response, void *data)
{
  g_autoptr (Errand) errand = data;

  if (g_str_equal (response, "discard"))
    ik_recovery_close (g_steal_pointer (&errand->recovery), FALSE);
  if (g_str_equal (response, "close"))
    return;
  /* While this one is held, the next that a crash left comes up. */
  ik_offer_recovery (errand->window);
  if (errand->recovery == NULL)
    return;
  errand->file = g_file_new_for_path (errand->recovery->project_path);
  errand->path = g_strdup (errand->recovery->original_path);
  errand->tag = g_strdup (errand->recovery->original_tag);
  ik_background (NULL, read_project, on_read, g_steal_pointer (&errand));
}

void
ik_offer_recovery (IkWindow *window)
{
  static const IkResponse responses[] = { { "close", N_ ("_Later") },
                                          { "discard", N_ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                          { "recover", N_ ("_Recover"), ADW_RESPONSE_SUGGESTED },
                                          { NULL } };
  g_autoptr (Errand) errand = errand_new (window);
  g_autofree char *name = NULL, *body = NULL;

  errand->recovery = ik_recovery_adopt ();
  if (errand->recovery == NULL)
    return;
  name = errand->recovery->original_path != NULL
             ? g_filename_display_basename (errand->recovery->original_path)
             : g_strdup (_ ("Untitled"));
  body = g_strdup_printf (_ ("Interkey ended while “%s” had unsaved changes."), name);
  ik_ask (GTK_WINDOW (window), &(IkQuestion){ _ ("Recover Unsaved Work?"), body, responses },
          on_recovery_answered, g_steal_pointer (&errand));
}

static void
on_saved (const GError *error, void *data)
{
  g_autoptr (Errand) errand = data;
  g_autofree char *body =
      error != NULL ? g_strdup_printf (
          _ ("%s\n\nAn earlier version of the file is unharmed. Try Save As, in another place."),
          error->message)
                    : NULL;

  if (get_window (errand) == NULL)
    return;
  if (error != NULL)
    ik_alert (get_window (errand), _ ("The Project Was Not Saved"), body);
  else if (errand->closes)
    gtk_window_close (get_window (errand));
}

static void
on_save_path_chosen (const char *const *paths, void *data)
{
  g_autoptr (Errand) errand = data;
  IkKeeper *keeper = ik_window_get_keeper (errand->window);

  if (paths != NULL && keeper != NULL)
    ik_keeper_save (keeper, paths[0], on_saved, g_steal_pointer (&errand));
}

/* Takes @errand. */
static void
choose_path (Errand *errand, const char *title, const char *name_format, IkChosenFunc chosen)
{
  g_autofree char *stem = ik_keeper_dup_name (ik_window_get_keeper (errand->window));
  g_autofree char *name = g_strdup_printf (name_format, stem);
  GtkWindow *window = get_window (errand);

  ik_choose_new_file (window,
                      &(IkNewFile){ title, name, (const char *[]){ &IK_PROJECT_SUFFIX[1], NULL } },
                      chosen, errand);
}

static void
on_conflict_answered (const char *response, void *data)
{
  Errand *errand = data;

  if (g_str_equal (response, "save-as"))
    choose_path (errand, _ ("Save the Project"), "%s", on_save_path_chosen);
  else
    on_save_path_chosen (
        g_str_equal (response, "replace")
            ? (const char *[]){ ik_keeper_get_path (ik_window_get_keeper (errand->window)), NULL }
            : NULL,
        errand);
}

static void
save (Errand *errand, gboolean asks_for_name)
{
  static const IkResponse responses[] = { { "close", N_ ("_Cancel") },
                                          { "replace", N_ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                          { "save-as", N_ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
                                          { NULL } };
  IkKeeper *keeper = ik_window_get_keeper (errand->window);

  if (asks_for_name || ik_keeper_get_path (keeper) == NULL)
    on_conflict_answered ("save-as", errand);
  else if (ik_keeper_was_overtaken (keeper))
    ik_ask (get_window (errand),
            &(IkQuestion){ _ ("The File Has Changed"),
                           _ ("Something else has written to this project’s file since you opened "
                              "it. Replacing it loses those changes."),
                           responses },
            on_conflict_answered, errand);
  else
    on_conflict_answered ("replace", errand);
}

void
ik_save_project (IkWindow *window, gboolean asks_for_name)
{
  save (errand_new (window), asks_for_name);
}

static void
on_closing_answered (const char *response, void *data)
{
  g_autoptr (Errand) errand = data;

  errand->closes = TRUE;
  if (g_str_equal (response, "discard"))
    ik_window_discard (errand->window);
  else if (g_str_equal (response, "save"))
    save (g_steal_pointer (&errand), FALSE);
}

void
ik_close_unsaved_project (IkWindow *window)
{
  static const IkResponse responses[] = { { "close", N_ ("_Cancel") },
                                          { "discard", N_ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                          { "save", N_ ("_Save"), ADW_RESPONSE_SUGGESTED },
                                          { NULL } };

  ik_ask (GTK_WINDOW (window),
          &(IkQuestion){ _ ("Save Changes?"), _ ("This project has changes that are not saved."),
                         responses },
          on_closing_answered, errand_new (window));
}

static gboolean
write_shared (void *data, GError **error)
{
  const Errand *errand = data;
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (IkDocument) copy =
      ik_document_copy_for_sharing (errand->document, errand->replaces_names, progress, error);

  return copy != NULL && ik_document_save (copy, errand->path, error);
}

static void
on_shared (void *data, const GError *error)
{
  g_autoptr (Errand) errand = data;

  if (get_window (errand) != NULL && error != NULL)
    ik_alert (get_window (errand), _ ("The Copy Was Not Saved"), error->message);
  else if (get_window (errand) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (errand->window), "win.notify", "s",
                                _ ("The copy for sharing is saved"));
}

static void
on_share_path_chosen (const char *const *paths, void *data)
{
  g_autoptr (Errand) errand = data;
  g_autoptr (GFile) chosen = paths != NULL ? g_file_new_for_path (paths[0]) : NULL;

  if (paths == NULL || get_window (errand) == NULL)
    return;
  if (g_strcmp0 (g_file_peek_path (chosen),
                 ik_keeper_get_path (ik_window_get_keeper (errand->window)))
      == 0)
    {
      ik_alert (get_window (errand), _ ("The Copy Was Not Saved"),
                _ ("That is the project’s own file. Give the copy another name."));
      return;
    }
  errand->path = g_strdup (paths[0]);
  errand->document =
      ik_document_copy (ik_workspace_get_document (ik_window_get_workspace (errand->window)));
  gtk_widget_activate_action (GTK_WIDGET (errand->window), "win.notify", "s",
                              _ ("Running the analyses again for the copy…"));
  ik_background (NULL, write_shared, on_shared, g_steal_pointer (&errand));
}

static void
on_sharing_answered (const char *response, void *data)
{
  g_autoptr (Errand) errand = data;

  errand->replaces_names = g_str_equal (response, "replace");
  if (!g_str_equal (response, "close"))
    choose_path (g_steal_pointer (&errand), _ ("Save a Copy for Sharing"), _ ("%s (shared)"),
                 on_share_path_chosen);
}

void
ik_share_project (IkWindow *window)
{
  static const IkResponse responses[] = { { "close", N_ ("_Cancel") },
                                          { "keep", N_ ("_Keep Names") },
                                          { "replace", N_ ("_Replace Names"),
                                            ADW_RESPONSE_SUGGESTED },
                                          { NULL } };
  const char *body =
      _ ("The copy leaves out the logs’ typed text and file paths, and hides the columns that look "
         "like either.\n\nWriters and other identifiers can be replaced by numbers. The copy then "
         "holds only the prepared data and their analyses, without your steps, notes and "
         "titles.\n\nOther columns stay, so look through the copy before you send it.");

  ik_ask (GTK_WINDOW (window), &(IkQuestion){ _ ("Save a Copy for Sharing"), body, responses },
          on_sharing_answered, errand_new (window));
}
