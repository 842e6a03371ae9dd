#include "config.h"

#include "ik-step-editor.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "ik-background.h"
#include "ik-prose.h"
#include "ik-settings-form.h"
#include "ik-table-view.h"
#include "table/ik-reshape.h"

#define PREVIEW_ROWS 30
#define PREVIEW_COLUMNS 12
#define LEADING_COLUMNS 3

struct _IkStepEditor
{
  AdwWindow parent_instance;
  IkWorkspace *workspace; /* NULL once closed */
  guint id;
  size_t index;
  IkStep *step;
  IkDataset *input; /* what the steps before make; NULL until that is known */
  gboolean busy, stale, applies_next;
  guint reshowing;

  AdwWindowTitle *title;
  IkSettingsForm *form;
  GtkWidget *apply;
  GtkBox *findings;
  GtkScrolledWindow *preview;
};

G_DEFINE_FINAL_TYPE (IkStepEditor, ik_step_editor, ADW_TYPE_WINDOW)

/* One computation for the editor: of its input, from the job, or else of its step. */
typedef struct
{
  IkStepEditor *editor;
  IkJob *job;
  IkStep *step;
  IkTable *other, *table;
  IkResult *result;
  IkCorpus *corpus;
} Trial;

static void
trial_free (Trial *trial)
{
  g_clear_pointer (&trial->job, ik_job_free);
  g_clear_pointer (&trial->step, ik_step_free);
  g_clear_pointer (&trial->other, ik_table_unref);
  g_clear_pointer (&trial->table, ik_table_unref);
  g_clear_pointer (&trial->result, ik_result_unref);
  g_clear_pointer (&trial->corpus, ik_corpus_unref);
  g_free (trial);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

static IkTable *
get_other (IkStepEditor *self)
{
  const IkDataset *data = ik_document_get_data (ik_workspace_get_document (self->workspace),
                                                ik_step_get_other (self->step));

  return data != NULL ? data->table : NULL;
}

/* The numbers and titles of the data that this node could read without reading itself. */
static GStrv
list_others (IkStepEditor *self)
{
  const IkProject *project = ik_document_get_project (ik_workspace_get_document (self->workspace));
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *node = project->nodes->pdata[i];
      g_autofree char *number = g_strdup_printf ("%u", node->id);

      if (ik_node_is_data (node) && node->id != self->id
          && !ik_project_depends_on (project, node->id, self->id))
        g_strv_builder_add_many (pairs, number, node->title, NULL);
    }
  return g_strv_builder_end (pairs);
}

static gboolean
is_read_by_a_step (IkStepEditor *self, guint other)
{
  const IkNode *node = ik_workspace_find (self->workspace, self->id);

  for (size_t i = 0; node != NULL && i < node->steps->len; i++)
    if (ik_step_get_other (node->steps->pdata[i]) == other)
      return TRUE;
  return FALSE;
}

/* The only other data, or else the only table that is neither logs nor in use here. */
static const char *
guess_other (IkStepEditor *self, char **others)
{
  const char *found = NULL;
  size_t n_found = 0;

  if (g_strv_length (others) == 2)
    return others[0];
  for (; *others != NULL; others += 2)
    {
      guint id = (guint) g_ascii_strtoull (*others, NULL, 10);
      const IkDataset *data =
          ik_document_get_data (ik_workspace_get_document (self->workspace), id);

      if (data == NULL || data->from_logs || is_read_by_a_step (self, id))
        continue;
      found = *others;
      n_found++;
    }
  return n_found == 1 ? found : NULL;
}

static void
show_form (IkStepEditor *self)
{
  g_auto (GStrv) others = list_others (self);

  if (ik_settings_find (self->step->settings, "data") != NULL && guess_other (self, others) != NULL)
    ik_settings_suggest (self->step->settings, "data", guess_other (self, others));
  ik_step_guess (self->step, self->input->table, get_other (self));
  ik_settings_form_show (
      self->form, self->step->settings,
      &(IkFormContext){ self->input, get_other (self), (const char *const *) others });
}

