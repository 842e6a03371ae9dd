#pragma once

#include "prepare/ik-step.h"

/* The columns in which the step “parts” gives each interval the bounds of its part, in ms from the
 * session's first key. A part includes its start and not its end, and without an end it runs on. */
#define IK_PART_START_COLUMN "part_start_ms"
#define IK_PART_END_COLUMN "part_end_ms"

typedef enum
{
  IK_PART_TIMES_AUTO,
  IK_PART_TIMES_SECONDS, /* these three count from the first key */
  IK_PART_TIMES_MS,
  IK_PART_TIMES_MINUTES,
  IK_PART_TIMES_LOG, /* ms on the log's own clock */
  IK_PART_TIMES_CLOCK,
} IkPartTimes;

extern const IkChoice ik_part_time_choices[];

/* A row of the table of parts, in one of the sessions that it names. */
typedef struct
{
  guint32 row;
  gint32 session;       /* its code in the column of sessions */
  const IkSession *log; /* NULL if the data lack the logs */
  double typed_ms;      /* when the session's last interval starts */
  double from_ms, to_ms;
} IkPart;

/* Gives @parts their bounds from the step's columns of times, and says in the report how those were
 * read. An end that the table lacks is NaN. */
gboolean ik_parts_place (GArray *parts, const IkStepInput *input, GError **error);
