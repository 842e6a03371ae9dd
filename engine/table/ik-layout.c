#include "config.h"

#include "table/ik-layout.h"

#include "table/ik-cells.h"

/* Very wide rows show their layout early. */
#define MOST_SAMPLED_BYTES 500000
#define FEWEST_SAMPLED 24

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
} Trial;

typedef struct
{
  const char *text;
  size_t size;
  size_t first_line;
  gboolean header_is_first;
  gboolean is_sheet;
} Sample;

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
measure (const IkCells *row, gboolean starts_quoted)
{
  Shape shape = { .line = row->line, .n_fields = row->n_cells, .n_filled = row->n_filled };
  const char *first = ik_cells_get_text (row, 0);

  shape.n_values = ik_cells_count_values (row, 0);
  shape.n_names = shape.n_filled + (*first == '\0' && *ik_cells_get_text (row, 1) != '\0');
  shape.is_remark = *first == '#';
  shape.is_units = ik_cells_are_units (row);
  shape.hints_value = *first != '\0' && hints_value (first);
  shape.has_row_name = *first != '\0' && *ik_cells_get_text (row, shape.n_fields - 1) != '\0'
                       && (starts_quoted || first[strspn (first, "0123456789")] == '\0');
  return shape;
}

static size_t
sample_shapes (const Sample *sample, char separator, Shape *shapes)
{
  g_autoptr (IkRecords) records = ik_records_new (sample->text, sample->size, separator);
  g_auto (IkCells) row = { 0 };
  size_t n = 0;
  gboolean follows_gap = FALSE;

  if (sample->is_sheet)
    ik_records_number_by_record (records);
  while (n < IK_MOST_TITLE_ROWS
         && (n < FEWEST_SAMPLED || ik_records_get_offset (records) < MOST_SAMPLED_BYTES)
         && ik_cells_next (&row, records, NULL))
    {
      if (row.line >= sample->first_line && row.n_filled > 0)
        {
          shapes[n] = measure (&row, ik_records_starts_quoted (records));
          shapes[n++].follows_gap = follows_gap;
        }
      follows_gap = row.n_filled == 0;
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
      /* A title may hold a year, and so pass for the first row of values. */
      else if (!below_values || row->follows_gap
               || (row == shapes + 1 && row->n_values == 0 && usual->n_values > 0
                   && row->n_filled >= usual->n_filled && usual->n_filled > 1))
        header = *row;
    }
  return header;
}

static Trial
try_separator (const Sample *sample, char separator)
{
  Shape shapes[IK_MOST_TITLE_ROWS];
  size_t n = sample_shapes (sample, separator, shapes);
  Trial trial = { .separator = separator, .usual = find_usual (shapes, n) };

  if (!sample->header_is_first)
    trial.header = find_header (shapes, n, &trial.usual);
  else if (n > 0 && shapes[0].line == sample->first_line)
    trial.header = shapes[0];
  for (size_t i = 0; i < n; i++)
    trial.n_agreeing += shapes[i].n_fields == trial.usual.n_fields;
  return trial;
}

/* A separator should split the header and the rows. Earlier ones win near ties, since a decimal
 * comma can pass for a separator and not the reverse. */
static Trial
find_separator (const Sample *sample)
{
  Trial best = { 0 }, rows_only = { 0 }, spaced, lone;

  for (const char *separator = "\t;|,"; *separator != '\0'; separator++)
    {
      Trial trial = try_separator (sample, *separator);
      gboolean ends_lone_values = trial.usual.n_filled == 1 && trial.usual.n_values == 1;

      if (trial.usual.n_fields < 2)
        continue;
      if ((trial.header.n_fields > 1 || ends_lone_values)
          && 9 * trial.n_agreeing > 10 * best.n_agreeing)
        best = trial;
      else if (rows_only.separator == 0 && trial.usual.n_values > 0)
        rows_only = trial;
    }
  if (best.separator != 0)
    return best;

  spaced = try_separator (sample, ' ');
  if (spaced.usual.n_values > 0 && spaced.header.n_fields > 1
      && spaced.header.n_fields <= spaced.usual.n_fields)
    return spaced;
  lone = try_separator (sample, IK_ONE_COLUMN);
  if (lone.usual.n_values > 0)
    return lone;
  if (rows_only.separator != 0)
    return rows_only;
  return spaced.usual.n_values > 1 ? spaced : lone;
}

/* The separator that Excel's first line, such as sep=; names, or 0. Saving such a file again may
 * quote or pad the line. */
static char
find_declared_separator (const char *text, size_t size)
{
  char start[8] = { 0 };
  const char *at = start + (*text == '"');

  memcpy (start, text, MIN (size, sizeof start - 1));
  if (g_ascii_strncasecmp (at, "sep=", 4) != 0 || !ik_is_separator (at[4]))
    return 0;
  return (char) (at[5] == at[4] || strchr ("\"\r\n", at[5]) != NULL ? at[4] : 0);
}

gboolean
ik_is_separator (char c)
{
  return c == '\t' || c == ' ' || (g_ascii_ispunct (c) && c != '"');
}

IkLayout
ik_layout_find (const char *text, size_t size, const IkTableOptions *options, gboolean is_sheet)
{
  char declared = (char) (is_sheet ? 0 : find_declared_separator (text, size));
  char separator = (char) (is_sheet                  ? ','
                           : options->separator != 0 ? options->separator
                                                     : declared);
  Sample sample = { text, size, options->header_line, options->header_line > 0, is_sheet };
  Trial trial;

  if (declared != 0 && !sample.header_is_first)
    sample.first_line = 2;
  trial = separator != 0 ? try_separator (&sample, separator) : find_separator (&sample);
  return (IkLayout){
    .separator = trial.separator,
    .declares_separator = declared != 0,
    .header_line = trial.header.line,
    .has_row_names = trial.header.n_fields + 1 == trial.usual.n_fields && trial.usual.has_row_name,
  };
}
