#include "config.h"

#include "base/ik-text.h"
#include "logs/ik-log-reading.h"

extern const IkLogFormat ik_idfx_format, ik_general_analysis_xml_format, ik_translog_format,
    ik_writing_observer_format, ik_keylog_json_format, ik_mapped_format,
    ik_general_analysis_csv_format, ik_kaggle_format, ik_keylog_csv_format, ik_aalto_format;

/* A mapping that fits a table outranks the formats of tables. */
static const IkLogFormat *const formats[] = {
  &ik_idfx_format,
  &ik_general_analysis_xml_format,
  &ik_translog_format,
  &ik_writing_observer_format,
  &ik_keylog_json_format,
  &ik_mapped_format,
  &ik_general_analysis_csv_format,
  &ik_kaggle_format,
  &ik_keylog_csv_format,
  &ik_aalto_format,
};

const IkLogFormat *
ik_log_format_find (const char *file_name, const char *head, size_t size,
                    const IkLogOptions *options)
{
  const char *extension = strrchr (file_name, '.');

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognises (head, size, options))
      return formats[i];
  for (size_t i = 0; i < G_N_ELEMENTS (formats) && extension != NULL; i++)
    if (formats[i]->extension != NULL && g_ascii_strcasecmp (extension, formats[i]->extension) == 0)
      return formats[i];
  return NULL;
}

static char *
describe_skipped (const IkLogReading *reading)
{
  static const char *const reasons[IK_N_SKIPS] = {
    [IK_SKIP_MOVEMENT] = N_ ("mouse movement"), [IK_SKIP_BOOKKEEPING] = N_ ("not about typing"),
    [IK_SKIP_UNKNOWN] = N_ ("unknown kind"),    [IK_SKIP_HEADER] = N_ ("repeated header"),
    [IK_SKIP_DAMAGED] = N_ ("damaged"),         [IK_SKIP_CUT_OFF] = N_ ("cut off"),
  };
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < IK_N_SKIPS; i++)
    if (reading->n_skipped[i] > 0)
      g_string_append_printf (text, "%s%s: %zu", text->len > 0 ? "; " : "", _ (reasons[i]),
                              reading->n_skipped[i]);
  return g_string_free (text, text->len == 0);
}

static gboolean
has_keys (const IkLogFile *file)
{
  for (size_t i = 0; i < file->sessions->len; i++)
    for (size_t j = 0; j < ((IkSession *) file->sessions->pdata[i])->events->len; j++)
      if (ik_session_get_event (file->sessions->pdata[i], j)->type == IK_EVENT_KEY)
        return TRUE;
  return FALSE;
}

/* A few damaged rows cost only themselves. Many mean that the file is not what it seemed. */
static gboolean
judge_damage (IkLogReading *reading, GError **error)
{
  IkLogFile *file = reading->file;
  size_t n_damaged = reading->n_skipped[IK_SKIP_DAMAGED];

  if (n_damaged > file->n_rows_read / 4)
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("Of %zu rows, %zu are damaged. The first is %s. Export the log again."),
                    file->n_rows, n_damaged, reading->first_damage);
  if (file->cut_line > 0 && !has_keys (file))
    return ik_fail (error, IK_ERROR_FORMAT,
                    _ ("The log breaks off at line %zu, before its first key. Copy it again from "
                       "the computer that recorded it."),
                    file->cut_line);
  if (file->sessions->len == 0)
    return ik_fail (error, IK_ERROR_FORMAT, _ ("The log holds no events."));
  if (n_damaged > 0)
    file->damage =
        g_strdup_printf (ngettext ("%zu damaged row was left out. It is %s.",
                                   "%zu damaged rows were left out. The first is %s.", n_damaged),
                         n_damaged, reading->first_damage);
  file->skipped = describe_skipped (reading);
  return TRUE;
}

/* A crash can leave the end of a file filled with NULs. */
static GBytes *
drop_padding (GBytes *text)
{
  size_t size;
  const char *data = g_bytes_get_data (text, &size);

  while (size > 0 && data[size - 1] == '\0')
    size--;
  return g_bytes_new_from_bytes (text, 0, size);
}

gboolean
ik_log_format_read (const IkLogFormat *self, GBytes *text, const IkLogOptions *options,
                    IkLogFile *file, GError **error)
{
  g_autoptr (GBytes) whole = drop_padding (text);
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GError) failure = NULL;
  IkLogReading reading = { whole, options, file, named };
  size_t size = g_bytes_get_size (whole);

  if (!self->read (&reading, &failure) && g_error_matches (failure, IK_ERROR, IK_ERROR_CUT_SHORT))
    {
      file->cut_line = ik_text_find_line (g_bytes_get_data (whole, NULL), size);
      g_clear_error (&failure);
    }
  if (failure == NULL && ik_reading_advance (&reading, size, &failure))
    judge_damage (&reading, &failure);
  g_free (reading.first_damage);
  if (failure != NULL)
    {
      g_ptr_array_set_size (file->sessions, 0);
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  for (size_t i = 0; i < file->sessions->len; i++)
    {
      if (self->finish != NULL)
        self->finish (file->sessions->pdata[i], options);
      ik_session_find_windows (file->sessions->pdata[i]);
    }
  return TRUE;
}
