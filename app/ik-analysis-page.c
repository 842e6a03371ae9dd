#include "config.h"

#include "ik-analysis-page.h"

#include <glib/gi18n.h>

#include "ik-exporting.h"
#include "ik-item-card.h"
#include "ik-prose.h"
#include "ik-result-view.h"
#include "ik-run-view.h"
#include "ik-settings-form.h"

struct _IkAnalysisPage
{
  AdwBin parent_instance;
  IkAnalysis *analysis;
  IkSettingsForm *form;
  GtkButton *run;
  GtkStack *stack;
  IkRunView *run_view;
  IkResultView *result_view;
  GtkBox *alerts, *about_data;
  AdwStatusPage *invitation;
};

G_DEFINE_FINAL_TYPE (IkAnalysisPage, ik_analysis_page, ADW_TYPE_BIN)

static void
answer (GtkWidget *widget, const char *name, GVariant *value)
{
  ik_analysis_answer (IK_ANALYSIS_PAGE (widget)->analysis, g_variant_get_string (value, NULL));
}

/* A button for each answer but the present one. */
static GtkWidget *
make_answers (const IkSetting *question)
{
  GtkWidget *box = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                 "min-children-per-line", 3, "max-children-per-line", 4, "halign",
                                 GTK_ALIGN_START, NULL);

  for (size_t i = 0; ik_setting_get_choice (question, i).name != NULL; i++)
    {
      IkChoice choice = ik_setting_get_choice (question, i);
      GtkWidget *button;

      if (g_str_equal (choice.name, question->initial))
        continue;
      button = gtk_button_new_with_label (_ (choice.title));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", choice.name);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "page.answer");
      gtk_flow_box_append (GTK_FLOW_BOX (box), button);
      gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
    }
  return box;
}

static void
show_alerts (IkAnalysisPage *self, IkState state)
{
  const GError *error = ik_analysis_get_error (self->analysis);
  const IkSetting *question = ik_analysis_get_question (self->analysis);

  ik_box_clear (self->alerts);
  if (error != NULL)
    gtk_box_append (self->alerts, GTK_WIDGET (ik_notice_new (
                                      error->message, question != NULL ? "warning" : "error")));
  if (question != NULL && question->type == IK_SETTING_CHOICE)
    gtk_box_append (self->alerts, make_answers (question));
  if (state == IK_STATE_OUT_OF_DATE
      || (error != NULL && ik_analysis_get_result (self->analysis) != NULL))
    gtk_box_append (
        self->alerts,
        GTK_WIDGET (ik_notice_new (
            _ ("These results are out of date: they come from earlier settings or data."), NULL)));
  gtk_widget_set_visible (GTK_WIDGET (self->alerts),
                          gtk_widget_get_first_child (GTK_WIDGET (self->alerts)) != NULL);
}

/* Before a first run, the page says what was read, as that decides whether to run at all. */
static void
show_invitation (IkAnalysisPage *self, IkState state)
{
  IkAnalysis *source = ik_analysis_get_source (self->analysis);

  ik_box_clear (self->about_data);
  if (source != NULL && ik_analysis_get_result (self->analysis) == NULL)
    ik_box_append_findings (self->about_data, ik_analysis_get_result (source), "title-3");
  gtk_widget_set_visible (GTK_WIDGET (self->about_data),
                          gtk_widget_get_first_child (GTK_WIDGET (self->about_data)) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->invitation), state == IK_STATE_NEW);
}

static void
update (IkAnalysisPage *self)
{
  IkState state = ik_analysis_get_state (self->analysis);

  ik_run_view_watch (self->run_view, ik_analysis_get_progress (self->analysis));
  ik_result_view_set_result (self->result_view, ik_analysis_get_result (self->analysis));
  show_alerts (self, state);
  show_invitation (self, state);
  gtk_stack_set_visible_child_name (self->stack, state == IK_STATE_RUNNING ? "run" : "result");
}

static void
show_settings (IkAnalysisPage *self)
{
  ik_settings_form_show (self->form, ik_analysis_get_settings (self->analysis),
                         ik_analysis_get_data (self->analysis));
}

static void
on_form_changed (IkSettingsForm *form, IkAnalysisPage *self)
{
  if (self->analysis != NULL)
    ik_analysis_note_edit (self->analysis);
}

static void
on_copy (IkItemCard *card, const IkItem *item)
{
  ik_copy_item (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (card))),
                ik_item_card_get_result (card), item);
}

static void
on_export (IkItemCard *card, const IkItem *item, const char *extension)
{
  ik_export_item (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (card))),
                  ik_item_card_get_result (card), item, ik_item_format_find (extension));
}

static void
on_card_added (IkResultView *view, IkItemCard *card)
{
  g_signal_connect (card, "copy", G_CALLBACK (on_copy), NULL);
  g_signal_connect (card, "export", G_CALLBACK (on_export), NULL);
}

GtkWidget *
ik_analysis_page_new (IkAnalysis *analysis)
{
  IkAnalysisPage *self = g_object_new (IK_TYPE_ANALYSIS_PAGE, NULL);

  self->analysis = g_object_ref (analysis);
  if (!ik_analysis_get_kind (analysis)->takes_data)
    {
      gtk_button_set_label (self->run, _ ("_Reload"));
      gtk_widget_remove_css_class (GTK_WIDGET (self->run), "suggested-action");
      adw_status_page_set_title (self->invitation, _ ("Nothing Was Read"));
      adw_status_page_set_description (self->invitation, _ ("Press Reload to read the data."));
    }
  g_signal_connect_object (analysis, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (analysis, "replaced-settings", G_CALLBACK (show_settings), self,
                           G_CONNECT_SWAPPED);
  show_settings (self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  /* The form borrows the analysis's settings, so it goes first. */
  g_autoptr (IkAnalysis) analysis = g_steal_pointer (&IK_ANALYSIS_PAGE (object)->analysis);

  if (analysis != NULL)
    g_signal_handlers_disconnect_by_data (analysis, object);
  gtk_widget_dispose_template (GTK_WIDGET (object), IK_TYPE_ANALYSIS_PAGE);
  G_OBJECT_CLASS (ik_analysis_page_parent_class)->dispose (object);
}

static void
ik_analysis_page_class_init (IkAnalysisPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  g_type_ensure (IK_TYPE_SETTINGS_FORM);
  g_type_ensure (IK_TYPE_RUN_VIEW);
  g_type_ensure (IK_TYPE_RESULT_VIEW);
  gtk_widget_class_install_action (widget_class, "page.answer", "s", answer);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-analysis-page.ui");
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, form);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, run);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, stack);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, run_view);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, result_view);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, alerts);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, about_data);
  gtk_widget_class_bind_template_child (widget_class, IkAnalysisPage, invitation);
  gtk_widget_class_bind_template_callback (widget_class, on_form_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_card_added);
}

static void
ik_analysis_page_init (IkAnalysisPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
