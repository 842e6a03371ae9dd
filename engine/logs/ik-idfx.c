/* Inputlog's XML: log > meta | session > entry > key | value, and log > event > part > field. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-xml.h"
#include "logs/ik-log-format.h"
#include "logs/ik-virtual-keys.h"

enum
{
  DEPTH_SECTION = 1,
  DEPTH_PART,
  DEPTH_FIELD,
  DEPTH_HELD_KEY,
};

#define LATEST_TIME_MS 1e15
#define LONGEST_DOCUMENT 5e6

/* The programs that write IDFX mean different things by it. */
typedef struct
{
  const char *name;
  gboolean has_releases;
  gboolean has_caret; /* from before each key */
  gboolean has_own_editor;
} Dialect;

static const Dialect inputlog = { "Inputlog IDFX", .has_releases = TRUE, .has_caret = TRUE };
static const Dialect scriptlog = { "ScriptLog IDFX", .has_caret = TRUE, .has_own_editor = TRUE };
static const Dialect copy_task = { "Inputlog copy-task IDFX" };
static const Dialect flex_key_logger = { "FlexKeyLogger IDFX" };

typedef struct
{
  IkSession *session;
  const char *entry_key, *version;
  gboolean has_copy_task, has_zero_guid;

  const char *event_type; /* NULL outside an event */
  const char *mouse_action;
  IkEvent event;
  GPtrArray *held_keys;
  double latest_ms; /* of a key or click, for events that have no time of their own */
} Reader;

static const char *
keep (Reader *reader, const char *text)
{
  return g_string_chunk_insert_const (reader->session->strings, text);
}

static const char *
keep_trimmed (Reader *reader, const char *text)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  return *trimmed != '\0' ? keep (reader, trimmed) : NULL;
}

/* Text fields can spell a character as \uNNNN. */
static const char *
keep_unescaped (Reader *reader, const char *text)
{
  g_autoptr (GString) plain = NULL;

  if (strstr (text, "\\u") == NULL)
    return keep (reader, text);
  plain = g_string_new (NULL);
  for (; *text != '\0'; text++)
    {
      char digits[5] = "";
      gunichar c = 0;

      if (g_str_has_prefix (text, "\\u"))
        g_strlcpy (digits, text + 2, sizeof digits);
      if (strspn (digits, "0123456789abcdefABCDEF") == 4)
        c = (gunichar) g_ascii_strtoull (digits, NULL, 16);
      if (c != 0 && g_unichar_validate (c))
        {
          g_string_append_unichar (plain, c);
          text += 5;
        }
      else
        g_string_append_c (plain, *text);
    }
  return keep (reader, plain->str);
}

static const Dialect *
get_dialect (const Reader *reader)
{
  if (reader->has_copy_task)
    return &copy_task;
  if (g_str_has_prefix (reader->version, "SCR_"))
    return &scriptlog;
  return reader->has_zero_guid && g_str_equal (reader->version, "7.0.0.2") ? &flex_key_logger
                                                                           : &inputlog;
}

static void
open_element (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Reader *reader = data;
  const char *type;

  if (depth == 0 && !g_str_equal (name, "log"))
    ik_fail (error, IK_ERROR_FORMAT, _ ("an Inputlog file starts with “log”, and this with “%s”"),
             name);
  if (depth != DEPTH_SECTION || !g_str_equal (name, "event"))
    return;
  type = ik_xml_find_attribute (attributes, "type");
  reader->event_type = keep (reader, type != NULL ? type : "");
  reader->mouse_action = "";
  reader->event = (IkEvent){ .time_ms = NAN,
                             .release_ms = NAN,
                             .key = "",
                             .text = "",
                             .position = -1,
                             .end = -1,
                             .document_length = -1 };
  g_ptr_array_set_size (reader->held_keys, 0);
}

static void
read_entry (Reader *reader, const char *key, const char *value)
{
  IkSession *session = reader->session;

  if (g_ascii_strcasecmp (key, "Participant") == 0)
    session->writer = keep_trimmed (reader, value);
  else if (g_str_equal (key, "__MainDocument"))
    {
      /* A window's title may leave out the extension. */
      g_auto (GStrv) parts = g_strsplit (value, ".doc", 2);

      session->document = parts[0] != NULL ? keep_trimmed (reader, parts[0]) : NULL;
    }
  else if (g_str_equal (key, "__LogProgramVersion"))
    reader->version = keep (reader, value);
  else if (g_str_equal (key, "__GUID"))
    reader->has_zero_guid = g_str_equal (value, "0");
  else if (g_str_equal (key, "__copytask"))
    reader->has_copy_task = TRUE;
}

static double
read_number (const char *name, const char *text, double limit, GError **error)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  if (text[strspn (text, " \t\n")] == '\0')
    return NAN;
  if (end > text && end[strspn (end, " \t\n")] == '\0' && fabs (number) < limit)
    return number;
  ik_fail (error, IK_ERROR_FORMAT, _ ("“%s” is not a usable number"), name);
  return NAN;
}

static gint32
read_place (const char *name, const char *text, GError **error)
{
  double place = read_number (name, text, INFINITY, error);

  return place >= 0 && place < LONGEST_DOCUMENT ? (gint32) place : -1;
}

