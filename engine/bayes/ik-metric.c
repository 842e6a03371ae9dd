#include "config.h"

#include "bayes/ik-metric.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

/* Past this, warm-up has too few draws to learn a dense block. */
#define MOST_DENSE 160

/* A shared coordinate is followed once the rest, taken together, move by this many squared SDs for
 * one SD of it. Below that, following costs more than it gains. */
#define LEAST_DRAG 0.2

/* Where the shared coordinates are favoured: the share by which their longer strides may add to the
 * error in energy, which grows with the fourth power of each stride, and the drag per effect that
 * is put down to chance. */
#define FAVOUR 0.08
#define LONGEST_STRIDE 1.6
#define CHANCE_DRAG 0.001

/* Welford's running moments. */
typedef struct
{
  double *mean, *squares, *products;
} Moments;

struct _IkMetric
{
  const IkVector *vector;
  GPtrArray *arena;
  size_t n, n_dense, n_observed;
  double stride, least_drag;
  double *diagonal, *block, *block_transposed, *offset;
  Moments positions, gradients;

  /* Per shared coordinate, a row of n - n_dense: how far the rest move with it. Moments are of
   * what is left once that is taken out. */
  double *slopes;
  size_t *followed, n_followed;                  /* the rows in use */
  double *position_products, *gradient_products; /* of the shared positions with the rest */
  double *position, *gradient;                   /* scratch */
};

static Moments
moments_new (IkMetric *self)
{
  return (Moments){ ik_arena_doubles (self->arena, self->n),
                    ik_arena_doubles (self->arena, self->n),
                    ik_arena_doubles (self->arena, self->n_dense * self->n_dense) };
}

IkMetric *
ik_metric_new (const IkTarget *target)
{
  IkMetric *self = g_new0 (IkMetric, 1);

  self->vector = target->vector;
  self->arena = ik_arena_new ();
  self->n = target->n_coordinates;
  self->n_dense = target->n_shared <= MOST_DENSE ? target->n_shared : 0;
  self->stride = 1;
  self->least_drag = LEAST_DRAG;
  if (target->favours_shared && self->n_dense > 0)
    {
      double n_rest = (double) (self->n - self->n_dense);

      self->stride =
          fmin (pow (1 + FAVOUR * n_rest / (double) self->n_dense, 0.25), LONGEST_STRIDE);
      self->least_drag += CHANCE_DRAG * n_rest;
    }
  self->diagonal = ik_arena_doubles (self->arena, self->n);
  self->offset = ik_arena_doubles (self->arena, self->n);
  self->block = ik_arena_doubles (self->arena, self->n_dense * self->n_dense);
  self->block_transposed = ik_arena_doubles (self->arena, self->n_dense * self->n_dense);
  self->positions = moments_new (self);
  self->gradients = moments_new (self);
  self->slopes = ik_arena_doubles (self->arena, self->n_dense * self->n);
  self->followed = g_new (size_t, self->n_dense);
  self->position_products = ik_arena_doubles (self->arena, self->n_dense * self->n);
  self->gradient_products = ik_arena_doubles (self->arena, self->n_dense * self->n);
  self->position = ik_arena_doubles (self->arena, self->n);
  self->gradient = ik_arena_doubles (self->arena, self->n);
  return self;
}

void
ik_metric_free (IkMetric *self)
{
  g_ptr_array_unref (self->arena);
  g_free (self->followed);
  g_free (self);
}

void
ik_metric_pass (IkMetric *self, IkSnapshot *snapshot)
{
  size_t block_size = self->n_dense * self->n_dense * sizeof (double);

  ik_snapshot_pass (snapshot, self->diagonal, self->n * sizeof (double));
  ik_snapshot_pass (snapshot, self->block, block_size);
  ik_snapshot_pass (snapshot, self->block_transposed, block_size);
  ik_snapshot_pass (snapshot, self->slopes, self->n_dense * self->n * sizeof (double));
  IK_SNAPSHOT_PASS (snapshot, self->n_followed);
  ik_snapshot_pass (snapshot, self->followed, self->n_followed * sizeof (size_t));
}

/* The block becomes the diagonal times @mixing, or the diagonal alone. */
static void
set_block (IkMetric *self, const gsl_matrix *mixing)
{
  size_t n = self->n_dense;

  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      self->block[j * n + i] = self->block_transposed[i * n + j] =
          self->stride * self->diagonal[i]
          * (mixing != NULL ? gsl_matrix_get (mixing, i, j) : i == j);
}

