#pragma once

#include "logs/ik-log-reading.h"

/* Follows a web page's text box through the browser's events, and gives each change of its text to
 * the key that made it. Positions are -1 where the log has none. */
typedef struct
{
  IkLogReading *reading;
  IkSession *session;
  gint32 start, end; /* the selection, as last seen */
  gssize last_key;   /* among the events, or -1 */
  gssize waiting;    /* an edit that came before its key, as Safari's do; or -1 */
  gint32 composition_start;
  const char *composition; /* what an input method has put there so far */
} IkTextBox;

IkTextBox ik_text_box_make (IkLogReading *reading, IkSession *session);

/* Call after each event of the browser's, with the selection that it reports. */
void ik_text_box_select (IkTextBox *self, gint32 start, gint32 end);

/* Adds a key-down. */
void ik_text_box_press (IkTextBox *self, IkEvent key);

/* Adds an input event of the browser's @kind, such as insertText, after which the selection ends
 * at @caret. FALSE if that kind does not tell what changed. */
gboolean ik_text_box_input (IkTextBox *self, double time_ms, const char *kind, const char *text,
                            gint32 caret);
