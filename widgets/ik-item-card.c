#include "config.h"

#include "ik-item-card.h"

#include <glib/gi18n.h>

#include "analyses/ik-hesitation-map.h"
#include "export/ik-item-format.h"
#include "ik-figure-view.h"
#include "ik-prose.h"
#include "ik-table-view.h"

struct _IkItemCard
{
  AdwBin parent_instance;
  IkResult *result;
  const IkItem *item;
  GtkLabel *title, *caption;
  GtkWidget *copy, *export, *body;
  GtkToggleButton *unfold;
  AdwBin *frame;
  IkItemCard *row_card; /* weak */
};

G_DEFINE_FINAL_TYPE (IkItemCard, ik_item_card, ADW_TYPE_BIN)

static void
name_control (void *control, const char *format, const char *title)
{
  g_autofree char *label = g_strdup_printf (format, title);

  ik_widget_set_label (control, label);
}

/* The table whose rows, or the same-named figure whose dots, are intervals of logs; or NULL. */
static const IkTable *
find_intervals (IkItemCard *self)
{
  const IkItem *item =
      self->result != NULL ? ik_result_find_table (self->result, self->item->name) : NULL;

  return item != NULL && ik_table_locate_interval (item->table, 0).session != NULL ? item->table
                                                                                   : NULL;
}

static void
pick_interval (IkItemCard *self, guint row)
{
  IkIntervalPlace place = ik_table_locate_interval (find_intervals (self), row);

  if (place.session != NULL)
    g_signal_emit_by_name (self, "interval-picked", &place);
}

static void
on_figure_clicked (IkItemCard *self, int n_presses, double x, double y)
{
  pick_interval (self,
                 ik_figure_view_find_dot (IK_FIGURE_VIEW (adw_bin_get_child (self->frame)), x, y));
}

static void
on_figure_hovered (IkFigureView *view, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (view),
                                   ik_figure_view_find_dot (view, x, y) >= 0 ? "pointer" : NULL);
}

static void
let_intervals_be_picked (IkItemCard *self)
{
  GtkWidget *view = adw_bin_get_child (self->frame);
  g_autofree char *caption = NULL;
  GtkEventController *click, *motion;

  if (find_intervals (self) == NULL
      || (self->item->figure != NULL && ik_figure_view_get_dots (IK_FIGURE_VIEW (view)) == NULL))
    return;
  caption =
      g_strjoin (" ", gtk_label_get_text (self->caption),
                 self->item->table != NULL ? _ ("Click a row to see that interval in its text.")
                                           : _ ("Click one of those 20 to see it in its text."),
                 NULL);
  gtk_label_set_text (self->caption, caption);
  if (self->item->table != NULL)
    {
      view = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (view));
      gtk_column_view_set_single_click_activate (GTK_COLUMN_VIEW (view), TRUE);
      g_signal_connect_object (view, "activate", G_CALLBACK (pick_interval), self,
                               G_CONNECT_SWAPPED);
      return;
    }
  gtk_widget_add_controller (view, click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ()));
  gtk_widget_add_controller (view, motion = gtk_event_controller_motion_new ());
  g_signal_connect_object (click, "released", G_CALLBACK (on_figure_clicked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_figure_hovered), view);
}

static char *
write_caption (const IkItem *item)
{
  g_autoptr (GPtrArray) columns =
      item->table != NULL ? ik_table_list_shown_columns (item->table) : NULL;

  if (columns == NULL || columns->len <= IK_MOST_SHOWN_COLUMNS)
    return g_strdup (item->caption);
  return g_strdup_printf (_ ("The first %d of %u columns are shown. Exports have them all."),
                          IK_MOST_SHOWN_COLUMNS, columns->len);
}

/* A figure's view stays, and so keeps its picture until the next is drawn. */
static void
show_item (IkItemCard *self, const IkItem *item)
{
  g_autofree char *caption = write_caption (item);
  GtkWidget *view = adw_bin_get_child (self->frame);

  self->item = item;
  gtk_label_set_text (self->title, item->title);
  gtk_label_set_text (self->caption, caption != NULL ? caption : "");
  gtk_widget_set_visible (GTK_WIDGET (self->caption), caption != NULL);
  name_control (self->unfold, _ ("Show %s"), item->title);
  name_control (self->copy, _ ("Copy %s"), item->title);
  name_control (self->export, _ ("Export %s"), item->title);
  if (item->table != NULL)
    return;
  ik_figure_view_set_figure (IK_FIGURE_VIEW (view), item->figure);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, item->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  item->caption != NULL ? item->caption : "", -1);
}

static void
on_row_chosen (GtkSingleSelection *selection, GParamSpec *spec, IkItemCard *row_card)
{
  const IkItem *item =
      row_card->result != NULL ? ik_result_find_row_figure (
          row_card->result, row_card->item->of_table, gtk_single_selection_get_selected (selection))
                               : NULL;

  gtk_widget_set_visible (GTK_WIDGET (row_card), item != NULL);
  if (item != NULL)
    show_item (row_card, item);
}

