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

IkDesign *
design_of (const GArray *rows, size_t n_writers, size_t n_cells)
{
  const char *names[] = { "within word", "before word", "before sentence", NULL };

  names[n_cells] = NULL;
  return ik_design_new ((const void *) rows->data, rows->len, n_writers, names);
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
