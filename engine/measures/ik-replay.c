#include "config.h"

#include "measures/ik-replay.h"

#define UNKNOWN_CHARACTER 0xFFFC
/* Word reports a length late now and then, while one missed edit puts all later ones out. */
#define LEAST_AGREEMENT 0.95

struct _IkReplay
{
  const IkSession *session;
  guint32 *windows; /* per event; 0 is the logged document's */
  guint32 main_window;
  gboolean follows_caret;
  GArray *text; /* of gunichar */
};

static gboolean
is_document_title (const IkSession *session, const char *title)
{
  return g_ascii_strncasecmp (title, "WordLog", 7) == 0
         || (session->document != NULL && strstr (title, session->document) != NULL);
}

static void
find_windows (IkReplay *self)
{
  size_t n_events = self->session->events->len;
  g_autoptr (GHashTable) by_title = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree size_t *n_typed = g_new0 (size_t, n_events + 1);
  guint32 window = 0;

  for (size_t i = 0; i < n_events; i++)
    {
      const IkEvent *event = ik_session_get_event (self->session, i);

      if (event->type == IK_EVENT_FOCUS)
        {
          if (!g_hash_table_contains (by_title, event->text))
            g_hash_table_insert (
                by_title, (char *) event->text,
                GUINT_TO_POINTER (is_document_title (self->session, event->text) ? 0 : i + 1));
          window = GPOINTER_TO_UINT (g_hash_table_lookup (by_title, event->text));
          /* The focus can be logged just after the key that revealed it. */
          for (size_t j = i;
               j > 0 && ik_session_get_event (self->session, j - 1)->time_ms == event->time_ms
               && ik_session_get_event (self->session, j - 1)->type == IK_EVENT_KEY;
               j--)
            self->windows[j - 1] = window;
        }
      self->windows[i] = window;
    }
  for (size_t i = 0; i < n_events; i++)
    {
      const IkEvent *event = ik_session_get_event (self->session, i);

      n_typed[self->windows[i]] +=
          event->type == IK_EVENT_KEY && event->role == IK_KEY_CHARACTER && !event->repeat;
      if (n_typed[self->windows[i]] > n_typed[self->main_window])
        self->main_window = self->windows[i];
    }
}

/* Ranges that lie outside the text are cut to it. */
static void
replace (IkReplay *self, gint64 start, gint64 end, const char *text)
{
  glong n_added;
  g_autofree gunichar *added = g_utf8_to_ucs4_fast (text, -1, &n_added);

  start = CLAMP (start, 0, self->text->len);
  end = CLAMP (end, start, self->text->len);
  for (glong i = 0; i < n_added; i++)
    added[i] = added[i] == '\r' || added[i] == '\v' ? '\n' : added[i];
  g_array_remove_range (self->text, (guint) start, (guint) (end - start));
  g_array_insert_vals (self->text, (guint) start, added, (guint) n_added);
}

static size_t
find_caret (const IkReplay *self, const IkEvent *event)
{
  return self->follows_caret && event->position >= 0
             ? MIN ((size_t) event->position, self->text->len)
             : self->text->len;
}

static size_t
find_word_start (const IkReplay *self, size_t caret)
{
  while (caret > 0 && g_unichar_isspace (g_array_index (self->text, gunichar, caret - 1)))
    caret--;
  while (caret > 0 && !g_unichar_isspace (g_array_index (self->text, gunichar, caret - 1)))
    caret--;
  return caret;
}

void
ik_replay_apply (IkReplay *self, size_t index)
{
  const IkEvent *event = ik_session_get_event (self->session, index);
  gint64 caret = (gint64) find_caret (self, event);

  if (event->type == IK_EVENT_EDIT && self->follows_caret)
    replace (self, event->position, event->end, event->text);
  if (event->type != IK_EVENT_KEY || !ik_replay_is_in_main_window (self, index)
      || (self->follows_caret && !event->applied))
    return;
  if (event->role == IK_KEY_CHARACTER || event->role == IK_KEY_PASTE)
    replace (self, caret, caret, event->text);
  else if (event->role == IK_KEY_DELETE)
    replace (self, caret, caret + 1, "");
  else if (event->role == IK_KEY_BACKSPACE)
    replace (self, event->with_control ? (gint64) find_word_start (self, caret) : caret - 1, caret,
             "");
}

/* An editor that logs itself misses no edit, though ScriptLog's lengths can go wrong for good after
 * an undo. There it is enough that the caret lies in the text. */
static gboolean
agrees_with_log (const IkReplay *self, const IkEvent *event)
{
  gint64 length = self->text->len;

  return event->position >= 0
         && (self->session->has_own_editor ? event->position <= length
                                           : event->document_length == length);
}

/* How many characters were there before logging began, by the first logged length; -1 if none is
 * logged. */
static gint64
count_unknown (IkReplay *self)
{
  for (size_t i = 0; i < self->session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (self->session, i);

      if (event->type == IK_EVENT_KEY && event->document_length >= 0)
        return MAX (event->document_length - (gint64) self->text->len, 0);
      ik_replay_apply (self, i);
    }
  return -1;
}

static gboolean
replay_agrees (IkReplay *self)
{
  size_t n_keys = 0, n_agreeing = 0;

  for (size_t i = 0; i < self->session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (self->session, i);

      if (event->type == IK_EVENT_KEY && event->role == IK_KEY_CHARACTER
          && ik_replay_is_in_main_window (self, i))
        {
          n_keys++;
          n_agreeing += agrees_with_log (self, event) ? 1 : 0;
        }
      ik_replay_apply (self, i);
    }
  return (double) n_agreeing >= LEAST_AGREEMENT * (double) n_keys;
}

static void
rewind_text (IkReplay *self, gint64 n_unknown)
{
  g_array_set_size (self->text, (guint) n_unknown);
  for (gint64 i = 0; i < n_unknown; i++)
    g_array_index (self->text, gunichar, i) = UNKNOWN_CHARACTER;
}

IkReplay *
ik_replay_new (const IkSession *session)
{
  IkReplay *self = g_new0 (IkReplay, 1);
  gint64 n_unknown;

  self->session = session;
  self->windows = g_new0 (guint32, session->events->len + 1);
  self->text = g_array_sized_new (FALSE, FALSE, sizeof (gunichar), 1024);
  find_windows (self);

  /* Try the caret, and keep to it if the log bears it out. */
  self->follows_caret = TRUE;
  n_unknown = self->main_window == 0 ? count_unknown (self) : -1;
  rewind_text (self, MAX (n_unknown, 0));
  self->follows_caret = n_unknown >= 0 && replay_agrees (self);
  rewind_text (self, self->follows_caret ? n_unknown : 0);
  return self;
}

void
ik_replay_free (IkReplay *self)
{
  g_array_unref (self->text);
  g_free (self->windows);
  g_free (self);
}

gboolean
ik_replay_follows_caret (const IkReplay *self)
{
  return self->follows_caret;
}

gboolean
ik_replay_is_in_main_window (const IkReplay *self, size_t index)
{
  return self->windows[index] == self->main_window;
}

const gunichar *
ik_replay_get_left (const IkReplay *self, size_t index, size_t *n_left)
{
  *n_left = find_caret (self, ik_session_get_event (self->session, index));
  return (const void *) self->text->data;
}

char *
ik_replay_dup_text (const IkReplay *self)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < self->text->len; i++)
    if (g_array_index (self->text, gunichar, i) != UNKNOWN_CHARACTER)
      g_string_append_unichar (text, g_array_index (self->text, gunichar, i));
  return g_string_free (text, FALSE);
}
