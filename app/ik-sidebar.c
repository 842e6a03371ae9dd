#include "config.h"

#include "ik-sidebar.h"

#include <glib/gi18n.h>

#include "ik-prose.h"

#define INDENT 16

struct _IkSidebar
{
  AdwBin parent_instance;
  GtkListBox *list;
  GtkPopover *menu;
  guint selected;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (IkSidebar, ik_sidebar, ADW_TYPE_BIN)

/* Rows keep their place, and show whichever node is there. */
typedef struct
{
  guint id;
  GtkWidget *icon, *title, *state;
} Row;

static Row *
get_row (IkSidebar *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);

  return row != NULL ? g_object_get_data (G_OBJECT (row), "row") : NULL;
}

static void
append_row (IkSidebar *self)
{
  Row row = {
    0, g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL),
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL)
  };
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "spacing", 10, "margin-top", 6, "margin-bottom", 6, NULL);
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (row.state, "remark");
  gtk_box_append (GTK_BOX (words), row.title);
  gtk_box_append (GTK_BOX (words), row.state);
  gtk_box_append (GTK_BOX (box), row.icon);
  gtk_box_append (GTK_BOX (box), words);
  gtk_list_box_append (self->list, box);
  g_object_set_data_full (G_OBJECT (gtk_widget_get_parent (box)), "row",
                          g_memdup2 (&row, sizeof row), g_free);
}

typedef struct
{
  const char *words, *icon, *style;
} Look;

static Look
choose_look (IkWorkspace *workspace, const IkNode *node)
{
  static const Look of_state[] = {
    [IK_STATE_NEW] = { N_ ("Not run yet"), "ik-densities-symbolic", "dim-label" },
    [IK_STATE_FAILED] = { N_ ("Needs attention"), "dialog-warning-symbolic", "error" },
    [IK_STATE_OUT_OF_DATE] = { N_ ("Out of date"), "view-refresh-symbolic", "accent" },
    [IK_STATE_NEEDS_ATTENTION] = { N_ ("Needs attention"), "dialog-warning-symbolic", "warning" },
    [IK_STATE_DONE] = { N_ ("Reliable"), "emblem-ok-symbolic", "success" },
  };
  IkState state = ik_document_get_state (ik_workspace_get_document (workspace), node->id);

  if (ik_workspace_get_progress (workspace, node->id) != NULL
      || ik_workspace_is_updating (workspace, node->id))
    return (Look){ N_ ("Running"), "content-loading-symbolic", "accent" };
  if (ik_workspace_is_queued (workspace, node->id))
    return (Look){ N_ ("Queued"), "content-loading-symbolic", "dim-label" };
  if (state == IK_STATE_DONE && ik_node_is_data (node))
    return (Look){ N_ ("Data"), "folder-symbolic" };
  if (state == IK_STATE_DONE && node->kind != &ik_kind_fit)
    return (Look){ N_ ("Up to date"), "emblem-ok-symbolic", "success" };
  return of_state[state];
}

static void
fill_row (IkSidebar *self, int index, IkWorkspace *workspace, const IkNode *node)
{
  Row *row = get_row (self, index);
  Look look = choose_look (workspace, node);

  row->id = node->id;
  gtk_label_set_text (GTK_LABEL (row->title), node->title);
  gtk_label_set_text (GTK_LABEL (row->state), _ (look.words));
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon), look.icon);
  gtk_widget_set_css_classes (row->icon, (const char *[]){ look.style, NULL });
  gtk_widget_set_margin_start (row->icon, ik_node_is_data (node) ? 0 : INDENT);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_list_box_get_row_at_index (self->list, index)),
      GTK_ACCESSIBLE_PROPERTY_LABEL, node->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _ (look.words), -1);
}

static int
locate (IkSidebar *self, guint id)
{
  for (int i = 0; get_row (self, i) != NULL; i++)
    if (get_row (self, i)->id == id)
      return i;
  return -1;
}

static void
select_index (IkSidebar *self, int index)
{
  guint former = self->selected;

  self->selected = get_row (self, index) != NULL ? get_row (self, index)->id : 0;
  self->updating = TRUE;
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, index));
  self->updating = FALSE;
  if (self->selected != former)
    g_signal_emit_by_name (self, "selected");
}

static void
on_row_selected (GtkListBox *list, GtkListBoxRow *row, IkSidebar *self)
{
  if (row != NULL && !self->updating)
    select_index (self, gtk_list_box_row_get_index (row));
}

void
ik_sidebar_update (IkSidebar *self, IkWorkspace *workspace)
{
  g_autoptr (GPtrArray) nodes =
      ik_project_list (ik_document_get_project (ik_workspace_get_document (workspace)));
  int n = (int) nodes->len, neighbour = MAX (locate (self, self->selected) - 1, 0);

  self->updating = TRUE;
  while (get_row (self, n) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, n)));
  for (int i = 0; i < n; i++)
    {
      if (get_row (self, i) == NULL)
        append_row (self);
      fill_row (self, i, workspace, nodes->pdata[i]);
    }
  select_index (self, locate (self, self->selected) >= 0 ? locate (self, self->selected)
                                                         : MIN (neighbour, n - 1));
}

guint
ik_sidebar_get_selected (IkSidebar *self)
{
  return self->selected;
}

void
ik_sidebar_select (IkSidebar *self, guint id)
{
  if (locate (self, id) >= 0)
    select_index (self, locate (self, id));
}

/* On release: a menu that took the release would leave the row looking pressed. */
static void
on_menu_clicked (GtkGesture *click, int n_presses, double x, double y, IkSidebar *self)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);

  if (row == NULL)
    return;

  select_index (self, gtk_list_box_row_get_index (row));
  gtk_widget_translate_coordinates (GTK_WIDGET (self->list), GTK_WIDGET (self), x, y, &x, &y);
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (self->menu);
}

/* Tab passes through the list in one stop, since moving to another row would change the page. */
static gboolean
focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (IK_SIDEBAR (widget)->list);

  if (direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD)
    return GTK_WIDGET_CLASS (ik_sidebar_parent_class)->focus (widget, direction);
  return gtk_widget_get_focus_child (widget) == NULL && row != NULL
         && gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
dispose (GObject *object)
{
  IkSidebar *self = IK_SIDEBAR (object);

  self->updating = TRUE;
  if (self->menu != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->menu)));
  G_OBJECT_CLASS (ik_sidebar_parent_class)->dispose (object);
}

static void
ik_sidebar_class_init (IkSidebarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  widget_class->focus = focus;
  g_signal_new ("selected", IK_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, IkSidebar, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_clicked);
}

static void
ik_sidebar_init (IkSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->menu = g_object_new (
      GTK_TYPE_POPOVER_MENU, "menu-model",
      gtk_application_get_menu_by_id (GTK_APPLICATION (g_application_get_default ()), "node-menu"),
      "has-arrow", FALSE, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->menu), GTK_WIDGET (self));
}
