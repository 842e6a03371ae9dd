#include "config.h"

#include "analyses/ik-column-guess.h"

#include <math.h>

#include "analyses/ik-fit-design.h"
#include "table/ik-groups.h"

#define MOST_GUESSED_CELLS 12
#define INTERVAL_NAMES "ikk?i|interval|latency|pau[sz]e(time|tijd)?|rt"
#define N_SAMPLED 1000
#define SHORTEST_MEAN_MS 20

/* The surest first. */
static const char *const people_names[] = {
  ("(writer|participant|subject|subj|sub|student|person|author|typist|user|ppt|pp|proefpersoon|"
   "deelnemer|leerling|vp|versuchsperson|teilnehmer|sujet|participante)(id|no|nr)?"),
  "p?id", "session"
};

/* @words are alternatives, of which the name must hold one as a word of its own. */
static gboolean
is_named (const IkColumn *column, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(^|[^a-z])(%s)s?($|[^a-z])", words);

  return g_regex_match_simple (pattern, column->field.name, G_REGEX_CASELESS, 0);
}

/* A column that is numbers but for a slip counts, so that the slip is reported. */
static gboolean
holds_numbers (const IkColumn *column)
{
  return column->numbers != NULL || column->why_text != NULL;
}

static gboolean
could_be_intervals (const IkColumn *column, size_t n_rows)
{
  size_t n_falls = 0;

  if (column->numbers == NULL)
    return column->why_text != NULL && column->levels->len > MOST_GUESSED_CELLS;
  for (size_t row = 1; row < n_rows; row++)
    n_falls += ik_column_get_number (column, row) < ik_column_get_number (column, row - 1);
  /* Indices and clocks mostly rise. */
  return n_falls > n_rows / 4
         && (column->levels == NULL || column->levels->len > MOST_GUESSED_CELLS);
}

static const char *
guess_people (const IkTable *table, gboolean must_repeat)
{
  for (size_t rank = 0; rank < G_N_ELEMENTS (people_names); rank++)
    for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
      {
        const IkColumn *column = ik_table_get_column (table, i);

        if (is_named (column, people_names[rank])
            && (!must_repeat || ik_column_count_levels (column) < ik_table_get_n_rows (table)))
          return column->field.name;
      }
  return NULL;
}

const char *
ik_guess_writer_column (const IkTable *table)
{
  return guess_people (table, TRUE);
}

const char *
ik_guess_person_column (const IkTable *table)
{
  return guess_people (table, FALSE);
}

gboolean
ik_column_could_name_people (const IkColumn *column)
{
  for (size_t rank = 0; rank < G_N_ELEMENTS (people_names); rank++)
    if (is_named (column, people_names[rank]))
      return TRUE;
  return is_named (column, "(first|last|full|sur|user)?name|naam|e?mail|pupil|child|teacher|rater");
}

/* A join numbers a column whose name is taken, as in “writer (2)”. */
gboolean
ik_column_names_people (const IkColumn *column)
{
  return ik_column_could_name_people (column)
         && g_regex_match_simple ("(^[a-z]+([ _.-]?(id|no|nr|number|code|name))?|[ _.-]id)"
                                  "( \\([0-9]+\\))?$",
                                  column->field.name, G_REGEX_CASELESS, 0);
}

/* The columns that could hold the writers, the surest first. */
static GPtrArray *
list_people (const IkTable *table, const char *const *taken)
{
  const char *ranks[] = { "writer", "participant", people_names[0], people_names[1],
                          people_names[2] };
  GPtrArray *columns = g_ptr_array_new ();

  for (size_t rank = 0; rank < G_N_ELEMENTS (ranks); rank++)
    for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
      {
        IkColumn *column = ik_table_get_column (table, i);

        if (is_named (column, ranks[rank]) && ik_column_names_people (column)
            && !is_named (column, "task|prompt|topic|item|trial|part|condition|group|class")
            && !ik_column_is_among (column, taken) && !g_ptr_array_find (columns, column, NULL)
            && ik_column_count_levels (column) > 0)
          g_ptr_array_add (columns, column);
      }
  return columns;
}

