#include "config.h"

#include "import/ik-log-loading.h"

#include <glib/gi18n.h>

#include "base/ik-text.h"

#define SAMPLE_BYTES 400000
#define BYTES_PER_COUNT 1024

typedef struct
{
  const GPtrArray *files;
  const IkSettings *settings;
  IkLogOptions options;
  GArray *order; /* of reading */
  GPtrArray *logs;
} Loading;

static gboolean
is_workbook (const IkInputFile *file)
{
  return ik_name_has_extension (file->name, "xlsx|xlsm|ods");
}

static GBytes *
read_text (const IkInputFile *file, const IkSettings *settings, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GBytes) bytes = ik_input_file_read (file, error);
  GBytes *text;

  if (bytes == NULL)
    return NULL;
  if (is_workbook (file) && ik_bytes_are_workbook (bytes))
    return ik_workbook_sheet_to_text (bytes, ik_settings_get_text (settings, "sheet"), cancellable,
                                      error);
  text = ik_text_decode (bytes, ik_settings_get_text (settings, "encoding"), TRUE, error);
  /* No choice of encoding would help such a file. */
  if (text == NULL && g_bytes_get_size (bytes) > 0
      && memchr (g_bytes_get_data (bytes, NULL), '\0',
                 MIN (g_bytes_get_size (bytes), IK_LOG_HEAD_BYTES))
             != NULL)
    {
      g_clear_error (error);
      ik_fail (error, IK_ERROR_FORMAT,
               _ ("It holds bytes that are not text, so it is no log. If it is text in UTF-16, "
                  "choose that encoding."));
    }
  return text;
}

static const IkLogFormat *
find_format (const char *name, GBytes *text, const IkLogOptions *options)
{
  size_t size;
  const char *head = g_bytes_get_data (text, &size);

  return ik_log_format_find (name, size > 0 ? head : "", MIN (size, IK_LOG_HEAD_BYTES), options);
}

/* A log in another encoding is still known by its ASCII, so that its error can name the cause. */
static const IkLogFormat *
sniff (const IkInputFile *file, const char *encoding, const IkLogOptions *options, GError **error)
{
  g_autoptr (GBytes) head = ik_input_file_read_head (file, IK_LOG_HEAD_BYTES, error);
  g_autoptr (GBytes) text = head != NULL ? ik_text_decode (head, encoding, TRUE, NULL) : NULL;

  return head != NULL ? find_format (file->name, text != NULL ? text : head, options) : NULL;
}

static size_t
weigh (const IkInputFile *file)
{
  return file->size / BYTES_PER_COUNT + 1;
}

static void
load (size_t turn, void *data)
{
  const Loading *loading = data;
  size_t index = g_array_index (loading->order, size_t, turn);
  IkInputFile *file = loading->files->pdata[index];
  IkLogFile *log = loading->logs->pdata[index] = ik_log_file_new (file->name, file->path);
  IkLogOptions options = loading->options;
  const IkLogFormat *format = NULL;
  g_autoptr (GBytes) text = NULL;

  options.weight = weigh (file);
  if (file->error == NULL && is_workbook (file))
    {
      /* One that cannot be read is not known to be a log. */
      text = read_text (file, loading->settings, options.work->cancellable, NULL);
      format = text != NULL ? find_format (file->name, text, &options) : NULL;
    }
  else if (file->error == NULL)
    {
      format = sniff (file, ik_settings_get_text (loading->settings, "encoding"), &options,
                      &file->error);
      text = format != NULL ? read_text (file, loading->settings, NULL, &file->error) : NULL;
    }
  if (format == NULL || text == NULL)
    atomic_fetch_add (&options.work->n_done, options.weight);
  else
    ik_log_format_read (format, text, &options, log, &file->error);
  log->failure = file->error != NULL ? g_strdup (file->error->message) : NULL;
}

static int
compare_entries (const void *a, const void *b, void *files)
{
  const IkInputFile *first = ((GPtrArray *) files)->pdata[*(const size_t *) a];
  const IkInputFile *second = ((GPtrArray *) files)->pdata[*(const size_t *) b];

  return (first->entry > second->entry) - (first->entry < second->entry);
}

static void
unref_if_read (void *log)
{
  if (log != NULL)
    ik_log_file_unref (log);
}

GPtrArray *
ik_load_logs (const GPtrArray *files, const IkSettings *settings, const IkMapping *mapping,
              IkWork *work, GError **error)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (size_t));
  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func (unref_if_read);
  Loading loading = { files,
                      settings,
                      { mapping, ik_import_get_table_options (settings).decimal_mark, work },
                      order,
                      logs };
  size_t total = 0;

  for (size_t i = 0; i < files->len; i++)
    {
      g_array_append_val (order, i);
      total += weigh (files->pdata[i]);
    }
  g_array_sort_with_data (order, compare_entries, (void *) files);
  g_ptr_array_set_size (logs, (int) files->len);
  /* Progress is counted in bytes, so the loop keeps its own count of files. */
  ik_work_restart_count (work, total);
  return ik_work_for_each (&(IkWork){ work->n_threads, work->cancellable }, files->len, load,
                           &loading, error)
             ? g_steal_pointer (&logs)
             : NULL;
}

GBytes *
ik_input_file_read_sample (const IkInputFile *file, const IkSettings *settings, gboolean *is_whole,
                           GError **error)
{
  g_autoptr (GBytes) head =
      is_workbook (file) ? NULL : ik_input_file_read_head (file, SAMPLE_BYTES, error);
  g_autoptr (GBytes) text =
      head != NULL ? ik_text_decode (head, ik_settings_get_text (settings, "encoding"), TRUE, error)
                   : NULL;
  const char *data;
  size_t size;

  if (is_workbook (file))
    text = read_text (file, settings, NULL, error);
  if (text == NULL)
    return NULL;
  data = g_bytes_get_data (text, &size);
  *is_whole = (is_workbook (file) ? size : file->size) <= SAMPLE_BYTES;
  size = MIN (size, *is_whole ? size : SAMPLE_BYTES);
  while (!*is_whole && size > 0 && data[size - 1] != '\n' && data[size - 1] != '\r')
    size--;
  return g_bytes_new_from_bytes (text, 0, size);
}

gboolean
ik_path_holds_logs (const char *path, const IkMapping *mapping)
{
  IkInputFile file = { (char *) path, (char *) path };

  return !g_file_test (path, G_FILE_TEST_IS_REGULAR) || ik_name_has_extension (path, "zip")
         || sniff (&file, "utf-8", &(IkLogOptions){ mapping }, NULL) != NULL;
}
