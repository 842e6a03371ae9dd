#include "config.h"

#include "analyses/ik-column-guess.h"

#include "analyses/ik-fit-design.h"

#define MOST_GUESSED_CELLS 12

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

const char *
ik_guess_writer_column (const IkTable *table)
{
  static const char *const names[] = {
    "(writer|participant|subject|subj|sub|student|person|author|typist|user|ppt|pp|proefpersoon|"
    "deelnemer|leerling|vp|versuchsperson|teilnehmer|sujet|participante)(id|no|nr)?",
    "p?id", "session"
  };

  for (size_t rank = 0; rank < G_N_ELEMENTS (names); rank++)
    for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
      {
        const IkColumn *column = ik_table_get_column (table, i);

        if (is_named (column, names[rank])
            && (column->levels == NULL || column->levels->len < ik_table_get_n_rows (table)))
          return column->field.name;
      }
  return NULL;
}

const char *
ik_guess_interval_column (const IkTable *table)
{
  size_t n_columns = ik_table_get_n_columns (table);
  const char *writer = ik_guess_writer_column (table);
  const char *named = NULL, *plausible = NULL;
  size_t n_named = 0, n_plausible = 0;

  for (size_t i = 0; i < n_columns; i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (holds_numbers (column)
          && is_named (column, "ikk?i|interval|latency|pau[sz]e(time|tijd)?|rt") && n_named++ == 0)
        named = column->field.name;
      if (column->field.name != writer && could_be_intervals (column, ik_table_get_n_rows (table))
          && n_plausible++ == 0)
        plausible = column->field.name;
    }
  if (n_columns == 1)
    return ik_table_get_column (table, 0)->field.name;
  if (n_named > 0)
    return n_named == 1 ? named : NULL;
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
