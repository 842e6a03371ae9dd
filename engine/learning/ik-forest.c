/* Breiman's (2001) random forest, with exact Gini splits. A tree that is grown in full holds every
 * tree that stops earlier, so one forest serves the whole grid. */

#include "config.h"

#include <glib/gi18n.h>
#include <gsl/gsl_sort.h>
#include <math.h>

#include "learning/ik-classifier.h"
#include "stats/ik-random.h"

/* The distinct rows that a node needs to be split. */
static const guint smallest_splits[] = { 40, 10, 2 };

typedef guint16 Row;
G_STATIC_ASSERT (IK_MOST_EXAMPLES <= G_MAXUINT16 && IK_MOST_FEATURES <= G_MAXUINT16);

typedef struct
{
  double threshold;
  guint32 left; /* the right child follows it */
  guint16 feature;
  Row n_split; /* its rows; 0 in a leaf */
} Node;

typedef struct
{
  size_t n_trees, n_classes;
  IkCandidates candidates;
  GArray *nodes;  /* the roots come first */
  GArray *shares; /* of float, per node and class */
} Forest;

/* A training row, at its place in the order of one feature. */
typedef struct
{
  Row row;
  Row level; /* equal for equal values */
} Ranked;

typedef struct
{
  Forest *forest;
  const IkTraining *training;
  IkRandom *random;
  Ranked *ranked; /* per feature and place */
  Row *places;    /* per feature and row */
  guint64 *marks; /* a bit per place; clear between uses */
  Row *draws;     /* how often each row is in the tree's sample */
  guint16 *features;
} Grower;

/* The rows in a node. */
typedef struct
{
  Row *rows;
  size_t n;
  gint64 counts[IK_MOST_CLASSES], total, squares; /* of draws */
} Sample;

typedef struct
{
  double purity;
  size_t feature;
  Row below, above;
} Split;

static void
rank_rows (const Grower *self)
{
  size_t n = self->training->n_rows;
  g_autofree size_t *order = g_new (size_t, n);

  for (size_t f = 0; f < self->training->n_features; f++)
    {
      const double *column = ik_training_get_column (self->training, f);

      if (ik_work_is_cancelled (self->training->work))
        return;
      gsl_sort_index (order, column, 1, n);
      for (size_t place = 0, level = 0; place < n; place++)
        {
          level += place > 0 && column[order[place]] > column[order[place - 1]];
          self->ranked[f * n + place] = (Ranked){ order[place], level };
          self->places[f * n + order[place]] = place;
        }
      self->features[f] = f;
    }
}

/* Improves @best if it can; FALSE if the feature is constant here. Marking the rows' places and
 * reading the marks back sorts them without a comparison. The least Gini impurity is the greatest
 * sum, over both sides, of the squared class counts over their total. */
static gboolean
try_feature (const Grower *self, const Sample *sample, size_t feature, Split *best)
{
  const Ranked *ranked = self->ranked + feature * self->training->n_rows;
  const Row *places = self->places + feature * self->training->n_rows;
  gint64 left[IK_MOST_CLASSES] = { 0 };
  gint64 n_left = 0, left_squares = 0, right_squares = sample->squares;
  size_t first = G_MAXSIZE, last = 0;
  gboolean varies = FALSE;
  Ranked previous = { 0 };

  for (size_t i = 0; i < sample->n; i++)
    {
      size_t place = places[sample->rows[i]];

      self->marks[place / 64] |= (guint64) 1 << place % 64;
      first = MIN (first, place / 64);
      last = MAX (last, place / 64);
    }
  for (size_t word = first; word <= last; self->marks[word++] = 0)
    for (guint64 bits = self->marks[word]; bits != 0; bits &= bits - 1)
      {
        Ranked next = ranked[word * 64 + __builtin_ctzll (bits)];
        size_t c = self->training->classes[next.row];
        gint64 draws = self->draws[next.row], n_right = sample->total - n_left;

        if (n_left > 0 && next.level != previous.level)
          {
            double purity = (double) (left_squares * n_right + right_squares * n_left)
                            / (double) (n_left * n_right);

            varies = TRUE;
            if (purity > best->purity)
              *best = (Split){ purity, feature, previous.row, next.row };
          }
        left_squares += draws * (2 * left[c] + draws);
        right_squares -= draws * (2 * (sample->counts[c] - left[c]) - draws);
        left[c] += draws;
        n_left += draws;
        previous = next;
      }
  return varies;
}

/* Tries the square root of the number of features, and more if none of those varies. */
static Split
find_split (const Grower *self, const Sample *sample)
{
  size_t n = self->training->n_features, n_wanted = (size_t) sqrt ((double) n);
  gboolean found = FALSE;
  Split best = { 0 };

  for (size_t i = 0; i < n && (i < n_wanted || !found); i++)
    {
      size_t pick = i + gsl_rng_uniform_int (self->random, n - i);
      guint16 feature = self->features[pick];

      self->features[pick] = self->features[i];
      self->features[i] = feature;
      found |= try_feature (self, sample, feature, &best);
    }
  return best;
}

static size_t
add_nodes (Forest *self, size_t n)
{
  g_array_set_size (self->nodes, self->nodes->len + n);
  g_array_set_size (self->shares, self->nodes->len * self->n_classes);
  return self->nodes->len - n;
}

