#pragma once

#include "measures/ik-alignment.h"
#include "measures/ik-typing.h"

/* One component of a copy task, or a whole session that has a target. */
typedef struct
{
  const char *title;       /* the session's; "" if it has none */
  size_t n_typed, n_right; /* characters, with those that were deleted later */
  size_t length, n_errors; /* of the text that it ended with */
  size_t n_before;         /* what it had typed before a crop's start */
  double duration_ms;      /* from its first character to its last */
  gboolean resembles;      /* its target; otherwise its intervals have no places */
} IkCopy;

/* A session, aligned with its targets. */
typedef struct
{
  GArray *copies;  /* of IkCopy: those in which something was typed */
  IkPlace *places; /* per interval of the typing; a repetition of 0 is none */
} IkCopying;

/* @target serves wherever the log names none, and may be NULL. Returns NULL without any. */
IkCopying *ik_copying_new (const IkSession *session, IkScope scope, const IkTyping *typing,
                           const char *target);
void ik_copying_free (IkCopying *self);

/* The characters that stayed, less the first, per minute; NaN without a duration. */
double ik_copy_get_speed (const IkCopy *self);
