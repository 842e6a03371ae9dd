#include "config.h"

#include <math.h>

#include "base/ik-error.h"
#include "base/ik-xml.h"
#include "logs/ik-log-format.h"
#include "measures/ik-typing.h"
#include "test-checks.h"
#include "test-log.h"

/* Has every kind of event, on lines 3 to 10. */
static GString *
write_sample (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autofree char *xml = NULL;

  log->caret = 0;
  test_log_focus (log, 0, "<![CDATA[WordLog MainDoc]]>");
  test_log_key (log, 100, "A", "Ä", "LSHIFT");
  log->caret = log->length = 1;
  test_log_type (log, "&");
  test_log_key (log, 100, "BACK", "\b", NULL);
  test_log_mouse (log, 100, "click");
  test_log_edit (log, "selection", "<start>0</start><end>1</end>");
  test_log_edit (log, "replacement", "<start>0</start><end>1</end><newtext>語</newtext>");
  test_log_edit (log, "insert", "<position>3</position><before>ab</before>");
  xml = test_log_dup_xml (log);
  return g_string_new (xml);
}

static IkSession *
read_changed (const char *old, const char *new, GError **error)
{
  g_autoptr (GString) xml = write_sample ();

  g_assert_cmpuint (g_string_replace (xml, old, new, 0), >, 0);
  return test_read_idfx (xml->str, xml->len, error);
}

static void
assert_refused (const char *old, const char *new, IkError code, const char *message)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (IkSession) session = read_changed (old, new, &error);

  g_assert_null (session);
  g_assert_error (error, IK_ERROR, (int) code);
  assert_contains (error->message, message);
}

static void
test_harmless_differences_read_alike (void)
{
  static const char *const changes[][2] = {
    { "\n", "\n" },
    { "\n", "\r\n" },
    { "\n", "\r" },
    { "<?xml", "\uFEFF<?xml" },
    { "<?xml", "VK_END\n<?xml" },
    { "&#x8;", "\b" },
    { "&#x8;", "&#8;" },
    { "&#x8;", "&#x8" },
    { "<event type", "<event id=\"7\" type" },
    { "&amp;", "&" },
    { "Ä", "\\u00c4" },
    { "語", "\\u8A9E" },
    { "<part", "\n  <part" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (IkSession) session = read_changed (changes[i][0], changes[i][1], &error);
      g_autoptr (IkTyping) typing = NULL;

      g_assert_no_error (error);
      typing = test_measure (session, IK_END_AT_SHIFT);
      g_assert_cmpstr (session->writer, ==, "Zoë");
      g_assert_cmpuint (session->events->len, ==, 8);
      g_assert_cmpstr (ik_session_get_event (session, 1)->text, ==, "Ä");
      g_assert_cmpstr (typing->text, ==, "語ab");
    }
}

static void
test_backslashes_that_escape_nothing_stay (void)
{
  const char *text = "C:\\users\\u12 \\u0000 \\uD800 \\u";
  g_autoptr (IkSession) session = read_changed ("語", text, NULL);

  g_assert_cmpstr (ik_session_get_event (session, 6)->text, ==, text);
}

static void
test_dialects_and_their_releases (void)
{
  static const struct
  {
    const char *meta, *format;
    gboolean has_releases;
  } cases[] = {
    { TEST_ENTRY ("__LogProgramVersion", "7.0.0.2"), "Inputlog IDFX", TRUE },
    { TEST_ENTRY ("__LogProgramVersion", "SCR_187"), "ScriptLog IDFX", FALSE },
    { TEST_ENTRY ("__copytask", "<copytask/>"), "Inputlog copy-task IDFX", FALSE },
    { TEST_ENTRY ("__GUID", "0") TEST_ENTRY ("__LogProgramVersion", "7.0.0.2"),
      "FlexKeyLogger IDFX", FALSE },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TestLog) log = test_log_new (cases[i].meta);
      g_autoptr (IkSession) session = NULL;

      test_log_type (log, "a");
      session = test_log_read (log);
      g_assert_cmpstr (session->format, ==, cases[i].format);
      g_assert_cmpint (ik_session_get_event (session, 0)->release_ms == 160, ==,
                       cases[i].has_releases);
    }
}

static void
test_both_spellings_of_no_release (void)
{
  g_autoptr (IkSession) zero = read_changed (">160<", ">0<", NULL);
  g_autoptr (IkSession) start = read_changed (">160<", ">100<", NULL);

  g_assert_true (isnan (ik_session_get_event (zero, 1)->release_ms));
  g_assert_true (isnan (ik_session_get_event (start, 1)->release_ms));
}

