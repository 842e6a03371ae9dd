#include "config.h"

#include "table/ik-reshape.h"

#include <math.h>

#include "base/ik-text.h"
#include "base/ik-work.h"
#include "table/ik-factor.h"

#define FEWEST_THREADED_ROWS 100000

GArray *
ik_rows_new (size_t n_reserved)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_reserved);
}

GArray *
ik_rows_new_all (size_t n)
{
  GArray *rows = g_array_set_size (ik_rows_new (n), n);

  for (guint32 row = 0; row < n; row++)
    g_array_index (rows, guint32, row) = row;
  return rows;
}

#define GATHER(Type, array, rows, missing)                                                         \
  if ((array) != NULL)                                                                             \
    {                                                                                              \
      g_autoptr (GArray) from = (array);                                                           \
      (array) = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (Type)), (rows)->len);         \
      for (size_t i = 0; i < (rows)->len; i++)                                                     \
        {                                                                                          \
          guint32 row = g_array_index (rows, guint32, i);                                          \
          g_array_index (array, Type, i) =                                                         \
              row != IK_NO_ROW ? g_array_index (from, Type, row) : (missing);                      \
        }                                                                                          \
    }

IkColumn
ik_column_take (const IkColumn *self, const GArray *rows)
{
  IkColumn taken = ik_column_share (self);

  GATHER (double, taken.numbers, rows, NAN)
  GATHER (gint32, taken.codes, rows, -1)
  return taken;
}

typedef struct
{
  const IkTable *table;
  const GArray *rows;
  GArray *columns;
} Taking;

static void
take_column (size_t index, void *data)
{
  const Taking *taking = data;

  g_array_index (taking->columns, IkColumn, index) =
      ik_column_take (ik_table_get_column (taking->table, index), taking->rows);
}

IkTable *
ik_table_take (const IkTable *self, const GArray *rows)
{
  Taking taking = { self, rows,
                    g_array_set_size (ik_columns_new (), ik_table_get_n_columns (self)) };

  ik_work_for_each (&(IkWork){ .n_threads = rows->len < FEWEST_THREADED_ROWS ? 1 : 0 },
                    taking.columns->len, take_column, &taking, NULL);
  return ik_table_new_from_columns (taking.columns);
}

IkColumn
ik_column_to_text (const IkColumn *self)
{
  g_autoptr (IkFactor) factor = NULL;
  IkColumn text;

  if (self->numbers == NULL)
    return ik_column_share (self);
  factor = ik_factor_new (self, NULL, IK_CASE_DIFFERENT, NULL);
  text = ik_column_make (
      &(IkField){ self->field.name, self->field.title, .flags = IK_COLUMN_ORDERED });
  for (size_t i = 0; i < factor->levels->len; i++)
    ik_column_add_level (&text, factor->levels->pdata[i]);
  g_array_append_vals (text.codes, factor->codes, self->numbers->len);
  return text;
}

IkColumn
ik_column_make_constant (const char *name, const char *text, size_t n_rows)
{
  IkColumn column = ik_column_make (&(IkField){ name });
  gint32 code = ik_column_add_level (&column, text);

  g_array_set_size (column.codes, n_rows);
  for (size_t row = 0; row < n_rows; row++)
    g_array_index (column.codes, gint32, row) = code;
  return column;
}

IkTable *
ik_table_with_column (const IkTable *self, IkColumn column)
{
  const IkColumn *replaced = ik_table_find_column (self, column.field.name, NULL);
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (self); i++)
    ik_columns_add (columns, ik_table_get_column (self, i) == replaced
                                 ? column
                                 : ik_column_share (ik_table_get_column (self, i)));
  if (replaced == NULL)
    ik_columns_add (columns, column);
  return ik_table_new_from_columns (columns);
}

static void
append_as_text (IkColumn *whole, const IkColumn *part)
{
  g_auto (IkColumn) text = ik_column_to_text (part);
  g_autofree gint32 *code_of = g_new (gint32, text.levels->len + 1);
  size_t start = whole->codes->len;

  code_of[0] = -1;
  for (size_t level = 0; level < text.levels->len; level++)
    code_of[level + 1] = ik_column_add_level (whole, text.levels->pdata[level]);
  g_array_set_size (whole->codes, start + text.codes->len);
  for (size_t row = 0; row < text.codes->len; row++)
    g_array_index (whole->codes, gint32, start + row) =
        code_of[g_array_index (text.codes, gint32, row) + 1];
}

