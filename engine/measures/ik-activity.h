#pragma once

#include "measures/ik-typing.h"

/* What a writer did, action by action. Shift and its like are no actions, and neither is anything
 * that happens in another window. */

typedef enum
{
  IK_ACTION_TYPE,     /* a character */
  IK_ACTION_DELETE,   /* by a key, or a cut */
  IK_ACTION_PASTE,    /* or a replacement */
  IK_ACTION_NAVIGATE, /* by a key, a click or the wheel */
  IK_ACTION_COMMAND,  /* another shortcut, a function key or a menu */
  IK_ACTION_LEAVE,    /* the main window */
  IK_ACTION_RETURN,
  IK_ACTION_END, /* always the last */
} IkActionType;

typedef struct
{
  double time_ms; /* since the first event that counts, without jumps of the clock */
  /* The silence from the action before up to this one, or up to the key that ends its interval. So
   * it is that interval, if that is clean. NaN if it is unknown, or was spent in another window. */
  double pause_ms;
  double since_press_ms; /* of any key; NaN for an auto-repeat, and where it is unknown */
  guint32 event;
  guint32 n_added, n_removed;
  gunichar typed, before; /* a typed character, and the one left of it or 0 */
  IkActionType type : 4;
  IkLocation location : 4; /* of a typed character */
  guint was_away : 1;      /* the time since the action before was spent in another window */
  guint is_distant : 1;    /* it changed the text, with more than white space written after it */
  guint has_moved : 1;     /* its change does not adjoin the one before */
} IkAction;

/* Read-only. It borrows the session. */
typedef struct
{
  const IkSession *session;
  IkTyping *typing;
  IkAction *actions;
  size_t n_actions;
  double duration_ms;
  size_t n_words; /* that the text gained */
  gboolean logs_windows, logs_commands;
} IkActivity;

IkActivity *ik_activity_new (const IkSession *session, const IkRules *rules, IkScope scope);
void ik_activity_free (IkActivity *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkActivity, ik_activity_free)

/* When the time that leads up to an action began. */
static inline double
ik_activity_get_gap_start_ms (const IkActivity *self, size_t index)
{
  return index > 0 ? self->actions[index - 1].time_ms : 0;
}

/* A stretch of time with its end, and its actions from @first up to @end. */
typedef struct
{
  double from_ms, to_ms;
  size_t first, end;
} IkSlice;

/* Slices of equal shares of the time or, without a number, of one length but for the last. */
typedef struct
{
  size_t n;
  double length_ms;
} IkSlicing;

#define IK_UNSLICED ((IkSlicing){ 1 })

/* At least 1. Every action and every ms is in exactly one slice. */
size_t ik_activity_count_slices (const IkActivity *self, IkSlicing slicing);
IkSlice ik_activity_get_slice (const IkActivity *self, IkSlicing slicing, size_t index);

typedef enum
{
  IK_BURST_P, /* ended by a pause, by leaving the window, or by the end */
  IK_BURST_R, /* ended sooner, by any other action or a jump of the caret */
  IK_N_BURST_TYPES
} IkBurstType;

/* Characters typed in a row: the actions from @first up to @end. */
typedef struct
{
  size_t first, end;
  IkBurstType type;
} IkBurst;

/* Finds the first burst whose last action is at or after @from and before @end. */
gboolean ik_activity_find_burst (const IkActivity *self, double threshold_ms, size_t from,
                                 size_t end, IkBurst *burst);