static void
on_apply (IkStepEditor *self)
{
  IkProject *project;
  GPtrArray *steps;
  gboolean is_new;

  /* What was typed last has yet to be tried. */
  self->applies_next = self->busy;
  if (self->busy || self->workspace == NULL
      || ik_workspace_find (self->workspace, self->id) == NULL)
    return;
  project = ik_workspace_edit (self->workspace);
  steps = ik_project_find (project, self->id)->steps;
  is_new = self->index >= steps->len;
  if (!is_new)
    g_ptr_array_remove_index (steps, self->index);
  g_ptr_array_insert (steps, is_new ? -1 : (int) self->index, ik_step_copy (self->step));
  ik_workspace_commit (self->workspace, project, is_new ? _ ("Add Step") : _ ("Change Step"), NULL);
  gtk_window_close (GTK_WINDOW (self));
}

/* New columns come last, so those between them and the first few make way. */
static void
show_table (IkStepEditor *self, const IkTable *table)
{
  size_t n_old = ik_table_get_n_columns (self->input->table);
  g_autoptr (GArray) rows = ik_rows_new_all (MIN (ik_table_get_n_rows (table), PREVIEW_ROWS));
  GArray *columns = ik_columns_new ();
  g_autoptr (IkTable) shown = NULL;
  GtkColumnView *grid;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    if (i < LEADING_COLUMNS || i >= n_old || ik_table_get_n_columns (table) <= n_old)
      ik_columns_add (columns, ik_column_share (ik_table_get_column (table, i)));
  shown = ik_table_new_from_columns (columns);
  grid = ik_grid_new (shown, 0, PREVIEW_COLUMNS, _ ("Preview"));
  ik_grid_set_rows (grid, rows);
  gtk_scrolled_window_set_child (self->preview, GTK_WIDGET (grid));
}

static gboolean
try_step (void *data, GError **error)
{
  Trial *trial = data;
  g_autoptr (IkTable) input = g_steal_pointer (&trial->table);

  trial->table =
      ik_step_apply_to_logs (trial->step, input, trial->corpus, trial->other, trial->result, error);
  return trial->table != NULL;
}

static void start_trial (IkStepEditor *self);

static void
on_tried (void *data, const GError *error)
{
  g_autoptr (Trial) trial = data;
  IkStepEditor *self = trial->editor;
  g_autofree char *before = NULL, *after = NULL;

  self->busy = FALSE;
  if (self->workspace == NULL)
    return;
  if (self->stale)
    {
      start_trial (self);
      return;
    }
  before = ik_format_fixed ((double) ik_table_get_n_rows (self->input->table), 0);
  after = error == NULL ? ik_format_fixed ((double) ik_table_get_n_rows (trial->table), 0) : NULL;
  trial->result->headline =
      error == NULL
          ? g_strdup_printf (_ ("Rows: %s before this step, and %s after it."), before, after)
          : NULL;
  ik_box_clear (self->findings);
  ik_box_append_findings (self->findings, trial->result, "heading");
  if (error != NULL)
    gtk_box_append (self->findings,
                    GTK_WIDGET (ik_notice_new (
                        error->message,
                        ik_settings_check_needed (self->step->settings, NULL) ? "error" : NULL)));
  show_table (self, error == NULL ? trial->table : self->input->table);
  gtk_widget_set_sensitive (self->apply, error == NULL);
  if (self->applies_next && error == NULL)
    on_apply (self);
  self->applies_next = FALSE;
}

static void
start_trial (IkStepEditor *self)
{
  IkTable *other = get_other (self);
  IkCorpus *corpus = self->input->corpus;

  self->stale = self->busy;
  if (self->busy)
    return;
  self->busy = TRUE;
  ik_background (self, try_step, on_tried,
                 g_memdup2 (&(Trial){ self, NULL, ik_step_copy (self->step),
                                      other != NULL ? ik_table_ref (other) : NULL,
                                      ik_table_ref (self->input->table), ik_result_new (NULL, ""),
                                      corpus != NULL ? ik_corpus_ref (corpus) : NULL },
                            sizeof (Trial)));
}

static gboolean
reshow (void *data)
{
  IkStepEditor *self = data;

  self->reshowing = 0;
  show_form (self);
  start_trial (self);
  return G_SOURCE_REMOVE;
}

