#include "config.h"

#include "table/ik-delimited.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-numerals.h"
#include "table/ik-records.h"

#define N_SAMPLED 200
#define ONE_COLUMN '\0'

/* How a record that is not empty looks. */
typedef struct
{
  size_t line; /* 0: there is no such record */
  size_t n_fields, n_filled;
  size_t n_values;      /* numbers, and marks for missing ones */
  size_t n_names;       /* the filled cells, and an empty corner above row names */
  gboolean follows_gap; /* an empty row comes before it */
  gboolean is_remark;   /* starts with # */
  gboolean is_units;
  gboolean hints_value;  /* its first cell could be a spoilt number */
  gboolean has_row_name; /* its first cell is quoted or whole, as R's are, and its last is filled */
} Shape;

/* How the first records look when split at one separator. */
typedef struct
{
  char separator;
  Shape usual, header;
  size_t n_agreeing; /* records with as many fields as the usual one */
} Layout;

/* Rows that were treated alike, for a note. */
typedef struct
{
  size_t n, first_line;
} Tally;

typedef struct
{
  IkRecords *records;
  IkTable *table;
  GPtrArray *header;  /* as the file spells it */
  size_t n_row_names; /* 1 if rows start with a cell that the header does not name */
  GArray *lines;      /* of guint32, per row */
  Tally units, repeats, short_rows, totals;
} Reader;

static const char *const units[] = { "ms",           "(ms)",    "[ms]", "msec",
                                     "milliseconds", "s",       "(s)",  "[s]",
                                     "sec",          "seconds", "-",    NULL };
static const char *const total_labels[] = {
  "total",      "totals", "grand total", "sum",        "mean",  "average",
  "median",     "sd",     "totaal",      "gemiddelde", "summe", "gesamt",
  "mittelwert", "somme",  "moyenne",     "totale",     "summa", NULL,
};

static gboolean
is_among (const char *text, const char *const *words)
{
  for (; *words != NULL; words++)
    if (g_ascii_tolower (*text) == **words && g_ascii_strcasecmp (text, *words) == 0)
      return TRUE;
  return FALSE;
}

/* The length of the blank that starts at @at, or 0. Files that were pasted together have byte-order
 * marks inside. */
static inline size_t
match_blank (const char *at)
{
  if ((guchar) *at < 0x80)
    return g_ascii_isspace (*at) ? 1 : 0;
  if (g_str_has_prefix (at, "\u00A0"))
    return 2;
  return g_str_has_prefix (at, "\uFEFF") ? 3 : 0;
}

static void
trim (char *field)
{
  char *start = field, *end;

  while (match_blank (start) > 0)
    start += match_blank (start);
  end = start + strlen (start);
  while (end > start)
    {
      char *last = (guchar) end[-1] < 0x80 ? end - 1 : g_utf8_prev_char (end);

      if (match_blank (last) == 0)
        break;
      end = last;
    }
  *end = '\0';
  if (start > field)
    memmove (field, start, end - start + 1);
}

/* Trims the record's cells, and counts those with something left. */
static size_t
trim_cells (IkRecords *records)
{
  size_t n_fields = ik_records_get_n_fields (records), n_filled = 0;

  for (size_t i = 0; i < n_fields; i++)
    {
      char *field = ik_records_get_field (records, i);

      trim (field);
      n_filled += *field != '\0';
    }
  return n_filled;
}

/* "" past the record's end. */
static const char *
get_cell (const IkRecords *records, size_t index)
{
  return index < ik_records_get_n_fields (records) ? ik_records_get_field (records, index) : "";
}

static gboolean
is_value (const char *cell)
{
  return ik_is_numeral (cell) || ik_is_missing_mark (cell);
}

static gboolean
is_units_row (const IkRecords *records)
{
  for (size_t i = 0; i < ik_records_get_n_fields (records); i++)
    if (*get_cell (records, i) != '\0' && !is_among (get_cell (records, i), units))
      return FALSE;
  return TRUE;
}

