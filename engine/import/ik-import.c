#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "base/ik-text.h"
#include "import/ik-input-files.h"
#include "import/ik-log-report.h"
#include "logs/ik-log-format.h"
#include "table/ik-delimited.h"

#define HEAD_BYTES 4096
#define MOST_DAMAGE_NOTES 10

static const IkChoice interval_ends[] = {
  [IK_END_AT_SHIFT] = { "shift", N_ ("Shift or dead key") },
  [IK_END_AT_CAPS_LOCK] = { "caps-lock", N_ ("Caps Lock too") },
  [IK_END_AT_CHARACTER] = { "character", N_ ("The character") },
  { NULL },
};

static const IkChoice decimal_marks[] = {
  { "ask", N_ ("Automatic") },
  { "point", N_ ("Point, as in 1.5") },
  { "comma", N_ ("Comma, as in 1,5") },
  { NULL },
};

static const IkChoice encodings[] = {
  { "utf-8", N_ ("Unicode (UTF-8)") },
  { "windows-1252", N_ ("Western European") },
  { "windows-1250", N_ ("Central European") },
  { "windows-1251", N_ ("Cyrillic") },
  { "windows-1253", N_ ("Greek") },
  { "windows-1254", N_ ("Turkish") },
  { "iso-8859-1", N_ ("Latin-1") },
  { "macintosh", N_ ("Mac Roman") },
  { "utf-16le", N_ ("Unicode (UTF-16)") },
  { NULL },
};

static const IkSetting settings[] = {
  { .name = "input",
    .title = N_ ("Files"),
    .help = N_ ("Inputlog logs, folders of them, or one table"),
    .type = IK_SETTING_FILES },
  { .name = "roster",
    .title = N_ ("Roster"),
    .help = N_ ("A table that gives each file, session or writer its writer and conditions"),
    .type = IK_SETTING_FILE,
    .flags = IK_SETTING_LOGS_ONLY },
  { .name = "pattern",
    .title = N_ ("File names"),
    .help = N_ ("Columns to take from them, as in {writer}_{task}_*"),
    .type = IK_SETTING_TEXT,
    .flags = IK_SETTING_LOGS_ONLY | IK_SETTING_CODE },
  { .name = "interval-end",
    .title = N_ ("Intervals end at"),
    .help = N_ ("The key-down that ends the interval before a capital or an accented letter"),
    .type = IK_SETTING_CHOICE,
    .initial = "shift",
    .flags = IK_SETTING_LOGS_ONLY,
    .choices = interval_ends },
  { .name = "decimal",
    .title = N_ ("Decimal mark"),
    .help = N_ ("How the table writes its numbers"),
    .type = IK_SETTING_CHOICE,
    .initial = "ask",
    .choices = decimal_marks,
    .answers = IK_ERROR_ASK_DECIMAL },
  { .name = "encoding",
    .title = N_ ("Encoding"),
    .help = N_ ("For files without a byte-order mark"),
    .type = IK_SETTING_CHOICE,
    .initial = "utf-8",
    .choices = encodings,
    .answers = IK_ERROR_ASK_ENCODING },
  { NULL },
};

typedef struct
{
  gboolean is_log;
  GPtrArray *logs; /* of IkMeasuredLog; NULL unless the file was read whole */
} Outcome;

typedef struct
{
  const IkSettings *values;
  GCancellable *cancellable;
  GPtrArray *files;
  Outcome *outcomes; /* per file */
} Import;

/* Sessions are measured and freed at once, so that memory holds a thread's events at a time. */
static void
read_log (size_t index, void *data)
{
  const Import *import = data;
  IkInputFile *file = import->files->pdata[index];
  Outcome *outcome = &import->outcomes[index];
  g_autoptr (GBytes) head =
      file->error == NULL ? ik_input_file_read_head (file, HEAD_BYTES, &file->error) : NULL;
  g_autoptr (GPtrArray) sessions =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ik_session_free);
  g_autoptr (GBytes) text = NULL;
  size_t size = 0;
  const char *start = head != NULL ? g_bytes_get_data (head, &size) : NULL;
  const IkLogFormat *format = ik_log_format_find (file->name, size > 0 ? start : "", size);

  outcome->is_log = format != NULL;
  if (format == NULL || file->error != NULL)
    return;
  text = ik_input_file_read_text (file, ik_settings_get_text (import->values, "encoding"),
                                  &file->error);
  if (text == NULL || !format->read (text, sessions, import->cancellable, &file->error))
    return;
  outcome->logs = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_measured_log_free);
  for (size_t i = 0; i < sessions->len; i++)
    g_ptr_array_add (outcome->logs,
                     ik_measured_log_new (sessions->pdata[i], file->name,
                                          ik_settings_get_choice (import->values, "interval-end")));
}

