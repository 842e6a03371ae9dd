/* Any table of key events, through an IkMapping. Rows are first kept as they are, since the unit of
 * the times and the sort of key names are judged from all of them. Until then, release_ms may be a
 * hold time. */

#include "config.h"

#include "base/ik-text.h"
#include "logs/ik-log-rows.h"
#include "stats/ik-order.h"

/* Between keys, the median time lies within a factor of 1,000 from this. */
#define QUICKEST_MEDIAN_MS 15
#define CLOCK_RESTART_MS 10000
#define DAY_S 86400
#define JOINT "\x1F"

enum
{
  TIME,
  KEY,
  CODE,
  ACTION,
  RELEASE,
  HOLD,
  WRITER,
  FIRST_SESSION,
  N_COLUMNS = FIRST_SESSION + IK_MOST_SESSION_COLUMNS
};

typedef struct
{
  const IkMapping *mapping;
  GString *identity;
  gboolean has_times, has_clock_times, has_key_downs;
} Reader;

static IkLogLayout
lay_out (const IkMapping *mapping, IkLogColumn columns[N_COLUMNS])
{
  const char *names[] = { mapping->time,    mapping->key,  mapping->code,  mapping->action,
                          mapping->release, mapping->hold, mapping->writer };

  for (size_t i = 0; i < N_COLUMNS; i++)
    {
      const char *name = i < FIRST_SESSION ? names[i] : mapping->sessions[i - FIRST_SESSION];

      columns[i] = (IkLogColumn){ name, name != NULL };
    }
  return (IkLogLayout){ columns, N_COLUMNS, .has_bare_quotes = TRUE,
                        .has_any_unit = mapping->unit != IK_TIME_UNIT_MS,
                        .judges_unit = mapping->unit == IK_TIME_UNIT_AUTO };
}

int
ik_action_get_direction (const char *word)
{
  g_autofree char *plain = g_strstrip (g_ascii_strdown (word, -1));

  if (g_str_has_suffix (plain, "up") || strstr (plain, "release") != NULL
      || g_strv_contains ((const char *[]){ "u", "r", "ku", "0", "false", NULL }, plain))
    return -1;
  return strstr (plain, "down") != NULL || strstr (plain, "press") != NULL
         || g_strv_contains ((const char *[]){ "d", "p", "kd", "1", "true", NULL }, plain);
}

/* FALSE if the row is none of a press, a release and a click. */
static gboolean
find_type (Reader *reader, const IkLogRows *rows, IkEventType *type)
{
  const IkMapping *mapping = reader->mapping;
  g_autofree char *word = g_ascii_strdown (ik_log_rows_get (rows, ACTION), -1);
  int direction = ik_action_get_direction (word);

  if ((direction > 0 && mapping->down != NULL) || (direction < 0 && mapping->up != NULL))
    direction = 0;
  if (mapping->action == NULL
      || (mapping->down != NULL && ik_log_rows_is (rows, ACTION, mapping->down)))
    direction = 1;
  else if (mapping->up != NULL && ik_log_rows_is (rows, ACTION, mapping->up))
    direction = -1;
  else if (strstr (word, "mouse") != NULL || strstr (word, "click") != NULL)
    {
      *type = IK_EVENT_CLICK;
      return direction > 0 || strstr (word, "click") != NULL;
    }
  /* A browser follows each keydown with a keypress. */
  else if (reader->has_key_downs && strstr (word, "keypress") != NULL)
    return FALSE;
  reader->has_key_downs |= strstr (word, "keydown") != NULL;
  *type = direction < 0 ? IK_EVENT_RELEASE : IK_EVENT_KEY;
  return direction != 0;
}

/* Until the table is read, a session's name is its writer and then its own columns. */
static IkSession *
find_session (Reader *reader, const IkLogRows *rows, IkLogReading *reading)
{
  IkSession *session;

  g_string_assign (reader->identity, ik_log_rows_get (rows, WRITER));
  for (size_t i = FIRST_SESSION; i < N_COLUMNS && ik_log_rows_has (rows, i); i++)
    g_string_append (g_string_append (reader->identity, JOINT), ik_log_rows_get (rows, i));
  session = ik_reading_find_session (reading, reader->identity->str, "Mapped table", 0);
  if (session->events->len == 0)
    session->writer = ik_session_keep_label (session, ik_log_rows_get (rows, WRITER));
  return session;
}

/* The first time decides whether all are numbers or clock times. Those without a date are taken on
 * the day that brings them nearest to @near. */
