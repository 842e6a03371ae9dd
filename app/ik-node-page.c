#include "config.h"

#include "ik-node-page.h"

#include <glib/gi18n.h>

#include "ik-card-actions.h"
#include "ik-columns-view.h"
#include "ik-data-view.h"
#include "ik-dialogs.h"
#include "ik-import-editor.h"
#include "ik-node-alerts.h"
#include "ik-prose.h"
#include "ik-run-view.h"
#include "ik-sessions-tab.h"
#include "ik-sessions-view.h"
#include "ik-settings-form.h"
#include "ik-step-editor.h"
#include "ik-step-list.h"
#include "import/ik-mapping-settings.h"

#define SIDE_WIDTH 301

struct _IkNodePage
{
  AdwBin parent_instance;
  IkWorkspace *workspace;
  guint id;
  /* The form edits the draft. An analysis takes every edit at once, and data when they are read. */
  IkSettings *draft, *drafted_from;
  IkDataset *offered; /* whose columns the form shows */
  GStrv fits;         /* and whose fits */
  const char *browsed;
  gboolean showing;

  IkSettingsForm *form;
  GtkExpander *source, *notes_expander;
  GtkTextBuffer *notes;
  AdwBin *steps, *settings, *source_settings;
  GtkWidget *run, *longer, *analyse, *view_switcher, *reading_options, *side;
  AdwBin *sessions;
  gboolean is_revising; /* the logs, from their own view, which stays on show meanwhile */
  GtkStack *stack, *views;
  GtkBox *alerts, *about_data;
  AdwStatusPage *invitation;
  IkRunView *run_view;
  IkResultView *result_view;
  IkDataView *data_view;
  IkColumnsView *columns_view;
};

G_DEFINE_FINAL_TYPE (IkNodePage, ik_node_page, ADW_TYPE_BIN)

static const IkNode *
get_node (IkNodePage *self)
{
  return self->workspace != NULL ? ik_workspace_find (self->workspace, self->id) : NULL;
}

static const IkDocument *
get_document (IkNodePage *self)
{
  return ik_workspace_get_document (self->workspace);
}

/* The numbers and titles of the fits that this node could compare, in pairs. */
static GStrv
list_fits (IkNodePage *self)
{
  const IkProject *project = ik_document_get_project (get_document (self));
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  for (size_t i = 0; i < project->nodes->len && get_node (self)->kind->combine != NULL; i++)
    {
      const IkNode *fit = project->nodes->pdata[i];
      g_autofree char *number = g_strdup_printf ("%u", fit->id);
      g_autofree char *title =
          fit->kind == &ik_kind_fit ? ik_project_name_fit (project, fit) : NULL;

      if (title != NULL && !ik_project_depends_on (project, fit->id, self->id))
        g_strv_builder_add_many (pairs, number, title, NULL);
    }
  return g_strv_builder_end (pairs);
}

static void
show_form (IkNodePage *self)
{
  g_strfreev (self->fits);
  self->fits = list_fits (self);
  ik_settings_form_show (self->form, self->draft,
                         &(IkFormContext){ self->offered,
                                           .others = (const char *const *) self->fits,
                                           .applies = get_node (self)->kind->applies });
}

static void
follow_settings (IkNodePage *self, const IkNode *node)
{
  const IkResult *read = ik_document_get_result (get_document (self), self->id, IK_STAGE_OWN);
  const IkDataset *data = !ik_node_is_data (node)
                              ? ik_document_get_data (get_document (self), self->id)
                          : read != NULL ? read->dataset
                                         : NULL;
  IkSettings *former = self->draft;
  g_auto (GStrv) fits = list_fits (self);

  if (self->draft != NULL && data == self->offered
      && g_strv_equal ((const char *const *) fits, (const char *const *) self->fits)
      && ik_settings_equal (self->drafted_from, node->settings))
    return;
  g_clear_pointer (&self->drafted_from, ik_settings_free);
  g_clear_pointer (&self->offered, ik_dataset_unref);
  self->draft = ik_settings_copy (node->settings);
  self->drafted_from = ik_settings_copy (node->settings);
  self->offered = data != NULL ? ik_dataset_ref ((IkDataset *) data) : NULL;
  show_form (self);
  g_clear_pointer (&former, ik_settings_free);
}

