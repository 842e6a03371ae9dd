#include "config.h"

#include "table/ik-records.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"

#define LONGEST_FIELD ((size_t) IK_LONGEST_FIELD_MB * 1000 * 1000)
/* Room and limits are checked once in this many bytes, and not for each. */
#define STRIDE 256

/* What a byte does outside quotations. The first two double as counts of fields. */
enum
{
  ORDINARY = 0,
  SEPARATES = 1,
  INTERRUPTS,
};

struct _IkRecords
{
  const char *text, *at, *end;
  char separator;
  guint8 roles[256];
  size_t line, next_line;
  gboolean distrusts_quotes, numbers_by_record, starts_quoted, ended_line;
  char *fields; /* each ends in a NUL */
  size_t n_bytes, most_bytes;
  size_t *starts;
  size_t n_fields, most_fields;
  size_t n_fields_before; /* in the previous record */
};

/* The text between two quotation marks. */
typedef struct
{
  const char *start, *end; /* at the closing mark, if there is one */
  gboolean is_closed;
  gboolean has_breaks, has_doubled_marks;
} Quotation;

IkRecords *
ik_records_new (const char *text, size_t size, char separator)
{
  IkRecords *self = g_new0 (IkRecords, 1);

  self->text = self->at = text;
  self->end = text + size;
  self->separator = separator;
  self->next_line = 1;
  if (separator != '\0')
    self->roles[(guchar) separator] = separator == ' ' ? INTERRUPTS : SEPARATES;
  self->roles['"'] = self->roles['\n'] = self->roles['\r'] = INTERRUPTS;
  return self;
}

IkRecords *
ik_records_new_rest (const IkRecords *other)
{
  IkRecords *self = ik_records_new (other->text, other->end - other->text, other->separator);

  self->at = other->at;
  self->n_fields = other->n_fields;
  self->next_line = other->next_line;
  self->distrusts_quotes = other->distrusts_quotes;
  self->numbers_by_record = other->numbers_by_record;
  return self;
}

void
ik_records_free (IkRecords *self)
{
  g_free (self->fields);
  g_free (self->starts);
  g_free (self);
}

void
ik_records_distrust_quotes (IkRecords *self)
{
  self->distrusts_quotes = TRUE;
}

void
ik_records_number_by_record (IkRecords *self)
{
  self->numbers_by_record = TRUE;
}

static inline gboolean
is_break (char c)
{
  return c == '\n' || c == '\r';
}

/* Past the line ending at @at, if there is one. */
static inline const char *
skip_break (const IkRecords *self, const char *at)
{
  at += at < self->end && *at == '\r';
  return at + (at < self->end && *at == '\n');
}

static inline const char *
skip_spaces (const IkRecords *self, const char *at)
{
  while (at < self->end && *at == ' ')
    at++;
  return at;
}

static inline gboolean
ends_field (const IkRecords *self, const char *at)
{
  return at == self->end || is_break (*at) || *at == self->separator;
}

/* Makes room for @n_bytes and for a stride after them. */
static inline void
reserve (IkRecords *self, size_t n_bytes)
{
  if (self->n_bytes + n_bytes + STRIDE + 2 > self->most_bytes)
    {
      self->most_bytes = 2 * (self->n_bytes + n_bytes + STRIDE + 2);
      self->fields = g_realloc (self->fields, self->most_bytes);
    }
  if (self->n_fields + STRIDE + 2 > self->most_fields)
    {
      self->most_fields = 2 * (self->n_fields + STRIDE + 2);
      self->starts = g_renew (size_t, self->starts, self->most_fields);
    }
}

/* Copies a stride, or up to a byte that interrupts. Separators cost no branch, which would be
 * mispredicted about once in each field. */
static inline void
copy_plain (IkRecords *self)
{
  const guchar *in = (const guchar *) self->at;
  const guint8 *roles = self->roles;
  size_t length = MIN (STRIDE, (size_t) (self->end - self->at)), i = 0;
  size_t n_fields = self->n_fields, offset = self->n_bytes, *starts = self->starts;
  char *out = self->fields + offset;

  for (; i < length; i++)
    {
      size_t role = roles[in[i]];

      if (role == INTERRUPTS)
        break;
      out[i] = (char) (in[i] & (role - 1));
      starts[n_fields] = offset + i + 1;
      n_fields += role;
    }
  self->at += i;
  self->n_bytes += i;
  self->n_fields = n_fields;
}

static void
copy_verbatim (IkRecords *self, const char *start, const char *end)
{
  reserve (self, end - start);
  memcpy (self->fields + self->n_bytes, start, end - start);
  self->n_bytes += end - start;
}

/* Any line ending inside becomes "\n". */
static void
copy_quotation (IkRecords *self, const Quotation *quotation)
{
  if (!quotation->has_breaks && !quotation->has_doubled_marks)
    {
      copy_verbatim (self, quotation->start, quotation->end);
      return;
    }
  reserve (self, quotation->end - quotation->start);
  for (const char *at = quotation->start; at < quotation->end;)
    {
      gboolean breaks = is_break (*at);

      self->fields[self->n_bytes++] = (char) (breaks ? '\n' : *at);
      self->next_line += breaks && !self->numbers_by_record;
      at = breaks ? skip_break (self, at) : at + (*at == '"' ? 2 : 1);
    }
}

static Quotation
find_quotation (const IkRecords *self)
{
  Quotation found = { .start = self->at + 1 };
  const char *at = found.start;

  for (; at < self->end && !found.is_closed; at++)
    if (self->roles[(guchar) *at] != INTERRUPTS)
      continue;
    else if (*at != '"')
      {
        found.has_breaks |= is_break (*at);
        if (self->distrusts_quotes && is_break (*at) && at >= skip_break (self, found.start))
          break;
      }
    else if (at + 1 < self->end && at[1] == '"')
      {
        found.has_doubled_marks = TRUE;
        at++;
      }
    else
      found.is_closed = TRUE;
  found.end = found.is_closed ? at - 1 : at;
  return found;
}

