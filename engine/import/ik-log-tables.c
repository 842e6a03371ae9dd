#include "config.h"

#include "import/ik-log-tables.h"

#include <glib/gi18n.h>
#include <math.h>

#include "import/ik-copy-report.h"
#include "measures/ik-timeline.h"
#include "table/ik-numerals.h"
#include "table/ik-reshape.h"

#define MOST_HEADER_COLUMNS 200

IkTable *
ik_tabulate_sessions (const IkMeasuredCorpus *measured)
{
  static const IkField fields[] = {
    { "session", N_ ("Session"), .flags = IK_COLUMN_IDENTIFIER },
    { "file", .flags = IK_COLUMN_FILE_ONLY },
    { "writer", N_ ("Writer"), .flags = IK_COLUMN_IDENTIFIER },
    { "format", .flags = IK_COLUMN_FILE_ONLY },
    { "key_events", N_ ("Key events"), IK_COLUMN_NUMBER },
    { "presses", N_ ("Presses"), IK_COLUMN_NUMBER },
    { "presses_elsewhere", N_ ("In other windows"), IK_COLUMN_NUMBER },
    { "text_length", N_ ("Characters"), IK_COLUMN_NUMBER },
    { "duration_min", N_ ("Minutes"), IK_COLUMN_NUMBER, 1 },
    { "text_follows", .flags = IK_COLUMN_FILE_ONLY },
    { "folder", .flags = IK_COLUMN_FILE_ONLY },
    { "first_key_ms", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL,
      IK_COLUMN_FILE_ONLY | IK_COLUMN_PERSONAL },
    { "last_key_ms", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL,
      IK_COLUMN_FILE_ONLY | IK_COLUMN_PERSONAL },
    { "windows", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
    { "main_window", NULL, IK_COLUMN_NUMBER, 0, IK_COLUMN_FILE_ONLY },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (measured->corpus, i);
      const IkTyping *typing = measured->typings[i];
      g_autofree char *file = g_path_get_basename (named->file->name);
      g_autofree char *folder = g_path_get_dirname (named->file->name);

      ik_table_push_text (table, named->name);
      ik_table_push_text (table, file);
      ik_table_push_text (table,
                          named->session->writer != NULL ? named->session->writer : named->name);
      ik_table_push_text (table, named->session->format);
      ik_table_push_number (table, (double) typing->n_key_events);
      ik_table_push_number (table, (double) typing->n_presses);
      ik_table_push_number (table, (double) typing->n_presses_elsewhere);
      ik_table_push_number (table, (double) g_utf8_strlen (typing->text, -1));
      ik_table_push_number (table, typing->duration_ms / 60000);
      ik_table_push_text (table, typing->follows_caret ? "caret" : "typed-stream");
      ik_table_push_text (table, g_str_equal (folder, ".") ? NULL : folder);
      ik_table_push_number (table, typing->first_key_ms);
      ik_table_push_number (table, typing->last_key_ms);
      ik_table_push_number (table, named->session->windows->len);
      ik_table_push_number (table, named->scope.window + 1);
    }
  return table;
}

static const char *
find_field (const IkSession *session, const char *name)
{
  for (size_t i = 0; i < session->fields->len; i++)
    if (g_str_equal (g_array_index (session->fields, IkHeaderField, i).name, name))
      return g_array_index (session->fields, IkHeaderField, i).value;
  return NULL;
}

static GPtrArray *
list_field_names (const IkCorpus *corpus)
{
  GPtrArray *names = g_ptr_array_new ();

  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      const GArray *fields = ik_corpus_get_session (corpus, i)->session->fields;

      for (size_t j = 0; j < fields->len && names->len < MOST_HEADER_COLUMNS; j++)
        if (!g_ptr_array_find_with_equal_func (names, g_array_index (fields, IkHeaderField, j).name,
                                               g_str_equal, NULL))
          g_ptr_array_add (names, (char *) g_array_index (fields, IkHeaderField, j).name);
    }
  return names;
}

