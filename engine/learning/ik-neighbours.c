#include "config.h"

#include <glib/gi18n.h>

#include "learning/ik-classifier.h"

#define MOST_NEIGHBOURS 25

static const size_t sizes[] = { MOST_NEIGHBOURS, 15, 9, 5, 3, 1 };

typedef struct
{
  const IkTraining *training;
  IkCandidates candidates;
} Neighbours;

static void *
fit (const IkTraining *training, IkCandidates candidates, guint64 stream)
{
  return g_memdup2 (&(Neighbours){ training, candidates }, sizeof (Neighbours));
}

/* Lists the @n nearest of @n_rows, nearest first. */
static void
find_nearest (const double *distances, size_t n_rows, size_t n, size_t *nearest)
{
  for (size_t row = 0; row < n_rows; row++)
    {
      size_t at = MIN (row, n - 1);

      if (row >= n && distances[row] >= distances[nearest[at]])
        continue;
      for (; at > 0 && distances[nearest[at - 1]] > distances[row]; at--)
        nearest[at] = nearest[at - 1];
      nearest[at] = row;
    }
}

/* Rows that tie for the last places share them. Otherwise the order of the table would decide, and
 * tables are often sorted by class. */
static size_t
vote (const IkTraining *training, const double *distances, const size_t *nearest, size_t k,
      gboolean has_ties)
{
  double votes[IK_MOST_CLASSES] = { 0 }, tied[IK_MOST_CLASSES] = { 0 };
  double edge = distances[nearest[k - 1]], n_tied = 0;
  size_t n_sure = 0;

  for (; n_sure < k && (!has_ties || distances[nearest[n_sure]] < edge); n_sure++)
    votes[training->classes[nearest[n_sure]]]++;
  for (size_t row = 0; row < training->n_rows && has_ties; row++)
    if (distances[row] == edge)
      {
        tied[training->classes[row]]++;
        n_tied++;
      }
  for (size_t c = 0; c < training->n_classes; c++)
    votes[c] = training->weights[c]
               * (votes[c] + (n_tied > 0 ? tied[c] * (double) (k - n_sure) / n_tied : 0));
  return ik_find_largest (votes, training->n_classes);
}

static void
predict (void *model, const IkQuery *query, guint8 *classes)
{
  const Neighbours *self = model;
  const double *distances = query->offsets;
  size_t nearest[MOST_NEIGHBOURS + 1] = { 0 };
  size_t n = MIN (sizes[self->candidates.first] + 1, self->training->n_rows);

  find_nearest (distances, self->training->n_rows, n, nearest);
  for (size_t i = 0; i < self->candidates.n; i++)
    {
      size_t k = MIN (sizes[self->candidates.first + i], n);

      classes[i] = vote (self->training, distances, nearest, k,
                         k < n && distances[nearest[k]] == distances[nearest[k - 1]]);
    }
}

static double
get_parameter (size_t candidate, size_t parameter)
{
  return (double) sizes[candidate];
}

const IkClassifier ik_classifier_neighbours = {
  .name = "knn",
  .title = N_ ("Nearest neighbours"),
  .methods = N_ ("Nearest neighbours were found by Euclidean distance, with k among 1, 3, 5, 9, 15 "
                 "and 25."),
  .needs_distances = TRUE,
  .n_candidates = G_N_ELEMENTS (sizes),
  .usual_candidate = 3,
  .parameters = { "k" },
  .get_parameter = get_parameter,
  .fit = fit,
  .predict = predict,
  .free = g_free,
};
