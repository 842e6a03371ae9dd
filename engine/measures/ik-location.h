#pragma once

#include "measures/ik-rules.h"

typedef enum
{
  IK_LOCATION_WITHIN_WORD,
  IK_LOCATION_BEFORE_WORD,
  IK_LOCATION_BEFORE_SENTENCE,
  IK_LOCATION_BEFORE_PARAGRAPH,
  IK_LOCATION_AFTER_WORD,
  IK_LOCATION_OTHER,
  IK_N_LOCATIONS
} IkLocation;

/* As tables spell it: within-word. */
const char *ik_location_get_name (IkLocation location);

/* Where @typed falls, given the @n_left characters left of the caret. */
IkLocation ik_locate (const IkRules *rules, const gunichar *left, size_t n_left, gunichar typed);
