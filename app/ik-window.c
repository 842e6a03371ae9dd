#include "config.h"

#include "ik-window.h"

#include <glib/gi18n.h>

#include "ik-adding-data.h"
#include "ik-card-actions.h"
#include "ik-dialogs.h"
#include "ik-exporting.h"
#include "ik-node-actions.h"
#include "ik-node-alerts.h"
#include "ik-node-page.h"
#include "ik-project-files.h"
#include "ik-recent-list.h"
#include "ik-sidebar.h"
#include "project/ik-project-file.h"

#define TOAST_S 5

struct _IkWindow
{
  AdwApplicationWindow parent_instance;
  IkWorkspace *workspace;
  IkKeeper *keeper;
  GHashTable *page_of; /* by node; made when first selected */
  gboolean closes_after_save;

  AdwToastOverlay *toasts;
  AdwToast *toast;   /* while one shows */
  guint toast_timer; /* ours, so that each new message gets its full time */
  GtkStack *views, *pages;
  IkSidebar *sidebar;
  AdwWindowTitle *title;
  GtkWidget *export, *update_all, *recent_section;
  GtkListBox *recent;
  GMenu *analysis_section, *node_section;
};

G_DEFINE_FINAL_TYPE (IkWindow, ik_window, ADW_TYPE_APPLICATION_WINDOW)

IkWorkspace *
ik_window_get_workspace (IkWindow *self)
{
  return self->workspace;
}

IkKeeper *
ik_window_get_keeper (IkWindow *self)
{
  return self->keeper;
}

static const IkDocument *
get_document (IkWindow *self)
{
  return ik_workspace_get_document (self->workspace);
}

gboolean
ik_window_is_empty (IkWindow *self)
{
  return ik_document_get_project (get_document (self))->last_id == 0
         && ik_keeper_get_path (self->keeper) == NULL;
}

const IkNode *
ik_window_get_selected (IkWindow *self)
{
  return ik_workspace_find (self->workspace, ik_sidebar_get_selected (self->sidebar));
}

void
ik_window_select (IkWindow *self, guint id)
{
  ik_sidebar_select (self->sidebar, id);
}

static void
enable (IkWindow *self, const char *names, gboolean enabled)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (char **name = list; *name != NULL; name++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), *name)), enabled);
}

static gboolean
has_out_of_date (IkWindow *self)
{
  const GPtrArray *nodes = ik_document_get_project (get_document (self))->nodes;

  for (size_t i = 0; i < nodes->len; i++)
    {
      guint id = ((IkNode *) nodes->pdata[i])->id;

      if (ik_document_get_state (get_document (self), id) == IK_STATE_OUT_OF_DATE
          && !ik_workspace_is_queued (self->workspace, id)
          && !ik_workspace_is_updating (self->workspace, id))
        return TRUE;
    }
  return FALSE;
}

static void
update_actions (IkWindow *self, const IkNode *node)
{
  guint id = node != NULL ? node->id : 0;
  gboolean running = ik_workspace_get_progress (self->workspace, id) != NULL
                     || ik_workspace_is_queued (self->workspace, id);
  gboolean has_result =
      !running && ik_document_get_result (get_document (self), id, IK_STAGE_PREPARED) != NULL;

  enable (self, "rename duplicate move delete", node != NULL);
  enable (self, "run",
          node != NULL && !running
              && (node->source == 0
                  || !ik_document_is_current (get_document (self), id, IK_STAGE_PREPARED)));
  enable (self, "stop", running);
  enable (self, "export-workbook export-everything", has_result);
  enable (self, "new-analysis", ik_document_get_data (get_document (self), id) != NULL);
  enable (self, "undo", ik_document_peek_history (get_document (self), -1) != NULL);
  enable (self, "redo", ik_document_peek_history (get_document (self), 1) != NULL);
  enable (self, "save save-as share",
          !ik_window_is_empty (self) && !ik_keeper_is_saving (self->keeper));
  gtk_widget_set_sensitive (self->export, has_result);
  gtk_widget_set_visible (self->update_all, has_out_of_date (self));
}

