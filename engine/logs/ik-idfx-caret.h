#pragma once

#include "logs/ik-session.h"

/* When a logger reads the caret and the document's length. */
typedef enum
{
  IK_CARET_UNSTATED, /* the keys show which of the next two it is */
  IK_CARET_BEFORE,
  IK_CARET_AFTER,
  IK_CARET_AT_RELEASE, /* after the key, or before it if it has no release */
} IkCaretMoment;

/* Makes the positions and lengths of the keys those from before them, without the closing
 * paragraph mark that Word counts. */
void ik_idfx_settle_caret (IkSession *session, IkCaretMoment moment);
