/* libsvm solves; the kernel is computed here, in vectors and once for all costs. */

#include "config.h"

#include <glib/gi18n.h>
#include <libsvm/svm.h>

#include "learning/ik-classifier.h"

/* libsvm keeps the kernel as floats, which are slow when subnormal. */
#define SMALLEST_KERNEL 1e-30

static const double costs[] = { 0.1, 1, 10, 100 };
/* Over the features' total variance, which is their number when they are standardised. */
static const double gammas[] = { 0.01, 0.1, 1, 10 };

#define N_COSTS G_N_ELEMENTS (costs)

/* Decides between two classes. */
typedef struct
{
  guint8 if_positive, otherwise;
  double rho;
  IkDoubles *coefficients; /* per training row */
} Duel;

typedef struct
{
  const IkTraining *training;
  IkCandidates candidates;
  double total_variance;
  size_t n_duels; /* per candidate */
  Duel *duels;
  IkDoubles *kernel; /* scratch */
} Svm;

static double
get_parameter (size_t candidate, size_t parameter)
{
  return parameter == 0 ? costs[candidate % N_COSTS] : gammas[candidate / N_COSTS];
}

/* Whether the @i th candidate needs another kernel than the one before. */
static gboolean
starts_kernel (const Svm *self, size_t i)
{
  return i == 0 || (self->candidates.first + i) % N_COSTS == 0;
}

static void
compute_kernel (const Svm *self, size_t i, const IkQuery *query)
{
  double gamma = get_parameter (self->candidates.first + i, 1) / self->total_variance;

  self->training->vector->exp (self->training->stride, query->offsets, -gamma, -gamma * query->norm,
                               self->kernel);
}

/* A row of a precomputed kernel starts with its own number, from 1. */
static void
fill_problem (const Svm *self, size_t i, const struct svm_problem *problem)
{
  const IkTraining *training = self->training;
  g_auto (IkQuery) query = ik_query_make (training, TRUE);

  for (size_t row = 0; row < training->n_rows && !ik_work_is_cancelled (training->work); row++)
    {
      struct svm_node *nodes = problem->x[row];

      for (size_t f = 0; f < training->n_features; f++)
        query.values[f] = ik_training_get_column (training, f)[row];
      ik_query_measure (&query, training);
      compute_kernel (self, i, &query);
      nodes[0] = (struct svm_node){ 0, (double) row + 1 };
      for (size_t j = 0; j < training->n_rows; j++)
        nodes[j + 1] = (struct svm_node){ (int) j + 1,
                                          self->kernel[j] > SMALLEST_KERNEL ? self->kernel[j] : 0 };
      nodes[training->n_rows + 1] = (struct svm_node){ -1 };
    }
}

/* Support vectors come class by class, each with a coefficient for every other class. */
static void
take_duels (const Svm *self, const struct svm_model *model, Duel *duels)
{
  int starts[IK_MOST_CLASSES + 1] = { 0 };

  for (int c = 0; c < model->nr_class; c++)
    starts[c + 1] = starts[c] + model->nSV[c];
  for (int a = 0, n = 0; a < model->nr_class; a++)
    for (int b = a + 1; b < model->nr_class; b++, n++)
      {
        duels[n] = (Duel){ model->label[a], model->label[b], model->rho[n],
                           ik_doubles_new (self->training->stride) };
        for (int k = starts[a]; k < starts[a + 1]; k++)
          duels[n].coefficients[model->sv_indices[k] - 1] = model->sv_coef[b - 1][k];
        for (int k = starts[b]; k < starts[b + 1]; k++)
          duels[n].coefficients[model->sv_indices[k] - 1] = model->sv_coef[a][k];
      }
}

