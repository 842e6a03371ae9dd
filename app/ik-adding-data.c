#include "config.h"

#include "ik-adding-data.h"

#include <glib/gi18n.h>

#include "ik-background.h"
#include "ik-dialogs.h"
#include "ik-node-actions.h"
#include "import/ik-log-loading.h"
#include "import/ik-mapping-settings.h"

#define MOST_TABLES_AT_ONCE 50
#define LARGEST_PASTE_MB 20
#define RETRY_MS 200

/* Files on their way into the project. */
typedef struct
{
  IkWindow *window;
  guint target;         /* the logs that they would join, or 0 */
  IkSettings *settings; /* of the target, or NULL */
  GStrv paths;
  GPtrArray *logs, *tables;
} Arrival;

static void
arrival_free (Arrival *self)
{
  g_object_unref (self->window);
  g_clear_pointer (&self->settings, ik_settings_free);
  g_strfreev (self->paths);
  g_ptr_array_unref (self->logs);
  g_ptr_array_unref (self->tables);
  g_free (self);
}

static gboolean
takes_logs (IkWorkspace *workspace, guint id)
{
  const IkResult *read =
      ik_document_get_result (ik_workspace_get_document (workspace), id, IK_STAGE_OWN);

  /* What was pasted is read instead of any files, so none can join it. */
  return read != NULL && read->dataset != NULL && read->dataset->corpus != NULL
         && ik_settings_get_text (ik_workspace_find (workspace, id)->settings, "pasted") == NULL;
}

/* The selected logs, or those of the selected analysis, or else the last. */
static guint
choose_target (IkWindow *window)
{
  IkWorkspace *workspace = ik_window_get_workspace (window);
  const GPtrArray *nodes = ik_document_get_project (ik_workspace_get_document (workspace))->nodes;
  const IkNode *selected = ik_window_get_selected (window);
  guint target = selected == NULL             ? 0
                 : ik_node_is_data (selected) ? selected->id
                                              : selected->source;

  for (size_t i = nodes->len; i > 0 && !takes_logs (workspace, target); i--)
    target = ((IkNode *) nodes->pdata[i - 1])->id;
  return takes_logs (workspace, target) ? target : 0;
}

static gboolean
sort_files (void *data, GError **error)
{
  Arrival *self = data;
  IkMapping mapping;
  gboolean maps = self->settings != NULL && ik_import_wants_mapping (self->settings)
                  && ik_import_get_mapping (self->settings, &mapping, NULL);

  for (char **path = self->paths; *path != NULL; path++)
    g_ptr_array_add (ik_path_holds_logs (*path, maps ? &mapping : NULL) ? self->logs : self->tables,
                     *path);
  /* Notes and pictures that come with logs are listed with them as skipped. */
  for (guint i = self->tables->len; i-- > 0;)
    if (i >= MOST_TABLES_AT_ONCE
        || (self->logs->len > 0
            && !ik_name_has_extension (self->tables->pdata[i], "csv|tsv|xlsx|xlsm|ods|sav|zsav")))
      g_ptr_array_add (self->logs, g_ptr_array_remove_index (self->tables, i));
  return TRUE;
}

static void
add_files (IkWindow *window, const char *const *paths)
{
  g_autofree char *title = ik_input_files_name (paths);

  ik_window_add_source (window, title, "input", paths);
}

static void
join_target (const Arrival *self, IkWorkspace *workspace)
{
  const IkNode *node = ik_workspace_find (workspace, self->target);
  g_autoptr (IkSettings) settings = ik_settings_copy (node->settings);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *message =
      g_strdup_printf (_ ("Adding new logs to “%s”. Ctrl+Z takes it back."), node->title);
  g_auto (GStrv) all = NULL;

  g_strv_builder_addv (builder, (const char **) ik_settings_get_list (settings, "input"));
  for (char **path = (char **) self->logs->pdata; *path != NULL; path++)
    if (!g_strv_contains (ik_settings_get_list (settings, "input"), *path))
      g_strv_builder_add (builder, *path);
  all = g_strv_builder_end (builder);
  ik_settings_set (settings, "input", (const char *const *) all, NULL);
  ik_settings_set (settings, "add", (const char *const *) self->logs->pdata, NULL);
  ik_workspace_revise_logs (workspace, self->target, settings, _ ("Add Logs"));
  ik_window_select (self->window, self->target);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.notify", "s", message);
}

static gboolean
place_files (void *data)
{
  Arrival *self = data;
  IkWorkspace *workspace = ik_window_get_workspace (self->window);

  /* The target is still taking in the files before these. */
  if (workspace != NULL && self->logs->len > 0
      && ik_workspace_get_progress (workspace, self->target) != NULL)
    return G_SOURCE_CONTINUE;
  for (size_t i = 0; workspace != NULL && i < self->tables->len; i++)
    add_files (self->window, (const char *[]){ self->tables->pdata[i], NULL });
  if (workspace != NULL && self->logs->len > 0 && takes_logs (workspace, self->target))
    join_target (self, workspace);
  else if (workspace != NULL && self->logs->len > 0)
    add_files (self->window, (const char *const *) self->logs->pdata);
  arrival_free (self);
  return G_SOURCE_REMOVE;
}

static void
on_sorted (void *arrival, const GError *error)
{
  if (place_files (arrival) == G_SOURCE_CONTINUE)
    g_timeout_add (RETRY_MS, place_files, arrival);
}

void
ik_window_add_data (IkWindow *window, const char *const *paths, gboolean apart)
{
  Arrival arrival = { NULL, apart ? 0 : choose_target (window) };

  if (paths[0] == NULL)
    return;
  arrival.window = g_object_ref (window);
  if (arrival.target != 0)
    arrival.settings = ik_settings_copy (
        ik_workspace_find (ik_window_get_workspace (window), arrival.target)->settings);
  arrival.paths = g_strdupv ((GStrv) paths);
  arrival.logs = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  arrival.tables = g_ptr_array_new ();
  ik_background (NULL, sort_files, on_sorted, g_memdup2 (&arrival, sizeof arrival));
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, void *data)
{
  g_autoptr (IkWindow) window = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  const char *text =
      value != NULL && G_VALUE_HOLDS_STRING (value) ? g_value_get_string (value) : NULL;
  g_autofree char *limit = g_strdup_printf (
      _ ("A pasted table may have %d MB. Save it as a file, and open that."), LARGEST_PASTE_MB);

  if (ik_window_get_workspace (window) == NULL)
    return;
  if (value != NULL && G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    ik_window_open_list (window, g_value_get_boxed (value));
  else if (text == NULL || strpbrk (text, "\n\r") == NULL || !g_utf8_validate (text, -1, NULL))
    ik_alert (GTK_WINDOW (window), _ ("No Table to Paste"),
              _ ("Copy the cells in a spreadsheet first, with their row of column names."));
  else if (strlen (text) > (size_t) LARGEST_PASTE_MB * 1000000)
    ik_alert (GTK_WINDOW (window), _ ("The Table Is Too Large"), limit);
  else
    ik_window_add_source (window, _ ("Pasted table"), "pasted", (const char *[]){ text, NULL });
}

void
ik_window_paste_data (IkWindow *window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  gboolean has_files =
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), GDK_TYPE_FILE_LIST);

  gdk_clipboard_read_value_async (clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref (window));
}
