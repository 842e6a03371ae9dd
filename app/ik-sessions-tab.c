#include "config.h"

#include "ik-sessions-tab.h"

#include <glib/gi18n.h>

#include "analyses/ik-hesitation-map.h"
#include "ik-exporting.h"
#include "ik-sessions-view.h"

static void
on_exported (GtkWidget *view, IkResult *result, const IkItem *item, gboolean copies)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (view));

  if (copies)
    ik_copy_item (window, result, item);
  else
    ik_export_item (window, result, item,
                    ik_item_format_find (item->table != NULL ? "csv" : "pdf"));
}

/* Of the fits that are up to date. */
static GArray *
list_hesitations (const IkDocument *document, guint id)
{
  const GPtrArray *nodes = ik_document_get_project (document)->nodes;
  GArray *maps = ik_hesitation_maps_new ();

  for (size_t i = 0; i < nodes->len; i++)
    {
      const IkNode *fit = nodes->pdata[i];

      if (fit->source == id && fit->kind == &ik_kind_fit
          && ik_document_is_current (document, fit->id, IK_STAGE_OWN))
        ik_hesitation_maps_add (maps, ik_document_get_result (document, fit->id, IK_STAGE_OWN),
                                fit->title);
    }
  return maps;
}

void
ik_sessions_tab_fill (AdwBin *tab, const IkDocument *document, guint id, GCallback on_apply,
                      void *data)
{
  IkDataset *logs = ik_document_get_result (document, id, IK_STAGE_OWN)->dataset;
  g_autoptr (GArray) maps = list_hesitations (document, id);
  GtkWidget *view = adw_bin_get_child (tab);

  if (logs->corpus == NULL)
    {
      adw_bin_set_child (
          tab,
          g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("The Keys Are Not in This Project"),
                        "description",
                        _ ("It is a copy for sharing, or was saved by an earlier version. If you "
                           "have the logs, press Reload, under Source."),
                        NULL));
      return;
    }
  if (!IK_IS_SESSIONS_VIEW (view))
    {
      adw_bin_set_child (tab, view = g_object_new (IK_TYPE_SESSIONS_VIEW, NULL));
      g_signal_connect (view, "apply", on_apply, data);
      g_signal_connect (view, "export", G_CALLBACK (on_exported), NULL);
    }
  ik_sessions_view_set_data (IK_SESSIONS_VIEW (view), logs,
                             ik_project_find (ik_document_get_project (document), id)->settings);
  ik_sessions_view_set_hesitations (IK_SESSIONS_VIEW (view), maps);
}

static void
on_interval_picked (GtkWidget *card, const IkIntervalPlace *place, void *id)
{
  gtk_widget_activate_action (card, "win.show-interval", "(usdd)", GPOINTER_TO_UINT (id),
                              place->session, place->start_ms, place->duration_ms);
}

static void
on_card_added (IkResultView *view, GtkWidget *card, void *id)
{
  g_signal_connect (card, "interval-picked", G_CALLBACK (on_interval_picked), id);
}

void
ik_result_view_link_sessions (IkResultView *view, guint id)
{
  g_signal_connect (view, "card-added", G_CALLBACK (on_card_added), GUINT_TO_POINTER (id));
}
