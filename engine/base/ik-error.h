#pragma once

#include <glib.h>

#define IK_ERROR (ik_error_quark ())

typedef enum
{
  IK_ERROR_FORMAT,    /* a file is damaged, or is of no kind that we read */
  IK_ERROR_CUT_SHORT, /* a file is sound as far as it goes */
  IK_ERROR_LIMIT,     /* input lies past a stated limit */
  IK_ERROR_SETTING,   /* a setting has no such value, or names a missing column */
  IK_ERROR_DATA,      /* the data cannot support the analysis */

  /* Questions that the data leave open. A setting answers each: see IkSetting.answers. */
  IK_ERROR_ASK_ENCODING,
  IK_ERROR_ASK_DECIMAL,
  IK_ERROR_ASK_UNIT,
  IK_ERROR_ASK_LETTER_CASE,
  IK_ERROR_ASK_INTERVAL,
  IK_ERROR_ASK_TIME_COLUMN,
  IK_ERROR_ASK_KEY_COLUMN,
  IK_ERROR_ASK_ROWS,
} IkError;

GQuark ik_error_quark (void);

/* Sets @error and returns FALSE, so that a check and its message take one statement. */
gboolean ik_fail (GError **error, IkError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
