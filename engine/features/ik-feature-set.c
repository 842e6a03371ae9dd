#include "config.h"

#include "features/ik-feature-set.h"

#include <glib/gi18n.h>

static const IkFeatureSet *const sets[] = {
  &ik_affect_set,
};

const IkFeatureSet *
ik_feature_set_get_nth (size_t index)
{
  return index < G_N_ELEMENTS (sets) ? sets[index] : NULL;
}

const IkFeature *
ik_feature_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (sets); i++)
    for (size_t j = 0; j < sets[i]->n_features; j++)
      if (g_str_equal (sets[i]->get_feature (j)->name, name))
        return sets[i]->get_feature (j);
  return NULL;
}

char *
ik_feature_dup_title (const IkFeature *self)
{
  static const char *const formats[] = { [IK_STATISTIC_NONE] = N_ ("%s"),
                                         [IK_STATISTIC_MEAN] = N_ ("%s, mean"),
                                         [IK_STATISTIC_SD] = N_ ("%s, SD") };

  return g_strdup_printf (_ (formats[self->statistic]), _ (self->title));
}