static double
read_time (Reader *reader, IkLogRows *rows, size_t column, double near)
{
  gboolean is_clock;
  double time = ik_log_rows_get_instant (rows, column, &is_clock);

  if (!(fabs (time) < 1e4 * IK_LATEST_TIME_MS)
      || (reader->has_times && is_clock != reader->has_clock_times))
    return NAN;
  reader->has_times = TRUE;
  reader->has_clock_times = is_clock;
  return is_clock && time < DAY_S && !isnan (near) ? time + DAY_S * round ((near - time) / DAY_S)
                                                   : time;
}

/* Such rows say that something happened between two keys, though not what it did to the text. */
static gboolean
add_disturbance (IkSession *session, const char *action, double time)
{
  g_autofree char *word = g_strstrip (g_ascii_strdown (action, -1));

  if (strstr (word, "paste") != NULL || g_str_equal (word, "drop"))
    ik_session_add_edit (session, time, -1, -1, "\uFFFC");
  else if (g_str_equal (word, "cut"))
    ik_session_add_edit (session, time, -1, 0, "");
  else if (strstr (word, "scroll") != NULL || strstr (word, "wheel") != NULL)
    ik_session_add (session, IK_EVENT_SCROLL, time);
  else if (strstr (word, "blur") != NULL || g_str_equal (word, "focusout"))
    {
      /* Whatever keys follow were logged by the same page, so it has the focus again. */
      session->document = "The logged page";
      ik_session_add (session, IK_EVENT_FOCUS, time)->text = "Outside the page";
      ik_session_add (session, IK_EVENT_FOCUS, time)->text = session->document;
    }
  else
    return FALSE;
  return TRUE;
}

static void
read_row (IkLogRows *rows, IkLogReading *reading, void *data)
{
  Reader *reader = data;
  IkSession *session = find_session (reader, rows, reading);
  size_t n = session->events->len;
  double time =
      read_time (reader, rows, TIME, n > 0 ? ik_session_get_event (session, n - 1)->time_ms : NAN);
  IkEventType type;
  IkEvent *event;

  if (!find_type (reader, rows, &type))
    {
      if (isnan (time) || !add_disturbance (session, ik_log_rows_get (rows, ACTION), time))
        ik_reading_skip_row (reading, IK_SKIP_UNKNOWN);
      return;
    }
  if (isnan (time))
    {
      ik_log_rows_refuse (rows, TIME);
      return;
    }
  event = ik_session_add (session, type, time);
  event->release_ms = reader->mapping->release != NULL ? read_time (reader, rows, RELEASE, time)
                                                       : ik_log_rows_get_number (rows, HOLD);
  if (type == IK_EVENT_CLICK)
    return;
  event->text = ik_session_keep (session, ik_log_rows_get (rows, KEY));
  event->key = ik_session_keep (session, ik_log_rows_get (rows, CODE));
}

/* A session's own columns name it, unless several writers have the same values there. */
static void
name_sessions (const GPtrArray *sessions)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean needs_writer = FALSE;

  for (size_t i = 0; i < sessions->len; i++)
    {
      const char *name = ((IkSession *) sessions->pdata[i])->name;

      needs_writer |= name == NULL || strstr (name, JOINT) == NULL
                      || !g_hash_table_add (seen, strstr (name, JOINT));
    }
  for (size_t i = 0; i < sessions->len; i++)
    {
      IkSession *session = sessions->pdata[i];
      g_autofree char *name =
          g_strdup (needs_writer ? session->name : strstr (session->name, JOINT) + 1);

      session->name =
          name != NULL ? ik_session_keep_label (session, g_strdelimit (name, JOINT, '-')) : NULL;
    }
}

typedef struct
{
  GArray *gaps, *holds; /* between presses and of them, in the table's units */
  double span;
  size_t n_keys, n_ties, n_descents, n_numbers, n_small_letters, n_capitals;
} Survey;

static void
survey (Survey *self, const IkSession *session)
{
  g_autofree double *times = g_new (double, session->events->len + 1);
  size_t n = 0;

  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);
      double code = g_ascii_strtod (event->text, NULL);

      if (event->type != IK_EVENT_KEY)
        continue;
      if (event->release_ms > 0)
        g_array_append_val (self->holds, event->release_ms);
      self->n_descents += n > 0 && event->time_ms < times[n - 1];
      times[n++] = event->time_ms;
      self->n_numbers += code >= 10;
      self->n_small_letters += code >= 'a' && code <= 'z';
      self->n_capitals += code >= 'A' && code <= 'Z';
    }
  ik_sort (times, n);
  for (size_t i = 1; i < n; i++)
    {
      double gap = times[i] - times[i - 1];

      if (gap > 0)
        g_array_append_val (self->gaps, gap);
      self->n_ties += gap == 0;
      self->span += gap;
    }
  self->n_keys += n;
}