IkTable *
ik_sessions_add_header_fields (const IkTable *sessions, const IkCorpus *corpus)
{
  g_autoptr (GPtrArray) names = list_field_names (corpus);
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (sessions); i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (sessions, i)));
  for (size_t i = 0; i < names->len; i++)
    {
      g_autofree char *name = g_strconcat (
          ik_table_find_column (sessions, names->pdata[i], NULL) != NULL ? "logged_" : "",
          names->pdata[i], NULL);
      g_autoptr (IkTable) alone = ik_table_new (&(IkField){ name }, 1);
      IkColumn column;

      for (size_t row = 0; row < corpus->sessions->len; row++)
        ik_table_push_text (
            alone, find_field (ik_corpus_get_session (corpus, row)->session, names->pdata[i]));
      ik_table_recognise_numbers (alone, &(IkNumberSource){ .separator = ',' });
      column = ik_column_share (ik_table_get_column (alone, 0));
      column.field.flags |= IK_COLUMN_PERSONAL;
      ik_columns_add_uniquely (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

static IkColumn
spread (const IkColumn *of_sessions, const GArray *rows)
{
  IkColumn column = ik_column_take (of_sessions, rows);

  column.field.title = NULL;
  return column;
}

enum
{
  LOCATION,
  CLEAN,
  INTERVAL,
  START,
  CAUSES,
  PREVIOUS,
  COMPONENT,
  REPETITION,
  N_OWN_COLUMNS
};

/* There are millions of rows, so cells are set in place, and each level is looked up once. */
typedef struct
{
  IkColumn *columns;
  size_t row;
  gint32 location_codes[IK_N_LOCATIONS], cause_codes[IK_ALL_CAUSES + 1]; /* plus 2; 0 is unknown */
} Filling;

static void
fill_row (Filling *self, const IkInterval *interval, double previous_ms)
{
  IkColumn *columns = self->columns;

  if (self->location_codes[interval->location] == 0)
    self->location_codes[interval->location] =
        ik_column_add_level (&columns[LOCATION], ik_location_get_name (interval->location)) + 2;
  if (self->cause_codes[interval->causes] == 0)
    {
      g_autofree char *causes = ik_causes_to_string (interval->causes);

      self->cause_codes[interval->causes] = ik_column_add_level (&columns[CAUSES], causes) + 2;
    }
  g_array_index (columns[LOCATION].codes, gint32, self->row) =
      self->location_codes[interval->location] - 2;
  g_array_index (columns[CLEAN].numbers, double, self->row) = interval->causes == 0;
  g_array_index (columns[INTERVAL].numbers, double, self->row) = interval->duration_ms;
  g_array_index (columns[PREVIOUS].numbers, double, self->row) = previous_ms;
  g_array_index (columns[START].numbers, double, self->row) = interval->start_ms;
  g_array_index (columns[CAUSES].codes, gint32, self->row++) =
      self->cause_codes[interval->causes] - 2;
}

static void
append_components (IkColumn *columns, const IkMeasuredCorpus *measured, size_t index)
{
  const IkSession *session = ik_corpus_get_session (measured->corpus, index)->session;
  const GArray *intervals = measured->typings[index]->intervals;
  const char *title = NULL;

  for (size_t i = 0, event = 0; i < intervals->len; i++)
    {
      const IkInterval *interval = &g_array_index (intervals, IkInterval, i);
      const IkPlace *place = ik_measured_corpus_get_place (measured, index, i);
      guint32 repetition = place != NULL ? place->repetition : interval->repetition;

      for (; event < interval->event; event++)
        if (ik_session_get_event (session, event)->type == IK_EVENT_COMPONENT)
          title = ik_session_get_event (session, event)->text;
      ik_column_append_text (&columns[COMPONENT], title);
      ik_column_append_number (&columns[REPETITION], repetition > 0 ? (double) repetition : NAN);
    }
}

/* For each interval, its session. */
static GArray *
list_sessions (const IkMeasuredCorpus *measured, gboolean *has_components)
{
  GArray *rows = ik_rows_new (0);

  for (guint32 i = 0; i < measured->corpus->sessions->len; i++)
    for (size_t j = 0; j < measured->typings[i]->intervals->len; j++)
      {
        g_array_append_val (rows, i);
        *has_components |=
            g_array_index (measured->typings[i]->intervals, IkInterval, j).repetition > 0;
      }
  return rows;
}

IkTable *
ik_tabulate_intervals (const IkMeasuredCorpus *measured, const IkTable *sessions,
                       size_t first_added)
{
  static const IkField fields[N_OWN_COLUMNS] = {
    { "location" },
    { "clean", NULL, IK_COLUMN_NUMBER },
    { "interval", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "start_ms", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "causes" },
    { "previous_interval", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { "component" },
    { "repetition", NULL, IK_COLUMN_NUMBER },
  };
  gboolean has_components = FALSE;
  g_autoptr (GArray) rows = list_sessions (measured, &has_components);
  g_autoptr (IkTable) own =
      ik_table_new (fields, has_components || measured->has_copies ? N_OWN_COLUMNS : COMPONENT);
  Filling filling = { ik_table_get_column (own, 0) };
  GArray *columns = ik_columns_new ();

  for (IkColumn *column = filling.columns; column < filling.columns + COMPONENT; column++)
    g_array_set_size (column->numbers != NULL ? column->numbers : column->codes, rows->len);
  for (size_t i = 0; i < measured->corpus->sessions->len; i++)
    {
      const GArray *intervals = measured->typings[i]->intervals;

      for (size_t j = 0; j < intervals->len; j++)
        {
          const IkInterval *interval = &g_array_index (intervals, IkInterval, j);

          fill_row (&filling, interval, interval->opens_sequence ? NAN : interval[-1].duration_ms);
        }
      if (has_components || measured->has_copies)
        append_components (filling.columns, measured, i);
    }

  ik_columns_add (columns, spread (ik_table_find_column (sessions, "session", NULL), rows));
  ik_columns_add (columns, spread (ik_table_find_column (sessions, "writer", NULL), rows));
  for (size_t i = 0; i < ik_table_get_n_columns (own); i++)
    if (i != COMPONENT || has_components)
      ik_columns_add (columns, ik_column_share (ik_table_get_column (own, i)));
  ik_copy_columns_add (columns, measured);
  for (size_t i = first_added; i < ik_table_get_n_columns (sessions); i++)
    ik_columns_add_uniquely (columns, spread (ik_table_get_column (sessions, i), rows));
  return ik_table_new_from_columns (columns);
}

IkTable *
ik_tabulate_events (const IkCorpus *corpus, size_t n_most)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_table_unref);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (size_t i = 0, n = 0; i < corpus->sessions->len && n < n_most; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (corpus, i);
      g_autoptr (IkTimeline) timeline =
          ik_timeline_new (named->session, corpus->rules, named->scope);

      g_ptr_array_add (tables, ik_timeline_tabulate (timeline));
      g_ptr_array_add (names, named->name);
      n += timeline->n_events;
    }
  return ik_tables_stack ((const IkTable *const *) tables->pdata, tables->len, "session",
                          (const char *const *) names->pdata);
}
