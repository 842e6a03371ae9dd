#include "config.h"

#include "import/ik-file-report.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"

#define MOST_NOTES 10
#define MOST_NAMED_COPIES 5
/* Two short sessions can have the same intervals by chance. */
#define FEWEST_COMPARED_INTERVALS 5

static void
append (GString *list, const char *text)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? "; " : "", text);
}

static IkTable *
drop_if_empty (IkTable *table)
{
  if (ik_table_get_n_rows (table) == 0)
    g_clear_pointer (&table, ik_table_unref);
  return table;
}

static IkTable *
report_skipped (IkResult *result, const GPtrArray *files, size_t *n_failed)
{
  static const IkField fields[] = { { "file", N_ ("File") },
                                    { "reason", N_ ("Reason"), .flags = IK_COLUMN_FREE_TEXT } };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < files->len; i++)
    {
      const IkLogFile *file = files->pdata[i];

      if (file->sessions->len > 0)
        continue;
      ik_table_push_text (table, file->name);
      ik_table_push_text (table, file->failure != NULL
                                     ? file->failure
                                     : _ ("It is not a keystroke log of a known format."));
      if (file->failure == NULL)
        g_ptr_array_add (others, file->name);
      else if (++*n_failed <= MOST_NOTES)
        ik_result_warn (result, _ ("“%s” was left out. %s"), file->name, file->failure);
    }
  if (*n_failed > MOST_NOTES)
    ik_result_warn (
        result, _ ("In all, %zu files could not be read. The table of skipped files names each."),
        *n_failed);
  if (*n_failed > 0)
    ik_result_explain (result,
                       ngettext ("%zu file could not be read, and was left out.",
                                 "%zu files could not be read, and were left out.", *n_failed),
                       *n_failed);
  list = ik_text_list ((const char *const *) others->pdata, others->len);
  if (others->len > 0)
    ik_result_note (result,
                    ngettext ("Skipped %u file that is not a log: %s.",
                              "Skipped %u files that are not logs: %s.", others->len),
                    others->len, list);
  return drop_if_empty (table);
}

static void
warn_of_damage (IkResult *result, const GPtrArray *files)
{
  size_t n = 0;

  for (size_t i = 0; i < files->len; i++)
    {
      const IkLogFile *file = files->pdata[i];

      if (file->sessions->len == 0 || (file->cut_line == 0 && file->damage == NULL)
          || ++n > MOST_NOTES)
        continue;
      if (file->cut_line > 0)
        ik_result_warn (result,
                        _ ("“%s” breaks off at line %zu, as when a logger crashes. Its complete "
                           "events were read."),
                        file->name, file->cut_line);
      if (file->damage != NULL)
        ik_result_warn (result, _ ("“%s”: %s"), file->name, file->damage);
    }
  if (n > MOST_NOTES)
    ik_result_warn (
        result, _ ("In all, %zu logs are damaged or break off. The table of files flags each."), n);
}

static guint
hash_intervals (const void *typing)
{
  const GArray *intervals = ((const IkTyping *) typing)->intervals;
  guint hash = 0;

  for (size_t i = 0; i < intervals->len; i++)
    hash = 31 * hash + g_double_hash (&g_array_index (intervals, IkInterval, i).duration_ms);
  return hash;
}

static gboolean
have_equal_intervals (const void *a, const void *b)
{
  const GArray *ours = ((const IkTyping *) a)->intervals,
               *theirs = ((const IkTyping *) b)->intervals;

  for (size_t i = 0; i < MIN (ours->len, theirs->len); i++)
    if (g_array_index (ours, IkInterval, i).duration_ms
        != g_array_index (theirs, IkInterval, i).duration_ms)
      return FALSE;
  return ours->len == theirs->len;
}

/* For each session, an earlier one with the same intervals, whatever its name or format; or NULL.
 */
static const IkNamedSession **
find_originals (const IkMeasuredCorpus *measured)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (hash_intervals, have_equal_intervals);
  const IkNamedSession **originals =
      g_new0 (const IkNamedSession *, measured->corpus->sessions->len);

  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    {
      originals[i] = g_hash_table_lookup (firsts, measured->typings[i]);
      if (originals[i] == NULL && measured->typings[i]->intervals->len >= FEWEST_COMPARED_INTERVALS)
        g_hash_table_insert (firsts, measured->typings[i],
                             ik_corpus_get_session (measured->corpus, i));
    }
  return originals;
}

