/* Writes the bundled example project to the path that it is given. */

#include "config.h"

#include "project/ik-project-file.h"

static void
add_analysis (IkProject *project, const IkKind *kind, const IkDataset *data)
{
  kind->guess (ik_project_add (project, kind, 1, kind->title)->settings, data);
}

int
main (int argc, char **argv)
{
  IkProject *project = ik_project_new ();
  IkNode *data = ik_project_add (project, &ik_kind_example, 0, ik_kind_example.title);
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (IkResult) simulated = ik_kind_run (data->kind, data->settings, NULL, progress, NULL);
  g_autoptr (IkDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  add_analysis (project, &ik_kind_fit, simulated->dataset);
  add_analysis (project, &ik_kind_describe, simulated->dataset);
  document = ik_document_new (project);
  ik_document_restore (document, data->id, IK_STAGE_OWN, simulated, TRUE);
  /* The models are left for the user to run. */
  if (argc == 2 && ik_document_update (document, project->last_id, progress, &error)
      && ik_document_save (document, argv[1], &error))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error != NULL ? error->message : "Usage: make-example PATH");
  return EXIT_FAILURE;
}