static IkTimeUnit
judge_unit (GArray *durations)
{
  double *values = (double *) (void *) durations->data, median;

  ik_sort (values, durations->len);
  median = ik_quantile (values, durations->len, 0.5) / QUICKEST_MEDIAN_MS;
  if (median >= 1e3)
    return median >= 1e6 ? IK_TIME_UNIT_NS : IK_TIME_UNIT_US;
  /* Whole numbers are no seconds, however quick. */
  return median < 1 && durations->len > 0 && values[0] < 1 ? IK_TIME_UNIT_S : IK_TIME_UNIT_MS;
}

static IkKeyNames
judge_key_names (const Survey *survey)
{
  if (2 * survey->n_numbers <= survey->n_keys)
    return IK_KEY_NAMES_TEXT;
  return survey->n_small_letters > survey->n_capitals ? IK_KEY_NAMES_CHARACTERS
                                                      : IK_KEY_NAMES_KEY_CODES;
}

/* Microseconds are kept, and the noise of binary fractions is not. */
static double
to_ms (double time, IkTimeUnit unit)
{
  static const double us_per_unit[] = {
    [IK_TIME_UNIT_S] = 1e6, [IK_TIME_UNIT_US] = 1, [IK_TIME_UNIT_NS] = 1e-3
  };

  return unit == IK_TIME_UNIT_MS ? time : round (time * us_per_unit[unit]) / 1000;
}

/* pynput writes a character as Python would: 'a', "'" and '\\'. */
static const char *
unquote (IkSession *session, const char *name)
{
  size_t n = strlen (name);
  g_autofree char *inner = NULL;

  if (n < 3 || (*name != '\'' && *name != '"') || name[n - 1] != *name)
    return name;
  inner = g_strndup (name + 1, n - 2);
  return ik_session_keep (session, g_str_equal (inner, "\\\\") ? "\\" : inner);
}

static gboolean
read_key (IkEvent *event, IkSession *session, IkKeyNames names)
{
  const char *name = unquote (session, event->text), *code = event->key;
  double number = g_ascii_strtod (name, NULL);
  char character[8] = "";
  gboolean is_known;

  if (names == IK_KEY_NAMES_CHARACTERS && number >= 1 && number < 0xD800)
    g_unichar_to_utf8 ((gunichar) number, character);
  if (names == IK_KEY_NAMES_KEY_CODES)
    is_known = ik_key_read_code (event, session, number);
  else
    is_known = ik_key_read_name (event, session,
                                 *character != '\0' ? character
                                 : *name != '\0'    ? name
                                                    : code);

  if (*code != '\0')
    event->key = code;
  else if (g_utf8_strlen (event->key, -1) == 1)
    {
      /* A letter may come up in another case than it went down. */
      g_autofree char *lowered = g_utf8_strdown (event->key, -1);

      event->key = ik_session_keep (session, lowered);
    }
  return is_known;
}

