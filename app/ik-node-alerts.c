#include "config.h"

#include "ik-node-alerts.h"

#include <glib/gi18n.h>

#include "ik-prose.h"
#include "import/ik-mapping-settings.h"

static GtkWidget *
make_answers (const IkNode *node, const IkSetting *question)
{
  GtkWidget *box = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                 "min-children-per-line", 3, "max-children-per-line", 4, "halign",
                                 GTK_ALIGN_START, NULL);

  for (size_t i = 0; ik_setting_get_choice (question, i).name != NULL; i++)
    {
      IkChoice choice = ik_setting_get_choice (question, i);
      GtkWidget *button;

      if (g_str_equal (choice.name, "ask"))
        continue;
      button = gtk_button_new_with_label (_ (choice.title));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(uss)", node->id, question->name,
                                        choice.name);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "page.answer");
      gtk_flow_box_append (GTK_FLOW_BOX (box), button);
      gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
    }
  return box;
}

static void
append_error (GtkBox *box, IkWorkspace *workspace, const IkNode *node, const IkNode *culprit,
              const GError *error)
{
  const IkNode *source = ik_workspace_find (workspace, node->source);
  const IkNode *answerer = source != NULL && source->source == 0
                                   && ik_settings_find_answer (node->settings, error) == NULL
                               ? source
                               : node;
  const IkSetting *question = ik_settings_find_answer (answerer->settings, error);
  g_autofree char *text = culprit != node ? g_strdup_printf (_ ("This waits for “%s”. %s"),
                                                             culprit->title, error->message)
                                          : g_strdup (error->message);

  gtk_box_append (box, GTK_WIDGET (ik_notice_new (text, question != NULL ? "warning" : "error")));
  if (question != NULL && question->type == IK_SETTING_CHOICE)
    gtk_box_append (box, make_answers (answerer, question));
}

static void
append_with_button (GtkBox *box, const char *text, const char *label, const char *action)
{
  GtkBox *notice = ik_notice_new (text, NULL);

  gtk_box_append (notice, g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action,
                                        "valign", GTK_ALIGN_CENTER, NULL));
  gtk_box_append (box, GTK_WIDGET (notice));
}

static gboolean
looks_like_events (const IkDocument *document, const IkNode *node)
{
  const IkResult *read = ik_document_get_result (document, node->id, IK_STAGE_OWN);

  return node->kind == &ik_kind_import && read != NULL && !read->dataset->from_logs
         && node->steps->len == 0
         && ik_settings_get_choice (node->settings, "read-as") == IK_READ_AS_FOUND
         && ik_table_looks_like_events (read->dataset->table);
}

void
ik_node_alerts_fill (GtkBox *box, IkWorkspace *workspace, guint id, gboolean has_unrun_edits)
{
  const IkDocument *document = ik_workspace_get_document (workspace);
  const IkNode *node = ik_workspace_find (workspace, id);
  gboolean is_stale =
      ik_document_get_data (document, id) != NULL
      && !ik_document_is_current (document, id, IK_STAGE_PREPARED)
      && (ik_node_is_data (node) || ik_document_get_result (document, id, IK_STAGE_OWN) != NULL);
  guint culprit;
  const GError *error = ik_document_find_error (document, id, &culprit);

  ik_box_clear (box);
  if (error != NULL)
    append_error (box, workspace, node, ik_workspace_find (workspace, culprit), error);
  if (ik_node_is_data (node) && ik_document_get_state (document, id) == IK_STATE_NEEDS_ATTENTION)
    gtk_box_append (
        box, GTK_WIDGET (ik_notice_new (
                 _ ("There are warnings about these data. The report has them."), "warning")));
  if (looks_like_events (document, node))
    append_with_button (
        box, _ ("These rows look like presses of keys, which Interkey can turn into intervals."),
        _ ("Read as Key Events…"), "page.read-as-events");
  if (ik_workspace_is_queued (workspace, id))
    append_with_button (box, _ ("This is waiting for its turn."), _ ("Stop"), "win.stop");
  else if (has_unrun_edits && ik_document_get_data (document, id) != NULL)
    append_with_button (
        box, _ ("What you see here comes from earlier settings. Yours are not applied yet."),
        _ ("Apply"), "win.run");
  else if (is_stale && error != NULL)
    gtk_box_append (
        box, GTK_WIDGET (ik_notice_new (
                 _ ("What you see here is out of date: it comes from earlier settings or data."),
                 NULL)));
  else if (is_stale && !ik_workspace_is_updating (workspace, id))
    append_with_button (
        box, _ ("What you see here is out of date: it comes from earlier settings or data."),
        _ ("Update All"), "win.update-all");
  gtk_widget_set_visible (GTK_WIDGET (box), gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL);
}

GMenuModel *
ik_analysis_menu_new (void)
{
  GMenu *menu = g_menu_new ();

  for (size_t i = 0; ik_kind_get_nth (i) != NULL; i++)
    {
      g_autofree char *action = g_strconcat ("win.new-analysis::", ik_kind_get_nth (i)->name, NULL);

      if (ik_kind_get_nth (i)->takes_data)
        g_menu_append (menu, _ (ik_kind_get_nth (i)->title), action);
    }
  return G_MENU_MODEL (menu);
}
