#include "config.h"

#include <glib/gi18n.h>

#include "learning/ik-classify-report.h"

typedef struct
{
  double accuracy;
  char *part;
  const char *classifier;
} Best;

/* A repeat on absolute and relative values has those as its own parts. */
static void
find_best (const IkResult *whole, const char *prefix, Best *best)
{
  for (size_t i = 0; i < whole->parts->len; i++)
    {
      const IkResult *part = whole->parts->pdata[i];
      g_autofree char *label = g_strconcat (prefix, *prefix != '\0' ? ":" : "", part->title, NULL);
      const IkTable *table = ik_result_find_table (part, "scores")->table;
      const IkColumn *accuracies = ik_table_find_column (table, "balanced_accuracy", NULL);
      size_t row;

      if (((const IkResult *) part->parts->pdata[0])->parts->len > 0)
        {
          find_best (part, label, best);
          continue;
        }
      /* A row for each classifier comes before the baseline's. */
      row = ik_find_largest ((const void *) accuracies->numbers->data, part->parts->len);
      if (ik_column_get_number (accuracies, row) <= best->accuracy)
        continue;
      g_free (best->part);
      *best = (Best){ ik_column_get_number (accuracies, row), g_steal_pointer (&label),
                      ik_column_get_text (ik_table_find_column (table, "title", NULL), row) };
    }
}

void
ik_classify_sum_up_repeats (IkResult *whole, const char *label_name)
{
  g_autofree char *count = whole->headline;
  Best best = { -1 };

  find_best (whole, "", &best);
  whole->headline =
      g_strdup_printf (_ ("%s The highest balanced accuracy was %.0f%%, for “%s” (%s)."), count,
                       100 * best.accuracy, best.part, best.classifier);
  g_free (best.part);
  if (whole->parts->len > 1)
    ik_result_note (whole, _ ("The highest of many scores flatters. Each analysis below says "
                              "whether it beat chance, without allowing for the others."));
}
