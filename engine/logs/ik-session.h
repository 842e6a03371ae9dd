#pragma once

#include <glib.h>

/* Project files hold the values of the next three enumerations, so add only at their ends. */
typedef enum
{
  IK_EVENT_KEY,
  IK_EVENT_CLICK,
  IK_EVENT_SCROLL,
  IK_EVENT_FOCUS,     /* a reader gives the window's title as its text */
  IK_EVENT_SELECTION, /* of [position, end) */
  IK_EVENT_EDIT,      /* text replaces [position, end): a paste, a cut or a correction */
  IK_EVENT_COMPONENT, /* a copy task's next part begins: text is its title, and key its target */
  IK_EVENT_DAMAGE,    /* stands for a row that could not be read */
  IK_EVENT_RELEASE,   /* of key; only until ik_session_pair_releases () */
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

typedef enum
{
  IK_LOG_HAS_OWN_EDITOR = 1 << 0, /* the logger was the editor, so no edit can have escaped it */
  IK_LOG_COUNTS_UTF16 = 1 << 1,   /* in its positions an emoji is two characters */
  IK_LOG_LACKS_SHIFT_SIDE = 1 << 2,
  IK_LOG_MASKS_LETTERS = 1 << 3,
} IkLogTraits;

#define IK_LATEST_TIME_MS 1e15
#define IK_LONGEST_DOCUMENT 5000000
#define IK_MOST_WINDOWS 65535
/* Stands for a character that was there before logging began. */
#define IK_UNKNOWN_CHARACTER 0xFFFC

/* What every log format is read into. Times are in ms on the log's own clock. */
typedef struct
{
  double time_ms;
  double release_ms; /* NaN if there is none; of a run of auto-repeats, the last has it */
  const char *key;   /* the logger's name for it */
  const char *text;  /* never NULL */
  /* In characters from the document's start, before the event; -1 if the log does not say. A key
   * with an end acts on [position, end), and one without at position. An edit without an end
   * replaces the word at position. */
  gint32 position, end, document_length;
  IkEventType type : 4;
  IkKeyRole role : 4;
  guint repeat : 1;
  guint applied : 1; /* the key itself changed the document */
  guint with_shift : 1;
  guint with_control : 1;
  guint with_alt : 1;
  guint is_unshifted : 1; /* the log names only the key, so Shift has yet to act on text */
  guint window : 16;      /* that has the focus afterwards; 0 is the logged document's */
} IkEvent;

typedef struct
{
  const char *name, *value;
} IkHeaderField;

/* One writer's one sitting. Read-only once its reader has finished it. */
typedef struct
{
  const char *format;
  const char *name;       /* NULL if the log gives it none */
  const char *writer;     /* the same */
  const char *document;   /* the logged one's name; "" for any in Word; or NULL */
  const char *final_text; /* as the logger recorded it, or NULL */
  IkLogTraits traits;
  double unix_offset_ms; /* added to its times, gives Unix time; 0 if the header does not say */
  GArray *fields;        /* of IkHeaderField: what the header or questionnaire says of the writer */
  GArray *events;        /* of IkEvent */
  GPtrArray *windows;    /* their titles; NULL where unknown */
  guint usual_window;    /* where most characters were typed */
  int kept_window;       /* from a project, the only window whose keys are known; otherwise -1 */
  GStringChunk *strings;
} IkSession;

IkSession *ik_session_new (const char *format, IkLogTraits traits);
void ik_session_free (IkSession *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkSession, ik_session_free)

/* A copy that lives as long as the session; equal texts get the same one. */
const char *ik_session_keep (IkSession *self, const char *text);
/* The same without outer white space; NULL if nothing is left, or it is R's NA. */
const char *ik_session_keep_label (IkSession *self, const char *text);
/* Takes the participant as the writer, and passes over what is empty or is a path. */
void ik_session_add_field (IkSession *self, const char *name, const char *value);

/* Appends an event that says nothing yet but this. The pointer holds until the next is added. */
IkEvent *ik_session_add (IkSession *self, IkEventType type, double time_ms);
void ik_session_add_edit (IkSession *self, double time_ms, gint32 start, gint32 end,
                          const char *text);

/* Stable, so that keys which share a time stay in order. */
void ik_session_sort_events (IkSession *self);
/* Numbers the windows, and takes their titles out of the events. */
void ik_session_find_windows (IkSession *self);

/* For each event, the ms since the first key, on a clock that never runs backwards. */
double *ik_session_dup_clock (const IkSession *self);

/* A logged position, or -1 if it is none. */
gint32 ik_position_from_number (double number);
gint32 ik_count_utf16 (const char *text);

static inline IkEvent *
ik_session_get_event (const IkSession *self, size_t index)
{
  return &g_array_index (self->events, IkEvent, index);
}
