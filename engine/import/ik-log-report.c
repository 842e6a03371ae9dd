#include "config.h"

#include "import/ik-log-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "import/ik-copy-report.h"
#include "import/ik-file-report.h"
#include "import/ik-log-tables.h"
#include "import/ik-roster.h"

static void
measure (size_t index, void *data)
{
  const IkMeasuredCorpus *measured = data;
  const IkNamedSession *named = ik_corpus_get_session (measured->corpus, index);

  measured->typings[index] = ik_typing_new (named->session, measured->corpus->rules, named->scope);
}

static void
measured_corpus_clear (IkMeasuredCorpus *self)
{
  for (size_t i = 0; i < self->corpus->sessions->len; i++)
    {
      g_clear_pointer (&self->typings[i], ik_typing_free);
      g_clear_pointer (&self->copyings[i], ik_copying_free);
    }
  g_free (self->copyings);
  g_free (self->typings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkMeasuredCorpus, measured_corpus_clear)

/* What the researcher says of the sessions comes first, and so keeps its columns' names. */
static IkTable *
add_facts (IkTable *sessions, const IkCorpus *corpus, const char *pattern, IkResult *result,
           GError **error)
{
  g_autoptr (IkTable) named = pattern != NULL
                                  ? ik_sessions_apply_pattern (sessions, pattern, result, error)
                                  : ik_table_ref (sessions);
  g_autoptr (IkTable) listed = named != NULL && corpus->roster != NULL
                                   ? ik_sessions_apply_roster (named, corpus->roster, result, error)
                                   : g_steal_pointer (&named);

  return listed != NULL ? ik_sessions_add_header_fields (listed, corpus) : NULL;
}

static void
note_count (IkResult *result, size_t n, const char *format)
{
  g_autofree char *note = ik_format_count (n, format);

  if (n > 0)
    ik_result_note (result, "%s", note);
}

static void
note_peculiarities (IkResult *result, const IkMeasuredCorpus *measured, const IkColumn *writers)
{
  g_autoptr (GPtrArray) cropped = g_ptr_array_new ();
  g_autofree char *list = NULL;
  size_t n_unnamed = 0, n_streams = 0, n_empty = 0;

  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (measured->corpus, i);
      const IkTyping *typing = measured->typings[i];

      n_unnamed += named->session->writer == NULL
                   && g_str_equal (ik_column_get_text (writers, i), named->name);
      if (ik_scope_is_cropped (named->scope))
        g_ptr_array_add (cropped, named->name);
      n_empty += typing->intervals->len == 0;
      n_streams += typing->intervals->len > 0 && !typing->follows_caret;
    }
  note_count (result, n_unnamed,
              ngettext ("%s session names no participant, and counts as a writer of its own.",
                        "%s sessions name no participant, and each counts as a writer of its own. "
                        "A roster, under Source (--roster), can name them.",
                        n_unnamed));
  note_count (result, n_empty,
              ngettext ("%s session holds no typing: the table of sessions shows which.",
                        "%s sessions hold no typing: the table of sessions shows which.", n_empty));
  note_count (
      result, n_streams,
      ngettext ("%s session has no usable caret: its format has none, or the typing was outside "
                "Word. Its text and locations follow the order of the keys.",
                "%s sessions have no usable caret: their format has none, or the typing was "
                "outside Word. Their texts and locations follow the order of the keys.",
                n_streams));
  list = ik_text_list ((const char *const *) cropped->pdata, cropped->len);
  if (cropped->len > 0)
    ik_result_note (result, _ ("Cropped, so that only part of their keys count: %s."), list);
}

static char *
write_headline (const IkFileReport *report, const IkTable *sessions, const IkTable *intervals)
{
  size_t n_logs = ik_table_get_n_rows (report->files), n_sessions = ik_table_get_n_rows (sessions);
  size_t n_writers = ik_table_find_column (sessions, "writer", NULL)->levels->len;
  size_t n_intervals = ik_table_get_n_rows (intervals);
  g_autofree char *logs = ik_format_count (n_logs, ngettext ("%s log", "%s logs", n_logs));
  g_autofree char *sittings =
      ik_format_count (n_sessions, ngettext ("%s session", "%s sessions", n_sessions));
  g_autofree char *writers =
      ik_format_count (n_writers, ngettext ("%s writer", "%s writers", n_writers));
  g_autofree char *gaps =
      ik_format_count (n_intervals, ngettext ("%s interval", "%s intervals", n_intervals));
  GString *headline = g_string_new (NULL);

  if (n_sessions == n_logs)
    /* Translators: as in "Read 75 logs by 70 writers, with 150,000 intervals." */
    g_string_printf (headline, _ ("Read %s by %s, with %s."), logs, writers, gaps);
  else
    /* Translators: as in "Read 2 logs by 2 writers, with 30 sessions and 1,500 intervals." */
    g_string_printf (headline, _ ("Read %s by %s, with %s and %s."), logs, writers, sittings, gaps);
  if (report->n_failed > 0)
    g_string_append_printf (g_string_append_c (headline, ' '),
                            ngettext ("%zu file failed.", "%zu files failed.", report->n_failed),
                            report->n_failed);
  return g_string_free (headline, FALSE);
}

