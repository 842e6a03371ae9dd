#include "config.h"

#include "ik-recent-list.h"

#include "ik-keeper.h"
#include "ik-prose.h"

#define MOST_RECENT 4

static int
compare_latest_first (const void *a, const void *b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

gboolean
ik_recent_list_fill (GtkListBox *list)
{
  g_autolist (GtkRecentInfo) items = g_list_sort (
      gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_latest_first);
  int n_listed = 0;

  for (const GList *link = items; link != NULL && n_listed < MOST_RECENT; link = link->next)
    {
      g_autofree char *path =
          g_filename_from_uri (gtk_recent_info_get_uri (link->data), NULL, NULL);
      g_autofree char *name = NULL, *folder = NULL, *shown = NULL;
      GtkWidget *row;

      if (path == NULL
          || g_strcmp0 (gtk_recent_info_get_mime_type (link->data), IK_PROJECT_MIME_TYPE) != 0
          || !gtk_recent_info_exists (link->data))
        continue;
      name = g_filename_display_basename (path);
      folder = g_path_get_dirname (path);
      shown = g_filename_display_name (folder);
      row = ik_row_new (ADW_TYPE_ACTION_ROW, name, shown);
      g_object_set (row, "activatable", TRUE, "subtitle-lines", 1, NULL);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s",
                                        gtk_recent_info_get_uri (link->data));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-uri");
      gtk_list_box_append (list, row);
      n_listed++;
    }
  return n_listed > 0;
}
