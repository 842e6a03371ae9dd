#pragma once

#include <glib.h>

/* Which key-down ends an interval. */
typedef enum
{
  IK_END_AT_SHIFT,     /* the Shift, AltGr or dead key that leads to the next character */
  IK_END_AT_CAPS_LOCK, /* those, or Caps Lock */
  IK_END_AT_CHARACTER,
} IkIntervalEnd;

#define IK_USUAL_SENTENCE_ENDS ".!?…"
/* Of English, Dutch, German, French, Spanish and the Nordic languages; none is also a word that
 * commonly ends a sentence. */
#define IK_USUAL_ABBREVIATIONS                                                                     \
  "mr mrs ms dr prof st jr sr vs cf approx ca pp nr dhr mevr bijv bv blz bzw vgl ggf evtl mme "    \
  "mlle sra dvs eks jf"

/* What is left to the researcher in defining intervals and their locations. Immutable. */
typedef struct
{
  IkIntervalEnd interval_end;
  char *sentence_ends;
  GStrv abbreviations; /* in small letters, without their stops */
} IkRules;

/* @abbreviations are separated by spaces, commas or stops. NULL is none. */
IkRules *ik_rules_new (IkIntervalEnd interval_end, const char *sentence_ends,
                       const char *abbreviations);
IkRules *ik_rules_new_usual (IkIntervalEnd interval_end);
void ik_rules_free (IkRules *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkRules, ik_rules_free)

/* The part of a session that counts. */
typedef struct
{
  double from_ms, to_ms; /* since its first key */
  guint window;          /* the main one */
} IkScope;
