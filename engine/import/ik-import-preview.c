#include "config.h"

#include "import/ik-import-preview.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"
#include "import/ik-log-loading.h"
#include "import/ik-log-tables.h"
#include "import/ik-mapping-settings.h"

#define PREVIEW_ROWS 200
#define MOST_GUESSED_FILES 20

/* A workbook beside a table in plain text is more likely to be someone's notes. */
GPtrArray *
ik_input_files_list_tables (const GPtrArray *files)
{
  static const char *const extensions[] = { "csv|tsv", "xlsx|xlsm|ods|sav|zsav", "txt|dat|log" };
  GPtrArray *tables = g_ptr_array_new ();

  for (size_t sort = 0; sort < G_N_ELEMENTS (extensions) && tables->len == 0; sort++)
    for (size_t i = 0; i < files->len; i++)
      if (((IkInputFile *) files->pdata[i])->listed
          || ik_name_has_extension (((IkInputFile *) files->pdata[i])->name, extensions[sort]))
        g_ptr_array_add (tables, files->pdata[i]);
  return tables;
}

static gboolean
is_bare_quote (const char *text, size_t at, size_t size)
{
  return text[at] == '"' && at > 0 && strchr (",;\t\r\n", text[at - 1]) != NULL
         && (at + 1 == size || strchr (",;\t\r\n", text[at + 1]) != NULL);
}

/* A bare quotation mark as a key, or a logger's crash, spoils a table as data, but not its top. */
static GBytes *
cut_to_top (GBytes *text)
{
  size_t size, n = 0;
  const char *data = g_bytes_get_data (text, &size);

  while (n < size && data[n] != '\0' && !is_bare_quote (data, n, size))
    n++;
  while (n > 0 && data[n - 1] != '\n' && data[n - 1] != '\r')
    n--;
  return g_bytes_new_from_bytes (text, 0, n);
}

static IkTableReading *
read_columns (const IkInputFile *file, const IkSettings *settings, GError **error)
{
  IkTableOptions options = ik_import_get_table_options (settings);
  gboolean is_text = !ik_name_has_extension (file->name, "xls|xlsx|xlsm|ods|sav|zsav"), is_whole;
  g_autoptr (GBytes) bytes = NULL, top = NULL;
  g_autoptr (GError) failure = file->error != NULL ? g_error_copy (file->error) : NULL;
  IkTableReading *reading = NULL;

  if (failure == NULL)
    bytes = is_text ? ik_input_file_read_sample (file, settings, &is_whole, &failure)
                    : ik_input_file_read (file, &failure);
  options.encoding = is_text ? "utf-8" : options.encoding;
  options.most_rows = PREVIEW_ROWS;
  if (bytes != NULL)
    reading = ik_table_file_read (bytes, &options, &(IkWork){ 0 }, &failure);
  if (reading == NULL && bytes != NULL && is_text && ik_import_wants_mapping (settings))
    top = cut_to_top (bytes);
  if (top != NULL)
    reading = ik_table_file_read (top, &options, &(IkWork){ 0 }, NULL);
  if (reading == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return reading;
}

/* In a folder, the first table that the mapping fits, or that looks like key events. */
static const IkInputFile *
choose_file (const GPtrArray *files, const IkSettings *settings)
{
  g_autoptr (GPtrArray) tables = ik_input_files_list_tables (files);

  for (size_t i = 0; i < MIN (tables->len, MOST_GUESSED_FILES) && tables->len > 1; i++)
    {
      g_autoptr (IkTableReading) reading = read_columns (tables->pdata[i], settings, NULL);
      g_autoptr (IkSettings) trial = ik_settings_copy (settings);

      if (reading != NULL && ik_mapping_guess (trial, reading->table)
          && ik_table_find_column (reading->table, ik_settings_get_text (trial, "map-time"), NULL)
                 != NULL)
        return tables->pdata[i];
    }
  return tables->len > 0 ? tables->pdata[0] : NULL;
}

static gboolean
check_columns (const IkSettings *settings, const IkTable *table, GError **error)
{
  for (const IkSetting *setting = ik_import_settings; setting->name != NULL; setting++)
    for (const char *const *name = ik_settings_get_list (settings, setting->name);
         (setting->type == IK_SETTING_COLUMN || setting->type == IK_SETTING_COLUMNS)
         && *name != NULL;
         name++)
      if (ik_table_find_column (table, *name, error) == NULL)
        return FALSE;
  return TRUE;
}

gboolean
ik_import_settle_mapping (IkSettings *settings, const GPtrArray *files, IkMapping *mapping,
                          GError **error)
{
  const char *path = ik_settings_get_text (settings, "mapping");
  g_autoptr (IkTableReading) reading = NULL;
  g_autoptr (GError) failure = NULL;
  const IkInputFile *file;

  if (path != NULL && !ik_mapping_load (settings, path, FALSE, error))
    return FALSE;
  file = choose_file (files, settings);
  reading = file != NULL ? read_columns (file, settings, &failure) : NULL;
  if (reading != NULL)
    ik_mapping_guess (settings, reading->table);
  else if (failure != NULL && !ik_import_get_mapping (settings, mapping, NULL))
    {
      ik_input_file_blame (file, failure, error);
      return FALSE;
    }
  /* Among several files, the mapping need fit only some. */
  return ik_import_get_mapping (settings, mapping, error)
         && (reading == NULL || files->len > 1 || check_columns (settings, reading->table, error));
}

static void
describe_events (IkImportPreview *self, IkLogFile *log, const IkSettings *settings,
                 gboolean is_whole)
{
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_log_file_unref);
  g_autoptr (IkCorpus) corpus = NULL;
  g_autoptr (IkTyping) typing = NULL;
  g_autofree char *n_rows = ik_format_fixed ((double) log->n_rows, 0);
  const IkNamedSession *first;

  g_ptr_array_add (files, ik_log_file_ref (log));
  corpus = ik_corpus_new (files, ik_import_dup_rules (settings));
  first = ik_corpus_get_session (corpus, 0);
  typing = ik_typing_new (first->session, corpus->rules, first->scope);
  self->events = ik_tabulate_events (corpus, PREVIEW_ROWS);
  self->text = g_steal_pointer (&typing->text);
  self->report->headline = g_strdup_printf (
      is_whole ? ngettext ("%s: the %s rows hold %u session.", "%s: the %s rows hold %u sessions.",
                           log->sessions->len)
               : ngettext ("%s: the first %s rows hold %u session.",
                           "%s: the first %s rows hold %u sessions.", log->sessions->len),
      first->session->format, n_rows, log->sessions->len);
  if (log->remark != NULL)
    ik_result_note (self->report, "%s", log->remark);
  if (log->skipped != NULL)
    ik_result_note (self->report, _ ("Rows skipped, by reason: %s."), log->skipped);
  if (log->damage != NULL)
    ik_result_warn (self->report, "%s", log->damage);
}

