#include "config.h"

#include <glib/gi18n.h>

#include "features/ik-feature-report.h"

static IkTable *
tabulate_definitions (const IkFeaturePlan *plan)
{
  static const IkField fields[] = {
    { "feature", N_ ("Feature") },
    { "plain_name", N_ ("Plain name") },
    { "unit", N_ ("Unit") },
    { "definition", N_ ("Definition"), .flags = IK_COLUMN_FREE_TEXT },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < plan->set->n_features; i++)
    {
      const IkFeature *feature = ik_feature_plan_get_feature (plan, i);
      g_autofree char *title = feature != NULL ? ik_feature_dup_title (feature) : NULL;

      if (feature == NULL)
        continue;
      ik_table_push_text (table, feature->name);
      ik_table_push_text (table, title);
      ik_table_push_text (table, _ (feature->unit));
      ik_table_push_text (table, _ (feature->definition));
    }
  return table;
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

  if (set->draw != NULL)
    ik_result_add (result, (IkItem){ name, title, caption, IK_ITEM_KEPT,
                                     .figure = add_diagram (ik_figure_new (1, 0), set, index),
                                     .of_table = table, .row = row });
}

/* Of the features from @first up to @end. A mean and its SD share a diagram. */
static IkFigure *
draw_family (const IkFeaturePlan *plan, size_t first, size_t end)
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
      const char *family = set->get_feature (first)->family;
      g_autofree char *name = g_strdup_printf ("diagrams-%zu", ++n);
      g_autofree char *title = g_strdup_printf (_ ("Diagrams: %s"), _ (family));

      while (end < set->n_features && g_str_equal (set->get_feature (end)->family, family))
        end++;
      ik_result_add (result,
                     (IkItem){ name, title,
                               _ ("A box is a key from its down to its release. The last row shows "
                                  "the time that is measured, or the events that are counted."),
                               IK_ITEM_FOLDED, .figure = draw_family (plan, first, end) });
    }
  ik_result_add (result, (IkItem){ "glossary", _ ("Definitions"), NULL, IK_ITEM_FOLDED,
                                   tabulate_definitions (plan) });
}
