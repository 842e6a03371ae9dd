/* Inputlog's XML: log > meta | session > entry > key | value, and log > event > part > field. */

#include "config.h"

#include "logs/ik-idfx-caret.h"
#include "logs/ik-log-reading.h"

enum
{
  DEPTH_SECTION = 1,
  DEPTH_PART,
  DEPTH_FIELD,
  DEPTH_HELD_KEY,
};

/* The programs that write IDFX mean different things by it. */
typedef struct
{
  const char *name;
  IkLogTraits traits;
  gboolean has_releases;
  IkCaretMoment caret;
} Dialect;

static const Dialect inputlog = { "Inputlog IDFX", 0, TRUE, IK_CARET_UNSTATED };
static const Dialect scriptlog = { "ScriptLog IDFX",
                                   IK_LOG_HAS_OWN_EDITOR | IK_LOG_LACKS_SHIFT_SIDE, FALSE,
                                   IK_CARET_BEFORE };
/* It credits a release to the latest press, whichever key came up. */
static const Dialect copy_task = { "Inputlog copy-task IDFX", IK_LOG_LACKS_SHIFT_SIDE, FALSE,
                                   IK_CARET_AT_RELEASE };
static const Dialect flex_key_logger = { "FlexKeyLogger IDFX", IK_LOG_LACKS_SHIFT_SIDE, FALSE,
                                         IK_CARET_AFTER };

typedef struct
{
  IkLogReading *reading;
  IkSession *session;
  const char *entry_key, *version;
  gboolean has_copy_task, has_zero_guid, in_session_block;
  GHashTable *targets; /* of a copy task's components, by title */
  const char *task_title;

  const char *event_type; /* NULL outside an event */
  const char *mouse_action;
  IkEvent event;
  GPtrArray *held_keys;
  double created_unix_ms, created_ms; /* when logging began; the second on the events' clock */
  double latest_ms; /* of a key or click, for events that have no time of their own */
} Reader;

static const char *
keep (Reader *reader, const char *text)
{
  return ik_session_keep (reader->session, text);
}

static inline gboolean
is (const char *name, const char *wanted)
{
  return *name == *wanted && strcmp (name, wanted) == 0;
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
  return reader->has_zero_guid && is (reader->version, "7.0.0.2") ? &flex_key_logger : &inputlog;
}

static const char *
keep_attribute (Reader *reader, const char **attributes, const char *name)
{
  const char *value = ik_xml_find_attribute (attributes, name);

  return keep (reader, value != NULL ? value : "");
}

static void
open_element (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  Reader *reader = data;

  if (depth == 0 && !is (name, "log"))
    ik_fail (error, IK_ERROR_FORMAT, _ ("an Inputlog file starts with “log”, and this with “%s”"),
             name);
  if (reader->event_type == NULL && is (name, "task"))
    reader->task_title = keep_attribute (reader, attributes, "title");
  if (depth != DEPTH_SECTION)
    return;
  reader->in_session_block = is (name, "session");
  if (!is (name, "event"))
    return;

  ik_reading_begin_row (reader->reading);
  reader->event_type = keep_attribute (reader, attributes, "type");
  reader->mouse_action = "";
  reader->event = (IkEvent){ NAN, NAN, "", "", -1, -1, -1 };
  g_ptr_array_set_size (reader->held_keys, 0);
}

static void
read_entry (Reader *reader, const char *key, const char *value)
{
  IkSession *session = reader->session;

  if (is (key, "__MainDocument"))
    {
      /* A window's title may leave out the extension. */
      g_auto (GStrv) parts = g_strsplit (value, ".doc", 2);

      session->document = parts[0] != NULL ? ik_session_keep_label (session, parts[0]) : NULL;
    }
  else if (is (key, "__LogProgramVersion"))
    reader->version = keep (reader, value);
  else if (is (key, "__LogCreationTimeStamp"))
    reader->created_unix_ms = g_ascii_strtod (value, NULL);
  else if (is (key, "__LogRelativeCreationDate"))
    reader->created_ms = g_ascii_strtod (value, NULL);
  else if (is (key, "__GUID"))
    reader->has_zero_guid = is (value, "0");
  else if (is (key, "__copytask"))
    reader->has_copy_task = TRUE;
  /* ScriptLog fills an empty language with the word itself. */
  else if ((reader->in_session_block || reader->event_type != NULL) && strstr (key, "__") == NULL
           && !is (value, "Language"))
    ik_session_add_field (session, key, value);
}

static void
read_header_element (Reader *reader, const char *name, const char *text)
{
  if (is (name, "key"))
    reader->entry_key = keep (reader, text);
  else if (is (name, "value"))
    read_entry (reader, reader->entry_key, text);
  else if (is (name, "target") && reader->task_title != NULL)
    g_hash_table_insert (reader->targets, (char *) reader->task_title,
                         (char *) keep (reader, text));
  else if (reader->event_type != NULL && !g_str_has_suffix (name, "Time"))
    ik_session_add_field (reader->session, name, text);
}

static gint32
read_position (const char *name, const char *text, GError **error)
{
  return ik_position_from_number (ik_read_xml_number (name, text, error));
}