void
ik_metric_guess (IkMetric *self, const double *gradient)
{
  for (size_t i = 0; i < self->n; i++)
    self->diagonal[i] = 1 / sqrt (1 + fabs (gradient[i]));
  set_block (self, NULL);
}

static void
moments_add (IkMetric *self, Moments *moments, const double *x)
{
  double share = 1 / (double) self->n_observed;

  for (size_t i = 0; i < self->n; i++)
    {
      self->offset[i] = x[i] - moments->mean[i];
      moments->mean[i] += share * self->offset[i];
      moments->squares[i] += (1 - share) * self->offset[i] * self->offset[i];
    }
  for (size_t i = 0; i < self->n_dense; i++)
    {
      double *row = moments->products + i * self->n_dense;

      self->vector->add_scaled (self->n_dense, row, (1 - share) * self->offset[i], self->offset,
                                row);
    }
}

static void
moments_clear (IkMetric *self, Moments *moments)
{
  memset (moments->mean, 0, self->n * sizeof (double));
  memset (moments->squares, 0, self->n * sizeof (double));
  memset (moments->products, 0, self->n_dense * self->n_dense * sizeof (double));
}

/* Moves the rest of @step along with its shared part, @sign times. */
static void
drag_step (const IkMetric *self, double sign, double *step)
{
  size_t n_rest = self->n - self->n_dense;
  double *rest = step + self->n_dense;

  for (size_t i = 0; i < self->n_followed; i++)
    {
      size_t k = self->followed[i];

      self->vector->add_scaled (n_rest, rest, sign * step[k], self->slopes + k * n_rest, rest);
    }
}

/* The transpose of that. */
static const double *
drag_gradient (const IkMetric *self, const double *gradient)
{
  size_t n_rest = self->n - self->n_dense;

  if (self->n_followed == 0)
    return gradient;
  memcpy (self->gradient, gradient, self->n * sizeof *gradient);
  for (size_t i = 0; i < self->n_followed; i++)
    {
      size_t k = self->followed[i];

      self->gradient[k] +=
          self->vector->dot (n_rest, self->slopes + k * n_rest, gradient + self->n_dense);
    }
  return self->gradient;
}

/* Adds the products of the shared part of @position, about its mean, with the rest of offset. */
static void
add_cross_products (IkMetric *self, const double *position, double *products)
{
  size_t n_rest = self->n - self->n_dense;

  for (size_t k = 0; k < self->n_dense; k++)
    self->vector->add_scaled (n_rest, products + k * n_rest, position[k] - self->positions.mean[k],
                              self->offset + self->n_dense, products + k * n_rest);
}

void
ik_metric_observe (IkMetric *self, const double *position, const double *gradient)
{
  self->n_observed++;
  memcpy (self->position, position, self->n * sizeof *position);
  drag_step (self, -1, self->position);
  moments_add (self, &self->positions, self->position);
  add_cross_products (self, position, self->position_products);
  moments_add (self, &self->gradients, drag_gradient (self, gradient));
  add_cross_products (self, position, self->gradient_products);
}

/* The covariance after scaling by the diagonal to the given power, shrunk towards the identity. */
static gsl_matrix *
scaled_covariance (const IkMetric *self, const Moments *moments, double power)
{
  const double n_imagined = 2;
  size_t n = self->n_dense;
  gsl_matrix *covariance = gsl_matrix_alloc (n, n);

  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      {
        double scaled =
            moments->products[i * n + j] * pow (self->diagonal[i] * self->diagonal[j], power);

        gsl_matrix_set (covariance, i, j,
                        (scaled + (i == j ? n_imagined : 0))
                            / ((double) self->n_observed + n_imagined));
      }
  return covariance;
}

/* The S that solves S G S = P, for covariances P of positions and G of gradients, is the posterior
 * covariance if that is Gaussian. With G = R R' and R' P R = V L V', its root is R'^-1 V L^1/4. */
