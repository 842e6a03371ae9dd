/* Runs any kind once, or once for each level of a column, for each of several outcomes, or both.
 * A kind that declares the switch “with-all” can have a run on all rows beside those of the levels.
 */

#include "config.h"

#include "analyses/ik-repeat.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "analyses/ik-range-figure.h"
#include "base/ik-text.h"
#include "table/ik-factor.h"
#include "table/ik-reshape.h"

#define MOST_REPEATS 100

typedef struct
{
  const IkKind *kind;
  const IkSettings *settings;
  const IkDataset *data;
  IkProgress *progress;
  IkResult *whole;
  const char *const *outcomes;
} Repetition;

/* A failure that is about these rows costs only their part. A question holds for all of them. */
static gboolean
run_part (const Repetition *self, const char *label, const IkSettings *settings, IkTable *table,
          GError **error)
{
  g_autoptr (IkDataset) data =
      ik_dataset_new (table, self->data->from_logs, NULL, (const char *[]){ NULL });
  g_autoptr (GError) failure = NULL;
  IkResult *part;

  data->corpus = self->data->corpus != NULL ? ik_corpus_ref (self->data->corpus) : NULL;
  ik_progress_begin_repeat (self->progress, label);
  part = self->kind->run (settings, data, self->progress, &failure);
  if (part == NULL && !g_error_matches (failure, IK_ERROR, IK_ERROR_DATA))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (part == NULL)
    {
      ik_result_warn (self->whole, _ ("“%s” was left out. %s"), label, failure->message);
      return TRUE;
    }
  g_free (part->name);
  g_free (part->title);
  part->name = g_strdup (label);
  part->title = g_strdup (label);
  g_ptr_array_add (self->whole->parts, part);
  return TRUE;
}

static gboolean
run_outcomes (const Repetition *self, const char *level, const IkSettings *shared, IkTable *table,
              GError **error)
{
  g_autoptr (IkSettings) settings = ik_settings_copy (shared);

  if (self->outcomes[0] == NULL)
    return run_part (self, level, settings, table, error);
  for (const char *const *name = self->outcomes; *name != NULL; name++)
    {
      g_autofree char *label =
          level != NULL ? g_strjoin (":", level, *name, NULL) : g_strdup (*name);

      if (!ik_settings_set (settings, self->kind->outcome, (const char *[]){ *name, NULL }, error)
          || !run_part (self, label, settings, table, error))
        return FALSE;
    }
  return TRUE;
}

/* Its label must not be a level's. */
static gboolean
run_on_all_rows (const Repetition *self, const IkFactor *factor, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *label = NULL;

  if (ik_settings_find (self->settings, "with-all") == NULL
      || !ik_settings_get_switch (self->settings, "with-all"))
    return TRUE;
  for (size_t i = 0; i < factor->levels->len; i++)
    g_hash_table_add (taken, g_utf8_casefold (factor->levels->pdata[i], -1));
  label = ik_text_make_unique (_ ("all"), taken);
  ik_result_explain (self->whole, _ ("The analysis was run on all rows together."));
  return run_outcomes (self, label, self->settings, self->data->table, error);
}

/* Within one level, the column can no longer be a condition. */
static IkSettings *
copy_without_condition (const IkSettings *settings, const IkColumn *column)
{
  IkSettings *copy = ik_settings_copy (settings);
  g_autoptr (GPtrArray) rest = g_ptr_array_new ();
  const char *const *by =
      ik_settings_find (settings, "by") != NULL ? ik_settings_get_list (settings, "by") : NULL;

  if (by == NULL || !ik_column_is_among (column, by))
    return copy;
  for (; *by != NULL; by++)
    if (!ik_text_equal_folded (*by, column->field.name))
      g_ptr_array_add (rest, (char *) *by);
  g_ptr_array_add (rest, NULL);
  ik_settings_set (copy, "by", (const char *const *) rest->pdata, NULL);
  return copy;
}

