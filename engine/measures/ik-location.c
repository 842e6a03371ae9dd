#include "config.h"

#include "measures/ik-location.h"

/* These end a sentence as often as not, and a capital tells. */
static const char *const list_endings[] = { "etc", "enz", "usw", "osv", NULL };

const char *
ik_location_get_name (IkLocation location)
{
  static const char *const names[IK_N_LOCATIONS] = { "within-word",     "before-word",
                                                     "before-sentence", "before-paragraph",
                                                     "after-word",      "other" };

  return names[location];
}

static gboolean
is_word_character (gunichar c)
{
  return g_unichar_isalnum (c) || g_unichar_ismark (c);
}

static gboolean
is_one_of (gunichar c, const char *set)
{
  return c != 0 && g_utf8_strchr (set, -1, c) != NULL;
}

/* Whether the full stop after the @n characters of @text belongs to the word before it. Initials
 * and forms like e.g. are known by their shape. */
static gboolean
stop_is_internal (const IkRules *rules, const gunichar *text, size_t n, gunichar typed)
{
  size_t start = n;
  g_autofree char *word = NULL;
  g_autofree char *lowered = NULL;

  if (n > 0 && g_unichar_isdigit (text[n - 1]))
    return g_unichar_isdigit (typed);
  while (start > 0 && is_word_character (text[start - 1]))
    start--;
  if (n - start == 1)
    {
      gunichar before = start > 0 ? text[start - 1] : ' ';

      return before == '.'
             || ((g_unichar_isspace (before) || is_one_of (before, "(["))
                 && g_unichar_isupper (text[start]) && text[start] != 'I');
    }
  word = g_ucs4_to_utf8 (text + start, (glong) (n - start), NULL, NULL, NULL);
  lowered = g_utf8_strdown (word, -1);
  return g_strv_contains ((const char *const *) rules->abbreviations, lowered)
         || (g_strv_contains (list_endings, lowered) && !g_unichar_isupper (typed));
}

/* The last of the @n characters of @text as a Latin mark. Greek asks with a semicolon. */
static gunichar
get_latin_mark (const gunichar *text, size_t n)
{
  gunichar mark = text[n - 1];

  if (mark == 0x37E || mark == 0x61F
      || (mark == ';' && n > 1 && g_unichar_get_script (text[n - 2]) == G_UNICODE_SCRIPT_GREEK))
    return '?';
  return mark == 0x964 ? '.' : mark;
}

static IkLocation
locate_after_space (const IkRules *rules, const gunichar *left, size_t n, gunichar typed)
{
  for (; n > 0 && g_unichar_isspace (left[n - 1]); n--)
    if (left[n - 1] == '\n')
      return IK_LOCATION_BEFORE_PARAGRAPH;
  while (n > 0 && is_one_of (left[n - 1], "\"'”’“‘»«›)]}"))
    n--;
  if (n > 0
      && (is_one_of (left[n - 1], rules->sentence_ends)
          || is_one_of (get_latin_mark (left, n), rules->sentence_ends))
      && (left[n - 1] != '.' || !stop_is_internal (rules, left, n - 1, typed)))
    return IK_LOCATION_BEFORE_SENTENCE;
  return IK_LOCATION_BEFORE_WORD;
}

IkLocation
ik_locate (const IkRules *rules, const gunichar *left, size_t n_left, gunichar typed)
{
  gunichar last = n_left > 0 ? left[n_left - 1] : 0;

  if (!is_word_character (typed))
    return is_word_character (last) && (g_unichar_isspace (typed) || g_unichar_ispunct (typed))
               ? IK_LOCATION_AFTER_WORD
               : IK_LOCATION_OTHER;
  if (is_word_character (last)
      || (is_one_of (last, "'’-‐‑") && n_left > 1 && is_word_character (left[n_left - 2])))
    return IK_LOCATION_WITHIN_WORD;
  return g_unichar_isspace (last) ? locate_after_space (rules, left, n_left, typed)
                                  : IK_LOCATION_OTHER;
}
