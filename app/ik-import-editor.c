#include "config.h"

#include "ik-import-editor.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "export/ik-output.h"
#include "ik-background.h"
#include "ik-dialogs.h"
#include "ik-prose.h"
#include "ik-settings-form.h"
#include "ik-table-view.h"
#include "import/ik-import-preview.h"
#include "import/ik-mapping-settings.h"
#include "table/ik-reshape.h"

#define PREVIEW_ROWS 40
#define PREVIEW_COLUMNS 12
#define PREVIEW_CHARS 160

struct _IkImportEditor
{
  AdwWindow parent_instance;
  IkWorkspace *workspace; /* NULL once closed */
  guint id;
  IkSettings *settings;
  gboolean busy, stale, applies_next;
  gboolean has_layout_form, needs_mapping_form;

  AdwWindowTitle *title;
  IkSettingsForm *layout_form, *mapping_form;
  GtkWidget *apply, *mapping;
  GtkBox *findings;
  GtkScrolledWindow *preview;
};

G_DEFINE_FINAL_TYPE (IkImportEditor, ik_import_editor, ADW_TYPE_WINDOW)

typedef struct
{
  IkImportEditor *editor;
  IkSettings *settings;
  IkImportPreview *preview;
} Trial;

static void
on_apply (IkImportEditor *self)
{
  /* What was typed last has yet to be tried. */
  self->applies_next = self->busy;
  if (self->busy || self->workspace == NULL
      || ik_workspace_find (self->workspace, self->id) == NULL)
    return;
  ik_workspace_read (self->workspace, self->id, self->settings);
  gtk_window_close (GTK_WINDOW (self));
}

static void
adopt_guesses (IkImportEditor *self, const IkSettings *guessed)
{
  for (const IkSetting *setting = ik_import_settings; setting->name != NULL; setting++)
    if (setting->flags & IK_SETTING_OF_MAPPING && !ik_settings_is_open (guessed, setting->name))
      ik_settings_set (self->settings, setting->name, ik_settings_get_list (guessed, setting->name),
                       NULL);
}

/* A form that is being typed in is left alone. */
static void
show_forms (IkImportEditor *self, const IkImportPreview *preview, const IkSettings *tried)
{
  IkDataset columns = { preview->table };
  gboolean maps = ik_import_wants_mapping (self->settings);

  if (!self->has_layout_form)
    ik_settings_form_show (self->layout_form, self->settings,
                           &(IkFormContext){ .only = IK_SETTING_OF_LAYOUT,
                                             .sheets = (const char *const *) preview->sheets });
  self->has_layout_form = TRUE;
  gtk_widget_set_visible (self->mapping, maps);
  if (!maps || !self->needs_mapping_form)
    return;
  self->needs_mapping_form = FALSE;
  adopt_guesses (self, tried);
  ik_settings_form_show (self->mapping_form, self->settings,
                         &(IkFormContext){ &columns, .only = IK_SETTING_OF_MAPPING });
}

static void
show_preview (IkImportEditor *self, const IkImportPreview *preview)
{
  IkTable *table = preview->events != NULL ? preview->events : preview->table;
  g_autoptr (GArray) rows =
      table != NULL ? ik_rows_new_all (MIN (ik_table_get_n_rows (table), PREVIEW_ROWS)) : NULL;
  GtkColumnView *grid =
      table != NULL ? ik_grid_new (table, 0, PREVIEW_COLUMNS, _ ("Preview")) : NULL;

  adw_window_title_set_subtitle (self->title, preview->report->title);
  ik_box_clear (self->findings);
  ik_box_append_findings (self->findings, preview->report, "heading");
  if (preview->error != NULL)
    gtk_box_append (self->findings, GTK_WIDGET (ik_notice_new (preview->error->message, "error")));
  if (preview->text != NULL)
    {
      g_autofree char *start = ik_text_shorten (preview->text, PREVIEW_CHARS);
      g_autofree char *line = g_strdup_printf (_ ("The first text starts: %s"), start);

      gtk_box_append (self->findings, ik_paragraph_new (line, NULL));
    }
  if (grid != NULL)
    ik_grid_set_rows (grid, rows);
  gtk_scrolled_window_set_child (self->preview, GTK_WIDGET (grid));
  gtk_widget_set_sensitive (self->apply, preview->error == NULL);
}