static gboolean
drop_page_if_gone (void *id, void *page, void *data)
{
  IkWindow *self = data;

  if (self->workspace != NULL && ik_workspace_find (self->workspace, GPOINTER_TO_UINT (id)) != NULL)
    return FALSE;
  gtk_stack_remove (self->pages, page);
  return TRUE;
}

static void
show_selected (IkWindow *self)
{
  const IkNode *node = self->workspace != NULL ? ik_window_get_selected (self) : NULL;
  g_autofree char *name = NULL, *marked = NULL;

  if (self->workspace == NULL)
    return;
  name = ik_keeper_dup_name (self->keeper);
  marked = g_strconcat (ik_keeper_has_unsaved_work (self->keeper) ? "• " : "", name, NULL);
  if (node != NULL && !g_hash_table_contains (self->page_of, GUINT_TO_POINTER (node->id)))
    {
      GtkWidget *page = ik_node_page_new (self->workspace, node->id);

      g_hash_table_insert (self->page_of, GUINT_TO_POINTER (node->id), page);
      gtk_stack_add_child (self->pages, page);
    }
  if (node != NULL)
    gtk_stack_set_visible_child (self->pages,
                                 g_hash_table_lookup (self->page_of, GUINT_TO_POINTER (node->id)));
  g_hash_table_foreach_remove (self->page_of, drop_page_if_gone, self);
  gtk_stack_set_visible_child_name (self->views, node != NULL ? "work" : "welcome");
  adw_window_title_set_title (self->title, node != NULL ? node->title : "");
  adw_window_title_set_subtitle (self->title, marked);
  update_actions (self, node);
}

static void
on_changed (IkWindow *self)
{
  ik_sidebar_update (self->sidebar, self->workspace);
  show_selected (self);
  if (!self->closes_after_save || ik_keeper_is_saving (self->keeper))
    return;
  self->closes_after_save = FALSE;
  gtk_window_close (GTK_WINDOW (self));
}

static void
forget_toast (IkWindow *self)
{
  self->toast = NULL;
}

static gboolean
dismiss_toast (void *data)
{
  IkWindow *self = data;

  self->toast_timer = 0;
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  return G_SOURCE_REMOVE;
}

