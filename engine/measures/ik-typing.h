#pragma once

#include "measures/ik-flags.h"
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
  IK_CAUSE_DAMAGE = 1 << 7, /* a lost row, or a jump of the clock */
  IK_ALL_CAUSES = (1 << 8) - 1,
} IkCauses;

typedef struct
{
  double start_ms; /* since the session's first key */
  double duration_ms;
  guint32 event; /* the character that it leads to */
  IkLocation location : 4;
  IkCauses causes : 11;
  guint opens_sequence : 1; /* it is the first of its session or component, or has a change of
                               window */
  guint repetition : 16;    /* the line of a copy task's component, from 1; otherwise 0 */
} IkInterval;

/* What a session comes to, within a scope. */
typedef struct
{
  size_t n_key_events, n_presses;
  size_t n_presses_elsewhere;       /* outside the main window */
  double first_key_ms, last_key_ms; /* on the log's own clock; NaN without keys */
  double duration_ms;               /* from the one to the other, but for steps back */
  gboolean follows_caret, has_releases;
  char *text; /* as it stood at the scope's end */
  /* Of IkInterval: one before each character press of the main window, but the first of the session
   * or of a component. */
  GArray *intervals;
  GArray *flags; /* of IkFlag */
} IkTyping;

/* All of it, in the window where most was typed. */
IkScope ik_session_get_whole_scope (const IkSession *session);
gboolean ik_scope_is_cropped (IkScope scope);

IkTyping *ik_typing_new (const IkSession *session, const IkRules *rules, IkScope scope);
void ik_typing_free (IkTyping *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTyping, ik_typing_free)

/* An event up to a scope's end, once the replay has applied it. */
typedef struct
{
  size_t event;
  double clock_ms;
  gboolean counts;         /* it is in the scope */
  gboolean is_last_before; /* that */
  const IkReplay *replay;
  IkChange change;
  IkLocation location; /* of a character that counts */
  double lead_ms;      /* by which its interval ended before it; otherwise 0 */
} IkTypingStep;

typedef void (*IkTypingWatch) (const IkTypingStep *step, void *data);

IkTyping *ik_typing_new_watched (const IkSession *session, const IkRules *rules, IkScope scope,
                                 IkTypingWatch watch, void *data);

/* As tables spell them: deletion+click. Empty for none. */
char *ik_causes_to_string (IkCauses causes);
