#include "config.h"

#include "import/ik-log-report.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "import/ik-roster.h"

#include "table/ik-reshape.h"

#define MOST_NAMED_COPIES 5

IkMeasuredLog *
ik_measured_log_new (const IkSession *session, const char *file, IkIntervalEnd interval_end)
{
  IkMeasuredLog log = { g_strdup (file), g_strdup (session->writer), g_strdup (session->format),
                        ik_typing_new (session, interval_end) };

  return g_memdup2 (&log, sizeof log);
}

void
ik_measured_log_free (IkMeasuredLog *self)
{
  g_free (self->file);
  g_free (self->writer);
  g_free (self->format);
  ik_typing_free (self->typing);
  g_free (self);
}

/* A session is named after its file, and its text's file after it. */
static char *
name_session (const IkMeasuredLog *log, GHashTable *taken)
{
  g_autofree char *stem = g_path_get_basename (log->file);
  g_autofree char *portable = NULL;
  char *dot = strrchr (stem, '.');

  if (dot != NULL && dot != stem)
    *dot = '\0';
  portable = ik_text_to_file_name (stem);
  return ik_text_make_unique (portable, taken);
}

static IkTable *
tabulate_sessions (const GPtrArray *logs, char *const *names)
{
  static const IkField fields[] = {
    { "session", N_ ("Session"), .flags = IK_COLUMN_IDENTIFIER },
    { "file", .flags = IK_COLUMN_FILE_ONLY },
    { "writer", N_ ("Writer"), .flags = IK_COLUMN_IDENTIFIER },
    { "format", N_ ("Format") },
    { "key_events", N_ ("Key events"), IK_COLUMN_NUMBER },
    { "presses", N_ ("Presses"), IK_COLUMN_NUMBER },
    { "presses_elsewhere", N_ ("In other windows"), IK_COLUMN_NUMBER },
    { "text_length", N_ ("Characters"), IK_COLUMN_NUMBER },
    { "duration_min", N_ ("Minutes"), IK_COLUMN_NUMBER, 1 },
    { "text_follows", .flags = IK_COLUMN_FILE_ONLY },
    { "folder", .flags = IK_COLUMN_FILE_ONLY },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < logs->len; i++)
    {
      const IkMeasuredLog *log = logs->pdata[i];
      g_autofree char *file = g_path_get_basename (log->file);
      g_autofree char *folder = g_path_get_dirname (log->file);

      ik_table_push_text (table, names[i]);
      ik_table_push_text (table, file);
      ik_table_push_text (table, log->writer != NULL ? log->writer : names[i]);
      ik_table_push_text (table, log->format);
      ik_table_push_number (table, (double) log->typing->n_key_events);
      ik_table_push_number (table, (double) log->typing->n_presses);
      ik_table_push_number (table, (double) log->typing->n_presses_elsewhere);
      ik_table_push_number (table, (double) g_utf8_strlen (log->typing->text, -1));
      ik_table_push_number (table, log->typing->duration_ms / 60000);
      ik_table_push_text (table, log->typing->follows_caret ? "caret" : "typed-stream");
      ik_table_push_text (table, g_str_equal (folder, ".") ? NULL : folder);
    }
  return table;
}

static IkColumn
spread (const IkColumn *of_sessions, const GArray *rows)
{
  IkColumn column = ik_column_take (of_sessions, rows);

  column.field.title = NULL;
  return column;
}

/* The sessions' columns from @first_added on came from outside the logs, and go to every interval.
 */
static IkTable *
tabulate_intervals (const GPtrArray *logs, const IkTable *sessions, size_t first_added)
{
  static const IkField fields[] = {
    { "location" },
    { "clean", NULL, IK_COLUMN_NUMBER },
    { "interval", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "start_ms", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "causes" },
  };
  g_autoptr (IkTable) own = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GArray) rows = ik_rows_new (0);
  GArray *columns = ik_columns_new ();

  for (guint32 i = 0; i < logs->len; i++)
    {
      const GArray *intervals = ((IkMeasuredLog *) logs->pdata[i])->typing->intervals;

      for (size_t j = 0; j < intervals->len; j++)
        {
          const IkInterval *interval = &g_array_index (intervals, IkInterval, j);
          g_autofree char *causes =
              interval->causes != 0 ? ik_causes_to_string (interval->causes) : NULL;

          g_array_append_val (rows, i);
          ik_table_push_text (own, ik_location_get_name (interval->location));
          ik_table_push_number (own, interval->causes == 0);
          ik_table_push_number (own, interval->duration_ms);
          ik_table_push_number (own, interval->start_ms);
          ik_table_push_text (own, causes);
        }
    }
  ik_columns_add (columns, spread (ik_table_find_column (sessions, "session", NULL), rows));
  ik_columns_add (columns, spread (ik_table_find_column (sessions, "writer", NULL), rows));
  for (size_t i = 0; i < G_N_ELEMENTS (fields); i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (own, i)));
  for (size_t i = first_added; i < ik_table_get_n_columns (sessions); i++)
    ik_columns_add_uniquely (columns, spread (ik_table_get_column (sessions, i), rows));
  return ik_table_new_from_columns (columns);
}

static IkTable *
apply_facts (IkTable *sessions, const IkLogFacts *facts, IkResult *result, GError **error)
{
  g_autoptr (IkTable) named =
      facts->pattern != NULL ? ik_sessions_apply_pattern (sessions, facts->pattern, result, error)
                             : ik_table_ref (sessions);

  return named != NULL && facts->roster != NULL
             ? ik_sessions_apply_roster (named, facts->roster, result, error)
             : g_steal_pointer (&named);
}

