#include "config.h"

#include "ik-data-view.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "ik-table-view.h"
#include "table/ik-row-query.h"

/* Columns are what a grid pays for, so a wide table is shown a page at a time. */
#define PAGE_COLUMNS 12

struct _IkDataView
{
  AdwBin parent_instance;
  GtkEditable *search;
  GtkDropDown *sort, *page;
  GtkToggleButton *descending;
  GtkLabel *count;
  GtkScrolledWindow *scroller;
  IkTable *table;
  GArray *rows; /* those found; NULL for all */
  GCancellable *searching;
  gboolean filling; /* the controls are being set, and not used */
};

G_DEFINE_FINAL_TYPE (IkDataView, ik_data_view, ADW_TYPE_BIN)

typedef struct
{
  IkTable *table;
  IkRowQuery query;
} Search;

static void
search_free (void *data)
{
  Search *search = data;

  ik_table_unref (search->table);
  g_free ((char *) search->query.search);
  g_free (search);
}

static void
search_in_thread (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  const Search *search = data;

  g_task_return_pointer (task, ik_table_query (search->table, &search->query, cancellable),
                         (GDestroyNotify) g_array_unref);
}

static void
show_rows (IkDataView *self)
{
  size_t n_rows = ik_table_get_n_rows (self->table),
         n_found = self->rows != NULL ? self->rows->len : n_rows;
  g_autofree char *all = ik_format_fixed ((double) n_rows, 0),
                  *found = ik_format_fixed ((double) n_found, 0);
  g_autofree char *text = n_found < n_rows
                              ? g_strdup_printf (_ ("%s of %s rows"), found, all)
                              : g_strdup_printf (ngettext ("%s row", "%s rows", n_rows), all);

  ik_grid_set_rows (GTK_COLUMN_VIEW (gtk_scrolled_window_get_child (self->scroller)), self->rows);
  gtk_label_set_text (self->count, text);
}

static void
on_found (GObject *source, GAsyncResult *result, void *data)
{
  IkDataView *self = IK_DATA_VIEW (source);
  GArray *rows = g_task_propagate_pointer (G_TASK (result), NULL);

  if (rows == NULL)
    return;
  g_clear_pointer (&self->rows, g_array_unref);
  self->rows = rows;
  show_rows (self);
}

static const char *
get_sort_column (IkDataView *self)
{
  guint selected = gtk_drop_down_get_selected (self->sort);

  return self->table != NULL && selected > 0 && selected <= ik_table_get_n_columns (self->table)
             ? ik_table_get_column (self->table, selected - 1)->field.name
             : NULL;
}

static void
on_query_changed (IkDataView *self)
{
  g_autoptr (GTask) task = NULL;
  Search search;

  if (self->filling || self->table == NULL)
    return;
  search = (Search){ ik_table_ref (self->table),
                     { g_strstrip (g_strdup (gtk_editable_get_text (self->search))),
                       get_sort_column (self), gtk_toggle_button_get_active (self->descending) } };
  gtk_widget_set_sensitive (GTK_WIDGET (self->descending), search.query.sort != NULL);
  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  self->searching = g_cancellable_new ();
  task = g_task_new (self, self->searching, on_found, NULL);
  g_task_set_task_data (task, g_memdup2 (&search, sizeof search), search_free);
  g_task_run_in_thread (task, search_in_thread);
}

static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, IkDataView *self)
{
  size_t row;
  const IkColumn *column = ik_grid_pick (
      GTK_COLUMN_VIEW (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (click))), x, y, &row);

  if (column != NULL && row == G_MAXSIZE)
    {
      gtk_toggle_button_set_active (self->descending,
                                    get_sort_column (self) == column->field.name
                                        && !gtk_toggle_button_get_active (self->descending));
      gtk_drop_down_set_selected (self->sort, column - ik_table_get_column (self->table, 0) + 1);
    }
  else if (column != NULL && n_presses == 2)
    g_signal_emit_by_name (self, "cell-activated", column, (guint) row);
}

static void
on_page_changed (IkDataView *self)
{
  GtkColumnView *grid;
  GtkGesture *click;

  if (self->filling || self->table == NULL)
    return;
  grid = ik_grid_new (self->table, (size_t) gtk_drop_down_get_selected (self->page) * PAGE_COLUMNS,
                      PAGE_COLUMNS, _ ("Data"));
  click = gtk_gesture_click_new ();
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (grid), GTK_EVENT_CONTROLLER (click));
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (grid));
  show_rows (self);
}

/* The search, the order and the page stay as they were, as far as the new table allows. */
static void
fill_controls (IkDataView *self, const char *sorted_by)
{
  g_autoptr (GtkStringList) sorts = gtk_string_list_new ((const char *[]){ _ ("Unsorted"), NULL }),
                            pages = gtk_string_list_new (NULL);
  size_t n_columns = ik_table_get_n_columns (self->table);
  guint sort = 0, page = gtk_drop_down_get_selected (self->page);

  for (size_t i = 0; i < n_columns; i++)
    {
      gtk_string_list_append (sorts, ik_table_get_column (self->table, i)->field.name);
      sort = ik_table_get_column (self->table, i)->field.name == sorted_by ? i + 1 : sort;
      if (i % PAGE_COLUMNS == 0)
        gtk_string_list_take (pages, g_strdup_printf (_ ("Columns %zu–%zu"), i + 1,
                                                      MIN (i + PAGE_COLUMNS, n_columns)));
    }
  self->filling = TRUE;
  g_object_set (self->sort, "model", sorts, "selected", sort, NULL);
  g_object_set (self->page, "model", pages, "selected",
                (size_t) page * PAGE_COLUMNS < n_columns ? page : 0, "visible",
                n_columns > PAGE_COLUMNS, NULL);
  self->filling = FALSE;
}

void
ik_data_view_set_table (IkDataView *self, IkTable *table)
{
  const char *sorted_by = get_sort_column (self);

  if (table == self->table)
    return;
  g_cancellable_cancel (self->searching);
  g_clear_pointer (&self->table, ik_table_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  self->table = ik_table_ref (table);
  fill_controls (self, sorted_by);
  on_page_changed (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->descending), get_sort_column (self) != NULL);
  if (get_sort_column (self) != NULL || *gtk_editable_get_text (self->search) != '\0')
    on_query_changed (self);
}

static void
dispose (GObject *object)
{
  IkDataView *self = IK_DATA_VIEW (object);

  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  g_clear_pointer (&self->table, ik_table_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  G_OBJECT_CLASS (ik_data_view_parent_class)->dispose (object);
}

static void
ik_data_view_class_init (IkDataViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  g_signal_new ("cell-activated", IK_TYPE_DATA_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-data-view.ui");
  gtk_widget_class_bind_template_child (widget_class, IkDataView, search);
  gtk_widget_class_bind_template_child (widget_class, IkDataView, sort);
  gtk_widget_class_bind_template_child (widget_class, IkDataView, page);
  gtk_widget_class_bind_template_child (widget_class, IkDataView, descending);
  gtk_widget_class_bind_template_child (widget_class, IkDataView, count);
  gtk_widget_class_bind_template_child (widget_class, IkDataView, scroller);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
}

static void
ik_data_view_init (IkDataView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
