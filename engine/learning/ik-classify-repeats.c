#include "config.h"

#include <glib/gi18n.h>

#include "learning/ik-classify-report.h"

static gboolean
has_note (const IkResult *result, const char *text)
{
  for (size_t i = 0; i < result->notes->len; i++)
    if (g_str_equal (((IkNote *) result->notes->pdata[i])->text, text))
      return TRUE;
  return FALSE;
}

/* A warning about every repeat is about the tables that set them side by side, too. */
static void
lift_warnings (IkResult *whole)
{
  const IkResult *first = whole->parts->pdata[0];

  for (size_t i = 0; i < first->notes->len; i++)
    {
      const IkNote *note = first->notes->pdata[i];
      gboolean is_common = note->warns;

      for (size_t part = 1; part < whole->parts->len; part++)
        is_common &= has_note (whole->parts->pdata[part], note->text);
      if (is_common)
        ik_result_warn (whole, "%s", note->text);
    }
}

void
ik_classify_sum_up_repeats (IkResult *whole, const char *label_name)
{
  g_autofree char *count = whole->headline;
  const char *best_part = NULL;
  const IkTable *best_table = NULL;
  size_t best_row = 0;
  double best = -1;

  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const IkResult *part = whole->parts->pdata[i];
      const IkTable *table = ik_result_find_table (part, "scores")->table;
      const IkColumn *accuracies = ik_table_find_column (table, "balanced_accuracy", NULL);
      /* A row for each classifier comes before the baseline's. */
      size_t row = ik_find_largest ((const void *) accuracies->numbers->data, part->parts->len);

      if (ik_column_get_number (accuracies, row) <= best)
        continue;
      best = ik_column_get_number (accuracies, row);
      best_part = part->title;
      best_table = table;
      best_row = row;
    }
  whole->headline = g_strdup_printf (
      _ ("%s The highest balanced accuracy was %.0f%%, for “%s” (%s)."), count, 100 * best,
      best_part, ik_column_get_text (ik_table_find_column (best_table, "title", NULL), best_row));
  lift_warnings (whole);
  if (whole->parts->len > 1)
    ik_result_note (whole, _ ("The highest of many scores flatters. Each analysis below says "
                              "whether it beat chance, without allowing for the others."));
}
