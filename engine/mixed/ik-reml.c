#include "config.h"

#include "mixed/ik-reml.h"

#include <glib/gi18n.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>
#include <math.h>

#include "mixed/ik-reml-profile.h"

/* Unbalanced designs can have several minima, so the search starts from a grid of variance ratios:
 * 0, and then from 1e-4 to 1e10. */
#define N_GRID 44
#define FIRST_RATIO 1e-4
#define GRID_STEP 2.154434690031884 /* three to a decade */
#define RATIO_TOLERANCE 1e-10
#define MOST_ROOT_STEPS 200
#define CHI_SQUARED_95 3.841458820694124
#define LEAST_DIP 1e-6     /* in the criterion, for a minimum to count as one */
#define ROUNDING 1e-14     /* values whose range is this share of their size are equal */
#define EXACT_FIT 1e-22    /* a mean squared residual, on a range of 1 */
#define WIDEST_RANGE 1e140 /* its square, and the inverse of that, must be far from overflow */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_root_fsolver, gsl_root_fsolver_free)

typedef struct
{
  IkRemlProfile *profile;
  gsl_root_fsolver *solver;
  size_t n;
  double ratios[N_GRID], criteria[N_GRID], slopes[N_GRID];
  double limit; /* of the criterion, at the ends of the interval */
} Search;

const char *
ik_fit_state_get_reason (IkFitState self)
{
  static const char *const reasons[IK_N_FIT_STATES] = {
    [IK_UNFITTED_TEXT] = N_ ("text in place of numbers"),
    [IK_UNFITTED_EMPTY] = N_ ("no values"),
    [IK_UNFITTED_NO_REPEATS] = N_ ("no writer with enough sessions"),
    [IK_UNFITTED_ONE_WRITER] = N_ ("only one writer with enough sessions"),
    [IK_UNFITTED_CONSTANT] = N_ ("a constant value"),
    [IK_UNFITTED_EXTREME] = N_ ("values too large or small to square"),
    [IK_UNFITTED_EXACT] = N_ ("no variation beyond the factors"),
    [IK_UNFITTED_CONFOUNDED] = N_ ("too few writers to tell them from the factors"),
    [IK_UNFITTED_NO_WITHIN] = N_ ("no residual variation within writers"),
  };

  return self != IK_FITTED ? _ (reasons[self]) : NULL;
}

static double
get_slope (double ratio, void *data)
{
  Search *self = data;

  ik_reml_profile_evaluate (self->profile, ratio);
  return self->profile->slope;
}

static double
get_excess (double ratio, void *data)
{
  Search *self = data;

  ik_reml_profile_evaluate (self->profile, ratio);
  return self->profile->criterion - self->limit;
}

/* Of a function whose sign differs at @low and @high. */
static double
find_root (Search *self, double (*func) (double ratio, void *data), double low, double high)
{
  gsl_function function = { func, self };
  int status = gsl_root_fsolver_set (self->solver, &function, low, high);

  for (size_t i = 0; i < MOST_ROOT_STEPS && status == GSL_SUCCESS; i++)
    {
      status = gsl_root_fsolver_iterate (self->solver);
      if (gsl_root_test_interval (gsl_root_fsolver_x_lower (self->solver),
                                  gsl_root_fsolver_x_upper (self->solver), ROUNDING,
                                  RATIO_TOLERANCE)
          == GSL_SUCCESS)
        break;
    }
  return gsl_root_fsolver_root (self->solver);
}

static void
scan (Search *self)
{
  double ratio = 0;

  for (; self->n < N_GRID && isfinite (get_slope (ratio, self)); self->n++)
    {
      self->ratios[self->n] = ratio;
      self->criteria[self->n] = self->profile->criterion;
      self->slopes[self->n] = self->profile->slope;
      ratio = fmax (FIRST_RATIO, ratio * GRID_STEP);
    }
}

/* Rounding grows with the ratio, so only the first half of the grid is asked. */
static gboolean
is_flat (const Search *self)
{
  for (size_t i = 1; i < self->n / 2; i++)
    if (fabs (self->criteria[i] - self->criteria[0]) > LEAST_DIP)
      return FALSE;
  return TRUE;
}

/* The ratio of the lowest minimum; NaN if the criterion is as low at the far end. The boundary is a
 * minimum exactly when the slope there is not negative, so no tolerance decides what is 0. */