static void
test_unknown_events_are_counted (void)
{
  static const char *const cases[][2] = { { "eyetrack", "unknown kind: 1" },
                                          { "statistics", "not about typing: 1" } };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) xml = write_sample ();
      g_autoptr (IkLogFile) file = NULL;

      g_string_replace (xml, "selection", cases[i][0], 0);
      file = test_read_file (xml->str, xml->len, NULL);
      g_assert_cmpstr (file->skipped, ==, cases[i][1]);
      g_assert_cmpuint (file->n_rows, ==, 8);
      g_assert_cmpuint (file->n_rows_read, ==, 7);
    }
}

static void
test_events_are_ordered_unless_keys_run_backwards (void)
{
  g_autoptr (IkSession) early_click = read_changed (">400<", ">150<", NULL);
  g_autoptr (IkSession) early_key = read_changed (">300<", ">50<", NULL);

  g_assert_cmpint (ik_session_get_event (early_click, 2)->type, ==, IK_EVENT_CLICK);
  g_assert_cmpint (ik_session_get_event (early_key, 3)->role, ==, IK_KEY_BACKSPACE);
}

static void
test_logs_are_known_by_content_or_name (void)
{
  g_autoptr (GString) xml = write_sample ();
  const IkLogOptions options = { 0 };
  const char *page = "<html><logo/><meta name=\"a\">";

  g_assert_nonnull (ik_log_format_find ("a.xml", xml->str, xml->len, &options));
  g_assert_nonnull (ik_log_format_find ("a.IDFX", "", 0, &options));
  g_assert_null (ik_log_format_find ("a.html", page, strlen (page), &options));
  g_assert_null (ik_log_format_find ("a", "<log>", 4, &options));
}

static void
test_damage_is_named_with_its_line (void)
{
  assert_refused (">200<", ">2oo<", IK_ERROR_FORMAT, "line 5: “startTime”");
  assert_refused (">200<", ">inf<", IK_ERROR_FORMAT, "line 5: “startTime”");
  assert_refused (">300<", "><", IK_ERROR_FORMAT, "line 6: a key has no");
  assert_refused ("</x>", "</y>", IK_ERROR_FORMAT, "line 7");
  assert_refused ("&amp;", "&#;", IK_ERROR_FORMAT, "line 5");
  assert_refused ("<log>", "<html>", IK_ERROR_FORMAT, "line 2");
  assert_refused ("<?xml", "a\rb\r\nc\n<<?xml", IK_ERROR_FORMAT, "line 4");
  assert_refused ("</log>", "</log>\n<log>", IK_ERROR_FORMAT, "line 12");
  assert_refused ("Ä", "\xC4", IK_ERROR_ASK_ENCODING, "Line 4");
  assert_refused ("<", "(", IK_ERROR_FORMAT, "no XML");
}

static void
test_document_types_are_refused (void)
{
  assert_refused ("<log>", "<!DOCTYPE log><log>", IK_ERROR_FORMAT, "line 2: no logger or");
  assert_refused ("<log>", "<!DOCTYPE log [<!ENTITY a \"b\">]><log>&a;", IK_ERROR_FORMAT,
                  "document type");
}

static void
test_depth_is_limited (void)
{
  g_autoptr (GString) nest = g_string_new (NULL);
  g_autoptr (IkSession) deepest = NULL;

  /* The log, an event and its part are three levels. */
  for (int depth = 3; depth < IK_XML_MOST_DEPTH; depth++)
    g_string_append (g_string_prepend (nest, "<a>"), "</a>");
  deepest = read_changed ("<x>1</x>", nest->str, NULL);
  g_assert_nonnull (deepest);
  g_string_append (g_string_prepend (nest, "<a>"), "</a>");
  assert_refused ("<x>1</x>", nest->str, IK_ERROR_LIMIT, "line 7: elements are nested");
}

static void
test_truncation_at_any_byte_keeps_the_whole_events (void)
{
  g_autoptr (GString) xml = write_sample ();
  size_t line = 1, n_whole = 0;

  for (size_t size = 0; size < xml->len; size++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (IkLogFile) file = test_read_file (xml->str, size, &error);
      g_autofree char *expected = g_strdup_printf ("breaks off at line %zu,", line);

      n_whole += size >= 8 && g_str_has_prefix (xml->str + size - 8, "</event>");
      /* The first event is no key. */
      if (n_whole < 2)
        assert_contains (error->message, size > 0 ? expected : "empty");
      else
        {
          g_assert_cmpuint (((IkSession *) file->sessions->pdata[0])->events->len, ==, n_whole);
          g_assert_cmpuint (file->n_rows_read, ==, n_whole);
          g_assert_cmpuint (file->cut_line, ==, line);
        }
      line += xml->str[size] == '\n';
    }
}

