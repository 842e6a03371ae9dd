/* The tables of one family of web loggers: Kaggle's, KLiCKe's and FlexKeyLogger's. A row has a key
 * or click, what it did to the text, and the caret afterwards. */

#include "config.h"

#include "logs/ik-log-rows.h"

enum
{
  SESSION,
  DOWN,
  UP,
  KEY,
  ACTIVITY,
  CHANGE,
  CARET,
  KLICKE_NUMBER,
  N_COLUMNS
};

static const IkLogColumn columns[N_COLUMNS] = {
  [SESSION] = { "id" },
  [DOWN] = { "down_time|EventTime", TRUE },
  [UP] = { "up_time" },
  [KEY] = { "down_event|Output", TRUE },
  [ACTIVITY] = { "activity", TRUE },
  [CHANGE] = { "text_change", TRUE },
  [CARET] = { "cursor_position", TRUE },
  [KLICKE_NUMBER] = { "DownEventID" },
};

static const IkLogLayout layout = { columns, N_COLUMNS };

static const char *
name_format (const IkLogRows *rows)
{
  if (!ik_log_rows_has (rows, UP))
    return "FlexKeyLogger CSV";
  return ik_log_rows_has (rows, KLICKE_NUMBER) ? "KLiCKe CSV" : "Kaggle CSV";
}

/* The key that was added last made the edit, or else it stands by itself. */
static void
edit (IkSession *session, gint32 start, gint32 n_removed, const char *text)
{
  IkEvent *key = ik_session_get_event (session, session->events->len - 1);

  start = MAX (start, 0);
  if (!ik_key_claim_edit (key, session, start, start + n_removed, text))
    ik_session_add_edit (session, key->time_ms, start, start + n_removed, text);
}

/* From “Move From [a, b] To [c, d]”. */
static gboolean
move (IkSession *session, const char *activity, const char *text)
{
  gint32 places[3];

  for (size_t i = 0; i < G_N_ELEMENTS (places); i++)
    {
      char *end;

      activity += strcspn (activity, "0123456789");
      places[i] = ik_position_from_number ((double) g_ascii_strtoull (activity, &end, 10));
      if (end == activity || places[i] < 0)
        return FALSE;
      activity = end;
    }
  edit (session, places[0], MAX (places[1] - places[0], 0), "");
  edit (session, places[2], 0, text);
  return TRUE;
}

/* From “old => new”. */
static gboolean
replace (IkSession *session, gint32 caret, const char *change)
{
  const char *arrow = g_strrstr (change, " =>");
  g_autofree char *old = arrow != NULL ? g_strndup (change, arrow - change) : NULL;
  const char *new = arrow != NULL ? arrow + 3 + (arrow[3] == ' ') : NULL;

  if (arrow != NULL)
    edit (session, caret - ik_count_utf16 (new), ik_count_utf16 (old), new);
  return arrow != NULL;
}

static gboolean
apply_activity (const IkLogRows *rows, IkSession *session, IkEvent *key, gint32 caret)
{
  const char *activity = ik_log_rows_get (rows, ACTIVITY), *change = ik_log_rows_get (rows, CHANGE);

  /* A program that saved the table again may have emptied a space, or spelt a line break out. */
  if (key->role == IK_KEY_CHARACTER && (*change == '\0' || *key->text == '\n')
      && ik_log_rows_is (rows, ACTIVITY, "Input"))
    change = key->text;

  if (ik_log_rows_is (rows, ACTIVITY, "Input") || ik_log_rows_is (rows, ACTIVITY, "Paste"))
    {
      if (key->type == IK_EVENT_KEY && ik_log_rows_is (rows, ACTIVITY, "Paste"))
        key->role = IK_KEY_PASTE;
      edit (session, caret - ik_count_utf16 (change), 0, change);
    }
  else if (ik_log_rows_is (rows, ACTIVITY, "Remove/Cut"))
    {
      if (key->type == IK_EVENT_KEY && key->role == IK_KEY_CHARACTER)
        key->role = IK_KEY_DELETE;
      edit (session, caret, MAX (ik_count_utf16 (change), 1), "");
    }
  else if (ik_log_rows_is (rows, ACTIVITY, "Replace")
           || ik_log_rows_is (rows, ACTIVITY, "AutoCorrectionReplace"))
    return replace (session, caret, change);
  else if (!ik_log_rows_is (rows, ACTIVITY, "Nonproduction"))
    return g_ascii_strncasecmp (activity + strspn (activity, " "), "Move", 4) == 0
           && move (session, activity, change);
  else if (key->role == IK_KEY_CHARACTER)
    {
      key->role = IK_KEY_OTHER;
      key->text = "";
    }
  return TRUE;
}

static void
read_row (IkLogRows *rows, IkLogReading *reading, void *data)
{
  IkSession *session = ik_reading_find_session (
      reading, ik_log_rows_get (rows, SESSION), name_format (rows),
      IK_LOG_HAS_OWN_EDITOR | IK_LOG_COUNTS_UTF16 | IK_LOG_LACKS_SHIFT_SIDE);
  double time_ms = ik_log_rows_need_time (rows, DOWN),
         release_ms = ik_log_rows_get_number (rows, UP);
  gint32 caret = ik_position_from_number (ik_log_rows_get_number (rows, CARET));
  IkEvent *key;

  if (isnan (time_ms))
    return;
  if (caret < 0)
    {
      ik_log_rows_refuse (rows, CARET);
      return;
    }
  key = ik_session_add (session, IK_EVENT_KEY, time_ms);
  ik_key_read_name (key, session, ik_log_rows_get (rows, KEY));
  key->is_unshifted = FALSE;
  key->release_ms = release_ms > time_ms && key->type == IK_EVENT_KEY ? release_ms : NAN;
  key->position = caret;
  if (apply_activity (rows, session, key, caret))
    return;
  g_array_set_size (session->events, session->events->len - 1);
  ik_log_rows_refuse (rows, ACTIVITY);
}

static gboolean
masks_letters (const IkSession *session)
{
  size_t n_masked = 0;

  for (size_t i = 0; i < session->events->len; i++)
    {
      const char *text = ik_session_get_event (session, i)->text;

      if (g_ascii_isalnum (*text) && *text != 'q')
        return FALSE;
      n_masked += *text == 'q';
    }
  return n_masked > 1;
}

static void
finish (IkSession *session, const IkLogOptions *options)
{
  session->traits |= masks_letters (session) ? IK_LOG_MASKS_LETTERS : 0;
  ik_session_find_repeats (session);
  ik_session_find_held_keys (session);
}

static gboolean
recognises (const char *head, size_t size, const IkLogOptions *options)
{
  return ik_log_layout_recognises (&layout, head, size);
}

static gboolean
read_table (IkLogReading *reading, GError **error)
{
  return ik_log_layout_read (&layout, reading, read_row, NULL, error);
}

const IkLogFormat ik_kaggle_format = { NULL, recognises, read_table, finish };