/* What was chosen from a column's levels, or to match other data, goes with them. */
static void
on_form_changed (IkSettingsForm *form, const char *name, IkStepEditor *self)
{
  gboolean changes_offer = FALSE;

  if (self->workspace == NULL)
    return;
  for (const IkSetting *setting = self->step->kind->settings; setting->name != NULL; setting++)
    if (g_str_equal (name, "data")
            ? setting->type == IK_SETTING_COLUMN || setting->type == IK_SETTING_COLUMNS
            : g_str_equal (name, "column")
                  && (setting->type == IK_SETTING_LEVELS || setting->type == IK_SETTING_RECODING))
      {
        ik_settings_reset (self->step->settings, setting->name);
        changes_offer = TRUE;
      }
  if (!changes_offer)
    start_trial (self);
  else if (self->reshowing == 0)
    self->reshowing = g_idle_add (reshow, self);
}

static gboolean
prepare_input (void *data, GError **error)
{
  Trial *trial = data;
  g_autoptr (IkProgress) progress = ik_progress_new (0);

  trial->result = ik_job_run (trial->job, progress, error);
  return trial->result != NULL;
}

static void
refuse (IkStepEditor *self, const char *cause)
{
  g_autofree char *text =
      g_strdup_printf (_ ("The steps before this one have to work first. %s"), cause);

  gtk_box_append (self->findings, GTK_WIDGET (ik_notice_new (text, "error")));
}

static void
on_input_prepared (void *data, const GError *error)
{
  g_autoptr (Trial) trial = data;
  IkStepEditor *self = trial->editor;

  if (self->workspace != NULL && error != NULL)
    refuse (self, error->message);
  else if (self->workspace != NULL)
    {
      self->input =
          ik_dataset_new_with_corpus (trial->result->dataset, trial->job->input->dataset->corpus);
      reshow (self);
      /* A correction comes filled in, but for its last entry. */
      gtk_widget_child_focus (GTK_WIDGET (self->form),
                              self->step->kind == ik_step_kind_find ("correct")
                                  ? GTK_DIR_TAB_BACKWARD
                                  : GTK_DIR_TAB_FORWARD);
    }
}

void
ik_step_editor_open (GtkWidget *parent, IkWorkspace *workspace, guint id, size_t index,
                     IkStep *step)
{
  IkStepEditor *self =
      g_object_new (IK_TYPE_STEP_EDITOR, "transient-for", gtk_widget_get_root (parent), "title",
                    _ (step->kind->title), NULL);
  IkJob *job = ik_document_plan_steps (ik_workspace_get_document (workspace), id, index);

  self->workspace = g_object_ref (workspace);
  self->id = id;
  self->index = index;
  self->step = step;
  adw_window_title_set_title (self->title, _ (step->kind->title));
  adw_window_title_set_subtitle (self->title, _ (step->kind->summary));
  if (job != NULL)
    ik_background (self, prepare_input, on_input_prepared,
                   g_memdup2 (&(Trial){ self, job }, sizeof (Trial)));
  else
    refuse (self, _ ("Their data are out of date."));
  gtk_window_present (GTK_WINDOW (self));
}

static void
unrealize (GtkWidget *widget)
{
  IkStepEditor *self = IK_STEP_EDITOR (widget);

  g_clear_handle_id (&self->reshowing, g_source_remove);
  g_clear_object (&self->workspace);
  GTK_WIDGET_CLASS (ik_step_editor_parent_class)->unrealize (widget);
}

static void
finalize (GObject *object)
{
  IkStepEditor *self = IK_STEP_EDITOR (object);

  ik_step_free (self->step);
  g_clear_pointer (&self->input, ik_dataset_unref);
  G_OBJECT_CLASS (ik_step_editor_parent_class)->finalize (object);
}

static void
ik_step_editor_class_init (IkStepEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->unrealize = unrealize;
  g_type_ensure (IK_TYPE_SETTINGS_FORM);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-step-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, IkStepEditor, title);
  gtk_widget_class_bind_template_child (widget_class, IkStepEditor, form);
  gtk_widget_class_bind_template_child (widget_class, IkStepEditor, apply);
  gtk_widget_class_bind_template_child (widget_class, IkStepEditor, findings);
  gtk_widget_class_bind_template_child (widget_class, IkStepEditor, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_form_changed);
}

static void
ik_step_editor_init (IkStepEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
