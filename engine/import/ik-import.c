#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "base/ik-text.h"
#include "import/ik-import-preview.h"
#include "import/ik-import-scopes.h"
#include "import/ik-log-loading.h"
#include "import/ik-log-report.h"
#include "import/ik-mapping-settings.h"

typedef struct
{
  IkResult *result;
  IkSettings *settings;
  IkProgress *progress;
  const IkCorpus *held; /* the logs that are already read, or NULL */
  GPtrArray *files;     /* of IkInputFile: those to read now */
} Import;

static IkTableReading *
read_table (const Import *import, const IkInputFile *file, const IkTableOptions *options,
            GError **error)
{
  g_autoptr (GError) failure = file->error != NULL ? g_error_copy (file->error) : NULL;
  g_autoptr (GBytes) bytes = failure == NULL ? ik_input_file_read (file, &failure) : NULL;
  IkTableReading *reading =
      bytes != NULL
          ? ik_table_file_read (bytes, options, ik_progress_get_work (import->progress), &failure)
          : NULL;

  if (reading == NULL)
    ik_input_file_blame (file, failure, error);
  for (size_t i = 0; reading != NULL && i < reading->notes->len; i++)
    ik_result_note (import->result, "%s", (const char *) reading->notes->pdata[i]);
  return reading;
}

static gboolean
report_table (const Import *import, const IkInputFile *file, GError **error)
{
  IkTableOptions options = ik_import_get_table_options (import->settings);
  g_autoptr (IkTableReading) reading = read_table (import, file, &options, error);
  g_autofree char *n_rows = NULL;
  IkResult *result = import->result;
  size_t n_columns;

  if (reading == NULL)
    return FALSE;
  n_rows = ik_format_count (ik_table_get_n_rows (reading->table),
                            ngettext ("%s row", "%s rows", ik_table_get_n_rows (reading->table)));
  n_columns = ik_table_get_n_columns (reading->table);
  result->headline = g_strdup_printf (ngettext ("Read a table of %s and %zu column.",
                                                "Read a table of %s and %zu columns.", n_columns),
                                      n_rows, n_columns);
  ik_result_note (result, "%s", reading->understood);
  if (ik_settings_get_choice (import->settings, "read-as") == IK_READ_AS_FOUND
      && ik_table_looks_like_events (reading->table))
    ik_result_note (result, _ ("Its rows look like key events. To take intervals from them, set "
                               "“Read as” to key events (--read-as events)."));
  ik_settings_warn_of_idle (import->settings, FALSE, result);
  ik_result_offer_data (result, reading->table, FALSE);
  ik_result_add (result, (IkItem){ "table", _ ("Table"), NULL, IK_ITEM_FILE_ONLY,
                                   ik_table_ref (reading->table) });
  return TRUE;
}

/* With no log among the files, what is left is one table, or an error. */
static gboolean
report_without_logs (const Import *import, GError **error)
{
  g_autoptr (GPtrArray) tables = ik_input_files_list_tables (import->files);
  g_autoptr (GPtrArray) failed = g_ptr_array_new (), names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < import->files->len; i++)
    if (((IkInputFile *) import->files->pdata[i])->error != NULL)
      g_ptr_array_add (failed, import->files->pdata[i]);
  if (failed->len > 0)
    {
      ik_input_file_blame (failed->pdata[0], ((IkInputFile *) failed->pdata[0])->error, error);
      if (failed->len > 1)
        g_prefix_error (error, _ ("No log was read, and %u files failed. "), failed->len);
      return FALSE;
    }
  if (import->held != NULL)
    return ik_fail (error, IK_ERROR_FORMAT, _ ("Nothing was added: those files hold no new logs."));
  if (tables->len == 0)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("No keystroke log or table was found. Choose a folder that holds one."));

  for (size_t i = 0; i < tables->len; i++)
    g_ptr_array_add (names, ((IkInputFile *) tables->pdata[i])->name);
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  if (ik_import_wants_mapping (import->settings))
    return ik_fail (error, IK_ERROR_SETTING, _ ("The columns of the mapping were not found in %s."),
                    list);
  if (tables->len > 1)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("None of %s is a log of a known format. If they are tables of data, open "
                       "one at a time. If their "
                       "rows are key events, set “Read as” to that (--read-as events)."),
                    list);
  return report_table (import, tables->pdata[0], error);
}

static gboolean
find_roster (const Import *import, IkCorpus *corpus, GError **error)
{
  IkTableOptions all = ik_import_get_table_options (import->settings);
  g_autoptr (IkTableReading) reading = NULL;
  g_autoptr (GPtrArray) files = NULL;

  if (import->held != NULL && import->held->roster != NULL)
    corpus->roster = ik_table_ref (import->held->roster);
  if (import->held != NULL || ik_settings_get_text (import->settings, "roster") == NULL)
    return TRUE;
  files = ik_input_files_list (ik_settings_get_list (import->settings, "roster"), NULL, error);
  if (files != NULL && files->len != 1)
    return ik_fail (error, IK_ERROR_SETTING, _ ("The roster must be one table."));
  reading =
      files != NULL ? read_table (
          import, files->pdata[0],
          &(IkTableOptions){ .encoding = all.encoding, .decimal_mark = all.decimal_mark }, error)
                    : NULL;
  corpus->roster = reading != NULL ? ik_table_ref (reading->table) : NULL;
  return reading != NULL;
}

/* The held files come first, so that their sessions keep their names. One that was no log, or had
 * failed, gives way to its new reading. */
