#include "config.h"

#include "ik-result-view.h"

#include <glib/gi18n.h>

#include "ik-item-card.h"
#include "ik-prose.h"

#define SECTION_GAP 18
#define MOST_DEPTH 4
/* Parts whose titles are longer than this in all are chosen from a list. */
#define MOST_BUTTON_CHARS 56

struct _IkResultView
{
  AdwBin parent_instance;
  IkResult *result;
  char *chosen[MOST_DEPTH]; /* at each depth, the name of the part that the user asked for */
  GtkWidget *switchers[MOST_DEPTH];
  size_t switched_depth;
  guint switching;
};

G_DEFINE_FINAL_TYPE (IkResultView, ik_result_view, ADW_TYPE_BIN)

/* Every depth adds to each of these. */
typedef struct
{
  GtkBox *main, *details, *methods;
} Page;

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

      if (item->prominence != prominence || item->of_table != NULL)
        continue;
      for (GtkWidget *card = ik_item_card_new (result, item); card != NULL;
           card = ik_item_card_make_row_card (IK_ITEM_CARD (card)))
        {
          gtk_box_append (box, card);
          g_signal_emit_by_name (self, "card-added", card);
        }
    }
}

static void build (IkResultView *self);

static gboolean
finish_switch (void *data)
{
  IkResultView *self = data;

  self->switching = 0;
  build (self);
  gtk_widget_grab_focus (self->switchers[self->switched_depth]);
  return G_SOURCE_REMOVE;
}

/* The page is remade later, as that takes down the control that is still reporting. */
static void
choose (IkResultView *self, GObject *control, size_t index)
{
  const IkResult *result = g_object_get_data (control, "result");

  self->switched_depth = GPOINTER_TO_SIZE (g_object_get_data (control, "depth"));
  g_free (self->chosen[self->switched_depth]);
  self->chosen[self->switched_depth] = g_strdup (((IkResult *) result->parts->pdata[index])->name);
  if (self->switching == 0)
    self->switching = g_idle_add (finish_switch, self);
}

static void
on_toggled (GtkToggleButton *button, IkResultView *self)
{
  if (gtk_toggle_button_get_active (button))
    choose (self, G_OBJECT (gtk_widget_get_parent (GTK_WIDGET (button))),
            GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (button), "part")));
}

static void
on_selected (GtkDropDown *list, GParamSpec *spec, IkResultView *self)
{
  if (gtk_drop_down_get_selected (list) != GTK_INVALID_LIST_POSITION)
    choose (self, G_OBJECT (list), gtk_drop_down_get_selected (list));
}

static GtkWidget *
make_buttons (IkResultView *self, char **titles, size_t chosen, size_t depth)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (box, "linked");
  for (size_t i = 0; titles[i] != NULL; i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", titles[i], "group",
                        gtk_widget_get_first_child (box), "active", i == chosen, NULL);

      g_object_set_data (G_OBJECT (button), "part", GSIZE_TO_POINTER (i));
      g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), self);
      gtk_box_append (GTK_BOX (box), button);
      self->switchers[depth] = i == chosen ? button : self->switchers[depth];
    }
  return box;
}

static GtkWidget *
make_switcher (IkResultView *self, IkResult *result, size_t chosen, size_t depth)
{
  g_auto (GStrv) titles = g_new0 (char *, result->parts->len + 1);
  GtkWidget *switcher;
  glong n_chars = 0;

  for (size_t i = 0; i < result->parts->len; i++)
    {
      const IkResult *part = result->parts->pdata[i];

      titles[i] = g_strconcat (part->title, ik_result_needs_attention (part) ? " ⚠" : NULL, NULL);
      n_chars += g_utf8_strlen (part->title, -1) + 3;
    }
  if (n_chars <= MOST_BUTTON_CHARS)
    switcher = make_buttons (self, titles, chosen, depth);
  else
    {
      switcher = self->switchers[depth] =
          gtk_drop_down_new_from_strings ((const char *const *) titles);
      gtk_drop_down_set_selected (GTK_DROP_DOWN (switcher), chosen);
      ik_widget_set_label (switcher, _ ("Part to show"));
      g_signal_connect (switcher, "notify::selected", G_CALLBACK (on_selected), self);
    }
  gtk_widget_set_halign (switcher, GTK_ALIGN_START);
  g_object_set_data (G_OBJECT (switcher), "result", result);
  g_object_set_data (G_OBJECT (switcher), "depth", GSIZE_TO_POINTER (depth));
  return switcher;
}

static void
append_result (IkResultView *self, const Page *page, IkResult *result, size_t depth)
{
  gboolean leads = gtk_widget_get_first_child (GTK_WIDGET (page->main)) == NULL;
  guint chosen = result->leading_part;

  if (result->headline != NULL || result->notes->len > 0)
    ik_box_append_findings (append_box (page->main, 8), result, leads ? "title-3" : "lead");
  if (result->methods != NULL)
    gtk_box_append (page->methods, ik_paragraph_new (result->methods, NULL));
  if (result->equation != NULL)
    gtk_box_append (page->methods, ik_paragraph_new (result->equation, "equation"));
  if (result->items_lead)
    append_items (self, page->main, result, IK_ITEM_SHOWN);
  if (result->parts->len > 0 && depth < MOST_DEPTH)
    {
      if (self->chosen[depth] != NULL && ik_result_find_part (result, self->chosen[depth]) != NULL)
        g_ptr_array_find (result->parts, ik_result_find_part (result, self->chosen[depth]),
                          &chosen);
      gtk_box_append (page->main, make_switcher (self, result, chosen, depth));
      append_result (self, page, result->parts->pdata[chosen], depth + 1);
    }
  if (!result->items_lead)
    append_items (self, page->main, result, IK_ITEM_SHOWN);
  append_items (self, page->details, result, IK_ITEM_FOLDED);
}

static void
build (IkResultView *self)
{
  GtkBox *whole = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, SECTION_GAP));
  Page page;

  page.main = append_box (whole, SECTION_GAP);
  page.details = append_box (whole, 6);
  page.methods = append_box (whole, 10);
  append_result (self, &page, self->result, 0);
  if (gtk_widget_get_first_child (GTK_WIDGET (page.methods)) != NULL)
    gtk_box_prepend (page.methods, ik_paragraph_new (_ ("Methods"), "heading"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (whole));
}

void
ik_result_view_set_result (IkResultView *self, IkResult *result)
{
  if (result == self->result)
    return;
  adw_bin_set_child (ADW_BIN (self), NULL);
  g_clear_handle_id (&self->switching, g_source_remove);
  g_clear_pointer (&self->result, ik_result_unref);
  if (result == NULL)
    return;
  self->result = ik_result_ref (result);
  build (self);
}

static void
dispose (GObject *object)
{
  IkResultView *self = IK_RESULT_VIEW (object);

  ik_result_view_set_result (self, NULL);
  for (size_t depth = 0; depth < MOST_DEPTH; depth++)
    g_clear_pointer (&self->chosen[depth], g_free);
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
