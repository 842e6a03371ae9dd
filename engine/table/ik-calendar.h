#pragma once

#include <glib.h>

#define IK_SECONDS_PER_DAY 86400.0
#define IK_MOMENT_SIZE 40

/* What a file says that a number of seconds is. */
typedef enum
{
  IK_MOMENT_NONE = 0,
  IK_MOMENT_DATE = 1 << 0,
  IK_MOMENT_TIME = 1 << 1, /* alone, a time of day or a duration */
} IkMoment;

/* Days on which counts of seconds start, as GDate numbers them. */
typedef enum
{
  IK_EPOCH_SPSS = 577735,       /* 1582-10-14 */
  IK_EPOCH_EXCEL = 693594,      /* 1899-12-30 */
  IK_EPOCH_EXCEL_1904 = 695056, /* 1904-01-01 */
} IkEpoch;

/* ISO 8601, to the millisecond: 2024-03-01, 2024-03-01T09:30:00 or 09:30:00.250, where the hours of
 * a duration may pass 24. A date keeps a time that is not midnight. NULL outside the years 1 to
 * 9999. */
const char *ik_moment_spell (double seconds, IkMoment kind, IkEpoch epoch,
                             char buffer[IK_MOMENT_SIZE]);
