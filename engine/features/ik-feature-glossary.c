#include "config.h"

#include <glib/gi18n.h>

#include "features/ik-code-book.h"
#include "features/ik-feature-report.h"

static IkTable *
tabulate_definitions (const IkFeaturePlan *plan)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  for (size_t i = 0; i < plan->features->len; i++)
    if (ik_feature_plan_get_feature (plan, i) != NULL)
      g_ptr_array_add (features, plan->features->pdata[i]);
  return ik_code_book_new (features);
}

static IkFigure *
add_diagram (IkFigure *figure, const IkFeatureSet *set, size_t index)
{
  IkPanel *panel = ik_figure_add_panel (figure, _ (set->get_feature (index)->title), _ ("Time"));

  panel->note = g_strdup (_ (set->get_feature (index)->unit));
  set->draw (index, panel);
  figure->row_height_em =
      MAX (figure->row_height_em, ik_figure_fit_categories (g_strv_length (panel->y.categories)));
  return figure;
}

void
ik_add_feature_diagram (IkResult *result, const IkFeatureSet *set, size_t index, const char *table,
                        size_t row)
{
  const IkFeature *feature = set->get_feature (index);
  g_autofree char *name = g_strdup_printf ("diagram-of-row-%zu", row + 1);
  g_autofree char *title = g_strdup_printf (_ ("What %s measures"), feature->name);
  g_autofree char *caption = g_strdup_printf (
      _ ("%s. A box is a key from its down to its release."), _ (feature->definition));

  ik_result_add (result, (IkItem){ name, title, caption, IK_ITEM_KEPT,
                                   .figure = add_diagram (ik_figure_new (1, 0), set, index),
                                   .of_table = table, .row = row });
}

/* Of the features from @first up to @end. A mean and its SD share a diagram. */
static IkFigure *
draw_group (const IkFeaturePlan *plan, size_t first, size_t end)
{
  IkFigure *figure = ik_figure_new (0, 0);

  for (size_t i = first; i < end; i++)
    {
      const IkFeature *feature = ik_feature_plan_get_feature (plan, i);

      if (feature != NULL && feature->statistic != IK_STATISTIC_SD)
        add_diagram (figure, plan->set, i);
    }
  return figure;
}

void
ik_add_feature_glossary (IkResult *result, const IkFeaturePlan *plan)
{
  const IkFeatureSet *set = plan->set;

  for (size_t first = 0, end = 0, n = 0; first < set->n_features && set->draw != NULL; first = end)
    {
      const char *group = set->get_feature (first)->figure;
      g_autofree char *name = g_strdup_printf ("diagrams-%zu", ++n);
      g_autofree char *title = g_strdup_printf (_ ("Diagrams: %s"), _ (group));

      while (end < set->n_features && g_str_equal (set->get_feature (end)->figure, group))
        end++;
      ik_result_add (result,
                     (IkItem){ name, title,
                               _ ("A box is a key from its down to its release. The last row shows "
                                  "the time that is measured, or the events that are counted."),
                               IK_ITEM_FOLDED, .figure = draw_group (plan, first, end) });
    }
  ik_result_add (result, (IkItem){ "glossary", _ ("Definitions"), NULL, IK_ITEM_FOLDED,
                                   tabulate_definitions (plan) });
}