/* The combinations of the two, in the rows where @outer has a value. */
static size_t
count_combinations (const IkTable *table, const IkColumn *inner, const IkColumn *outer)
{
  g_autoptr (IkGroups) groups = ik_groups_new (ik_table_get_n_rows (table));
  g_autoptr (GArray) rows = NULL;
  size_t n = 0;

  ik_groups_split (groups, inner);
  ik_groups_split (groups, outer);
  rows = ik_groups_list_firsts (groups);
  for (size_t i = 0; i < rows->len; i++)
    n += !ik_column_is_missing (outer, g_array_index (rows, guint32, i));
  return n;
}

static gboolean
spell_alike (const IkColumn *first, const IkColumn *second)
{
  char buffers[2][G_ASCII_DTOSTR_BUF_SIZE];

  for (size_t row = 0; row < ik_column_get_n_rows (first); row++)
    if (g_strcmp0 (ik_column_spell (first, row, buffers[0]),
                   ik_column_spell (second, row, buffers[1]))
        != 0)
      return FALSE;
  return TRUE;
}

/* People who are called subjects have numbers. */
static gboolean
could_be_school_subjects (const IkColumn *column)
{
  for (size_t i = 0; column->numbers == NULL && i < column->levels->len; i++)
    if (strpbrk (column->levels->pdata[i], "0123456789") != NULL)
      return FALSE;
  return column->numbers == NULL && is_named (column, "subject");
}

gboolean
ik_column_repeats_session_names (const IkTable *table, const IkColumn *column)
{
  const IkColumn *sessions = ik_table_find_column (table, "session", NULL);

  return sessions != NULL && spell_alike (column, sessions);
}

gboolean
ik_column_stands_for_sessions (const IkTable *table, const IkColumn *column)
{
  const IkColumn *sessions = ik_table_find_column (table, "session", NULL);
  size_t n = ik_column_count_levels (column);

  return n == ik_table_get_n_rows (table)
         || (sessions != NULL && ik_column_count_levels (sessions) == n
             && count_combinations (table, sessions, column) == n);
}

/* Where logs name no writer, each session is its own, and a joined column may know better. */
const char *
ik_guess_writer_of_samples (const IkTable *table, const char *const *taken)
{
  g_autoptr (GPtrArray) people = list_people (table, taken);
  const IkColumn *first = people->len > 0 ? people->pdata[0] : NULL;
  size_t n_first;
  gboolean stands_for_sessions, names_nobody;

  if (first == NULL)
    return NULL;
  n_first = ik_column_count_levels (first);
  stands_for_sessions = ik_column_stands_for_sessions (table, first);
  names_nobody = ik_column_repeats_session_names (table, first);
  for (size_t i = 1; stands_for_sessions && i < people->len; i++)
    {
      const IkColumn *other = people->pdata[i];
      size_t n_other = ik_column_count_levels (other);
      size_t n_combined = count_combinations (table, first, other);

      if (n_other < n_combined && n_combined <= n_first && !is_named (other, "session")
          && (names_nobody || is_named (other, "participant")
              || (n_other > 1 && !could_be_school_subjects (other))))
        return other->field.name;
    }
  return first->field.name;
}

gboolean
ik_column_could_hold_text (const IkColumn *column)
{
  g_autoptr (GRegex) path =
      g_regex_new ("^([A-Za-z]:)?[\\\\/]|[\\\\/][^\\\\/]*\\.[A-Za-z]\\w{1,4}$", 0, 0, NULL);

  for (size_t i = 0; column->numbers == NULL && i < column->levels->len; i++)
    if (g_regex_match (path, column->levels->pdata[i], 0, NULL))
      return TRUE;
  return column->field.flags & IK_COLUMN_FREE_TEXT
         || (column->numbers == NULL
             && is_named (
                 column,
                 "text|typed|word|key|keycode|letter|char|character|output|(bi|di|tri|n)gra(m|ph)|"
                 "content|answer|response|comment|essay|title|window|path|url"));
}