static gboolean
blame (const IkInputFile *file, GError **error)
{
  g_return_val_if_fail (file->error != NULL, FALSE);

  g_set_error (error, file->error->domain, file->error->code, _ ("“%s” could not be read. %s"),
               file->name, file->error->message);
  return FALSE;
}

static IkTable *
report_skipped (IkResult *result, const Import *import)
{
  static const IkField fields[] = { { "file", N_ ("File") },
                                    { "reason", N_ ("Reason"), .flags = IK_COLUMN_FREE_TEXT } };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  g_autofree char *list = NULL;
  size_t n_damaged = 0;

  for (size_t i = 0; i < import->files->len; i++)
    {
      IkInputFile *file = import->files->pdata[i];

      if (import->outcomes[i].is_log && file->error == NULL)
        continue;
      ik_table_push_text (table, file->name);
      ik_table_push_text (table, file->error != NULL ? file->error->message
                                                     : _ ("It is not an Inputlog log."));
      if (file->error == NULL)
        g_ptr_array_add (others, file->name);
      else if (++n_damaged <= MOST_DAMAGE_NOTES)
        ik_result_warn (result, _ ("“%s” was left out. %s"), file->name, file->error->message);
    }
  if (n_damaged > MOST_DAMAGE_NOTES)
    ik_result_warn (
        result, _ ("In all, %zu files could not be read. The table of skipped files names each."),
        n_damaged);
  if (n_damaged > 0)
    ik_result_explain (result,
                       ngettext ("%zu file could not be read, and was left out.",
                                 "%zu files could not be read, and were left out.", n_damaged),
                       n_damaged);
  list = ik_text_list ((const char *const *) others->pdata, others->len);
  if (others->len > 0)
    ik_result_note (result,
                    ngettext ("Skipped %u file that is not a log: %s.",
                              "Skipped %u files that are not logs: %s.", others->len),
                    others->len, list);
  return table;
}

/* What was passed over goes into @result's notes. */
static IkTable *
read_table (IkResult *result, const Import *import, IkInputFile *file, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GBytes) text =
      file->error == NULL ? ik_input_file_read_text (
          file, ik_settings_get_text (import->values, "encoding"), &file->error)
                          : NULL;
  char mark = "\0.,"[ik_settings_get_choice (import->values, "decimal")];
  IkTable *table = text != NULL
                       ? ik_delimited_read (text, mark, notes, import->cancellable, &file->error)
                       : NULL;

  if (table == NULL)
    blame (file, error);
  for (size_t i = 0; i < notes->len; i++)
    ik_result_note (result, "%s", (const char *) notes->pdata[i]);
  return table;
}

static IkTable *
read_roster (IkResult *result, const Import *import, GError **error)
{
  g_autoptr (GPtrArray) files = ik_input_files_list (
      ik_settings_get_list (import->values, "roster"), import->cancellable, error);

  if (files != NULL && files->len != 1)
    ik_fail (error, IK_ERROR_SETTING, _ ("The roster must be one table."));
  return files != NULL && files->len == 1 ? read_table (result, import, files->pdata[0], error)
                                          : NULL;
}

static gboolean
report_logs (IkResult *result, const Import *import, const GPtrArray *logs, GError **error)
{
  gboolean has_roster = ik_settings_get_text (import->values, "roster") != NULL;
  g_autoptr (IkTable) skipped = report_skipped (result, import);
  g_autoptr (IkTable) roster = has_roster ? read_roster (result, import, error) : NULL;
  IkLogFacts facts = { ik_settings_get_choice (import->values, "interval-end"),
                       ik_settings_get_text (import->values, "pattern"), roster };

  if ((has_roster && roster == NULL) || !ik_log_report_fill (result, logs, &facts, error))
    return FALSE;
  if (ik_table_get_n_rows (skipped) > 0)
    ik_result_add (result, (IkItem){ "skipped", _ ("Skipped files"), NULL, IK_ITEM_FOLDED,
                                     .table = g_steal_pointer (&skipped) });
  return TRUE;
}

