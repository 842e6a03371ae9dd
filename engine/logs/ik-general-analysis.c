/* Inputlog's General Analysis, which it exports as XML and as CSV with the same fields. */

#include "config.h"

#include "logs/ik-log-rows.h"

typedef enum
{
  TYPE,
  OUTPUT,
  START,
  END,
  POSITION,
  LENGTH,
  LAST_POSITION, /* the last that was known */
  LAST_LENGTH,
  PAUSE,
  N_FIELDS
} Field;

typedef struct
{
  const char *type, *output;
  double numbers[N_FIELDS];
} Row;

static IkSession *
begin_session (IkLogReading *reading, const char *format)
{
  IkSession *session = ik_reading_add_session (reading, format, 0);

  /* The export does not name the document. */
  session->document = "";
  return session;
}

static void
add_key (IkSession *session, const Row *row)
{
  IkEvent *event = ik_session_add (session, IK_EVENT_KEY, row->numbers[START]);

  ik_key_read_name (event, session, row->output);
  /* Inputlog names a punctuation key only if it typed nothing. */
  if (g_ascii_strncasecmp (row->output, "OEM_", 4) == 0)
    {
      event->role = IK_KEY_DEAD;
      event->text = "";
    }
  event->release_ms = row->numbers[END] > event->time_ms ? row->numbers[END] : NAN;
  event->position = ik_position_from_number (row->numbers[POSITION]);
  event->document_length = ik_position_from_number (row->numbers[LENGTH] - 1);
}

/* A middle dot stands for a character that does not print, unless it is Catalan's own. */
static char *
restore_breaks (const char *text)
{
  GString *plain = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (
          plain, c == 0xB7 && !(at > text && at[-1] == 'l' && at[2] == 'l') ? '\n' : c);
    }
  return g_string_free (plain, FALSE);
}

/* From “[start:end] text”. */
static gboolean
add_replacement (IkSession *session, const Row *row)
{
  char *colon = NULL, *bracket = NULL;
  double start = *row->output == '[' ? g_ascii_strtod (row->output + 1, &colon) : NAN;
  double end = colon != NULL && *colon == ':' ? g_ascii_strtod (colon + 1, &bracket) : NAN;
  g_autofree char *text = NULL;

  if (bracket == NULL || *bracket != ']')
    return FALSE;
  text = restore_breaks (bracket + 1 + (bracket[1] == ' '));
  ik_session_add_edit (session, row->numbers[START], ik_position_from_number (start),
                       ik_position_from_number (end), text);
  return TRUE;
}

/* As in IDFX, its position is where its text ends. */
static void
add_insert (IkSession *session, const Row *row)
{
  gboolean has_brackets = *row->output == '[' && g_str_has_suffix (row->output, "]");
  g_autofree char *inner =
      g_strndup (row->output + has_brackets, strlen (row->output) - 2 * (size_t) has_brackets);
  g_autofree char *text = restore_breaks (inner);
  double end =
      isnan (row->numbers[POSITION]) ? row->numbers[LAST_POSITION] : row->numbers[POSITION];
  gint32 start = ik_position_from_number (fmax (end - (double) g_utf8_strlen (text, -1), 0));

  ik_session_add_edit (session, row->numbers[START], start, start, text);
}

static gboolean
mentions (const char *text, const char *word)
{
  g_autofree char *lowered = g_ascii_strdown (text, -1);

  return strstr (lowered, word) != NULL;
}

static void
add_row (IkLogReading *reading, const Row *row)
{
  IkSession *session = reading->latest;
  double time_ms = row->numbers[START];

  if (mentions (row->type, "keyboard"))
    add_key (session, row);
  else if (mentions (row->type, "mouse") && mentions (row->output, "movement"))
    ik_reading_skip_row (reading, IK_SKIP_MOVEMENT);
  else if (mentions (row->type, "mouse"))
    ik_session_add (session, mentions (row->output, "scroll") ? IK_EVENT_SCROLL : IK_EVENT_CLICK,
                    time_ms);
  else if (mentions (row->type, "focus"))
    ik_session_add (session, IK_EVENT_FOCUS, time_ms)->text =
        ik_session_keep (session, row->output);
  else if (mentions (row->type, "insert"))
    add_insert (session, row);
  else if (!mentions (row->type, "replacement") || !add_replacement (session, row))
    ik_reading_skip_row (reading, IK_SKIP_UNKNOWN);
}

