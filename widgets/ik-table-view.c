#include "config.h"

#include "ik-table-view.h"

#include <adwaita.h>

/* Shorter tables are shown whole, and scroll with their page. */
#define MOST_UNSCROLLED_ROWS 40
#define SCROLLED_HEIGHT 330
#define LONGEST_CELL_CHARS 44

/* A table's rows as a list. Cells find their row by its position, so the items are empty. */
G_DECLARE_FINAL_TYPE (IkRowList, ik_row_list, IK, ROW_LIST, GObject)

struct _IkRowList
{
  GObject parent_instance;
  IkTable *table;
};

static GType
get_item_type (GListModel *list)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *list)
{
  return (guint) ik_table_get_n_rows (IK_ROW_LIST (list)->table);
}

static void *
get_item (GListModel *list, guint position)
{
  return position < get_n_items (list) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (IkRowList, ik_row_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
finalize (GObject *object)
{
  ik_table_unref (IK_ROW_LIST (object)->table);
  G_OBJECT_CLASS (ik_row_list_parent_class)->finalize (object);
}

static void
ik_row_list_class_init (IkRowListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
ik_row_list_init (IkRowList *self)
{
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, const IkColumn *column)
{
  gboolean numeric = column->numbers != NULL;

  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", numeric ? 1.0 : 0.0,
                                               "single-line-mode", TRUE, NULL));
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, const IkColumn *column)
{
  g_autofree char *text = ik_column_format (column, gtk_list_item_get_position (item));
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  gboolean too_long = g_utf8_strlen (text, -1) > LONGEST_CELL_CHARS;

  gtk_label_set_text (label, text);
  gtk_label_set_ellipsize (label, too_long ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (label, too_long ? LONGEST_CELL_CHARS : -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), too_long ? text : NULL);
}

static void
add_column (GtkColumnView *view, IkColumn *column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) shown = NULL;
  GtkWidget *title;

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), column);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), column);
  shown = gtk_column_view_column_new (ik_column_get_title (column), factory);
  gtk_column_view_column_set_expand (shown, TRUE);
  gtk_column_view_append_column (view, shown);
  /* GTK has no call that puts a title over the right-aligned numbers that it names. */
  title = gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (view)));
  if (column->numbers != NULL && title != NULL && gtk_widget_get_first_child (title) != NULL)
    gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

/* A scrolled window swallows the wheel even where it cannot scroll, which would stop the page. */
static GtkWidget *
scroll_sideways_only (GtkWidget *view)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "vscrollbar-policy",
                                      GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (scroller);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_scroll_set_flags (GTK_EVENT_CONTROLLER_SCROLL (controller),
                                               GTK_EVENT_CONTROLLER_SCROLL_HORIZONTAL);
    }
  return scroller;
}

GtkWidget *
ik_table_view_new (IkTable *table, const char *label)
{
  g_autoptr (GPtrArray) columns = ik_table_list_shown_columns (table);
  IkRowList *rows = g_object_new (ik_row_list_get_type (), NULL);
  g_autoptr (GtkNoSelection) selection = NULL;
  GtkWidget *view = gtk_column_view_new (NULL);

  rows->table = ik_table_ref (table);
  selection = gtk_no_selection_new (G_LIST_MODEL (rows));
  for (size_t i = 0; i < MIN (columns->len, IK_MOST_SHOWN_COLUMNS); i++)
    add_column (GTK_COLUMN_VIEW (view), columns->pdata[i]);
  g_object_set (view, "model", selection, "reorderable", FALSE, NULL);
  gtk_widget_add_css_class (view, "data-table");
  gtk_widget_add_css_class (view, "numeric");
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  if (ik_table_get_n_rows (table) <= MOST_UNSCROLLED_ROWS)
    return scroll_sideways_only (view);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height",
                       SCROLLED_HEIGHT, NULL);
}
