#include "config.h"

#include "features/ik-samples.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "import/ik-roster.h"
#include "measures/ik-typing.h"
#include "prepare/ik-parts.h"
#include "stats/ik-order.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

/* Goes through the groups of rows, in which those of one session stand together. */
typedef struct
{
  IkSamples *samples;
  const IkColumn *sessions, *writers, *starts, *ends; /* the last two are NULL without parts */
  GHashTable *logs;           /* by name; a session is taken out once it has been met */
  GHashTable *writer_numbers; /* by name, from 1 */
  GArray *rows;               /* the first of each sample */
  GPtrArray *strangers;
  IkColumn files;
  gboolean has_given_writers; /* that are not those of the logs */

  const IkNamedSession *named; /* the present session; NULL if there is no log of it */
  double *clock_ms;            /* of its events, once that is needed */
  gboolean has_releases;
  guint32 writer;
} Walk;

static void
walk_clear (Walk *self)
{
  g_hash_table_unref (self->logs);
  g_hash_table_unref (self->writer_numbers);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->strangers);
  ik_column_clear (&self->files);
  g_free (self->clock_ms);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

gboolean
ik_is_interval_column (const char *name)
{
  static const char *const names[] = { "location", "clean",      "interval",          "start_ms",
                                       "causes",   "repetition", "previous_interval", "component",
                                       "bigram",   "position",   "correct",           NULL };

  for (const char *const *own = names; *own != NULL; own++)
    if (g_ascii_strcasecmp (*own, name) == 0)
      return TRUE;
  return FALSE;
}

/* From @from_ms up to but not including @to_ms, within the session's scope. */
static IkStretch
cut (Walk *self, double from_ms, double to_ms)
{
  const IkSession *session = self->named->session;
  IkScope scope = self->named->scope;
  size_t n = session->events->len;
  IkStretch stretch = { session, scope, 0, n, self->has_releases };

  if (!ik_scope_is_cropped (scope) && from_ms <= 0 && isinf (to_ms))
    return stretch;
  if (self->clock_ms == NULL)
    self->clock_ms = ik_session_dup_clock (session);
  stretch.scope.from_ms = fmax (from_ms, scope.from_ms);
  stretch.scope.to_ms = fmin (nextafter (to_ms, 0), scope.to_ms);
  stretch.first = ik_count_below (self->clock_ms, n, stretch.scope.from_ms);
  stretch.end = ik_count_below (self->clock_ms, n, fmin (to_ms, nextafter (scope.to_ms, INFINITY)));
  stretch.end = MAX (stretch.first, stretch.end);
  return stretch;
}

static gboolean
has_releases (const IkNamedSession *named)
{
  for (size_t i = 0; i < named->session->events->len; i++)
    {
      const IkEvent *event = ik_session_get_event (named->session, i);

      if (event->type == IK_EVENT_KEY && event->window == named->scope.window
          && !isnan (event->release_ms))
        return TRUE;
    }
  return FALSE;
}

/* A session without a writer is a writer of its own. */
static guint32
number_writer (Walk *self, const char *name)
{
  GPtrArray *baselines = self->samples->baselines;
  guint known =
      name != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->writer_numbers, name)) : 0;

  if (known != 0)
    return known - 1;
  g_ptr_array_add (baselines, g_array_new (FALSE, FALSE, sizeof (IkStretch)));
  if (name != NULL)
    g_hash_table_insert (self->writer_numbers, g_strdup (name), GUINT_TO_POINTER (baselines->len));
  return baselines->len - 1;
}

static const char *
name_logged_writer (const IkNamedSession *named)
{
  return named->session->writer != NULL ? named->session->writer : named->name;
}

static void
enter_session (Walk *self, const char *name, const char *writer)
{
  IkStretch whole;

  g_clear_pointer (&self->clock_ms, g_free);
  self->named = name != NULL ? g_hash_table_lookup (self->logs, name) : NULL;
  if (self->named == NULL)
    {
      g_ptr_array_add (self->strangers, (char *) (name != NULL ? name : ""));
      return;
    }
  g_hash_table_remove (self->logs, name);
  self->has_releases = has_releases (self->named);
  self->writer = number_writer (self, writer);
  self->has_given_writers |= g_strcmp0 (writer, name_logged_writer (self->named)) != 0;
  whole = cut (self, 0, INFINITY);
  g_array_append_val (self->samples->baselines->pdata[self->writer], whole);
}

