#include "config.h"

#include "logs/ik-text-box.h"

#include <math.h>

#include "logs/ik-keys.h"

/* An edit follows its key within a few ms, or later in a busy browser. */
#define USUAL_LAG_MS 100
#define LONGEST_LAG_MS 2000

IkTextBox
ik_text_box_make (IkLogReading *reading, IkSession *session)
{
  return (IkTextBox){ reading, session, 0, 0, -1, -1, -1, "" };
}

void
ik_text_box_select (IkTextBox *self, gint32 start, gint32 end)
{
  if (start < 0)
    return;
  self->start = start;
  self->end = MAX (start, end);
}

static gboolean
claim (IkSession *session, IkEvent *key, const IkEvent *edit)
{
  gboolean agrees = g_str_equal (key->text, edit->text) || key->role == IK_KEY_PASTE;

  return fabs (edit->time_ms - key->time_ms) <= (agrees ? LONGEST_LAG_MS : USUAL_LAG_MS)
         && ik_key_claim_edit (key, session, edit->position, edit->end, edit->text);
}

void
ik_text_box_press (IkTextBox *self, IkEvent key)
{
  GArray *events = self->session->events;
  const IkEvent *edit = self->waiting >= 0 && self->waiting + 1 == events->len
                            ? ik_session_get_event (self->session, self->waiting)
                            : NULL;

  if (edit != NULL && fabs (edit->time_ms - key.time_ms) <= USUAL_LAG_MS
      && claim (self->session, &key, edit))
    g_array_set_size (events, events->len - 1);
  self->waiting = -1;
  self->last_key = events->len;
  g_array_append_val (events, key);
}

static IkEvent *
get_last_key (const IkTextBox *self)
{
  return self->last_key >= 0 ? ik_session_get_event (self->session, self->last_key) : NULL;
}

static void
edit (IkTextBox *self, double time_ms, gint32 start, gint32 end, const char *text)
{
  IkEvent change = { time_ms, NAN, "", text, MAX (start, 0), MAX (end, 0) };

  if ((end <= start && *text == '\0')
      || (self->last_key >= 0 && claim (self->session, get_last_key (self), &change)))
    return;
  self->waiting = self->session->events->len;
  ik_session_add_edit (self->session, time_ms, change.position, change.end, text);
}

/* An input method sends all of its word again at each key. Only the difference was typed. */
static void
compose (IkTextBox *self, double time_ms, const char *text, gint32 caret)
{
  gint32 start = caret - ik_count_utf16 (text);
  const char *old = start == self->composition_start ? self->composition : "";
  gint32 end = start + ik_count_utf16 (old);

  self->composition_start = start;
  /* A dead key shows its accent until the letter comes. */
  if (self->last_key >= 0 && get_last_key (self)->role == IK_KEY_DEAD
      && !g_unichar_isalnum (g_utf8_get_char (text))
      && time_ms - get_last_key (self)->time_ms <= USUAL_LAG_MS)
    {
      self->composition = "";
      return;
    }
  self->composition = ik_session_keep (self->session, text);
  for (; *text != '\0' && g_utf8_get_char (text) == g_utf8_get_char (old);
       text = g_utf8_next_char (text), old = g_utf8_next_char (old))
    start += 1 + (g_utf8_get_char (text) > 0xFFFF);
  edit (self, time_ms, start, end, text);
}

/* The system corrects spelling without a key, and without saying what it replaces. */
static void
correct (IkTextBox *self, double time_ms, const char *text, gint32 start)
{
  if (g_unichar_isalnum (g_utf8_get_char (text)))
    ik_session_add_edit (self->session, time_ms, MAX (start, 0), -1, text);
  else
    edit (self, time_ms, start, CLAMP (self->end, start, start + ik_count_utf16 (text)), text);
}

static void
insert (IkTextBox *self, double time_ms, const char *kind, const char *text, gint32 caret)
{
  g_autoptr (GString) unknown = g_string_new (NULL);
  gint32 start;

  if (g_str_equal (kind, "insertLineBreak") || g_str_equal (kind, "insertParagraph"))
    text = "\n";
  /* Browsers may withhold what was pasted. */
  if (*text == '\0')
    ik_reading_append_unknown (self->reading, unknown, caret - self->start);
  text = *text != '\0' ? text : unknown->str;
  start = caret - ik_count_utf16 (text);
  if (self->start != start && g_utf8_strlen (text, -1) > 1
      && (g_str_equal (kind, "insertText") || g_str_equal (kind, "insertReplacementText")))
    correct (self, time_ms, text, start);
  else
    edit (self, time_ms, start, self->start == start ? self->end : start, text);
}

gboolean
ik_text_box_input (IkTextBox *self, double time_ms, const char *kind, const char *text,
                   gint32 caret)
{
  if (caret < 0)
    return FALSE;
  if (strstr (kind, "Composition") != NULL)
    {
      /* Safari deletes a finished word only to insert it again. */
      if (g_str_has_prefix (kind, "insert"))
        compose (self, time_ms, text, caret);
      return TRUE;
    }

  self->composition_start = -1;
  if (g_str_has_prefix (kind, "delete"))
    edit (self, time_ms, caret, self->end > caret && self->start >= caret ? self->end : caret + 1,
          "");
  else if (g_str_has_prefix (kind, "insert"))
    insert (self, time_ms, kind, text, caret);
  return g_str_has_prefix (kind, "delete") || g_str_has_prefix (kind, "insert");
}
