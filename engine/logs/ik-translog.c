/* Translog-II: LogFile > Events > an empty element for each event, with one time. */

#include "config.h"

#include "logs/ik-log-reading.h"

#define DEPTH_EVENT 2

typedef struct
{
  IkLogReading *reading;
  gboolean in_events;
} Reader;

static const char *
get (const char **attributes, const char *name)
{
  const char *value = ik_xml_find_attribute (attributes, name);

  return value != NULL ? value : "";
}

static gint32
get_position (const char **attributes, const char *name, GError **error)
{
  return *error == NULL
             ? ik_position_from_number (ik_read_xml_number (name, get (attributes, name), error))
             : -1;
}

/* From a name in brackets, such as [Back] or [Ctrl+Shift+Left]. */
static void
read_chord (IkEvent *key, IkSession *session, const char *value)
{
  g_auto (GStrv) names = g_strsplit_set (value + (*value == '['), "+]", -1);
  guint last = 0;

  for (; names[last] != NULL && names[last + 1] != NULL && *names[last + 1] != '\0'; last++)
    ik_key_note_held (key, names[last]);
  ik_key_read_name (key, session, names[last] != NULL ? names[last] : "");
  key->is_unshifted = FALSE;
}

/* Cursor is where an edit starts, and Block the length of what it removes. */
static void
add_key (IkSession *session, double time_ms, const char **attributes, GError **error)
{
  const char *type = get (attributes, "Type"), *value = get (attributes, "Value");
  gint32 caret = get_position (attributes, "Cursor", error);
  gint32 n_removed = get_position (attributes, "Block", error);
  IkEvent *key = ik_session_add (session, IK_EVENT_KEY, time_ms);
  const char *text = value;

  if (g_str_equal (type, "insert"))
    ik_key_read_name (key, session, value);
  else
    {
      read_chord (key, session, value);
      text = g_str_equal (type, "return") ? "\n" : get (attributes, "Paste");
    }
  key->type = IK_EVENT_KEY;
  key->position = caret;
  if (g_str_equal (type, "navi"))
    {
      key->role = IK_KEY_NAVIGATION;
      key->text = "";
      return;
    }

  if (g_str_equal (type, "delete") && n_removed < 0)
    n_removed = ik_count_utf16 (get (attributes, "Text"));
  /* A copy has a block too, and leaves it. */
  if (n_removed < 0
      || (*text == '\0' && key->role != IK_KEY_BACKSPACE && key->role != IK_KEY_DELETE))
    n_removed = 0;
  if (caret >= 0 && (n_removed > 0 || *text != '\0')
      && !ik_key_claim_edit (key, session, caret, caret + n_removed, text))
    ik_session_add_edit (session, time_ms, caret, caret + n_removed, text);
}

static void
open_element (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Reader *reader = data;
  IkSession *session = reader->reading->latest;
  gboolean is_click =
      g_str_equal (name, "Mouse") && g_str_equal (get (attributes, "Value"), "Down");
  double time_ms;

  if (depth == DEPTH_EVENT - 1)
    reader->in_events = g_str_equal (name, "Events");
  if (depth != DEPTH_EVENT || !reader->in_events)
    return;
  ik_reading_begin_row (reader->reading);
  if (!is_click && !g_str_equal (name, "Key"))
    {
      ik_reading_skip_row (reader->reading, IK_SKIP_BOOKKEEPING);
      return;
    }

  time_ms = ik_read_xml_number ("Time", get (attributes, "Time"), error);
  if (isnan (time_ms) && *error == NULL)
    ik_fail (error, IK_ERROR_FORMAT, _ ("an event has no “Time”"));
  else if (is_click)
    ik_session_add (session, IK_EVENT_CLICK, time_ms);
  else
    add_key (session, time_ms, attributes, error);
}

static void
close_element (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  IkSession *session = ((Reader *) data)->reading->latest;

  if (depth == 1 && g_str_equal (name, "Subject"))
    session->writer = ik_session_keep_label (session, text);
  else if (depth == 1 && g_str_equal (name, "FinalTextUTF8"))
    session->final_text = ik_session_keep_label (session, text);
}

static gboolean
recognises (const char *head, size_t size, const IkLogOptions *options)
{
  return ik_head_has_elements (head, size, "LogFile", "VersionString")
         || ik_head_has_elements (head, size, "LogFile", "Events");
}

static gboolean
read_xml (IkLogReading *reading, GError **error)
{
  static const IkXmlHandler handler = { open_element, close_element };

  ik_reading_add_session (reading, "Translog-II",
                          IK_LOG_HAS_OWN_EDITOR | IK_LOG_COUNTS_UTF16 | IK_LOG_LACKS_SHIFT_SIDE);
  return ik_reading_parse_xml (reading, &handler, &(Reader){ reading }, error);
}

const IkLogFormat ik_translog_format = { NULL, recognises, read_xml };