/* Whether a closed quotation is likelier than two keys. */
static gboolean
is_credible (const IkRecords *self, const Quotation *quotation)
{
  size_t length = quotation->end - quotation->start;

  if (quotation->has_breaks)
    return skip_break (self, quotation->start) == quotation->end;
  return self->separator != '\t' || length == 1 || memchr (quotation->start, '\t', length) == NULL;
}

/* Two marks that are whole cells in one column, with whole rows between them, are keys. */
static gboolean
joins_bare_marks (const IkRecords *self, const Quotation *quotation)
{
  size_t n_separators = 0, n_breaks = 0;

  if (!quotation->is_closed || !quotation->has_breaks || self->numbers_by_record
      || !ends_field (self, quotation->start) || !ends_field (self, quotation->end - 1)
      || self->n_fields_before < 2)
    return FALSE;
  for (const char *at = quotation->start; at < quotation->end;
       at = is_break (*at) ? skip_break (self, at) : at + 1)
    {
      n_separators += *at == self->separator;
      n_breaks += is_break (*at) ? 1 : 0;
    }
  return n_separators == n_breaks * (self->n_fields_before - 1);
}

static gboolean
refuse_quotation (const IkRecords *self, GError **error)
{
  const char *at = self->at;

  while (at < self->end && !is_break (*at))
    at++;
  return ik_fail (error, skip_break (self, at) == self->end ? IK_ERROR_CUT_SHORT : IK_ERROR_FORMAT,
                  _ ("A quotation mark on line %zu is never closed. Close it or remove it."),
                  self->next_line);
}

/* People type spaces around a quoted field. */
static gboolean
field_is_blank (const IkRecords *self)
{
  size_t i = self->n_bytes, start = self->starts[self->n_fields - 1];

  while (i > start && self->fields[i - 1] == ' ')
    i--;
  return i == start;
}

/* Reads the quotation mark at the cursor, and what it opens. */
static gboolean
read_mark (IkRecords *self, GError **error)
{
  const char *after = self->at + 1;

  if (field_is_blank (self))
    {
      Quotation quotation = find_quotation (self);
      const char *rest = quotation.end + (quotation.is_closed ? 1 : 0);

      self->distrusts_quotes |= joins_bare_marks (self, &quotation);
      rest = self->separator != ' ' ? skip_spaces (self, rest) : rest;
      if (quotation.is_closed && ends_field (self, rest)
          && (!self->distrusts_quotes || is_credible (self, &quotation)))
        {
          self->n_bytes = self->starts[self->n_fields - 1];
          self->starts_quoted |= self->n_fields == 1;
          copy_quotation (self, &quotation);
          self->at = rest;
          return TRUE;
        }
      /* A mark on a later line that ends no field is another stray one, and rows lie between. */
      if (!self->distrusts_quotes && (!quotation.is_closed || quotation.has_breaks))
        return refuse_quotation (self, error);
      after = self->distrusts_quotes ? after : rest;
    }
  copy_verbatim (self, self->at, after);
  self->at = after;
  return TRUE;
}

static void
read_spaces (IkRecords *self)
{
  self->at = skip_spaces (self, self->at);
  if (ends_field (self, self->at))
    return;
  self->fields[self->n_bytes++] = '\0';
  self->starts[self->n_fields++] = self->n_bytes;
}

static inline gboolean
check_limits (const IkRecords *self, GError **error)
{
  if (self->n_bytes - self->starts[self->n_fields - 1] > LONGEST_FIELD)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("A cell on line %zu is longer than the limit of %d MB. Look there for a "
                       "stray quotation mark, or shorten the cell."),
                    self->line, IK_LONGEST_FIELD_MB);
  return self->n_fields <= IK_MOST_FIELDS
         || ik_fail (error, IK_ERROR_LIMIT,
                     _ ("Line %zu has more than the limit of %d cells. Save the table with one "
                        "row on each line."),
                     self->line, IK_MOST_FIELDS);
}

gboolean
ik_records_next (IkRecords *self, GError **error)
{
  if (self->at == self->end)
    return FALSE;
  self->line = self->next_line;
  self->starts_quoted = FALSE;
  self->n_bytes = 0;
  self->n_fields_before = self->n_fields;
  self->n_fields = 1;
  reserve (self, 0);
  self->starts[0] = 0;
  if (self->separator == ' ')
    self->at = skip_spaces (self, self->at);

  while (self->at < self->end && !is_break (*self->at))
    {
      if (self->roles[(guchar) *self->at] != INTERRUPTS)
        copy_plain (self);
      else if (*self->at == ' ')
        read_spaces (self);
      else if (!read_mark (self, error))
        return FALSE;
      if (!check_limits (self, error))
        return FALSE;
      reserve (self, 0);
    }
  self->fields[self->n_bytes] = '\0';
  self->starts[self->n_fields] = self->n_bytes + 1;
  self->ended_line = self->at < self->end;
  self->at = skip_break (self, self->at);
  self->next_line++;
  return TRUE;
}

size_t
ik_records_get_offset (const IkRecords *self)
{
  return self->at - self->text;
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
  return self->fields + self->starts[index];
}

const size_t *
ik_records_get_starts (const IkRecords *self)
{
  return self->starts;
}

gboolean
ik_records_starts_quoted (const IkRecords *self)
{
  return self->starts_quoted;
}

gboolean
ik_records_ended_line (const IkRecords *self)
{
  return self->ended_line;
}