/* The export drops IDFX's word on whether a key acted itself. It did not if the edit that follows
 * at once is its effect. */
static void
finish (IkSession *session, const IkLogOptions *options)
{
  ik_session_find_repeats (session);
  ik_session_find_held_keys (session);
  for (size_t i = 0; i < session->events->len; i++)
    {
      IkEvent *event = ik_session_get_event (session, i);
      const IkEvent *edit = i + 1 < session->events->len && event[1].type == IK_EVENT_EDIT
                                    && event[1].time_ms == event->time_ms
                                ? event + 1
                                : NULL;

      event->applied = event->type == IK_EVENT_KEY && event->position >= 0
                       && (edit == NULL
                           || (event->role == IK_KEY_CHARACTER && *edit->text != '\0'
                               && !g_str_equal (edit->text, event->text)));
    }
}

/* The CSV export. */

#define SPELLINGS(name) "event" name "E|event" name "|E" name "|" name

static const IkLogColumn columns[N_FIELDS] = {
  [TYPE] = { SPELLINGS ("type"), TRUE },
  [OUTPUT] = { SPELLINGS ("output"), TRUE },
  [START] = { SPELLINGS ("startTime"), TRUE },
  [END] = { SPELLINGS ("endTime"), TRUE },
  [POSITION] = { SPELLINGS ("position") },
  [LENGTH] = { SPELLINGS ("doclength") },
  [LAST_POSITION] = { SPELLINGS ("positionFull") },
  [LAST_LENGTH] = { SPELLINGS ("doclengthFull") },
  [PAUSE] = { SPELLINGS ("pauseTime") "|" SPELLINGS ("actionTime"), TRUE },
};

static const IkLogLayout layout = { columns, N_FIELDS };

typedef struct
{
  GArray *places;    /* of the session's columns; NULL before the first row */
  GString *identity; /* their values in the present session */
} Merge;

/* Participant, from sessionID_Participant__S_. NULL for the column of an event. */
static char *
name_session_column (const char *heading)
{
  g_autoptr (GRegex) form = g_regex_new ("^\\W*(?:session_?ID_(.+?)(?:_+SL?_*)?|(session_?number|"
                                         "participant|session|group))\\W*$",
                                         G_REGEX_CASELESS, 0, NULL);

  return g_regex_match (form, heading, 0, NULL)
             ? g_regex_replace (form, heading, -1, 0, "\\1\\2", 0, NULL)
             : NULL;
}

static void
find_session_columns (Merge *merge, const char *const *header)
{
  merge->places = g_array_new (FALSE, FALSE, sizeof (size_t));
  for (size_t i = 0; header[i] != NULL; i++)
    {
      g_autofree char *name = name_session_column (header[i]);

      if (name != NULL)
        g_array_append_val (merge->places, i);
    }
}

/* A merged export stacks its logs, so a session is a run of equal session columns. */
static void
follow_session (Merge *merge, const IkLogRows *rows, IkLogReading *reading)
{
  const char *const *header = ik_log_rows_get_header (rows);
  g_autoptr (GString) identity = g_string_sized_new (merge->identity->len);
  IkSession *session;

  if (merge->places == NULL)
    find_session_columns (merge, header);
  for (size_t i = 0; i < merge->places->len; i++)
    g_string_append_c (
        g_string_append (identity,
                         ik_log_rows_get_cell (rows, g_array_index (merge->places, size_t, i))),
        '\x1F');
  if (reading->latest != NULL && g_string_equal (identity, merge->identity))
    return;

  g_string_assign (merge->identity, identity->str);
  session = begin_session (reading, "Inputlog General Analysis CSV");
  for (size_t i = 0; i < merge->places->len; i++)
    {
      size_t place = g_array_index (merge->places, size_t, i);
      g_autofree char *name = name_session_column (header[place]);

      if (g_ascii_strncasecmp (name, "LogCreation", strlen ("LogCreation")) != 0)
        ik_session_add_field (session, name, ik_log_rows_get_cell (rows, place));
    }
}

