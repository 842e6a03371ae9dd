#pragma once

#include "logs/ik-log-reading.h"

/* Google Docs reports its edits in batches, a moment after the keys that made them. This gives each
 * edit to its keys, which so get their caret. What no key explains stays an edit of its own. */
typedef struct _IkDocsEdits IkDocsEdits;

/* Borrows @session, to which the caller adds the keys as they come. */
IkDocsEdits *ik_docs_edits_new (IkLogReading *reading, IkSession *session);
/* Puts the edits without keys in their places among the events. */
void ik_docs_edits_finish (IkDocsEdits *self);

/* Positions count from 0. */
void ik_docs_edits_insert (IkDocsEdits *self, double time_ms, gint32 position, const char *text);
void ik_docs_edits_delete (IkDocsEdits *self, double time_ms, gint32 start, gint32 end);
