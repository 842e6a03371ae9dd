#include "config.h"

#include "measures/ik-replay.h"

/* Word reports a length late now and then, while one missed edit puts all later ones out. */
#define LEAST_AGREEMENT 0.95

struct _IkReplay
{
  const IkSession *session;
  guint main_window;
  gboolean follows_caret;
  GArray *text, *added; /* of gunichar */
  size_t base;          /* where the present component's text starts */
  size_t caret;         /* where the last change ended */
};

static gunichar *
get_characters (const GArray *text)
{
  return (gunichar *) (void *) text->data;
}

/* Where positions count an emoji as two, an unknown character takes up the second place. */
static void
decode (IkReplay *self, const char *text)
{
  g_array_set_size (self->added, 0);
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);
      gunichar pair[] = { c == '\r' || c == '\v' ? '\n' : c, IK_UNKNOWN_CHARACTER };

      g_array_append_vals (self->added, pair,
                           c > 0xFFFF && self->session->traits & IK_LOG_COUNTS_UTF16 ? 2 : 1);
    }
}

/* Ranges that lie outside the component's text are cut to it. */
static IkChange
locate (const IkReplay *self, gint64 start, gint64 end)
{
  start = CLAMP (start, (gint64) self->base, self->text->len);
  end = CLAMP (end, start, self->text->len);
  return (IkChange){ start, end - start, self->added->len };
}

static IkChange
splice (IkReplay *self, IkChange change, const gunichar *added)
{
  if (self->text->len + change.n_added > 2 * (size_t) IK_LONGEST_DOCUMENT)
    change.n_added = 0;
  if (change.n_removed > 0)
    g_array_remove_range (self->text, change.start, change.n_removed);
  g_array_insert_vals (self->text, change.start, added, change.n_added);
  self->caret = change.start + change.n_added;
  return change;
}

static IkChange
replace (IkReplay *self, gint64 start, gint64 end, const char *text)
{
  decode (self, text);
  return splice (self, locate (self, start, end), get_characters (self->added));
}

static gint64
find_word_end (const IkReplay *self, size_t at)
{
  const gunichar *text = get_characters (self->text);

  while (at < self->text->len
         && (g_unichar_isalnum (text[at])
             || (text[at] == '\'' && at + 1 < self->text->len && g_unichar_isalnum (text[at + 1]))))
    at++;
  return (gint64) at;
}

/* Word reports a selection as its replacement by itself, closing paragraph mark and all, so only
 * what differs counts as changed. */
static IkChange
apply_edit (IkReplay *self, const IkEvent *edit)
{
  const gunichar *text = get_characters (self->text), *added;
  IkChange change;

  decode (self, edit->text);
  added = get_characters (self->added);
  change = locate (self, (gint64) self->base + edit->position,
                   edit->end < 0 && edit->position >= 0
                       ? find_word_end (self, self->base + edit->position)
                       : (gint64) self->base + edit->end);
  if (edit->end > edit->position && self->base + edit->end > self->text->len && change.n_added > 0
      && added[change.n_added - 1] == '\n' && !(self->session->traits & IK_LOG_HAS_OWN_EDITOR))
    change.n_added--;
  for (; change.n_removed > 0 && change.n_added > 0 && text[change.start] == *added; added++)
    change = (IkChange){ change.start + 1, change.n_removed - 1, change.n_added - 1 };
  while (change.n_removed > 0 && change.n_added > 0
         && text[change.start + change.n_removed - 1] == added[change.n_added - 1])
    change = (IkChange){ change.start, change.n_removed - 1, change.n_added - 1 };
  return splice (self, change, added);
}

static size_t
find_caret (const IkReplay *self, const IkEvent *event)
{
  if (!self->follows_caret)
    return self->text->len;
  return MIN (event->position >= 0 ? self->base + event->position : self->caret, self->text->len);
}

static size_t
find_word_start (const IkReplay *self, size_t caret)
{
  while (caret > 0 && g_unichar_isspace (get_characters (self->text)[caret - 1]))
    caret--;
  while (caret > 0 && !g_unichar_isspace (get_characters (self->text)[caret - 1]))
    caret--;
  return caret;
}

static IkChange
begin_component (IkReplay *self)
{
  size_t n = self->text->len;
  const char *gap = n == self->base                              ? ""
                    : get_characters (self->text)[n - 1] == '\n' ? "\n"
                                                                 : "\n\n";
  IkChange change = replace (self, (gint64) n, (gint64) n, gap);

  self->base = self->text->len;
  return change;
}