/* The reader works in pieces, and a reference may lie across their edge. */
static void
test_long_logs_lose_nothing (void)
{
  g_autoptr (TestLog) log = test_log_new ("");
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 700000; i++)
    g_string_append (text, "é\b");
  test_log_key (log, 0, "V", text->str, NULL);
  for (size_t shift = 0; shift < strlen ("é&#x8;"); shift++)
    {
      g_autoptr (IkSession) session = test_log_read (log);

      g_assert_true (g_str_equal (ik_session_get_event (session, 0)->text, text->str));
      g_string_replace (log->xml, "<meta>", "<meta> ", 1);
    }
}

static void
test_mutations_are_read_or_refused (void)
{
  static const char *const pieces[] = { "<",    ">",     "&",    "&#0;", "-",    "9",
                                        "9999", "1e300", "\xFF", "\n",   "<a/>", "\\u" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  size_t n_read = 0;

  for (int trial = 0; trial < 4000; trial++)
    {
      g_autoptr (GString) xml = write_sample ();
      g_autoptr (GError) error = NULL;
      g_autoptr (IkSession) session = NULL;
      g_autoptr (IkTyping) typing = NULL;
      size_t at = g_rand_int_range (random, 0, (int) xml->len - 20);

      /* Damage inside a tag rarely gets past the parser, so put half of it after one. */
      at += trial % 2 == 0 ? strcspn (xml->str + at, ">") + 1 : 0;
      g_string_erase (xml, at, MIN (xml->len - at, g_rand_int (random) % 3));
      g_string_insert (xml, at, pieces[g_rand_int (random) % G_N_ELEMENTS (pieces)]);
      session = test_read_idfx (xml->str, xml->len, &error);
      if (session == NULL)
        {
          assert_contains (error->message, "ine ");
          continue;
        }
      typing = test_measure (session, IK_END_AT_SHIFT);
      g_assert_true (g_utf8_validate (typing->text, -1, NULL));
      g_assert_cmpuint (typing->intervals->len, <, 3);
      n_read++;
    }
  g_assert_cmpuint (n_read, >, 100);
}

static void
test_reading_can_be_cancelled (void)
{
  g_autoptr (GBytes) text = g_string_free_to_bytes (write_sample ());
  g_autoptr (IkLogFile) file = ik_log_file_new ("a.idfx", "");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  IkLogOptions options = { .work = &(IkWork){ .cancellable = cancellable } };

  g_cancellable_cancel (cancellable);
  g_assert_false (ik_log_format_read (ik_log_format_find ("a.idfx", "", 0, &options), text,
                                      &options, file, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (file->sessions->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/idfx/harmless-differences-read-alike", test_harmless_differences_read_alike);
  g_test_add_func ("/idfx/backslashes-that-escape-nothing-stay",
                   test_backslashes_that_escape_nothing_stay);
  g_test_add_func ("/idfx/dialects-and-their-releases", test_dialects_and_their_releases);
  g_test_add_func ("/idfx/both-spellings-of-no-release", test_both_spellings_of_no_release);
  g_test_add_func ("/idfx/unknown-events-are-counted", test_unknown_events_are_counted);
  g_test_add_func ("/idfx/events-are-ordered-unless-keys-run-backwards",
                   test_events_are_ordered_unless_keys_run_backwards);
  g_test_add_func ("/idfx/logs-are-known-by-content-or-name",
                   test_logs_are_known_by_content_or_name);
  g_test_add_func ("/idfx/damage-is-named-with-its-line", test_damage_is_named_with_its_line);
  g_test_add_func ("/idfx/document-types-are-refused", test_document_types_are_refused);
  g_test_add_func ("/idfx/depth-is-limited", test_depth_is_limited);
  g_test_add_func ("/idfx/truncation-at-any-byte-keeps-the-whole-events",
                   test_truncation_at_any_byte_keeps_the_whole_events);
  g_test_add_func ("/idfx/long-logs-lose-nothing", test_long_logs_lose_nothing);
  g_test_add_func ("/idfx/mutations-are-read-or-refused", test_mutations_are_read_or_refused);
  g_test_add_func ("/idfx/reading-can-be-cancelled", test_reading_can_be_cancelled);
  return g_test_run ();
}
