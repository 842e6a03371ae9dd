#include "config.h"

#include "ik-node-actions.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "analyses/ik-fit-settings.h"
#include "ik-dialogs.h"
#include "ik-prose.h"
#include "import/ik-mapping-settings.h"

static IkProject *
edit (IkWindow *window)
{
  return ik_workspace_edit (ik_window_get_workspace (window));
}

/* Selects @id afterwards, unless that is 0. */
static void
commit (IkWindow *window, IkProject *project, const char *label, const char *topic, guint id)
{
  if (project->nodes->len > IK_MOST_NODES)
    {
      ik_project_free (project);
      ik_alert (
          GTK_WINDOW (window), _ ("The Project Is Full"),
          _ ("It cannot hold more data sets and analyses. Delete some, or start another project."));
      return;
    }
  ik_workspace_commit (ik_window_get_workspace (window), project, label, topic);
  ik_window_select (window, id);
}

/* Data and their first analysis are undone as one. */
static char *
name_arrival (guint id)
{
  return g_strdup_printf ("arrival of %u", id);
}

void
ik_window_add_source (IkWindow *window, const char *title, const char *setting,
                      const char *const *values)
{
  IkProject *project = edit (window);
  IkNode *node = ik_project_add (project, &ik_kind_import, 0, title);
  guint id = node->id;
  g_autofree char *topic = name_arrival (id);
  const IkNode *added;

  ik_settings_suggest_list (node->settings, setting, values);
  commit (window, project, _ ("Add Data"), topic, id);
  added = ik_workspace_find (ik_window_get_workspace (window), id);
  if (added != NULL)
    ik_workspace_read (ik_window_get_workspace (window), id, added->settings);
}

/* Those of its own data, or all if that leaves nothing to compare. */
static void
suggest_fits (const IkProject *project, const IkNode *node)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                        own = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *fit = project->nodes->pdata[i];

      if (fit->kind != &ik_kind_fit)
        continue;
      g_ptr_array_add (all, g_strdup_printf ("%u", fit->id));
      if (fit->source == node->source)
        g_ptr_array_add (own, all->pdata[all->len - 1]);
    }
  ik_settings_suggest_list (node->settings, "fits",
                            (const char *const *) (own->len > 1 ? own : all)->pdata);
}

static void
add_analysis (IkWindow *window, const IkKind *kind, guint source, const char *topic,
              gboolean selects)
{
  IkProject *project = edit (window);
  IkNode *node = ik_project_add (project, kind, source, _ (kind->title));

  if (kind->combine != NULL)
    suggest_fits (project, node);
  else
    kind->guess (node->settings,
                 ik_document_get_data (ik_workspace_get_document (ik_window_get_workspace (window)),
                                       source));
  commit (window, project, _ ("Add Analysis"), topic, selects ? node->id : 0);
}

void
ik_window_welcome_data (IkWindow *window, guint id)
{
  const IkDocument *document = ik_workspace_get_document (ik_window_get_workspace (window));
  const GPtrArray *nodes = ik_document_get_project (document)->nodes;
  const IkDataset *data = ik_document_get_data (document, id);
  const char *name = ik_guess_interval_column (data->table);
  g_autofree char *topic = name_arrival (id);
  /* Beside other data, a table may well be a roster. */
  gboolean wanted =
      nodes->len == 1 || data->from_logs
      || (name != NULL
          && ik_column_looks_like_intervals (ik_table_find_column (data->table, name, NULL)));

  for (size_t i = 0; i < nodes->len; i++)
    {
      const IkNode *node = nodes->pdata[i];

      /* Logs that have just got a target get the copy paper's analysis beside their others. */
      wanted &= node->source != id
                || (ik_dataset_is_aligned (data)
                    && (node->kind != &ik_kind_fit
                        || ik_settings_get_choice (node->settings, "bigrams") == IK_BIGRAMS_ANY));
    }
  if (wanted && name != NULL
      && !ik_workspace_find (ik_window_get_workspace (window), id)->kind->is_simulation
      && !ik_table_looks_like_events (data->table))
    add_analysis (window, &ik_kind_fit, id, topic,
                  ik_window_get_selected (window) != NULL
                      && ik_window_get_selected (window)->id == id);
}

static void
activate_new_analysis (GSimpleAction *action, GVariant *name, void *window)
{
  const IkNode *node = ik_window_get_selected (window);
  const IkKind *kind = ik_kind_find (g_variant_get_string (name, NULL));

  if (kind != NULL && kind->takes_data)
    add_analysis (window, kind, ik_node_is_data (node) ? node->id : node->source, NULL, TRUE);
}

static void
activate_simulate (GSimpleAction *action, GVariant *parameter, void *window)
{
  IkProject *project = edit (window);

  commit (window, project, _ ("Add Simulation"), NULL,
          ik_project_add (project, &ik_kind_simulate, 0, _ (ik_kind_simulate.title))->id);
}

