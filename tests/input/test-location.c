#include "config.h"

#include "measures/ik-location.h"

/* Each case is the text left of the caret, and then the character typed. */
static void
assert_located (IkLocation expected, const char *const *cases)
{
  for (; *cases != NULL; cases++)
    {
      glong n;
      g_autofree gunichar *text = g_utf8_to_ucs4_fast (*cases, -1, &n);
      g_autoptr (IkRules) rules = ik_rules_new_usual (IK_END_AT_SHIFT);
      IkLocation found = ik_locate (rules, text, n - 1, text[n - 1]);

      if (found != expected)
        g_test_fail_printf ("“%s” is %s, not %s", *cases, ik_location_get_name (found),
                            ik_location_get_name (expected));
    }
}

#define ASSERT_LOCATED(expected, ...)                                                              \
  assert_located (IK_LOCATION_##expected, (const char *[]){ __VA_ARGS__, NULL })

static void
test_words_hold_apostrophes_and_hyphens (void)
{
  ASSERT_LOCATED (WITHIN_WORD, "ab", "a1", "19", "don't", "l’e", "well-k");
  ASSERT_LOCATED (AFTER_WORD, "a ", "a,", "a.", "7\n", "don'", "well-");
  ASSERT_LOCATED (OTHER, "a", "a 'b", "a -b", "a--b", "a, ", "a  ", "a (", "a,b");
}

static void
test_every_script_has_words_and_sentences (void)
{
  ASSERT_LOCATED (WITHIN_WORD, "rä", "çà", "e\u0301t", "e\u0301", "λό", "сл");
  ASSERT_LOCATED (BEFORE_WORD, "déjà é", "ο λ", "это с", "a\u00A0b");
  ASSERT_LOCATED (BEFORE_SENTENCE, "été. É", "τέλος. Α", "τι\u037E Α", "конец. Н");
  ASSERT_LOCATED (AFTER_WORD, "é ", "ς.", "я»");
}

static void
test_sentences_end_through_closing_quotes (void)
{
  ASSERT_LOCATED (BEFORE_SENTENCE, "end. A", "end. a", "end!  A", "end? 4", "end.\" A", "end.”) A",
                  "end... A", "fin ! A", "τι; Α", "τι\u037E Α", "لا؟ ن", "है। क");
  ASSERT_LOCATED (BEFORE_WORD, "one, t", "one: T", "one\" t", "one; t");
  ASSERT_LOCATED (BEFORE_PARAGRAPH, "end.\nA", "end\n\na", "end.\n\tA", "end. \n  A");
}

static void
test_abbreviations_end_no_sentence (void)
{
  ASSERT_LOCATED (BEFORE_WORD, "Dr. W", "see Mrs. B", "us vs. t", "e.g. a", "the U.S. a", "J. S",
                  "by (J. S", "by А. П", "cats etc. a");
  ASSERT_LOCATED (BEFORE_SENTENCE, "cats etc. A", "so do I. A", "I don't. A", "items. A",
                  "het is vol. D");
}

static void
test_decimals_end_no_sentence (void)
{
  ASSERT_LOCATED (OTHER, "3.1", "3,1");
  ASSERT_LOCATED (BEFORE_WORD, "3. 1", "3.14 i");
  ASSERT_LOCATED (BEFORE_SENTENCE, "in 2018. T", "is 3.14. T");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/location/words-hold-apostrophes-and-hyphens",
                   test_words_hold_apostrophes_and_hyphens);
  g_test_add_func ("/location/every-script-has-words-and-sentences",
                   test_every_script_has_words_and_sentences);
  g_test_add_func ("/location/sentences-end-through-closing-quotes",
                   test_sentences_end_through_closing_quotes);
  g_test_add_func ("/location/abbreviations-end-no-sentence", test_abbreviations_end_no_sentence);
  g_test_add_func ("/location/decimals-end-no-sentence", test_decimals_end_no_sentence);
  return g_test_run ();
}
