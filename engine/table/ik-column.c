#include "config.h"

#include "table/ik-column.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

IkColumn
ik_column_make (const IkField *field)
{
  IkColumn self = { *field };

  self.field.name = ik_text_intern (field->name);
  if (field->type == IK_COLUMN_NUMBER)
    {
      self.numbers = g_array_new (FALSE, FALSE, sizeof (double));
      return self;
    }
  self.codes = g_array_new (FALSE, FALSE, sizeof (gint32));
  self.levels = g_ptr_array_new ();
  self.lookup = g_hash_table_new (g_str_hash, g_str_equal);
  self.strings = g_atomic_rc_box_new (GStringChunk *);
  *self.strings = g_string_chunk_new (1024);
  return self;
}

IkColumn
ik_column_share (const IkColumn *self)
{
  IkColumn shared = *self;

  if (self->numbers != NULL)
    g_array_ref (self->numbers);
  if (self->codes != NULL)
    {
      g_array_ref (self->codes);
      g_ptr_array_ref (self->levels);
      g_hash_table_ref (self->lookup);
      g_atomic_rc_box_acquire (self->strings);
    }
  shared.why_text = self->why_text != NULL ? g_error_copy (self->why_text) : NULL;
  return shared;
}

static void
strings_clear (void *box)
{
  g_string_chunk_free (*(GStringChunk **) box);
}

void
ik_column_forget_spellings (IkColumn *self)
{
  g_clear_pointer (&self->codes, g_array_unref);
  g_clear_pointer (&self->levels, g_ptr_array_unref);
  g_clear_pointer (&self->lookup, g_hash_table_unref);
  if (self->strings != NULL)
    g_atomic_rc_box_release_full (g_steal_pointer (&self->strings), strings_clear);
}

void
ik_column_clear (IkColumn *self)
{
  ik_column_forget_spellings (self);
  g_clear_pointer (&self->numbers, g_array_unref);
  g_clear_error (&self->why_text);
}

gint32
ik_column_add_level (IkColumn *self, const char *text)
{
  gint32 code;
  char *level;

  if (text == NULL || *text == '\0')
    return -1;
  code = GPOINTER_TO_INT (g_hash_table_lookup (self->lookup, text)) - 1;
  if (code >= 0)
    return code;
  level = g_string_chunk_insert (*self->strings, text);
  g_ptr_array_add (self->levels, level);
  g_hash_table_insert (self->lookup, level, GUINT_TO_POINTER (self->levels->len));
  return (gint32) self->levels->len - 1;
}

void
ik_column_append_text (IkColumn *self, const char *text)
{
  gint32 code =
      self->codes->len > 0 ? g_array_index (self->codes, gint32, self->codes->len - 1) : -1;

  /* Writers and conditions come in long runs. */
  if (code < 0 || g_strcmp0 (self->levels->pdata[code], text) != 0)
    code = ik_column_add_level (self, text);
  g_array_append_val (self->codes, code);
}

void
ik_column_append_number (IkColumn *self, double number)
{
  g_array_append_val (self->numbers, number);
}

GArray *
ik_columns_new (void)
{
  GArray *columns = g_array_new (FALSE, TRUE, sizeof (IkColumn));

  g_array_set_clear_func (columns, (GDestroyNotify) ik_column_clear);
  return columns;
}

void
ik_columns_add (GArray *columns, IkColumn column)
{
  g_array_append_val (columns, column);
}

void
ik_columns_add_uniquely (GArray *columns, IkColumn column)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *name = NULL;

  for (size_t i = 0; i < columns->len; i++)
    g_hash_table_add (taken, g_utf8_casefold (g_array_index (columns, IkColumn, i).field.name, -1));
  name = ik_text_make_unique (column.field.name, taken);
  column.field.name = ik_text_intern (name);
  ik_columns_add (columns, column);
}

size_t
ik_column_get_n_rows (const IkColumn *self)
{
  return self->numbers != NULL ? self->numbers->len : self->codes->len;
}