/* Their logs and z-scores are often named like them. */
gboolean
ik_column_looks_like_intervals (const IkColumn *column)
{
  double surplus = 0;

  for (size_t row = 0; column->numbers != NULL && row < MIN (column->numbers->len, N_SAMPLED);
       row++)
    surplus += isnan (ik_column_get_number (column, row))
                   ? 0
                   : ik_column_get_number (column, row) - SHORTEST_MEAN_MS;
  return surplus > 0 && is_named (column, INTERVAL_NAMES) && !is_named (column, "n|sd|sum");
}

gboolean
ik_guess_key_columns (const IkTable *table, const IkTable *other, const char **ours,
                      const char **theirs)
{
  for (size_t i = 0; i < ik_table_get_n_columns (other); i++)
    {
      const IkColumn *column = ik_table_get_column (other, i);
      const IkColumn *namesake = ik_table_find_column (table, column->field.name, NULL);

      if (namesake == NULL || ik_column_count_levels (column) < ik_table_get_n_rows (other))
        continue;
      *ours = namesake->field.name;
      *theirs = column->field.name;
      return TRUE;
    }
  *ours = ik_guess_person_column (table);
  *theirs = ik_guess_person_column (other);
  return *ours != NULL && *theirs != NULL;
}

const char *
ik_guess_interval_column (const IkTable *table)
{
  size_t n_columns = ik_table_get_n_columns (table);
  const char *writer = ik_guess_writer_column (table);
  const char *named = NULL, *in_ms = NULL, *plausible = NULL;
  size_t n_named = 0, n_in_ms = 0, n_plausible = 0;

  for (size_t i = 0; i < n_columns; i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (is_named (column, "previous|prev|lag"))
        continue;
      if (holds_numbers (column) && is_named (column, INTERVAL_NAMES) && n_named++ == 0)
        named = column->field.name;
      if (ik_column_looks_like_intervals (column) && n_in_ms++ == 0)
        in_ms = column->field.name;
      if (column->field.name != writer && could_be_intervals (column, ik_table_get_n_rows (table))
          && n_plausible++ == 0)
        plausible = column->field.name;
    }
  if (n_columns == 1)
    return ik_table_get_column (table, 0)->field.name;
  if (n_named > 0)
    return n_named == 1 ? named : n_in_ms == 1 ? in_ms : NULL;
  return n_plausible == 1 ? plausible : NULL;
}

GPtrArray *
ik_guess_factor_columns (const IkTable *table, const char *interval, const char *writer)
{
  GPtrArray *names = g_ptr_array_new ();
  size_t n_cells = 1;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);
      size_t n_levels = column->levels != NULL ? column->levels->len : 0;

      if (g_strcmp0 (column->field.name, interval) == 0
          || g_strcmp0 (column->field.name, writer) == 0 || n_levels < 2
          || n_cells * n_levels
                 > (is_named (column, "condition") ? IK_MOST_CELLS : MOST_GUESSED_CELLS)
          || is_named (column, "session|file|causes"))
        continue;
      if (column->numbers == NULL || is_named (column, "location|condition|group|task"))
        {
          g_ptr_array_add (names, (char *) column->field.name);
          n_cells *= n_levels;
        }
    }
  g_ptr_array_add (names, NULL);
  return names;
}

void
ik_guess_flagged_settings (IkSettings *settings, const IkTable *table)
{
  const char *interval = ik_guess_interval_column (table), *writer = ik_guess_writer_column (table);
  g_autoptr (GPtrArray) factors = ik_guess_factor_columns (table, interval, writer);

  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    if (setting->flags & IK_SETTING_GUESS_INTERVAL)
      ik_settings_suggest (settings, setting->name, interval);
    else if (setting->flags & IK_SETTING_GUESS_WRITER)
      ik_settings_suggest (settings, setting->name, writer);
    else if (setting->flags & IK_SETTING_GUESS_FACTOR)
      ik_settings_suggest (settings, setting->name, factors->pdata[0]);
}
