#include "config.h"

#include "table/ik-table.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

struct _IkTable
{
  GArray *columns;
  size_t next_column;
};

IkTable *
ik_table_new_from_columns (GArray *columns)
{
  IkTable *self = g_atomic_rc_box_new0 (IkTable);

  self->columns = columns;
  return self;
}

IkTable *
ik_table_new (const IkField *fields, size_t n_fields)
{
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < n_fields; i++)
    ik_columns_add (columns, ik_column_make (&fields[i]));
  return ik_table_new_from_columns (columns);
}

IkTable *
ik_table_ref (IkTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
table_clear (void *data)
{
  g_array_unref (((IkTable *) data)->columns);
}

void
ik_table_unref (IkTable *self)
{
  g_atomic_rc_box_release_full (self, table_clear);
}

static IkColumn *
take_cell (IkTable *self, IkColumnType type)
{
  IkColumn *column = ik_table_get_column (self, self->next_column++);

  g_assert (column->field.type == type);
  if (self->next_column == self->columns->len)
    self->next_column = 0;
  return column;
}

void
ik_table_push_text (IkTable *self, const char *text)
{
  ik_column_append_text (take_cell (self, IK_COLUMN_TEXT), text);
}

void
ik_table_push_number (IkTable *self, double number)
{
  ik_column_append_number (take_cell (self, IK_COLUMN_NUMBER), number);
}

size_t
ik_table_get_n_rows (const IkTable *self)
{
  return self->columns->len > 0
             ? ik_column_get_n_rows (ik_table_get_column (self, self->columns->len - 1))
             : 0;
}

size_t
ik_table_get_n_columns (const IkTable *self)
{
  return self->columns->len;
}

IkColumn *
ik_table_get_column (const IkTable *self, size_t index)
{
  return &g_array_index (self->columns, IkColumn, index);
}

const IkColumn *
ik_table_find_column (const IkTable *self, const char *name, GError **error)
{
  g_autofree const char **names = g_new (const char *, self->columns->len);
  g_autofree char *list = NULL;

  for (size_t i = 0; i < self->columns->len; i++)
    {
      names[i] = ik_table_get_column (self, i)->field.name;
      if (g_str_equal (names[i], name))
        return ik_table_get_column (self, i);
    }
  for (size_t i = 0; i < self->columns->len; i++)
    if (ik_text_equal_folded (names[i], name))
      return ik_table_get_column (self, i);

  if (error == NULL)
    return NULL;
  list = ik_text_list (names, self->columns->len);
  ik_fail (error, IK_ERROR_SETTING, _ ("There is no column “%s”. Choose among %s."), name, list);
  return NULL;
}

GPtrArray *
ik_table_list_shown_columns (const IkTable *self)
{
  GPtrArray *shown = g_ptr_array_new ();
  int n_headings = 0;

  for (size_t i = 0; i < self->columns->len; i++)
    {
      IkColumnFlags flags = ik_table_get_column (self, i)->field.flags;

      if (!(flags & IK_COLUMN_FILE_ONLY))
        g_ptr_array_insert (shown, flags & IK_COLUMN_HEADING ? n_headings++ : -1,
                            ik_table_get_column (self, i));
    }
  return shown;
}

const IkColumn *
ik_table_find_numbers (const IkTable *self, const char *name, GError **error)
{
  const IkColumn *column = ik_table_find_column (self, name, error);

  return column != NULL && ik_column_check_numbers (column, error) ? column : NULL;
}