/* Such as #DIV/0!, -Inf and “about 120”. */
static gboolean
hints_value (const char *cell)
{
  gunichar previous = ' ';

  for (const char *at = cell; *at != '\0'; at = g_utf8_next_char (at))
    {
      if (g_unichar_isdigit (g_utf8_get_char (at)) && !g_unichar_isalnum (previous)
          && previous != '_')
        return TRUE;
      previous = g_utf8_get_char (at);
    }
  return strchr ("#?", *cell) != NULL || g_ascii_strcasecmp (cell + (*cell == '-'), "inf") == 0;
}

static Shape
measure (IkRecords *records)
{
  Shape shape = { .line = ik_records_get_line (records),
                  .n_fields = ik_records_get_n_fields (records),
                  .n_filled = trim_cells (records) };
  const char *first = get_cell (records, 0);

  for (size_t i = 0; i < shape.n_fields; i++)
    shape.n_values += is_value (get_cell (records, i)) ? 1 : 0;
  shape.n_names = shape.n_filled + (*first == '\0' && *get_cell (records, 1) != '\0');
  shape.is_remark = *first == '#';
  shape.is_units = is_units_row (records);
  shape.hints_value = *first != '\0' && hints_value (first);
  shape.has_row_name =
      *first != '\0' && *get_cell (records, shape.n_fields - 1) != '\0'
      && (ik_records_starts_quoted (records) || first[strspn (first, "0123456789")] == '\0');
  return shape;
}

static size_t
sample_shapes (IkRecords *records, Shape *shapes)
{
  size_t n = 0;
  gboolean follows_gap = FALSE;

  while (n < N_SAMPLED && ik_records_next (records, NULL))
    {
      shapes[n] = measure (records);
      shapes[n].follows_gap = follows_gap;
      follows_gap = shapes[n].n_filled == 0;
      n += follows_gap ? 0 : 1;
    }
  return n;
}

/* The commonest shape in the later half, which is past any titles. The fuller wins a tie. */
static Shape
find_usual (const Shape *shapes, size_t n)
{
  Shape usual = { 0 };
  size_t most_alike = 0;

  for (size_t i = n / 2; i < n; i++)
    {
      size_t n_alike = 0;

      for (size_t j = n / 2; j < n; j++)
        n_alike +=
            shapes[j].n_fields == shapes[i].n_fields && shapes[j].n_values == shapes[i].n_values;
      if (n_alike > most_alike
          || (n_alike == most_alike
              && shapes[i].n_filled + shapes[i].n_values > usual.n_filled + usual.n_values))
        {
          most_alike = n_alike;
          usual = shapes[i];
        }
    }
  return usual;
}

/* Whether @row could be the one name above @usual rows, which decimal commas may have split. */
static gboolean
is_lone_name (const Shape *row, const Shape *usual)
{
  return row->n_filled == 1
         && (usual->n_filled == 1
             || (row->n_fields == 1 && usual->n_fields == 2 && usual->n_values == 2));
}

/* Whether @row, a row of words that comes later, shows @header to have been a title. */
static gboolean
displaces (const Shape *row, const Shape *header, const Shape *usual)
{
  if (is_lone_name (row, usual))
    return !row->hints_value || (header->hints_value && !row->is_remark);
  return row->n_names > header->n_names
         || (row->n_names == header->n_names && (row->follows_gap || header->is_remark));
}

/* The header is the first row of names that is more than half as full as the usual row, unless a
 * better one comes before the values start. */