static void
add_stretch (Walk *self, IkStretch stretch)
{
  g_array_append_val (self->samples->stretches, stretch);
  g_array_append_val (self->samples->writers, self->writer);
}

static void
add_sample (Walk *self, guint32 row)
{
  double from_ms = self->starts != NULL ? ik_column_get_number (self->starts, row) : 0;
  double to_ms = self->starts != NULL ? ik_column_get_number (self->ends, row) : NAN;
  g_autofree char *file = NULL;

  if (self->named == NULL || isnan (from_ms))
    return;
  add_stretch (self, cut (self, from_ms, isnan (to_ms) ? INFINITY : to_ms));
  file = g_path_get_basename (self->named->file->name);
  g_array_append_val (self->rows, row);
  ik_column_append_text (&self->files, file);
}

static gboolean
is_constant (const IkColumn *column, const IkGroups *groups, const GArray *firsts,
             const IkColumn *starts)
{
  for (size_t row = 0; row < groups->n_rows; row++)
    {
      guint32 first = g_array_index (firsts, guint32, groups->of_row[row]);
      gboolean differs =
          column->numbers == NULL
              ? g_array_index (column->codes, gint32, row)
                    != g_array_index (column->codes, gint32, first)
              : ik_column_get_number (column, row) != ik_column_get_number (column, first)
                    && !(isnan (ik_column_get_number (column, row))
                         && isnan (ik_column_get_number (column, first)));

      if (differs && (starts == NULL || !isnan (ik_column_get_number (starts, row))))
        return FALSE;
    }
  return TRUE;
}

static IkTable *
label (const Walk *self, const IkTable *table, const IkGroups *groups, const GArray *firsts)
{
  GArray *columns = ik_columns_new ();

  ik_columns_add (columns, ik_column_take (self->sessions, self->rows));
  ik_columns_add (columns, ik_column_share (&self->files));
  ik_columns_add_uniquely (columns, ik_column_take (self->writers, self->rows));
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (!ik_column_is_among (column, (const char *[]){ "session", "writer", NULL })
          && !ik_is_interval_column (column->field.name)
          && is_constant (column, groups, firsts, self->starts))
        ik_columns_add_uniquely (columns, ik_column_take (column, self->rows));
    }
  return ik_table_new_from_columns (columns);
}

/* The sessions with too few characters for an interval, which no table of intervals can have. NULL
 * if steps have dropped others, as they might have dropped these too. */
static IkTable *
list_brief_sessions (const Walk *self, const IkCorpus *corpus)
{
  g_autoptr (IkTable) brief =
      ik_table_new ((IkField[]){ { "session" }, { "file" }, { "writer" } }, 3);
  g_autoptr (IkResult) unheard = ik_result_new (NULL, "");
  IkTable *listed;

  for (size_t i = 0; i < corpus->sessions->len; i++)
    {
      const IkNamedSession *named = ik_corpus_get_session (corpus, i);
      g_autoptr (IkTyping) typing = NULL;
      g_autofree char *file = NULL;

      if (!g_hash_table_contains (self->logs, named->name))
        continue;
      typing = ik_typing_new (named->session, corpus->rules, named->scope);
      if (typing->intervals->len > 0)
        return NULL;
      file = g_path_get_basename (named->file->name);
      ik_table_push_text (brief, named->name);
      ik_table_push_text (brief, file);
      ik_table_push_text (brief, self->has_given_writers ? NULL : name_logged_writer (named));
    }
  if (ik_table_get_n_rows (brief) == 0)
    return NULL;
  listed = corpus->roster != NULL ? ik_sessions_apply_roster (brief, corpus->roster, unheard, NULL)
                                  : NULL;
  return listed != NULL ? listed : g_steal_pointer (&brief);
}

