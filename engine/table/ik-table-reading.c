#include "config.h"

#include "table/ik-table-reading.h"

IkTableReading *
ik_table_reading_new (void)
{
  IkTableReading *self = g_new0 (IkTableReading, 1);

  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->sheets = g_new0 (char *, 1);
  return self;
}

void
ik_table_reading_free (IkTableReading *self)
{
  g_clear_pointer (&self->table, ik_table_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_free (self->understood);
  g_strfreev (self->sheets);
  g_free (self->sheet);
  g_free (self);
}

void
ik_table_reading_note (IkTableReading *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}
