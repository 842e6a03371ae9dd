/* The step that cuts sessions into labelled parts, by a table of times. */

#include "config.h"

#include "prepare/ik-parts.h"

#include "analyses/ik-column-guess.h"
#include "prepare/ik-key-guess.h"
#include "prepare/ik-step-private.h"
#include "table/ik-join.h"

#define MOST_PARTS 5000000

static const IkSetting settings[] = {
  { .name = "data",
    .title = N_ ("Table of parts"),
    .help = N_ ("A row for each part, with its times and labels. Open it in this project first."),
    .type = IK_SETTING_DATA,
    .flags = IK_SETTING_NEEDED },
  { .name = "key",
    .title = N_ ("Key here"),
    .help = N_ ("Sessions or writers. With none, every session gets all the parts."),
    .type = IK_SETTING_COLUMN },
  { .name = "other-key",
    .title = N_ ("Key there"),
    .help = N_ ("The same in the table of parts. A session can go by the name of its file."),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_OF_OTHER },
  { .name = "start",
    .title = N_ ("Start"),
    .help = N_ ("When each part starts"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_NEEDED | IK_SETTING_OF_OTHER },
  { .name = "end",
    .title = N_ ("End"),
    .help = N_ ("Without an end, a part lasts until the next one starts"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_OF_OTHER },
  { .name = "times",
    .title = N_ ("Times"),
    .help = N_ ("Seconds, milliseconds and minutes count from the session’s first key"),
    .type = IK_SETTING_CHOICE,
    .initial = "auto",
    .choices = ik_part_time_choices },
  { .name = "first-key",
    .title = N_ ("First key"),
    .help = N_ ("The time of the session’s first key, for logs that do not give the time of day"),
    .type = IK_SETTING_COLUMN,
    .flags = IK_SETTING_OF_OTHER | IK_SETTING_EXPERT },
  { .name = "utc-offset",
    .title = N_ ("Hours ahead of UTC"),
    .help = N_ ("Of the table’s clock. Empty works it out."),
    .type = IK_SETTING_NUMBER,
    .flags = IK_SETTING_EXPERT },
  { NULL },
};

typedef struct
{
  const IkStepInput *input;
  const IkColumn *sessions, *times;
  const IkColumn *key, *other_key; /* both or neither */
  GArray *parts;                   /* of IkPart */
} Cutting;

static char *
fold (const char *key)
{
  g_autofree char *composed = ik_text_compose (key != NULL ? key : "");

  return g_utf8_casefold (composed, -1);
}

/* From each folded key to an array of its rows. */
static GHashTable *
index_rows (const Cutting *self)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint32 row = 0; row < ik_table_get_n_rows (self->input->other); row++)
    {
      g_autofree char *key = NULL;
      GArray *rows;

      if (self->key != NULL && ik_column_is_missing (self->other_key, row))
        continue;
      key = fold (self->key != NULL ? ik_column_spell (self->other_key, row, buffer) : NULL);
      rows = g_hash_table_lookup (index, key);
      if (rows == NULL)
        g_hash_table_insert (index, g_steal_pointer (&key), rows = ik_rows_new (0));
      g_array_append_val (rows, row);
    }
  return index;
}

static const GArray *
find_rows (const Cutting *self, GHashTable *index, size_t row, const IkNamedSession *named)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *key = fold (self->key != NULL ? ik_column_spell (self->key, row, buffer) : NULL);
  g_autofree char *file = NULL, *file_key = NULL;

  if (g_hash_table_contains (index, key) || named == NULL || self->key == NULL
      || self->key->field.name != self->sessions->field.name)
    return g_hash_table_lookup (index, key);
  file = g_path_get_basename (named->file->name);
  file_key = fold (file);
  return g_hash_table_lookup (index, file_key);
}

