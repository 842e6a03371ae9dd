#include "config.h"

#include "ik-table-view.h"

#include <adwaita.h>

#include "base/ik-text.h"
#include "features/ik-code-book.h"
#include "ik-prose.h"

/* Shorter tables are shown whole, and scroll with their page. */
#define MOST_UNSCROLLED_ROWS 40
#define SCROLLED_HEIGHT 330
#define MOST_SHORT_ROWS 7
#define SHORT_HEIGHT 214
#define ROW_HEIGHT 24
#define HEADER_HEIGHT 32
/* GTK makes no room for a sideways bar, which would then hide the last row. */
#define SCROLLBAR_HEIGHT 22
#define ROWS_OF_CONTEXT 3
#define SENTENCE_LINE_CHARS 42
#define N_SAMPLED_ROWS 2000
#define LONGEST_CELL_CHARS 44
#define LONGEST_HEADING_CHARS 36

/* A table's rows as a list, whose items are made on demand and hold only their row. */
G_DECLARE_FINAL_TYPE (IkRowList, ik_row_list, IK, ROW_LIST, GObject)

struct _IkRowList
{
  GObject parent_instance;
  IkTable *table;
  GArray *rows; /* NULL: all */
};

static GType
get_item_type (GListModel *list)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *list)
{
  IkRowList *self = IK_ROW_LIST (list);

  return self->rows != NULL ? self->rows->len : (guint) ik_table_get_n_rows (self->table);
}

static void *
get_item (GListModel *list, guint position)
{
  GArray *rows = IK_ROW_LIST (list)->rows;
  GObject *item = position < get_n_items (list) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;

  if (item != NULL)
    g_object_set_data (
        item, "row",
        GUINT_TO_POINTER (rows != NULL ? g_array_index (rows, guint32, position) : position));
  return item;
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
  g_clear_pointer (&IK_ROW_LIST (object)->rows, g_array_unref);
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

/* Without a column, cells hold the row's number. */
static gboolean
is_numeric (const IkColumn *column)
{
  return column == NULL || ik_column_get_variable_type (column) == IK_VARIABLE_NUMBER;
}

static guint
get_row (GtkListItem *item)
{
  return GPOINTER_TO_UINT (g_object_get_data (gtk_list_item_get_item (item), "row"));
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, const IkColumn *column)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (
      item, g_object_new (GTK_TYPE_LABEL, "xalign", is_numeric (column) ? 1.0 : 0.0, NULL));
}

/* A column view gives a wrapping label the height of one line, so the lines are broken here. */
static void
break_lines (char *text)
{
  char *line = text, *last_space = NULL;

  for (char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      last_space = *at == ' ' ? at : last_space;
      if (last_space != NULL && g_utf8_pointer_to_offset (line, at) >= SENTENCE_LINE_CHARS)
        {
          *last_space = '\n';
          line = g_steal_pointer (&last_space);
        }
    }
}

/* Sentences are there to be read, unlike the middle of a long name. */
static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, const IkColumn *column)
{
  g_autofree char *text = ik_column_format (column, get_row (item));
  gboolean is_prose = (column->field.flags & IK_COLUMN_FREE_TEXT) != 0;
  gboolean is_cut = !is_prose && g_utf8_strlen (text, -1) > LONGEST_CELL_CHARS;
  const IkFeature *feature = ik_column_find_named_feature (column, get_row (item));
  g_autofree char *entry = feature != NULL ? ik_feature_dup_entry (feature) : NULL;

  if (is_prose)
    break_lines (text);
  g_object_set (gtk_list_item_get_child (item), "label", text, "single-line-mode", !is_prose,
                "width-chars", is_cut ? LONGEST_CELL_CHARS : -1, "ellipsize",
                is_cut ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, "tooltip-text",
                is_cut && entry == NULL ? text : entry, NULL);
}

/* A grid's cells have a width of their own, so that scrolling measures no text and moves no column.
 */
static void
set_up_grid_cell (GtkListItemFactory *factory, GtkListItem *item, const IkColumn *column)
{
  GtkWidget *cell = g_object_new (
      GTK_TYPE_INSCRIPTION, "xalign", is_numeric (column) ? 1.0 : 0.0, "min-chars",
      GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (factory), "chars")), "text-overflow",
      GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "wrap-mode", PANGO_WRAP_CHAR, NULL);

  if (column == NULL)
    gtk_widget_add_css_class (cell, "dim-label");
  g_object_set_data (G_OBJECT (cell), "column", (void *) column);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, cell);
}

