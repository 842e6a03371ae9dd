#include "config.h"

#include "ik-step-list.h"

#include <glib/gi18n.h>

#include "ik-prose.h"
#include "ik-step-editor.h"

struct _IkStepList
{
  AdwBin parent_instance;
  IkWorkspace *workspace;
  guint id;
  char *shown; /* the rows' words, to tell when they change */
  GtkListBox *list;
  GtkMenuButton *add;
  guint updating;
};

G_DEFINE_FINAL_TYPE (IkStepList, ik_step_list, ADW_TYPE_BIN)

static const GPtrArray *
get_steps (IkStepList *self)
{
  return ik_workspace_find (self->workspace, self->id)->steps;
}

static void
add_step (GtkWidget *widget, const char *action, GVariant *kind)
{
  IkStepList *self = IK_STEP_LIST (widget);

  ik_step_editor_open (widget, self->workspace, self->id, get_steps (self)->len,
                       ik_step_new (ik_step_kind_find (g_variant_get_string (kind, NULL))));
}

static void
on_row_activated (GtkListBox *list, GtkListBoxRow *row, IkStepList *self)
{
  guint index = gtk_list_box_row_get_index (row);

  if (index < get_steps (self)->len)
    ik_step_editor_open (GTK_WIDGET (self), self->workspace, self->id, index,
                         ik_step_copy (get_steps (self)->pdata[index]));
}

/* The parameter is a step's place, and the place to move it to, or -1 to delete it. */
static void
move_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  IkStepList *self = IK_STEP_LIST (widget);
  IkProject *project;
  GPtrArray *steps;
  int from, to;

  g_variant_get (parameter, "(ii)", &from, &to);
  if (MAX (from, to) >= (int) get_steps (self)->len)
    return;
  project = ik_workspace_edit (self->workspace);
  steps = ik_project_find (project, self->id)->steps;
  if (to < 0)
    g_ptr_array_remove_index (steps, from);
  else
    g_ptr_array_insert (steps, to, g_ptr_array_steal_index (steps, from));
  ik_workspace_commit (self->workspace, project, to < 0 ? _ ("Delete Step") : _ ("Move Step"),
                       NULL);
}

static void
append_move (GMenu *menu, const char *label, int from, int to)
{
  g_autofree char *action = g_strdup_printf ("steps.move((%d,%d))", from, to);

  g_menu_append (menu, label, action);
}

static GtkWidget *
make_row (const IkStep *step, const char *deed, int index, int n_steps)
{
  g_autofree char *title = g_strdup_printf ("%d. %s", index + 1, _ (step->kind->title));
  GtkWidget *row = ik_row_new (ADW_TYPE_ACTION_ROW, title, deed);
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *button;

  if (index > 0)
    append_move (menu, _ ("Move _Up"), index, index - 1);
  if (index + 1 < n_steps)
    append_move (menu, _ ("Move _Down"), index, index + 1);
  append_move (menu, _ ("D_elete"), index, -1);
  button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "menu-model",
                         menu, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  ik_widget_set_label (button, _ ("Move or Delete Step"));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  return row;
}

static gboolean
update (void *data)
{
  IkStepList *self = data;
  const IkNode *node = ik_workspace_find (self->workspace, self->id);
  g_auto (GStrv) deeds = node != NULL ? g_new0 (char *, node->steps->len + 1) : NULL;
  g_autofree char *former = g_steal_pointer (&self->shown);
  GtkListBoxRow *row;

  self->updating = 0;
  if (node == NULL)
    return G_SOURCE_REMOVE;
  for (size_t i = 0; i < node->steps->len; i++)
    {
      const IkNode *other =
          ik_workspace_find (self->workspace, ik_step_get_other (node->steps->pdata[i]));

      deeds[i] = ik_step_describe (node->steps->pdata[i], other != NULL ? other->title : NULL);
    }
  self->shown = g_strjoinv ("\n", deeds);
  gtk_widget_set_sensitive (
      GTK_WIDGET (self->add),
      ik_document_get_data (ik_workspace_get_document (self->workspace), self->id) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), node->steps->len > 0);
  if (g_strcmp0 (former, self->shown) == 0)
    return G_SOURCE_REMOVE;
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (int i = 0; deeds[i] != NULL; i++)
    gtk_list_box_append (self->list,
                         make_row (node->steps->pdata[i], deeds[i], i, (int) node->steps->len));
  return G_SOURCE_REMOVE;
}

/* Later, as a change may come from the menu of a row that it takes down. */
static void
on_changed (IkStepList *self)
{
  if (self->updating == 0)
    self->updating = g_idle_add (update, self);
}

static GMenuModel *
make_add_menu (void)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) section = NULL;

  for (size_t i = 0; ik_step_kind_get_nth (i) != NULL; i++)
    {
      const IkStepKind *kind = ik_step_kind_get_nth (i);
      g_autofree char *action = g_strconcat ("steps.add::", kind->name, NULL);

      if (ik_step_kind_starts_group (kind))
        {
          g_clear_object (&section);
          g_menu_append_section (menu, NULL, G_MENU_MODEL (section = g_menu_new ()));
        }
      g_menu_append (section, _ (kind->title), action);
    }
  return G_MENU_MODEL (menu);
}

GtkWidget *
ik_step_list_new (IkWorkspace *workspace, guint id)
{
  IkStepList *self = g_object_new (IK_TYPE_STEP_LIST, NULL);
  g_autoptr (GMenuModel) menu = make_add_menu ();

  self->workspace = g_object_ref (workspace);
  self->id = id;
  gtk_menu_button_set_menu_model (self->add, menu);
  g_signal_connect_object (workspace, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  IkStepList *self = IK_STEP_LIST (object);

  g_clear_handle_id (&self->updating, g_source_remove);
  g_clear_object (&self->workspace);
  g_clear_pointer (&self->shown, g_free);
  G_OBJECT_CLASS (ik_step_list_parent_class)->dispose (object);
}

static void
ik_step_list_class_init (IkStepListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_install_action (widget_class, "steps.add", "s", add_step);
  gtk_widget_class_install_action (widget_class, "steps.move", "(ii)", move_step);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-step-list.ui");
  gtk_widget_class_bind_template_child (widget_class, IkStepList, list);
  gtk_widget_class_bind_template_child (widget_class, IkStepList, add);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
ik_step_list_init (IkStepList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