static char *
dup_notes (IkNodePage *self)
{
  char *text;

  g_object_get (self->notes, "text", &text, NULL);
  return text;
}

static void
on_sessions_applied (IkSessionsView *view, IkSettings *settings, gboolean needs_files,
                     IkNodePage *self)
{
  ik_settings_reset (settings, "add");
  self->is_revising = !needs_files;
  if (needs_files)
    ik_workspace_read (self->workspace, self->id, settings);
  else
    ik_workspace_revise_logs (self->workspace, self->id, settings, _ ("Change Rules or Crop"));
}

gboolean
ik_node_page_has_trial (IkNodePage *self)
{
  GtkWidget *view = adw_bin_get_child (self->sessions);

  return IK_IS_SESSIONS_VIEW (view) && ik_sessions_view_has_trial (IK_SESSIONS_VIEW (view));
}

void
ik_node_page_show_interval (IkNodePage *self, const char *session, double start_ms,
                            double duration_ms)
{
  gtk_stack_set_visible_child_name (self->views, "sessions");
  if (IK_IS_SESSIONS_VIEW (adw_bin_get_child (self->sessions)))
    ik_sessions_view_show_interval (IK_SESSIONS_VIEW (adw_bin_get_child (self->sessions)), session,
                                    start_ms, duration_ms);
}

/* Each view is filled only while it shows, as a large table makes them dear. */
static void
show_outcome (IkNodePage *self, const IkNode *node)
{
  const IkDataset *data =
      ik_node_is_data (node) ? ik_document_get_data (get_document (self), self->id) : NULL;
  IkResult *result = ik_document_get_result (get_document (self), self->id, IK_STAGE_PREPARED);
  const char *view = gtk_widget_get_visible (self->view_switcher)
                         ? gtk_stack_get_visible_child_name (self->views)
                     : node->kind->is_simulation ? "report"
                                                 : "table";

  gboolean has_sessions = data != NULL && self->offered != NULL && self->offered->from_logs;
  gboolean is_wide =
      has_sessions && self->offered->corpus != NULL && g_str_equal (view, "sessions");

  view = data != NULL && (has_sessions || !g_str_equal (view, "sessions")) ? view : "report";
  gtk_stack_page_set_visible (gtk_stack_get_page (self->views, GTK_WIDGET (self->sessions)),
                              has_sessions);
  gtk_widget_set_visible (self->view_switcher, data != NULL);
  gtk_stack_set_visible_child_name (self->views, view);
  /* A session needs the whole width. The tabs stay where they were under the pointer. */
  gtk_widget_set_visible (self->side, !is_wide);
  gtk_widget_set_margin_start (self->view_switcher, is_wide ? SIDE_WIDTH : 0);
  if (g_str_equal (view, "table"))
    ik_data_view_set_table (self->data_view, data->table);
  else if (g_str_equal (view, "sessions"))
    ik_sessions_tab_fill (self->sessions, get_document (self), self->id,
                          G_CALLBACK (on_sessions_applied), self);
  else if (g_str_equal (view, "columns"))
    ik_columns_view_set_table (self->columns_view, data->table);
  else
    ik_result_view_set_result (
        self->result_view,
        result != NULL ? result
                       : ik_document_get_result (get_document (self), self->id, IK_STAGE_OWN));
}

/* Before a first run, the page says what was read, as that decides whether to run at all. */
static void
show_invitation (IkNodePage *self, const IkNode *node)
{
  const IkResult *about =
      ik_document_get_result (get_document (self), node->source, IK_STAGE_PREPARED);
  gboolean is_new = ik_document_get_state (get_document (self), self->id) == IK_STATE_NEW
                    && !ik_workspace_is_updating (self->workspace, self->id);
  gboolean is_queued = ik_workspace_is_queued (self->workspace, self->id);
  gboolean reads_files = node->source == 0 && !node->kind->is_simulation;

  ik_box_clear (self->about_data);
  if (about != NULL && is_new)
    ik_box_append_findings (self->about_data, about, "title-3");
  gtk_widget_set_visible (GTK_WIDGET (self->about_data), about != NULL && is_new);
  gtk_widget_set_visible (GTK_WIDGET (self->invitation), is_new && !is_queued);
  adw_status_page_set_title (self->invitation,
                             reads_files ? _ ("Nothing Was Read") : _ ("Ready to Run"));
  adw_status_page_set_description (
      self->invitation, reads_files ? _ ("Press Reload, under Source, to read the data.")
                                    : _ ("Check the settings on the left, then press Run."));
}