static gboolean
interpret (IkLogReading *reading, const Reader *reader, GError **error)
{
  static const char *const units[] = { [IK_TIME_UNIT_MS] = N_ ("milliseconds"),
                                       [IK_TIME_UNIT_S] = N_ ("seconds"),
                                       [IK_TIME_UNIT_US] = N_ ("microseconds"),
                                       [IK_TIME_UNIT_NS] = N_ ("nanoseconds") };
  static const char *const sorts[] = { [IK_KEY_NAMES_TEXT] = N_ ("characters or names"),
                                       [IK_KEY_NAMES_KEY_CODES] = N_ ("key codes of a US keyboard"),
                                       [IK_KEY_NAMES_CHARACTERS] = N_ ("character codes") };
  const GPtrArray *sessions = reading->file->sessions;
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) holds = g_array_new (FALSE, FALSE, sizeof (double));
  Survey all = { gaps, holds };
  IkTimeUnit unit = reader->has_clock_times ? IK_TIME_UNIT_S : reader->mapping->unit;
  IkTimeUnit hold_unit;
  IkKeyNames names = reader->mapping->key_names;
  size_t n_unknown = 0;
  GString *remark;

  for (size_t i = 0; i < sessions->len; i++)
    survey (&all, sessions->pdata[i]);
  unit = unit != IK_TIME_UNIT_AUTO ? unit : judge_unit (gaps);
  hold_unit = reader->mapping->release == NULL ? judge_unit (holds) : unit;
  names = names != IK_KEY_NAMES_AUTO ? names : judge_key_names (&all);
  for (size_t i = 0; i < sessions->len; i++)
    for (size_t j = 0; j < ((IkSession *) sessions->pdata[i])->events->len; j++)
      {
        IkEvent *event = ik_session_get_event (sessions->pdata[i], j);

        event->time_ms = to_ms (event->time_ms, unit);
        event->release_ms = to_ms (event->release_ms, hold_unit)
                            + (reader->mapping->release == NULL ? event->time_ms : 0);
        if (!(event->release_ms > event->time_ms))
          event->release_ms = NAN;
        if (event->type == IK_EVENT_KEY || event->type == IK_EVENT_RELEASE)
          n_unknown += !read_key (event, sessions->pdata[i], names) && event->type == IK_EVENT_KEY;
        if (event->type == IK_EVENT_RELEASE || event->type == IK_EVENT_CLICK)
          event->text = "";
      }

  if (all.n_keys == 0 && reading->first_damage == NULL)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("No row is a key press. Check the column that tells presses from releases, "
                       "and give its words for them."));
  if (2 * n_unknown > all.n_keys)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("Most values of “%s” are not %s. Choose another column for the keys, or "
                       "another sort of key names."),
                    reader->mapping->key, _ (sorts[names]));
  if (4 * all.n_descents > all.n_keys
      && to_ms (all.span, unit) < QUICKEST_MEDIAN_MS * (double) all.n_keys)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("“%s” seems to hold durations. Choose a column with the moment of each "
                       "event, or read the file as a table of intervals."),
                    reader->mapping->time);
  remark = g_string_new (NULL);
  g_string_printf (remark, _ ("Times were read as %s, and keys as %s."),
                   reader->has_clock_times ? _ ("clock times") : _ (units[unit]), _ (sorts[names]));
  if (n_unknown > 0)
    g_string_append_printf (g_string_append_c (remark, ' '),
                            ngettext ("%zu press is of an unknown key, and types nothing.",
                                      "%zu presses are of unknown keys, and type nothing.",
                                      n_unknown),
                            n_unknown);
  if (4 * all.n_descents > all.n_keys)
    g_string_append_printf (remark, " %s", _ ("The rows were put in the order of their times."));
  if (4 * all.n_ties > all.n_keys)
    g_string_append_printf (remark, " %s",
                            _ ("Many presses share their time with the one before, so the clock is "
                               "too coarse for intervals."));
  reading->file->remark = g_string_free (remark, FALSE);
  return TRUE;
}

/* Rows may stand in any order. But where the clock is set back now and then, sorting would shuffle
 * two stretches of typing into each other. */
static gboolean
has_restarting_clock (const IkSession *session)
{
  size_t n_presses = 0, n_descents = 0;
  gboolean restarts = FALSE;
  double previous_ms = NAN;

  for (size_t i = 0; i < session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (session, i);

      if (event->type != IK_EVENT_KEY)
        continue;
      n_presses++;
      n_descents += event->time_ms < previous_ms;
      restarts |= event->time_ms < previous_ms - CLOCK_RESTART_MS;
      previous_ms = event->time_ms;
    }
  return restarts && n_descents <= MAX (n_presses / 20, 1);
}

static void
finish (IkSession *session, const IkLogOptions *options)
{
  const IkMapping *mapping = options->mapping;

  if (!has_restarting_clock (session))
    ik_session_sort_events (session);
  if (mapping->action != NULL)
    ik_session_pair_releases (session,
                              mapping->code != NULL ? IK_REPEATS_UNRELEASED : IK_REPEATS_ADJACENT);
  else
    ik_session_find_repeats (session);
  ik_session_find_held_keys (session);
  for (size_t i = 0; i < session->events->len; i++)
    if (ik_session_get_event (session, i)->role == IK_KEY_SHIFT
        && !ik_key_name_has_side (ik_session_get_event (session, i)->key))
      session->traits |= IK_LOG_LACKS_SHIFT_SIDE;
}

static gboolean
recognises (const char *head, size_t size, const IkLogOptions *options)
{
  IkLogColumn columns[N_COLUMNS];
  IkLogLayout layout;

  if (options->mapping == NULL)
    return FALSE;
  layout = lay_out (options->mapping, columns);
  return ik_log_layout_recognises (&layout, head, size);
}

static gboolean
read_table (IkLogReading *reading, GError **error)
{
  g_autoptr (GString) identity = g_string_new (NULL);
  Reader reader = { reading->options->mapping, identity };
  IkLogColumn columns[N_COLUMNS];
  IkLogLayout layout = lay_out (reader.mapping, columns);

  if (!ik_log_layout_read (&layout, reading, read_row, &reader, error))
    return FALSE;
  name_sessions (reading->file->sessions);
  return interpret (reading, &reader, error);
}

const IkLogFormat ik_mapped_format = { NULL, recognises, read_table, finish };
