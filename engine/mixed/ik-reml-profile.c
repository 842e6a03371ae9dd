#include "config.h"

#include "mixed/ik-reml-profile.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

/* Adds @weight times the design's row @index to @sums, but for the intercept. */
static void
add_row (const IkMixedDesign *design, size_t index, double weight, double *sums)
{
  for (size_t f = 0; f < design->layout->n_factors; f++)
    {
      guint32 column = ik_mixed_design_get_column (design, index, f);

      if (column > 0)
        sums[column] += weight;
    }
}

/* Sums of residuals keep their digits where the factors explain nearly everything. */
static void
take_off_least_squares (IkRemlProfile *self, double *values)
{
  const IkMixedDesign *design = self->design;
  gsl_matrix_const_view root =
      gsl_matrix_const_view_array (design->root, design->rank, design->rank);
  gsl_vector_view coefficients = gsl_vector_view_array (self->least_squares, design->rank);
  double sum = 0;

  for (size_t i = 0; i < design->n_rows; i++)
    {
      sum += values[i];
      add_row (design, i, values[i], self->least_squares);
    }
  self->least_squares[0] = sum;
  gsl_linalg_cholesky_svx (&root.matrix, &coefficients.vector);
  for (size_t i = 0; i < design->n_rows; i++)
    values[i] -= ik_mixed_design_predict (design, i, self->least_squares);
}

static void
sum_writer (IkRemlProfile *self, size_t writer, const double *residuals)
{
  const IkMixedDesign *design = self->design;
  size_t p = design->rank, first = design->starts[writer], end = design->starts[writer + 1];
  double *between = self->between + design->class_of[writer] * (p + 1);
  double n = (double) (end - first), mean = 0, squares = 0, share;

  for (size_t i = first; i < end; i++)
    mean += residuals[i];
  mean /= n;
  share = mean / n;
  for (size_t i = first; i < end; i++)
    {
      double deviation = residuals[i] - mean;

      squares += deviation * deviation;
      add_row (design, i, deviation, self->within);
      add_row (design, i, share, between);
    }
  between[0] += mean;
  between[p] += mean * mean;
  self->within[p] += squares;
  self->total += squares + n * mean * mean;
}

IkRemlProfile *
ik_reml_profile_new (const IkMixedDesign *design, double *values)
{
  IkRemlProfile *self = g_new0 (IkRemlProfile, 1);
  size_t p = design->rank;

  self->design = design;
  self->least_squares = g_new0 (double, p);
  self->within = g_new0 (double, p + 1);
  self->between = g_new0 (double, design->n_classes *(p + 1));
  self->shift = g_new0 (double, p);
  self->inverse = g_new0 (double, p *p);
  self->scratch = g_new0 (double, p *p + 2 * (p + 1));
  take_off_least_squares (self, values);
  for (size_t w = 0; w < design->n_writers; w++)
    sum_writer (self, w, values);
  return self;
}

void
ik_reml_profile_free (IkRemlProfile *self)
{
  g_free (self->least_squares);
  g_free (self->within);
  g_free (self->between);
  g_free (self->shift);
  g_free (self->inverse);
  g_free (self->scratch);
  g_free (self);
}

/* Adds @terms to @sums with @weight, and to @falls with minus that weight's derivative. */
static void
add_weighted (const double *terms, size_t n, double weight, double *sums, double *falls)
{
  for (size_t i = 0; i < n; i++)
    {
      sums[i] += weight * terms[i];
      falls[i] += weight * weight * terms[i];
    }
}

/* With V the covariance over the residual variance, the criterion is
 *   log |V| + log |X'V⁻¹X| + df (1 + log (2π r'V⁻¹r / df)),
 * and in each product a writer's mean has the weight n / (1 + n ratio). */
void
ik_reml_profile_evaluate (IkRemlProfile *self, double ratio)
{
  const IkMixedDesign *design = self->design;
  size_t p = design->rank;
  double *xx = self->inverse, *xx_fall = self->scratch;
  double *xr = xx_fall + p * p, *xr_fall = xr + p + 1;
  double df = (double) (design->n_rows - p), criterion = 0, slope = 0, squares, squares_fall;
  gsl_matrix_view matrix = gsl_matrix_view_array (xx, p, p);
  gsl_vector_view shift = gsl_vector_view_array (self->shift, p);

  memset (self->scratch, 0, (p * p + 2 * (p + 1)) * sizeof (double));
  memcpy (xx, design->within, p * p * sizeof (double));
  memcpy (xr, self->within, (p + 1) * sizeof (double));
  for (size_t c = 0; c < design->n_classes; c++)
    {
      IkSizeClass class = design->classes[c];
      double inflation = 1 + class.n_each * ratio, weight = class.n_each / inflation;

      criterion += class.n_writers * log (inflation);
      slope += class.n_writers * weight;
      add_weighted (design->between + c * p * p, p * p, weight, xx, xx_fall);
      add_weighted (self->between + c * (p + 1), p + 1, weight, xr, xr_fall);
    }
  self->criterion = self->slope = NAN;
  if (gsl_linalg_cholesky_decomp1 (&matrix.matrix) != GSL_SUCCESS)
    return;
  for (size_t j = 0; j < p; j++)
    criterion += 2 * log (xx[j * p + j]);
  memcpy (self->shift, xr, p * sizeof (double));
  gsl_linalg_cholesky_svx (&matrix.matrix, &shift.vector);
  gsl_linalg_cholesky_invert (&matrix.matrix);

  squares = xr[p];
  squares_fall = xr_fall[p];
  for (size_t j = 0; j < p; j++)
    {
      squares -= self->shift[j] * xr[j];
      squares_fall -= 2 * self->shift[j] * xr_fall[j];
      for (size_t k = 0; k < p; k++)
        {
          slope -= self->inverse[j * p + k] * xx_fall[j * p + k];
          squares_fall += self->shift[j] * xx_fall[j * p + k] * self->shift[k];
        }
    }
  if (!(squares > 0))
    return;
  self->variance = squares / df;
  self->criterion = criterion + df * (1 + log (2 * G_PI * self->variance));
  self->slope = slope - df * squares_fall / squares;
}