/* Logs of known formats leave nothing to choose, unless they are text that could also be a table.
 */
static gboolean
has_reading_options (IkNodePage *self, const IkNode *node)
{
  const IkCorpus *corpus = self->offered != NULL ? self->offered->corpus : NULL;
  gboolean has_tables = corpus == NULL;

  if (node->kind != &ik_kind_import)
    return FALSE;

  for (size_t i = 0; corpus != NULL && i < corpus->files->len && !has_tables; i++)
    has_tables = ik_name_has_extension (((IkLogFile *) corpus->files->pdata[i])->name,
                                        "csv|tsv|xlsx|xlsm|ods");
  return (has_tables || ik_import_wants_mapping (node->settings))
         && (ik_settings_get_text (node->settings, "input") != NULL
             || ik_settings_get_text (node->settings, "pasted") != NULL);
}

/* Settings for twice the draws of the present result; NULL if there are none. */
static IkSettings *
dup_longer_settings (IkNodePage *self, const IkNode *node)
{
  g_autoptr (IkSettings) settings = ik_settings_copy (node->settings);

  return node->kind->lengthen != NULL
                 && ik_document_is_current (get_document (self), self->id, IK_STAGE_OWN)
                 && node->kind->lengthen (
                     settings, ik_document_get_result (get_document (self), self->id, IK_STAGE_OWN))
             ? g_steal_pointer (&settings)
             : NULL;
}

static void
run_longer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkNodePage *self = IK_NODE_PAGE (widget);
  IkSettings *settings = dup_longer_settings (self, get_node (self));
  IkProject *project;

  if (settings == NULL)
    return;
  project = ik_workspace_edit (self->workspace);
  ik_settings_free (ik_project_find (project, self->id)->settings);
  ik_project_find (project, self->id)->settings = settings;
  ik_workspace_commit (self->workspace, project, _ ("Run Longer"), NULL);
  ik_workspace_run (self->workspace, self->id);
}

static gboolean
was_stopped (IkNodePage *self)
{
  guint culprit;

  return g_error_matches (ik_document_find_error (get_document (self), self->id, &culprit),
                          G_IO_ERROR, G_IO_ERROR_CLOSED);
}

static void
update (IkNodePage *self)
{
  g_autoptr (IkSettings) longer = NULL;
  const IkNode *node = get_node (self);
  g_autofree char *notes = NULL;
  IkProgress *progress;

  if (node == NULL || self->showing || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->showing = TRUE;
  progress = ik_workspace_get_progress (self->workspace, self->id);
  notes = dup_notes (self);
  follow_settings (self, node);
  if (!g_str_equal (notes, node->notes))
    gtk_text_buffer_set_text (self->notes, node->notes, -1);
  ik_run_view_watch (self->run_view, progress);
  ik_node_alerts_fill (self->alerts, self->workspace, self->id,
                       node->source == 0 && !ik_settings_equal (self->draft, node->settings));
  show_invitation (self, node);
  if (progress == NULL)
    show_outcome (self, node);
  longer = dup_longer_settings (self, node);
  gtk_widget_set_visible (self->longer, longer != NULL);
  gtk_widget_set_visible (self->run, longer == NULL
                                         && (ik_node_is_data (node)
                                                 ? node->kind->is_simulation
                                                 : !node->kind->is_quick || was_stopped (self)));
  self->is_revising &= progress != NULL;
  gtk_widget_set_sensitive (GTK_WIDGET (self->sessions), progress == NULL);
  gtk_widget_set_visible (self->reading_options, has_reading_options (self, node));
  gtk_stack_set_visible_child_name (self->stack,
                                    progress != NULL && !self->is_revising ? "run" : "outcome");
  self->showing = FALSE;
}

static gboolean
remake_form (void *data)
{
  if (get_node (data) != NULL)
    show_form (data);
  return G_SOURCE_REMOVE;
}

static void
on_form_changed (IkSettingsForm *form, const char *name, IkNodePage *self)
{
  g_autofree char *topic = g_strdup_printf ("%u %s", self->id, name);
  gboolean has_other_rows = FALSE;
  IkProject *project;
  IkNode *node;

  if (get_node (self) != NULL && get_node (self)->source == 0)
    update (self);
  if (get_node (self) == NULL || get_node (self)->source == 0)
    return;
  project = ik_workspace_edit (self->workspace);
  node = ik_project_find (project, self->id);
  for (const IkSetting *setting = node->kind->settings;
       setting->name != NULL && node->kind->applies != NULL; setting++)
    has_other_rows |=
        node->kind->applies (node->settings, setting) != node->kind->applies (self->draft, setting);
  ik_settings_free (node->settings);
  ik_settings_free (self->drafted_from);
  node->settings = ik_settings_copy (self->draft);
  self->drafted_from = ik_settings_copy (self->draft);
  ik_workspace_commit (self->workspace, project, _ ("Change Settings"), topic);
  /* The control that is still reporting would go with the form. */
  if (has_other_rows)
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, remake_form, g_object_ref (self), g_object_unref);
}