static gboolean
fill_frame (void *data)
{
  IkItemCard *self = data;
  GtkSingleSelection *selection;

  if (self->frame == NULL || adw_bin_get_child (self->frame) != NULL)
    return G_SOURCE_REMOVE;
  if (self->row_card == NULL)
    {
      adw_bin_set_child (self->frame, ik_table_view_new (self->item->table, self->item->title));
      let_intervals_be_picked (self);
      return G_SOURCE_REMOVE;
    }
  adw_bin_set_child (
      self->frame, ik_table_view_new_for_choice (self->item->table, self->item->title, &selection));
  gtk_single_selection_set_selected (selection, self->row_card->item->row);
  g_signal_connect_object (selection, "notify::selected", G_CALLBACK (on_row_chosen),
                           self->row_card, 0);
  return G_SOURCE_REMOVE;
}

/* Tables are made when first seen, between frames, so that a page appears at once. */
static void
on_body_mapped (GtkWidget *body, IkItemCard *self)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, fill_frame, g_object_ref (self), g_object_unref);
}

static void
on_unfold_toggled (GtkToggleButton *unfold, IkItemCard *self)
{
  gboolean open = gtk_toggle_button_get_active (unfold);

  gtk_button_set_icon_name (GTK_BUTTON (unfold), open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_widget_set_visible (self->body, open);
}

static void
on_title_clicked (GtkGesture *click, int n_presses, double x, double y, IkItemCard *self)
{
  if (self->item->prominence == IK_ITEM_FOLDED)
    gtk_toggle_button_set_active (self->unfold, !gtk_toggle_button_get_active (self->unfold));
}

static void
request_copy (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "copy", IK_ITEM_CARD (widget)->item);
}

static void
request_export (GtkWidget *widget, const char *name, GVariant *extension)
{
  g_signal_emit_by_name (widget, "export", IK_ITEM_CARD (widget)->item,
                         g_variant_get_string (extension, NULL));
}

static void
request_use (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "use", IK_ITEM_CARD (widget)->item);
}

static void
make_export_menu (GtkMenuButton *button, void *item)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  if (gtk_menu_button_get_popover (button) != NULL)
    return;
  for (size_t i = 0; ik_item_format_get_nth (i) != NULL; i++)
    {
      const IkItemFormat *format = ik_item_format_get_nth (i);
      g_autofree char *action = g_strconcat ("item.export::", format->extension, NULL);

      if (ik_item_format_suits (format, item))
        g_menu_append (menu, _ (format->title), action);
    }
  if (((const IkItem *) item)->table != NULL)
    g_menu_append (menu, _ ("Use as Data"), "item.use");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

GtkWidget *
ik_item_card_new (IkResult *result, const IkItem *item)
{
  IkItemCard *self = g_object_new (IK_TYPE_ITEM_CARD, NULL);

  self->result = ik_result_ref (result);
  gtk_widget_set_visible (GTK_WIDGET (self->unfold), item->prominence == IK_ITEM_FOLDED);
  gtk_widget_set_visible (self->body, item->prominence != IK_ITEM_FOLDED);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->export), make_export_menu,
                                         (void *) item, NULL);
  /* The frame has its height from the start, so that a page that is remade keeps its place. */
  if (item->table != NULL)
    gtk_widget_set_size_request (GTK_WIDGET (self->frame), -1,
                                 ik_table_view_estimate_height (item->table, FALSE));
  else
    adw_bin_set_child (self->frame, g_object_new (IK_TYPE_FIGURE_VIEW, NULL));
  show_item (self, item);
  if (item->figure != NULL)
    let_intervals_be_picked (self);
  return GTK_WIDGET (self);
}

GtkWidget *
ik_item_card_make_row_card (IkItemCard *self)
{
  const IkItem *first = self->item->table != NULL
                            ? ik_result_find_row_figure (self->result, self->item->name, G_MAXSIZE)
                            : NULL;

  if (first == NULL)
    return NULL;
  g_set_weak_pointer (&self->row_card, IK_ITEM_CARD (ik_item_card_new (self->result, first)));
  gtk_widget_set_size_request (GTK_WIDGET (self->frame), -1,
                               ik_table_view_estimate_height (self->item->table, TRUE));
  return GTK_WIDGET (self->row_card);
}

IkResult *
ik_item_card_get_result (IkItemCard *self)
{
  return self->result;
}

static void
dispose (GObject *object)
{
  g_clear_weak_pointer (&IK_ITEM_CARD (object)->row_card);
  gtk_widget_dispose_template (GTK_WIDGET (object), IK_TYPE_ITEM_CARD);
  G_OBJECT_CLASS (ik_item_card_parent_class)->dispose (object);
  g_clear_pointer (&IK_ITEM_CARD (object)->result, ik_result_unref);
}

static void
ik_item_card_class_init (IkItemCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  g_signal_new ("interval-picked", IK_TYPE_ITEM_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("copy", IK_TYPE_ITEM_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("export", IK_TYPE_ITEM_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_STRING);
  g_signal_new ("use", IK_TYPE_ITEM_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "item.use", NULL, request_use);
  gtk_widget_class_install_action (widget_class, "item.copy", NULL, request_copy);
  gtk_widget_class_install_action (widget_class, "item.export", "s", request_export);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-item-card.ui");
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, title);
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, caption);
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, copy);
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, export);
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, body);
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, unfold);
  gtk_widget_class_bind_template_child (widget_class, IkItemCard, frame);
  gtk_widget_class_bind_template_callback (widget_class, on_body_mapped);
  gtk_widget_class_bind_template_callback (widget_class, on_unfold_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_title_clicked);
}

static void
ik_item_card_init (IkItemCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