/* By its file, if it has that to itself. */
static const char *
get_label (const IkNamedSession *named)
{
  return named->file->sessions->len == 1 ? named->file->name : named->name;
}

static void
warn_of_copies (IkResult *result, const IkCorpus *corpus, const IkNamedSession **originals)
{
  g_autoptr (GString) list = g_string_new (NULL);
  size_t n_copies = 0;

  for (size_t i = 0; i < corpus->sessions->len; i++)
    if (originals[i] != NULL && n_copies++ < MOST_NAMED_COPIES)
      {
        g_autofree char *pair = g_strdup_printf (_ ("“%s” is a copy of “%s”"),
                                                 get_label (ik_corpus_get_session (corpus, i)),
                                                 get_label (originals[i]));

        append (list, pair);
      }
  if (n_copies > 0)
    ik_result_warn (result,
                    ngettext ("%2$s. The intervals of %1$zu session therefore count twice: filter "
                              "it out, or remove the "
                              "copy and read the logs again.",
                              "%2$s. The intervals of %1$zu sessions therefore count again: filter "
                              "them out, or remove the "
                              "copies and read the logs again.",
                              n_copies),
                    n_copies, list->str);
}

static void
add_flag (IkTable *table, const IkNamedSession *named, const char *kind, double time_ms,
          const char *detail)
{
  ik_table_push_text (table, named->name);
  ik_table_push_text (table, kind);
  ik_table_push_number (table, time_ms / 1000);
  ik_table_push_text (table, detail);
}

static IkTable *
tabulate_flags (const IkMeasuredCorpus *measured, const IkNamedSession **originals)
{
  static const IkField fields[] = { { "session", N_ ("Session"), .flags = IK_COLUMN_IDENTIFIER },
                                    { "flag", N_ ("Flag") },
                                    { "time_s", N_ ("Time (s)"), IK_COLUMN_NUMBER, 1 },
                                    { "detail", N_ ("Detail") } };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (measured->corpus, i);
      const GPtrArray *siblings = named->file->sessions;
      const IkTyping *typing = measured->typings[i];
      g_autofree char *copy =
          originals[i] != NULL ? g_strdup_printf (_ ("A copy of “%s”"), originals[i]->name) : NULL;

      if (copy != NULL)
        add_flag (table, named, "duplicate", 0, copy);
      for (size_t j = 0; j < typing->flags->len; j++)
        {
          const IkFlag *flag = &g_array_index (typing->flags, IkFlag, j);
          g_autofree char *detail = ik_flag_describe (flag);

          add_flag (table, named, ik_flag_kind_get_name (flag->kind), flag->time_ms, detail);
        }
      if (named->file->cut_line > 0 && named->session == siblings->pdata[siblings->len - 1])
        add_flag (table, named, "cut-off", named->scope.from_ms + typing->duration_ms,
                  _ ("The log breaks off"));
    }
  return drop_if_empty (table);
}

/* Of some sessions together. */
typedef struct
{
  size_t n_flags[IK_N_FLAG_KINDS], n_copies, n_key_events;
  double duration_ms;
  gboolean has_releases, has_caret;
  IkLogTraits traits;
} Tally;

static Tally
tally (const IkMeasuredCorpus *measured, const IkNamedSession **originals, size_t first, size_t n)
{
  Tally sum = { 0 };

  for (size_t i = first; i < first + n; i++)
    {
      const IkTyping *typing = measured->typings[i];

      for (size_t j = 0; j < typing->flags->len; j++)
        sum.n_flags[g_array_index (typing->flags, IkFlag, j).kind]++;
      sum.n_copies += originals[i] != NULL;
      sum.n_key_events += typing->n_key_events;
      sum.duration_ms += typing->duration_ms;
      sum.has_releases |= typing->has_releases;
      sum.has_caret |= typing->follows_caret;
      sum.traits |= ik_corpus_get_session (measured->corpus, i)->session->traits;
    }
  return sum;
}

static char *
list_flags (const Tally *sum, gboolean is_cut)
{
  GString *list = g_string_new (is_cut ? _ ("breaks off") : NULL);
  g_autofree char *copies =
      g_strdup_printf (ngettext ("%zu duplicate", "%zu duplicates", sum->n_copies), sum->n_copies);

  if (sum->n_copies > 0)
    append (list, copies);
  for (IkFlagKind kind = 0; kind < IK_N_FLAG_KINDS; kind++)
    {
      g_autofree char *count =
          sum->n_flags[kind] > 0 ? ik_flag_kind_count (kind, sum->n_flags[kind]) : NULL;

      if (count != NULL)
        append (list, count);
    }
  return g_string_free (list, FALSE);
}

