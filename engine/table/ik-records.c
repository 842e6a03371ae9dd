#include "config.h"

#include "table/ik-records.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"

struct _IkRecords
{
  const char *at, *end;
  char separator;
  size_t line, next_line;
  GString *fields; /* each ends in a NUL */
  GArray *starts;
};

IkRecords *
ik_records_new (const char *text, size_t size, char separator)
{
  IkRecords *self = g_new0 (IkRecords, 1);

  self->at = text;
  self->end = text + size;
  self->separator = separator;
  self->next_line = 1;
  self->fields = g_string_new (NULL);
  self->starts = g_array_new (FALSE, FALSE, sizeof (size_t));
  return self;
}

void
ik_records_free (IkRecords *self)
{
  g_string_free (self->fields, TRUE);
  g_array_unref (self->starts);
  g_free (self);
}

static gboolean
accept (IkRecords *self, char wanted)
{
  gboolean found = self->at < self->end && *self->at == wanted;

  self->at += found ? 1 : 0;
  return found;
}

static gboolean
read_quoted (IkRecords *self, GError **error)
{
  size_t opening_line = self->next_line;

  while (self->at < self->end)
    {
      char c = *self->at++;

      if (c == '"' && !accept (self, '"'))
        return TRUE;
      self->next_line += c == '\n';
      g_string_append_c (self->fields, c);
    }
  return ik_fail (error, IK_ERROR_FORMAT,
                  _ ("A quotation mark on line %zu is never closed. Close it or remove it."),
                  opening_line);
}

static gboolean
read_field (IkRecords *self, GError **error)
{
  const char *start = self->at;

  g_array_append_val (self->starts, self->fields->len);
  /* People type a space between the separator and a quoted field. */
  while (self->separator != ' ' && accept (self, ' '))
    continue;
  if (!accept (self, '"'))
    self->at = start;
  else if (!read_quoted (self, error))
    return FALSE;

  for (; self->at < self->end && *self->at != self->separator && *self->at != '\n'
         && *self->at != '\r';
       self->at++)
    g_string_append_c (self->fields, *self->at);
  g_string_append_c (self->fields, '\0');
  return TRUE;
}

gboolean
ik_records_next (IkRecords *self, GError **error)
{
  if (self->at == self->end)
    return FALSE;
  self->line = self->next_line;
  g_string_truncate (self->fields, 0);
  g_array_set_size (self->starts, 0);
  do
    if (!read_field (self, error))
      return FALSE;
  while (accept (self, self->separator));
  accept (self, '\r');
  accept (self, '\n');
  self->next_line++;
  return TRUE;
}

size_t
ik_records_get_line (const IkRecords *self)
{
  return self->line;
}

size_t
ik_records_get_n_fields (const IkRecords *self)
{
  return self->starts->len;
}

char *
ik_records_get_field (const IkRecords *self, size_t index)
{
  return self->fields->str + g_array_index (self->starts, size_t, index);
}
