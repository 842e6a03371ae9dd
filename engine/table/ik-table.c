#include "config.h"

#include "table/ik-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

struct _IkTable
{
  IkColumn *columns;
  size_t n_columns, n_rows, next_column;
  GStringChunk *strings;
};

IkTable *
ik_table_new (const IkField *fields, size_t n_fields)
{
  IkTable *self = g_atomic_rc_box_new0 (IkTable);

  self->columns = g_new0 (IkColumn, n_fields);
  self->n_columns = n_fields;
  self->strings = g_string_chunk_new (4096);
  for (size_t i = 0; i < n_fields; i++)
    {
      IkColumn *column = &self->columns[i];

      column->field = fields[i];
      column->field.name = g_string_chunk_insert (self->strings, fields[i].name);
      if (fields[i].type == IK_COLUMN_NUMBER)
        {
          column->numbers = g_array_new (FALSE, FALSE, sizeof (double));
          continue;
        }
      column->codes = g_array_new (FALSE, FALSE, sizeof (gint32));
      column->levels = g_ptr_array_new ();
      column->lookup = g_hash_table_new (g_str_hash, g_str_equal);
    }
  return self;
}

IkTable *
ik_table_ref (IkTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
column_clear (IkColumn *column)
{
  g_clear_pointer (&column->numbers, g_array_unref);
  g_clear_pointer (&column->codes, g_array_unref);
  g_clear_pointer (&column->levels, g_ptr_array_unref);
  g_clear_pointer (&column->lookup, g_hash_table_unref);
  g_clear_error (&column->why_text);
}

static void
table_clear (void *data)
{
  IkTable *self = data;

  for (size_t i = 0; i < self->n_columns; i++)
    column_clear (&self->columns[i]);
  g_string_chunk_free (self->strings);
  g_free (self->columns);
}

void
ik_table_unref (IkTable *self)
{
  g_atomic_rc_box_release_full (self, table_clear);
}

static IkColumn *
take_cell (IkTable *self, IkColumnType type)
{
  IkColumn *column = &self->columns[self->next_column++];

  g_assert (column->field.type == type);
  if (self->next_column == self->n_columns)
    {
      self->next_column = 0;
      self->n_rows++;
    }
  return column;
}

static gint32
intern (IkTable *self, IkColumn *column, const char *text)
{
  size_t n_rows = column->codes->len;
  gint32 code = n_rows > 0 ? g_array_index (column->codes, gint32, n_rows - 1) : -1;
  char *level;

  /* Writers and conditions come in long runs. */
  if (code >= 0 && g_str_equal (column->levels->pdata[code], text))
    return code;
  code = GPOINTER_TO_INT (g_hash_table_lookup (column->lookup, text)) - 1;
  if (code >= 0)
    return code;
  level = g_string_chunk_insert (self->strings, text);
  g_ptr_array_add (column->levels, level);
  g_hash_table_insert (column->lookup, level, GUINT_TO_POINTER (column->levels->len));
  return (gint32) column->levels->len - 1;
}

void
ik_table_push_text (IkTable *self, const char *text)
{
  IkColumn *column = take_cell (self, IK_COLUMN_TEXT);
  gint32 code = text == NULL || *text == '\0' ? -1 : intern (self, column, text);

  g_array_append_val (column->codes, code);
}

void
ik_table_push_number (IkTable *self, double number)
{
  g_array_append_val (take_cell (self, IK_COLUMN_NUMBER)->numbers, number);
}

void
ik_table_remove_column (IkTable *self, size_t index)
{
  g_return_if_fail (index < self->n_columns && self->next_column == 0);

  column_clear (&self->columns[index]);
  self->n_columns--;
  memmove (&self->columns[index], &self->columns[index + 1],
           (self->n_columns - index) * sizeof (IkColumn));
}

size_t
ik_table_get_n_rows (const IkTable *self)
{
  return self->n_rows;
}

size_t
ik_table_get_n_columns (const IkTable *self)
{
  return self->n_columns;
}

IkColumn *
ik_table_get_column (const IkTable *self, size_t index)
{
  return &self->columns[index];
}

const IkColumn *
ik_table_find_column (const IkTable *self, const char *name, GError **error)
{
  g_autofree const char **names = g_new (const char *, self->n_columns);
  g_autofree char *list = NULL;

  for (size_t i = 0; i < self->n_columns; i++)
    {
      names[i] = self->columns[i].field.name;
      if (g_str_equal (names[i], name))
        return &self->columns[i];
    }
  for (size_t i = 0; i < self->n_columns; i++)
    if (ik_text_equal_folded (names[i], name))
      return &self->columns[i];

  list = ik_text_list (names, self->n_columns);
  ik_fail (error, IK_ERROR_SETTING, _ ("There is no column “%s”. Choose among %s."), name, list);
  return NULL;
}

GPtrArray *
ik_table_list_shown_columns (const IkTable *self)
{
  GPtrArray *shown = g_ptr_array_new ();
  int n_headings = 0;

  for (size_t i = 0; i < self->n_columns; i++)
    {
      IkColumnFlags flags = self->columns[i].field.flags;

      if (!(flags & IK_COLUMN_FILE_ONLY))
        g_ptr_array_insert (shown, flags & IK_COLUMN_HEADING ? n_headings++ : -1,
                            &self->columns[i]);
    }
  return shown;
}

const char *
ik_column_get_title (const IkColumn *self)
{
  return self->field.title != NULL ? _ (self->field.title) : self->field.name;
}

const char *
ik_column_get_text (const IkColumn *self, size_t row)
{
  gint32 code = g_array_index (self->codes, gint32, row);

  return code >= 0 ? self->levels->pdata[code] : NULL;
}

const char *
ik_column_get_label (const IkColumn *self, size_t row)
{
  const char *text = self->codes != NULL ? ik_column_get_text (self, row) : NULL;

  return self->numbers == NULL || (text != NULL && text[0] == '0' && g_ascii_isdigit (text[1]))
             ? text
             : NULL;
}

static char *
format_number (const IkColumn *self, size_t row)
{
  double number = ik_column_get_number (self, row);

  if (self->field.decimals == IK_DECIMALS_ALL && isfinite (number))
    return g_strdup_printf ("%.15g", number);
  if (self->field.decimals == IK_DECIMALS_SIGNIFICANT)
    return ik_format_number (number);
  return ik_format_fixed (number, self->field.decimals);
}

char *
ik_column_format (const IkColumn *self, size_t row)
{
  const char *label = ik_column_get_label (self, row);
  g_autofree char *value = NULL, *lower = NULL, *upper = NULL;

  if (label != NULL || self->numbers == NULL)
    return g_strdup (label != NULL ? label : "");
  if (!(self->field.flags & IK_COLUMN_BOUNDED))
    return format_number (self, row);
  value = format_number (self, row);
  lower = format_number (self + 1, row);
  upper = format_number (self + 2, row);
  /* Translators: an estimate and its interval. */
  return g_strdup_printf (_ ("%s [%s, %s]"), value, lower, upper);
}

const char *
ik_number_spell (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (!isfinite (number))
    return isnan (number) ? "" : number > 0 ? "Inf" : "-Inf";
  if (fabs (number) < 1e15 && number == trunc (number))
    {
      g_snprintf (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%" G_GINT64_FORMAT, (gint64) number);
      return buffer;
    }
  if (g_ascii_strtod (g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", number), NULL)
      == number)
    return buffer;
  if (g_ascii_strtod (g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.16g", number), NULL)
      == number)
    return buffer;
  return g_ascii_dtostr (buffer, G_ASCII_DTOSTR_BUF_SIZE, number);
}
