#include "config.h"

#include "ik-sidebar-row.h"

#include <glib/gi18n.h>

#define INDENT 16

struct _IkSidebarRow
{
  GtkListBoxRow parent_instance;
  IkAnalysis *analysis;
  GtkWidget *page;
  GtkLabel *title, *state;
  GtkImage *icon;
};

G_DEFINE_FINAL_TYPE (IkSidebarRow, ik_sidebar_row, GTK_TYPE_LIST_BOX_ROW)

static void
update (IkSidebarRow *self)
{
  static const struct
  {
    const char *words, *icon, *style;
  } looks[] = {
    [IK_STATE_NEW] = { N_ ("Not run yet"), "ik-densities-symbolic", "dim-label" },
    [IK_STATE_RUNNING] = { N_ ("Running"), "content-loading-symbolic", "accent" },
    [IK_STATE_FAILED] = { N_ ("Needs attention"), "dialog-warning-symbolic", "error" },
    [IK_STATE_OUT_OF_DATE] = { N_ ("Out of date"), "view-refresh-symbolic", "dim-label" },
    [IK_STATE_NEEDS_ATTENTION] = { N_ ("Needs attention"), "dialog-warning-symbolic", "warning" },
    [IK_STATE_DONE] = { N_ ("Reliable"), "emblem-ok-symbolic", "success" },
  };
  IkState state = ik_analysis_get_state (self->analysis);
  gboolean is_good_data = state == IK_STATE_DONE && ik_analysis_get_source (self->analysis) == NULL;

  gtk_label_set_text (self->state, is_good_data ? _ ("Data") : _ (looks[state].words));
  gtk_image_set_from_icon_name (self->icon, is_good_data ? "folder-symbolic" : looks[state].icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                              (const char *[]){ is_good_data ? NULL : looks[state].style, NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->state), -1);
}

GtkWidget *
ik_sidebar_row_new (IkAnalysis *analysis, GtkWidget *page)
{
  IkSidebarRow *self = g_object_new (IK_TYPE_SIDEBAR_ROW, NULL);

  self->analysis = g_object_ref (analysis);
  self->page = page;
  gtk_label_set_text (self->title, ik_analysis_get_title (analysis));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  ik_analysis_get_title (analysis), -1);
  gtk_widget_set_margin_start (GTK_WIDGET (self->icon),
                               ik_analysis_get_source (analysis) != NULL ? INDENT : 0);
  g_signal_connect_object (analysis, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

IkAnalysis *
ik_sidebar_row_get_analysis (IkSidebarRow *self)
{
  return self->analysis;
}

GtkWidget *
ik_sidebar_row_get_page (IkSidebarRow *self)
{
  return self->page;
}

/* A row is the analysis's place in the window, so without it there is nothing to run for. */
static void
dispose (GObject *object)
{
  g_autoptr (IkAnalysis) analysis = g_steal_pointer (&IK_SIDEBAR_ROW (object)->analysis);

  if (analysis != NULL)
    {
      g_signal_handlers_disconnect_by_data (analysis, object);
      ik_analysis_stop (analysis);
    }
  G_OBJECT_CLASS (ik_sidebar_row_parent_class)->dispose (object);
}

static void
ik_sidebar_row_class_init (IkSidebarRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ik-sidebar-row.ui");
  gtk_widget_class_bind_template_child (widget_class, IkSidebarRow, title);
  gtk_widget_class_bind_template_child (widget_class, IkSidebarRow, state);
  gtk_widget_class_bind_template_child (widget_class, IkSidebarRow, icon);
}

static void
ik_sidebar_row_init (IkSidebarRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
