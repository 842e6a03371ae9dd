#include "config.h"

#include "logs/ik-docs-edits.h"

#include <math.h>

#include "logs/ik-keys.h"

/* Keys that are older than this when a batch comes were typed somewhere else, such as a comment. */
#define LONGEST_DELAY_MS 30000
#define MOST_WAITING 2000

typedef struct
{
  size_t before; /* the event that it precedes */
  IkEvent edit;
} Loose;

struct _IkDocsEdits
{
  IkLogReading *reading;
  IkSession *session;
  size_t next; /* the first event that no edit has passed */
  gint32 length;
  GArray *loose;
};

IkDocsEdits *
ik_docs_edits_new (IkLogReading *reading, IkSession *session)
{
  return g_memdup2 (
      &(IkDocsEdits){ reading, session, 0, 0, g_array_new (FALSE, FALSE, sizeof (Loose)) },
      sizeof (IkDocsEdits));
}

/* Later keys have positions that count it in, so it comes right after the keys that are done. */
static void
add_loose (IkDocsEdits *self, double time_ms, gint32 start, gint32 end, const char *text)
{
  const GArray *events = self->session->events;
  Loose loose = { self->next,
                  { time_ms, NAN, "", ik_session_keep (self->session, text), start, end, -1,
                    IK_EVENT_EDIT } };

  while (loose.before < events->len
         && ik_session_get_event (self->session, loose.before)->type != IK_EVENT_KEY)
    loose.before++;
  if (loose.before < events->len)
    loose.edit.time_ms =
        fmin (time_ms, ik_session_get_event (self->session, loose.before)->time_ms);
  self->next = loose.before;
  g_array_append_val (self->loose, loose);
}

/* Logging may have begun when the document already had text. */
static void
prepare (IkDocsEdits *self, double time_ms, gint32 position)
{
  size_t n_events = self->session->events->len;
  g_autoptr (GString) unknown = g_string_new (NULL);

  while (
      self->next < n_events
      && (n_events - self->next > MOST_WAITING
          || ik_session_get_event (self->session, self->next)->time_ms
                 < ik_session_get_event (self->session, n_events - 1)->time_ms - LONGEST_DELAY_MS))
    self->next++;
  ik_reading_append_unknown (self->reading, unknown, position - self->length);
  if (position > self->length)
    add_loose (self, time_ms, self->length, self->length, unknown->str);
  self->length = MAX (self->length, position);
}

/* Docs curls quotation marks as they are typed. */
static gunichar
straighten (gunichar c)
{
  if (c == 0x2018 || c == 0x2019)
    return '\'';
  return c >= 0x201C && c <= 0x201E ? '"' : c == '\v' ? '\n' : c;
}

/* The next key from @from on with one of the two roles, that typed @c unless that is 0. */
static IkEvent *
find_key (const IkDocsEdits *self, size_t *from, IkKeyRole role, IkKeyRole other_role, gunichar c)
{
  for (size_t i = *from; i < self->session->events->len; i++)
    {
      IkEvent *key = ik_session_get_event (self->session, i);

      if (key->type == IK_EVENT_KEY && (key->role == role || key->role == other_role)
          && (c == 0 || straighten (g_utf8_get_char (key->text)) == straighten (c)))
        {
          *from = i + 1;
          return key;
        }
      /* An edit that is not this key's came before it. */
      if (key->type == IK_EVENT_KEY && c == 0 && key->role == IK_KEY_CHARACTER
          && role != IK_KEY_PASTE)
        break;
    }
  return NULL;
}

/* Whether waiting keys typed all of @text, in order. If @claims, they are told so. */
static gboolean
match_typing (IkDocsEdits *self, gint32 position, const char *text, gboolean claims)
{
  size_t from = self->next;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      char character[8] = "";
      IkEvent *key =
          find_key (self, &from, IK_KEY_CHARACTER, IK_KEY_CHARACTER, g_utf8_get_char (text));

      if (key == NULL)
        return FALSE;
      g_utf8_strncpy (character, *text == '\v' ? "\n" : text, 1);
      if (claims)
        ik_key_claim_edit (key, self->session, position, position, character);
      position += ik_count_utf16 (character);
    }
  self->next = claims ? from : self->next;
  return TRUE;
}

void
ik_docs_edits_insert (IkDocsEdits *self, double time_ms, gint32 position, const char *text)
{
  size_t from;
  IkEvent *paste;

  prepare (self, time_ms, position);
  self->length = MIN (self->length + ik_count_utf16 (text), IK_LONGEST_DOCUMENT);
  if (match_typing (self, position, text, FALSE))
    {
      match_typing (self, position, text, TRUE);
      return;
    }
  from = self->next;
  paste = find_key (self, &from, IK_KEY_PASTE, IK_KEY_PASTE, 0);
  if (paste != NULL && ik_key_claim_edit (paste, self->session, position, position, text))
    self->next = from;
  else
    add_loose (self, time_ms, position, position, text);
}

/* A run of deletions comes as one. Each key gets a character, and the last gets what is left. */
void
ik_docs_edits_delete (IkDocsEdits *self, double time_ms, gint32 start, gint32 end)
{
  prepare (self, time_ms, end);
  self->length -= end - start;
  while (end > start)
    {
      size_t from = self->next, after;
      IkEvent *key = find_key (self, &from, IK_KEY_BACKSPACE, IK_KEY_DELETE, 0);
      gint32 n;

      if (key == NULL)
        {
          add_loose (self, time_ms, start, end, "");
          return;
        }
      self->next = after = from;
      n = find_key (self, &after, IK_KEY_BACKSPACE, IK_KEY_DELETE, 0) != NULL ? 1 : end - start;
      if (key->role == IK_KEY_BACKSPACE)
        ik_key_claim_edit (key, self->session, end - n, end, "");
      else
        ik_key_claim_edit (key, self->session, start, start + n, "");
      end -= n;
    }
}

void
ik_docs_edits_finish (IkDocsEdits *self)
{
  g_autoptr (GArray) keys = self->session->events;
  GArray *events = g_array_sized_new (FALSE, FALSE, sizeof (IkEvent), keys->len + self->loose->len);

  for (size_t i = 0, copied = 0; i <= self->loose->len; i++)
    {
      const Loose *loose = i < self->loose->len ? &g_array_index (self->loose, Loose, i) : NULL;
      size_t end = loose != NULL ? loose->before : keys->len;

      g_array_append_vals (events, &g_array_index (keys, IkEvent, copied), end - copied);
      copied = end;
      if (loose != NULL)
        g_array_append_val (events, loose->edit);
    }
  self->session->events = events;
  g_array_unref (self->loose);
  g_free (self);
}