/* Pairs every session with each row that has its key. */
static gboolean
match (Cutting *self, GError **error)
{
  const IkCorpus *corpus = self->input->corpus;
  size_t n_codes = self->sessions->levels->len;
  g_autoptr (GHashTable) index = index_rows (self),
                         logs = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree size_t *last_rows = g_new0 (size_t, n_codes + 1); /* plus 1 */

  for (size_t i = 0; corpus != NULL && i < corpus->sessions->len; i++)
    g_hash_table_insert (logs, ik_corpus_get_session (corpus, i)->name,
                         ik_corpus_get_session (corpus, i));
  for (size_t row = 0; row < self->sessions->codes->len; row++)
    last_rows[g_array_index (self->sessions->codes, gint32, row) + 1] = row + 1;
  for (gint32 code = 0; code < (gint32) n_codes && self->parts->len <= MOST_PARTS; code++)
    {
      const IkNamedSession *named = g_hash_table_lookup (logs, self->sessions->levels->pdata[code]);
      size_t row = last_rows[code + 1];
      const GArray *rows = row > 0 ? find_rows (self, index, row - 1, named) : NULL;

      for (size_t i = 0; rows != NULL && i < rows->len; i++)
        g_array_append_vals (self->parts,
                             &(IkPart){ g_array_index (rows, guint32, i), code,
                                        named != NULL ? named->session : NULL,
                                        ik_column_get_number (self->times, row - 1) },
                             1);
    }
  if (self->parts->len > MOST_PARTS)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("This makes over 5 million parts. Choose keys that tell sessions apart."));
  return self->parts->len > 0
         || ik_fail (error, IK_ERROR_DATA,
                     _ ("No key matches. Choose columns that hold the same sessions or writers."));
}

static int
compare_parts (const void *a, const void *b)
{
  const IkPart *first = a, *second = b;

  if (first->session != second->session)
    return first->session < second->session ? -1 : 1;
  return (first->from_ms > second->from_ms) - (first->from_ms < second->from_ms);
}

/* Sorts them, and ends each open one where the next starts. */
static gboolean
settle (Cutting *self, GError **error)
{
  GArray *parts = self->parts;
  gboolean runs_on = FALSE;

  for (size_t i = 0; i < parts->len; i++)
    {
      const IkPart *part = &g_array_index (parts, IkPart, i);

      if (isnan (part->from_ms) || part->to_ms <= part->from_ms)
        return ik_fail (error, IK_ERROR_DATA,
                        isnan (part->from_ms) ? _ ("The part in row %u has no start.")
                                              : _ ("The part in row %u must end after it starts."),
                        part->row + 1);
      runs_on |= isnan (part->to_ms);
    }
  if (runs_on)
    ik_result_note (self->input->report, ik_settings_get_text (self->input->settings, "end") == NULL
                                             ? _ ("With no column of ends, each part runs on to "
                                                  "the next start, or to the end of its session.")
                                             : _ ("A part whose end is empty runs on to the next "
                                                  "start, or to the end of its session."));
  g_array_sort (parts, compare_parts);
  for (size_t i = 0; i + 1 < parts->len; i++)
    {
      IkPart *part = &g_array_index (parts, IkPart, i), *next = part + 1;

      if (part->session != next->session)
        continue;
      part->to_ms = isnan (part->to_ms) ? next->from_ms : part->to_ms;
      if ((part->to_ms > next->from_ms || part->from_ms == next->from_ms) && part->to_ms > 0
          && next->from_ms <= part->typed_ms)
        return ik_fail (error, IK_ERROR_DATA,
                        _ ("The parts in rows %u and %u overlap in the session “%s”. Check their "
                           "times, and the keys."),
                        part->row + 1, next->row + 1,
                        (const char *) self->sessions->levels->pdata[part->session]);
    }
  return TRUE;
}

