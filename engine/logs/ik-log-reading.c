#include "config.h"

#include "logs/ik-log-reading.h"

#include "base/ik-text.h"
#include "table/ik-numerals.h"

IkSession *
ik_reading_add_session (IkLogReading *self, const char *format, IkLogTraits traits)
{
  self->latest = ik_session_new (format, traits);
  g_ptr_array_add (self->file->sessions, self->latest);
  return self->latest;
}

IkSession *
ik_reading_find_session (IkLogReading *self, const char *name, const char *format,
                         IkLogTraits traits)
{
  if (self->latest != NULL && g_strcmp0 (self->latest->name, name) == 0)
    return self->latest;
  self->latest = g_hash_table_lookup (self->named, name);
  if (self->latest == NULL)
    {
      IkSession *session = ik_reading_add_session (self, format, traits);

      session->name = ik_session_keep_label (session, name);
      g_hash_table_insert (self->named, (char *) ik_session_keep (session, name), session);
    }
  return self->latest;
}

void
ik_reading_begin_row (IkLogReading *self)
{
  self->file->n_rows++;
  self->file->n_rows_read++;
}

void
ik_reading_skip_row (IkLogReading *self, IkSkip reason)
{
  self->file->n_rows_read--;
  self->file->n_rows_skipped++;
  self->n_skipped[reason]++;
}

void
ik_reading_lose_row (IkLogReading *self, size_t line, const char *format, ...)
{
  const IkSession *session = self->latest;
  g_autofree char *cause = NULL;
  va_list arguments;

  ik_reading_skip_row (self, IK_SKIP_DAMAGED);
  if (session != NULL && session->events->len > 0)
    ik_session_add (self->latest, IK_EVENT_DAMAGE,
                    ik_session_get_event (session, session->events->len - 1)->time_ms);
  if (self->first_damage != NULL)
    return;
  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->first_damage = g_strdup_printf (_ ("line %zu: %s"), line, cause);
}

void
ik_reading_break_off (IkLogReading *self, size_t line)
{
  ik_reading_skip_row (self, IK_SKIP_CUT_OFF);
  self->file->cut_line = line;
}

void
ik_reading_append_unknown (IkLogReading *self, GString *text, gint32 n)
{
  self->n_unknown += MAX (n, 0);
  for (gint32 i = 0; i < n && self->n_unknown <= IK_LONGEST_DOCUMENT; i++)
    g_string_append_unichar (text, IK_UNKNOWN_CHARACTER);
}

gboolean
ik_reading_advance (IkLogReading *self, size_t offset, GError **error)
{
  IkWork *work = self->options->work;
  size_t share = (size_t) ((double) self->options->weight * (double) offset
                           / (double) MAX (g_bytes_get_size (self->text), 1));

  if (self->n_unknown > IK_LONGEST_DOCUMENT)
    return ik_fail (
        error, IK_ERROR_LIMIT,
        _ ("The log’s positions imply more than the limit of %d characters that it does not hold."),
        IK_LONGEST_DOCUMENT);
  if (work == NULL)
    return TRUE;
  atomic_fetch_add (&work->n_done, share - self->n_reported);
  self->n_reported = share;
  return !g_cancellable_set_error_if_cancelled (work->cancellable, error);
}

gboolean
ik_reading_parse_xml (IkLogReading *self, const IkXmlHandler *handler, void *data, GError **error)
{
  const IkWork *work = self->options->work;

  return ik_xml_read (self->text, handler, data, work != NULL ? work->cancellable : NULL, error);
}

double
ik_read_xml_number (const char *name, const char *text, GError **error)
{
  double number = ik_parse_number (text, '.');
  g_autofree char *trimmed = isnan (number) ? g_strstrip (g_strdup (text)) : NULL;

  if (trimmed != NULL && *trimmed == '\0')
    return NAN;
  number = trimmed != NULL ? ik_parse_number (trimmed, '.') : number;
  if (fabs (number) < IK_LATEST_TIME_MS)
    return number;
  ik_fail (error, IK_ERROR_FORMAT, _ ("“%s” is not a usable number"), name);
  return NAN;
}

static const char *
find_element (const char *at, const char *end, const char *name)
{
  size_t length = strlen (name);

  for (; (at = memchr (at, '<', end - at)) != NULL && at + length + 1 < end; at++)
    if (memcmp (at + 1, name, length) == 0 && !g_ascii_isalnum (at[length + 1]))
      return at;
  return NULL;
}

gboolean
ik_head_has_elements (const char *head, size_t size, const char *root, const char *child)
{
  const char *found = find_element (head, head + size, root);

  return found != NULL && find_element (found, head + size, child) != NULL;
}