/* FALSE if the file is no log. */
static gboolean
preview_log (IkImportPreview *self, const IkInputFile *file, const IkSettings *settings,
             const IkMapping *mapping)
{
  IkLogOptions options = { mapping, ik_import_get_table_options (settings).decimal_mark };
  g_autoptr (IkLogFile) log = ik_log_file_new (file->name, file->path);
  gboolean is_whole = FALSE;
  g_autoptr (GBytes) text = ik_input_file_read_sample (file, settings, &is_whole, NULL);
  size_t size = text != NULL ? g_bytes_get_size (text) : 0;
  const IkLogFormat *format = size > 0
                                  ? ik_log_format_find (file->name, g_bytes_get_data (text, NULL),
                                                        MIN (size, IK_LOG_HEAD_BYTES), &options)
                                  : NULL;

  if (format == NULL)
    return FALSE;
  g_clear_error (&self->error);
  if (ik_log_format_read (format, text, &options, log, &self->error))
    describe_events (self, log, settings, is_whole);
  return TRUE;
}

static void
describe_table (IkImportPreview *self, const IkTableReading *reading)
{
  self->report->headline = g_strdup (reading->understood);
  for (size_t i = 0; i < reading->notes->len; i++)
    ik_result_note (self->report, "%s", (const char *) reading->notes->pdata[i]);
  /* Keys are digits and words alike, which is nothing to correct. */
  if (ik_table_looks_like_events (reading->table))
    return;
  for (size_t i = 0; i < ik_table_get_n_columns (reading->table); i++)
    if (ik_table_get_column (reading->table, i)->why_text != NULL)
      ik_result_note (self->report, "%s",
                      ik_table_get_column (reading->table, i)->why_text->message);
}

static void
preview_file (IkImportPreview *self, const IkInputFile *file, IkSettings *settings,
              const GPtrArray *files)
{
  g_autoptr (IkTableReading) reading = read_columns (file, settings, &self->error);
  g_autoptr (GBytes) book = reading == NULL && ik_name_has_extension (file->name, "xlsx|xlsm|ods")
                                ? ik_input_file_read (file, NULL)
                                : NULL;
  gboolean maps = ik_import_wants_mapping (settings);
  IkMapping mapping;

  /* Another sheet must be on offer even if this one cannot be read. */
  if (book != NULL)
    self->sheets = ik_workbook_list_sheets (book, NULL);
  else if (reading != NULL && reading->sheets[0] != NULL)
    self->sheets = g_strdupv (reading->sheets);
  self->table = reading != NULL ? ik_table_ref (reading->table) : NULL;
  if (maps
      && (reading == NULL || !ik_import_settle_mapping (settings, files, &mapping, &self->error)))
    return;
  if (ik_settings_get_choice (settings, "read-as") != IK_READ_AS_TABLE
      && preview_log (self, file, settings, maps ? &mapping : NULL))
    return;
  if (maps)
    ik_fail (&self->error, IK_ERROR_SETTING,
             _ ("The chosen columns were not found in one row of the file."));
  else if (reading != NULL)
    describe_table (self, reading);
}

IkImportPreview *
ik_import_preview_new (IkSettings *settings)
{
  IkImportPreview *self = g_new0 (IkImportPreview, 1);
  g_autoptr (GPtrArray) files = ik_import_list_input (settings, NULL, &self->error);
  const IkInputFile *file = files != NULL ? choose_file (files, settings) : NULL;

  self->report = ik_result_new (NULL, file != NULL ? file->name : "");
  if (file != NULL)
    preview_file (self, file, settings, files);
  else if (files != NULL)
    ik_fail (&self->error, IK_ERROR_FORMAT, _ ("There is no table among these files."));
  return self;
}

void
ik_import_preview_free (IkImportPreview *self)
{
  g_clear_pointer (&self->table, ik_table_unref);
  g_strfreev (self->sheets);
  ik_result_unref (self->report);
  g_clear_pointer (&self->events, ik_table_unref);
  g_free (self->text);
  g_clear_error (&self->error);
  g_free (self);
}
