/* keylog.js: a row for each of the browser's events, as CSV, or as the JSON array of KUPA-KEYS. */

#include "config.h"

#include "logs/ik-log-objects.h"
#include "logs/ik-log-rows.h"
#include "logs/ik-text-box.h"

#define MOST_OVERTAKEN 8

typedef enum
{
  TIME,
  TYPE,
  KEY,
  CODE, /* on an input row, the kind of edit */
  ALT,
  CONTROL,
  META,
  SHIFT,
  REPEAT,
  START,
  END,
  N_FIELDS
} Field;

static const IkLogColumn columns[N_FIELDS] = {
  [TIME] = { "time", TRUE },         [TYPE] = { "type", TRUE },     [KEY] = { "key", TRUE },
  [CODE] = { "key_code", TRUE },     [ALT] = { "alt_key" },         [CONTROL] = { "ctrl_key" },
  [META] = { "meta_key" },           [SHIFT] = { "shift_key" },     [REPEAT] = { "is_repeat" },
  [START] = { "range_start", TRUE }, [END] = { "range_end", TRUE },
};

static const IkLogLayout layout = { columns, N_FIELDS };

typedef struct
{
  double time_ms;
  const char *type, *key, *code;
  gboolean flags[N_FIELDS];
  gint32 start, end;
} Row;

static gboolean
is (const Row *row, const char *type)
{
  return g_ascii_strcasecmp (row->type, type) == 0;
}

/* The physical key, which a release shares with its press even if Shift has changed its name. */
static const char *
keep_code (IkSession *session, const Row *row)
{
  return ik_session_keep (session, *row->code != '\0' ? row->code : row->key);
}

static void
press (IkTextBox *box, const Row *row)
{
  IkEvent key = { row->time_ms,
                  NAN,
                  "",
                  "",
                  row->start,
                  row->end,
                  -1,
                  IK_EVENT_KEY,
                  .repeat = row->flags[REPEAT],
                  .with_shift = row->flags[SHIFT],
                  .with_control = row->flags[CONTROL] || row->flags[META],
                  .with_alt = row->flags[ALT] };

  /* A program that saved the table again may have emptied a space. */
  ik_key_read_name (&key, box->session,
                    *row->key == '\0' && g_str_equal (row->code, "Space") ? " " : row->key);
  key.key = keep_code (box->session, row);
  key.is_unshifted = FALSE;
  ik_text_box_press (box, key);
}

static void
add_row (IkLogReading *reading, IkTextBox *box, const Row *row)
{
  IkSession *session = box->session;

  if (is (row, "down"))
    press (box, row);
  else if (is (row, "up"))
    ik_session_add (session, IK_EVENT_RELEASE, row->time_ms)->key = keep_code (session, row);
  else if (is (row, "click"))
    ik_session_add (session, IK_EVENT_CLICK, row->time_ms);
  else if (is (row, "paste"))
    ik_reading_skip_row (reading, IK_SKIP_BOOKKEEPING);
  else if (!is (row, "input") && !is (row, "insert"))
    ik_reading_skip_row (reading, IK_SKIP_UNKNOWN);
  else
    {
      const char *kind = *row->code != '\0' || is (row, "input") ? row->code : "insertText";
      /* The text of a space may have been emptied, and some browsers give none for Enter. */
      gboolean follows_enter =
          box->last_key >= 0 && *ik_session_get_event (session, box->last_key)->text == '\n';
      const char *blank = follows_enter ? "\n" : " ";
      const char *text = *row->key == '\0' && g_str_equal (kind, "insertText") ? blank : row->key;

      if (!ik_text_box_input (box, row->time_ms, kind, text, row->end))
        ik_reading_skip_row (reading, IK_SKIP_UNKNOWN);
    }
  ik_text_box_select (box, row->start, row->end);
}

static IkTextBox
begin (IkLogReading *reading, const char *format)
{
  return ik_text_box_make (
      reading,
      ik_reading_add_session (reading, format, IK_LOG_HAS_OWN_EDITOR | IK_LOG_COUNTS_UTF16));
}

typedef enum
{
  NO_EFFECT,
  BREAKS_LINE,
  TYPES,
  DELETES,
  N_EFFECTS
} Effect;

static Effect
find_effect (const IkEvent *key)
{
  if (key->type != IK_EVENT_KEY)
    return NO_EFFECT;
  if (key->role == IK_KEY_CHARACTER && *key->text != '\t')
    return *key->text == '\n' ? BREAKS_LINE : TYPES;
  return key->role == IK_KEY_BACKSPACE || key->role == IK_KEY_DELETE ? DELETES : NO_EFFECT;
}

