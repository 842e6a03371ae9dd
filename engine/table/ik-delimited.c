#include "config.h"

#include "table/ik-delimited.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-column-builder.h"
#include "table/ik-layout.h"

/* In less text than this, keeping the spelling of every number takes no time to speak of. */
#define LARGE_TEXT_BYTES 1000000
#define BYTES_BETWEEN_REPORTS 65536

/* Rows that were treated alike, for a note. */
typedef struct
{
  size_t n, first_line;
} Tally;

typedef struct
{
  const IkTableOptions *options;
  gboolean is_sheet;
  IkWork *work;
  size_t size, next_report;
  IkLayout layout;
  IkRecords *records;
  IkCells row;
  GPtrArray *header;   /* as the file spells it */
  GPtrArray *names;    /* all different, and none empty */
  GPtrArray *builders; /* of IkColumnBuilder */
  size_t n_row_names;  /* 1 if rows start with a cell that the header does not name */
  GArray *lines;       /* of guint32, per row */
  Tally titles, units, repeats, short_rows, totals;
  size_t n_unremarked; /* empty rows, and sep= */
  gboolean is_partial;
} Reader;

static void
reader_clear (Reader *reader)
{
  g_clear_pointer (&reader->records, ik_records_free);
  ik_cells_clear (&reader->row);
  g_ptr_array_unref (reader->header);
  g_ptr_array_unref (reader->names);
  g_ptr_array_unref (reader->builders);
  g_array_unref (reader->lines);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static void
tally (Tally *self, const IkCells *row)
{
  if (self->n++ == 0)
    self->first_line = row->line;
}

/* FALSE at the end, and with @error set at damage or when cancelled. */
static inline gboolean
next_row (Reader *reader, GError **error)
{
  size_t offset = ik_records_get_offset (reader->records);

  if (offset >= reader->next_report)
    {
      reader->next_report = offset + BYTES_BETWEEN_REPORTS;
      atomic_store (&reader->work->n_done, offset);
      if (g_cancellable_set_error_if_cancelled (reader->work->cancellable, error))
        return FALSE;
    }
  return ik_cells_next (&reader->row, reader->records, error);
}

static gboolean
pass_on (GError **error, GError *failure)
{
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static gboolean
seek_header (Reader *reader, GError **error)
{
  GError *failure = NULL;
  size_t chosen = reader->options->header_line;

  reader->titles.first_line = reader->layout.header_line;
  while (reader->titles.n < MAX (IK_MOST_TITLE_ROWS, chosen) && next_row (reader, &failure))
    {
      if (reader->row.line == reader->layout.header_line)
        return reader->row.n_cells <= IK_MOST_COLUMNS
               || ik_fail (error, IK_ERROR_LIMIT,
                           _ ("The table has %zu columns, and the limit is %d."),
                           reader->row.n_cells, IK_MOST_COLUMNS);
      if (reader->row.n_filled == 0 || (reader->row.line == 1 && reader->layout.declares_separator))
        reader->n_unremarked++;
      else
        reader->titles.n++;
    }
  if (!pass_on (error, failure))
    return FALSE;
  if (chosen > 0)
    return ik_fail (error, IK_ERROR_SETTING,
                    reader->is_sheet
                        ? _ ("Row %zu holds no header. Choose the row of column names.")
                        : _ ("Line %zu holds no header. Choose the line of column names."),
                    chosen);
  return ik_fail (error, IK_ERROR_FORMAT,
                  _ ("No header was found. Put a row of column names above the values, or choose "
                     "the header line (--header-line)."));
}

static const char *
get_name (const Reader *reader, size_t column)
{
  return column < reader->n_row_names
             ? ""
             : ik_skip_number_tag (ik_cells_get_text (&reader->row, column - reader->n_row_names));
}

static void
read_header (Reader *reader)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  reader->n_row_names = reader->layout.has_row_names ? 1 : 0;
  for (size_t i = 0; i < reader->n_row_names + reader->row.n_cells; i++)
    {
      const char *name = get_name (reader, i);
      g_autofree char *numbered = g_strdup_printf ("column %zu", i + 1);
      gboolean may_drop_spellings = reader->size >= LARGE_TEXT_BYTES && i >= reader->n_row_names;

      g_ptr_array_add (reader->header, g_strdup (name));
      g_ptr_array_add (reader->names, ik_text_make_unique (*name != '\0' ? name : numbered, taken));
      g_ptr_array_add (reader->builders,
                       ik_column_builder_new (reader->names->pdata[i], may_drop_spellings));
    }
}

static gboolean
repeats_header (const Reader *reader)
{
  for (size_t i = reader->n_row_names; i < reader->header->len; i++)
    if (!g_str_equal (get_name (reader, i), reader->header->pdata[i]))
      return FALSE;
  return TRUE;
}

/* A label that earlier rows have had is a level like any other. */
static gboolean
is_totals_row (const Reader *reader, const IkCells *row)
{
  size_t label;

  return ik_cells_are_totals (row, &label) && label + 1 < reader->builders->len
         && !ik_column_builder_has_level (reader->builders->pdata[label], row->cells[label].text);
}

/* Whether this row and all that follow are totals or empty. If so, they are tallied. */
static gboolean
reaches_totals (Reader *reader)
{
  g_autoptr (IkRecords) rest = NULL;
  g_autoptr (GError) damage = NULL;
  Tally totals = { 0 };
  size_t n_empty = 0;

  if (reader->lines->len == 0 || !is_totals_row (reader, &reader->row))
    return FALSE;
  tally (&totals, &reader->row);
  rest = ik_records_new_rest (reader->records);
  for (g_auto (IkCells) row = { 0 }; ik_cells_next (&row, rest, &damage);)
    if (row.n_filled == 0)
      n_empty++;
    else if (is_totals_row (reader, &row))
      tally (&totals, &row);
    else
      return FALSE;
  if (damage != NULL)
    return FALSE;
  reader->totals = totals;
  reader->n_unremarked += n_empty;
  return TRUE;
}

static gboolean
refuse_row (const Reader *reader, GError **error)
{
  return ik_fail (error, IK_ERROR_FORMAT,
                  _ ("Line %zu has %zu cells, and the header has %zu. Name every column, and "
                     "put values that hold the separator in quotation marks."),
                  reader->row.line, reader->row.n_cells, reader->header->len - reader->n_row_names);
}

static gboolean
read_row (Reader *reader, GError **error)
{
  const IkCells *row = &reader->row;
  size_t n_columns = reader->header->len;
  guint32 line = (guint32) row->line;

  for (size_t i = n_columns; i < row->n_cells; i++)
    if (row->cells[i].length > 0)
      return refuse_row (reader, error);
  if (row->n_cells < n_columns && *(const char *) reader->header->pdata[row->n_cells] != '\0')
    tally (&reader->short_rows, row);
  for (size_t i = 0; i < n_columns; i++)
    ik_column_builder_add (reader->builders->pdata[i], ik_cells_get (row, i));
  g_array_append_val (reader->lines, line);
  /* Row names never repeat. If these do, the header lacks some other name. */
  if (reader->n_row_names > 0
      && ik_column_builder_get_n_levels (reader->builders->pdata[0]) < reader->lines->len)
    return refuse_row (reader, error);
  /* Short rows under a wide header make many cells from few bytes. */
  return reader->short_rows.n * n_columns <= MAX (reader->size, IK_MOST_TABLE_CELLS)
         || ik_fail (error, IK_ERROR_LIMIT,
                     _ ("By line %zu, short rows make more than the limit of %d million cells. "
                        "Remove the columns that are not in use."),
                     row->line, IK_MOST_TABLE_CELLS / 1000000);
}

static gboolean
read_rows (Reader *reader, GError **error)
{
  size_t most_rows = reader->options->most_rows > 0 ? reader->options->most_rows : G_MAXSIZE;
  GError *failure = NULL;

  while (!reader->is_partial && next_row (reader, &failure))
    if (reader->row.n_filled == 0)
      reader->n_unremarked++;
    else if (reader->lines->len + reader->units.n == 0 && ik_cells_are_units (&reader->row))
      tally (&reader->units, &reader->row);
    else if (repeats_header (reader))
      tally (&reader->repeats, &reader->row);
    else if (reaches_totals (reader))
      break;
    else if (reader->lines->len == most_rows)
      reader->is_partial = TRUE;
    else if (!read_row (reader, error))
      return FALSE;
  return pass_on (error, failure)
         && (reader->lines->len > 0
             || ik_fail (error, IK_ERROR_FORMAT, _ ("The table has a header and no rows.")));
}

/* Reads once more, from @body, the columns whose spellings turned out to matter. */
static gboolean
settle_doubts (Reader *reader, const IkRecords *body, GError **error)
{
  g_autofree size_t *columns = g_new (size_t, reader->builders->len);
  size_t n = 0;

  for (size_t i = 0; i < reader->builders->len; i++)
    if (ik_column_builder_is_in_doubt (reader->builders->pdata[i], reader->options->decimal_mark))
      {
        ik_column_builder_free (reader->builders->pdata[i]);
        reader->builders->pdata[i] = ik_column_builder_new (reader->names->pdata[i], FALSE);
        columns[n++] = i;
      }
  ik_records_free (reader->records);
  reader->records = ik_records_new_rest (body);
  reader->next_report = 0;
  for (size_t row = 0; n > 0 && row < reader->lines->len;)
    {
      if (!next_row (reader, error))
        return FALSE;
      if (reader->row.line != g_array_index (reader->lines, guint32, row))
        continue;
      for (size_t i = 0; i < n; i++)
        ik_column_builder_add (reader->builders->pdata[columns[i]],
                               ik_cells_get (&reader->row, columns[i]));
      row++;
    }
  return TRUE;
}

static void
add_note (IkTableReading *reading, const Reader *reader, const Tally *rows, const char *format)
{
  g_autofree char *place =
      g_strdup_printf (reader->is_sheet ? _ ("row %zu") : _ ("line %zu"), rows->first_line);

  if (rows->n > 0)
    ik_table_reading_note (reading, format, rows->n, place);
}

/* Translators: in these notes, %s is a place, such as “line 3” or “row 3”. */
static void
add_notes (IkTableReading *reading, const Reader *reader)
{
  add_note (reading, reader, &reader->titles,
            reader->is_sheet
                ? ngettext ("%zu row above the header, which is %s, was passed over.",
                            "%zu rows above the header, which is %s, were passed over.",
                            reader->titles.n)
                : ngettext ("%zu line above the header, which is %s, was passed over.",
                            "%zu lines above the header, which is %s, were passed over.",
                            reader->titles.n));
  if (reader->n_row_names > 0)
    ik_table_reading_note (reading, _ ("The header is one name short, so the first column was "
                                       "read as row names, as R writes them."));
  if (reader->units.n > 0)
    ik_table_reading_note (reading,
                           reader->is_sheet ? _ ("The units in row %zu were passed over.")
                                            : _ ("The units on line %zu were passed over."),
                           reader->units.first_line);
  add_note (reading, reader, &reader->repeats,
            ngettext ("%zu repeat of the header was passed over, on %s.",
                      "%zu repeats of the header were passed over, the first on %s.",
                      reader->repeats.n));
  add_note (reading, reader, &reader->short_rows,
            ngettext ("%zu row, on %s, is short. Its last cells count as missing.",
                      "%zu rows are short, the first on %s. Their last cells count as missing.",
                      reader->short_rows.n));
  add_note (reading, reader, &reader->totals,
            ngettext ("%zu row of totals was passed over, on %s.",
                      "%zu rows of totals were passed over, from %s on.", reader->totals.n));
}

static IkTableReading *
finish (Reader *reader)
{
  IkTableReading *reading = ik_table_reading_new ();
  GArray *columns = ik_columns_new ();
  IkNumberSource source = { reader->options->decimal_mark, reader->layout.separator,
                            (const void *) reader->lines->data, !reader->is_sheet };

  for (size_t i = 0; i < reader->builders->len; i++)
    if (*(const char *) reader->header->pdata[i] != '\0'
        || ik_column_builder_get_n_levels (reader->builders->pdata[i]) > 0)
      ik_columns_add (columns, ik_column_builder_finish (reader->builders->pdata[i], &source));
  reading->table = ik_table_new_from_columns (columns);
  ik_table_recognise_numbers (reading->table, &source);

  add_notes (reading, reader);
  reading->n_rows_passed_over = reader->n_unremarked + reader->titles.n + reader->units.n
                                + reader->repeats.n + reader->totals.n;
  reading->is_partial = reader->is_partial;
  reading->separator = (char) (reader->is_sheet ? 0 : reader->layout.separator);
  if (source.has_points != source.has_commas)
    reading->decimal_mark = source.has_points ? '.' : ',';
  reading->header_line = reader->layout.header_line;
  atomic_store (&reader->work->n_done, reader->size);
  return reading;
}

/* The length of a start of @text that is ASCII without NULs, found eight bytes at a time. */
static size_t
skip_ascii (const char *text, size_t size)
{
  const guint64 ones = G_MAXUINT64 / 0xFF;
  guint64 word;
  size_t n = 0;

  for (; n + sizeof word <= size; n += sizeof word)
    {
      memcpy (&word, text + n, sizeof word);
      if (((word | (word - ones)) & 0x80 * ones) != 0)
        break;
    }
  return n;
}

static gboolean
check_text (const char *text, size_t size, GError **error)
{
  size_t n_ascii = skip_ascii (text, size);
  const char *end;

  if (size == 0)
    return ik_fail (error, IK_ERROR_FORMAT, _ ("The file is empty."));
  return g_utf8_validate_len (text + n_ascii, size - n_ascii, &end)
         || ik_fail (error, IK_ERROR_FORMAT,
                     _ ("Line %zu holds bytes that are not text. Save the table as CSV in UTF-8."),
                     ik_text_find_line (text, end - text));
}

IkTableReading *
ik_delimited_read_full (GBytes *text, const IkTableOptions *options, gboolean is_sheet,
                        IkWork *work, GError **error)
{
  g_auto (Reader) reader = {
    .options = options,
    .is_sheet = is_sheet,
    .work = work,
    .header = g_ptr_array_new_with_free_func (g_free),
    .names = g_ptr_array_new_with_free_func (g_free),
    .builders = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_column_builder_free),
    .lines = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  const char *data = g_bytes_get_data (text, &reader.size);
  g_autoptr (IkRecords) body = NULL;

  ik_work_restart_count (work, reader.size);
  if (!check_text (data, reader.size, error))
    return NULL;
  reader.layout = ik_layout_find (data, reader.size, options, is_sheet);
  reader.records = ik_records_new (data, reader.size, reader.layout.separator);
  if (is_sheet)
    ik_records_number_by_record (reader.records);
  if (!seek_header (&reader, error))
    return NULL;
  read_header (&reader);
  body = ik_records_new_rest (reader.records);
  return read_rows (&reader, error) && settle_doubts (&reader, body, error) ? finish (&reader)
                                                                            : NULL;
}

IkTable *
ik_delimited_read (GBytes *text, char decimal_mark, GPtrArray *notes, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (IkTableReading) reading =
      ik_delimited_read_full (text, &(IkTableOptions){ .decimal_mark = decimal_mark }, FALSE,
                              &(IkWork){ .cancellable = cancellable }, error);

  if (reading == NULL)
    return NULL;
  g_ptr_array_extend_and_steal (notes, g_steal_pointer (&reading->notes));
  return g_steal_pointer (&reading->table);
}
