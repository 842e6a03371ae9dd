/* The settings of a fit that follow from its data. */

#include "config.h"

#include "analyses/ik-column-guess.h"
#include "analyses/ik-fit-settings.h"
#include "table/ik-groups.h"

/* More positions than this are places in a text, not bigrams of a target. */
#define MOST_GUESSED_ITEMS 200

/* The positions in a copy task's target, which every writer goes through. */
static const char *
guess_item (const IkTable *table)
{
  const IkColumn *column = ik_table_find_column (table, "position", NULL);
  size_t n_levels = column != NULL ? ik_column_count_levels (column) : 0;

  return n_levels > 1 && n_levels <= MIN (MOST_GUESSED_ITEMS, ik_table_get_n_rows (table) / 2)
             ? column->field.name
             : NULL;
}

gboolean
ik_dataset_is_aligned (const IkDataset *data)
{
  const IkColumn *correct =
      data->from_logs ? ik_table_find_numbers (data->table, "correct", NULL) : NULL;

  return correct != NULL && ik_table_find_column (data->table, "bigram", NULL) != NULL
         && ik_table_find_column (data->table, "position", NULL) != NULL
         && ik_column_count_levels (correct) > 0;
}

const char *
ik_guess_aligned_item (const IkTable *table)
{
  const char *component =
      ik_table_find_column (table, "component", NULL) != NULL ? "component" : NULL;
  g_autoptr (IkGroups) places =
      ik_groups_new_by (table, (const char *[]){ "position", component, NULL }, NULL);
  size_t n_places = places->n;

  ik_groups_split (places, ik_table_find_column (table, "bigram", NULL));
  return places->n == n_places ? "position" : "bigram";
}

void
ik_fit_settings_assume (IkSettings *values, const IkDataset *data)
{
  ik_settings_suggest (values, "interval",
                       data->from_logs ? "interval" : ik_guess_interval_column (data->table));
  if (!data->from_logs)
    return;
  ik_settings_suggest (values, "writer", "writer");
  if (ik_settings_get_choice (values, "bigrams") == IK_BIGRAMS_PAPER)
    ik_settings_suggest (values, "by", NULL);
  ik_settings_suggest (values, "by", "location");
  if (ik_settings_get_choice (values, "bigrams") != IK_BIGRAMS_ANY && ik_dataset_is_aligned (data))
    ik_settings_suggest (values, "item", ik_guess_aligned_item (data->table));
}

/* The copy paper's analysis: its four models, on each task by itself. */
static void
guess_copy_task (IkSettings *values, const IkTable *table)
{
  ik_settings_suggest (values, "item", guess_item (table));
  ik_settings_suggest_list (
      values, "model",
      (const char *[]){ "copy-lmm", "copy-ar", "copy-mixture", "copy-ar-mixture", NULL });

  for (const char *const *name = (const char *[]){ "component", "task", NULL }; *name != NULL;
       name++)
    {
      const IkColumn *column = ik_table_find_column (table, *name, NULL);

      if (column != NULL && ik_column_count_levels (column) > 1)
        ik_settings_suggest (values, "for-each", column->field.name);
    }
}

void
ik_fit_settings_guess (IkSettings *values, const IkDataset *data)
{
  g_autoptr (GPtrArray) by = NULL;

  if (ik_dataset_is_aligned (data))
    ik_settings_suggest (values, "bigrams", "paper");
  ik_fit_settings_assume (values, data);
  if (data->from_logs)
    ik_settings_suggest (values, "hesitations", "yes");
  if (data->from_logs ? ik_dataset_is_aligned (data) : guess_item (data->table) != NULL)
    guess_copy_task (values, data->table);
  ik_settings_suggest (values, "writer", ik_guess_writer_column (data->table));
  by = ik_guess_factor_columns (data->table, ik_settings_get_text (values, "interval"),
                                ik_settings_get_text (values, "writer"));
  for (guint i = by->len - 1; i-- > 0;)
    if (ik_settings_get_text (values, "item") != NULL
        && (g_strcmp0 (by->pdata[i], ik_settings_get_text (values, "item")) == 0
            || g_strcmp0 (by->pdata[i], ik_settings_get_text (values, "for-each")) == 0
            || ik_column_could_hold_text (ik_table_find_column (data->table, by->pdata[i], NULL))))
      g_ptr_array_remove_index (by, i);
  ik_settings_suggest_list (values, "by", (const char *const *) by->pdata);
}
