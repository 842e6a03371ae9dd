#include "config.h"

#include "table/ik-spss-variable.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "table/ik-numerals.h"
#include "table/ik-value-labels.h"

static const struct
{
  const char *name;
  IkMoment moment;
} moment_formats[] = {
  { "DATETIME", IK_MOMENT_DATE | IK_MOMENT_TIME },
  { "YMDHMS", IK_MOMENT_DATE | IK_MOMENT_TIME },
  { "DATE", IK_MOMENT_DATE },
  { "ADATE", IK_MOMENT_DATE },
  { "EDATE", IK_MOMENT_DATE },
  { "JDATE", IK_MOMENT_DATE },
  { "SDATE", IK_MOMENT_DATE },
  { "QYR", IK_MOMENT_DATE },
  { "MOYR", IK_MOMENT_DATE },
  { "WKYR", IK_MOMENT_DATE },
  { "TIME", IK_MOMENT_TIME },
  { "DTIME", IK_MOMENT_TIME },
  { "MTIME", IK_MOMENT_TIME },
};

char *
ik_spss_tidy (const char *text)
{
  return g_strstrip (g_utf8_make_valid (text != NULL ? text : "", -1));
}

static void
read_format (IkSpssVariable *self, const char *format)
{
  guint64 width = *format == 'N' ? g_ascii_strtoull (format + 1, NULL, 10) : 0;

  for (size_t i = 0; i < G_N_ELEMENTS (moment_formats) && self->moment == IK_MOMENT_NONE; i++)
    if (g_str_has_prefix (format, moment_formats[i].name))
      self->moment = moment_formats[i].moment;
  /* N3 shows 7 as 007. */
  if (width > 1 && width <= IK_MOST_PADDED_DIGITS)
    self->n_padded_digits = (int) width;
}

IkSpssVariable
ik_spss_variable_make (const readstat_variable_t *source, const char *label_set)
{
  IkSpssVariable self = { .label_set = g_strdup (label_set) };
  g_autofree char *name = ik_spss_tidy (readstat_variable_get_name (source));
  g_autofree char *label = ik_spss_tidy (readstat_variable_get_label (source));
  /* Translators: the name of an SPSS variable, and its label. */
  g_autofree char *title = g_strdup_printf (_ ("%s: %s"), name, label);
  gboolean is_text = readstat_variable_get_type (source) == READSTAT_TYPE_STRING;
  IkField field = { *name != '\0' ? name : "variable" };

  if (!is_text && readstat_variable_get_format (source) != NULL)
    read_format (&self, readstat_variable_get_format (source));
  if (!is_text && self.moment == IK_MOMENT_NONE && self.n_padded_digits == 0)
    {
      field.type = IK_COLUMN_NUMBER;
      field.decimals = IK_DECIMALS_ALL;
    }
  if (*label != '\0' && !g_str_equal (label, name))
    field.title = ik_text_intern (title);
  self.column = ik_column_make (&field);
  return self;
}

void
ik_spss_variable_clear (IkSpssVariable *self)
{
  ik_column_clear (&self->column);
  g_free (self->label_set);
}

static void
add_number (IkSpssVariable *self, double number)
{
  char buffer[MAX (IK_MOMENT_SIZE, G_ASCII_DTOSTR_BUF_SIZE)];

  if (self->column.numbers != NULL)
    ik_column_append_number (&self->column, number);
  else if (ik_spell_padded (number, self->n_padded_digits, buffer)
           || (self->moment != IK_MOMENT_NONE
               && ik_moment_spell (number, self->moment, IK_EPOCH_SPSS, buffer) != NULL))
    ik_column_append_text (&self->column, buffer);
  else
    ik_column_append_text (&self->column, ik_number_spell (number, buffer));
}

gboolean
ik_spss_variable_add (IkSpssVariable *self, readstat_variable_t *source, readstat_value_t value)
{
  gboolean is_text = readstat_value_type (value) == READSTAT_TYPE_STRING;
  gboolean is_absent =
      is_text ? readstat_string_value (value) == NULL : !isfinite (readstat_double_value (value));
  gboolean is_declared = !is_absent && readstat_value_is_defined_missing (value, source);

  if (is_absent || is_declared)
    add_number (self, NAN);
  else if (is_text && self->column.numbers == NULL)
    {
      g_autofree char *text = ik_spss_tidy (readstat_string_value (value));

      ik_column_append_text (&self->column, text);
    }
  else
    add_number (self, readstat_double_value (value));
  return is_declared;
}

/* Takes @column. */
static void
add_as (GArray *columns, IkColumn column, const char *name, const char *title)
{
  column.field.name = ik_text_intern (name);
  column.field.title = title;
  ik_columns_add (columns, column);
}

/* Adds the variable as it is best analysed, and after it its codes or labels, if it has both. The
 * name of that second column joins @seconds: the first list if it holds labels, and else the other.
 */
static void
add_columns (GArray *columns, const IkColumn *codes, GArray *labels, GHashTable *taken,
             GPtrArray *const seconds[])
{
  g_auto (IkColumn) named = { 0 };
  IkLabelling labelling =
      labels != NULL ? ik_value_labels_apply (labels, codes, &named) : IK_LABELLED_NOT;
  gboolean is_full = labelling == IK_LABELLED_FULLY;
  g_autofree char *wanted = g_strconcat (codes->field.name, is_full ? "_code" : "_label", NULL);
  char *second;

  add_as (columns, ik_column_share (is_full ? &named : codes), codes->field.name,
          codes->field.title);
  if (labelling == IK_LABELLED_NOT)
    return;
  second = ik_text_make_unique (wanted, taken);
  add_as (columns, ik_column_share (is_full ? codes : &named), second, NULL);
  g_ptr_array_add (seconds[is_full ? 1 : 0], second);
}

static void
note_columns (IkTableReading *reading, const GPtrArray *names, const char *format)
{
  g_autofree char *list = ik_text_list ((const char *const *) names->pdata, names->len);

  if (names->len > 0)
    ik_table_reading_note (reading, format, list);
}

void
ik_spss_make_table (GArray *variables, GHashTable *label_sets, IkTableReading *reading)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) partly = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) fully = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (IkTable) plain = NULL;
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < variables->len; i++)
    {
      const IkColumn *column = &g_array_index (variables, IkSpssVariable, i).column;
      g_autofree char *name = ik_text_make_unique (column->field.name, taken);

      add_as (columns, ik_column_share (column), name, column->field.title);
    }
  /* Strings that are all numbers get the type that they would have in any other file. */
  plain = ik_table_new_from_columns (columns);
  ik_table_recognise_numbers (plain, &(IkNumberSource){ .separator = ',' });

  columns = ik_columns_new ();
  for (size_t i = 0; i < variables->len; i++)
    {
      const char *set = g_array_index (variables, IkSpssVariable, i).label_set;

      add_columns (columns, ik_table_get_column (plain, i),
                   set != NULL ? g_hash_table_lookup (label_sets, set) : NULL, taken,
                   (GPtrArray *[]){ partly, fully });
    }
  reading->table = ik_table_new_from_columns (columns);
  note_columns (reading, fully,
                _ ("Where every value has a label, the labels were read as categories. The codes "
                   "are in %s."));
  note_columns (reading, partly,
                _ ("Where only some values have a label, the values were kept. The labels are in "
                   "%s."));
}
