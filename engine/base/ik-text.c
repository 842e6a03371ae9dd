#include "config.h"

#include "base/ik-text.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#include "base/ik-error.h"

#define MOST_LISTED 8
#define LONGEST_LISTED 40
#define LONGEST_FILE_NAME_BYTES 180

size_t
ik_text_find_line (const char *text, size_t offset)
{
  size_t line = 1;
  char previous = '\0';

  for (size_t i = 0; i < offset; i++)
    {
      line += text[i] == '\r' || (text[i] == '\n' && previous != '\r');
      /* In UTF-16 a NUL stands between the two halves of a line ending. */
      if (text[i] != '\0')
        previous = text[i];
    }
  return line;
}

GBytes *
ik_text_decode (GBytes *bytes, const char *encoding, gboolean may_be_cut, GError **error)
{
  size_t size, n_read = 0, n_written = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  size_t mark = size >= 3 && memcmp (data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;

  if (mark > 0)
    encoding = "utf-8";
  else if (size >= 2 && (memcmp (data, "\xFF\xFE", 2) == 0 || memcmp (data, "\xFE\xFF", 2) == 0))
    encoding = "utf-16";
  data = size > 0 ? data + mark : "";
  /* A copy of a large log would double the memory that it takes. */
  if (size > 0 && g_str_equal (encoding, "utf-8") && g_utf8_validate_len (data, size - mark, NULL))
    return g_bytes_new_from_bytes (bytes, mark, size - mark);
  text = g_convert (data, (gssize) (size - mark), "utf-8", encoding, &n_read, &n_written, &failure);
  if (text != NULL && (may_be_cut || n_read == size - mark))
    return g_bytes_new_take (g_steal_pointer (&text), n_written);

  if (text != NULL)
    ik_fail (error, IK_ERROR_ASK_ENCODING,
             _ ("The file ends inside a character on line %zu. Copy it again if it was cut short, "
                "or choose the encoding that it was saved in, if that is not %s."),
             ik_text_find_line (data, n_read), encoding);
  else if (g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    ik_fail (error, IK_ERROR_SETTING,
             _ ("There is no encoding “%s”. Choose one such as utf-8 or windows-1252."), encoding);
  else
    ik_fail (error, IK_ERROR_ASK_ENCODING,
             _ ("Line %zu is not text in the encoding %s. Choose the encoding that the file was "
                "saved in; Excel in Western Europe uses windows-1252."),
             ik_text_find_line (data, n_read), encoding);
  return NULL;
}

char *
ik_text_compose (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *composed = g_string_new (valid);
  g_autofree char *spaced = NULL;

  g_string_replace (composed, "\u00A0", " ", 0);
  spaced = g_string_free (composed, FALSE);
  return g_utf8_normalize (spaced, -1, G_NORMALIZE_NFC);
}

static char *
fold (const char *text)
{
  g_autofree char *composed = ik_text_compose (text);

  return g_utf8_casefold (composed, -1);
}

gboolean
ik_text_equal_folded (const char *a, const char *b)
{
  g_autofree char *folded_a = fold (a);
  g_autofree char *folded_b = fold (b);

  return g_str_equal (folded_a, folded_b);
}

char *
ik_text_shorten (const char *text, size_t n_most)
{
  const char *end = text;

  for (size_t i = 0; i < n_most && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return g_strdelimit (
      g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : ""), "\n\r\t\v",
      ' ');
}

char *
ik_text_list (const char *const *items, size_t n_items)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t i = 0; i < MIN (n_items, MOST_LISTED); i++)
    {
      g_autofree char *item = g_utf8_make_valid (items[i], -1);
      g_autofree char *shown = ik_text_shorten (item, LONGEST_LISTED);

      g_string_append (list, i > 0 ? ", " : "");
      g_string_append_printf (list, _ ("“%s”"), shown);
    }
  if (n_items <= MOST_LISTED)
    return g_strdup (list->str);
  return g_strdup_printf (ngettext ("%s and %zu more", "%s and %zu more", n_items - MOST_LISTED),
                          list->str, n_items - MOST_LISTED);
}

char *
ik_text_to_file_name (const char *wanted)
{
  g_autofree char *valid = g_utf8_make_valid (wanted, -1);
  GString *name = g_string_new (NULL);

  for (const char *at = valid; *at != '\0' && name->len < LONGEST_FILE_NAME_BYTES;
       at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean forbidden = g_unichar_iscntrl (c)
                           || (c < 0x7F && strchr ("/\\:*?\"<>|", (int) c) != NULL)
                           || (c == '.' && name->len == 0);

      g_string_append_unichar (name, forbidden ? '_' : c);
    }
  /* Windows drops a final dot or space, so that two names could become one. */
  if (g_str_has_suffix (name->str, ".") || g_str_has_suffix (name->str, " "))
    name->str[name->len - 1] = '_';
  if (g_regex_match_simple ("^((con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?)?$", name->str,
                            G_REGEX_CASELESS, 0))
    g_string_prepend_c (name, '_');
  return g_string_free (name, FALSE);
}

char *
ik_text_make_unique (const char *wanted, GHashTable *taken)
{
  char *name = g_strdup (wanted);

  for (size_t copy = 2; !g_hash_table_add (taken, fold (name)); copy++)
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

char
ik_get_decimal_mark (void)
{
  return *localeconv ()->decimal_point == ',' ? ',' : '.';
}

/* Not g_intern_string (), which abandons a table whenever a wide file outgrows it. */
const char *
ik_text_intern (const char *text)
{
  static GMutex mutex;
  static GStringChunk *texts;
  const char *kept;

  g_mutex_lock (&mutex);
  if (texts == NULL)
    texts = g_string_chunk_new (1024);
  kept = g_string_chunk_insert_const (texts, text);
  g_mutex_unlock (&mutex);
  return kept;
}

char *
ik_format_count (size_t n, const char *format)
{
  g_autofree char *number = ik_format_fixed ((double) n, 0);

  return g_strdup_printf (format, number);
}