static double
find_minimum (Search *self)
{
  double best = NAN, lowest = self->criteria[self->n - 1] - LEAST_DIP;

  for (size_t i = 0; i < self->n; i++)
    if (self->slopes[i] >= 0 && (i == 0 || self->slopes[i - 1] < 0))
      {
        double ratio =
            i > 0 ? find_root (self, get_slope, self->ratios[i - 1], self->ratios[i]) : 0;

        /* A slope of 0 at the boundary may have been rounded down. */
        ratio = ratio < RATIO_TOLERANCE ? 0 : ratio;
        ik_reml_profile_evaluate (self->profile, ratio);
        if (self->profile->criterion < lowest)
          {
            best = ratio;
            lowest = self->profile->criterion;
          }
      }
  return best;
}

static double
to_icc (double ratio)
{
  return ratio / (1 + ratio);
}

/* From the outermost crossings, so that the interval holds every ratio that the test accepts. */
static void
find_interval (Search *self, double best, IkRemlFit *fit)
{
  size_t first = 0, last = self->n - 1;

  self->limit = self->profile->criterion + CHI_SQUARED_95;
  while (first < last && self->ratios[first] < best && self->criteria[first] > self->limit)
    first++;
  while (last > 0 && self->ratios[last] > best && self->criteria[last] > self->limit)
    last--;
  fit->lower = first == 0 ? 0
                          : to_icc (find_root (self, get_excess, self->ratios[first - 1],
                                               fmin (self->ratios[first], best)));
  fit->upper = last == self->n - 1
                   ? 1
                   : to_icc (find_root (self, get_excess, fmax (self->ratios[last], best),
                                        self->ratios[last + 1]));
}

/* @profile is of the values less @low, over @range. */
static IkFitState
optimise (IkMixedModel *self, IkRemlProfile *profile, double low, double range)
{
  g_autoptr (gsl_root_fsolver) solver = gsl_root_fsolver_alloc (gsl_root_fsolver_brent);
  Search search = { profile, solver };
  size_t p = self->design->rank, n = self->design->n_rows;
  double ratio;

  if (n <= p || profile->total < EXACT_FIT * (double) n)
    return IK_UNFITTED_EXACT;
  scan (&search);
  if (is_flat (&search))
    return IK_UNFITTED_CONFOUNDED;
  ratio = find_minimum (&search);
  if (isnan (ratio))
    return IK_UNFITTED_NO_WITHIN;

  ik_reml_profile_evaluate (profile, ratio);
  self->fit.criterion = profile->criterion + 2 * (double) (n - p) * log (range);
  self->fit.var_residual = profile->variance * range * range;
  self->fit.var_writer = ratio * self->fit.var_residual;
  self->fit.icc = to_icc (ratio);
  self->coefficients = g_new (double, p);
  self->covariances = g_new (double, p *p);
  for (size_t j = 0; j < p; j++)
    self->coefficients[j] =
        (j == 0 ? low : 0) + range * (profile->least_squares[j] + profile->shift[j]);
  for (size_t j = 0; j < p * p; j++)
    self->covariances[j] = self->fit.var_residual * profile->inverse[j];
  find_interval (&search, ratio, &self->fit);
  return IK_FITTED;
}

static IkFitState
fit_values (IkMixedModel *self)
{
  const IkMixedDesign *design = self->design;
  g_autofree double *scaled = g_new (double, design->n_rows + 1);
  g_autoptr (IkRemlProfile) profile = NULL;
  double low = INFINITY, high = -INFINITY, range, scale;

  if (design->n_rows == design->n_writers)
    return IK_UNFITTED_NO_REPEATS;
  if (design->n_writers == 1)
    return IK_UNFITTED_ONE_WRITER;
  for (size_t i = 0; i < design->n_rows; i++)
    {
      scaled[i] = self->values[design->rows[i]];
      low = MIN (low, scaled[i]);
      high = MAX (high, scaled[i]);
    }
  range = high - low;
  if (range <= ROUNDING * fabs (high))
    return IK_UNFITTED_CONSTANT;
  if (range > WIDEST_RANGE || range < 1 / WIDEST_RANGE)
    return IK_UNFITTED_EXTREME;
  scale = 1 / range;
  for (size_t i = 0; i < design->n_rows; i++)
    scaled[i] = (scaled[i] - low) * scale;
  profile = ik_reml_profile_new (design, scaled);
  return optimise (self, profile, low, range);
}