gboolean
ik_column_is_among (const IkColumn *self, const char *const *names)
{
  while (*names != NULL && !ik_text_equal_folded (*names, self->field.name))
    names++;
  return *names != NULL;
}

IkVariableType
ik_column_get_variable_type (const IkColumn *self)
{
  if (self->field.flags & IK_COLUMN_IDENTIFIER)
    return IK_VARIABLE_IDENTIFIER;
  if (self->numbers != NULL)
    return IK_VARIABLE_NUMBER;
  return self->field.flags & IK_COLUMN_FREE_TEXT ? IK_VARIABLE_TEXT : IK_VARIABLE_CATEGORY;
}

void
ik_column_set_variable_type (IkColumn *self, IkVariableType type)
{
  static const IkColumnFlags flags[IK_N_VARIABLE_TYPES] = {
    [IK_VARIABLE_TEXT] = IK_COLUMN_FREE_TEXT, [IK_VARIABLE_IDENTIFIER] = IK_COLUMN_IDENTIFIER
  };

  self->field.flags =
      (self->field.flags & ~(IK_COLUMN_FREE_TEXT | IK_COLUMN_IDENTIFIER)) | flags[type];
}

gboolean
ik_column_check_numbers (const IkColumn *self, GError **error)
{
  if (self->why_text != NULL)
    return ik_fail (error, self->why_text->code, "%s", self->why_text->message);
  return self->numbers != NULL
         || ik_fail (error, IK_ERROR_DATA,
                     _ ("Column “%s” holds no numbers. Choose another column."), self->field.name);
}

const char *
ik_column_spell (const IkColumn *self, size_t row, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (self->numbers != NULL && isnan (ik_column_get_number (self, row)))
    return NULL;
  return self->codes != NULL ? ik_column_get_text (self, row)
                             : ik_number_spell (ik_column_get_number (self, row), buffer);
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

  return self->numbers == NULL
                 || (self->field.flags & IK_COLUMN_IDENTIFIER
                     && !isnan (ik_column_get_number (self, row)))
             ? text
             : NULL;
}

static char *
format_number (const IkColumn *self, size_t row)
{
  double number = ik_column_get_number (self, row);

  if (self->field.decimals == IK_DECIMALS_ALL && isfinite (number))
    return g_strdup_printf (fabs (number) < 1e6 ? "%.7g" : "%.15g", number);
  if (self->field.decimals == IK_DECIMALS_P_VALUE)
    return number < 0.001 ? g_strdup_printf ("< %.3f", 0.001) : ik_format_fixed (number, 3);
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
  if (!(self->field.flags & IK_COLUMN_BOUNDED)
      || (isnan (ik_column_get_number (self + 1, row))
          && isnan (ik_column_get_number (self + 2, row))))
    return format_number (self, row);
  value = format_number (self, row);
  lower = format_number (self + 1, row);
  upper = format_number (self + 2, row);
  /* Translators: an estimate and its interval. */
  return g_strdup_printf (_ ("%s [%s, %s]"), value, lower, upper);
}

/* Exports are mostly whole numbers, and printf would be most of their time. */
static const char *
spell_whole (gint64 number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  char *end = buffer + G_ASCII_DTOSTR_BUF_SIZE, *at = end - 1;
  gint64 rest = ABS (number);

  *at = '\0';
  do
    *--at = (char) ('0' + rest % 10);
  while ((rest /= 10) > 0);
  if (number < 0)
    *--at = '-';
  return memmove (buffer, at, end - at);
}

const char *
ik_number_spell (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (!isfinite (number))
    return isnan (number) ? "" : number > 0 ? "Inf" : "-Inf";
  if (fabs (number) < 1e15 && number == trunc (number))
    return spell_whole ((gint64) number, buffer);
  if (g_ascii_strtod (g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", number), NULL)
      == number)
    return buffer;
  if (g_ascii_strtod (g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.16g", number), NULL)
      == number)
    return buffer;
  return g_ascii_dtostr (buffer, G_ASCII_DTOSTR_BUF_SIZE, number);
}
