#pragma once

#include <glib.h>
#include <locale.h>
#include <string.h>

static inline void
assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("Expected “%s” in “%s”", part, text);
}

/* Marks the test as skipped if there is none. The caller sets LC_NUMERIC back to "C". */
static inline gboolean
enter_decimal_comma_locale (void)
{
  if (setlocale (LC_NUMERIC, "de_DE.UTF-8") != NULL)
    return TRUE;
  g_test_skip ("The locale de_DE.UTF-8 is not installed");
  return FALSE;
}
