#include "config.h"

#include "ik-card-actions.h"

#include <glib/gi18n.h>

#include "ik-exporting.h"
#include "ik-item-card.h"
#include "ik-prose.h"

typedef struct
{
  IkWorkspace *workspace; /* the view's page holds it */
  guint id;
} Owner;

static IkResult *
dup_marked (IkWorkspace *workspace, guint id, IkResult *result)
{
  return ik_document_is_current (ik_workspace_get_document (workspace), id, IK_STAGE_PREPARED)
             ? ik_result_ref (result)
             : ik_result_copy_out_of_date (result);
}

IkResult *
ik_workspace_dup_for_export (IkWorkspace *workspace, guint id)
{
  IkResult *result =
      ik_document_get_result (ik_workspace_get_document (workspace), id, IK_STAGE_PREPARED);

  return result != NULL ? dup_marked (workspace, id, result) : NULL;
}

/* Copies, without an @extension. */
static void
on_export (IkItemCard *card, const IkItem *item, const char *extension, const Owner *owner)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (card)));
  g_autoptr (IkResult) result =
      dup_marked (owner->workspace, owner->id, ik_item_card_get_result (card));
  guint index = 0;

  g_ptr_array_find (ik_item_card_get_result (card)->items, item, &index);
  if (extension != NULL)
    ik_export_item (window, result, result->items->pdata[index], ik_item_format_find (extension));
  else
    ik_copy_item (window, result, result->items->pdata[index]);
}

static void
on_copy (IkItemCard *card, const IkItem *item, const Owner *owner)
{
  on_export (card, item, NULL, owner);
}

/* Puts the names of the parts that lead from @from to @wanted at the start of @names. */
static gboolean
find_way (const IkResult *from, const IkResult *wanted, GPtrArray *names)
{
  for (size_t i = 0; from != NULL && i < from->parts->len; i++)
    if (find_way (from->parts->pdata[i], wanted, names))
      {
        g_ptr_array_insert (names, 0, ((IkResult *) from->parts->pdata[i])->name);
        return TRUE;
      }
  return from == wanted;
}

static void
on_use (IkItemCard *card, const IkItem *item, const Owner *owner)
{
  g_autoptr (GtkWidget) window =
      g_object_ref (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (card))));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  IkProject *project = ik_workspace_edit (owner->workspace);
  IkNode *node = ik_project_add (project, &ik_kind_extract, owner->id, item->title);
  guint id = node->id;

  g_ptr_array_add (names, NULL);
  find_way (ik_document_get_result (ik_workspace_get_document (owner->workspace), owner->id,
                                    IK_STAGE_PREPARED),
            ik_item_card_get_result (card), names);
  ik_settings_suggest_list (node->settings, "parts", (const char *const *) names->pdata);
  ik_settings_suggest (node->settings, "table", item->name);
  ik_workspace_commit (owner->workspace, project, _ ("Use as Data"), NULL);
  gtk_widget_activate_action (window, "win.show", "u", id);
}

static void
on_use_clicked (GtkButton *button, GtkWidget *card)
{
  on_use (IK_ITEM_CARD (card),
          ik_result_find_table (ik_item_card_get_result (IK_ITEM_CARD (card)), "features"),
          g_object_get_data (G_OBJECT (button), "owner"));
}

/* Features are only a means to other analyses, so the way there stands between a result's findings
 * and its first card. */
static void
offer_features (GtkWidget *card, Owner *owner)
{
  const IkNode *node = ik_workspace_find (owner->workspace, owner->id);
  GtkWidget *before = gtk_widget_get_prev_sibling (card), *bar, *button;

  if (node == NULL || node->kind != &ik_kind_features || !GTK_IS_BOX (before)
      || ik_result_find_table (ik_item_card_get_result (IK_ITEM_CARD (card)), "features") == NULL)
    return;
  button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Use as Data"), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (button, "suggested-action");
  g_object_set_data (G_OBJECT (button), "owner", owner);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_use_clicked), card, 0);
  bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_box_append (GTK_BOX (bar), button);
  gtk_box_append (
      GTK_BOX (bar),
      ik_paragraph_new (
          _ ("Then join ratings to the features, compare conditions, classify or test stability."),
          "remark"));
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (card)), bar, before);
}

static void
on_card_added (IkResultView *view, IkItemCard *card, Owner *owner)
{
  g_signal_connect (card, "copy", G_CALLBACK (on_copy), owner);
  g_signal_connect (card, "export", G_CALLBACK (on_export), owner);
  g_signal_connect (card, "use", G_CALLBACK (on_use), owner);
  offer_features (GTK_WIDGET (card), owner);
}

void
ik_result_view_connect_cards (IkResultView *view, IkWorkspace *workspace, guint id)
{
  Owner *owner = g_memdup2 (&(Owner){ workspace, id }, sizeof (Owner));

  g_object_set_data_full (G_OBJECT (view), "owner", owner, g_free);
  g_signal_connect (view, "card-added", G_CALLBACK (on_card_added), owner);
}