static void
solve (const Svm *self, size_t i, const struct svm_problem *problem)
{
  int labels[IK_MOST_CLASSES];
  double weights[IK_MOST_CLASSES];
  struct svm_parameter parameter = { .svm_type = C_SVC,
                                     .kernel_type = PRECOMPUTED,
                                     .cache_size = 200,
                                     .eps = 1e-3,
                                     .C = get_parameter (self->candidates.first + i, 0),
                                     .weight_label = labels,
                                     .weight = weights,
                                     .shrinking = TRUE };
  struct svm_model *model;

  for (size_t c = 0; c < self->training->n_classes; c++)
    if (self->training->counts[c] > 0)
      {
        labels[parameter.nr_weight] = (int) c;
        weights[parameter.nr_weight++] = self->training->weights[c];
      }
  model = svm_train (problem, &parameter);
  take_duels (self, model, self->duels + i * self->n_duels);
  svm_free_and_destroy_model (&model);
}

static void
print_nothing (const char *text)
{
}

static void *
silence (void *data)
{
  svm_set_print_string_function (print_nothing);
  return NULL;
}

static void *
fit (const IkTraining *training, IkCandidates candidates, guint64 stream)
{
  static GOnce silenced = G_ONCE_INIT;
  size_t n = training->n_rows, n_duels = training->n_present * (training->n_present - 1) / 2;
  g_autofree struct svm_node *nodes = g_new (struct svm_node, n * (n + 2));
  g_autofree struct svm_node **rows = g_new (struct svm_node *, n);
  g_autofree double *classes = g_new (double, n);
  struct svm_problem problem = { (int) n, classes, rows };
  Svm *self = g_new (Svm, 1);

  g_once (&silenced, silence, NULL);
  *self = (Svm){ training,          candidates, 0, n_duels, g_new0 (Duel, candidates.n * n_duels),
                 ik_doubles_new (n) };
  for (size_t f = 0; f < training->n_features; f++)
    self->total_variance += training->features[f].variance;
  for (size_t row = 0; row < n; row++)
    {
      rows[row] = nodes + row * (n + 2);
      classes[row] = training->classes[row];
    }
  for (size_t i = 0; i < candidates.n; i++)
    {
      if (starts_kernel (self, i))
        fill_problem (self, i, &problem);
      if (!ik_work_is_cancelled (training->work))
        solve (self, i, &problem);
    }
  return self;
}

static void
predict (void *model, const IkQuery *query, guint8 *classes)
{
  const Svm *self = model;
  const IkTraining *training = self->training;
  const Duel *duel = self->duels;

  for (size_t i = 0; i < self->candidates.n; i++)
    {
      double votes[IK_MOST_CLASSES] = { 0 };

      if (starts_kernel (self, i))
        compute_kernel (self, i, query);
      for (size_t n = 0; n < self->n_duels; n++, duel++)
        votes[training->vector->dot (training->stride, duel->coefficients, self->kernel) > duel->rho
                  ? duel->if_positive
                  : duel->otherwise]++;
      classes[i] = ik_find_largest (votes, training->n_classes);
    }
}

static void
free_model (void *model)
{
  Svm *self = model;

  for (size_t i = 0; i < self->candidates.n * self->n_duels; i++)
    g_aligned_free (self->duels[i].coefficients);
  g_free (self->duels);
  g_aligned_free (self->kernel);
  g_free (self);
}

const IkClassifier ik_classifier_svm = {
  .name = "svm",
  .title = N_ ("SVM"),
  .methods = N_ ("The support vector machine (LIBSVM; Chang & Lin, 2011) had an RBF kernel, with C "
                 "among 0.1, 1, 10 and 100, and gamma among 0.01, 0.1, 1 and 10 over the features’ "
                 "total variance."),
  .needs_distances = TRUE,
  .most_rows = 5000,
  .bytes_per_pair = sizeof (struct svm_node) + sizeof (float),
  .n_candidates = N_COSTS * G_N_ELEMENTS (gammas),
  .usual_candidate = 2 * N_COSTS + 1,
  .parameters = { "cost", "relative_gamma" },
  .get_parameter = get_parameter,
  .fit = fit,
  .predict = predict,
  .free = free_model,
};
