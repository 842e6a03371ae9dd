/* Real logs, against the facts.csv of their folders, which another program counted. */

#include "config.h"

#include <math.h>

#include "measures/ik-typing.h"
#include "table/ik-delimited.h"
#include "test-log.h"

static GBytes *
load (const char *folder, const char *name)
{
  const char *shared = g_getenv ("INTERKEY_SHARED");
  g_autofree char *path =
      g_build_filename (shared != NULL ? shared : ".", "data", "logs", folder, name, NULL);
  char *contents;
  size_t size;

  return g_file_get_contents (path, &contents, &size, NULL) ? g_bytes_new_take (contents, size)
                                                            : NULL;
}

static IkTable *
load_facts (const char *folder)
{
  g_autoptr (GBytes) text = load (folder, "facts.csv");
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  IkTable *facts;

  if (text == NULL)
    {
      g_test_skip ("The sample logs are not in INTERKEY_SHARED");
      return NULL;
    }
  facts = ik_delimited_read (text, 0, notes, NULL, &error);
  g_assert_no_error (error);
  return facts;
}

static IkSession *
load_session (const char *folder, const IkTable *facts, size_t row)
{
  g_autoptr (GBytes) bytes =
      load (folder, ik_column_get_text (ik_table_get_column (facts, 0), row));
  g_autoptr (GError) error = NULL;
  IkSession *session;

  g_assert_nonnull (bytes);
  session = test_read_idfx (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error);
  g_assert_no_error (error);
  return session;
}

static double
get_fact (const IkTable *facts, size_t row, const char *name)
{
  return ik_column_get_number (ik_table_find_column (facts, name, NULL), row);
}

static void
assert_keys_match (const IkSession *session, const IkTable *facts, size_t row)
{
  double n_backspaces = 0, n_shifts = 0, n_unreleased = 0, hold_ms = 0;

  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);

      if (event->type != IK_EVENT_KEY)
        continue;
      n_backspaces += event->role == IK_KEY_BACKSPACE;
      n_shifts += event->role == IK_KEY_SHIFT;
      n_unreleased += isnan (event->release_ms) ? 1 : 0;
      hold_ms += fmax (event->release_ms - event->time_ms, 0);
    }
  g_assert_cmpfloat (n_backspaces, ==, get_fact (facts, row, "backspace"));
  g_assert_cmpfloat (n_shifts, ==,
                     get_fact (facts, row, "lshift") + get_fact (facts, row, "rshift"));
  g_assert_cmpfloat (n_unreleased, ==,
                     get_fact (facts, row, "end_zero") + get_fact (facts, row, "end_equals_start"));
  g_assert_cmpfloat (hold_ms, ==, get_fact (facts, row, "sum_hold_ms"));
}

static void
test_key_counts_equal_the_facts (void)
{
  g_autoptr (IkTable) facts = load_facts ("inputlog-essays");

  for (size_t row = 0; facts != NULL && row < ik_table_get_n_rows (facts); row++)
    {
      g_autoptr (IkSession) session = load_session ("inputlog-essays/logs", facts, row);
      g_autoptr (IkTyping) typing = test_measure (session, IK_END_AT_SHIFT);

      g_assert_cmpfloat (typing->n_key_events, ==, get_fact (facts, row, "keyboard"));
      g_assert_cmpfloat (typing->duration_ms, ==,
                         get_fact (facts, row, "last_down") - get_fact (facts, row, "first_down"));
      assert_keys_match (session, facts, row);
      /* They were typed in a browser. */
      g_assert_false (typing->follows_caret);
    }
}

static void
test_scriptlog_replays_to_its_length (void)
{
  g_autoptr (IkTable) facts = load_facts ("scriptlog");

  for (size_t row = 0; facts != NULL && row < ik_table_get_n_rows (facts); row++)
    {
      g_autoptr (IkSession) session = load_session ("scriptlog", facts, row);
      g_autoptr (IkTyping) typing = test_measure (session, IK_END_AT_SHIFT);

      g_assert_cmpfloat (typing->n_key_events, ==, get_fact (facts, row, "keyboard"));
      g_assert_cmpfloat (g_utf8_strlen (typing->text, -1), ==,
                         get_fact (facts, row, "replayed_chars"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/essays/key-counts-equal-the-facts", test_key_counts_equal_the_facts);
  g_test_add_func ("/essays/scriptlog-replays-to-its-length", test_scriptlog_replays_to_its_length);
  return g_test_run ();
}