/* Caps Lock can be reported after a key that went down later. Keys that edit keep their order. */
static void
move_late_keys (IkSession *session)
{
  for (size_t i = 1; i < session->events->len; i++)
    {
      IkEvent late = *ik_session_get_event (session, i);
      size_t place = i;

      if (late.type != IK_EVENT_KEY || find_effect (&late) != NO_EFFECT || late.applied)
        continue;
      for (; place > 0 && i - place < MOST_OVERTAKEN
             && ik_session_get_event (session, place - 1)->time_ms > late.time_ms;
           place--)
        *ik_session_get_event (session, place) = *ik_session_get_event (session, place - 1);
      *ik_session_get_event (session, place) = late;
    }
}

/* Some pages log no input for deletions, line breaks or anything. There the keys must stand in. */
static void
finish (IkSession *session, const IkLogOptions *options)
{
  gboolean is_logged[N_EFFECTS] = { [NO_EFFECT] = TRUE };

  move_late_keys (session);
  ik_session_pair_releases (session, IK_REPEATS_FLAGGED);
  ik_session_find_held_keys (session);
  for (size_t i = 0; i < session->events->len; i++)
    is_logged[find_effect (ik_session_get_event (session, i))] |=
        ik_session_get_event (session, i)->applied;
  for (size_t i = 0; i < session->events->len; i++)
    {
      IkEvent *event = ik_session_get_event (session, i);

      event->applied |= !is_logged[find_effect (event)];
    }
}

/* Spreadsheets write truth in their own language. */
static gboolean
is_true (const IkLogRows *rows, Field field)
{
  static const char *const words[] = { "true", "1",    "t",         "waar", "wahr",
                                       "vrai", "vero", "verdadero", "sant", "yes" };

  for (size_t i = 0; i < G_N_ELEMENTS (words) && !ik_log_rows_is (rows, field, "false"); i++)
    if (ik_log_rows_is (rows, field, words[i]))
      return TRUE;
  return FALSE;
}

static void
read_csv_row (IkLogRows *rows, IkLogReading *reading, void *box)
{
  g_autofree char *type = g_strstrip (g_strdup (ik_log_rows_get (rows, TYPE)));
  g_autofree char *code = g_strstrip (g_strdup (ik_log_rows_get (rows, CODE)));
  Row row = { ik_log_rows_need_time (rows, TIME),
              type,
              ik_log_rows_get (rows, KEY),
              code,
              .start = ik_position_from_number (ik_log_rows_get_number (rows, START)),
              .end = ik_position_from_number (ik_log_rows_get_number (rows, END)) };

  for (Field field = ALT; field <= REPEAT; field++)
    row.flags[field] = is_true (rows, field);
  if (!isnan (row.time_ms))
    add_row (reading, box, &row);
}

static gboolean
recognises_csv (const char *head, size_t size, const IkLogOptions *options)
{
  return ik_log_layout_recognises (&layout, head, size);
}

static gboolean
read_csv (IkLogReading *reading, GError **error)
{
  IkTextBox box = begin (reading, "keylog.js CSV");

  return ik_log_layout_read (&layout, reading, read_csv_row, &box, error);
}

const IkLogFormat ik_keylog_csv_format = { NULL, recognises_csv, read_csv, finish };

static void
read_object (JsonObject *object, size_t line, IkLogReading *reading, void *data)
{
  IkTextBox *box = data;
  Row row = { ik_log_object_get_number (object, "time"),
              ik_log_object_get_text (object, "type"),
              ik_log_object_get_text (
                  object, *ik_log_object_get_text (object, "text") != '\0' ? "text" : "key"),
              ik_log_object_get_text (object, "key_code"),
              .start = ik_position_from_number (ik_log_object_get_number (object, "range_start")),
              .end = ik_position_from_number (ik_log_object_get_number (object, "range_end")) };

  for (Field field = ALT; field <= REPEAT; field++)
    row.flags[field] = ik_json_get_flag (object, columns[field].names);
  if (is (&row, "insert") && row.end < 0)
    row.start = row.end = box->start + ik_count_utf16 (row.key);
  if (fabs (row.time_ms) < IK_LATEST_TIME_MS)
    add_row (reading, box, &row);
  else
    ik_reading_lose_row (reading, line, _ ("an event has no “time”"));
}

static gboolean
recognises_json (const char *head, size_t size, const IkLogOptions *options)
{
  size_t at = 0;

  while (at < size && (g_ascii_isspace (head[at]) || (guchar) head[at] >= 0x80))
    at++;
  return at < size && (head[at] == '[' || head[at] == '{')
         && g_strstr_len (head, (gssize) size, "\"key_code\"") != NULL
         && g_strstr_len (head, (gssize) size, "\"down\"") != NULL;
}

static gboolean
read_json (IkLogReading *reading, GError **error)
{
  IkTextBox box = begin (reading, "keylog.js JSON");

  return ik_log_objects_read (reading, FALSE, read_object, &box, error);
}

const IkLogFormat ik_keylog_json_format = { NULL, recognises_json, read_json, finish };
