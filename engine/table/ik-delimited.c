#include "config.h"

#include "table/ik-delimited.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-numerals.h"
#include "table/ik-records.h"

#define N_SAMPLED 200

/* How the first records look when split at one separator. */
typedef struct
{
  char separator;
  size_t header_line; /* 0: none found */
  size_t width;       /* the header's fields */
  size_t n_agreeing;  /* records that are as wide */
} Dialect;

typedef struct
{
  size_t line, n_fields, n_filled, n_numerals;
} Shape;

static char *
trim (char *field)
{
  static const char no_break_space[] = "\u00A0";

  g_strstrip (field);
  while (g_str_has_suffix (field, no_break_space))
    field[strlen (field) - strlen (no_break_space)] = '\0';
  return field;
}

static size_t
count_filled (IkRecords *records)
{
  size_t n_filled = 0;

  for (size_t i = 0; i < ik_records_get_n_fields (records); i++)
    n_filled += *trim (ik_records_get_field (records, i)) != '\0';
  return n_filled;
}

static size_t
sample_shapes (IkRecords *records, Shape *shapes)
{
  size_t n = 0;

  while (n < N_SAMPLED && ik_records_next (records, NULL))
    {
      Shape shape = { ik_records_get_line (records), ik_records_get_n_fields (records),
                      count_filled (records), 0 };

      for (size_t i = 0; i < shape.n_fields; i++)
        shape.n_numerals += ik_is_numeral (ik_records_get_field (records, i)) ? 1 : 0;
      if (shape.n_filled > 0)
        shapes[n++] = shape;
    }
  return n;
}

/* The header is the last row without numbers before the data, among those as wide as most rows and
 * about as full. A title is narrower, or padded with empty cells, or followed by the true header.
 */
static Dialect
try_separator (const char *text, size_t size, char separator)
{
  g_autoptr (IkRecords) records = ik_records_new (text, size, separator);
  Shape shapes[N_SAMPLED];
  size_t n = sample_shapes (records, shapes);
  Dialect dialect = { .separator = separator };
  const Shape *usual = NULL, *header = NULL;

  for (size_t i = 0; i < n; i++)
    {
      size_t n_alike = 0;

      for (size_t j = 0; j < n; j++)
        n_alike += shapes[j].n_fields == shapes[i].n_fields;
      if (n_alike >= dialect.n_agreeing)
        {
          dialect.n_agreeing = n_alike;
          usual = &shapes[i];
        }
    }
  for (size_t i = 0; i < n && usual != NULL; i++)
    {
      /* A header may be one short: R leaves out the name of its row names, and rows may end in a
       * separator. */
      gboolean fits = shapes[i].n_fields + (usual->n_fields > 2) >= usual->n_fields
                      && 2 * shapes[i].n_filled > usual->n_filled;
      gboolean wordy = shapes[i].n_numerals == 0;

      if (header != NULL
          && (!wordy || usual->n_numerals == 0
              || (header->n_filled >= shapes[i].n_filled && usual->n_fields > 1)))
        break;
      if (fits && (wordy || shapes[i].n_numerals < usual->n_numerals))
        header = &shapes[i];
      else if (fits && shapes[i].n_fields == usual->n_fields
               && shapes[i].n_filled >= usual->n_filled)
        break;
    }
  dialect.header_line = header != NULL ? header->line : 0;
  dialect.width = header != NULL ? header->n_fields : 0;
  return dialect;
}

/* Earlier separators win ties, since a decimal comma can pass for a separator and not the reverse.
 * Spaces are a last resort, and a lone column is what is left. */
static Dialect
find_dialect (const char *text, size_t size)
{
  Dialect best = { 0 }, lone = try_separator (text, size, '\t');

  for (const char *separator = "\t;|, "; *separator != '\0'; separator++)
    {
      Dialect dialect = try_separator (text, size, *separator);
      Dialect *rival = best.width > 1 ? &best : NULL;

      if (*separator == ' ' && (rival != NULL || dialect.n_agreeing < lone.n_agreeing))
        break;
      if (dialect.width > 1
          && (rival == NULL || dialect.n_agreeing > rival->n_agreeing + N_SAMPLED / 20))
        best = dialect;
    }
  if (best.width > 1)
    return best;
  /* With commas in every row and no header to match, this is a headless table and not one column.
   */
  return lone;
}