static gboolean
repeat_for_levels (const Repetition *self, const char *name, GError **error)
{
  const IkColumn *column = ik_table_find_column (self->data->table, name, error);
  IkLetterCase letter_case = ik_settings_find (self->settings, "letter-case") != NULL
                                 ? ik_settings_get_choice (self->settings, "letter-case")
                                 : IK_CASE_DIFFERENT;
  g_autoptr (IkFactor) factor =
      column != NULL ? ik_factor_new (column, NULL, letter_case, error) : NULL;
  g_autoptr (IkSettings) settings =
      factor != NULL ? copy_without_condition (self->settings, column) : NULL;
  size_t n_rows = ik_table_get_n_rows (self->data->table), n_left = n_rows;

  if (factor == NULL)
    return FALSE;
  if (factor->levels->len > MOST_REPEATS)
    return ik_fail (
        error, IK_ERROR_LIMIT,
        _ ("Column “%s” has %u levels, and an analysis can be repeated at most %d times."), name,
        factor->levels->len, MOST_REPEATS);
  if (!run_on_all_rows (self, factor, error))
    return FALSE;
  for (gint32 level = 0; level < (gint32) factor->levels->len; level++)
    {
      g_autoptr (GArray) rows = ik_rows_new (0);
      g_autoptr (IkTable) table = NULL;

      for (guint32 row = 0; row < n_rows; row++)
        if (factor->codes[row] == level)
          g_array_append_val (rows, row);
      n_left -= rows->len;
      table = ik_table_take (self->data->table, rows);
      if (!run_outcomes (self, factor->levels->pdata[level], settings, table, error))
        return FALSE;
    }
  if (n_left > 0)
    ik_result_note (self->whole,
                    ngettext ("%zu row has no “%s”, and is in no level’s analysis.",
                              "%zu rows have no “%s”, and are in no level’s analysis.", n_left),
                    n_left, column->field.name);
  ik_result_explain (self->whole, _ ("The analysis was run separately for each level of “%s”."),
                     column->field.name);
  return TRUE;
}

/* Stacks the table @name of every repetition, or of its part like @inner. */
static void
set_side_by_side (IkResult *whole, const char *label_name, const IkResult *inner, const char *name,
                  IkProminence prominence)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new (), labels = g_ptr_array_new ();
  g_autofree char *title = NULL, *plotted = NULL,
                  *file_name = g_strconcat (name, inner != NULL ? "-" : NULL,
                                            inner != NULL ? inner->name : NULL, NULL);
  const IkItem *sample = NULL;
  IkFigure *figure;
  IkTable *table;

  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const IkResult *part = whole->parts->pdata[i];
      const IkResult *holder = inner != NULL ? ik_result_find_part (part, inner->name) : part;
      const IkItem *item = holder != NULL ? ik_result_find_table (holder, name) : NULL;

      if (item == NULL)
        continue;
      sample = item;
      g_ptr_array_add (tables, item->table);
      g_ptr_array_add (labels, part->title);
    }
  if (sample == NULL)
    return;
  title = inner != NULL ? g_strdup_printf (_ ("%s side by side: %s"), sample->title, inner->title)
                        : g_strdup_printf (_ ("%s side by side"), sample->title);
  table = ik_tables_stack ((const IkTable *const *) tables->pdata, tables->len, label_name,
                           (const char *const *) labels->pdata);
  figure = ik_range_figure_new (table);
  ik_result_add (whole, (IkItem){ file_name, title, sample->caption, prominence, table });
  plotted = g_strdup_printf (_ ("%s, as a figure"), title);
  if (figure != NULL)
    ik_result_add (whole, (IkItem){ file_name, plotted,
                                    _ ("Dots are estimates, and lines are 95% intervals."),
                                    prominence, .figure = figure });
}

/* One of each name, from whichever repetition has it first. */
static GPtrArray *
list_inner_parts (const IkResult *whole)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *inner = g_ptr_array_new ();

  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const GPtrArray *own = ((IkResult *) whole->parts->pdata[i])->parts;

      for (size_t j = 0; j < own->len; j++)
        if (((IkResult *) own->pdata[j])->name != NULL
            && g_hash_table_add (names, ((IkResult *) own->pdata[j])->name))
          g_ptr_array_add (inner, own->pdata[j]);
    }
  return inner;
}

static gboolean
has_note (const IkResult *result, const char *text)
{
  for (size_t i = 0; i < result->notes->len; i++)
    if (g_str_equal (((IkNote *) result->notes->pdata[i])->text, text))
      return TRUE;
  return FALSE;
}

