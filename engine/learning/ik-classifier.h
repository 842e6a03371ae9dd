#pragma once

#include "learning/ik-training.h"

#define IK_MOST_CANDIDATES 16
#define IK_MOST_PARAMETERS 2

/* A run of the points of a classifier's grid. */
typedef struct
{
  size_t first, n;
} IkCandidates;

/* A way to classify. To add one, write its file and give it a row in ik-classifier.c. */
typedef struct
{
  const char *name;
  const char *title, *methods; /* untranslated */
  gboolean needs_distances;
  size_t most_rows;      /* 0: as many as any */
  size_t bytes_per_pair; /* of training rows, that a fit holds */
  /* The grid is ordered from the smoothest fit, which wins a tie. */
  size_t n_candidates, usual_candidate;
  const char *parameters[IK_MOST_PARAMETERS]; /* their names; NULL for none */
  double (*get_parameter) (size_t candidate, size_t parameter);
  /* One model serves several candidates, as they share most of their work. @training has a feature
   * and two classes at least, and outlives it. If cancelled, it may only be freed. @stream numbers
   * its random stream. */
  void *(*fit) (const IkTraining *training, IkCandidates candidates, guint64 stream);
  /* Gives a class for each candidate. One thread at a time. */
  void (*predict) (void *model, const IkQuery *query, guint8 *classes);
  GDestroyNotify free;
} IkClassifier;

extern const IkClassifier ik_classifier_svm, ik_classifier_forest, ik_classifier_naive_bayes,
    ik_classifier_neighbours;

/* NULL past the last. */
const IkClassifier *ik_classifier_get_nth (size_t index);

/* The place of the first of the largest. */
size_t ik_find_largest (const double *values, size_t n);
