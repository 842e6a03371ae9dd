#include "config.h"

#include "ik-dialogs.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"

typedef struct
{
  IkAnsweredFunc answered;
  void *data;
} Reply;

static void
on_answered (AdwMessageDialog *dialog, const char *response, const Reply *reply)
{
  g_signal_handlers_disconnect_by_func (dialog, on_answered, (void *) reply);
  /* The answer may close the parent, which the dialog would then still point to. */
  gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
  if (reply->answered != NULL)
    reply->answered (response, reply->data);
}

void
ik_ask (GtkWindow *parent, const IkQuestion *question, IkAnsweredFunc answered, void *data)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, question->heading, question->body));
  Reply *reply = g_memdup2 (&(Reply){ answered, data }, sizeof (Reply));

  adw_message_dialog_set_default_response (dialog, "close");
  for (const IkResponse *response = question->responses; response->name != NULL; response++)
    {
      adw_message_dialog_add_response (dialog, response->name, _ (response->label));
      adw_message_dialog_set_response_appearance (dialog, response->name, response->appearance);
      if (response->appearance == ADW_RESPONSE_SUGGESTED)
        adw_message_dialog_set_default_response (dialog, response->name);
    }
  adw_message_dialog_set_extra_child (dialog, question->extra);
  g_object_set_data_full (G_OBJECT (dialog), "reply", reply, g_free);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answered), reply);
  gtk_window_present (GTK_WINDOW (dialog));
  if (question->extra != NULL)
    gtk_widget_grab_focus (question->extra);
}

void
ik_ask_to_replace (GtkWindow *parent, const char *existing, IkAnsweredFunc answered, void *data)
{
  static const IkResponse responses[] = { { "close", N_ ("_Cancel") },
                                          { "replace", N_ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                          { NULL } };
  g_autofree char *body =
      g_strdup_printf (_ ("The folder already holds %s. Its other files will stay."), existing);

  ik_ask (parent, &(IkQuestion){ _ ("Replace Files?"), body, responses }, answered, data);
}

void
ik_alert (GtkWindow *parent, const char *heading, const char *body)
{
  ik_ask (
      parent,
      &(IkQuestion){ heading, body, (const IkResponse[]){ { "close", N_ ("_Close") }, { NULL } } },
      NULL, NULL);
}

GStrv
ik_files_to_paths (GFile *const *files, size_t n_files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (size_t i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      g_strv_builder_add (paths, g_file_peek_path (files[i]));
  return g_strv_builder_end (paths);
}

typedef struct
{
  IkChosenFunc chosen;
  void *data;
  GStrv extensions; /* for a new file */
  GStrv paths;
} Choosing;

static void
finish_choosing (const char *response, void *data)
{
  g_autofree Choosing *choosing = data;

  choosing->chosen (choosing->paths[0] != NULL && g_str_equal (response, "replace")
                        ? (const char *const *) choosing->paths
                        : NULL,
                    choosing->data);
  g_strfreev (choosing->extensions);
  g_strfreev (choosing->paths);
}

/* Whether it made the name of a file that exists, about which the chooser could not have asked. */
static gboolean
add_extension (Choosing *choosing)
{
  g_autofree char *typed = g_steal_pointer (&choosing->paths[0]);
  g_autofree char *ending =
      g_ascii_strdown (strrchr (typed, '.') != NULL ? strrchr (typed, '.') + 1 : "", -1);
  gboolean has_one = g_strv_contains ((const char *const *) choosing->extensions, ending);

  choosing->paths[0] = g_strconcat (typed, has_one ? NULL : ".", choosing->extensions[0], NULL);
  return !has_one && g_file_test (choosing->paths[0], G_FILE_TEST_EXISTS);
}

static void
on_chosen (GtkNativeDialog *dialog, int response, Choosing *choosing)
{
  g_autoptr (GListModel) list = response == GTK_RESPONSE_ACCEPT
                                    ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog))
                                    : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; list != NULL && i < g_list_model_get_n_items (list); i++)
    g_ptr_array_add (files, g_list_model_get_item (list, i));
  choosing->paths = ik_files_to_paths ((GFile **) files->pdata, files->len);
  if (choosing->extensions != NULL && choosing->paths[0] != NULL && add_extension (choosing))
    {
      g_autofree char *name = g_filename_display_basename (choosing->paths[0]);
      g_autofree char *existing = ik_text_list ((const char *[]){ name }, 1);

      ik_ask_to_replace (gtk_native_dialog_get_transient_for (dialog), existing, finish_choosing,
                         choosing);
    }
  else
    finish_choosing ("replace", choosing);
  g_object_unref (dialog);
}

static void
show_chooser (GtkFileChooserNative *chooser, Choosing choosing)
{
  g_signal_connect (chooser, "response", G_CALLBACK (on_chosen),
                    g_memdup2 (&choosing, sizeof choosing));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
ik_choose_files (GtkWindow *parent, const char *title, gboolean several, IkChosenFunc chosen,
                 void *data)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), several);
  show_chooser (chooser, (Choosing){ chosen, data });
}

void
ik_choose_folder (GtkWindow *parent, const char *title, const char *accept, IkChosenFunc chosen,
                  void *data)
{
  show_chooser (gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                             accept, NULL),
                (Choosing){ chosen, data });
}

void
ik_choose_new_file (GtkWindow *parent, const IkNewFile *file, IkChosenFunc chosen, void *data)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (file->title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  g_autofree char *stem = ik_text_to_file_name (file->stem);
  g_autofree char *name = g_strconcat (stem, ".", file->extensions[0], NULL);

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  show_chooser (chooser, (Choosing){ chosen, data, g_strdupv ((GStrv) file->extensions) });
}

void
ik_show_about (GtkWindow *parent)
{
  adw_show_about_window (parent, "application-name", "Interkey", "application-icon", APP_ID,
                         "version", PACKAGE_VERSION, "comments",
                         _ ("From keystroke logs to the tables and figures of a paper."),
                         "license-type", GTK_LICENSE_GPL_3_0, NULL);
}
