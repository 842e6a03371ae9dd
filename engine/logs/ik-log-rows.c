#include "config.h"

#include "logs/ik-log-rows.h"

#include "base/ik-text.h"
#include "logs/ik-instants.h"
#include "table/ik-numerals.h"
#include "table/ik-records.h"

#define MOST_TITLE_ROWS 200
#define ROWS_PER_REPORT 4096
#define ABSENT G_MAXSIZE

struct _IkLogRows
{
  const IkLogLayout *layout;
  IkLogReading *reading;
  IkRecords *records;
  char separator, decimal_mark;
  gboolean is_padded; /* by a space after each separator */
  gboolean knows_spelling;
  size_t spelling; /* of dates */
  GStrv header;
  size_t *places; /* of the layout's columns in the file */
  size_t n_fields_used;
  GError *error;
};

static void
rows_clear (IkLogRows *self)
{
  g_clear_pointer (&self->records, ik_records_free);
  g_clear_pointer (&self->header, g_strfreev);
  g_clear_pointer (&self->places, g_free);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (IkLogRows, rows_clear)

/* Bytes past ASCII count, but for those of a byte-order mark or a no-break space. */
static const char *
skip_punctuation (const char *at, char end)
{
  for (; *at != '\0' && *at != end && !g_ascii_isalnum (*at); at++)
    if (g_str_has_prefix (at, "\uFEFF") || g_str_has_prefix (at, "\u00A0"))
      at = g_utf8_next_char (at) - 1;
    else if ((guchar) *at >= 0x80)
      break;
  return at;
}

static gboolean
is_named (const char *cell, const char *names)
{
  for (const char *name = names; name != NULL; name = strchr (name, '|'))
    {
      const char *at = skip_punctuation (cell, '\0');

      name = skip_punctuation (name + (*name == '|'), '|');
      while (*at != '\0' && g_ascii_tolower (*at) == g_ascii_tolower (*name))
        {
          at = skip_punctuation (at + 1, '\0');
          name = skip_punctuation (name + 1, '|');
        }
      if (*at == '\0' && (*name == '\0' || *name == '|'))
        return TRUE;
    }
  return FALSE;
}

static size_t
find_place (const IkRecords *records, const char *names)
{
  size_t place = ABSENT;

  for (size_t i = 0; names != NULL && i < ik_records_get_n_fields (records); i++)
    if (g_str_equal (ik_records_get_field (records, i), names))
      return i;
    else if (place == ABSENT && is_named (ik_records_get_field (records, i), names))
      place = i;
  return place;
}

static gboolean
is_header (const IkLogLayout *layout, const IkRecords *records)
{
  for (size_t i = 0; i < layout->n_columns; i++)
    if (layout->columns[i].needed && find_place (records, layout->columns[i].names) == ABSENT)
      return FALSE;
  return TRUE;
}

static IkRecords *
open_records (const IkLogLayout *layout, const char *text, size_t size, char separator)
{
  IkRecords *records = ik_records_new (text, size, separator);

  if (layout->has_bare_quotes)
    ik_records_distrust_quotes (records);
  return records;
}

/* 0 if no separator brings out a header. */
static char
find_separator (const IkLogLayout *layout, const char *text, size_t size, size_t *n_titles)
{
  for (const char *separator = ",;\t|"; *separator != '\0'; separator++)
    {
      g_autoptr (IkRecords) records =
          open_records (layout, text, MIN (size, IK_LOG_HEAD_BYTES), *separator);

      for (*n_titles = 0; *n_titles < MOST_TITLE_ROWS && ik_records_next (records, NULL);
           ++*n_titles)
        if (is_header (layout, records))
          return *separator;
    }
  return 0;
}

gboolean
ik_log_layout_recognises (const IkLogLayout *self, const char *head, size_t size)
{
  size_t n_titles;

  return find_separator (self, head, size, &n_titles) != 0;
}

static IkRecords *
look_ahead (const IkLogRows *self)
{
  IkRecords *rest = ik_records_new_rest (self->records);

  if (self->layout->has_bare_quotes)
    ik_records_distrust_quotes (rest);
  return rest;
}

/* R writes its row names under no heading at all. */
static gboolean
has_row_names (const IkLogRows *self)
{
  g_autoptr (IkRecords) rest = look_ahead (self);
  size_t n = ik_records_get_n_fields (self->records);

  return ik_records_next (rest, NULL) && ik_records_get_n_fields (rest) == n + 1
         && ik_is_numeral (ik_records_get_field (rest, 0))
         && *ik_records_get_field (rest, n) != '\0'
         && (ik_records_starts_quoted (rest) || g_str_equal (ik_records_get_field (rest, 0), "1"));
}

static void
read_header (IkLogRows *self)
{
  size_t shift = has_row_names (self) ? 1 : 0, n = ik_records_get_n_fields (self->records) + shift;

  self->header = g_new0 (char *, n + 1);
  for (size_t i = 0; i < n; i++)
    self->header[i] = g_strdup (i < shift ? "" : ik_records_get_field (self->records, i - shift));
  self->is_padded = n > shift + 1;
  for (size_t i = shift + 1; i < n; i++)
    self->is_padded &= *self->header[i] == ' ';
  self->places = g_new (size_t, self->layout->n_columns);
  for (size_t i = 0; i < self->layout->n_columns; i++)
    {
      size_t place = find_place (self->records, self->layout->columns[i].names);

      self->places[i] = place != ABSENT ? place + shift : ABSENT;
      if (place != ABSENT && self->layout->columns[i].needed)
        self->n_fields_used = MAX (self->n_fields_used, place + shift + 1);
    }
}

static gboolean
is_empty_from (const IkRecords *records, size_t first)
{
  for (size_t i = first; i < ik_records_get_n_fields (records); i++)
    for (const char *at = ik_records_get_field (records, i); *at != '\0'; at++)
      if (*at != ' ' && *at != '\x1A')
        return FALSE;
  return TRUE;
}

static gboolean
repeats_header (const IkLogRows *self)
{
  /* A time rules out nearly every row at once. */
  for (size_t i = 0; i < self->layout->n_columns; i++)
    if (self->layout->columns[i].needed && g_ascii_isdigit (*ik_log_rows_get (self, i))
        && !g_ascii_isdigit (*self->header[self->places[i]]))
      return FALSE;
  return is_header (self->layout, self->records);
}

/* A row that does not line up with the header would give its values to the wrong columns. */
static void
read_record (IkLogRows *self, size_t n_columns, IkLogRowFunc read_row, void *data)
{
  size_t n_fields = ik_records_get_n_fields (self->records);
  size_t line = ik_records_get_line (self->records);

  ik_reading_begin_row (self->reading);
  if (n_fields < n_columns && !ik_records_ended_line (self->records))
    ik_reading_break_off (self->reading, line);
  else if (n_fields < self->n_fields_used || !is_empty_from (self->records, n_columns))
    ik_reading_lose_row (self->reading, line, _ ("it has %zu cells, and the header has %zu"),
                         n_fields, n_columns);
  else if (repeats_header (self))
    ik_reading_skip_row (self->reading, IK_SKIP_HEADER);
  else
    read_row (self, self->reading, data);
}

gboolean
ik_log_layout_read (const IkLogLayout *self, IkLogReading *reading, IkLogRowFunc read_row,
                    void *data, GError **error)
{
  size_t size, n_titles, n_columns;
  const char *text = g_bytes_get_data (reading->text, &size);
  g_auto (IkLogRows) rows = { self, reading, .decimal_mark = reading->options->decimal_mark };

  rows.separator = find_separator (self, text, size, &n_titles);
  if (rows.separator == 0)
    return ik_fail (error, IK_ERROR_FORMAT, _ ("The log’s header was not found."));
  rows.records = open_records (self, text, size, rows.separator);
  for (size_t i = 0; i <= n_titles; i++)
    ik_records_next (rows.records, NULL);
  read_header (&rows);
  n_columns = g_strv_length (rows.header);

  for (size_t n = 1; rows.error == NULL && ik_records_next (rows.records, &rows.error); n++)
    {
      if (!is_empty_from (rows.records, 0))
        read_record (&rows, n_columns, read_row, data);
      if (n % ROWS_PER_REPORT == 0 && rows.error == NULL)
        ik_reading_advance (reading, ik_records_get_offset (rows.records), &rows.error);
    }
  if (g_error_matches (rows.error, IK_ERROR, IK_ERROR_CUT_SHORT))
    {
      ik_reading_begin_row (reading);
      ik_reading_skip_row (reading, IK_SKIP_CUT_OFF);
    }
  /* A row of totals, say, has begun a session and then been refused. */
  for (guint i = reading->file->sessions->len; i-- > 0;)
    if (((IkSession *) reading->file->sessions->pdata[i])->events->len == 0)
      g_ptr_array_remove_index (reading->file->sessions, i);
  if (rows.error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&rows.error));
  return FALSE;
}

