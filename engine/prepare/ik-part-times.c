/* From the times in a table of parts to ms since each session's first key. */

#include "config.h"

#include "logs/ik-instants.h"
#include "prepare/ik-parts.h"
#include "prepare/ik-step-private.h"
#include "table/ik-numerals.h"

#define HOUR_MS 3600000.0
#define DAY_MS (24 * HOUR_MS)
/* No computer has been on for this long, so a later time is Unix time: from 1973 on. */
#define FIRST_UNIX_MS 1e11
/* Seconds that end this many times later than the typing does are ms. */
#define MOST_OVERSHOOT 30
/* Time zones, in quarters of an hour. */
#define FIRST_ZONE (-48)
#define LAST_ZONE 56

const IkChoice ik_part_time_choices[] = {
  [IK_PART_TIMES_AUTO] = { "auto", N_ ("Automatic") },
  [IK_PART_TIMES_SECONDS] = { "seconds", N_ ("Seconds"), N_ ("seconds from the first key") },
  [IK_PART_TIMES_MS] = { "ms", N_ ("Milliseconds"), N_ ("milliseconds from the first key") },
  [IK_PART_TIMES_MINUTES] = { "minutes", N_ ("Minutes"), N_ ("minutes from the first key") },
  [IK_PART_TIMES_LOG] = { "log", N_ ("As in the log"), N_ ("times on the log’s own clock") },
  [IK_PART_TIMES_CLOCK] = { "clock", N_ ("Clock times"), N_ ("clock times") },
  { NULL },
};

enum
{
  START,
  END,
  FIRST_KEY,
  N_TIMES
};

typedef struct
{
  const IkStepInput *input;
  GArray *parts;
  const IkColumn *columns[N_TIMES]; /* NULL where not chosen */
  IkPartTimes sort;
  double unit_ms;           /* of plain numbers */
  double (*cells)[N_TIMES]; /* per row, in ms; NaN where empty */
  double *first_keys_ms;    /* per part, on the log's clock */
} Placing;

static double
find_first_key (const IkSession *log)
{
  for (size_t i = 0; log != NULL && i < log->events->len; i++)
    if (ik_session_get_event (log, i)->type == IK_EVENT_KEY)
      return ik_session_get_event (log, i)->time_ms;
  return NAN;
}

static gboolean
has_colons (const IkColumn *column)
{
  for (size_t row = 0; column->numbers == NULL && row < column->codes->len; row++)
    if (ik_column_get_text (column, row) != NULL)
      return strchr (ik_column_get_text (column, row), ':') != NULL;
  return FALSE;
}

static void
judge_times (Placing *self)
{
  static const double units_ms[] = { [IK_PART_TIMES_SECONDS] = 1000,
                                     [IK_PART_TIMES_MS] = 1,
                                     [IK_PART_TIMES_MINUTES] = 60000,
                                     [IK_PART_TIMES_LOG] = 1,
                                     [IK_PART_TIMES_CLOCK] = 1 };
  const char *name = self->columns[START]->field.name;
  double latest = 0, typed_ms = 0;

  for (size_t i = 0; i < self->parts->len; i++)
    {
      const IkPart *part = &g_array_index (self->parts, IkPart, i);
      const IkColumn *ends = self->columns[END];

      typed_ms = fmax (typed_ms, part->typed_ms);
      if (self->columns[START]->numbers != NULL)
        latest = fmax (latest, ik_column_get_number (self->columns[START], part->row));
      if (ends != NULL && ends->numbers != NULL)
        latest = fmax (latest, ik_column_get_number (ends, part->row));
    }
  self->sort = ik_settings_get_choice (self->input->settings, "times");
  if (self->sort == IK_PART_TIMES_AUTO)
    self->sort = has_colons (self->columns[START]) ? IK_PART_TIMES_CLOCK
                 : latest > FIRST_UNIX_MS / 100    ? IK_PART_TIMES_LOG
                 : g_regex_match_simple ("[^a-z]min(utes)?\\b", name, G_REGEX_CASELESS, 0)
                     ? IK_PART_TIMES_MINUTES
                 : g_regex_match_simple ("[^a-z]ms\\b", name, G_REGEX_CASELESS, 0)
                         || 1000 * latest > MOST_OVERSHOOT * typed_ms
                     ? IK_PART_TIMES_MS
                     : IK_PART_TIMES_SECONDS;
  self->unit_ms = units_ms[self->sort];
  /* Unix time in seconds. */
  if (self->sort >= IK_PART_TIMES_LOG && latest > FIRST_UNIX_MS / 100 && latest < FIRST_UNIX_MS
      && self->first_keys_ms[0] > FIRST_UNIX_MS)
    self->unit_ms = 1000;
}