static Shape
find_header (const Shape *shapes, size_t n, const Shape *usual)
{
  Shape header = { 0 };
  gboolean below_values = FALSE;

  for (const Shape *row = shapes; row < shapes + n; row++)
    {
      gboolean is_full = 2 * row->n_names > usual->n_filled || is_lone_name (row, usual);
      gboolean has_names = row->n_values == 0
                           || (row->n_values < usual->n_values && row->n_names >= usual->n_filled);

      if (header.line > 0 && (row->n_values > 0 || usual->n_values == 0))
        break;
      if (!is_full)
        continue;
      if (header.line > 0)
        header = !row->is_units && displaces (row, &header, usual) ? *row : header;
      else if (!has_names)
        below_values |= row->n_fields >= usual->n_fields && row->n_filled >= usual->n_filled;
      else if (!below_values || row->follows_gap)
        header = *row;
    }
  return header;
}

static Layout
try_separator (const char *text, size_t size, char separator)
{
  g_autoptr (IkRecords) records = ik_records_new (text, size, separator);
  Shape shapes[N_SAMPLED];
  size_t n = sample_shapes (records, shapes);
  Layout layout = { .separator = separator, .usual = find_usual (shapes, n) };

  layout.header = find_header (shapes, n, &layout.usual);
  for (size_t i = 0; i < n; i++)
    layout.n_agreeing += shapes[i].n_fields == layout.usual.n_fields;
  return layout;
}

/* A separator should split the header and the rows. Earlier ones win near ties, since a decimal
 * comma can pass for a separator and not the reverse. */
static Layout
find_layout (const char *text, size_t size)
{
  Layout best = { 0 }, rows_only = { 0 }, spaced, lone;

  for (const char *separator = "\t;|,"; *separator != '\0'; separator++)
    {
      Layout layout = try_separator (text, size, *separator);
      gboolean ends_lone_values = layout.usual.n_filled == 1 && layout.usual.n_values == 1;

      if (layout.usual.n_fields < 2)
        continue;
      if ((layout.header.n_fields > 1 || ends_lone_values)
          && 9 * layout.n_agreeing > 10 * best.n_agreeing)
        best = layout;
      else if (rows_only.separator == 0 && layout.usual.n_values > 0)
        rows_only = layout;
    }
  if (best.separator != 0)
    return best;

  spaced = try_separator (text, size, ' ');
  if (spaced.usual.n_values > 0 && spaced.header.n_fields > 1
      && spaced.header.n_fields <= spaced.usual.n_fields)
    return spaced;
  lone = try_separator (text, size, ONE_COLUMN);
  if (lone.usual.n_values > 0)
    return lone;
  if (rows_only.separator != 0)
    return rows_only;
  return spaced.usual.n_values > 1 ? spaced : lone;
}

static void
tally (Tally *self, const IkRecords *records)
{
  if (self->n++ == 0)
    self->first_line = ik_records_get_line (records);
}

static void
read_header (Reader *reader)
{
  size_t n = reader->n_row_names + ik_records_get_n_fields (reader->records);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree IkField *fields = g_new0 (IkField, n);

  trim_cells (reader->records);
  for (size_t i = 0; i < n; i++)
    {
      const char *name =
          i < reader->n_row_names ? "" : get_cell (reader->records, i - reader->n_row_names);
      g_autofree char *numbered = g_strdup_printf ("column %zu", i + 1);

      g_ptr_array_add (reader->header, g_strdup (name));
      g_ptr_array_add (names, ik_text_make_unique (*name != '\0' ? name : numbered, taken));
      fields[i].name = names->pdata[i];
    }
  reader->table = ik_table_new (fields, n);
}

static gboolean
repeats_header (const Reader *reader)
{
  for (size_t i = reader->n_row_names; i < reader->header->len; i++)
    if (!g_str_equal (get_cell (reader->records, i - reader->n_row_names),
                      reader->header->pdata[i]))
      return FALSE;
  return TRUE;
}

