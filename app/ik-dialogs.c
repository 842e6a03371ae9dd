#include "config.h"

#include "ik-dialogs.h"

#include <glib/gi18n.h>

typedef struct
{
  IkChosenFunc chosen;
  IkConfirmedFunc confirmed;
  void *data;
} Reply;

static void
connect_reply (void *dialog, GCallback handler, Reply reply)
{
  Reply *kept = g_memdup2 (&reply, sizeof reply);

  g_object_set_data_full (dialog, "reply", kept, g_free);
  g_signal_connect (dialog, "response", handler, kept);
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

static void
on_chosen (GtkNativeDialog *dialog, int response, const Reply *reply)
{
  g_autoptr (GListModel) list = response == GTK_RESPONSE_ACCEPT
                                    ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog))
                                    : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; list != NULL && i < g_list_model_get_n_items (list); i++)
    g_ptr_array_add (files, g_list_model_get_item (list, i));
  paths = ik_files_to_paths ((GFile **) files->pdata, files->len);
  reply->chosen (paths[0] != NULL ? (const char *const *) paths : NULL, reply->data);
  g_object_unref (dialog);
}

static void
show_chooser (GtkFileChooserNative *chooser, IkChosenFunc chosen, void *data)
{
  connect_reply (chooser, G_CALLBACK (on_chosen), (Reply){ .chosen = chosen, .data = data });
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
ik_choose_files (GtkWindow *parent, IkChosenFunc chosen, void *data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ ("Open Logs or a Table"), parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), TRUE);
  show_chooser (chooser, chosen, data);
}

void
ik_choose_folder (GtkWindow *parent, const char *title, const char *accept, IkChosenFunc chosen,
                  void *data)
{
  show_chooser (gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                             accept, NULL),
                chosen, data);
}

void
ik_choose_new_file (GtkWindow *parent, const char *name, IkChosenFunc chosen, void *data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ ("Export"), parent, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  show_chooser (chooser, chosen, data);
}

static void
on_answered (AdwMessageDialog *dialog, const char *response, const Reply *reply)
{
  g_signal_handlers_disconnect_by_func (dialog, on_answered, (void *) reply);
  reply->confirmed (g_str_equal (response, "confirm"), reply->data);
}

void
ik_confirm (GtkWindow *parent, const char *heading, const char *body, const char *verb,
            IkConfirmedFunc confirmed, void *data)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "confirm", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "confirm", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  connect_reply (dialog, G_CALLBACK (on_answered), (Reply){ .confirmed = confirmed, .data = data });
  gtk_window_present (GTK_WINDOW (dialog));
}

void
ik_alert (GtkWindow *parent, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
ik_show_about (GtkWindow *parent)
{
  adw_show_about_window (parent, "application-name", "Interkey", "application-icon", APP_ID,
                         "version", PACKAGE_VERSION, "comments",
                         _ ("From keystroke logs to the tables and figures of a paper."),
                         "license-type", GTK_LICENSE_GPL_3_0, NULL);
}
