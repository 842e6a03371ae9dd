#include "config.h"

#include "project/ik-project-file.h"

#include <glib/gi18n.h>

#include "project/ik-result-coding.h"

#define INDEX_NAME "project.json"
#define FORMAT_NAME "interkey-project"

static const char *const stage_names[IK_N_STAGES] = {
  [IK_STAGE_OWN] = "result", [IK_STAGE_PREPARED] = "prepared"
};

gboolean
ik_path_is_project (const char *path)
{
  size_t length = strlen (path);

  return length >= strlen (IK_PROJECT_SUFFIX)
         && g_ascii_strcasecmp (path + length - strlen (IK_PROJECT_SUFFIX), IK_PROJECT_SUFFIX) == 0;
}

static void
encode_settings (const char *kind, const IkSettings *settings, JsonObject *object)
{
  JsonObject *values;

  ik_json_put_text (object, "kind", kind);
  values = ik_json_put_object (object, "settings");
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    if (!ik_settings_is_open (settings, setting->name))
      ik_json_put_texts (values, setting->name, ik_settings_get_list (settings, setting->name));
}

/* A setting that the file lacks was open, or is newer than the file, and stays as it is. */
static gboolean
decode_settings (IkSettings *settings, JsonObject *object)
{
  JsonObject *all = ik_json_get_object (object, "settings");
  g_autoptr (GList) names = all != NULL ? json_object_get_members (all) : NULL;

  for (const GList *name = names; name != NULL; name = name->next)
    {
      g_auto (GStrv) values = ik_json_dup_texts (all, name->data);

      if (values == NULL || ik_settings_find (settings, name->data) == NULL
          || !ik_settings_set (settings, name->data, (const char *const *) values, NULL))
        return FALSE;
    }
  return TRUE;
}

static void
encode_node (const IkDocument *self, const IkNode *node, JsonObject *object, IkArchive *archive)
{
  ik_json_put_number (object, "id", node->id);
  ik_json_put_number (object, "source", node->source);
  ik_json_put_text (object, "title", node->title);
  ik_json_put_text (object, "notes", node->notes);
  encode_settings (node->kind->name, node->settings, object);
  for (size_t i = 0; i < node->steps->len; i++)
    {
      const IkStep *step = node->steps->pdata[i];

      encode_settings (step->kind->name, step->settings, ik_json_append_object (object, "steps"));
    }
  for (IkStage stage = 0; stage <= (node->steps->len > 0 ? IK_STAGE_PREPARED : IK_STAGE_OWN);
       stage++)
    {
      const IkResult *result = ik_document_get_result (self, node->id, stage);
      g_autofree char *name = g_strdup_printf ("results/%u-%s.json", node->id, stage_names[stage]);
      g_autoptr (JsonObject) contents = json_object_new ();
      JsonObject *link;

      if (result == NULL)
        continue;
      link = ik_json_put_object (object, stage_names[stage]);
      ik_json_put_text (link, "entry", name);
      ik_json_put_flag (link, "current", ik_document_is_current (self, node->id, stage));
      ik_result_encode (result, contents, archive);
      ik_archive_add_json (archive, name, contents);
    }
}

gboolean
ik_document_save (const IkDocument *self, const char *path, GError **error)
{
  const IkProject *project = ik_document_get_project (self);
  g_autoptr (IkArchive) archive = ik_archive_new ();
  g_autoptr (JsonObject) index = json_object_new ();

  ik_json_put_text (index, "format", FORMAT_NAME);
  ik_json_put_number (index, "version", IK_PROJECT_FORMAT);
  ik_json_put_text (index, "program", "Interkey " PACKAGE_VERSION);
  ik_json_put_number (index, "last-id", project->last_id);
  for (size_t i = 0; i < project->nodes->len; i++)
    encode_node (self, project->nodes->pdata[i], ik_json_append_object (index, "nodes"), archive);
  ik_archive_add_json (archive, INDEX_NAME, index);
  return ik_archive_save (archive, path, error);
}

static gboolean
decode_node (IkProject *project, JsonObject *object)
{
  const char *kind_name = ik_json_get_text (object, "kind"),
             *title = ik_json_get_text (object, "title");
  const IkKind *kind = kind_name != NULL ? ik_kind_find (kind_name) : NULL;
  guint id = ik_json_get_count (object, "id", G_MAXINT32 / 2);
  IkNode *node;

  if (kind == NULL || title == NULL || id == 0 || ik_project_find (project, id) != NULL)
    return FALSE;
  node = ik_project_add (project, kind, ik_json_get_count (object, "source", G_MAXINT32), "");
  node->id = id;
  g_free (node->title);
  g_free (node->notes);
  node->title = g_strdup (title);
  node->notes = g_strconcat ("", ik_json_get_text (object, "notes"), NULL);
  project->last_id = MAX (project->last_id - 1, id);
  for (size_t i = 0; i < ik_json_count (object, "steps"); i++)
    {
      const char *name = ik_json_get_text (ik_json_get_nth (object, "steps", i), "kind");
      const IkStepKind *step_kind = name != NULL ? ik_step_kind_find (name) : NULL;

      if (step_kind == NULL || !ik_node_is_data (node))
        return FALSE;
      g_ptr_array_add (node->steps, ik_step_new (step_kind));
      if (!decode_settings (((IkStep *) node->steps->pdata[i])->settings,
                            ik_json_get_nth (object, "steps", i)))
        return FALSE;
    }
  return decode_settings (node->settings, object);
}