static gboolean
try_reading (void *data, GError **error)
{
  Trial *trial = data;

  trial->preview = ik_import_preview_new (trial->settings);
  return TRUE;
}

static void start_trial (IkImportEditor *self);

static void
on_tried (void *data, const GError *error)
{
  g_autofree Trial *trial = data;
  g_autoptr (IkSettings) tried = trial->settings;
  g_autoptr (IkImportPreview) preview = trial->preview;
  IkImportEditor *self = trial->editor;

  self->busy = FALSE;
  if (self->workspace != NULL && self->stale)
    start_trial (self);
  if (self->workspace == NULL || self->busy)
    return;
  show_forms (self, preview, tried);
  show_preview (self, preview);
  if (self->applies_next && preview->error == NULL)
    on_apply (self);
  self->applies_next = FALSE;
}

static void
start_trial (IkImportEditor *self)
{
  self->stale = self->busy;
  if (self->busy || self->workspace == NULL)
    return;
  self->busy = TRUE;
  ik_background (self, try_reading, on_tried,
                 g_memdup2 (&(Trial){ self, ik_settings_copy (self->settings) }, sizeof (Trial)));
}

static void
on_layout_changed (IkImportEditor *self)
{
  self->needs_mapping_form = TRUE;
  start_trial (self);
}

static void
on_mapping_chosen (const char *const *paths, void *data)
{
  g_autoptr (IkImportEditor) self = data;
  g_autoptr (IkSettings) loaded = ik_settings_copy (self->settings);
  g_autoptr (GError) error = NULL;

  if (paths == NULL || self->workspace == NULL)
    return;
  if (!ik_mapping_load (loaded, paths[0], TRUE, &error))
    {
      ik_alert (GTK_WINDOW (self), _ ("The Mapping Was Not Loaded"), error->message);
      return;
    }
  adopt_guesses (self, loaded);
  on_layout_changed (self);
}

static void
on_load (IkImportEditor *self)
{
  ik_choose_files (GTK_WINDOW (self), _ ("Load a Mapping"), FALSE, on_mapping_chosen,
                   g_object_ref (self));
}

static void
on_path_chosen (const char *const *paths, void *data)
{
  g_autoptr (IkImportEditor) self = data;
  g_autofree char *text = ik_mapping_to_text (self->settings);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GError) error = NULL;

  if (paths != NULL && !ik_write_file (paths[0], bytes, &error) && self->workspace != NULL)
    ik_alert (GTK_WINDOW (self), _ ("The Mapping Was Not Saved"), error->message);
}

static void
on_save (IkImportEditor *self)
{
  ik_choose_new_file (
      GTK_WINDOW (self),
      &(IkNewFile){ _ ("Save the Mapping"), "mapping", (const char *[]){ "txt", NULL } },
      on_path_chosen, g_object_ref (self));
}

void
ik_import_editor_open (GtkWidget *parent, IkWorkspace *workspace, guint id, IkSettings *settings)
{
  IkImportEditor *self =
      g_object_new (IK_TYPE_IMPORT_EDITOR, "transient-for", gtk_widget_get_root (parent), NULL);

  self->workspace = g_object_ref (workspace);
  self->id = id;
  self->settings = settings;
  on_layout_changed (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
unrealize (GtkWidget *widget)
{
  g_clear_object (&IK_IMPORT_EDITOR (widget)->workspace);
  GTK_WIDGET_CLASS (ik_import_editor_parent_class)->unrealize (widget);
}

static void
finalize (GObject *object)
{
  ik_settings_free (IK_IMPORT_EDITOR (object)->settings);
  G_OBJECT_CLASS (ik_import_editor_parent_class)->finalize (object);
}

static void
ik_import_editor_class_init (IkImportEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->unrealize = unrealize;
  g_type_ensure (IK_TYPE_SETTINGS_FORM);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-import-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, title);
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, layout_form);
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, mapping_form);
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, apply);
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, mapping);
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, findings);
  gtk_widget_class_bind_template_child (widget_class, IkImportEditor, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_layout_changed);
  gtk_widget_class_bind_template_callback (widget_class, start_trial);
  gtk_widget_class_bind_template_callback (widget_class, on_load);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
}

static void
ik_import_editor_init (IkImportEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
