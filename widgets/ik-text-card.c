#include "config.h"

#include "ik-text-card.h"

typedef struct
{
  GtkAdjustment *text, *bar;
  GtkWidget *widget; /* the bar's */
  guint following;
} Link;

static void
link_free (void *data)
{
  Link *link = data;

  g_clear_handle_id (&link->following, g_source_remove);
  g_signal_handlers_disconnect_by_data (link->text, link);
  g_signal_handlers_disconnect_by_data (link->bar, link);
  g_object_unref (link->widget);
  g_object_unref (link->text);
  g_object_unref (link->bar);
  g_free (link);
}

static gboolean
follow_text (void *data)
{
  Link *link = data;
  double page = gtk_adjustment_get_page_size (link->text);

  gtk_adjustment_configure (link->bar, gtk_adjustment_get_value (link->text), 0,
                            gtk_adjustment_get_upper (link->text), 0.1 * page, 0.9 * page, page);
  /* It keeps its room, or the text would be laid out again. */
  gtk_widget_set_opacity (link->widget, gtk_adjustment_get_upper (link->text) > page + 1);
  link->following = 0;
  return G_SOURCE_REMOVE;
}

static void
on_text_moved (Link *link)
{
  if (link->following == 0)
    link->following = g_idle_add_full (G_PRIORITY_HIGH_IDLE, follow_text, link, NULL);
}

static void
on_bar_moved (Link *link)
{
  if (link->following == 0)
    gtk_adjustment_set_value (link->text, gtk_adjustment_get_value (link->bar));
}

GtkWidget *
ik_text_card_new (GtkTextView *view)
{
  GtkBox *card = g_object_new (GTK_TYPE_BOX, "overflow", GTK_OVERFLOW_HIDDEN, "css-classes",
                               (const char *[]){ "card", NULL }, NULL);
  GtkScrolledWindow *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child", view, "hexpand", TRUE, "vexpand", TRUE,
      "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
  Link *link = g_new0 (Link, 1);

  link->text = g_object_ref (gtk_scrolled_window_get_vadjustment (scroller));
  link->bar = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_swapped (link->text, "changed", G_CALLBACK (on_text_moved), link);
  g_signal_connect_swapped (link->text, "value-changed", G_CALLBACK (on_text_moved), link);
  g_signal_connect_swapped (link->bar, "value-changed", G_CALLBACK (on_bar_moved), link);
  g_object_set_data_full (G_OBJECT (card), "link", link, link_free);
  gtk_box_append (card, GTK_WIDGET (scroller));
  link->widget = g_object_ref_sink (gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, link->bar));
  gtk_box_append (card, link->widget);
  return GTK_WIDGET (card);
}