static void
bind_grid_cell (GtkListItemFactory *factory, GtkListItem *item, const IkColumn *column)
{
  g_autofree char *text = column != NULL ? ik_column_format (column, get_row (item))
                                         : g_strdup_printf ("%u", get_row (item) + 1);

  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), "row",
                     GUINT_TO_POINTER (get_row (item) + 1));
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
}

/* By the longest of some rows from all over the table, with room to spare. */
static guint
choose_chars (const IkTable *table, const IkColumn *column)
{
  size_t n_rows = ik_table_get_n_rows (table);
  glong longest = 2;

  for (size_t i = 0, n = MIN (n_rows, N_SAMPLED_ROWS); i < n; i++)
    {
      g_autofree char *text = column != NULL ? ik_column_format (column, i * n_rows / n)
                                             : g_strdup_printf ("%zu", n_rows);
      glong length = g_utf8_strlen (text, -1);

      longest = MAX (longest, length);
    }
  return MIN (longest + (column != NULL ? 2 : 1), LONGEST_CELL_CHARS);
}

static void
add_column (GtkColumnView *view, IkColumn *column, gboolean of_grid)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) shown = NULL;
  const IkFeature *feature =
      column != NULL ? ik_table_find_feature (g_object_get_data (G_OBJECT (view), "table"), column)
                     : NULL;
  g_autofree char *entry = feature != NULL ? ik_feature_dup_entry (feature) : NULL;
  g_autofree char *heading = NULL;
  GtkWidget *title;

  if (of_grid)
    g_object_set_data (
        G_OBJECT (factory), "chars",
        GUINT_TO_POINTER (choose_chars (g_object_get_data (G_OBJECT (view), "table"), column)));
  g_signal_connect (factory, "setup",
                    of_grid ? G_CALLBACK (set_up_grid_cell) : G_CALLBACK (set_up_cell), column);
  g_signal_connect (factory, "bind", of_grid ? G_CALLBACK (bind_grid_cell) : G_CALLBACK (bind_cell),
                    column);
  heading =
      ik_text_shorten (column != NULL ? ik_column_get_title (column) : "", LONGEST_HEADING_CHARS);
  shown = gtk_column_view_column_new (heading, factory);
  gtk_column_view_column_set_expand (shown, column != NULL);
  gtk_column_view_append_column (view, shown);
  /* GTK has no call that puts a title over the right-aligned numbers that it names. */
  title = gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (view)));
  g_object_set_data (G_OBJECT (title), "column", column);
  if (entry != NULL || g_str_has_suffix (heading, "…"))
    gtk_widget_set_tooltip_text (title, entry != NULL ? entry : ik_column_get_title (column));
  if (is_numeric (column) && gtk_widget_get_first_child (title) != NULL)
    gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

static GListModel *
list_rows (GtkColumnView *grid, GArray *rows)
{
  IkRowList *list = g_object_new (ik_row_list_get_type (), NULL);

  list->table = ik_table_ref (g_object_get_data (G_OBJECT (grid), "table"));
  list->rows = rows != NULL ? g_array_ref (rows) : NULL;
  return G_LIST_MODEL (list);
}

void
ik_grid_set_rows (GtkColumnView *grid, GArray *rows)
{
  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (list_rows (grid, rows));

  gtk_column_view_set_model (grid, GTK_SELECTION_MODEL (selection));
}

static GtkColumnView *
make_view (IkTable *table, const char *label)
{
  GtkWidget *view = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, NULL);

  g_object_set_data_full (G_OBJECT (view), "table", ik_table_ref (table),
                          (GDestroyNotify) ik_table_unref);
  gtk_widget_add_css_class (view, "data-table");
  gtk_widget_add_css_class (view, "numeric");
  ik_widget_set_label (view, label);
  return GTK_COLUMN_VIEW (view);
}