const char *const *
ik_log_rows_get_header (const IkLogRows *self)
{
  return (const char *const *) self->header;
}

static const char *
get_cell (const IkLogRows *self, const IkRecords *records, size_t place)
{
  const char *cell =
      place < ik_records_get_n_fields (records) ? ik_records_get_field (records, place) : "";

  /* The padding before a quoted space is gone already. */
  return cell + (self->is_padded && place > 0 && cell[0] == ' ' && cell[1] != '\0');
}

const char *
ik_log_rows_get_cell (const IkLogRows *self, size_t place)
{
  return get_cell (self, self->records, place);
}

gboolean
ik_log_rows_has (const IkLogRows *self, size_t column)
{
  return self->places[column] != ABSENT;
}

const char *
ik_log_rows_get (const IkLogRows *self, size_t column)
{
  return get_cell (self, self->records, self->places[column]);
}

gboolean
ik_log_rows_is (const IkLogRows *self, size_t column, const char *word)
{
  const char *cell = ik_log_rows_get (self, column);

  while (*cell == ' ')
    cell++;
  for (; *word != '\0'; cell++, word++)
    if ((*cell | 0x20) != (*word | 0x20) || *cell == '\0')
      return FALSE;
  return cell[strspn (cell, " ")] == '\0';
}