static void
read_field (Reader *reader, const char *name, const char *text, GError **error)
{
  IkEvent *event = &reader->event;

  if (is (name, "startTime"))
    event->time_ms = ik_read_xml_number (name, text, error);
  else if (is (name, "endTime"))
    event->release_ms = ik_read_xml_number (name, text, error);
  else if (is (name, "key"))
    event->key = keep (reader, text);
  else if (is (name, "value") || is (name, "title") || is (name, "newtext") || is (name, "before"))
    event->text = keep_unescaped (reader, text);
  else if (is (name, "position") || is (name, "start"))
    event->position = read_position (name, text, error);
  else if (is (name, "end"))
    event->end = read_position (name, text, error);
  else if (is (name, "documentLength"))
    event->document_length = read_position (name, text, error);
  else if (is (name, "replay"))
    event->applied = g_ascii_strcasecmp (text, "True") == 0;
  else if (is (name, "type"))
    reader->mouse_action = keep (reader, text);
}

static void
finish_key (Reader *reader)
{
  IkEvent *event = &reader->event;

  for (size_t i = 0; i < reader->held_keys->len; i++)
    {
      event->repeat |= reader->held_keys->pdata[i] == event->key;
      ik_key_note_held (event, reader->held_keys->pdata[i]);
    }
  ik_key_assign_role (event);
}

/* In a copy task the focus never leaves the page, and moves from one component to the next. */
static gboolean
begin_component (Reader *reader)
{
  const char *target = g_hash_table_lookup (reader->targets, reader->event.text);

  reader->event.type = IK_EVENT_COMPONENT;
  reader->event.key = target != NULL ? target : "";
  if (target != NULL || g_hash_table_size (reader->targets) == 0)
    return TRUE;
  ik_reading_skip_row (reader->reading, IK_SKIP_BOOKKEEPING);
  return FALSE;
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
  const char *name = is (reader->event_type, "mouse") ? reader->mouse_action : reader->event_type;

  for (size_t i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_ascii_strcasecmp (name, types[i].name) == 0)
      {
        reader->event.type = types[i].type;
        return types[i].type != IK_EVENT_FOCUS || !reader->has_copy_task
               || begin_component (reader);
      }
  if (!is (name, "questions"))
    ik_reading_skip_row (reader->reading, is (name, "movement")     ? IK_SKIP_MOVEMENT
                                          : is (name, "statistics") ? IK_SKIP_BOOKKEEPING
                                                                    : IK_SKIP_UNKNOWN);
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
  if (is (reader->event_type, "insert"))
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

  if (reader->event_type != NULL && depth == DEPTH_SECTION)
    {
      finish_event (reader, error);
      reader->event_type = NULL;
    }
  else if (reader->event_type == NULL || is (reader->event_type, "questions"))
    read_header_element (reader, name, text);
  else if (depth == DEPTH_FIELD)
    read_field (reader, name, text, error);
  else if (depth == DEPTH_HELD_KEY)
    g_ptr_array_add (reader->held_keys, (char *) keep (reader, text));
}

/* Other events are logged late now and then. If the keys' own clock runs backwards, or starts anew
 * with a component, only the order of the file can be trusted. */
static gboolean
can_be_sorted (const IkSession *session)
{
  double latest_ms = -INFINITY;

  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);

      if (event->type == IK_EVENT_COMPONENT
          || (event->type == IK_EVENT_KEY && event->time_ms < latest_ms))
        return FALSE;
      latest_ms = event->type == IK_EVENT_KEY ? event->time_ms : latest_ms;
    }
  return TRUE;
}

static void
apply_dialect (IkSession *session, const Dialect *dialect)
{
  session->format = dialect->name;
  session->traits = dialect->traits;
  ik_idfx_settle_caret (session, dialect->caret);
  /* A missing release is written as 0, or as the time of the press. */
  for (size_t i = 0; i < session->events->len; i++)
    {
      IkEvent *event = ik_session_get_event (session, i);

      if (!(event->release_ms > event->time_ms) || !dialect->has_releases
          || event->type != IK_EVENT_KEY)
        event->release_ms = NAN;
    }
  if (can_be_sorted (session))
    ik_session_sort_events (session);
}

static gboolean
recognises (const char *head, size_t size, const IkLogOptions *options)
{
  return ik_head_has_elements (head, size, "log", "meta")
         || ik_head_has_elements (head, size, "log", "session");
}

static gboolean
read_idfx (IkLogReading *reading, GError **error)
{
  static const IkXmlHandler handler = { open_element, close_element, .drops_indentation = TRUE };
  g_autoptr (GPtrArray) held_keys = g_ptr_array_new ();
  g_autoptr (GHashTable) targets = g_hash_table_new (g_str_hash, g_str_equal);
  Reader reader = { reading,
                    ik_reading_add_session (reading, "", 0),
                    "",
                    "",
                    .targets = targets,
                    .held_keys = held_keys };
  gboolean is_whole = ik_reading_parse_xml (reading, &handler, &reader, error);

  if (reader.event_type != NULL)
    ik_reading_skip_row (reading, IK_SKIP_CUT_OFF);
  apply_dialect (reader.session, get_dialect (&reader));
  /* A filter that rebases the times sets the second to 0, and the start is then lost. */
  if (reader.created_ms > 0 && reader.created_unix_ms > reader.created_ms
      && reader.created_unix_ms < IK_LATEST_TIME_MS)
    reader.session->unix_offset_ms = reader.created_unix_ms - reader.created_ms;
  return is_whole;
}

const IkLogFormat ik_idfx_format = { ".idfx", recognises, read_idfx };
