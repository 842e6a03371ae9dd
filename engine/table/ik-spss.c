#include "config.h"

#include "table/ik-spss.h"

#include <glib/gi18n.h>
#include <math.h>
#include <readstat.h>

#include "base/ik-error.h"
#include "table/ik-spss-variable.h"
#include "table/ik-value-labels.h"

typedef struct
{
  const char *data;
  size_t size, offset;
  IkWork *work;

  GArray *variables;      /* of IkSpssVariable */
  GHashTable *label_sets; /* by name */
  size_t n_rows, most_rows, n_stated_rows, row_bytes;
  size_t n_user_missing;
  const char *weight;
  gboolean is_partial;
  GError *error;
} Reader;

gboolean
ik_bytes_are_spss (GBytes *bytes)
{
  size_t size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size >= 4 && (memcmp (data, "$FL2", 4) == 0 || memcmp (data, "$FL3", 4) == 0);
}

static int
open_memory (const char *path, void *data)
{
  return 0;
}

static int
close_memory (void *data)
{
  return 0;
}

static readstat_off_t
seek_memory (readstat_off_t offset, readstat_io_flags_t whence, void *data)
{
  Reader *reader = data;
  size_t from = whence == READSTAT_SEEK_END ? reader->size : 0;

  from = whence == READSTAT_SEEK_CUR ? reader->offset : from;
  if (offset < -(readstat_off_t) from || offset > (readstat_off_t) (reader->size - from))
    return -1;
  reader->offset = from + offset;
  return (readstat_off_t) reader->offset;
}

static ssize_t
read_memory (void *buffer, size_t n_wanted, void *data)
{
  Reader *reader = data;
  size_t n = MIN (n_wanted, reader->size - reader->offset);

  if (n > 0)
    memcpy (buffer, reader->data + reader->offset, n);
  reader->offset += n;
  atomic_store_explicit (&reader->work->n_done, reader->offset, memory_order_relaxed);
  return (ssize_t) n;
}

/* ReadStat's own would look for a file descriptor. */
static readstat_error_t
update_nothing (long size, readstat_progress_handler handler, void *user_data, void *data)
{
  return READSTAT_OK;
}

static gboolean
check_extent (Reader *reader, size_t n_rows)
{
  return (reader->variables->len <= IK_MOST_COLUMNS
          && (double) n_rows * reader->variables->len <= IK_MOST_TABLE_CELLS
          && (double) n_rows * (double) reader->row_bytes <= IK_MOST_INFLATED_MB * 1e6)
         || ik_fail (&reader->error, IK_ERROR_LIMIT,
                     _ ("The SPSS file is past the limit of %d variables, %d million values or %d "
                        "MB. Save a copy with only the variables that you need."),
                     IK_MOST_COLUMNS, IK_MOST_TABLE_CELLS / 1000000, IK_MOST_INFLATED_MB);
}

static int
on_metadata (readstat_metadata_t *metadata, void *data)
{
  ((Reader *) data)->n_stated_rows = MAX (readstat_get_row_count (metadata), 0);
  return READSTAT_HANDLER_OK;
}

static int
on_variable (int index, readstat_variable_t *source, const char *label_set, void *data)
{
  Reader *reader = data;
  IkSpssVariable variable = ik_spss_variable_make (source, label_set);

  g_array_append_val (reader->variables, variable);
  reader->row_bytes += readstat_variable_get_storage_width (source);
  return check_extent (reader, MIN (reader->n_stated_rows, reader->most_rows))
             ? READSTAT_HANDLER_OK
             : READSTAT_HANDLER_ABORT;
}

static IkSpssVariable *
find_variable (const Reader *reader, const readstat_variable_t *source)
{
  size_t index = source != NULL ? (size_t) readstat_variable_get_index (source) : G_MAXSIZE;

  return index < reader->variables->len ? &g_array_index (reader->variables, IkSpssVariable, index)
                                        : NULL;
}

static int
on_weight (readstat_variable_t *source, void *data)
{
  Reader *reader = data;
  const IkSpssVariable *variable = find_variable (reader, source);

  reader->weight = variable != NULL ? variable->column.field.name : NULL;
  return READSTAT_HANDLER_OK;
}

static int
on_label (const char *label_set, readstat_value_t value, const char *label, void *data)
{
  Reader *reader = data;
  GArray *labels = g_hash_table_lookup (reader->label_sets, label_set);
  gboolean is_text = readstat_value_type (value) == READSTAT_TYPE_STRING;
  g_autofree char *code = is_text ? ik_spss_tidy (readstat_string_value (value)) : NULL;
  g_autofree char *name = ik_spss_tidy (label);

  if (labels == NULL)
    g_hash_table_insert (reader->label_sets, g_strdup (label_set), labels = ik_value_labels_new ());
  ik_value_labels_add (labels, is_text ? NAN : readstat_double_value (value), code, name);
  return READSTAT_HANDLER_OK;
}

