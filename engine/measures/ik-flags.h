#pragma once

#include "measures/ik-replay.h"

/* What a researcher should look at before trusting a session. */
typedef enum
{
  IK_FLAG_PASTE,        /* the amount is in characters, or 0 if the log does not say */
  IK_FLAG_CLOCK_JUMP,   /* in ms, negative if backwards */
  IK_FLAG_STUCK_KEY,    /* in ms */
  IK_FLAG_OTHER_WINDOW, /* in presses */
  IK_FLAG_TEXT_DIFFERS, /* from the logger's own; how many characters longer ours is */
  IK_FLAG_DAMAGE,       /* in rows */
  IK_N_FLAG_KINDS
} IkFlagKind;

typedef struct
{
  IkFlagKind kind;
  size_t event;
  double time_ms; /* since the first key */
  double amount;
} IkFlag;

/* Watches the events of one session in order. Set the first three members, and zero the rest. */
typedef struct
{
  const IkSession *session;
  guint main_window;
  GArray *flags;
  const IkEvent *last_key, *last_press;
  gboolean is_elsewhere;
} IkFlagWatch;

void ik_flag_watch_see (IkFlagWatch *self, size_t index, double time_ms, IkChange change);
/* After the last event, with the rebuilt text. */
void ik_flag_watch_finish (IkFlagWatch *self, double time_ms, const char *text);

/* Whether the clock, and not the writer, put this much time between two keys. */
gboolean ik_gap_is_clock_jump (double gap_ms);

/* As tables spell it: clock-jump. */
const char *ik_flag_kind_get_name (IkFlagKind kind);
char *ik_flag_describe (const IkFlag *flag);
/* As in “2 pastes”. */
char *ik_flag_kind_count (IkFlagKind kind, size_t n);
