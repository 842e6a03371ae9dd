#pragma once

#include "logs/ik-session.h"

/* What a reader works out from the order of the keys, where its format does not say. */

typedef enum
{
  IK_REPEATS_FLAGGED,    /* the reader has marked them */
  IK_REPEATS_UNRELEASED, /* a further down of a key that has not been released */
  IK_REPEATS_ADJACENT,   /* the same, with no other key between: for names that Shift can change */
} IkRepeats;

/* Gives each IK_EVENT_RELEASE to the latest down of its key, and removes it. */
void ik_session_pair_releases (IkSession *self, IkRepeats repeats);

/* For logs with a row per press. Those without any release have no repeats. */
void ik_session_find_repeats (IkSession *self);

/* Marks the keys that came while a modifier was down, and gives them its effect. */
void ik_session_find_held_keys (IkSession *self);