/* With one colon, a clock time has no seconds, and a time from the first key no hours. */
static double
parse_time (const Placing *self, const char *text, size_t spelling)
{
  const char *colon = strchr (text, ':');
  g_autofree char *whole = NULL;

  if (colon == NULL)
    return self->sort != IK_PART_TIMES_CLOCK ? self->unit_ms * ik_parse_number (text, '.') : NAN;
  if (strchr (colon + 1, ':') != NULL)
    whole = g_strdup (text);
  else if (self->sort < IK_PART_TIMES_LOG)
    whole = g_strconcat (colon - text == 1 ? "00:0" : "00:", text, NULL);
  else
    {
      const char *rest = colon + 1 + strspn (colon + 1, "0123456789");

      whole = g_strdup_printf ("%.*s:00%s", (int) (rest - text), text, rest);
    }
  return round (1e6 * ik_parse_instant (whole, spelling)) / 1000;
}

/* Fails at the first cell that is no time in that spelling of dates. */
static gboolean
read_cells (Placing *self, size_t spelling, GError **error)
{
  for (size_t row = 0; row < ik_table_get_n_rows (self->input->other); row++)
    for (size_t i = 0; i < N_TIMES; i++)
      {
        const IkColumn *column = self->columns[i];
        double *cell = &self->cells[row][i];

        *cell = NAN;
        if (column == NULL || ik_column_is_missing (column, row))
          continue;
        *cell = column->numbers != NULL
                    ? round (1000 * self->unit_ms * ik_column_get_number (column, row)) / 1000
                    : parse_time (self, ik_column_get_text (column, row), spelling);
        if (isnan (*cell) && column->numbers == NULL)
          return ik_fail (error, IK_ERROR_DATA,
                          _ ("Row %zu of “%s” holds “%s”, which is no time. Write numbers, or "
                             "times such as 14:05:30 or 2024-03-01 14:05:30."),
                          row + 1, column->field.name, ik_column_get_text (column, row));
      }
  return TRUE;
}

/* A time without a date is taken on the day that brings it nearest. */
static double
count_from (double origin_ms, double time_ms)
{
  return time_ms < DAY_MS || origin_ms < DAY_MS ? remainder (time_ms - origin_ms, DAY_MS)
                                                : time_ms - origin_ms;
}

/* Returns the number of parts that meet some typing, with the table's clock @ahead_ms of UTC. */
static size_t
set_bounds (const Placing *self, double ahead_ms)
{
  size_t n_met = 0;

  for (size_t i = 0; i < self->parts->len; i++)
    {
      IkPart *part = &g_array_index (self->parts, IkPart, i);
      const double *cells = self->cells[part->row];
      double origin_ms = !isnan (cells[FIRST_KEY])         ? cells[FIRST_KEY]
                         : self->sort >= IK_PART_TIMES_LOG ? self->first_keys_ms[i] + ahead_ms
                                                           : 0;
      gboolean is_clock = self->sort == IK_PART_TIMES_CLOCK;

      part->from_ms = is_clock ? count_from (origin_ms, cells[START]) : cells[START] - origin_ms;
      part->to_ms =
          is_clock ? part->from_ms + count_from (cells[START], cells[END]) : cells[END] - origin_ms;
      n_met += part->from_ms <= part->typed_ms
               && (isnan (part->to_ms) ? part->from_ms > -HOUR_MS / 4 : part->to_ms > 0);
    }
  return n_met;
}

static gboolean
check_logs (const Placing *self, GError **error)
{
  for (size_t i = 0; i < self->parts->len && self->sort >= IK_PART_TIMES_LOG; i++)
    {
      const IkPart *part = &g_array_index (self->parts, IkPart, i);

      if (self->columns[FIRST_KEY] != NULL
          && !ik_column_is_missing (self->columns[FIRST_KEY], part->row))
        continue;
      if (part->log == NULL)
        return ik_fail (error, IK_ERROR_DATA,
                        _ ("These times need the logs’ own clocks, which these data do not hold. "
                           "To share them, choose Replace Names, which applies the steps first."));
      if (self->sort == IK_PART_TIMES_CLOCK && !(self->first_keys_ms[i] > FIRST_UNIX_MS))
        return ik_fail (
            error, IK_ERROR_DATA,
            _ ("The log for row %u does not say at what time of day it starts. Give the table a "
               "column with the clock time of each session’s first key, and choose it under “First "
               "key”. If these times count from the first key, set “Times” to seconds."),
            part->row + 1);
    }
  return TRUE;
}