/* A label such as Total, which no row has had before, and then only numbers. */
static gboolean
is_totals_row (const IkRecords *records, const IkTable *table)
{
  size_t label = 0, n_fields = ik_records_get_n_fields (records);

  while (*get_cell (records, label) == '\0')
    label++;
  if (label + 1 >= MIN (n_fields, ik_table_get_n_columns (table))
      || !is_among (get_cell (records, label), total_labels)
      || g_hash_table_contains (ik_table_get_column (table, label)->lookup,
                                get_cell (records, label)))
    return FALSE;
  for (size_t i = label + 1; i < n_fields; i++)
    if (*get_cell (records, i) != '\0' && !is_value (get_cell (records, i)))
      return FALSE;
  return TRUE;
}

/* Whether this row and all that follow are totals. If so, they are tallied. */
static gboolean
reaches_totals (Reader *reader)
{
  g_autoptr (IkRecords) rest = NULL;
  g_autoptr (GError) damage = NULL;
  Tally totals = { 0 };

  if (reader->lines->len == 0 || !is_totals_row (reader->records, reader->table))
    return FALSE;
  tally (&totals, reader->records);
  rest = ik_records_new_rest (reader->records);
  while (ik_records_next (rest, &damage))
    {
      if (trim_cells (rest) == 0)
        continue;
      if (!is_totals_row (rest, reader->table))
        return FALSE;
      tally (&totals, rest);
    }
  if (damage == NULL)
    reader->totals = totals;
  return damage == NULL;
}

static gboolean
refuse_row (const Reader *reader, GError **error)
{
  return ik_fail (error, IK_ERROR_FORMAT,
                  _ ("Line %zu has %zu cells, and the header has %zu. Name every column, and "
                     "put values that hold the separator in quotation marks."),
                  ik_records_get_line (reader->records), ik_records_get_n_fields (reader->records),
                  reader->header->len - reader->n_row_names);
}

static gboolean
read_row (Reader *reader, GError **error)
{
  size_t n_fields = ik_records_get_n_fields (reader->records), n_columns = reader->header->len;
  guint32 line = (guint32) ik_records_get_line (reader->records);

  for (size_t i = n_columns; i < n_fields; i++)
    if (*get_cell (reader->records, i) != '\0')
      return refuse_row (reader, error);
  if (n_fields < n_columns && *(const char *) reader->header->pdata[n_fields] != '\0')
    tally (&reader->short_rows, reader->records);
  for (size_t i = 0; i < n_columns; i++)
    {
      const char *cell = get_cell (reader->records, i);

      ik_table_push_text (reader->table, cell[0] == 'N' && g_str_equal (cell, "NA") ? NULL : cell);
    }
  g_array_append_val (reader->lines, line);
  /* Row names never repeat. If these do, the header lacks some other name. */
  if (reader->n_row_names > 0
      && ik_table_get_column (reader->table, 0)->levels->len < reader->lines->len)
    return refuse_row (reader, error);
  return TRUE;
}

static gboolean
read_rows (Reader *reader, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) damage = NULL;

  while (ik_records_next (reader->records, &damage))
    {
      if (trim_cells (reader->records) == 0)
        continue;
      if (reader->lines->len + reader->units.n == 0 && is_units_row (reader->records))
        tally (&reader->units, reader->records);
      else if (repeats_header (reader))
        tally (&reader->repeats, reader->records);
      else if (reaches_totals (reader))
        break;
      else if (g_cancellable_set_error_if_cancelled (cancellable, error)
               || !read_row (reader, error))
        return FALSE;
    }
  if (damage != NULL)
    return ik_fail (error, IK_ERROR_FORMAT, "%s", damage->message);
  return reader->lines->len > 0
         || ik_fail (error, IK_ERROR_FORMAT, _ ("The table has a header and no rows."));
}

static void
add_note (GPtrArray *notes, const Tally *rows, const char *format)
{
  if (rows->n > 0)
    g_ptr_array_add (notes, g_strdup_printf (format, rows->n, rows->first_line));
}

