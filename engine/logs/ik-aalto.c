/* The Aalto 136M Keystrokes: a row per press, and a session per copied sentence. */

#include "config.h"

#include "logs/ik-log-rows.h"

enum
{
  WRITER,
  SESSION,
  SENTENCE,
  TYPED,
  PRESS,
  RELEASE,
  LETTER,
  CODE,
  N_COLUMNS
};

static const IkLogColumn columns[N_COLUMNS] = {
  [WRITER] = { "PARTICIPANT_ID", TRUE },
  [SESSION] = { "TEST_SECTION_ID", TRUE },
  [SENTENCE] = { "SENTENCE" },
  [TYPED] = { "USER_INPUT" },
  [PRESS] = { "PRESS_TIME", TRUE },
  [RELEASE] = { "RELEASE_TIME", TRUE },
  [LETTER] = { "LETTER" },
  [CODE] = { "KEYCODE", TRUE },
};

static const IkLogLayout layout = { columns, N_COLUMNS, .has_bare_quotes = TRUE };

/* The times are Unix times, which a statistics program may have saved in seconds. */
static double
to_ms (double time)
{
  return time > 1e9 && time < 1e10 ? round (1000 * time) : time;
}

static void
read_row (IkLogRows *rows, IkLogReading *reading, void *data)
{
  IkSession *session = ik_reading_find_session (reading, ik_log_rows_get (rows, SESSION),
                                                "Aalto 136M", IK_LOG_LACKS_SHIFT_SIDE);
  double time_ms = to_ms (ik_log_rows_need_time (rows, PRESS));
  double release_ms = to_ms (ik_log_rows_get_number (rows, RELEASE));
  const char *letter = ik_log_rows_get (rows, LETTER);
  IkEvent *key;

  if (isnan (time_ms))
    return;

  if (session->events->len == 0)
    {
      session->writer = ik_session_keep_label (session, ik_log_rows_get (rows, WRITER));
      session->final_text = ik_session_keep_label (session, ik_log_rows_get (rows, TYPED));
      /* It stays first when the keys are sorted. */
      ik_session_add (session, IK_EVENT_COMPONENT, -IK_LATEST_TIME_MS)->key =
          ik_session_keep (session, ik_log_rows_get (rows, SENTENCE));
    }

  key = ik_session_add (session, IK_EVENT_KEY, time_ms);
  key->release_ms = release_ms > time_ms ? release_ms : NAN;
  /* Some browsers left the letter out, and the names of other keys vary. */
  if (g_utf8_strlen (letter, -1) == 1 && *letter != '\b')
    ik_key_read_name (key, session, letter);
  else
    ik_key_read_code (key, session, ik_log_rows_get_number (rows, CODE));
}

static void
finish (IkSession *session, const IkLogOptions *options)
{
  ik_session_sort_events (session);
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

const IkLogFormat ik_aalto_format = { NULL, recognises, read_table, finish };