/* Returns how many of the @n @rows go left, having put them first; 0 for a leaf. */
static size_t
split_node (const Grower *self, size_t index, Row *rows, size_t n)
{
  Forest *forest = self->forest;
  Sample sample = { rows, n };
  const double *column;
  size_t n_left = 0, left;
  Split split;

  for (size_t i = 0; i < n; i++)
    {
      sample.counts[self->training->classes[rows[i]]] += self->draws[rows[i]];
      sample.total += self->draws[rows[i]];
    }
  for (size_t c = 0; c < forest->n_classes; c++)
    {
      sample.squares += sample.counts[c] * sample.counts[c];
      g_array_index (forest->shares, float, index * forest->n_classes + c) =
          (float) sample.counts[c] / (float) sample.total;
    }
  if (n < smallest_splits[forest->candidates.first + forest->candidates.n - 1]
      || sample.squares == sample.total * sample.total)
    return 0;
  split = find_split (self, &sample);
  if (split.purity == 0)
    return 0;
  column = ik_training_get_column (self->training, split.feature);
  for (size_t i = 0; i < n; i++)
    {
      Row row = rows[i];

      rows[i] = rows[n_left];
      rows[n_left] = row;
      n_left += column[row] <= column[split.below];
    }
  left = add_nodes (forest, 2);
  g_array_index (forest->nodes, Node, index) =
      (Node){ (column[split.below] + column[split.above]) / 2, left, split.feature, n };
  return n_left;
}

static void
grow (const Grower *self, size_t index, Row *rows, size_t n)
{
  size_t n_left = split_node (self, index, rows, n);
  size_t left = g_array_index (self->forest->nodes, Node, index).left;

  if (n_left == 0)
    return;
  grow (self, left, rows, n_left);
  grow (self, left + 1, rows + n_left, n - n_left);
}

/* Rows are drawn by their class's weight (Chen, Liaw and Breiman 2004). Weighing them in the splits
 * instead does little for a tree whose leaves are pure. */
static void
grow_trees (const Grower *self)
{
  size_t n = self->training->n_rows;
  g_autofree double *weights = g_new (double, n);
  g_autofree Row *rows = g_new (Row, n);
  gsl_ran_discrete_t *urn;

  for (size_t row = 0; row < n; row++)
    weights[row] = self->training->weights[self->training->classes[row]];
  urn = gsl_ran_discrete_preproc (n, weights);
  add_nodes (self->forest, self->forest->n_trees);
  for (size_t tree = 0;
       tree < self->forest->n_trees && !ik_work_is_cancelled (self->training->work); tree++)
    {
      size_t n_drawn = 0;

      memset (self->draws, 0, n * sizeof *self->draws);
      for (size_t i = 0; i < n; i++)
        {
          size_t row = gsl_ran_discrete (self->random, urn);

          if (self->draws[row]++ == 0)
            rows[n_drawn++] = row;
        }
      grow (self, tree, rows, n_drawn);
    }
  gsl_ran_discrete_free (urn);
}

static void *
fit (const IkTraining *training, IkCandidates candidates, guint64 stream)
{
  size_t n_cells = training->n_rows * training->n_features;
  g_autoptr (IkRandom) random = ik_random_new (training->recipe->seed, stream);
  g_autofree Ranked *ranked = g_new0 (Ranked, n_cells);
  g_autofree Row *places = g_new0 (Row, n_cells), *draws = g_new (Row, training->n_rows);
  g_autofree guint64 *marks = g_new0 (guint64, training->n_rows / 64 + 1);
  g_autofree guint16 *features = g_new0 (guint16, training->n_features);
  Forest *forest = g_new (Forest, 1);
  Grower grower = { forest, training, random, ranked, places, marks, draws, features };

  *forest = (Forest){ training->recipe->n_trees, training->n_classes, candidates,
                      g_array_new (FALSE, TRUE, sizeof (Node)),
                      g_array_new (FALSE, FALSE, sizeof (float)) };
  rank_rows (&grower);
  grow_trees (&grower);
  return forest;
}

static void
predict (void *model, const IkQuery *query, guint8 *classes)
{
  const Forest *self = model;
  const Node *nodes = (const void *) self->nodes->data;
  double votes[G_N_ELEMENTS (smallest_splits)][IK_MOST_CLASSES] = { { 0 } };

  for (size_t tree = 0; tree < self->n_trees; tree++)
    for (size_t i = 0, at = tree; i < self->candidates.n; i++)
      {
        while (nodes[at].n_split >= smallest_splits[self->candidates.first + i])
          at = nodes[at].left + (query->values[nodes[at].feature] > nodes[at].threshold);
        for (size_t c = 0; c < self->n_classes; c++)
          votes[i][c] += g_array_index (self->shares, float, at * self->n_classes + c);
      }
  for (size_t i = 0; i < self->candidates.n; i++)
    classes[i] = ik_find_largest (votes[i], self->n_classes);
}

static void
free_model (void *model)
{
  Forest *self = model;

  g_array_unref (self->nodes);
  g_array_unref (self->shares);
  g_free (self);
}

static double
get_parameter (size_t candidate, size_t parameter)
{
  return smallest_splits[candidate];
}

const IkClassifier ik_classifier_forest = {
  .name = "random-forest",
  .title = N_ ("Random forest"),
  .methods = N_ ("The random forest (Breiman, 2001) tried the square root of the number of "
                 "features at each Gini split, and split nodes of at least 2, 10 or 40 rows."),
  .n_candidates = G_N_ELEMENTS (smallest_splits),
  .usual_candidate = 2,
  .parameters = { "smallest_split" },
  .get_parameter = get_parameter,
  .fit = fit,
  .predict = predict,
  .free = free_model,
};
