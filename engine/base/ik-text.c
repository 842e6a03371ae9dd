#include "config.h"

#include "base/ik-text.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#include "base/ik-error.h"

#define MOST_LISTED 8
#define LONGEST_LISTED 40
#define LONGEST_FILE_NAME_BYTES 180

GBytes *
ik_text_decode (GBytes *bytes, const char *encoding, GError **error)
{
  size_t size, n_read = 0, n_written = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  size_t mark = size >= 3 && memcmp (data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  char *text;

  if (mark > 0)
    encoding = "utf-8";
  else if (size >= 2 && (memcmp (data, "\xFF\xFE", 2) == 0 || memcmp (data, "\xFE\xFF", 2) == 0))
    encoding = "utf-16";
  text = g_convert (size > 0 ? data + mark : "", (gssize) (size - mark), "utf-8", encoding, &n_read,
                    &n_written, NULL);
  if (text != NULL)
    return g_bytes_new_take (text, n_written);

  n_written = 1;
  for (size_t i = 0; i < n_read; i++)
    n_written += data[mark + i] == '\n';
  ik_fail (error, IK_ERROR_ASK_ENCODING,
           _ ("Line %zu is not text in the encoding %s. Choose the encoding that the file was "
              "saved in; Excel in Western Europe uses windows-1252."),
           n_written, encoding);
  return NULL;
}

gboolean
ik_text_equal_folded (const char *a, const char *b)
{
  g_autofree char *folded_a = g_utf8_casefold (a, -1);
  g_autofree char *folded_b = g_utf8_casefold (b, -1);

  return g_str_equal (folded_a, folded_b);
}

char *
ik_text_list (const char *const *items, size_t n_items)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t i = 0; i < MIN (n_items, MOST_LISTED); i++)
    {
      glong length = g_utf8_strlen (items[i], -1);
      g_autofree char *shown = g_utf8_substring (items[i], 0, MIN (length, LONGEST_LISTED));

      g_string_append (list, i > 0 ? ", " : "");
      g_string_append_printf (list, length > LONGEST_LISTED ? _ ("“%s…”") : _ ("“%s”"), shown);
    }
  if (n_items <= MOST_LISTED)
    return g_strdup (list->str);
  return g_strdup_printf (ngettext ("%s and %zu more", "%s and %zu more", n_items - MOST_LISTED),
                          list->str, n_items - MOST_LISTED);
}

char *
ik_text_to_file_name (const char *wanted)
{
  GString *name = g_string_new (NULL);

  for (const char *at = wanted; *at != '\0' && name->len < LONGEST_FILE_NAME_BYTES;
       at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean forbidden = c < ' ' || (c < 0x7F && strchr ("/\\:*?\"<>|", (int) c) != NULL)
                           || (c == '.' && name->len == 0);

      g_string_append_unichar (name, forbidden ? '_' : c);
    }
  if (g_regex_match_simple ("^((con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?)?$", name->str,
                            G_REGEX_CASELESS, 0))
    g_string_prepend_c (name, '_');
  return g_string_free (name, FALSE);
}

char *
ik_text_make_unique (const char *wanted, GHashTable *taken)
{
  char *name = g_strdup (wanted);

  for (size_t copy = 2; !g_hash_table_add (taken, g_utf8_casefold (name, -1)); copy++)
    {
      g_free (name);
      name = g_strdup_printf ("%s (%zu)", wanted, copy);
    }
  return name;
}

char *
ik_format_fixed (double value, int decimals)
{
  /* printf's flag for grouping is not portable, and does nothing in the C locale. */
  const struct lconv *locale = localeconv ();
  gboolean plain_locale = *locale->thousands_sep == '\0';
  g_autofree char *separator = g_locale_to_utf8 (
      plain_locale ? (*locale->decimal_point == '.' ? "," : "") : locale->thousands_sep, -1, NULL,
      NULL, NULL);
  GString *text = g_string_new (NULL);

  if (!isfinite (value))
    {
      g_string_append (text, isnan (value) ? "–" : value > 0 ? "∞" : "−∞");
      return g_string_free (text, FALSE);
    }
  g_string_printf (text, "%.*f", decimals, fabs (value));
  for (gssize at = (gssize) strspn (text->str, "0123456789") - 3; at > 0 && separator != NULL;
       at -= 3)
    g_string_insert (text, at, separator);
  if (value < 0 && strpbrk (text->str, "123456789") != NULL)
    g_string_prepend (text, "−");
  return g_string_free (text, FALSE);
}

char *
ik_format_number (double value)
{
  double decimals = value != 0 && isfinite (value) ? 2 - floor (log10 (fabs (value))) : 0;

  return ik_format_fixed (value, (int) CLAMP (decimals, 0, 4));
}
