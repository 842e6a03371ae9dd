#pragma once

#include "logs/ik-session.h"
#include "measures/ik-location.h"

/* What else happened during an interval. It is clean if nothing did. */
typedef enum
{
  IK_CAUSE_DELETION = 1 << 0,
  IK_CAUSE_NAVIGATION = 1 << 1,
  IK_CAUSE_CLICK = 1 << 2,
  IK_CAUSE_PASTE = 1 << 3,
  IK_CAUSE_REPEAT = 1 << 4,
  IK_CAUSE_WINDOW = 1 << 5,
  IK_CAUSE_OTHER_KEY = 1 << 6,
} IkCauses;

/* Which key-down ends an interval. */
typedef enum
{
  IK_END_AT_SHIFT,     /* the Shift, AltGr or dead key that leads to the next character */
  IK_END_AT_CAPS_LOCK, /* those, or Caps Lock */
  IK_END_AT_CHARACTER,
} IkIntervalEnd;

typedef struct
{
  double start_ms; /* since the session's first key */
  double duration_ms;
  IkLocation location;
  IkCauses causes;
} IkInterval;

/* What a session comes to. */
typedef struct
{
  size_t n_key_events, n_presses;
  size_t n_presses_elsewhere; /* outside the main window */
  double duration_ms;         /* from the first key to the last */
  gboolean follows_caret;
  char *text;
  GArray *intervals; /* of IkInterval: one before each character press of the main window but the
                        first */
} IkTyping;

IkTyping *ik_typing_new (const IkSession *session, IkIntervalEnd interval_end);
void ik_typing_free (IkTyping *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTyping, ik_typing_free)

/* As tables spell them: deletion+click. Empty for none. */
char *ik_causes_to_string (IkCauses causes);
