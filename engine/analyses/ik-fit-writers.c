#include "config.h"

#include "analyses/ik-fit-writers.h"

#include <glib/gi18n.h>

#include "analyses/ik-quantity.h"
#include "analyses/ik-writer-figures.h"

typedef struct
{
  const IkIntervalFit *fit;
  IkQuantity quantities[IK_N_QUANTITIES];
  size_t n_quantities;
  IkSummary *summaries; /* per group and quantity */
} Estimation;

/* The mean over a group's rows of what the lag and the covariates add. */
static size_t
average_terms (const IkIntervalLayout *layout, size_t group, IkTerm means[IK_MOST_TERMS])
{
  const IkGroup *own = &layout->design->groups[group];
  IkTerm terms[IK_MOST_TERMS];

  for (size_t i = 0; i < own->n_values && layout->n_regressors > 0; i++)
    {
      ik_interval_layout_list_terms (layout, group, own->first + i, terms);
      for (size_t r = 0; r < layout->n_regressors; r++)
        means[r] = (IkTerm){ terms[r].index, means[r].factor + terms[r].factor / own->n_rows };
    }
  if (layout->size[IK_BLOCK_FIRST] > 0)
    means[1].factor = 0;
  return layout->n_regressors;
}

static void
estimate_group (size_t group, void *data)
{
  const Estimation *self = data;
  const IkIntervalLayout *layout = &self->fit->layout;
  const double *kept = self->fit->posterior->kept;
  size_t n = self->fit->posterior->n_kept;
  g_autofree double *draws = g_new (double, n * self->n_quantities);
  IkTerm terms[IK_MOST_TERMS] = { 0 };
  size_t n_terms = average_terms (layout, group, terms);

  for (size_t s = 0; s < n; s++)
    {
      IkComponents own = ik_interval_layout_get_components (layout, kept + s, n, group);

      for (size_t i = 0; i < n_terms; i++)
        own.mu += terms[i].factor * kept[terms[i].index * n + s];
      for (size_t q = 0; q < self->n_quantities; q++)
        draws[q * n + s] = ik_quantity_compute (self->quantities[q], layout->model, &own,
                                                kept[terms[0].index * n + s]);
    }
  for (size_t q = 0; q < self->n_quantities; q++)
    self->summaries[group * self->n_quantities + q] = ik_describe (draws + q * n, n);
}

static IkTable *
tabulate (const Estimation *self, const IkStudy *study)
{
  const IkDesign *design = study->design;
  const IkField leading[] = {
    { "writer", N_ ("Writer"), .flags = IK_COLUMN_IDENTIFIER },
    { "cell", N_ ("Condition"),
      .flags = IK_COLUMN_ORDERED | (design->n_cells > 1 ? 0 : IK_COLUMN_FILE_ONLY) },
    { "n", N_ ("Intervals"), IK_COLUMN_NUMBER },
  };
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (IkField));
  IkTable *table;

  g_array_append_vals (fields, leading, G_N_ELEMENTS (leading));
  for (size_t q = 0; q < self->n_quantities; q++)
    g_array_append_vals (fields, ik_quantity_get_fields (self->quantities[q], &self->fit->model),
                         3);
  g_array_append_vals (fields, &(IkField) IK_RELIABLE_FIELD, 1);
  table = ik_table_new ((const void *) fields->data, fields->len);
  for (size_t g = 0; g < design->n_groups; g++)
    {
      ik_table_push_text (table, ik_study_name_writer (study, design->groups[g].writer));
      ik_table_push_text (table, design->cell_names[design->groups[g].cell]);
      ik_table_push_number (table, design->groups[g].n_rows);
      for (size_t q = 0; q < self->n_quantities; q++)
        ik_table_push_bounded (table, &self->summaries[g * self->n_quantities + q]);
      ik_table_push_text (table, ik_fit_spell_reliable (self->fit));
    }
  return table;
}

gboolean
ik_fit_writers_fill (IkResult *part, const IkIntervalFit *fit, const IkStudy *study, IkWork *work,
                     GError **error)
{
  static const IkBlock spreads[IK_N_QUANTITIES] = {
    [IK_QUANTITY_INTERVAL] = IK_BLOCK_SD_WRITER,
    [IK_QUANTITY_SLOWDOWN] = IK_BLOCK_SD_DELTA,
    [IK_QUANTITY_HESITATION] = IK_BLOCK_SD_ALPHA,
    [IK_QUANTITY_AUTOCORRELATION] = IK_BLOCK_SD_PHI,
  };
  g_autofree IkSummary *summaries = g_new (IkSummary, study->design->n_groups * IK_N_QUANTITIES);
  Estimation self = { fit, .summaries = summaries };
  IkFigure *figure;

  if (study->design->n_writers == 0)
    return TRUE;
  for (IkQuantity q = 0; q < IK_N_QUANTITIES; q++)
    if (fit->layout.size[spreads[q]] > 0)
      self.quantities[self.n_quantities++] = q;
  if (!ik_work_for_each (work, study->design->n_groups, estimate_group, &self, error))
    return FALSE;
  ik_result_add (part, (IkItem){ "writers", _ ("Estimates by writer"),
                                 fit->layout.n_regressors > 0
                                     ? _ ("Posterior means and 95% intervals. Times are at each "
                                          "writer’s own mean of the lag and of any covariates.")
                                     : _ ("Posterior means and 95% intervals."),
                                 IK_ITEM_FOLDED, tabulate (&self, study) });
  figure = ik_sorted_writers_figure_new ((const IkResult *[]){ part }, NULL, 1);
  if (figure != NULL)
    ik_result_add (part, (IkItem){ "writers", _ ("Writers, sorted"), _ (IK_SORTED_WRITERS_CAPTION),
                                   IK_ITEM_FOLDED, .figure = figure });
  return TRUE;
}
