#include "config.h"

#include "table/ik-text-runs.h"

static gboolean
starts_with (const char *at, const char *end, const char *text)
{
  return (size_t) (end - at) >= strlen (text) && memcmp (at, text, strlen (text)) == 0;
}

static const char *
skip_past (const char *at, const char *end, const char *text)
{
  while (at < end && !starts_with (at, end, text))
    at++;
  return at < end ? at + strlen (text) : end;
}

/* An attribute's value may hold a >. */
static const char *
skip_tag (const char *at, const char *end)
{
  for (; at < end && *at != '>'; at++)
    if (*at == '"' || *at == '\'')
      {
        at = memchr (at + 1, *at, end - at - 1);
        if (at == NULL)
          return end;
      }
  return at < end ? at + 1 : end;
}

GBytes *
ik_wrap_text_runs (GBytes *xml)
{
  size_t size;
  const char *start = g_bytes_get_data (xml, &size), *end = start + size;
  const char *at = start, *copied = start, *run = NULL;
  g_autoptr (GString) wrapped = g_string_new (NULL);
  GBytes *result;

  while (at < end && (at = memchr (at, '<', end - at)) != NULL && at + 1 < end)
    {
      if (at[1] == '!' || at[1] == '?')
        {
          at = skip_past (at, end,
                          at[1] == '?'                   ? "?>"
                          : starts_with (at, end, "<![") ? "]]>"
                                                         : "-->");
          continue;
        }
      if (at[1] != '/' && run != NULL && run < at)
        {
          g_string_append_len (wrapped, copied, run - copied);
          g_string_append (wrapped, "<" IK_TEXT_RUN ">");
          g_string_append_len (wrapped, run, at - run);
          g_string_append (wrapped, "</" IK_TEXT_RUN ">");
          copied = at;
        }
      run = at = skip_tag (at, end);
    }
  if (copied == start)
    return xml;
  g_string_append_len (wrapped, copied, end - copied);
  result = g_string_free_to_bytes (g_steal_pointer (&wrapped));
  g_bytes_unref (xml);
  return result;
}
