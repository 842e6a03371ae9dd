#include "config.h"

#include "table/ik-records.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"

struct _IkRecords
{
  const char *at, *end;
  char separator;
  size_t line, next_line;
  gboolean starts_quoted;
  GString *fields; /* each ends in a NUL */
  size_t *starts;
  size_t n_fields, n_allocated;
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
  return self;
}

IkRecords *
ik_records_new_rest (const IkRecords *other)
{
  IkRecords *self = ik_records_new (other->at, other->end - other->at, other->separator);

  self->next_line = other->next_line;
  return self;
}

void
ik_records_free (IkRecords *self)
{
  g_string_free (self->fields, TRUE);
  g_free (self->starts);
  g_free (self);
}

static gboolean
accept (IkRecords *self, char wanted)
{
  gboolean found = self->at < self->end && *self->at == wanted;

  self->at += found ? 1 : 0;
  return found;
}

static void
skip_spaces (IkRecords *self)
{
  while (accept (self, ' '))
    continue;
}

static inline gboolean
is_at_line_end (const IkRecords *self)
{
  return self->at == self->end || *self->at == '\n' || *self->at == '\r';
}

static inline gboolean
is_at_field_end (const IkRecords *self)
{
  return is_at_line_end (self) || *self->at == self->separator;
}

static gboolean
accept_separator (IkRecords *self)
{
  if (self->separator != ' ')
    return accept (self, self->separator);
  skip_spaces (self);
  return !is_at_line_end (self);
}

/* Reads on from an opening quotation mark. Any line ending inside becomes "\n". */
static gboolean
read_quoted (IkRecords *self)
{
  while (self->at < self->end)
    {
      char c = *self->at++;

      if (c == '"' && !accept (self, '"'))
        return TRUE;
      if (c == '\r')
        {
          accept (self, '\n');
          c = '\n';
        }
      self->next_line += c == '\n';
      g_string_append_c (self->fields, c);
    }
  return FALSE;
}

static gboolean
read_field (IkRecords *self, GError **error)
{
  const char *start = self->at;
  size_t offset = self->fields->len, opening_line = self->next_line;

  if (self->n_fields == self->n_allocated)
    {
      self->n_allocated = 2 * self->n_allocated + 8;
      self->starts = g_renew (size_t, self->starts, self->n_allocated);
    }
  self->starts[self->n_fields++] = offset;

  /* People type spaces around a quoted field. */
  skip_spaces (self);
  if (self->separator == ' ')
    start = self->at;
  if (accept (self, '"'))
    {
      gboolean closed = read_quoted (self);

      if (self->separator != ' ')
        skip_spaces (self);
      if (closed && is_at_field_end (self))
        {
          self->starts_quoted |= self->n_fields == 1;
          g_string_append_c (self->fields, '\0');
          return TRUE;
        }
      /* A mark on a later line that ends no field is another stray one, and rows lie between. */
      if (!closed || self->next_line > opening_line)
        return ik_fail (error, IK_ERROR_FORMAT,
                        _ ("A quotation mark on line %zu is never closed. Close it or remove it."),
                        opening_line);
      g_string_truncate (self->fields, offset);
    }
  while (!is_at_field_end (self))
    self->at++;
  g_string_append_len (self->fields, start, self->at - start);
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
  self->n_fields = 0;
  self->starts_quoted = FALSE;
  do
    if (!read_field (self, error))
      return FALSE;
  while (accept_separator (self));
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
  return self->n_fields;
}

char *
ik_records_get_field (const IkRecords *self, size_t index)
{
  return self->fields->str + self->starts[index];
}

gboolean
ik_records_starts_quoted (const IkRecords *self)
{
  return self->starts_quoted;
}