static void
read_field (Reader *reader, const char *name, const char *text, GError **error)
{
  IkEvent *event = &reader->event;

  if (g_str_equal (name, "startTime"))
    event->time_ms = read_number (name, text, LATEST_TIME_MS, error);
  else if (g_str_equal (name, "endTime"))
    event->release_ms = read_number (name, text, LATEST_TIME_MS, error);
  else if (g_str_equal (name, "key"))
    event->key = keep (reader, text);
  else if (g_str_equal (name, "value") || g_str_equal (name, "title")
           || g_str_equal (name, "newtext") || g_str_equal (name, "before"))
    event->text = keep_unescaped (reader, text);
  else if (g_str_equal (name, "position") || g_str_equal (name, "start"))
    event->position = read_place (name, text, error);
  else if (g_str_equal (name, "end"))
    event->end = read_place (name, text, error);
  else if (g_str_equal (name, "documentLength")) /* which counts the closing paragraph mark */
    event->document_length = read_place (name, text, error) - 1;
  else if (g_str_equal (name, "replay"))
    event->applied = g_ascii_strcasecmp (text, "True") == 0;
  else if (g_str_equal (name, "type"))
    reader->mouse_action = keep (reader, text);
}

static void
finish_key (Reader *reader)
{
  const Dialect *dialect = get_dialect (reader);
  IkEvent *event = &reader->event;

  for (size_t i = 0; i < reader->held_keys->len; i++)
    {
      event->repeat |= g_str_equal (reader->held_keys->pdata[i], event->key);
      ik_virtual_key_note_held (event, reader->held_keys->pdata[i]);
    }
  ik_virtual_key_assign_role (event);
  /* A missing release is written as 0, or as the time of the press. */
  if (!(event->release_ms > event->time_ms) || !dialect->has_releases)
    event->release_ms = NAN;
  if (!dialect->has_caret)
    event->position = event->document_length = -1;
}

/* Returns FALSE for events that say nothing about typing. */
static gboolean
assign_type (Reader *reader)
{
  static const struct
  {
    const char *name;
    IkEventType type;
  } types[] = {
    { "keyboard", IK_EVENT_KEY },        { "focus", IK_EVENT_FOCUS },
    { "selection", IK_EVENT_SELECTION }, { "replacement", IK_EVENT_EDIT },
    { "insert", IK_EVENT_EDIT },         { "click", IK_EVENT_CLICK },
    { "scroll", IK_EVENT_SCROLL },
  };
  const char *name =
      g_str_equal (reader->event_type, "mouse") ? reader->mouse_action : reader->event_type;

  for (size_t i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_ascii_strcasecmp (name, types[i].name) == 0)
      {
        reader->event.type = types[i].type;
        return TRUE;
      }
  reader->session->n_unknown_events +=
      !g_str_equal (name, "movement") && !g_str_equal (name, "statistics");
  return FALSE;
}

static void
finish_event (Reader *reader, GError **error)
{
  IkEvent *event = &reader->event;

  if (!assign_type (reader))
    return;
  if (event->type == IK_EVENT_KEY && isnan (event->time_ms))
    {
      ik_fail (error, IK_ERROR_FORMAT, _ ("a key has no “startTime”"));
      return;
    }
  if (event->type == IK_EVENT_KEY)
    finish_key (reader);
  /* An insert's position is where its text ends. */
  if (g_str_equal (reader->event_type, "insert"))
    event->position = event->end = event->position - (gint32) g_utf8_strlen (event->text, -1);

  if (isnan (event->time_ms))
    event->time_ms = reader->latest_ms;
  else if (event->type == IK_EVENT_KEY || event->type == IK_EVENT_CLICK)
    reader->latest_ms = MAX (reader->latest_ms, event->time_ms);
  g_array_append_val (reader->session->events, *event);
}

static void
close_element (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  Reader *reader = data;

  if (reader->event_type == NULL)
    {
      if (depth == DEPTH_FIELD && g_str_equal (name, "key"))
        reader->entry_key = keep (reader, text);
      else if (depth == DEPTH_FIELD && g_str_equal (name, "value"))
        read_entry (reader, reader->entry_key, text);
    }
  else if (depth == DEPTH_FIELD)
    read_field (reader, name, text, error);
  else if (depth == DEPTH_HELD_KEY)
    g_ptr_array_add (reader->held_keys, (char *) keep (reader, text));
  else if (depth == DEPTH_SECTION)
    {
      finish_event (reader, error);
      reader->event_type = NULL;
    }
}

static gboolean
recognises (const char *head, size_t size)
{
  const char *root = g_strstr_len (head, (gssize) size, "<log");

  return root != NULL && g_strstr_len (root, head + size - root, "<meta") != NULL
         && (root[4] == '>' || g_ascii_isspace (root[4]));
}

static gboolean
read_idfx (GBytes *text, GPtrArray *sessions, GCancellable *cancellable, GError **error)
{
  static const IkXmlHandler handler = { open_element, close_element };
  g_autoptr (IkSession) session = ik_session_new ();
  g_autoptr (GPtrArray) held_keys = g_ptr_array_new ();
  Reader reader = { .session = session, .entry_key = "", .version = "", .held_keys = held_keys };

  if (!ik_xml_read (text, &handler, &reader, cancellable, error))
    return FALSE;
  session->format = get_dialect (&reader)->name;
  session->has_own_editor = get_dialect (&reader)->has_own_editor;
  ik_session_order_events (session);
  g_ptr_array_add (sessions, g_steal_pointer (&session));
  return TRUE;
}

const IkLogFormat ik_idfx_format = { ".idfx", recognises, read_idfx };
