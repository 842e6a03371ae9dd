#include "config.h"

#include "test-support.h"

#include <gsl/gsl_errno.h>

const IkComponents typical_cells[N_TYPICAL_CELLS] = {
  { .mu = 5, .sigma_fluent = 0.3, .logit = -1.2, .delta = 1.2, .sigma_disfluent = 0.7 },
  { .mu = 5, .sigma_fluent = 0.35, .logit = 0, .delta = 1.4, .sigma_disfluent = 0.8 },
  { .mu = 5, .sigma_fluent = 0.4, .logit = 1, .delta = 2, .sigma_disfluent = 1 },
};

const Shape shapes[N_SHAPES] = {
  { .n_writers = 0, .n_cells = 1, .n_rows = 300 },
  { .n_writers = 0, .n_cells = 3, .n_rows = 40, .tick_ms = 16 },
  { .n_writers = 1, .n_cells = 2, .n_rows = 20 },
  { .n_writers = 8, .n_cells = 1, .n_rows = 17 },
  { .n_writers = 5, .n_cells = 3, .n_rows = 1 },
  { .n_writers = 3, .n_cells = 2, .n_rows = 90, .tick_ms = 16 },
  { .n_writers = 9, .n_cells = 1, .n_rows = 6, .terms = POSITIONS },
  { .n_writers = 3, .n_cells = 2, .n_rows = 5, .terms = NESTED_ITEMS },
  { .n_writers = 5, .n_cells = 2, .n_rows = 20, .has_gaps = TRUE, .terms = EVERY_TERM },
  { .n_writers = 0, .n_cells = 1, .n_rows = 70, .terms = EVERY_TERM },
  { .n_writers = 2, .n_cells = 1, .n_rows = 40, .tick_ms = 16, .terms = LAG_ALONE },
  { .n_writers = 11, .n_cells = 3, .n_rows = 24, .tick_ms = 8, .has_gaps = TRUE },
};

void
assert_close_at (const char *place, const char *what, double actual, double expected,
                 double tolerance)
{
  gboolean same = actual == expected || (isnan (actual) && isnan (expected));

  if (same
      || (isfinite (expected) && fabs (actual - expected) <= tolerance * fmax (fabs (expected), 1)))
    return;
  g_error ("%s: %s is %.17g, not %.17g within %g", place, what, actual, expected, tolerance);
}

void
start_tests (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  gsl_set_error_handler_off ();
}

void
add_test_at_every_width (const char *path, GTestDataFunc func)
{
  for (size_t i = 0; ik_vector_get_nth (i) != NULL; i++)
    {
      g_autofree char *whole = g_strjoin ("/", path, ik_vector_get_nth (i)->name, NULL);

      g_test_add_data_func (whole, ik_vector_get_nth (i), func);
    }
}

void
add_test_for_each_case (const char *path, const char *file_name, GTestDataFunc func)
{
  g_autofree char *file = g_test_build_filename (G_TEST_DIST, "numerics", "data", file_name, NULL);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  g_autoptr (GError) error = NULL;

  g_file_get_contents (file, &text, NULL, &error);
  g_assert_no_error (error);
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 1);
  for (size_t i = 1; lines[i] != NULL; i++)
    {
      g_auto (GStrv) fields = g_strsplit (lines[i], ",", -1);
      g_autofree char *whole = g_strjoin ("/", path, fields[0], NULL);
      GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

      for (size_t j = 1; fields[j] != NULL; j++)
        {
          double number = g_ascii_strtod (fields[j], NULL);

          g_array_append_val (numbers, number);
        }
      g_test_add_data_func_full (whole, numbers, func, (GDestroyNotify) g_array_unref);
    }
}

GArray *
simulate_shape (const Shape *shape)
{
  IkSimulatedCell cells[N_TYPICAL_CELLS];
  IkSimulation simulation = { .model = ik_interval_model_find ("text-mixture"),
                              .cells = cells,
                              .n_cells = shape->n_cells,
                              .n_writers = MAX (shape->n_writers, 1),
                              .sd_writer = TYPICAL_SD_WRITER,
                              .sd_alpha = TYPICAL_SD_ALPHA,
                              .seed = 1 };
  GArray *rows;
  guint n_kept = 0;

  for (size_t k = 0; k < N_TYPICAL_CELLS; k++)
    cells[k] = (IkSimulatedCell){ typical_cells[k], shape->n_rows };
  rows = ik_simulate (&simulation);
  for (size_t i = 0; i < rows->len; i++)
    {
      IkObservation row = g_array_index (rows, IkObservation, i);

      if (shape->tick_ms > 0)
        row.interval_ms = ceil (row.interval_ms / shape->tick_ms) * shape->tick_ms;
      if (!shape->has_gaps || ((row.writer + row.cell) % 4 != 0 && i % (row.writer + 1) == 0))
        g_array_index (rows, IkObservation, n_kept++) = row;
    }
  return g_array_set_size (rows, n_kept);
}

#define N_SCATTERED_ITEMS 7
#define N_COVARIATES 2

static size_t
position_of (const GArray *rows, size_t row)
{
  const IkObservation *all = (const void *) rows->data;
  size_t first = row;

  while (first > 0 && all[first - 1].writer == all[row].writer
         && all[first - 1].cell == all[row].cell)
    first--;
  return row - first;
}