/* Logs whose intervals are the same in every way are copies, whatever their names. */
static void
warn_of_copies (IkResult *result, const GPtrArray *logs)
{
  g_autoptr (GHashTable) firsts =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GPtrArray) pairs = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  size_t n_copies = 0;

  for (size_t i = 0; i < logs->len; i++)
    {
      const IkMeasuredLog *log = logs->pdata[i];
      const GArray *intervals = log->typing->intervals;
      g_autoptr (GBytes) bytes =
          g_bytes_new_static (intervals->data, intervals->len * sizeof (IkInterval));
      const char *original = g_hash_table_lookup (firsts, bytes);

      if (original == NULL && intervals->len > 0)
        g_hash_table_insert (firsts, g_steal_pointer (&bytes), log->file);
      else if (original != NULL && n_copies++ < MOST_NAMED_COPIES)
        g_ptr_array_add (pairs,
                         g_strdup_printf (_ ("“%s” is a copy of “%s”"), log->file, original));
    }
  if (n_copies == 0)
    return;
  g_ptr_array_add (pairs, NULL);
  list = g_strjoinv ("; ", (GStrv) pairs->pdata);
  ik_result_warn (result,
                  ngettext ("%2$s. The intervals of %1$zu log therefore count twice: remove the "
                            "copy, and read the logs again.",
                            "%2$s. The intervals of %1$zu logs therefore count again: remove the "
                            "copies, and read the logs again.",
                            n_copies),
                  n_copies, list);
}

static void
note_peculiarities (IkResult *result, const GPtrArray *logs, const IkColumn *writers,
                    char *const *names)
{
  size_t n_unnamed = 0, n_streams = 0, n_empty = 0;

  for (size_t i = 0; i < logs->len; i++)
    {
      const IkMeasuredLog *log = logs->pdata[i];

      n_unnamed += log->writer == NULL && g_str_equal (ik_column_get_text (writers, i), names[i]);
      n_empty += log->typing->intervals->len == 0;
      n_streams += log->typing->intervals->len > 0 && !log->typing->follows_caret;
    }
  if (n_unnamed > 0)
    ik_result_note (
        result,
        ngettext ("%zu log names no participant, and counts as a writer of its own.",
                  "%zu logs name no participant, and each counts as a writer of its own.",
                  n_unnamed),
        n_unnamed);
  if (n_empty > 0)
    ik_result_note (result,
                    ngettext ("%zu log holds no typing: the table of sessions shows which.",
                              "%zu logs hold no typing: the table of sessions shows which.",
                              n_empty),
                    n_empty);
  if (n_streams > 0)
    ik_result_note (
        result,
        ngettext ("%zu log has no usable caret positions, as when writers type outside Word. Its "
                  "text and locations follow the order of the keys.",
                  "%zu logs have no usable caret positions, as when writers type outside Word. "
                  "Their texts and locations follow the order of the keys.",
                  n_streams),
        n_streams);
}

static char *
write_headline (size_t n_logs, const IkTable *sessions, const IkTable *intervals)
{
  size_t n_writers = ik_table_find_column (sessions, "writer", NULL)->levels->len;
  g_autofree char *n_intervals = ik_format_fixed ((double) ik_table_get_n_rows (intervals), 0);
  g_autofree char *logs = g_strdup_printf (ngettext ("%zu log", "%zu logs", n_logs), n_logs);
  g_autofree char *writers =
      g_strdup_printf (ngettext ("%zu writer", "%zu writers", n_writers), n_writers);

  /* Translators: as in "Read 75 logs by 70 writers, with 150,000 intervals." */
  return g_strdup_printf (_ ("Read %s by %s, with %s intervals."), logs, writers, n_intervals);
}

gboolean
ik_log_report_fill (IkResult *result, const GPtrArray *logs, const IkLogFacts *facts,
                    GError **error)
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
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) names = g_new0 (char *, logs->len + 1);
  g_autoptr (IkTable) logged = NULL;
  IkTable *sessions, *intervals;

  for (size_t i = 0; i < logs->len; i++)
    names[i] = name_session (logs->pdata[i], taken);
  logged = tabulate_sessions (logs, names);
  sessions = apply_facts (logged, facts, result, error);
  if (sessions == NULL)
    return FALSE;
  intervals = tabulate_intervals (logs, sessions, ik_table_get_n_columns (logged));
  result->headline = write_headline (logs->len, sessions, intervals);
  warn_of_copies (result, logs);
  note_peculiarities (result, logs, ik_table_find_column (sessions, "writer", NULL), names);
  ik_result_explain (result,
                     ngettext ("Intervals were taken from %u keystroke log.",
                               "Intervals were taken from %u keystroke logs.", logs->len),
                     logs->len);
  ik_result_explain (result, "%s", _ (definitions[facts->interval_end]));
  ik_result_offer_data (result, intervals, TRUE);

  ik_result_add (result, (IkItem){ "sessions", _ ("Sessions"),
                                   _ ("Key events include auto-repeats, and presses do not."),
                                   .table = sessions });
  ik_result_add (result, (IkItem){ "intervals", _ ("Intervals"),
                                   _ ("Times between characters, in ms. An interval is clean (1) "
                                      "if nothing else happened in it; causes says what did."),
                                   IK_ITEM_FILE_ONLY, intervals });
  for (size_t i = 0; i < logs->len; i++)
    {
      g_autofree char *name = g_strconcat ("texts/", names[i], NULL);

      ik_result_add (
          result, (IkItem){ name, names[i], NULL, IK_ITEM_FILE_ONLY,
                            .text = g_strdup (((IkMeasuredLog *) logs->pdata[i])->typing->text) });
    }
  return TRUE;
}