static void
explain_rules (IkResult *result, const IkRules *rules)
{
  static const char *const definitions[] = {
    [IK_END_AT_SHIFT] =
        N_ ("An interval ran from one character’s key-down to the first key-down towards the next: "
            "its Shift or dead key, or else the character itself."),
    [IK_END_AT_CAPS_LOCK] =
        N_ ("An interval ran from one character’s key-down to the first key-down towards the next: "
            "its Shift, Caps Lock or dead key, or else the character itself."),
    [IK_END_AT_CHARACTER] =
        N_ ("An interval ran from one character’s key-down to the next character’s."),
  };
  g_autoptr (IkRules) usual = ik_rules_new_usual (rules->interval_end);
  g_autofree char *words = g_strjoinv (", ", rules->abbreviations);

  ik_result_explain (result, "%s", _ (definitions[rules->interval_end]));
  if (!g_str_equal (rules->sentence_ends, usual->sentence_ends))
    ik_result_explain (result, _ ("Sentences ended at any of the marks “%s”."),
                       rules->sentence_ends);
  if (!g_strv_equal ((const char *const *) rules->abbreviations,
                     (const char *const *) usual->abbreviations))
    ik_result_explain (result, _ ("The list of abbreviations was “%s”."), words);
}

static void
explain (IkResult *result, const IkCorpus *corpus, size_t n_logs)
{
  size_t n_cropped = 0, n_moved = 0;

  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (corpus, i);

      n_cropped += ik_scope_is_cropped (named->scope) ? 1 : 0;
      n_moved += named->scope.window != named->session->usual_window;
    }
  ik_result_explain (result,
                     ngettext ("Intervals were taken from %zu keystroke log.",
                               "Intervals were taken from %zu keystroke logs.", n_logs),
                     n_logs);
  explain_rules (result, corpus->rules);
  if (n_cropped > 0)
    ik_result_explain (result,
                       ngettext ("%zu session was cropped in time.",
                                 "%zu sessions were cropped in time.", n_cropped),
                       n_cropped);
  if (n_moved > 0)
    ik_result_explain (result,
                       ngettext ("In %zu session the main window was chosen by hand.",
                                 "In %zu sessions the main window was chosen by hand.", n_moved),
                       n_moved);
}

static void
add_tables (IkResult *result, const IkFileReport *report, IkTable *sessions, IkTable *intervals)
{
  ik_result_add (
      result,
      (IkItem){
          "files", _ ("Files"),
          _ ("What each log holds, what it cannot deliver, and which of its rows were skipped."),
          .table = report->files });
  ik_result_add (result, (IkItem){ "sessions", _ ("Sessions"),
                                   _ ("Key events include auto-repeats, and presses do not."),
                                   .table = sessions });
  ik_result_add (result, (IkItem){ "intervals", _ ("Intervals"),
                                   _ ("Times between characters, in ms. An interval is clean (1) "
                                      "if nothing else happened in it; causes says what did."),
                                   IK_ITEM_FILE_ONLY, intervals });
  if (report->flags != NULL)
    ik_result_add (result,
                   (IkItem){ "flags", _ ("Flags"), _ ("Times count from the session’s first key."),
                             IK_ITEM_FOLDED, report->flags });
  if (report->skipped != NULL)
    ik_result_add (
        result, (IkItem){ "skipped", _ ("Skipped files"), NULL, IK_ITEM_FOLDED, report->skipped });
}

gboolean
ik_log_report_fill (IkResult *result, const IkCorpus *corpus, const IkLogReportOptions *options,
                    IkWork *work, GError **error)
{
  g_auto (IkMeasuredCorpus) measured = { corpus, g_new0 (IkTyping *, corpus->sessions->len),
                                         g_new0 (IkCopying *, corpus->sessions->len) };
  g_autoptr (IkTable) logged = NULL, sessions = NULL;
  IkTable *intervals;
  IkFileReport report;

  if (!ik_work_for_each (work, corpus->sessions->len, measure, &measured, error))
    return FALSE;
  logged = ik_tabulate_sessions (&measured);
  sessions = add_facts (logged, corpus, options->pattern, result, error);
  if (sessions == NULL || !ik_corpus_align (&measured, sessions, options->target, work, error))
    return FALSE;
  intervals = ik_tabulate_intervals (&measured, sessions, ik_table_get_n_columns (logged));
  report = ik_report_files (result, &measured, ik_table_find_column (sessions, "writer", NULL));

  result->headline = write_headline (&report, sessions, intervals);
  note_peculiarities (result, &measured, ik_table_find_column (sessions, "writer", NULL));
  explain (result, corpus, ik_table_get_n_rows (report.files));
  ik_copy_report_fill (result, &measured, sessions);
  ik_result_offer_data (result, intervals, TRUE);
  add_tables (result, &report, ik_table_ref (sessions), intervals);
  if (options->lists_events)
    ik_result_add (result, (IkItem){ "events", _ ("Events"), NULL, IK_ITEM_FILE_ONLY,
                                     ik_tabulate_events (corpus, G_MAXSIZE) });
  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      const char *session = ik_corpus_get_session (corpus, i)->name;
      g_autofree char *name = g_strconcat ("texts/", session, NULL);

      ik_result_add (result, (IkItem){ name, session, NULL, IK_ITEM_FILE_ONLY,
                                       .text = g_steal_pointer (&measured.typings[i]->text) });
    }
  return TRUE;
}
