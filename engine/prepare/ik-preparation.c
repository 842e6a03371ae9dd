#include "config.h"

#include "prepare/ik-preparation.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-column-guess.h"
#include "base/ik-text.h"
#include "table/ik-factor.h"

typedef struct
{
  double rows, writers; /* writers is NaN without a column of them */
} Count;

static void
bound_step_clear (void *data)
{
  IkBoundStep *bound = data;

  ik_step_free (bound->step);
  g_clear_pointer (&bound->other, ik_table_unref);
  g_free (bound->other_title);
}

GArray *
ik_bound_steps_new (void)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (IkBoundStep));

  g_array_set_clear_func (steps, bound_step_clear);
  return steps;
}

/* The column that a step calls its writers, or else a guess. */
static const char *
choose_writer_column (const IkTable *table, const GArray *steps)
{
  for (size_t i = 0; i < steps->len; i++)
    {
      const IkSettings *settings = g_array_index (steps, IkBoundStep, i).step->settings;

      if (ik_settings_find (settings, "writer") != NULL)
        return ik_settings_get_text (settings, "writer");
    }
  return ik_guess_person_column (table);
}

static Count
count (const IkTable *table, const char *writer)
{
  const IkColumn *column = writer != NULL ? ik_table_find_column (table, writer, NULL) : NULL;

  return (Count){ (double) ik_table_get_n_rows (table),
                  column != NULL ? (double) ik_column_count_levels (column) : NAN };
}

static void
record (IkResult *report, IkTable *ledger, const char *deed, Count before, Count after)
{
  const double numbers[] = { before.rows, after.rows, before.writers, after.writers };
  g_auto (GStrv) spelt = g_new0 (char *, G_N_ELEMENTS (numbers) + 1);

  ik_table_push_number (ledger, (double) ik_table_get_n_rows (ledger) + 1);
  ik_table_push_text (ledger, deed);
  for (size_t i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      ik_table_push_number (ledger, numbers[i]);
      spelt[i] = ik_format_fixed (numbers[i], 0);
    }
  if (after.writers < before.writers || after.writers > before.writers)
    ik_result_explain (report, _ ("%s: from %s to %s rows, and from %s to %s writers."), deed,
                       spelt[0], spelt[1], spelt[2], spelt[3]);
  else if (after.rows != before.rows)
    ik_result_explain (report, _ ("%s: from %s to %s rows."), deed, spelt[0], spelt[1]);
  else
    ik_result_explain (report, "%s.", deed);
}

/* Whether fits can still choose their rows as they do from logs. */
static gboolean
has_log_columns (const IkTable *table)
{
  return ik_table_find_numbers (table, "interval", NULL) != NULL
         && ik_table_find_numbers (table, "clean", NULL) != NULL
         && ik_table_find_column (table, "location", NULL) != NULL
         && ik_table_find_column (table, "writer", NULL) != NULL;
}

static char *
write_headline (const char *opening, Count left)
{
  g_autofree char *rows = ik_format_fixed (left.rows, 0),
                  *writers = ik_format_fixed (left.writers, 0);

  if (isnan (left.writers))
    return g_strdup_printf (_ ("%s Rows after the steps: %s."), opening, rows);
  return g_strdup_printf (_ ("%s Rows after the steps: %s. Writers: %s."), opening, rows, writers);
}

IkResult *
ik_prepare (const IkResult *source, const GArray *steps, IkWork *work, GError **error)
{
  static const IkField fields[] = {
    { "step", N_ ("Step"), IK_COLUMN_NUMBER },
    { "description", N_ ("What was done"), .flags = IK_COLUMN_FREE_TEXT },
    { "rows_before", N_ ("Rows before"), IK_COLUMN_NUMBER },
    { "rows_after", N_ ("Rows after"), IK_COLUMN_NUMBER },
    { "writers_before", N_ ("Writers before"), IK_COLUMN_NUMBER },
    { "writers_after", N_ ("Writers after"), IK_COLUMN_NUMBER },
  };
  g_autoptr (IkResult) report = ik_result_copy (source, NULL, source->title);
  g_autoptr (IkTable) ledger = ik_table_new (fields, G_N_ELEMENTS (fields));
  g_autoptr (IkTable) table = ik_table_ref (source->dataset->table);
  const char *writer = choose_writer_column (table, steps);
  Count counted = count (table, writer);

  for (size_t i = 0; i < steps->len; i++)
    {
      const IkBoundStep *bound = &g_array_index (steps, IkBoundStep, i);
      g_autofree char *deed = ik_step_describe (bound->step, bound->other_title);
      g_autoptr (IkTable) before = table;
      Count counted_before = counted;

      table = NULL;
      if (g_cancellable_set_error_if_cancelled (work->cancellable, error))
        return NULL;
      table = ik_step_apply_to_logs (bound->step, before, source->dataset->corpus, bound->other,
                                     report, error);
      if (table == NULL)
        {
          g_prefix_error (error, _ ("Step %zu, %s: "), i + 1, _ (bound->step->kind->title));
          return NULL;
        }
      counted = count (table, writer);
      record (report, ledger, deed, counted_before, counted);
    }
  g_free (report->headline);
  report->headline = write_headline (source->headline, counted);
  ik_result_offer_data (report, table, source->dataset->from_logs && has_log_columns (table));
  ik_result_add (report, (IkItem){ "ledger", _ ("Exclusion ledger"),
                                   _ ("Rows and writers before and after each step."),
                                   .table = g_steal_pointer (&ledger) });
  g_ptr_array_insert (report->items, 0,
                      g_ptr_array_steal_index (report->items, report->items->len - 1));
  ik_result_add (report, (IkItem){ "prepared", _ ("Prepared data"), NULL, IK_ITEM_FILE_ONLY,
                                   .table = g_steal_pointer (&table) });
  return g_steal_pointer (&report);
}
