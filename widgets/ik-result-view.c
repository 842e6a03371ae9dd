#include "config.h"

#include "ik-result-view.h"

#include <glib/gi18n.h>

#include "ik-item-card.h"
#include "ik-prose.h"

#define SECTION_GAP 18

struct _IkResultView
{
  AdwBin parent_instance;
  IkResult *result;
  size_t part_index;
  GtkBox *part, *details, *methods; /* the boxes that follow the choice of part */
};

G_DEFINE_FINAL_TYPE (IkResultView, ik_result_view, ADW_TYPE_BIN)

static GtkBox *
append_box (GtkBox *parent, int spacing)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing);

  gtk_box_append (parent, box);
  return GTK_BOX (box);
}

static void
append_items (IkResultView *self, GtkBox *box, IkResult *result, IkProminence prominence)
{
  for (size_t i = 0; i < result->items->len; i++)
    {
      const IkItem *item = result->items->pdata[i];
      GtkWidget *card;

      if (item->prominence != prominence)
        continue;
      card = ik_item_card_new (result, item);
      gtk_box_append (box, card);
      g_signal_emit_by_name (self, "card-added", card);
    }
}

static void
fill_methods (IkResultView *self, const IkResult *part)
{
  const char *own = self->result->methods;

  if (own != NULL || part != NULL)
    gtk_box_append (self->methods, ik_paragraph_new (_ ("Methods"), "heading"));
  if (own != NULL)
    gtk_box_append (self->methods, ik_paragraph_new (own, NULL));
  if (part != NULL && part->methods != NULL)
    gtk_box_append (self->methods, ik_paragraph_new (part->methods, NULL));
  if (part != NULL && part->equation != NULL)
    gtk_box_append (self->methods, ik_paragraph_new (part->equation, "equation"));
}

static void
show_part (IkResultView *self)
{
  IkResult *part =
      self->result->parts->len > 0 ? self->result->parts->pdata[self->part_index] : NULL;

  ik_box_clear (self->part);
  ik_box_clear (self->details);
  ik_box_clear (self->methods);
  gtk_widget_set_visible (GTK_WIDGET (self->part), part != NULL);
  if (part != NULL)
    {
      ik_box_append_findings (append_box (self->part, 8), part,
                              self->result->headline != NULL ? "lead" : "title-3");
      append_items (self, self->part, part, IK_ITEM_SHOWN);
      append_items (self, self->details, part, IK_ITEM_FOLDED);
    }
  append_items (self, self->details, self->result, IK_ITEM_FOLDED);
  fill_methods (self, part);
}

static void
on_part_toggled (GtkToggleButton *button, IkResultView *self)
{
  if (!gtk_toggle_button_get_active (button))
    return;
  self->part_index = GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (button), "part"));
  show_part (self);
}

static GtkWidget *
make_switcher (IkResultView *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (box, "linked");
  for (size_t i = 0; i < self->result->parts->len; i++)
    {
      const IkResult *part = self->result->parts->pdata[i];
      g_autofree char *label =
          g_strconcat (part->title, ik_result_needs_attention (part) ? " ⚠" : NULL, NULL);
      GtkWidget *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", label, "group",
                        gtk_widget_get_first_child (box), "active", i == self->part_index, NULL);

      g_object_set_data (G_OBJECT (button), "part", GSIZE_TO_POINTER (i));
      g_signal_connect (button, "toggled", G_CALLBACK (on_part_toggled), self);
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

void
ik_result_view_set_result (IkResultView *self, IkResult *result)
{
  GtkBox *page;

  if (result == self->result)
    return;
  adw_bin_set_child (ADW_BIN (self), NULL);
  g_clear_pointer (&self->result, ik_result_unref);
  if (result == NULL)
    return;
  self->result = ik_result_ref (result);
  self->part_index = result->leading_part;
  page = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, SECTION_GAP));
  if (result->headline != NULL || result->notes->len > 0)
    ik_box_append_findings (append_box (page, 8), result, "title-3");
  if (result->parts->len > 0)
    gtk_box_append (page, make_switcher (self));
  self->part = append_box (page, SECTION_GAP);
  append_items (self, page, result, IK_ITEM_SHOWN);
  self->details = append_box (page, 6);
  self->methods = append_box (page, 10);
  show_part (self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (page));
}

static void
dispose (GObject *object)
{
  ik_result_view_set_result (IK_RESULT_VIEW (object), NULL);
  G_OBJECT_CLASS (ik_result_view_parent_class)->dispose (object);
}

static void
ik_result_view_class_init (IkResultViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  g_signal_new ("card-added", IK_TYPE_RESULT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, IK_TYPE_ITEM_CARD);
}

static void
ik_result_view_init (IkResultView *self)
{
}