/* A column that was read without a single value has no type to speak of. */
static gboolean
is_blank (const IkColumn *column)
{
  return column == NULL || (column->numbers == NULL && column->levels->len == 0);
}

/* That of the first part with text, or else of the first; marked as names or prose if any is. */
static IkColumn
make_like (const IkColumn *const *parts, size_t n_parts)
{
  const IkColumn *model = NULL;
  IkColumnFlags marks = 0;
  IkField field;
  IkColumn whole;

  for (size_t i = 0; i < n_parts; i++)
    {
      if (is_blank (model)
              ? parts[i] != NULL
              : !is_blank (parts[i]) && ik_column_get_variable_type (model) == IK_VARIABLE_NUMBER
                    && ik_column_get_variable_type (parts[i]) != IK_VARIABLE_NUMBER)
        model = parts[i];
      marks |= parts[i] != NULL
                   ? parts[i]->field.flags & (IK_COLUMN_IDENTIFIER | IK_COLUMN_FREE_TEXT)
                   : 0;
    }
  g_assert (model != NULL);
  field = model->field;
  field.type =
      ik_column_get_variable_type (model) == IK_VARIABLE_NUMBER ? IK_COLUMN_NUMBER : IK_COLUMN_TEXT;
  field.flags |= marks;
  whole = ik_column_make (&field);
  whole.why_text = model->why_text != NULL ? g_error_copy (model->why_text) : NULL;
  return whole;
}

IkColumn
ik_columns_concatenate (const IkColumn *const *parts, const size_t *lengths, size_t n_parts)
{
  IkColumn whole = make_like (parts, n_parts);

  for (size_t i = 0; i < n_parts; i++)
    {
      if (!is_blank (parts[i]) && whole.numbers != NULL)
        g_array_append_vals (whole.numbers, parts[i]->numbers->data, lengths[i]);
      else if (!is_blank (parts[i]))
        append_as_text (&whole, parts[i]);
      for (size_t row = 0; is_blank (parts[i]) && row < lengths[i]; row++)
        if (whole.numbers != NULL)
          ik_column_append_number (&whole, NAN);
        else
          ik_column_append_text (&whole, NULL);
    }
  return whole;
}

static IkColumn
label_rows (const char *name, const char *const *labels, const size_t *lengths, size_t n_tables)
{
  IkColumn column =
      ik_column_make (&(IkField){ name, .flags = IK_COLUMN_HEADING | IK_COLUMN_ORDERED });

  for (size_t i = 0; i < n_tables; i++)
    {
      gint32 code = ik_column_add_level (&column, labels[i]);

      for (size_t row = 0; row < lengths[i]; row++)
        g_array_append_val (column.codes, code);
    }
  return column;
}

IkTable *
ik_tables_stack (const IkTable *const *tables, size_t n_tables, const char *label_name,
                 const char *const *labels)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const IkColumn **parts = g_new (const IkColumn *, n_tables);
  g_autofree size_t *lengths = g_new (size_t, n_tables);
  GArray *columns = ik_columns_new ();

  for (size_t t = 0; t < n_tables; t++)
    lengths[t] = ik_table_get_n_rows (tables[t]);
  for (size_t t = 0; t < n_tables; t++)
    for (size_t i = 0; i < ik_table_get_n_columns (tables[t]); i++)
      {
        const char *name = ik_table_get_column (tables[t], i)->field.name;

        if (!g_hash_table_add (seen, g_utf8_casefold (name, -1)))
          continue;
        for (size_t part = 0; part < n_tables; part++)
          parts[part] = ik_table_find_column (tables[part], name, NULL);
        ik_columns_add (columns, ik_columns_concatenate (parts, lengths, n_tables));
      }
  if (labels != NULL)
    {
      g_autofree char *name = ik_text_make_unique (label_name, seen);
      IkColumn column = label_rows (name, labels, lengths, n_tables);

      g_array_prepend_val (columns, column);
    }
  return ik_table_new_from_columns (columns);
}
