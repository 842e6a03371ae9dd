#include "config.h"

#include "ik-window.h"

#include <glib/gi18n.h>

#include "analyses/ik-input-files.h"
#include "base/ik-text.h"
#include "ik-analysis-page.h"
#include "ik-dialogs.h"
#include "ik-exporting.h"
#include "ik-sidebar-row.h"

struct _IkWindow
{
  AdwApplicationWindow parent_instance;
  AdwToastOverlay *toasts;
  GtkStack *views, *pages;
  GtkListBox *sidebar; /* each data set, followed by its analyses */
  AdwWindowTitle *title;
  GtkWidget *export;
};

G_DEFINE_FINAL_TYPE (IkWindow, ik_window, ADW_TYPE_APPLICATION_WINDOW)

/* NULL past the last. */
static IkAnalysis *
get_nth (IkWindow *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->sidebar, index);

  return row != NULL ? ik_sidebar_row_get_analysis (IK_SIDEBAR_ROW (row)) : NULL;
}

static IkAnalysis *
get_selected (IkWindow *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->sidebar);

  return row != NULL ? ik_sidebar_row_get_analysis (IK_SIDEBAR_ROW (row)) : NULL;
}

static IkAnalysis *
get_origin (IkAnalysis *analysis)
{
  return ik_analysis_get_source (analysis) != NULL ? ik_analysis_get_source (analysis) : analysis;
}

static void
enable (IkWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

static void
update (IkWindow *self)
{
  IkAnalysis *analysis = get_selected (self);
  IkAnalysis *source = analysis != NULL ? ik_analysis_get_source (analysis) : NULL;
  gboolean running = analysis != NULL && ik_analysis_get_state (analysis) == IK_STATE_RUNNING;
  gboolean has_result = analysis != NULL && !running && ik_analysis_get_result (analysis) != NULL;

  enable (self, "run", analysis != NULL && !running);
  enable (self, "stop", running);
  enable (self, "export-workbook", has_result);
  enable (self, "export-everything", has_result);
  enable (self, "new-analysis", analysis != NULL && ik_analysis_get_data (analysis) != NULL);
  enable (self, "remove", analysis != NULL);
  gtk_widget_set_sensitive (self->export, has_result);
  gtk_stack_set_visible_child_name (self->views, get_nth (self, 0) != NULL ? "work" : "welcome");
  adw_window_title_set_title (self->title,
                              analysis != NULL ? ik_analysis_get_title (analysis) : "");
  adw_window_title_set_subtitle (self->title, source != NULL ? ik_analysis_get_title (source) : "");
}

static void
on_row_selected (GtkListBox *sidebar, GtkListBoxRow *row, IkWindow *self)
{
  if (row != NULL)
    gtk_stack_set_visible_child (self->pages, ik_sidebar_row_get_page (IK_SIDEBAR_ROW (row)));
  update (self);
}

/* Makes an analysis with a title that none of its siblings has. */
static IkAnalysis *
make_analysis (IkWindow *self, const IkKind *kind, IkAnalysis *source, const char *wanted)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *title = NULL;

  for (int i = 0; get_nth (self, i) != NULL; i++)
    if (ik_analysis_get_source (get_nth (self, i)) == source)
      g_free (ik_text_make_unique (ik_analysis_get_title (get_nth (self, i)), taken));
  title = ik_text_make_unique (wanted, taken);
  return ik_analysis_new (kind, source, title);
}

static void
add (IkWindow *self, IkAnalysis *analysis, gboolean select)
{
  GtkWidget *page = ik_analysis_page_new (analysis);
  GtkWidget *row = ik_sidebar_row_new (analysis, page);
  int place = -1;

  for (int i = 0; get_nth (self, i) != NULL; i++)
    place = get_origin (get_nth (self, i)) == get_origin (analysis) ? i + 1 : place;
  gtk_stack_add_child (self->pages, page);
  gtk_list_box_insert (self->sidebar, row, place);
  g_signal_connect_object (analysis, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  if (select)
    gtk_list_box_select_row (self->sidebar, GTK_LIST_BOX_ROW (row));
}

static void
add_fit (IkWindow *self, IkAnalysis *source, gboolean select)
{
  g_autoptr (IkAnalysis) fit = make_analysis (self, &ik_kind_fit, source, _ (ik_kind_fit.title));

  add (self, fit, select);
}

static void
await_data (IkAnalysis *source, IkWindow *self)
{
  if (ik_analysis_get_data (source) == NULL)
    return;
  g_signal_handlers_disconnect_by_func (source, await_data, self);
  add_fit (self, source, get_selected (self) == source);
}

static void
add_source (IkWindow *self, IkAnalysis *source)
{
  ik_analysis_run (source);
  add (self, source, TRUE);
  g_signal_connect_object (source, "changed", G_CALLBACK (await_data), self, 0);
}

static void
open_paths (const char *const *paths, void *data)
{
  g_autofree char *title = NULL;
  g_autoptr (IkAnalysis) source = NULL;

  if (paths == NULL)
    return;
  title = ik_input_files_name (paths);
  source = make_analysis (data, &ik_kind_import, NULL, title);
  ik_settings_set (ik_analysis_get_settings (source), "input", paths, NULL);
  add_source (data, source);
}

void
ik_window_open (IkWindow *self, GFile *const *files, size_t n_files)
{
  g_auto (GStrv) paths = ik_files_to_paths (files, n_files);

  if (g_strv_length (paths) < n_files)
    ik_alert (GTK_WINDOW (self), _ ("Not on This Computer"),
              _ ("Copy the files to a folder on this computer, and open them from there."));
  else if (n_files > 0)
    open_paths ((const char *const *) paths, self);
}

void
ik_window_open_example (IkWindow *self)
{
  g_autoptr (IkAnalysis) source =
      make_analysis (self, &ik_kind_example, NULL, _ (ik_kind_example.title));

  add_source (self, source);
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, IkWindow *self)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_ptr_array_add (files, link->data);
  ik_window_open (self, (GFile **) files->pdata, files->len);
  return TRUE;
}