IkChange
ik_replay_apply (IkReplay *self, size_t index)
{
  const IkEvent *event = ik_session_get_event (self->session, index);
  gint64 caret = (gint64) find_caret (self, event);

  if (event->type == IK_EVENT_COMPONENT)
    return begin_component (self);
  if (event->type == IK_EVENT_EDIT && self->follows_caret)
    return apply_edit (self, event);
  if (event->type != IK_EVENT_KEY || event->window != self->main_window
      || (self->follows_caret && !event->applied))
    return (IkChange){ caret };

  if (self->follows_caret && event->position >= 0 && event->end > event->position
      && event->role >= IK_KEY_BACKSPACE && event->role <= IK_KEY_DELETE)
    return replace (self, caret, (gint64) self->base + event->end, "");
  if (event->role == IK_KEY_CHARACTER || event->role == IK_KEY_PASTE)
    return replace (self, caret,
                    self->follows_caret && event->position >= 0 ? (gint64) self->base + event->end
                                                                : caret,
                    event->text);
  if (event->role == IK_KEY_DELETE)
    return replace (self, caret, caret + 1, "");
  if (event->role == IK_KEY_BACKSPACE)
    return replace (self, event->with_control ? (gint64) find_word_start (self, caret) : caret - 1,
                    caret, "");
  return (IkChange){ caret };
}

/* An editor that logs itself misses no edit, though ScriptLog's lengths can go wrong for good after
 * an undo. There it is enough that the caret lies in the text. */
static gboolean
agrees_with_log (const IkReplay *self, const IkEvent *event)
{
  gint64 length = (gint64) (self->text->len - self->base);

  return event->position >= 0
         && (self->session->traits & IK_LOG_HAS_OWN_EDITOR ? event->position <= length
                                                           : event->document_length == length);
}

static gboolean
replay_agrees (IkReplay *self)
{
  size_t n_keys = 0, n_agreeing = 0;

  for (size_t i = 0; i < self->session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (self->session, i);

      if (event->type == IK_EVENT_KEY && event->role == IK_KEY_CHARACTER
          && event->window == self->main_window)
        {
          n_keys++;
          n_agreeing += agrees_with_log (self, event) ? 1 : 0;
        }
      ik_replay_apply (self, i);
    }
  return (double) n_agreeing >= LEAST_AGREEMENT * (double) n_keys;
}

static void
rewind_text (IkReplay *self, size_t n_unknown)
{
  g_array_set_size (self->text, n_unknown);
  for (size_t i = 0; i < n_unknown; i++)
    get_characters (self->text)[i] = IK_UNKNOWN_CHARACTER;
  self->base = self->caret = 0;
}

/* Tries the caret, and keeps to it if the log bears it out. The first logged length tells how many
 * characters were there before logging began. */
static void
try_caret (IkReplay *self)
{
  const IkSession *session = self->session;
  gboolean has_edits = FALSE;
  size_t first = 0, n_unknown;

  for (; first < session->events->len; first++)
    {
      const IkEvent *event = ik_session_get_event (session, first);

      if (event->type == IK_EVENT_KEY && event->document_length >= 0)
        break;
      has_edits |= event->type == IK_EVENT_EDIT || (event->applied && event->position >= 0);
    }
  self->follows_caret =
      first < session->events->len || (has_edits && session->traits & IK_LOG_HAS_OWN_EDITOR);
  if (first == session->events->len)
    return;

  for (size_t i = 0; i < first; i++)
    ik_replay_apply (self, i);
  n_unknown =
      MAX (ik_session_get_event (session, first)->document_length - (gint64) self->text->len, 0);
  rewind_text (self, n_unknown);
  self->follows_caret = replay_agrees (self);
  rewind_text (self, self->follows_caret ? n_unknown : 0);
}

IkReplay *
ik_replay_new (const IkSession *session, guint main_window)
{
  IkReplay *self = g_new0 (IkReplay, 1);

  self->session = session;
  self->main_window = main_window;
  self->text = g_array_sized_new (FALSE, FALSE, sizeof (gunichar), 1024);
  self->added = g_array_sized_new (FALSE, FALSE, sizeof (gunichar), 16);
  if (main_window == 0)
    try_caret (self);
  return self;
}

void
ik_replay_free (IkReplay *self)
{
  g_array_unref (self->text);
  g_array_unref (self->added);
  g_free (self);
}

gboolean
ik_replay_follows_caret (const IkReplay *self)
{
  return self->follows_caret;
}

const gunichar *
ik_replay_get_text (const IkReplay *self, size_t *length)
{
  *length = self->text->len;
  return get_characters (self->text);
}

const gunichar *
ik_replay_get_left (const IkReplay *self, size_t index, size_t *n_left)
{
  *n_left = find_caret (self, ik_session_get_event (self->session, index)) - self->base;
  return get_characters (self->text) + self->base;
}

char *
ik_replay_dup_text (const IkReplay *self)
{
  GString *text = g_string_sized_new (self->text->len);

  for (size_t i = 0; i < self->text->len; i++)
    if (get_characters (self->text)[i] != IK_UNKNOWN_CHARACTER)
      g_string_append_unichar (text, get_characters (self->text)[i]);
  return g_string_free (text, FALSE);
}