static void
add_notes (const Reader *reader, const Tally *titles, GPtrArray *notes)
{
  add_note (notes, titles,
            ngettext ("%zu line above the header, which is line %zu, was passed over.",
                      "%zu lines above the header, which is line %zu, were passed over.",
                      titles->n));
  if (reader->n_row_names > 0)
    g_ptr_array_add (notes, g_strdup (_ ("The header is one name short, so the first column was "
                                         "read as row names, as R writes them.")));
  if (reader->units.n > 0)
    g_ptr_array_add (notes, g_strdup_printf (_ ("The units on line %zu were passed over."),
                                             reader->units.first_line));
  add_note (notes, &reader->repeats,
            ngettext ("%zu repeat of the header was passed over, on line %zu.",
                      "%zu repeats of the header were passed over, the first on line %zu.",
                      reader->repeats.n));
  add_note (
      notes, &reader->short_rows,
      ngettext ("%zu row, on line %zu, is short. Its last cells count as missing.",
                "%zu rows are short, the first on line %zu. Their last cells count as missing.",
                reader->short_rows.n));
  add_note (notes, &reader->totals,
            ngettext ("%zu row of totals was passed over, on line %zu.",
                      "%zu rows of totals were passed over, from line %zu on.", reader->totals.n));
}

static gboolean
check_text (const char *text, size_t size, GError **error)
{
  const char *end;

  if (size == 0)
    return ik_fail (error, IK_ERROR_FORMAT, _ ("The file is empty."));
  return g_utf8_validate_len (text, size, &end)
         || ik_fail (error, IK_ERROR_FORMAT,
                     _ ("Line %zu holds bytes that are not text. Save the table as CSV in UTF-8."),
                     ik_text_find_line (text, end - text));
}

/* Moves @records to the header. @titles counts the rows above it, and holds the header's line. */
static gboolean
seek_header (IkRecords *records, const Layout *layout, Tally *titles, GError **error)
{
  g_autoptr (GError) damage = NULL;

  if (layout->header.n_fields > IK_MOST_COLUMNS)
    return ik_fail (error, IK_ERROR_LIMIT, _ ("The table has %zu columns, and the limit is %d."),
                    layout->header.n_fields, IK_MOST_COLUMNS);
  titles->first_line = layout->header.line;
  while (titles->n < N_SAMPLED && ik_records_next (records, &damage))
    {
      if (ik_records_get_line (records) == layout->header.line)
        return TRUE;
      titles->n += trim_cells (records) > 0;
    }
  return ik_fail (error, IK_ERROR_FORMAT, "%s",
                  damage != NULL
                      ? damage->message
                      : _ ("No header was found. Put a row of column names above the values."));
}

IkTable *
ik_delimited_read (GBytes *text, char decimal_mark, GPtrArray *notes, GCancellable *cancellable,
                   GError **error)
{
  size_t size;
  const char *data = g_bytes_get_data (text, &size);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GPtrArray) header = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkRecords) records = NULL;
  g_autoptr (IkTable) table = NULL;
  Reader reader = { .header = header, .lines = lines };
  Tally titles = { 0 };
  Layout layout;

  if (!check_text (data, size, error))
    return NULL;
  layout = find_layout (data, size);
  reader.records = records = ik_records_new (data, size, layout.separator);
  if (!seek_header (records, &layout, &titles, error))
    return NULL;
  reader.n_row_names =
      layout.header.n_fields + 1 == layout.usual.n_fields && layout.usual.has_row_name;
  read_header (&reader);
  table = reader.table;
  if (!read_rows (&reader, cancellable, error))
    return NULL;

  for (size_t i = header->len; i-- > 0;)
    if (*(const char *) header->pdata[i] == '\0'
        && ik_table_get_column (table, i)->levels->len == 0)
      ik_table_remove_column (table, i);
  add_notes (&reader, &titles, notes);
  ik_table_recognise_numbers (table, decimal_mark, layout.separator, (const void *) lines->data);
  return g_steal_pointer (&table);
}