static IkRemlFit
make_unfitted (IkFitState state, size_t n_rows, size_t n_writers)
{
  return (IkRemlFit){ state, n_rows, n_writers, NAN, NAN, NAN, NAN, NAN, NAN };
}

IkMixedModel
ik_mixed_model_fit (const IkMixedDesign *design, const double *values)
{
  IkMixedModel self = { make_unfitted (IK_FITTED, design->n_rows, design->n_writers), design,
                        values };

  self.fit.state = fit_values (&self);
  return self;
}

void
ik_mixed_model_clear (IkMixedModel *self)
{
  g_clear_pointer (&self->coefficients, g_free);
  g_clear_pointer (&self->covariances, g_free);
}

void
ik_mixed_model_predict (const IkMixedModel *self, double *fitted)
{
  const IkMixedDesign *design = self->design;

  for (size_t w = 0; w < design->n_writers; w++)
    {
      double n = design->classes[design->class_of[w]].n_each, sum = 0, intercept;

      for (size_t i = design->starts[w]; i < design->starts[w + 1]; i++)
        {
          fitted[i] = ik_mixed_design_predict (design, i, self->coefficients);
          sum += self->values[design->rows[i]] - fitted[i];
        }
      intercept = sum * self->fit.icc / (1 + (n - 1) * self->fit.icc);
      for (size_t i = design->starts[w]; i < design->starts[w + 1]; i++)
        fitted[i] += intercept;
    }
}

IkRemlFit
ik_mixed_model_estimate_by_anova (const IkMixedModel *self)
{
  const IkMixedDesign *design = self->design;
  g_autofree double *values = g_new (double, design->n_rows);
  g_autoptr (IkRemlProfile) sums = NULL;
  double n = (double) design->n_rows, df_between = (double) design->n_writers - 1;
  double usual_size = n / df_between, within;
  IkRemlFit fit = self->fit;

  for (size_t i = 0; i < design->n_rows; i++)
    values[i] = self->values[design->rows[i]];
  sums = ik_reml_profile_new (design, values);
  for (size_t c = 0; c < design->n_classes; c++)
    usual_size -=
        design->classes[c].n_writers * pow (design->classes[c].n_each, 2) / (n * df_between);
  within = sums->within[design->rank];
  within = within < EXACT_FIT * sums->total ? 0 : within;
  fit.var_residual = within / (n - df_between - 1);
  fit.var_writer = fmax (0, ((sums->total - within) / df_between - fit.var_residual) / usual_size);
  fit.icc = fit.var_writer / (fit.var_writer + fit.var_residual);
  return fit;
}

typedef struct
{
  const IkMixedDesign *complete;
  const GPtrArray *features;
  IkMixedModelFunc func;
  void *data;
} Batch;

static void
fit_feature (size_t index, void *data)
{
  const Batch *self = data;
  const IkColumn *column = self->features->pdata[index];
  const GArray *rows = self->complete->layout->rows;
  const double *values = column->numbers != NULL ? (const void *) column->numbers->data : NULL;
  gboolean is_text = values == NULL && column->levels->len > 0;
  g_autoptr (IkMixedDesign) own = NULL;
  g_auto (IkMixedModel) model = {
    make_unfitted (is_text ? IK_UNFITTED_TEXT : IK_UNFITTED_EMPTY, 0, 0),
    self->complete,
  };
  size_t n_values = 0;

  for (size_t i = 0; values != NULL && i < rows->len; i++)
    n_values += isfinite (values[g_array_index (rows, guint32, i)]) != 0;
  if (n_values > 0 && n_values < rows->len)
    own = ik_mixed_design_new (self->complete->layout, values);
  if (n_values > 0)
    model = ik_mixed_model_fit (own != NULL ? own : self->complete, values);
  self->func (index, &model, self->data);
}

gboolean
ik_mixed_models_fit (const IkMixedDesign *complete, const GPtrArray *features,
                     IkMixedModelFunc func, void *data, IkWork *work, GError **error)
{
  return ik_work_for_each (work, features->len, fit_feature,
                           &(Batch){ complete, features, func, data }, error);
}
