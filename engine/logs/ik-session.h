#pragma once

#include <glib.h>

typedef enum
{
  IK_EVENT_KEY,
  IK_EVENT_CLICK,
  IK_EVENT_SCROLL,
  IK_EVENT_FOCUS,     /* text is the window's title */
  IK_EVENT_SELECTION, /* of [position, end) */
  IK_EVENT_EDIT,      /* text replaces [position, end): a paste, a cut or a correction */
} IkEventType;

typedef enum
{
  IK_KEY_CHARACTER, /* spaces, tabs and line breaks too */
  IK_KEY_DEAD,
  IK_KEY_SHIFT,
  IK_KEY_CAPS_LOCK,
  IK_KEY_MODIFIER, /* Ctrl, Alt, AltGr and the system key */
  IK_KEY_BACKSPACE,
  IK_KEY_DELETE,
  IK_KEY_NAVIGATION,
  IK_KEY_PASTE,
  IK_KEY_OTHER, /* other shortcuts, function keys */
} IkKeyRole;

/* What every log format is read into. Times are in ms on the log's own clock. */
typedef struct
{
  IkEventType type;
  IkKeyRole role;
  double time_ms;
  double release_ms; /* NaN if there is none */
  const char *key;   /* the logger's name for it */
  const char *text;  /* never NULL */

  /* In characters from the document's start, before the event; -1 if the log does not say. */
  gint32 position, end, document_length;

  guint repeat : 1;
  guint applied : 1; /* the key itself changed the document at position */
  guint with_shift : 1;
  guint with_control : 1;
  guint with_alt : 1;
} IkEvent;

/* One writer's one sitting. Read-only once its reader has finished it. */
typedef struct
{
  const char *format;
  const char *writer;   /* NULL if the log names none */
  const char *document; /* part of the title of the logged document's window, or NULL */
  GArray *events;       /* of IkEvent */
  size_t n_unknown_events;
  gboolean has_own_editor; /* the logger was the editor, so no edit can have escaped it */
  GStringChunk *strings;   /* owns every string above */
} IkSession;

IkSession *ik_session_new (void);
void ik_session_free (IkSession *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkSession, ik_session_free)

/* Puts the events in order of time. If the keys' own clock runs backwards, only the order of the
 * file can be trusted, and it stays. */
void ik_session_order_events (IkSession *self);

static inline const IkEvent *
ik_session_get_event (const IkSession *self, size_t index)
{
  return &g_array_index (self->events, IkEvent, index);
}