static void
on_notes_changed (GtkTextBuffer *buffer, IkNodePage *self)
{
  g_autofree char *topic = g_strdup_printf ("notes of %u", self->id);
  IkProject *project;

  if (self->showing || get_node (self) == NULL)
    return;
  project = ik_workspace_edit (self->workspace);
  g_free (ik_project_find (project, self->id)->notes);
  ik_project_find (project, self->id)->notes = dup_notes (self);
  ik_workspace_commit (self->workspace, project, _ ("Edit Notes"), topic);
}

void
ik_node_page_run (IkNodePage *self)
{
  if (get_node (self)->source == 0)
    ik_workspace_read (self->workspace, self->id,
                       self->draft != NULL ? self->draft : get_node (self)->settings);
  else
    ik_workspace_run (self->workspace, self->id);
}

static void
on_browsed (const char *const *paths, void *data)
{
  g_autoptr (IkNodePage) self = data;

  if (paths == NULL || get_node (self) == NULL
      || !ik_settings_set (self->draft, self->browsed, paths, NULL))
    return;
  if (g_str_equal (self->browsed, "input"))
    ik_settings_reset (self->draft, "pasted");
  show_form (self);
  on_form_changed (self->form, self->browsed, self);
  ik_node_page_run (self);
}

static void
on_browse (IkSettingsForm *form, const char *name, gboolean has_value, IkNodePage *self)
{
  const IkSetting *setting = ik_settings_find (self->draft, name);
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));

  self->browsed = setting->name;
  if (setting->type == IK_SETTING_FILE && has_value)
    on_browsed ((const char *[]){ NULL }, g_object_ref (self));
  else if (setting->type == IK_SETTING_FILES && (self->offered == NULL || self->offered->from_logs))
    ik_choose_folder (window, _ ("Open a Folder of Logs"), _ ("_Open"), on_browsed,
                      g_object_ref (self));
  else
    ik_choose_files (window, _ (setting->title), FALSE, on_browsed, g_object_ref (self));
}

/* A question is answered by a setting of this node, or by one of the reading that its data are
 * from. */
static void
answer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkNodePage *self = IK_NODE_PAGE (widget);
  const char *name, *value;
  g_autoptr (IkSettings) settings = NULL;
  guint id;

  g_variant_get (parameter, "(u&s&s)", &id, &name, &value);
  settings =
      id != self->id ? ik_settings_copy (ik_workspace_find (self->workspace, id)->settings) : NULL;
  ik_settings_parse (settings != NULL ? settings : self->draft, name, value, NULL);
  if (settings != NULL)
    ik_workspace_read (self->workspace, id, settings);
  else
    {
      show_form (self);
      on_form_changed (self->form, name, self);
    }
  if (settings == NULL || get_node (self)->source != 0)
    ik_node_page_run (self);
}

static void
open_reading_options (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkNodePage *self = IK_NODE_PAGE (widget);
  IkSettings *settings = ik_settings_copy (self->draft);

  if (g_str_equal (action, "page.read-as-events"))
    ik_settings_parse (settings, "read-as", "events", NULL);
  ik_import_editor_open (widget, self->workspace, self->id, settings);
}

