#include "config.h"

#include "analyses/ik-kind.h"

static const IkKind *const kinds[] = {
  &ik_kind_import,   &ik_kind_fit,       &ik_kind_compare_fits, &ik_kind_overview,
  &ik_kind_describe, &ik_kind_correlate, &ik_kind_features,     &ik_kind_compare,
  &ik_kind_classify, &ik_kind_stability, &ik_kind_context,      &ik_kind_simulate,
  &ik_kind_example,  &ik_kind_extract,
};

const IkKind *
ik_kind_get_nth (size_t index)
{
  return index < G_N_ELEMENTS (kinds) ? kinds[index] : NULL;
}

const IkKind *
ik_kind_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i]->name, name))
      return kinds[i];
  return NULL;
}
