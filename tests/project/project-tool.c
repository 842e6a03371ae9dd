/* Builds projects for tests and benchmarks, from a script in its arguments. Each verb brings the
 * project up to date, and prints the seconds that it took.
 *
 *   data PATH, open PATH, save PATH, share PATH, anonymise PATH, save-forever PATH, undo -
 *   step KIND, analysis KIND    on the first data set, or an analysis on source=NUMBER
 *   change -                    the last step again
 *   revise -                    the first data set, from the logs that it holds
 *   use TABLE                   of the last node's result, as data
 *
 * NAME=VALUE after a verb is one of its settings. */

#include "config.h"

#include <stdio.h>

#include "base/ik-startup.h"
#include "project/ik-project-file.h"
#include "project/ik-sharing.h"

static char **
apply_settings (IkSettings *settings, IkNode *node, char **words)
{
  for (; *words != NULL && strchr (*words, '=') != NULL; words++)
    {
      g_auto (GStrv) pair = g_strsplit (*words, "=", 2);
      g_autoptr (GError) error = NULL;

      if (node != NULL && g_str_equal (pair[0], "source"))
        node->source = g_ascii_strtoull (pair[1], NULL, 10);
      else
        ik_settings_parse (settings, pair[0], pair[1], &error);
      g_assert_no_error (error);
    }
  return words;
}

static IkSettings *
open_settings (IkProject *project, const char *verb, const char *object)
{
  IkNode *node = ik_project_find (project, 1);

  if (g_str_equal (verb, "step"))
    g_ptr_array_add (node->steps, ik_step_new (ik_step_kind_find (object)));
  if (g_str_equal (verb, "step") || g_str_equal (verb, "change"))
    return ((IkStep *) node->steps->pdata[node->steps->len - 1])->settings;
  if (g_str_equal (verb, "analysis"))
    return ik_project_add (project, ik_kind_find (object), 1, object)->settings;
  node = g_str_equal (verb, "use")
             ? ik_project_add (project, &ik_kind_extract, project->last_id, object)
             : ik_project_add (project, &ik_kind_import, 0, "data");
  ik_settings_suggest (node->settings, node->source != 0 ? "table" : "input", object);
  return node->settings;
}

static char **
edit (IkDocument *document, char **words, IkProgress *progress)
{
  IkProject *project = ik_project_copy (ik_document_get_project (document));
  IkSettings *settings = open_settings (project, words[0], words[1]);
  char **rest = apply_settings (settings, ik_project_find (project, project->last_id), words + 2);

  ik_document_commit (document, project, words[0], NULL);
  if (g_str_equal (words[0], "data"))
    {
      const IkNode *node = ik_project_find (project, project->last_id);
      g_autoptr (IkJob) job = ik_job_new_reading (node, node->settings);
      g_autoptr (GError) error = NULL;
      g_autoptr (IkResult) result = ik_job_run (job, progress, &error);

      ik_document_finish (document, job, result, error);
    }
  return rest;
}

static char **
revise (IkDocument *document, char **words, IkProgress *progress, GError **error)
{
  const IkNode *node = ik_project_find (ik_document_get_project (document), 1);
  g_autoptr (IkJob) job = ik_job_new_reading (node, node->settings);
  g_autoptr (IkResult) result = NULL;

  ik_settings_reset (job->settings, "add");
  words = apply_settings (job->settings, NULL, words);
  job->input = ik_result_ref (ik_document_get_result (document, 1, IK_STAGE_OWN));
  result = ik_job_run (job, progress, error);
  if (result != NULL)
    ik_document_finish (document, job, result, NULL);
  return words;
}

static void
handle_file (IkDocument **document, const char *verb, const char *path, IkProgress *progress,
             GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GPtrArray) damage = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkDocument) copy = NULL;

  if (g_str_equal (verb, "open"))
    {
      ik_document_free (*document);
      *document = ik_document_open (file, damage, error);
      for (size_t i = 0; i < damage->len; i++)
        puts (damage->pdata[i]);
      return;
    }
  copy = g_str_has_prefix (verb, "save")
             ? ik_document_copy (*document)
             : ik_document_copy_for_sharing (*document, g_str_equal (verb, "anonymise"), progress,
                                             error);
  while (copy != NULL && ik_document_save (copy, path, error) && g_str_equal (verb, "save-forever"))
    puts ("saved");
}

int
main (int argc, char **argv)
{
  g_autoptr (IkDocument) document = ik_document_new (ik_project_new ());
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (GError) error = NULL;

  ik_startup ();
  setvbuf (stdout, NULL, _IOLBF, 0);
  for (char **words = argv + 1, **rest; *words != NULL && error == NULL; words = rest)
    {
      gint64 started_us = g_get_monotonic_time ();
      const IkProject *project;

      rest = words + 2;
      if (g_str_equal (words[0], "undo"))
        ik_document_travel (document, -1);
      else if (g_str_equal (words[0], "revise"))
        rest = revise (document, rest, progress, &error);
      else if (g_strv_contains (
                   (const char *[]){ "data", "step", "change", "analysis", "use", NULL }, words[0]))
        rest = edit (document, words, progress);
      else
        handle_file (&document, words[0], words[1], progress, &error);
      project = error == NULL ? ik_document_get_project (document) : NULL;
      for (size_t i = 0; project != NULL && i < project->nodes->len; i++)
        {
          g_autoptr (GError) failure = NULL;

          if (!ik_document_update (document, ((IkNode *) project->nodes->pdata[i])->id, progress,
                                   &failure))
            puts (failure->message);
        }
      printf ("%s %s %.4f\n", words[0], words[1],
              (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC);
    }
  if (error != NULL)
    puts (error->message);
  return error != NULL;
}