static void
learn_block (IkMetric *self)
{
  size_t n = self->n_dense;
  gsl_matrix *p = scaled_covariance (self, &self->positions, -1);
  gsl_matrix *r = scaled_covariance (self, &self->gradients, 1);
  gsl_matrix *root = gsl_matrix_alloc (n, n);
  gsl_vector *values = gsl_vector_alloc (n);
  gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc (n);
  gboolean solved = gsl_linalg_cholesky_decomp1 (r) == GSL_SUCCESS;

  if (solved)
    {
      gsl_blas_dtrmm (CblasLeft, CblasLower, CblasTrans, CblasNonUnit, 1, r, p);
      gsl_blas_dtrmm (CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, 1, r, p);
      solved = isfinite (gsl_matrix_norm1 (p))
               && gsl_eigen_symmv (p, values, root, workspace) == GSL_SUCCESS
               && gsl_vector_ispos (values);
    }
  if (solved)
    {
      for (size_t j = 0; j < n; j++)
        gsl_vector_set (values, j, pow (gsl_vector_get (values, j), 0.25));
      gsl_matrix_scale_columns (root, values);
      gsl_blas_dtrsm (CblasLeft, CblasLower, CblasTrans, CblasNonUnit, 1, r, root);
    }
  set_block (self, solved ? root : NULL);

  gsl_eigen_symmv_free (workspace);
  gsl_vector_free (values);
  gsl_matrix_free (root);
  gsl_matrix_free (r);
  gsl_matrix_free (p);
}

/* Regresses the rest on the shared coordinates. Adding to each its gradient over the gradient's
 * variance leaves the slopes as they are (Stein's identity) and, for a Gaussian, removes all noise.
 * Overwrites the sums of products. */
static gboolean
correct_slopes (IkMetric *self)
{
  size_t n = self->n_dense, n_rest = self->n - n;
  gsl_matrix_view shared = gsl_matrix_view_array (self->positions.products, n, n);
  gsl_matrix_view change = gsl_matrix_view_array (self->position_products, n, n_rest);
  const double *gradient_squares = self->gradients.squares + n;

  for (size_t i = 0; i < n * n_rest; i++)
    self->position_products[i] +=
        self->gradient_products[i] * (double) self->n_observed / gradient_squares[i % n_rest];
  if (gsl_linalg_cholesky_decomp1 (&shared.matrix) != GSL_SUCCESS)
    return FALSE;
  gsl_blas_dtrsm (CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, 1, &shared.matrix,
                  &change.matrix);
  gsl_blas_dtrsm (CblasLeft, CblasLower, CblasTrans, CblasNonUnit, 1, &shared.matrix,
                  &change.matrix);
  if (!isfinite (self->vector->sum (n * n_rest, self->position_products)))
    return FALSE;
  self->vector->add_scaled (n * n_rest, self->slopes, 1, self->position_products, self->slopes);
  return TRUE;
}

static void
choose_followed (IkMetric *self)
{
  size_t n_rest = self->n - self->n_dense;

  self->n_followed = 0;
  for (size_t k = 0; k < self->n_dense; k++)
    {
      double *row = self->slopes + k * n_rest;
      double drag = 0;

      for (size_t j = 0; j < n_rest; j++)
        drag += pow (row[j] / self->diagonal[self->n_dense + j], 2);
      if (drag * self->positions.squares[k] / (double) self->n_observed > self->least_drag)
        self->followed[self->n_followed++] = k;
      else
        memset (row, 0, n_rest * sizeof *row);
    }
}

static void
update (IkMetric *self, gboolean with_slopes)
{
  gboolean enough = self->n_dense > 0 && self->n_observed >= 2 * self->n_dense;

  for (size_t i = 0; i < self->n; i++)
    {
      double scale = sqrt (sqrt (self->positions.squares[i] / self->gradients.squares[i]));

      if (scale > 1e-10 && scale < 1e10)
        self->diagonal[i] = scale;
    }
  if (enough)
    learn_block (self);
  else
    set_block (self, NULL);
  if (with_slopes && enough && self->n > self->n_dense && correct_slopes (self))
    choose_followed (self);

  self->n_observed = 0;
  memset (self->position_products, 0, self->n_dense * self->n * sizeof (double));
  memset (self->gradient_products, 0, self->n_dense * self->n * sizeof (double));
  moments_clear (self, &self->positions);
  moments_clear (self, &self->gradients);
}

void
ik_metric_update (IkMetric *self)
{
  update (self, TRUE);
}

/* New slopes would change what the block and the diagonal should be, with no time left to learn it.
 */
void
ik_metric_finish (IkMetric *self)
{
  update (self, FALSE);
}

void
ik_metric_map_step (const IkMetric *self, const double *whitened, double *step)
{
  self->vector->transform (self->n, self->n_dense, self->block, self->diagonal, whitened, step);
  drag_step (self, 1, step);
}

void
ik_metric_map_gradient (const IkMetric *self, const double *gradient, double *whitened)
{
  self->vector->transform (self->n, self->n_dense, self->block_transposed, self->diagonal,
                           drag_gradient (self, gradient), whitened);
}