/* For each interval, the part in which it starts, or IK_NO_ROW. */
static GArray *
assign (const Cutting *self)
{
  size_t n_rows = self->sessions->codes->len;
  GArray *assigned = g_array_set_size (ik_rows_new (n_rows), n_rows);
  const IkPart *parts = (const void *) self->parts->data;

  for (size_t row = 0; row < n_rows; row++)
    {
      IkPart moment = { .session = g_array_index (self->sessions->codes, gint32, row),
                        .from_ms = ik_column_get_number (self->times, row) };
      size_t n_before = 0;

      for (size_t n_after = self->parts->len; n_before < n_after;)
        if (compare_parts (&parts[(n_before + n_after) / 2], &moment) <= 0)
          n_before = (n_before + n_after) / 2 + 1;
        else
          n_after = (n_before + n_after) / 2;
      g_array_index (assigned, guint32, row) =
          n_before > 0 && parts[n_before - 1].session == moment.session && !isnan (moment.from_ms)
                  && !(moment.from_ms >= parts[n_before - 1].to_ms)
              ? n_before - 1
              : IK_NO_ROW;
    }
  return assigned;
}

static void
warn_of (IkResult *report, const GPtrArray *names, const char *format)
{
  g_autofree char *list = ik_text_list ((const char *const *) names->pdata, names->len);

  if (names->len > 0)
    ik_result_warn (report, format, list);
}

static gboolean
report_unused (const Cutting *self, const GArray *assigned, GError **error)
{
  size_t n_rows = ik_table_get_n_rows (self->input->other), n_codes = self->sessions->levels->len;
  g_autofree guint8 *is_used = g_malloc0 (n_rows), *is_met = g_malloc0 (n_codes + 1),
                    *is_cut = g_malloc0 (n_codes + 1);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) sessions = g_ptr_array_new ();

  for (size_t row = 0; row < assigned->len; row++)
    {
      guint32 part = g_array_index (assigned, guint32, row);
      gint32 place = g_array_index (self->sessions->codes, gint32, row) + 1;

      is_met[place] = TRUE;
      is_cut[place] |= part != IK_NO_ROW;
      if (part != IK_NO_ROW)
        is_used[g_array_index (self->parts, IkPart, part).row] = TRUE;
    }
  for (size_t row = 0; row < n_rows; row++)
    if (!is_used[row])
      g_ptr_array_add (rows, g_strdup_printf ("%zu", row + 1));
  for (size_t code = 0; code < n_codes; code++)
    if (is_met[code + 1] && !is_cut[code + 1])
      g_ptr_array_add (sessions, self->sessions->levels->pdata[code]);
  if (rows->len == n_rows)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("No part holds any typing. Check the columns of times, and what “Times” "
                       "says that they are."));
  warn_of (self->input->report, rows,
           _ ("These rows of the table of parts match no typing, and are left out: %s."));
  warn_of (self->input->report, sessions, _ ("These sessions have no part: %s."));
  return TRUE;
}

/* A row for each part: its labels, its number unless it has a name, and its bounds. */
static IkTable *
tabulate (const Cutting *self)
{
  static const IkField fields[] = {
    { "part" },
    { IK_PART_START_COLUMN, NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
    { IK_PART_END_COLUMN, NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL },
  };
  gboolean is_named = ik_table_find_column (self->input->other, "part", NULL) != NULL;
  g_autoptr (IkTable) own = ik_table_new (fields + is_named, G_N_ELEMENTS (fields) - is_named);
  g_autoptr (GArray) rows = ik_rows_new (self->parts->len);
  g_autoptr (GPtrArray) used = g_ptr_array_new ();

  for (size_t i = 0, number = 0; i < self->parts->len; i++)
    {
      const IkPart *part = &g_array_index (self->parts, IkPart, i);
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];

      number = i > 0 && part[-1].session == part->session ? number + 1 : 1;
      if (!is_named)
        ik_table_push_text (own, ik_number_spell ((double) number, buffer));
      ik_table_push_number (own, part->from_ms);
      ik_table_push_number (own, part->to_ms);
      g_array_append_val (rows, part->row);
    }
  for (const IkSetting *setting = settings; setting->name != NULL; setting++)
    if (setting->flags & IK_SETTING_OF_OTHER
        && ik_settings_get_text (self->input->settings, setting->name) != NULL)
      g_ptr_array_add (used, (char *) ik_settings_get_text (self->input->settings, setting->name));
  g_ptr_array_add (used, NULL);
  return ik_table_append_matched (own, self->input->other, (const char *const *) used->pdata, rows);
}