/* The only decimal mark by which @text is a number, or 0. */
static char
find_only_mark (const char *text)
{
  gboolean by_point = !isnan (ik_parse_number (text, '.'));

  if (by_point == !isnan (ik_parse_number (text, ',')))
    return 0;
  return by_point ? '.' : ',';
}

/* For a value such as 1,286. Later rows may settle it. Or else it has thousands if it is in ms,
 * since no log ends within a second; and if not, the mark that goes with the separator is trusted.
 */
static void
choose_decimal_mark (IkLogRows *self, size_t column, const char *value)
{
  g_autoptr (IkRecords) rest = look_ahead (self);
  char mark = *strpbrk (value, ".,");
  gboolean all_have_marks = self->reading->file->n_rows == 1;

  while (self->decimal_mark == 0 && ik_records_next (rest, NULL))
    {
      const char *cell = get_cell (self, rest, self->places[column]);

      self->decimal_mark = find_only_mark (cell);
      all_have_marks &= *cell == '\0' || strchr (cell, mark) != NULL;
    }
  /* 1,286 s and 1,286 ms are then the same time. */
  if (self->decimal_mark == 0 && all_have_marks && self->layout->judges_unit)
    self->decimal_mark = mark;
  if (self->decimal_mark == 0 && !self->layout->has_any_unit)
    self->decimal_mark = mark == ',' ? '.' : ',';
  if (self->decimal_mark == 0 && mark == (self->separator == ';' ? ',' : '.'))
    self->decimal_mark = mark;
  if (self->decimal_mark == 0)
    ik_fail (&self->error, IK_ERROR_ASK_DECIMAL,
             _ ("Column “%s” holds “%s” on line %zu, which could have decimals or thousands. "
                "Choose the decimal mark that the file uses."),
             self->header[self->places[column]], value, ik_records_get_line (self->records));
}

