#include "config.h"

#include "ik-prose.h"

#include <glib/gi18n.h>

GtkWidget *
ik_paragraph_new (const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "xalign", 0.0, "hexpand", TRUE, "selectable", TRUE, NULL);

  /* Otherwise the first paragraph of a page takes the focus, and selects itself. */
  gtk_widget_set_can_focus (label, FALSE);
  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  return label;
}

GtkBox *
ik_notice_new (const char *text, const char *style)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *icon = gtk_image_new_from_icon_name (style != NULL ? "dialog-warning-symbolic"
                                                                : "dialog-information-symbolic");

  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  style != NULL ? _ ("Warning") : _ ("Note"), -1);
  gtk_widget_add_css_class (box, "notice");
  if (style != NULL)
    gtk_widget_add_css_class (box, style);
  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box), ik_paragraph_new (text, NULL));
  return GTK_BOX (box);
}

void
ik_box_append_findings (GtkBox *box, const IkResult *result, const char *headline_style)
{
  g_autoptr (GString) remarks = g_string_new (NULL);

  if (result->headline != NULL)
    gtk_box_append (box, ik_paragraph_new (result->headline, headline_style));
  for (size_t i = 0; i < result->notes->len; i++)
    {
      const IkNote *note = result->notes->pdata[i];

      if (note->warns)
        gtk_box_append (box, GTK_WIDGET (ik_notice_new (note->text, "warning")));
      else
        g_string_append_printf (remarks, "%s%s", remarks->len > 0 ? "\n" : "", note->text);
    }
  if (remarks->len > 0)
    gtk_box_append (box, ik_paragraph_new (remarks->str, "remark"));
}

void
ik_box_clear (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

GtkWidget *
ik_row_new (GType type, const char *title, const char *subtitle)
{
  g_autofree char *safe_title = g_markup_escape_text (title, -1);
  g_autofree char *safe_subtitle = g_markup_escape_text (subtitle != NULL ? subtitle : "", -1);

  return g_object_new (type, "title", safe_title, "subtitle", safe_subtitle, NULL);
}

void
ik_widget_set_label (GtkWidget *widget, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
ik_expander_hide_when_folded (GtkExpander *expander)
{
  g_object_bind_property (expander, "expanded", gtk_expander_get_child (expander), "visible",
                          G_BINDING_SYNC_CREATE);
}