static gboolean
is_well_linked (const IkProject *project, const IkNode *node)
{
  const IkNode *source = ik_project_find (project, node->source);

  if (node->kind->takes_data ? source == NULL || !ik_node_is_data (source)
                             : (node->kind->derive != NULL ? source == NULL : node->source != 0))
    return FALSE;
  for (size_t i = 0; i < node->steps->len; i++)
    {
      const IkNode *other = ik_project_find (project, ik_step_get_other (node->steps->pdata[i]));

      if (other != NULL && !ik_node_is_data (other))
        return FALSE;
    }
  return !ik_project_depends_on (project, node->id, node->id);
}

static IkProject *
decode_project (JsonObject *index)
{
  g_autoptr (IkProject) project = ik_project_new ();

  project->last_id = ik_json_get_count (index, "last-id", G_MAXINT32 / 2);
  for (size_t i = 0; i < ik_json_count (index, "nodes"); i++)
    if (i >= IK_MOST_NODES || !decode_node (project, ik_json_get_nth (index, "nodes", i)))
      return NULL;
  for (size_t i = 0; i < project->nodes->len; i++)
    if (!is_well_linked (project, project->nodes->pdata[i]))
      return NULL;
  return g_steal_pointer (&project);
}

static void
restore_results (IkDocument *self, const IkNode *node, JsonObject *object, const IkArchive *archive,
                 GPtrArray *damage)
{
  for (IkStage stage = 0; stage <= (node->steps->len > 0 ? IK_STAGE_PREPARED : IK_STAGE_OWN);
       stage++)
    {
      JsonObject *link = ik_json_get_object (object, stage_names[stage]);
      g_autoptr (JsonObject) contents =
          ik_archive_parse_json (archive, ik_json_get_text (link, "entry"));
      g_autoptr (IkResult) result = contents != NULL ? ik_result_decode (contents, archive) : NULL;

      if (result != NULL && (result->dataset != NULL) == ik_node_is_data (node))
        ik_document_restore (self, node->id, stage, result, ik_json_get_flag (link, "current"));
      else if (link != NULL && node->source == 0 && stage == IK_STAGE_OWN)
        g_ptr_array_add (
            damage,
            g_strdup_printf (
                _ ("The data “%s” are damaged in the file. Reload them from their own files."),
                node->title));
      else if (link != NULL)
        g_ptr_array_add (
            damage,
            g_strdup_printf (
                _ ("The result of “%s” is damaged in the file, and has to be computed again."),
                node->title));
    }
}

static gboolean
check_format (JsonObject *index, GError **error)
{
  guint version = ik_json_get_count (index, "version", G_MAXINT32);
  const char *program = ik_json_get_text (index, "program");

  if (g_strcmp0 (ik_json_get_text (index, "format"), FORMAT_NAME) != 0 || version == 0)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("This is not an Interkey project, or its list of contents is damaged."));
  if (version > IK_PROJECT_FORMAT)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("This project was saved by %s in format %u, and Interkey %s reads formats "
                       "up to %d. Install a newer Interkey to open it."),
                    program != NULL ? program : "Interkey", version, PACKAGE_VERSION,
                    IK_PROJECT_FORMAT);
  return TRUE;
}

IkDocument *
ik_document_open (GFile *file, GPtrArray *damage, GError **error)
{
  g_autoptr (IkArchive) archive = ik_archive_unpack (file, error);
  g_autoptr (JsonObject) index =
      archive != NULL ? ik_archive_parse_json (archive, INDEX_NAME) : NULL;
  IkProject *project;
  IkDocument *self;

  if (archive == NULL || !check_format (index, error))
    return NULL;
  project = decode_project (index);
  if (project == NULL)
    {
      ik_fail (error, IK_ERROR_FORMAT,
               _ ("The project’s list of data and analyses is damaged, or holds something that "
                  "Interkey %s does not know."),
               PACKAGE_VERSION);
      return NULL;
    }
  self = ik_document_new (project);
  for (size_t i = 0; i < project->nodes->len; i++)
    restore_results (self, project->nodes->pdata[i], ik_json_get_nth (index, "nodes", i), archive,
                     damage);
  return self;
}