static void
add_brief_sessions (Walk *self, const IkCorpus *corpus)
{
  g_autoptr (IkTable) brief = list_brief_sessions (self, corpus);
  const IkTable *labels = self->samples->labels;
  size_t lengths[] = { ik_table_get_n_rows (labels),
                       brief != NULL ? ik_table_get_n_rows (brief) : 0 };
  GArray *columns;

  if (brief == NULL)
    return;
  for (size_t row = 0; row < lengths[1]; row++)
    {
      enter_session (self, ik_column_get_text (ik_table_find_column (brief, "session", NULL), row),
                     ik_column_get_text (ik_table_find_column (brief, "writer", NULL), row));
      g_assert (self->named != NULL);
      add_stretch (self, cut (self, 0, INFINITY));
    }
  columns = ik_columns_new ();
  for (size_t i = 0; i < ik_table_get_n_columns (labels); i++)
    {
      const IkColumn *column = ik_table_get_column (labels, i);
      const IkColumn *parts[] = { column, ik_table_find_column (brief, column->field.name, NULL) };

      ik_columns_add (columns, ik_columns_concatenate (parts, lengths, 2));
    }
  ik_table_unref (self->samples->labels);
  self->samples->labels = ik_table_new_from_columns (columns);
}

/* Nearly the intervals of a stretch: each component, and a part at either end, can have one less.
 */
static size_t
count_least_intervals (const IkStretch *stretch)
{
  gssize n = -2;

  for (size_t i = stretch->first; i < stretch->end; i++)
    {
      const IkEvent *event = ik_session_get_event (stretch->session, i);

      n += event->type == IK_EVENT_KEY && event->role == IK_KEY_CHARACTER && !event->repeat
           && event->window == stretch->scope.window;
      n -= event->type == IK_EVENT_COMPONENT;
    }
  return MAX (n, 0);
}

static size_t
count_thinned (const Walk *self, const IkGroups *groups)
{
  g_autofree size_t *n_rows = g_new0 (size_t, groups->n);
  size_t n_thinned = 0;

  for (size_t row = 0; row < groups->n_rows; row++)
    n_rows[groups->of_row[row]]++;
  for (size_t i = 0; i < self->rows->len; i++)
    n_thinned += n_rows[groups->of_row[g_array_index (self->rows, guint32, i)]]
                 < count_least_intervals (&g_array_index (self->samples->stretches, IkStretch, i));
  return n_thinned;
}

static gboolean
report_others (const Walk *self, IkResult *report, GError **error)
{
  g_autofree char *list =
      ik_text_list ((const char *const *) self->strangers->pdata, self->strangers->len);
  size_t n_left = g_hash_table_size (self->logs);
  g_autofree char *left = ik_format_count (
      n_left,
      ngettext ("%s session of the logs is not in these data, and has no row.",
                "%s sessions of the logs are not in these data, and have no rows.", n_left));

  if (self->samples->stretches->len == 0)
    return ik_fail (error, IK_ERROR_DATA, "%s",
                    self->strangers->len > 0
                        ? _ ("The column “session” names none of the logs’ sessions. Features "
                             "need it as the import made it.")
                        : _ ("These data hold no typing to take features from."));
  if (self->strangers->len > 0)
    ik_result_warn (report,
                    _ ("These logs have no session %s, so it has no features. To add logs, drop "
                       "them on the data set instead of stacking it with another."),
                    list);
  if (n_left > 0)
    ik_result_note (report, "%s", left);
  return TRUE;
}

static void
walk_groups (Walk *self, const IkCorpus *corpus, const GArray *firsts)
{
  for (size_t i = 0; i < corpus->sessions->len; i++)
    g_hash_table_insert (self->logs, ik_corpus_get_session (corpus, i)->name,
                         ik_corpus_get_session (corpus, i));
  for (size_t i = 0; i < firsts->len; i++)
    {
      const guint32 *row = &g_array_index (firsts, guint32, i);
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];

      if (i == 0
          || g_array_index (self->sessions->codes, gint32, row[0])
                 != g_array_index (self->sessions->codes, gint32, row[-1]))
        enter_session (self, ik_column_get_text (self->sessions, *row),
                       ik_column_spell (self->writers, *row, buffer));
      add_sample (self, *row);
    }
}

