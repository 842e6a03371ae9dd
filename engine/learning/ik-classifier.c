#include "config.h"

#include "learning/ik-classifier.h"

const IkClassifier *
ik_classifier_get_nth (size_t index)
{
  static const IkClassifier *const all[] = { &ik_classifier_svm, &ik_classifier_forest,
                                             &ik_classifier_naive_bayes,
                                             &ik_classifier_neighbours };

  return index < G_N_ELEMENTS (all) ? all[index] : NULL;
}

size_t
ik_find_largest (const double *values, size_t n)
{
  size_t best = 0;

  for (size_t i = 1; i < n; i++)
    best = values[i] > values[best] ? i : best;
  return best;
}