static void
notify (IkWindow *self, const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  if (self->workspace == NULL)
    return;
  g_clear_handle_id (&self->toast_timer, g_source_remove);
  self->toast_timer = g_timeout_add_seconds (TOAST_S, dismiss_toast, self);
  /* A queue of toasts would still be reporting edits long after they were undone. */
  if (self->toast != NULL)
    {
      adw_toast_set_title (self->toast, markup);
      return;
    }
  self->toast = g_object_new (ADW_TYPE_TOAST, "title", markup, "timeout", 0, NULL);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (forget_toast), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
on_autosave_failed (IkWindow *self, const char *cause)
{
  g_autofree char *message =
      g_strdup_printf (_ ("Unsaved work could not be kept for recovery. %s"), cause);

  notify (self, message);
}

static void
leave_project (IkWindow *self)
{
  if (self->workspace == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->workspace, self);
  g_signal_handlers_disconnect_by_data (self->keeper, self);
  ik_workspace_close (self->workspace);
  g_clear_object (&self->workspace);
  g_clear_object (&self->keeper);
  g_hash_table_foreach_remove (self->page_of, drop_page_if_gone, self);
}

/* The first analysis that has something to show or to run. */
static guint
choose_first_page (const IkDocument *document)
{
  g_autoptr (GPtrArray) nodes = ik_project_list (ik_document_get_project (document));

  for (size_t i = 0; i < nodes->len; i++)
    if (!ik_node_is_data (nodes->pdata[i]))
      return ((IkNode *) nodes->pdata[i])->id;
  return 0;
}

void
ik_window_show_project (IkWindow *self, IkDocument *document, const char *path, const char *tag,
                        IkRecovery *recovery)
{
  IkWorkspace *workspace = ik_workspace_new (document);

  leave_project (self);
  /* While the window has no workspace, selecting makes no page. */
  ik_sidebar_update (self->sidebar, workspace);
  ik_sidebar_select (self->sidebar, choose_first_page (document));
  self->workspace = workspace;
  self->keeper = ik_keeper_new (workspace, path, tag, recovery);
  g_signal_connect_swapped (workspace, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (workspace, "first-read", G_CALLBACK (ik_window_welcome_data), self);
  g_signal_connect_swapped (self->keeper, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->keeper, "autosave-failed", G_CALLBACK (on_autosave_failed), self);
  show_selected (self);
}

static void
open_paths (const char *const *paths, void *self)
{
  g_autoptr (GPtrArray) data = g_ptr_array_new ();

  for (; paths != NULL && *paths != NULL; paths++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*paths);

      if (ik_path_is_project (*paths))
        ik_open_project (self, file);
      else
        g_ptr_array_add (data, (char *) *paths);
    }
  g_ptr_array_add (data, NULL);
  ik_window_add_data (self, (const char *const *) data->pdata, FALSE);
}

static void
add_apart (const char *const *paths, void *self)
{
  if (paths != NULL)
    ik_window_add_data (self, paths, TRUE);
}

void
ik_window_open (IkWindow *self, GFile *const *files, size_t n_files)
{
  g_auto (GStrv) paths = ik_files_to_paths (files, n_files);

  if (g_strv_length (paths) < n_files)
    ik_alert (GTK_WINDOW (self), _ ("Not on This Computer"),
              _ ("Copy the files to a folder on this computer, and open them from there."));
  else
    open_paths ((const char *const *) paths, self);
}

void
ik_window_open_list (IkWindow *self, const GSList *files)
{
  g_autoptr (GPtrArray) array = g_ptr_array_new ();

  for (; files != NULL; files = files->next)
    g_ptr_array_add (array, files->data);
  ik_window_open (self, (GFile **) array->pdata, array->len);
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, IkWindow *self)
{
  ik_window_open_list (self, g_value_get_boxed (value));
  return TRUE;
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_choose_files (self, _ ("Open Logs, Tables or a Project"), TRUE, open_paths, self);
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_choose_folder (self, _ ("Open a Folder of Logs"), _ ("_Open"), open_paths, self);
}

static void
activate_open_apart (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_choose_folder (self, _ ("Open a Folder of Logs"), _ ("_Open"), add_apart, self);
}

static void
activate_paste (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_window_paste_data (self);
}

static void
activate_open_uri (GSimpleAction *action, GVariant *uri, void *self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  ik_open_project (self, file);
}

static void
activate_save (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_save_project (self, g_str_equal (g_action_get_name (G_ACTION (action)), "save-as"));
}

static void
activate_share (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_share_project (self);
}

static void
activate_show (GSimpleAction *action, GVariant *id, void *self)
{
  ik_window_select (self, g_variant_get_uint32 (id));
}

static void
activate_show_interval (GSimpleAction *action, GVariant *place, void *data)
{
  IkWindow *self = data;
  const IkDataset *logs;
  const char *session;
  double start_ms, duration_ms;
  guint id;

  g_variant_get (place, "(u&sdd)", &id, &session, &start_ms, &duration_ms);
  logs = ik_document_get_data (get_document (self), id);
  if (logs == NULL || !logs->from_logs)
    {
      gtk_widget_activate_action (
          data, "win.notify", "s",
          _ ("To see an interval in its text, click it in a fit of the logs themselves."));
      return;
    }
  ik_window_select (self, id);
  ik_node_page_show_interval (IK_NODE_PAGE (gtk_stack_get_visible_child (self->pages)), session,
                              start_ms, duration_ms);
}

static void
activate_run (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_node_page_run (IK_NODE_PAGE (gtk_stack_get_visible_child (IK_WINDOW (self)->pages)));
}

static void
activate_stop (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_workspace_stop (IK_WINDOW (self)->workspace, ik_window_get_selected (self)->id);
}

static void
activate_export (GSimpleAction *action, GVariant *parameter, void *self)
{
  g_autoptr (IkResult) result =
      ik_workspace_dup_for_export (IK_WINDOW (self)->workspace, ik_window_get_selected (self)->id);

  (g_str_equal (g_action_get_name (G_ACTION (action)), "export-workbook")
       ? ik_export_workbook
       : ik_export_everything) (self, result);
}

static void
activate_notify (GSimpleAction *action, GVariant *message, void *self)
{
  notify (self, g_variant_get_string (message, NULL));
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_show_about (self);
}

IkWindow *
ik_window_new (GtkApplication *application)
{
  return g_object_new (IK_TYPE_WINDOW, "application", application, NULL);
}

void
ik_window_discard (IkWindow *self)
{
  ik_keeper_close (self->keeper);
  leave_project (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
close_without_trials (const char *response, void *data)
{
  IkWindow *self = data;

  if (!g_str_equal (response, "discard"))
    return;
  /* Only a finished save shows whether there is anything left to ask about. */
  if (ik_keeper_is_saving (self->keeper))
    self->closes_after_save = TRUE;
  else if (ik_keeper_has_unsaved_work (self->keeper))
    ik_close_unsaved_project (self);
  else
    ik_window_discard (self);
}

static gboolean
has_trial (void *id, void *page, void *data)
{
  return ik_node_page_has_trial (page);
}

static gboolean
close_request (GtkWindow *window)
{
  static const IkResponse responses[] = { { "close", N_ ("_Cancel") },
                                          { "discard", N_ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                          { NULL } };
  IkWindow *self = IK_WINDOW (window);

  if (g_hash_table_find (self->page_of, has_trial, NULL) == NULL)
    close_without_trials ("discard", self);
  else
    ik_ask (window,
            &(IkQuestion){ _ ("Discard What Is Not Applied?"),
                           _ ("Rules or crops under Sessions become part of the project only when "
                              "you press Apply."),
                           responses },
            close_without_trials, self);
  return GDK_EVENT_STOP;
}

static void
dispose (GObject *object)
{
  IkWindow *self = IK_WINDOW (object);

  leave_project (self);

  g_clear_handle_id (&self->toast_timer, g_source_remove);
  g_clear_pointer (&self->page_of, g_hash_table_unref);
  G_OBJECT_CLASS (ik_window_parent_class)->dispose (object);
}

static void
ik_window_class_init (IkWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  GTK_WINDOW_CLASS (class)->close_request = close_request;
  g_type_ensure (IK_TYPE_SIDEBAR);
  /* Not the application's shortcuts, which would take these keys from an entry that is typed in. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.redo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste",
                                       NULL);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-window.ui");
  gtk_widget_class_bind_template_child (widget_class, IkWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, views);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, title);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, export);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, update_all);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, recent_section);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, recent);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, analysis_section);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, node_section);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
}

static void
ik_window_init (IkWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", activate_open },
    { "open-folder", activate_open_folder },
    { "open-apart", activate_open_apart },
    { "paste", activate_paste },
    { "open-uri", activate_open_uri, "s" },
    { "save", activate_save },
    { "save-as", activate_save },
    { "share", activate_share },
    { "show", activate_show, "u" },
    { "show-interval", activate_show_interval, "(usdd)" },
    { "run", activate_run },
    { "stop", activate_stop },
    { "export-workbook", activate_export },
    { "export-everything", activate_export },
    { "notify", activate_notify, "s" },
    { "about", activate_about },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_autoptr (GMenuModel) analyses = ik_analysis_menu_new ();

  self->page_of = g_hash_table_new (NULL, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  ik_window_add_node_actions (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_menu_append_section (self->analysis_section, _ ("New Analysis"), analyses);
  g_menu_append_section (self->node_section, NULL,
                         G_MENU_MODEL (gtk_application_get_menu_by_id (
                             GTK_APPLICATION (g_application_get_default ()), "node-menu")));
  gtk_widget_set_visible (self->recent_section, ik_recent_list_fill (self->recent));
  g_signal_connect (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (drop));
  ik_window_show_project (self, ik_document_new (ik_project_new ()), NULL, NULL, NULL);
}