static void
on_cell_activated (IkDataView *view, const IkColumn *column, guint row, IkNodePage *self)
{
  IkStep *step = ik_step_new (ik_step_kind_find ("correct"));
  g_autofree char *number = g_strdup_printf ("%u", row + 1);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  ik_settings_suggest (step->settings, "column", column->field.name);
  ik_settings_suggest (step->settings, "row", number);
  ik_settings_suggest (
      step->settings, "owner",
      ik_step_name_owner (ik_document_get_data (get_document (self), self->id)->table, row,
                          buffer));
  ik_settings_suggest (step->settings, "was", ik_column_spell (column, row, buffer));
  ik_settings_suggest (step->settings, "value", ik_column_spell (column, row, buffer));
  ik_step_editor_open (GTK_WIDGET (self), self->workspace, self->id, get_node (self)->steps->len,
                       step);
}

static void
on_type_activated (IkColumnsView *view, const char *column, IkNodePage *self)
{
  IkStep *step = ik_step_new (ik_step_kind_find ("type"));

  ik_settings_suggest (step->settings, "column", column);
  ik_step_editor_open (GTK_WIDGET (self), self->workspace, self->id, get_node (self)->steps->len,
                       step);
}

GtkWidget *
ik_node_page_new (IkWorkspace *workspace, guint id)
{
  IkNodePage *self = g_object_new (IK_TYPE_NODE_PAGE, NULL);
  const IkNode *node = ik_workspace_find (workspace, id);
  gboolean is_data = ik_node_is_data (node), has_settings = !is_data || node->kind->is_simulation;

  self->form = g_object_new (IK_TYPE_SETTINGS_FORM, NULL);
  adw_bin_set_child (has_settings ? self->settings : self->source_settings,
                     GTK_WIDGET (self->form));
  adw_bin_set_child (self->steps, is_data ? ik_step_list_new (workspace, id) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->steps), is_data);
  gtk_widget_set_visible (GTK_WIDGET (self->settings), has_settings);
  gtk_widget_set_visible (GTK_WIDGET (self->source), node->source == 0 && !has_settings);
  gtk_widget_set_visible (self->analyse, is_data && !node->kind->is_simulation);

  gtk_expander_set_expanded (self->notes_expander, *node->notes != '\0');
  ik_result_view_connect_cards (self->result_view, workspace, id);
  ik_result_view_link_sessions (self->result_view, node->kind == &ik_kind_fit ? node->source : 0);
  self->workspace = g_object_ref (workspace);
  self->id = id;
  g_signal_connect (self->form, "changed", G_CALLBACK (on_form_changed), self);
  g_signal_connect (self->form, "browse", G_CALLBACK (on_browse), self);
  g_signal_connect_object (workspace, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  IkNodePage *self = IK_NODE_PAGE (object);

  g_clear_object (&self->workspace);
  /* The form borrows the draft, so it goes first. */
  G_OBJECT_CLASS (ik_node_page_parent_class)->dispose (object);
  g_clear_pointer (&self->draft, ik_settings_free);
  g_clear_pointer (&self->drafted_from, ik_settings_free);
  g_clear_pointer (&self->offered, ik_dataset_unref);
  g_clear_pointer (&self->fits, g_strfreev);
}

static void
ik_node_page_class_init (IkNodePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  g_type_ensure (IK_TYPE_RUN_VIEW);
  g_type_ensure (IK_TYPE_RESULT_VIEW);
  g_type_ensure (IK_TYPE_DATA_VIEW);
  g_type_ensure (IK_TYPE_COLUMNS_VIEW);
  gtk_widget_class_install_action (widget_class, "page.run-longer", NULL, run_longer);
  gtk_widget_class_install_action (widget_class, "page.answer", "(uss)", answer);
  gtk_widget_class_install_action (widget_class, "page.reading-options", NULL,
                                   open_reading_options);
  gtk_widget_class_install_action (widget_class, "page.read-as-events", NULL, open_reading_options);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-node-page.ui");
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, source);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, notes_expander);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, notes);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, steps);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, settings);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, source_settings);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, run);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, longer);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, analyse);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, view_switcher);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, stack);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, views);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, alerts);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, about_data);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, invitation);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, run_view);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, result_view);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, data_view);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, columns_view);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, sessions);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, side);
  gtk_widget_class_bind_template_child (widget_class, IkNodePage, reading_options);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_notes_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_cell_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_type_activated);
}

static void
ik_node_page_init (IkNodePage *self)
{
  g_autoptr (GMenuModel) analyses = ik_analysis_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  ik_expander_hide_when_folded (self->source);
  ik_expander_hide_when_folded (self->notes_expander);
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (self->analyse), analyses);
}
