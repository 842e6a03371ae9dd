#include "config.h"

#include "analyses/ik-fit-hesitations.h"

#include <glib/gi18n.h>

#include "analyses/ik-quantity.h"
#include "bayes/ik-pointwise.h"
#include "table/ik-reshape.h"

typedef struct
{
  const IkDesign *design;
  double *probability;
} Weighing;

static void
weigh (IkPointwise *pointwise, IkPsis *psis, size_t value, void *data)
{
  const Weighing *self = data;

  self->probability[value] =
      ik_pointwise_weigh_hesitation (pointwise, self->design->interval_ms[value]);
}

gboolean
ik_fit_hesitations_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study,
                         IkWork *work, GError **error)
{
  static const IkField field = { "hesitation_probability", N_ ("Hesitation probability"),
                                 IK_COLUMN_NUMBER, 2 };
  const IkDesign *design = study->design;
  g_autofree double *probability = g_new (double, design->n_values);
  g_autoptr (GArray) all = ik_rows_new_all (design->n_rows);
  GArray *columns;
  IkColumn column;

  if (!ik_pointwise_for_each (&fit->layout, fit->posterior, work, weigh,
                              &(Weighing){ design, probability }, error))
    return FALSE;
  columns = ik_study_identify_rows (study, all);
  column = ik_column_make (&field);
  for (size_t row = 0; row < design->n_rows; row++)
    ik_column_append_number (&column, probability[design->value_of_row[row]]);
  ik_columns_add (columns, column);
  ik_result_add (
      part,
      (IkItem){ "hesitations", _ ("Hesitations by interval"),
                _ ("The posterior probability that each interval was a "
                   "hesitation. Rows count from 1 in the data, with those that were left out."),
                IK_ITEM_FOLDED, ik_fit_table_new (fit, columns) });
  return TRUE;
}