static gboolean
report_table (IkResult *result, const Import *import, IkInputFile *file, GError **error)
{
  IkTable *table = read_table (result, import, file, error);
  g_autofree char *n_rows = NULL;
  size_t n_columns;

  if (table == NULL)
    return FALSE;
  n_rows = ik_format_fixed ((double) ik_table_get_n_rows (table), 0);
  n_columns = ik_table_get_n_columns (table);
  result->headline =
      g_strdup_printf (ngettext ("Read a table of %s rows and %zu column.",
                                 "Read a table of %s rows and %zu columns.", n_columns),
                       n_rows, n_columns);
  ik_settings_warn_of_idle (import->values, FALSE, result);
  ik_result_offer_data (result, table, FALSE);
  ik_result_add (result, (IkItem){ "table", _ ("Table"), NULL, IK_ITEM_FILE_ONLY, table });
  return TRUE;
}

static gboolean
has_extension (const IkInputFile *file, const char *pattern)
{
  g_autofree char *anchored = g_strdup_printf ("\\.(%s)$", pattern);

  return g_regex_match_simple (anchored, file->name, G_REGEX_CASELESS, 0);
}

/* With no log among the files, what is left is one table, or an error. */
static gboolean
report_without_logs (IkResult *result, const Import *import, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;
  IkInputFile *table = NULL;

  for (size_t i = 0; i < import->files->len; i++)
    {
      IkInputFile *file = import->files->pdata[i];

      if (import->outcomes[i].is_log && file->error != NULL)
        return blame (file, error);
      if (file->listed || has_extension (file, "csv|tsv"))
        {
          table = file;
          g_ptr_array_add (names, file->name);
        }
    }
  if (table == NULL)
    return ik_fail (
        error, IK_ERROR_FORMAT,
        _ ("No Inputlog log (.idfx) or table (.csv) was found. Choose a folder that holds one."));
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  if (names->len > 1)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("None of %s is an Inputlog log. If they are tables, open one at a time."),
                    list);
  if (has_extension (table, "xlsx|ods|sav|zip|docx?|pdf"))
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("%s is neither an Inputlog log nor a table in plain text. Save a workbook "
                       "as CSV, or unpack an archive, and open that."),
                    list);
  return report_table (result, import, table, error);
}

static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  IkWork *work = ik_progress_get_work (progress);
  g_autofree char *title = ik_input_files_name (ik_settings_get_list (values, "input"));
  g_autoptr (IkResult) result = ik_result_new (NULL, title);
  g_autoptr (GPtrArray) logs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ik_measured_log_free);
  g_autoptr (GPtrArray) files = NULL;
  g_autofree Outcome *outcomes = NULL;
  Import import;
  gboolean finished;

  ik_progress_begin_activity (progress, _ ("Reading"));
  files = ik_input_files_list (ik_settings_get_list (values, "input"), work->cancellable, error);
  if (files == NULL)
    return NULL;
  outcomes = g_new0 (Outcome, files->len + 1);
  import = (Import){ values, work->cancellable, files, outcomes };
  finished = ik_work_for_each (work, files->len, read_log, &import, error);
  for (size_t i = 0; i < files->len; i++)
    if (outcomes[i].logs != NULL)
      g_ptr_array_extend_and_steal (logs, outcomes[i].logs);
  if (!finished)
    return NULL;

  ik_progress_begin_activity (progress, _ ("Reading"));
  if (!(logs->len > 0 ? report_logs (result, &import, logs, error)
                      : report_without_logs (result, &import, error)))
    return NULL;
  return g_steal_pointer (&result);
}

const IkKind ik_kind_import = {
  .name = "import",
  .title = N_ ("Data"),
  .summary = N_ ("Turn keystroke logs into sessions, intervals and texts"),
  .settings = settings,
  .run = run,
};
