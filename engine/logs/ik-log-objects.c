#include "config.h"

#include "logs/ik-log-objects.h"

#include "table/ik-numerals.h"
#include "table/ik-records.h"

#define OBJECTS_PER_REPORT 1024

const char *
ik_log_object_get_text (JsonObject *object, const char *name)
{
  const char *text = ik_json_get_text (object, name);

  return text != NULL ? text : "";
}

double
ik_log_object_get_number (JsonObject *object, const char *name)
{
  const char *text = ik_json_get_text (object, name);

  return text != NULL ? ik_parse_number (text, '.') : ik_json_get_number (object, name);
}

/* Past the brace that closes the one at @at, or where the object breaks off. */
static const char *
find_end (const char *at, const char *end, gboolean by_lines)
{
  gboolean quoted = FALSE;
  int depth = 0;

  for (; at < end && !(by_lines && (*at == '\n' || *at == '\r')); at++)
    if (*at == '\\' && at + 1 < end && at[1] != '\n')
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted && (depth += (*at == '{') - (*at == '}')) == 0 && !by_lines)
      return at + 1;
  return at;
}

static size_t
count_breaks (const char *at, const char *end)
{
  size_t n = 0;

  for (; at < end; at++)
    n += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
  return n;
}

gboolean
ik_log_objects_read (IkLogReading *reading, gboolean by_lines, IkLogObjectFunc read_object,
                     void *data, GError **error)
{
  size_t size, line = 1;
  const char *text = g_bytes_get_data (reading->text, &size), *end = text + size;

  for (const char *at = text, *counted = text; at < end;)
    {
      g_autoptr (JsonObject) object = NULL;
      g_autofree char *row = NULL;

      if (*at != '{' && (!by_lines || strchr (" \t\r\n[],", *at) != NULL))
        {
          at++;
          continue;
        }
      line += count_breaks (counted, at);
      counted = at;
      at = find_end (at, end, by_lines);
      if (at - counted > IK_LONGEST_FIELD_MB * 1000000)
        return ik_fail (error, IK_ERROR_LIMIT, _ ("The event on line %zu is longer than %d MB."),
                        line, IK_LONGEST_FIELD_MB);
      row = g_strchomp (g_strndup (counted, at - counted));
      /* The lines of an array end in commas. */
      for (size_t n = strlen (row); n > 0 && strchr (",]", row[n - 1]) != NULL; n--)
        row[n - 1] = '\0';
      object = ik_json_parse (row);

      ik_reading_begin_row (reading);
      if (object != NULL)
        read_object (object, line, reading, data);
      else if (at == end)
        ik_reading_break_off (reading, line);
      else
        ik_reading_lose_row (reading, line,
                             _ ("it is not an object in JSON, nested at most %d deep"),
                             IK_JSON_MOST_DEPTH);
      if (reading->file->n_rows % OBJECTS_PER_REPORT == 0
          && !ik_reading_advance (reading, at - text, error))
        return FALSE;
    }
  return TRUE;
}