/* Data take their analyses with them. */
static void
remove_selected (gboolean confirmed, void *data)
{
  IkWindow *self = data;
  g_autoptr (IkAnalysis) removed = confirmed ? g_object_ref (get_selected (self)) : NULL;
  int place;

  if (!confirmed)
    return;
  place = gtk_list_box_row_get_index (gtk_list_box_get_selected_row (self->sidebar));
  gtk_list_box_unselect_all (self->sidebar);
  while (get_nth (self, place) != NULL
         && (get_nth (self, place) == removed || get_origin (get_nth (self, place)) == removed))
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->sidebar, place);

      g_signal_handlers_disconnect_by_data (get_nth (self, place), self);
      gtk_stack_remove (self->pages, ik_sidebar_row_get_page (IK_SIDEBAR_ROW (row)));
      gtk_list_box_remove (self->sidebar, GTK_WIDGET (row));
    }
  gtk_list_box_select_row (self->sidebar,
                           gtk_list_box_get_row_at_index (self->sidebar, MAX (place - 1, 0)));
  update (self);
}

static void
activate_remove (GSimpleAction *action, GVariant *parameter, void *self)
{
  g_autofree char *heading =
      g_strdup_printf (_ ("Remove “%s”?"), ik_analysis_get_title (get_selected (self)));

  ik_confirm (self, heading,
              _ ("Its results will be lost unless you have exported them. No file is deleted."),
              _ ("_Remove"), remove_selected, self);
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_choose_files (self, open_paths, self);
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_choose_folder (self, _ ("Open a Folder of Logs"), _ ("_Open"), open_paths, self);
}

static void
activate_new_analysis (GSimpleAction *action, GVariant *parameter, void *self)
{
  add_fit (self, get_origin (get_selected (self)), TRUE);
}

static void
activate_run (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_analysis_run (get_selected (self));
}

static void
activate_stop (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_analysis_stop (get_selected (self));
}

static void
activate_export_workbook (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_export_workbook (self, ik_analysis_get_result (get_selected (self)));
}

static void
activate_export_everything (GSimpleAction *action, GVariant *parameter, void *self)
{
  ik_export_everything (self, ik_analysis_get_result (get_selected (self)));
}

static void
activate_notify (GSimpleAction *action, GVariant *message, void *data)
{
  IkWindow *self = data;
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (message, NULL), -1);

  if (self->toasts != NULL)
    adw_toast_overlay_add_toast (self->toasts,
                                 g_object_new (ADW_TYPE_TOAST, "title", markup, "timeout", 3,
                                               "priority", ADW_TOAST_PRIORITY_HIGH, NULL));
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

static gboolean
close_request (GtkWindow *window)
{
  IkWindow *self = IK_WINDOW (window);

  g_signal_handlers_disconnect_by_data (self->sidebar, self);
  for (int i = 0; get_nth (self, i) != NULL; i++)
    {
      g_signal_handlers_disconnect_by_data (get_nth (self, i), self);
      ik_analysis_stop (get_nth (self, i));
    }
  return GTK_WINDOW_CLASS (ik_window_parent_class)->close_request (window);
}

static void
dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), IK_TYPE_WINDOW);
  G_OBJECT_CLASS (ik_window_parent_class)->dispose (object);
}

static void
ik_window_class_init (IkWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  GTK_WINDOW_CLASS (class)->close_request = close_request;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-window.ui");
  gtk_widget_class_bind_template_child (widget_class, IkWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, views);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, title);
  gtk_widget_class_bind_template_child (widget_class, IkWindow, export);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
ik_window_init (IkWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", activate_open },
    { "open-folder", activate_open_folder },
    { "new-analysis", activate_new_analysis },
    { "remove", activate_remove },
    { "run", activate_run },
    { "stop", activate_stop },
    { "export-workbook", activate_export_workbook },
    { "export-everything", activate_export_everything },
    { "notify", activate_notify, "s" },
    { "about", activate_about },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (drop));
  update (self);
}