double
ik_log_rows_get_number (IkLogRows *self, size_t column)
{
  const char *cell = ik_log_rows_get (self, column), *at = cell;
  g_autofree char *trimmed = NULL;
  double number = 0;

  for (; g_ascii_isdigit (*at); at++)
    number = 10 * number + (*at - '0');
  if (*at == '\0')
    return at > cell ? number : NAN;

  if (*cell == ' ' || g_str_has_suffix (cell, " "))
    trimmed = g_strstrip (g_strdup (cell));
  cell = trimmed != NULL ? trimmed : cell;
  if (self->decimal_mark == 0 && self->error == NULL && strpbrk (cell, ".,") != NULL
      && ik_is_numeral (cell))
    {
      self->decimal_mark = find_only_mark (cell);
      choose_decimal_mark (self, column, cell);
    }
  number = ik_parse_number (cell, self->decimal_mark == ',' ? ',' : '.');
  /* Spreadsheets write a Unix time as 1.47193E+12, which has lost its milliseconds. */
  return number > 1e9 && strpbrk (cell, "eE") != NULL && strlen (cell) < 13 ? NAN : number;
}

/* The spelling that reads most rows. Where 01/02 can be read both ways, the one that keeps the
 * rows closest together is right, as typing runs from a day into the next and not into a month. */
static size_t
choose_spelling (const IkLogRows *self, size_t column)
{
  size_t best = 0, most_read = 0;
  double least_span = INFINITY;

  for (size_t spelling = 0; spelling < IK_N_DATE_SPELLINGS; spelling++)
    {
      g_autoptr (IkRecords) rest = look_ahead (self);
      double first = ik_parse_instant (ik_log_rows_get (self, column), spelling), last = first;
      size_t n_read = 1;

      if (isnan (first))
        continue;
      if (spelling == 0)
        return 0;
      while (ik_records_next (rest, NULL))
        {
          double instant = ik_parse_instant (get_cell (self, rest, self->places[column]), spelling);

          n_read += !isnan (instant);
          first = fmin (first, instant);
          last = fmax (last, instant);
        }
      if (n_read > most_read || (n_read == most_read && last - first < least_span))
        {
          best = spelling;
          most_read = n_read;
          least_span = last - first;
        }
    }
  return best;
}

double
ik_log_rows_get_instant (IkLogRows *self, size_t column, gboolean *is_clock)
{
  const char *cell = ik_log_rows_get (self, column);
  double instant;

  *is_clock = strchr (cell, ':') != NULL;
  if (!*is_clock)
    return ik_log_rows_get_number (self, column);
  if (!self->knows_spelling)
    self->spelling = choose_spelling (self, column);
  instant = ik_parse_instant (cell, self->spelling);
  self->knows_spelling |= !isnan (instant);
  return instant;
}

void
ik_log_rows_refuse (IkLogRows *self, size_t column)
{
  g_autofree char *value = ik_text_list ((const char *[]){ ik_log_rows_get (self, column) }, 1);

  ik_reading_lose_row (self->reading, ik_records_get_line (self->records),
                       _ ("“%s” holds %s, which is not usable"), self->header[self->places[column]],
                       value);
}

double
ik_log_rows_need_time (IkLogRows *self, size_t column)
{
  double time_ms = ik_log_rows_get_number (self, column);

  if (fabs (time_ms) < IK_LATEST_TIME_MS)
    return time_ms;
  ik_log_rows_refuse (self, column);
  return NAN;
}