static IkTable *
read_header (IkRecords *records)
{
  size_t n = ik_records_get_n_fields (records);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree IkField *fields = g_new0 (IkField, n);

  for (size_t i = 0; i < n; i++)
    {
      const char *name = trim (ik_records_get_field (records, i));
      g_autofree char *numbered = g_strdup_printf ("column %zu", i + 1);

      g_ptr_array_add (names, ik_text_make_unique (*name != '\0' ? name : numbered, taken));
      fields[i].name = names->pdata[i];
    }
  return ik_table_new (fields, n);
}

static gboolean
repeats_header (IkRecords *records, const IkTable *table)
{
  size_t n = MIN (ik_records_get_n_fields (records), ik_table_get_n_columns (table));

  for (size_t i = 0; i < n; i++)
    if (*ik_records_get_field (records, i) != '\0'
        && !g_str_equal (ik_records_get_field (records, i),
                         ik_table_get_column (table, i)->field.name))
      return FALSE;
  return TRUE;
}

static gboolean
read_row (IkRecords *records, IkTable *table, GError **error)
{
  size_t n_fields = ik_records_get_n_fields (records);
  size_t n_columns = ik_table_get_n_columns (table);

  for (size_t i = n_columns; i < n_fields; i++)
    if (*ik_records_get_field (records, i) != '\0')
      return ik_fail (error, IK_ERROR_FORMAT,
                      _ ("Line %zu has %zu cells, and the header has %zu. Name every column, and "
                         "put values that hold the separator in quotation marks."),
                      ik_records_get_line (records), n_fields, n_columns);
  for (size_t i = 0; i < n_columns; i++)
    {
      const char *field = i < n_fields ? ik_records_get_field (records, i) : "";

      ik_table_push_text (table, g_str_equal (field, "NA") ? NULL : field);
    }
  return TRUE;
}

static gboolean
read_rows (IkRecords *records, IkTable *table, GArray *lines, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GError) damage = NULL;

  while (ik_records_next (records, &damage))
    {
      guint32 line = (guint32) ik_records_get_line (records);

      /* Files that were pasted together repeat their header. */
      if (count_filled (records) == 0 || repeats_header (records, table))
        continue;
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !read_row (records, table, error))
        return FALSE;
      g_array_append_val (lines, line);
    }
  if (damage != NULL)
    return ik_fail (error, IK_ERROR_FORMAT, "%s", damage->message);
  return lines->len > 0
         || ik_fail (error, IK_ERROR_FORMAT, _ ("The table has a header and no rows."));
}

IkTable *
ik_delimited_read (GBytes *text, char decimal_mark, GPtrArray *notes, GCancellable *cancellable,
                   GError **error)
{
  size_t size, n_titles = 0;
  const char *data = g_bytes_get_data (text, &size);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (IkRecords) records = NULL;
  g_autoptr (IkTable) table = NULL;
  Dialect dialect;

  if (size == 0 || memchr (data, '\0', size) != NULL)
    {
      ik_fail (error, IK_ERROR_FORMAT, "%s",
               size == 0 ? _ ("The file is empty.")
                         : _ ("This is not a text file. Save the table as CSV."));
      return NULL;
    }
  dialect = find_dialect (data, size);
  if (dialect.header_line == 0)
    {
      ik_fail (error, IK_ERROR_FORMAT,
               _ ("No header was found. Put a row of column names above the values."));
      return NULL;
    }
  if (dialect.width > IK_MOST_COLUMNS)
    {
      ik_fail (error, IK_ERROR_LIMIT, _ ("The table has %zu columns, and the limit is %d."),
               dialect.width, IK_MOST_COLUMNS);
      return NULL;
    }

  records = ik_records_new (data, size, dialect.separator);
  while (ik_records_next (records, NULL) && ik_records_get_line (records) < dialect.header_line)
    n_titles += count_filled (records) > 0;
  if (n_titles > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (ngettext ("%zu line above the header was passed over.",
                                          "%zu lines above the header were passed over.", n_titles),
                                n_titles));
  table = read_header (records);
  if (!read_rows (records, table, lines, cancellable, error))
    return NULL;
  ik_table_recognise_numbers (table, decimal_mark, dialect.separator, (const void *) lines->data);
  return g_steal_pointer (&table);
}
