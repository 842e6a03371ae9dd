#include "config.h"

#include "logs/ik-idfx-caret.h"

static gboolean
has_caret (const IkEvent *event)
{
  return event->type == IK_EVENT_KEY && event->position >= 0 && event->document_length >= 0;
}

/* Copies of web logs pass for Inputlog's own. A Backspace after a character tells them apart: its
 * caret is then one further on, or else one further back. */
static IkCaretMoment
find_moment (const IkSession *session)
{
  gint64 n_after = 0;

  for (size_t i = 1; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i), *previous = event - 1;

      if (has_caret (event) && has_caret (previous) && event->role == IK_KEY_BACKSPACE
          && previous->role == IK_KEY_CHARACTER)
        n_after += (event->position == previous->position - 1
                    && event->document_length == previous->document_length - 1)
                   - (event->position == previous->position + 1);
    }
  return n_after > 0 ? IK_CARET_AFTER : IK_CARET_BEFORE;
}

/* Without such a mark, the caret can stand at the document's length. */
static gboolean
counts_closing_mark (const IkSession *session)
{
  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);

      if (has_caret (event) && event->position == event->document_length)
        return FALSE;
    }
  return TRUE;
}

static void
take_back (IkEvent *event)
{
  gint32 growth = (gint32) g_utf8_strlen (event->text, -1)
                  - (event->role == IK_KEY_BACKSPACE || event->role == IK_KEY_DELETE);

  event->position -= event->role != IK_KEY_DELETE ? growth : 0;
  event->document_length -= growth;
}

void
ik_idfx_settle_caret (IkSession *session, IkCaretMoment moment)
{
  gboolean has_mark;

  moment = moment == IK_CARET_UNSTATED ? find_moment (session) : moment;
  has_mark = moment == IK_CARET_BEFORE || counts_closing_mark (session);
  for (size_t i = 0; i < session->events->len; i++)
    {
      IkEvent *event = ik_session_get_event (session, i);

      if (has_caret (event) && event->applied
          && (moment == IK_CARET_AFTER || (moment == IK_CARET_AT_RELEASE && event->release_ms > 0)))
        take_back (event);
      event->position = MAX (event->position, -1);
      event->document_length = MAX (event->document_length - has_mark, -1);
    }
}