static GPtrArray *
merge_files (const IkCorpus *held, const GPtrArray *loaded)
{
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_log_file_unref);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < loaded->len; i++)
    g_hash_table_add (paths, ((IkLogFile *) loaded->pdata[i])->path);
  for (size_t i = 0; held != NULL && i < held->files->len; i++)
    if (!g_hash_table_contains (paths, ((IkLogFile *) held->files->pdata[i])->path))
      g_ptr_array_add (files, ik_log_file_ref (held->files->pdata[i]));
  for (size_t i = 0; i < loaded->len; i++)
    g_ptr_array_add (files, ik_log_file_ref (loaded->pdata[i]));
  return files;
}

/* One setting serves every file without a byte-order mark, and garbles any that is UTF-8. */
static void
warn_of_encoding (const Import *import, const GPtrArray *loaded)
{
  const char *encoding = ik_settings_get_text (import->settings, "encoding");
  size_t n_logs = 0;

  for (size_t i = 0; i < loaded->len; i++)
    n_logs += ((IkLogFile *) loaded->pdata[i])->sessions->len > 0;
  if (g_ascii_strcasecmp (encoding, "utf-8") != 0
      && n_logs + (import->held != NULL && n_logs > 0) > 1)
    ik_result_warn (
        import->result,
        _ ("Every log without a byte-order mark was read as %s. If only some need that, the "
           "others’ accented letters are now wrong: save those few as UTF-8 instead."),
        encoding);
}

static gboolean
report_logs (const Import *import, const GPtrArray *loaded, GError **error)
{
  g_autoptr (IkCorpus) corpus =
      ik_corpus_new (merge_files (import->held, loaded), ik_import_dup_rules (import->settings));
  IkLogReportOptions options = { ik_settings_get_text (import->settings, "pattern"),
                                 ik_settings_get_switch (import->settings, "list-events"),
                                 ik_settings_get_text (import->settings, "target") };

  ik_progress_begin_activity (import->progress, _ ("Finding the intervals"));
  if (!find_roster (import, corpus, error)
      || !ik_import_apply_scopes (import->settings, corpus, import->result, error)
      || !ik_log_report_fill (import->result, corpus, &options,
                              ik_progress_get_work (import->progress), error))
    return FALSE;
  warn_of_encoding (import, loaded);
  import->result->dataset->corpus = g_steal_pointer (&corpus);
  if (ik_import_wants_mapping (import->settings))
    ik_result_add (import->result, (IkItem){ "mapping", _ ("Mapping"), NULL, IK_ITEM_FILE_ONLY,
                                             .text = ik_mapping_to_text (import->settings) });
  return TRUE;
}

static void
drop_held_files (const Import *import)
{
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  guint n = import->files->len;

  for (size_t i = 0; i < import->held->sessions->len; i++)
    g_hash_table_add (paths, ik_corpus_get_session (import->held, i)->file->path);
  for (guint i = n; i-- > 0;)
    if (g_hash_table_contains (paths, ((IkInputFile *) import->files->pdata[i])->path))
      g_ptr_array_remove_index (import->files, i);
  n -= import->files->len;
  if (n > 0)
    ik_result_note (import->result,
                    ngettext ("%u file had been read before, and was not added again.",
                              "%u files had been read before, and were not added again.", n),
                    n);
}

static gboolean
read_files (const Import *import, GError **error)
{
  gboolean maps = ik_import_wants_mapping (import->settings) && import->files->len > 0;
  gboolean has_logs = import->held != NULL && import->files->len == 0;
  g_autoptr (GPtrArray) loaded = NULL;
  IkMapping mapping;

  if (ik_settings_get_choice (import->settings, "read-as") == IK_READ_AS_TABLE)
    return report_without_logs (import, error);
  if (maps && !ik_import_settle_mapping (import->settings, import->files, &mapping, error))
    return FALSE;
  loaded = ik_load_logs (import->files, import->settings, maps ? &mapping : NULL,
                         ik_progress_get_work (import->progress), error);
  if (loaded == NULL)
    return FALSE;
  for (size_t i = 0; i < loaded->len; i++)
    has_logs |= ((IkLogFile *) loaded->pdata[i])->sessions->len > 0;
  return has_logs ? report_logs (import, loaded, error) : report_without_logs (import, error);
}

/* Given @data that hold logs, it reads only the files of "add", and measures all anew. */
static IkResult *
run (const IkSettings *values, const IkDataset *data, IkProgress *progress, GError **error)
{
  const IkCorpus *held = data != NULL ? data->corpus : NULL;
  g_autofree char *title = ik_settings_get_text (values, "pasted") != NULL
                               ? g_strdup (_ ("Pasted table"))
                               : ik_input_files_name (ik_settings_get_list (values, "input"));
  g_autoptr (IkResult) result = ik_result_new (NULL, title);
  g_autoptr (IkSettings) settings = ik_settings_copy (values);
  g_autoptr (GPtrArray) files = NULL;
  Import import = { result, settings, progress, held };

  ik_progress_begin_activity (progress, _ ("Reading"));
  import.files = files =
      held != NULL
          ? ik_input_files_list (ik_settings_get_list (values, "add"),
                                 ik_progress_get_work (progress)->cancellable, error)
          : ik_import_list_input (values, ik_progress_get_work (progress)->cancellable, error);
  if (files == NULL)
    return NULL;
  if (held != NULL)
    drop_held_files (&import);
  return read_files (&import, error) ? g_steal_pointer (&result) : NULL;
}

const IkKind ik_kind_import = {
  .name = "import",
  .title = N_ ("Data"),
  .summary = N_ ("Turn keystroke logs into sessions, intervals and texts"),
  .settings = ik_import_settings,
  .run = run,
};
