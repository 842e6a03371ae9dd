#include "config.h"

#include "ik-project-command.h"

#include <glib/gi18n.h>

#include "export/ik-output.h"
#include "ik-terminal.h"
#include "project/ik-project-file.h"

static IkDocument *
open_sources (const char *const *paths, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (paths[0]);
  g_autoptr (GPtrArray) damage = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkDocument) saved = NULL;

  if (paths[1] != NULL)
    {
      ik_fail (error, IK_ERROR_SETTING, _ ("Name one project."));
      return NULL;
    }
  /* Damage to a result does not matter here, and damage to data shows when they are needed. */
  saved = ik_document_open (file, damage, error);
  return saved != NULL ? ik_document_copy_sources (saved) : NULL;
}

IkResult *
ik_rerun_project (const char *const *paths, const char *folder, IkProgress *progress,
                  size_t *n_failed, GError **error)
{
  g_autoptr (IkDocument) document = open_sources (paths, error);
  g_autoptr (GPtrArray) nodes = NULL;
  IkMeter *meter;
  g_autofree char *title = g_filename_display_basename (paths[0]);
  IkResult *whole, *data = NULL;

  if (document == NULL || !ik_make_folder (folder, error))
    return NULL;
  meter = ik_meter_new (progress);
  whole = ik_result_new (NULL, title);
  nodes = ik_project_list (ik_document_get_project (document));
  for (size_t i = 0; i < nodes->len; i++)
    {
      const IkNode *node = nodes->pdata[i];
      g_autoptr (GError) failure = NULL;
      IkResult *part;

      ik_progress_begin_repeat (progress, node->title);
      if (!ik_document_update (document, node->id, progress, &failure))
        {
          ik_result_warn (whole, _ ("“%s” was not computed. %s"), node->title, failure->message);
          ++*n_failed;
          continue;
        }
      part = ik_result_copy (ik_document_get_result (document, node->id, IK_STAGE_PREPARED),
                             node->title, node->title);
      if (*node->notes != '\0')
        ik_result_note (part, "%s", node->notes);
      g_ptr_array_add (ik_node_is_data (node) || data == NULL ? whole->parts : data->parts, part);
      data = ik_node_is_data (node) ? part : data;
    }
  ik_meter_free (meter);
  return whole;
}
