#include "config.h"

#include <glib/gstdio.h>

#include "project/ik-project-file.h"

enum
{
  DATA = 1,
  ANALYSIS
};

static void
update (IkDocument *document, guint id)
{
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (GError) error = NULL;

  ik_document_update (document, id, progress, &error);
  g_assert_no_error (error);
}

static void
read_data (IkDocument *document, const char *seed)
{
  const IkNode *node = ik_project_find (ik_document_get_project (document), DATA);
  g_autoptr (IkProgress) progress = ik_progress_new (0);
  g_autoptr (IkJob) job = ik_job_new_reading (node, node->settings);
  g_autoptr (IkResult) result = NULL;

  g_assert_true (ik_settings_parse (job->settings, "seed", seed, NULL));
  result = ik_job_run (job, progress, NULL);
  ik_document_finish (document, job, result, NULL);
}

/* The example, trimmed, and described. */
static IkDocument *
make_document (void)
{
  IkProject *project = ik_project_new ();
  IkStep *trim = ik_step_new (ik_step_kind_find ("trim"));
  IkDocument *document;

  ik_settings_suggest (trim->settings, "column", "interval");
  g_ptr_array_add (ik_project_add (project, &ik_kind_example, 0, "data")->steps, trim);
  ik_project_add (project, &ik_kind_describe, DATA, "analysis");
  document = ik_document_new (project);
  read_data (document, "1");
  update (document, ANALYSIS);
  return document;
}

static void
set_trim (IkDocument *document, int low, const char *topic)
{
  IkProject *project = ik_project_copy (ik_document_get_project (document));
  g_autofree char *text = g_strdup_printf ("%d", low);

  g_assert_true (ik_settings_parse (
      ((IkStep *) ik_project_find (project, DATA)->steps->pdata[0])->settings, "low", text, NULL));
  ik_document_commit (document, project, "trim", topic);
}

static int
get_trim (const IkDocument *document)
{
  return (int) ik_settings_get_number (
      ((IkStep *) ik_project_find (ik_document_get_project (document), DATA)->steps->pdata[0])
          ->settings,
      "low");
}

static IkDocument *
save_and_open (const IkDocument *document)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL),
                  *path = g_build_filename (folder, "a.interkey", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GPtrArray) damage = g_ptr_array_new_with_free_func (g_free);
  IkDocument *opened;

  g_assert_true (ik_document_save (document, path, NULL));
  opened = ik_document_open (file, damage, NULL);
  g_assert_cmpuint (damage->len, ==, 0);
  g_unlink (path);
  g_rmdir (folder);
  return opened;
}

static void
test_undo_brings_a_result_back_without_a_run (void)
{
  g_autoptr (IkDocument) document = make_document ();
  g_autoptr (IkResult) first =
      ik_result_ref (ik_document_get_result (document, ANALYSIS, IK_STAGE_OWN));
  guint64 revision = ik_document_get_revision (document);

  set_trim (document, 100, NULL);
  g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==, IK_STATE_OUT_OF_DATE);
  update (document, ANALYSIS);
  g_assert_true (ik_document_get_result (document, ANALYSIS, IK_STAGE_OWN) != first);
  ik_document_travel (document, -1);
  g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==, IK_STATE_DONE);
  g_assert_true (ik_document_get_result (document, ANALYSIS, IK_STAGE_OWN) == first);
  g_assert_cmpuint (ik_document_get_revision (document), ==, revision);
}

static void
test_reloading_is_an_edit_and_failing_to_is_none (void)
{
  g_autoptr (IkDocument) document = make_document ();
  const IkNode *node = ik_project_find (ik_document_get_project (document), DATA);
  g_autoptr (IkJob) job = ik_job_new_reading (node, node->settings);
  g_autoptr (GError) error = g_error_new_literal (IK_ERROR, IK_ERROR_FORMAT, "gone");

  ik_document_finish (document, job, NULL, error);
  g_assert_null (ik_document_peek_history (document, -1));
  g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==, IK_STATE_DONE);
  read_data (document, "2");
  g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==, IK_STATE_OUT_OF_DATE);
  ik_document_travel (document, -1);
  g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==, IK_STATE_DONE);
}