GtkColumnView *
ik_grid_new (IkTable *table, size_t first_column, size_t n_columns, const char *label)
{
  GtkColumnView *view = make_view (table, label);

  add_column (view, NULL, TRUE);
  for (size_t i = first_column; i < MIN (first_column + n_columns, ik_table_get_n_columns (table));
       i++)
    add_column (view, ik_table_get_column (table, i), TRUE);
  return view;
}

GtkColumnView *
ik_grid_new_selectable (IkTable *table, const char *label)
{
  GtkColumnView *view = make_view (table, label);
  g_autoptr (GObject) selection = G_OBJECT (gtk_multi_selection_new (list_rows (view, NULL)));

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    add_column (view, ik_table_get_column (table, i), TRUE);
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (selection));
  return view;
}

/* GTK 4.8 has only the action of the list inside for this. */
void
ik_grid_scroll_to (GtkColumnView *grid, guint position)
{
  GtkWidget *list = gtk_widget_get_last_child (GTK_WIDGET (grid));
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (grid)));
  GtkAdjustment *view = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (grid));
  gboolean lies_below = (double) position / n_rows * gtk_adjustment_get_upper (view)
                        > gtk_adjustment_get_value (view) + gtk_adjustment_get_page_size (view) / 2;

  gtk_widget_activate_action (list, "list.scroll-to-item", "u",
                              lies_below ? MIN (position + ROWS_OF_CONTEXT, n_rows - 1)
                                         : position - MIN (position, ROWS_OF_CONTEXT));
}

const IkColumn *
ik_grid_pick (GtkColumnView *grid, double x, double y, size_t *row)
{
  for (GtkWidget *at = gtk_widget_pick (GTK_WIDGET (grid), x, y, GTK_PICK_DEFAULT);
       at != NULL && at != GTK_WIDGET (grid); at = gtk_widget_get_parent (at))
    {
      /* A click in a cell's padding misses its label. */
      GtkWidget *marked =
          g_str_equal (gtk_widget_get_css_name (at), "cell") ? gtk_widget_get_first_child (at) : at;

      if (marked == NULL || g_object_get_data (G_OBJECT (marked), "column") == NULL)
        continue;
      *row = GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (marked), "row")) - 1;
      return g_object_get_data (G_OBJECT (marked), "column");
    }
  return NULL;
}

/* A scrolled window swallows the wheel even where it cannot scroll, which would stop the page. */
static GtkWidget *
scroll_sideways_only (GtkColumnView *view)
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

static gboolean
is_shown_whole (const IkTable *table, gboolean is_short)
{
  return ik_table_get_n_rows (table) <= (is_short ? MOST_SHORT_ROWS : MOST_UNSCROLLED_ROWS);
}

int
ik_table_view_estimate_height (const IkTable *table, gboolean is_short)
{
  return is_shown_whole (table, is_short)
             ? ROW_HEIGHT * (int) ik_table_get_n_rows (table) + HEADER_HEIGHT + SCROLLBAR_HEIGHT
         : is_short ? SHORT_HEIGHT
                    : SCROLLED_HEIGHT;
}

static GtkWidget *
make_table_view (IkTable *table, const char *label, gboolean is_short)
{
  g_autoptr (GPtrArray) columns = ik_table_list_shown_columns (table);
  GtkColumnView *view = make_view (table, label);

  for (size_t i = 0; i < MIN (columns->len, IK_MOST_SHOWN_COLUMNS); i++)
    add_column (view, columns->pdata[i], FALSE);
  ik_grid_set_rows (view, NULL);
  if (is_shown_whole (table, is_short))
    return scroll_sideways_only (view);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height",
                       ik_table_view_estimate_height (table, is_short), NULL);
}

GtkWidget *
ik_table_view_new (IkTable *table, const char *label)
{
  return make_table_view (table, label, FALSE);
}

GtkWidget *
ik_table_view_new_for_choice (IkTable *table, const char *label, GtkSingleSelection **selection)
{
  GtkWidget *view = make_table_view (table, label, TRUE);
  GtkColumnView *grid =
      GTK_COLUMN_VIEW (gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (view)));

  *selection = gtk_single_selection_new (list_rows (grid, NULL));
  gtk_column_view_set_model (grid, GTK_SELECTION_MODEL (*selection));
  g_object_unref (*selection);
  return view;
}