static char *
list_lacks (const Tally *sum)
{
  GString *list = g_string_new (NULL);

  if (!sum->has_releases)
    append (list, _ ("key releases"));
  if (sum->traits & IK_LOG_LACKS_SHIFT_SIDE)
    append (list, _ ("Shift side"));
  if (!sum->has_caret)
    append (list, _ ("caret"));
  if (sum->traits & IK_LOG_MASKS_LETTERS)
    append (list, _ ("letters"));
  return g_string_free (list, FALSE);
}

static char *
name_writers (const IkColumn *writers, size_t first, size_t n)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint n_writers;

  for (size_t i = first; i < first + n; i++)
    g_hash_table_add (seen, (char *) ik_column_get_text (writers, i));
  n_writers = g_hash_table_size (seen);
  return n_writers == 1
             ? g_strdup (ik_column_get_text (writers, first))
             : g_strdup_printf (ngettext ("%u writer", "%u writers", n_writers), n_writers);
}

static IkTable *
tabulate_files (const IkMeasuredCorpus *measured, const IkNamedSession **originals,
                const IkColumn *writers)
{
  static const IkField fields[] = {
    { "file", N_ ("File") },
    { "format", N_ ("Format") },
    { "writer", N_ ("Writer"), .flags = IK_COLUMN_IDENTIFIER },
    { "sessions", N_ ("Sessions"), IK_COLUMN_NUMBER },
    { "key_events", N_ ("Key events"), IK_COLUMN_NUMBER },
    { "duration_min", N_ ("Minutes"), IK_COLUMN_NUMBER, 1 },
    { "flags", N_ ("Flags") },
    { "lacks", N_ ("Lacks") },
    { "rows", N_ ("Rows"), IK_COLUMN_NUMBER },
    { "rows_read", N_ ("Read"), IK_COLUMN_NUMBER },
    { "rows_skipped", N_ ("Skipped"), IK_COLUMN_NUMBER },
    { "skipped_because", N_ ("Skipped because") },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t first = 0, n = 0; first < measured->corpus->sessions->len; first += n)
    {
      const IkNamedSession *named = ik_corpus_get_session (measured->corpus, first);
      const IkLogFile *file = named->file;
      Tally sum = tally (measured, originals, first, n = file->sessions->len);
      g_autofree char *writer = name_writers (writers, first, n);
      g_autofree char *flags = list_flags (&sum, file->cut_line > 0), *lacks = list_lacks (&sum);

      ik_table_push_text (table, file->name);
      ik_table_push_text (table, named->session->format);
      ik_table_push_text (table, writer);
      ik_table_push_number (table, (double) n);
      ik_table_push_number (table, (double) sum.n_key_events);
      ik_table_push_number (table, sum.duration_ms / 60000);
      ik_table_push_text (table, flags);
      ik_table_push_text (table, lacks);
      ik_table_push_number (table, (double) file->n_rows);
      ik_table_push_number (table, (double) file->n_rows_read);
      ik_table_push_number (table, (double) file->n_rows_skipped);
      ik_table_push_text (table, file->skipped);
    }
  return table;
}

static void
note_remarks (IkResult *result, const GPtrArray *files)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < files->len; i++)
    {
      const IkLogFile *file = files->pdata[i];

      if (file->remark == NULL || !g_hash_table_add (seen, file->remark))
        continue;
      if (g_hash_table_size (seen) == 1)
        ik_result_note (result, "%s", file->remark);
      else
        ik_result_warn (result, _ ("“%s” was read differently from the tables before it. %s"),
                        file->name, file->remark);
    }
}

IkFileReport
ik_report_files (IkResult *result, const IkMeasuredCorpus *measured, const IkColumn *writers)
{
  const IkCorpus *corpus = measured->corpus;
  g_autofree const IkNamedSession **originals = find_originals (measured);
  Tally sum = tally (measured, originals, 0, corpus->sessions->len);
  g_autofree char *flags = list_flags (&sum, FALSE);
  IkFileReport report = { tabulate_files (measured, originals, writers),
                          tabulate_flags (measured, originals) };

  report.skipped = report_skipped (result, corpus->files, &report.n_failed);
  warn_of_damage (result, corpus->files);
  warn_of_copies (result, corpus, originals);
  note_remarks (result, corpus->files);
  if (*flags != '\0')
    ik_result_note (result, _ ("Flagged: %s."), flags);
  return report;
}