static gboolean
start_row (Reader *reader)
{
  reader->is_partial = reader->n_rows == reader->most_rows;
  return !reader->is_partial && check_extent (reader, ++reader->n_rows)
         && !g_cancellable_set_error_if_cancelled (reader->work->cancellable, &reader->error);
}

static int
on_value (int row, readstat_variable_t *source, readstat_value_t value, void *data)
{
  Reader *reader = data;
  IkSpssVariable *variable = find_variable (reader, source);

  if (variable == NULL || ((size_t) row >= reader->n_rows && !start_row (reader)))
    return READSTAT_HANDLER_ABORT;
  reader->n_user_missing += ik_spss_variable_add (variable, source, value) ? 1 : 0;
  return READSTAT_HANDLER_OK;
}

static readstat_error_t
parse (Reader *reader, const char *encoding)
{
  readstat_parser_t *parser = readstat_parser_init ();
  readstat_error_t status;

  readstat_set_open_handler (parser, open_memory);
  readstat_set_close_handler (parser, close_memory);
  readstat_set_seek_handler (parser, seek_memory);
  readstat_set_read_handler (parser, read_memory);
  readstat_set_update_handler (parser, update_nothing);
  readstat_set_io_ctx (parser, reader);
  readstat_set_metadata_handler (parser, on_metadata);
  readstat_set_variable_handler (parser, on_variable);
  readstat_set_fweight_handler (parser, on_weight);
  readstat_set_value_label_handler (parser, on_label);
  readstat_set_value_handler (parser, on_value);
  if (encoding != NULL && g_ascii_strcasecmp (encoding, "utf-8") != 0)
    readstat_set_file_character_encoding (parser, encoding);
  status = readstat_parse_sav (parser, "", reader);
  readstat_parser_free (parser);
  return status;
}

static gboolean
check_outcome (Reader *reader, readstat_error_t status, GError **error)
{
  gboolean is_even = TRUE;

  if (reader->error != NULL)
    {
      g_propagate_error (error, reader->error);
      return FALSE;
    }
  if (status == READSTAT_ERROR_UNSUPPORTED_CHARSET || status == READSTAT_ERROR_CONVERT_BAD_STRING)
    return ik_fail (
        error, IK_ERROR_ASK_ENCODING,
        _ ("The SPSS file holds text that its encoding cannot read. Choose the encoding "
           "that it was saved in, such as windows-1252."));
  for (size_t i = 0; i < reader->variables->len; i++)
    is_even &= ik_column_get_n_rows (&g_array_index (reader->variables, IkSpssVariable, i).column)
               == reader->n_rows;
  if (!is_even
      || (!reader->is_partial && (status != READSTAT_OK || reader->n_rows < reader->n_stated_rows)))
    return ik_fail (error, IK_ERROR_FORMAT,
                    ngettext ("The SPSS file is cut short or damaged after %zu case. Copy it "
                              "again, or open it in SPSS and save it anew.",
                              "The SPSS file is cut short or damaged after %zu cases. Copy it "
                              "again, or open it in SPSS and save it anew.",
                              reader->n_rows),
                    reader->n_rows);
  return reader->n_rows > 0
         || ik_fail (error, IK_ERROR_FORMAT,
                     _ ("The SPSS file has no cases. Choose another file."));
}

static void
add_notes (const Reader *reader, IkTableReading *reading)
{
  if (reader->n_user_missing > 0)
    ik_table_reading_note (
        reading,
        ngettext ("%zu value that the file declares as missing counts as missing.",
                  "%zu values that the file declares as missing count as missing.",
                  reader->n_user_missing),
        reader->n_user_missing);
  if (reader->weight != NULL)
    ik_table_reading_note (reading,
                           _ ("The file weights its cases by “%s”. Here each case counts once."),
                           reader->weight);
}

IkTableReading *
ik_spss_read (GBytes *bytes, const IkTableOptions *options, IkWork *work, GError **error)
{
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (IkSpssVariable));
  g_autoptr (GHashTable) label_sets =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  Reader reader = { .data = g_bytes_get_data (bytes, NULL),
                    .size = g_bytes_get_size (bytes),
                    .work = work,
                    .variables = variables,
                    .label_sets = label_sets,
                    .most_rows = options->most_rows > 0 ? options->most_rows : G_MAXSIZE };
  IkTableReading *reading;

  g_array_set_clear_func (variables, (GDestroyNotify) ik_spss_variable_clear);
  ik_work_restart_count (work, reader.size);
  if (!check_outcome (&reader, parse (&reader, options->encoding), error))
    return NULL;
  reading = ik_table_reading_new ();
  ik_spss_make_table (variables, label_sets, reading);
  add_notes (&reader, reading);
  reading->is_partial = reader.is_partial;
  reading->understood = g_strdup (_ ("Read as an SPSS data file."));
  atomic_store (&work->n_done, reader.size);
  return reading;
}