/* A time with its zone is read as UTC. */
static gboolean
needs_zone (const Placing *self)
{
  const IkColumn *starts = self->columns[START];
  const char *text = starts->numbers == NULL
                         ? ik_column_get_text (starts, g_array_index (self->parts, IkPart, 0).row)
                         : NULL;

  return self->sort == IK_PART_TIMES_CLOCK && self->columns[FIRST_KEY] == NULL && text != NULL
         && !g_regex_match_simple (":\\d\\d([.,]\\d+)?(Z|[+-]\\d\\d(:?\\d\\d)?)$", text, 0, 0);
}

/* The zone in which most parts meet typing. Another that comes close leaves it open: NaN. */
static double
find_zone (const Placing *self)
{
  size_t n_best = 0, n_second = 0;
  int best = 0;

  for (int zone = FIRST_ZONE; zone <= LAST_ZONE; zone++)
    {
      size_t n_met = set_bounds (self, zone * HOUR_MS / 4);

      /* Without dates, zones a day apart are the same. */
      if (n_best > 0 && n_met == n_best && zone - best == 4 * 24)
        continue;
      n_second = MAX (n_second, MIN (n_met, n_best));
      best = n_met > n_best ? zone : best;
      n_best = MAX (n_best, n_met);
    }
  return n_best == 0 || 5 * n_second < 4 * n_best ? best / 4.0 : NAN;
}

static double
choose_zone (const Placing *self)
{
  double given = ik_settings_get_number (self->input->settings, "utc-offset");

  return !needs_zone (self) ? 0 : !isnan (given) ? given : find_zone (self);
}

/* Day and month may stand either way round, and the logs tell which. */
static gboolean
read_best_spelling (Placing *self, GError **error)
{
  size_t best = 0, n_best = 0;
  gboolean has_any = FALSE;

  for (size_t spelling = 0; spelling < IK_N_DATE_SPELLINGS; spelling++)
    if (read_cells (self, spelling, NULL))
      {
        double zone = choose_zone (self);
        size_t n_met = isnan (zone) ? self->parts->len : set_bounds (self, zone * HOUR_MS);

        best = !has_any || n_met > n_best ? spelling : best;
        n_best = MAX (n_best, n_met);
        has_any = TRUE;
      }
  return read_cells (self, best, error);
}

static gboolean
place (Placing *self, GError **error)
{
  g_autofree char *hours = NULL;
  double zone;

  judge_times (self);
  if (!check_logs (self, error) || !read_best_spelling (self, error))
    return FALSE;
  zone = choose_zone (self);
  if (isnan (zone))
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("These times fit the logs in more than one time zone. Give “Hours ahead of "
                       "UTC” (--utc-offset): 0 if the logs show the same clock as the table."));
  set_bounds (self, zone * HOUR_MS);
  hours = g_strdup_printf ("%+g", zone);
  if (zone != 0)
    ik_result_note (self->input->report,
                    _ ("The parts’ times were read as clock times in the zone UTC%s."), hours);
  else
    ik_result_note (self->input->report, _ ("The parts’ times were read as %s."),
                    _ (ik_part_time_choices[self->sort].description));
  return TRUE;
}

gboolean
ik_parts_place (GArray *parts, const IkStepInput *input, GError **error)
{
  static const char *const settings[N_TIMES] = { "start", "end", "first-key" };
  g_autofree void *cells = g_new0 (double, N_TIMES *ik_table_get_n_rows (input->other));
  g_autofree double *first_keys_ms = g_new0 (double, parts->len);
  Placing placing = { input, parts, .cells = cells, .first_keys_ms = first_keys_ms };

  for (size_t i = 0; i < N_TIMES; i++)
    {
      const char *name = ik_settings_get_text (input->settings, settings[i]);

      if (name == NULL && i != START)
        continue;
      placing.columns[i] = ik_table_find_column (input->other, name, error);
      if (placing.columns[i] == NULL)
        return FALSE;
    }
  for (size_t i = 0; i < parts->len; i++)
    first_keys_ms[i] = find_first_key (g_array_index (parts, IkPart, i).log);
  return place (&placing, error);
}