static IkSamples *
gather (const IkDataset *data, const IkColumn *sessions, IkResult *report, GError **error)
{
  const IkColumn *writers = ik_table_find_column (data->table, "writer", NULL);
  const IkColumn *ends = ik_table_find_numbers (data->table, IK_PART_END_COLUMN, NULL);
  const IkColumn *starts =
      ends != NULL ? ik_table_find_numbers (data->table, IK_PART_START_COLUMN, NULL) : NULL;
  g_autoptr (IkGroups) groups = ik_groups_new (ik_table_get_n_rows (data->table));
  g_autoptr (IkSamples) self = g_new0 (IkSamples, 1);
  g_auto (IkColumn) themselves = ik_column_share (sessions);
  g_autoptr (GArray) firsts = NULL;
  /* The names of files often hold those of people. */
  g_auto (Walk) walk = {
    self,
    sessions,
    writers != NULL ? writers : &themselves,
    starts,
    ends,
    g_hash_table_new (g_str_hash, g_str_equal),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    ik_rows_new (0),
    g_ptr_array_new (),
    ik_column_make (&(IkField){ "file", .flags = IK_COLUMN_FILE_ONLY | IK_COLUMN_IDENTIFIER
                                                 | IK_COLUMN_PERSONAL }),
  };

  *self = (IkSamples){ g_array_new (FALSE, FALSE, sizeof (IkStretch)),
                       ik_rows_new (0),
                       g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                       NULL,
                       starts != NULL,
                       data->corpus->rules };
  themselves.field.name = ik_text_intern ("writer");
  ik_groups_split_by_codes (groups, (const void *) sessions->codes->data, sessions->levels->len);
  if (starts != NULL)
    ik_groups_split (groups, starts);
  firsts = ik_groups_list_firsts (groups);
  walk_groups (&walk, data->corpus, firsts);
  self->labels = label (&walk, data->table, groups, firsts);
  self->n_thinned = count_thinned (&walk, groups);
  if (starts == NULL)
    add_brief_sessions (&walk, data->corpus);
  return report_others (&walk, report, error) ? g_steal_pointer (&self) : NULL;
}

IkSamples *
ik_samples_new (const IkDataset *data, IkResult *report, GError **error)
{
  const IkColumn *column = ik_table_find_column (data->table, "session", NULL);
  g_auto (IkColumn) sessions = { 0 };

  if (data->corpus == NULL || column == NULL)
    {
      ik_fail (error, IK_ERROR_DATA, "%s",
               data->corpus != NULL
                   ? _ ("Features need the column “session”, which a step has removed.")
               : data->from_logs
                   ? _ ("Features need the keys of the logs, which this project does not hold. If "
                        "you have the logs, press Reload, under Source.")
                   : _ ("Features need keystroke logs, and these data are a table. If its rows are "
                        "key events, set “Read as” to that (--read-as events)."));
      return NULL;
    }
  sessions = ik_column_to_text (column);
  return gather (data, &sessions, report, error);
}

void
ik_samples_keep (IkSamples *self, const GArray *rows)
{
  IkTable *labels = ik_table_take (self->labels, rows);

  for (size_t i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);

      g_array_index (self->stretches, IkStretch, i) =
          g_array_index (self->stretches, IkStretch, row);
      g_array_index (self->writers, guint32, i) = g_array_index (self->writers, guint32, row);
    }
  g_array_set_size (self->stretches, rows->len);
  g_array_set_size (self->writers, rows->len);
  ik_table_unref (self->labels);
  self->labels = labels;
}

void
ik_samples_free (IkSamples *self)
{
  g_array_unref (self->stretches);
  g_array_unref (self->writers);
  g_ptr_array_unref (self->baselines);
  g_clear_pointer (&self->labels, ik_table_unref);
  g_free (self);
}