static void
read_csv_row (IkLogRows *rows, IkLogReading *reading, void *merge)
{
  Row row = { ik_log_rows_get (rows, TYPE), ik_log_rows_get (rows, OUTPUT) };

  row.numbers[START] = ik_log_rows_need_time (rows, START);
  if (isnan (row.numbers[START]))
    return;
  for (Field field = END; field <= LAST_LENGTH; field++)
    row.numbers[field] = ik_log_rows_get_number (rows, field);
  if (!ik_log_rows_has (rows, POSITION) || !ik_log_rows_has (rows, LENGTH))
    {
      row.numbers[POSITION] = row.numbers[LAST_POSITION];
      row.numbers[LENGTH] = row.numbers[LAST_LENGTH];
    }
  follow_session (merge, rows, reading);
  add_row (reading, &row);
}

static gboolean
recognises_csv (const char *head, size_t size, const IkLogOptions *options)
{
  return ik_log_layout_recognises (&layout, head, size);
}

static gboolean
read_csv (IkLogReading *reading, GError **error)
{
  g_autoptr (GString) identity = g_string_new (NULL);
  Merge merge = { NULL, identity };
  gboolean is_whole = ik_log_layout_read (&layout, reading, read_csv_row, &merge, error);

  g_clear_pointer (&merge.places, g_array_unref);
  return is_whole;
}

const IkLogFormat ik_general_analysis_csv_format = { NULL, recognises_csv, read_csv, finish };

/* The XML export. A merged one has several sessions under some other root. */

typedef struct
{
  IkLogReading *reading;
  gboolean in_identification, in_event;
  Row row;
} XmlReader;

static void
open_element (void *data, size_t depth, const char *name, const char **attributes, GError **error)
{
  XmlReader *reader = data;
  const char *key = ik_xml_find_attribute (attributes, "name");
  const char *value = ik_xml_find_attribute (attributes, "value");

  if (g_str_equal (name, "session") && !reader->in_event)
    begin_session (reader->reading, "Inputlog General Analysis XML");
  if (reader->reading->latest == NULL)
    return;
  if (reader->in_identification && key != NULL && value != NULL)
    ik_session_add_field (reader->reading->latest, key, value);
  reader->in_identification |= g_str_equal (name, "sessionIdentification");
  if (!g_str_equal (name, "event") || reader->in_event)
    return;

  ik_reading_begin_row (reader->reading);
  reader->in_event = TRUE;
  reader->row.type = reader->row.output = "";
  for (Field field = 0; field < N_FIELDS; field++)
    reader->row.numbers[field] = NAN;
}

static void
close_element (void *data, size_t depth, const char *name, const char *text, GError **error)
{
  static const char *const names[] = { [START] = "startTime",
                                       [END] = "endTime",
                                       [POSITION] = "position",
                                       [LENGTH] = "doclength",
                                       [LAST_POSITION] = "positionFull" };
  XmlReader *reader = data;

  reader->in_identification &= !g_str_equal (name, "sessionIdentification");
  if (!reader->in_event)
    return;
  for (Field field = START; field < G_N_ELEMENTS (names); field++)
    if (g_str_equal (name, names[field]))
      reader->row.numbers[field] = ik_read_xml_number (name, text, error);
  if (g_str_equal (name, "type"))
    reader->row.type = ik_session_keep (reader->reading->latest, text);
  else if (g_str_equal (name, "output"))
    reader->row.output = ik_session_keep (reader->reading->latest, text);
  if (!g_str_equal (name, "event"))
    return;

  reader->in_event = FALSE;
  if (!isnan (reader->row.numbers[START]))
    add_row (reader->reading, &reader->row);
  else if (mentions (reader->row.type, "keyboard"))
    ik_fail (error, IK_ERROR_FORMAT, _ ("a key has no “startTime”"));
  else
    ik_reading_skip_row (reader->reading, IK_SKIP_BOOKKEEPING);
}

/* Inputlog's other analyses have the same header, and no events. */
static gboolean
recognises_xml (const char *head, size_t size, const IkLogOptions *options)
{
  return ik_head_has_elements (head, size, "session", "output")
         || (ik_head_has_elements (head, size, "session", "meta")
             && g_strstr_len (head, (gssize) size, "general_analysis.xsl") != NULL);
}

static gboolean
read_xml (IkLogReading *reading, GError **error)
{
  static const IkXmlHandler handler = { open_element, close_element };
  XmlReader reader = { reading };
  gboolean is_whole = ik_reading_parse_xml (reading, &handler, &reader, error);

  if (reader.in_event)
    ik_reading_skip_row (reading, IK_SKIP_CUT_OFF);
  return is_whole;
}

const IkLogFormat ik_general_analysis_xml_format = { NULL, recognises_xml, read_xml, finish };