static size_t
item_of (const GArray *rows, const Shape *shape, size_t row)
{
  if (shape->terms == EVERY_TERM)
    return (row + row / 10) % N_SCATTERED_ITEMS;
  return position_of (rows, row)
         + (shape->terms == NESTED_ITEMS
                ? g_array_index (rows, IkObservation, row).cell * shape->n_rows
                : 0);
}

static double
previous_of (const GArray *rows, size_t row)
{
  return position_of (rows, row) > 0 ? g_array_index (rows, IkObservation, row - 1).interval_ms
                                     : NAN;
}

/* The second is large, and nearly a property of the writer. */
static double
covariate_of (const GArray *rows, size_t covariate, size_t row)
{
  return covariate == 0
             ? sin ((double) row)
             : 500 + 40.0 * g_array_index (rows, IkObservation, row).writer + (double) (row % 3);
}

static IkDesign *
make_design (const GArray *rows, size_t n_writers, size_t n_cells, const IkRowTerms *terms)
{
  const char *names[] = { "within word", "before word", "before sentence", NULL };

  names[n_cells] = NULL;
  return ik_design_new ((const void *) rows->data, rows->len, n_writers, names, terms);
}

IkDesign *
design_of (const GArray *rows, size_t n_writers, size_t n_cells)
{
  return make_design (rows, n_writers, n_cells, NULL);
}

IkDesign *
design_of_shape (const GArray *rows, const Shape *shape)
{
  size_t n = rows->len;
  g_autofree guint32 *item = g_new (guint32, n);
  g_autofree double *previous = g_new (double, n), *values = g_new (double, (N_COVARIATES * n));
  IkRowTerms terms = { .previous_ms = previous,
                       .n_covariates = shape->terms == EVERY_TERM ? N_COVARIATES : 0,
                       .covariate_names = (const char *[]){ "wave", "age" },
                       .covariates = (const double *[]){ values, values + n } };

  if (shape->terms == NO_TERMS)
    return design_of (rows, shape->n_writers, shape->n_cells);
  for (size_t row = 0; row < n; row++)
    {
      previous[row] = previous_of (rows, row);
      for (size_t c = 0; c < N_COVARIATES; c++)
        values[c * n + row] = covariate_of (rows, c, row);
      if (shape->terms == LAG_ALONE)
        continue;
      item[row] = item_of (rows, shape, row);
      terms.item = item;
      terms.n_items = MAX (terms.n_items, item[row] + 1);
    }
  return make_design (rows, shape->n_writers, shape->n_cells, &terms);
}

IkComponents
plain_components (const IkIntervalLayout *layout, const double *draw, size_t stride,
                  const GArray *rows, const Shape *shape, size_t row)
{
#define AT(block, index) draw[stride * (layout->start[IK_BLOCK_##block] + (index))]
  const IkObservation *own = &g_array_index (rows, IkObservation, row);
  IkComponents components =
      ik_interval_layout_get_components (layout, draw, stride, find_group (layout->design, own));
  double lag = log (previous_of (rows, row));
  gboolean has_positions = shape->terms == POSITIONS || shape->terms == NESTED_ITEMS;

  if (shape->terms == NO_TERMS)
    return components;
  if (layout->model->items && shape->terms != LAG_ALONE)
    components.mu += AT (W, item_of (rows, shape, row));
  for (size_t c = 0; c < N_COVARIATES && shape->terms == EVERY_TERM; c++)
    components.mu += AT (B, c) * (covariate_of (rows, c, row) - layout->design->covariates[c].mean);
  if (!layout->model->lag)
    return components;
  if (isnan (lag))
    {
      lag = has_positions ? 0 : layout->design->mean_previous;
      components.mu += has_positions ? 0 : AT (FIRST, 0);
    }
  components.mu += lag * (shape->n_writers > 0 ? AT (OWN_PHI, own->writer) : AT (PHI, 0));
  return components;
#undef AT
}

double
plain_log_normal (double x, double mean, double sd)
{
  return -0.5 * pow ((x - mean) / sd, 2) - log (sd) - 0.5 * log (2 * G_PI);
}

double
plain_log_density (const IkIntervalModel *model, const IkComponents *components, double interval_ms)
{
  double x = model->logged ? log (interval_ms) : interval_ms;
  double log_jacobian = model->logged ? -x : 0;
  double fluent = plain_log_normal (x, components->mu, components->sigma_fluent);
  double theta, slow;

  if (!model->mixture)
    return fluent + log_jacobian;
  theta = 1 / (1 + exp (-components->logit));
  slow = plain_log_normal (x, components->mu + components->delta, components->sigma_disfluent);
  return log ((1 - theta) * exp (fluent) + theta * exp (slow)) + log_jacobian;
}

size_t
find_group (const IkDesign *design, const IkObservation *row)
{
  for (size_t g = 0; g < design->n_groups; g++)
    if (design->groups[g].writer == row->writer && design->groups[g].cell == row->cell)
      return g;
  g_assert_not_reached ();
}

IkIntervalFit *
fit_model (const char *name, const IkDesign *design, IkSampling sampling)
{
  g_autoptr (GError) error = NULL;
  IkWork work = { .n_threads = 2 };
  IkIntervalFit *fit =
      ik_interval_fit_new (ik_interval_model_find (name), design, &sampling, &work, &error);

  g_assert_no_error (error);
  return fit;
}