static void
test_edits_of_one_topic_are_undone_as_one (void)
{
  g_autoptr (IkDocument) document = make_document ();

  for (int low = 60; low < 70; low++)
    set_trim (document, low, "typing");
  ik_document_travel (document, -1);
  g_assert_cmpint (get_trim (document), ==, 50);
}

static void
test_a_deleted_node_comes_back_with_its_results (void)
{
  g_autoptr (IkDocument) document = make_document ();
  IkProject *project = ik_project_copy (ik_document_get_project (document));

  g_assert_cmpstr (ik_project_duplicate (project, ANALYSIS)->title, ==, "analysis (2)");
  g_assert_true (ik_project_move (project, 3, -1) && !ik_project_move (project, 3, -1));
  ik_document_commit (document, project, "duplicate", NULL);
  g_assert_cmpint (ik_document_get_state (document, 3), ==, IK_STATE_DONE);
  project = ik_project_copy (project);
  ik_project_remove (project, DATA);
  g_assert_cmpuint (project->nodes->len, ==, 0);
  ik_document_commit (document, project, "delete", NULL);
  ik_document_travel (document, -1);
  g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==, IK_STATE_DONE);
}

static void
test_fifty_edits_keep_one_prepared_table (void)
{
  g_autoptr (IkDocument) document = make_document ();

  for (int low = 51; low <= 100; low++)
    {
      set_trim (document, low, NULL);
      update (document, DATA);
    }
  for (int low = 99; low >= 50; low--)
    {
      ik_document_travel (document, -1);
      g_assert_cmpint (get_trim (document), ==, low);
      g_assert_false (ik_document_is_current (document, DATA, IK_STAGE_PREPARED));
    }
}

static double
get_least (const IkDocument *document)
{
  const IkItem *item = ik_result_find_table (
      ik_document_get_result (document, ANALYSIS, IK_STAGE_OWN), "descriptives");

  return ik_column_get_number (ik_table_find_column (item->table, "min", NULL), 0);
}

/* Against a model that is a list of trims and a place in it. */
static void
test_a_random_walk_ends_where_it_should (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (IkDocument) document = make_document ();
  int trims[IK_MOST_UNDO_STEPS] = { 50 }, place = 0, last = 0;

  for (int move = 0; move < 150; move++)
    {
      int choice = g_rand_int_range (random, 0, 10);

      if (choice < 4)
        {
          last = ++place;
          set_trim (document, trims[place] = g_rand_int_range (random, 60, 66), NULL);
        }
      else if (choice < 8)
        {
          ik_document_travel (document, choice < 7 ? -1 : 1);
          place = CLAMP (place + (choice < 7 ? -1 : 1), 0, last);
        }
      else if (choice == 8)
        update (document, ANALYSIS);
      else
        {
          g_autoptr (IkDocument) saved = document;

          document = save_and_open (saved);
          g_assert_cmpint (ik_document_get_state (document, ANALYSIS), ==,
                           ik_document_get_state (saved, ANALYSIS));
          trims[0] = trims[place];
          place = last = 0;
        }
      g_assert_cmpint (get_trim (document), ==, trims[place]);
      g_assert_cmpint (ik_document_peek_history (document, 1) != NULL, ==, place < last);
      /* The example has every whole number of ms here, so a result's least value is its trim. */
      if (ik_document_get_state (document, ANALYSIS) == IK_STATE_DONE)
        g_assert_cmpfloat (get_least (document), ==, trims[place]);
      else
        g_assert_true (choice != 8);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/undo", test_undo_brings_a_result_back_without_a_run);
  g_test_add_func ("/document/reload", test_reloading_is_an_edit_and_failing_to_is_none);
  g_test_add_func ("/document/topic", test_edits_of_one_topic_are_undone_as_one);
  g_test_add_func ("/document/delete", test_a_deleted_node_comes_back_with_its_results);
  g_test_add_func ("/document/memory", test_fifty_edits_keep_one_prepared_table);
  g_test_add_func ("/document/walk", test_a_random_walk_ends_where_it_should);
  return g_test_run ();
}