static void
activate_duplicate (GSimpleAction *action, GVariant *parameter, void *window)
{
  IkProject *project = edit (window);

  commit (window, project, _ ("Duplicate"), NULL,
          ik_project_duplicate (project, ik_window_get_selected (window)->id)->id);
}

static void
activate_move (GSimpleAction *action, GVariant *direction, void *window)
{
  g_autoptr (IkProject) project = edit (window);

  if (ik_project_move (project, ik_window_get_selected (window)->id,
                       g_variant_get_int32 (direction) < 0 ? -1 : 1))
    commit (window, g_steal_pointer (&project), _ ("Move"), NULL, 0);
}

static void
activate_delete (GSimpleAction *action, GVariant *parameter, void *window)
{
  const IkNode *node = ik_window_get_selected (window);
  IkProject *project = edit (window);
  guint n_others = project->nodes->len - 1;
  g_autofree char *message = NULL;

  ik_project_remove (project, node->id);
  n_others -= project->nodes->len;
  if (n_others == 0)
    message = g_strdup_printf (_ ("Deleted “%s”. Ctrl+Z brings it back."), node->title);
  else
    message = g_strdup_printf (
        ngettext ("Deleted “%s” and %u entry made from it. Ctrl+Z brings them back.",
                  "Deleted “%s” and %u entries made from it. Ctrl+Z brings them back.", n_others),
        node->title, n_others);
  commit (window, project, _ ("Delete"), NULL, 0);
  gtk_widget_activate_action (window, "win.notify", "s", message);
}

typedef struct
{
  IkWindow *window;
  guint id;
  GtkEditable *entry;
} Renaming;

static void
on_renamed (const char *response, void *data)
{
  g_autofree Renaming *renaming = data;
  g_autofree char *title = g_strstrip (g_strdup (gtk_editable_get_text (renaming->entry)));
  g_autoptr (IkProject) project =
      g_str_equal (response, "rename") && *title != '\0' ? edit (renaming->window) : NULL;
  IkNode *node = project != NULL ? ik_project_find (project, renaming->id) : NULL;

  if (node == NULL)
    return;
  g_free (node->title);
  node->title = g_steal_pointer (&title);
  commit (renaming->window, g_steal_pointer (&project), _ ("Rename"), NULL, 0);
}

static void
activate_rename (GSimpleAction *action, GVariant *parameter, void *window)
{
  static const IkResponse responses[] = { { "close", N_ ("_Cancel") },
                                          { "rename", N_ ("_Rename"), ADW_RESPONSE_SUGGESTED },
                                          { NULL } };
  const IkNode *node = ik_window_get_selected (window);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", node->title, "activates-default", TRUE, NULL);

  ik_widget_set_label (entry, _ ("Title"));
  ik_ask (window, &(IkQuestion){ _ ("Rename"), NULL, responses, entry }, on_renamed,
          g_memdup2 (&(Renaming){ window, node->id, GTK_EDITABLE (entry) }, sizeof (Renaming)));
}

static void
activate_update_all (GSimpleAction *action, GVariant *parameter, void *window)
{
  IkWorkspace *workspace = ik_window_get_workspace (window);
  g_autoptr (GPtrArray) nodes =
      ik_project_list (ik_document_get_project (ik_workspace_get_document (workspace)));

  for (size_t i = 0; i < nodes->len; i++)
    if (ik_document_get_state (ik_workspace_get_document (workspace),
                               ((IkNode *) nodes->pdata[i])->id)
        == IK_STATE_OUT_OF_DATE)
      ik_workspace_run (workspace, ((IkNode *) nodes->pdata[i])->id);
}

static void
activate_travel (GSimpleAction *action, GVariant *parameter, void *window)
{
  int direction = g_str_equal (g_action_get_name (G_ACTION (action)), "undo") ? -1 : 1;
  g_autofree char *message = g_strdup_printf (
      direction < 0 ? _ ("Undone: %s") : _ ("Redone: %s"),
      ik_document_peek_history (ik_workspace_get_document (ik_window_get_workspace (window)),
                                direction));

  ik_workspace_travel (ik_window_get_workspace (window), direction);
  gtk_widget_activate_action (window, "win.notify", "s", message);
}

void
ik_window_add_node_actions (IkWindow *window)
{
  static const GActionEntry actions[] = {
    { "new-analysis", activate_new_analysis, "s" },
    { "simulate", activate_simulate },
    { "duplicate", activate_duplicate },
    { "move", activate_move, "i" },
    { "delete", activate_delete },
    { "rename", activate_rename },
    { "update-all", activate_update_all },
    { "undo", activate_travel },
    { "redo", activate_travel },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
