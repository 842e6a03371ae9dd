#include "config.h"

#include "measures/ik-rules.h"

IkRules *
ik_rules_new (IkIntervalEnd interval_end, const char *sentence_ends, const char *abbreviations)
{
  g_autofree char *lowered = g_utf8_strdown (abbreviations != NULL ? abbreviations : "", -1);
  g_auto (GStrv) words = g_strsplit_set (lowered, " ,;.\t\n", -1);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  IkRules *self = g_new (IkRules, 1);

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      g_strv_builder_add (kept, *word);
  *self =
      (IkRules){ interval_end, g_strconcat ("", sentence_ends, NULL), g_strv_builder_end (kept) };
  return self;
}

IkRules *
ik_rules_new_usual (IkIntervalEnd interval_end)
{
  return ik_rules_new (interval_end, IK_USUAL_SENTENCE_ENDS, IK_USUAL_ABBREVIATIONS);
}

void
ik_rules_free (IkRules *self)
{
  g_free (self->sentence_ends);
  g_strfreev (self->abbreviations);
  g_free (self);
}