void
ik_warn_once (IkResult *result, const char *text)
{
  if (!has_note (result, text))
    ik_result_warn (result, "%s", text);
}

/* FALSE if only one of several parts has it. */
static gboolean
lift_warning (IkResult *whole, const char *text)
{
  g_autofree const char **titles = g_new (const char *, whole->parts->len);
  g_autofree char *list = NULL, *placed = NULL;
  size_t n = 0;

  for (size_t i = 0; i < whole->parts->len; i++)
    if (has_note (whole->parts->pdata[i], text))
      titles[n++] = ((IkResult *) whole->parts->pdata[i])->title;
  if (n < MIN (2, whole->parts->len))
    return FALSE;
  list = ik_text_list (titles, n);
  placed = g_strdup_printf (_ ("For %s: %s"), list, text);
  ik_warn_once (whole, n == whole->parts->len ? text : placed);
  return TRUE;
}

void
ik_lift_warnings (IkResult *whole)
{
  g_autofree const char **titles = g_new (const char *, whole->parts->len);
  g_autofree char *list = NULL;
  size_t n = 0;

  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const IkResult *part = whole->parts->pdata[i];
      gboolean has_own = FALSE;

      for (size_t j = 0; j < part->notes->len; j++)
        {
          const IkNote *note = part->notes->pdata[j];

          has_own |= note->warns && !lift_warning (whole, note->text);
        }
      if (has_own)
        titles[n++] = part->title;
    }
  if (n == 0)
    return;
  list = ik_text_list (titles, n);
  ik_result_warn (whole, _ ("See the warnings under %s."), list);
}

void
ik_kind_sum_up (const IkKind *kind, IkResult *whole, const char *label_name)
{
  const IkResult *first = whole->parts->pdata[0];
  g_autoptr (GPtrArray) inner = list_inner_parts (whole);

  whole->headline = g_strdup_printf (
      ngettext ("%u analysis, for each %s.", "%u analyses, one for each %s.", whole->parts->len),
      whole->parts->len, label_name);
  whole->items_lead = TRUE;
  for (const char *const *name = kind->side_by_side; *name != NULL; name++)
    {
      set_side_by_side (whole, label_name, NULL, *name, IK_ITEM_SHOWN);
      for (size_t i = 0; i < inner->len; i++)
        set_side_by_side (whole, label_name, inner->pdata[i], *name,
                          i == first->leading_part ? IK_ITEM_SHOWN : IK_ITEM_FOLDED);
    }
  if (kind->sum_up != NULL)
    kind->sum_up (whole, label_name);
}

IkResult *
ik_kind_run (const IkKind *kind, const IkSettings *settings, const IkDataset *data,
             IkProgress *progress, GError **error)
{
  const char *column = kind->takes_data ? ik_settings_get_text (settings, "for-each") : NULL;
  const char *const *outcomes = kind->outcome != NULL
                                    ? ik_settings_get_list (settings, "for-each-outcome")
                                    : (const char *[]){ NULL };
  g_autoptr (IkResult) whole = NULL;
  g_autofree char *label_name = NULL,
                  *list = ik_text_list (outcomes, g_strv_length ((GStrv) outcomes));
  Repetition self = { kind, settings, data, progress, NULL, outcomes };

  if (column == NULL && outcomes[0] == NULL)
    return kind->run (settings, data, progress, error);
  self.whole = whole = ik_result_new_from_data (_ (kind->title), data);
  if (!(column != NULL ? repeat_for_levels (&self, column, error)
                       : run_outcomes (&self, NULL, settings, data->table, error)))
    return NULL;
  if (outcomes[0] != NULL)
    ik_result_explain (whole, _ ("The analysis was run separately for each of %s."), list);
  if (whole->parts->len == 0)
    {
      ik_fail (error, IK_ERROR_DATA, "%s",
               whole->notes->len > 0 ? ((IkNote *) whole->notes->pdata[whole->notes->len - 1])->text
                                     : _ ("There is nothing to repeat for."));
      return NULL;
    }
  label_name = column == NULL ? g_strdup ("outcome")
                              : g_strconcat (column, outcomes[0] != NULL ? ":outcome" : NULL, NULL);
  ik_lift_warnings (whole);
  ik_kind_sum_up (kind, whole, label_name);
  return g_steal_pointer (&whole);
}