static gboolean
find_columns (Cutting *self, GError **error)
{
  const IkStepInput *input = self->input;
  const char *key = ik_settings_get_text (input->settings, "key");
  const char *other_key = ik_settings_get_text (input->settings, "other-key");

  self->sessions = ik_table_find_column (input->table, "session", NULL);
  self->times = ik_table_find_numbers (input->table, "start_ms", NULL);
  if (self->sessions == NULL || self->sessions->codes == NULL || self->times == NULL)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Only the intervals of logs can be cut into parts, as that takes their "
                       "columns “session” and “start_ms”. Add this step to the logs."));
  if (ik_table_find_column (input->table, IK_PART_START_COLUMN, NULL) != NULL)
    return ik_fail (error, IK_ERROR_DATA, _ ("These sessions are already cut into parts."));
  if ((key == NULL) != (other_key == NULL))
    return ik_fail (error, IK_ERROR_SETTING, _ ("Choose a key in both tables, or in neither."));
  self->key = key != NULL ? ik_table_find_column (input->table, key, error) : NULL;
  self->other_key =
      self->key != NULL ? ik_table_find_column (input->other, other_key, error) : NULL;
  return key == NULL || self->other_key != NULL;
}

static IkTable *
apply (const IkStepInput *input, GError **error)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (IkPart)), assigned = NULL;
  g_autoptr (IkTable) labels = NULL;
  Cutting cutting = { input, .parts = parts };

  if (!find_columns (&cutting, error) || !match (&cutting, error)
      || !ik_parts_place (parts, input, error) || !settle (&cutting, error))
    return NULL;
  assigned = assign (&cutting);
  if (!report_unused (&cutting, assigned, error))
    return NULL;
  labels = tabulate (&cutting);
  return ik_table_append_matched (input->table, labels, (const char *[]){ NULL }, assigned);
}

static const char *
find_named (const IkTable *table, const char *pattern)
{
  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    if (g_regex_match_simple (pattern, ik_table_get_column (table, i)->field.name, G_REGEX_CASELESS,
                              0))
      return ik_table_get_column (table, i)->field.name;
  return NULL;
}

static void
guess_keys (IkSettings *values, const IkTable *table, const IkTable *other)
{
  g_autoptr (GArray) pairs = ik_list_key_pairs (table, other);
  const char *theirs = find_named (other, "^(session|file.?(name)?|log)$"), *ours = "session";

  for (size_t i = pairs->len; i-- > 0;)
    {
      const IkKeyPair *pair = &g_array_index (pairs, IkKeyPair, i);

      if (g_str_equal (pair->ours->field.name, "session")
          || (theirs == NULL && g_str_equal (pair->ours->field.name, "writer")))
        {
          ours = pair->ours->field.name;
          theirs = pair->theirs->field.name;
        }
    }
  if (theirs == NULL)
    {
      ours = "writer";
      theirs = ik_guess_person_column (other);
    }
  if (theirs == NULL)
    return;
  ik_settings_suggest (values, "key", ours);
  ik_settings_suggest (values, "other-key", theirs);
}

static void
guess (IkSettings *values, const IkTable *table, const IkTable *other)
{
  const char *end;

  if (other == NULL)
    return;
  end = find_named (other, "(^|[^a-z])(end|stop|finish|until|to($|[^a-z]))");
  /* An offset may also be a start's, or a time zone's. */
  if (end == NULL)
    end = find_named (other, "^(?!.*(start|begin|from|onset|utc|gmt|zone|tz)).*offset");
  guess_keys (values, table, other);
  ik_settings_suggest (values, "start", find_named (other, "(^|[^a-z])(start|begin|from|onset)"));
  ik_settings_suggest (values, "end", end);
  ik_settings_suggest (values, "first-key", find_named (other, "first.?key"));
}

const IkStepKind ik_step_parts = {
  "parts",
  N_ ("Cut into Parts"),
  N_ ("Label stretches of each session, from a table of times"),
  N_ ("Cut the sessions into the parts of {data}[, matched by {key}], from {start}[ to {end}]"),
  settings,
  apply,
  guess,
};
