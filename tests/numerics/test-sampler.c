#include "config.h"

#include <gsl/gsl_cdf.h>

#include "base/ik-error.h"
#include "bayes/ik-sampler.h"
#include "test-support.h"

#define N_COORDINATES (2 * IK_LANES)

static const IkSampling by_default = { .n_chains = 4, .n_warmup = 1000, .seed = 1 };

/* A target whose every coordinate is a population parameter. */
typedef struct Toy Toy;

struct Toy
{
  IkTarget target;
  double (*log_density) (Toy *self, const double *x, double *gradient);
  GCancellable *cancellable; /* fired at evaluation number n_allowed */
  size_t n_allowed;
  atomic_size_t n_evaluations;
};

static void *
new_workspace (const IkTarget *target)
{
  return (void *) target;
}

static void
free_workspace (void *workspace)
{
}

static void
start (const IkTarget *target, IkRandom *random, double *position)
{
  for (size_t i = 0; i < N_COORDINATES; i++)
    position[i] = gsl_ran_flat (random, -1, 1);
}

static double
log_density (const IkTarget *target, void *workspace, const double *position, double *gradient)
{
  Toy *self = workspace;

  if (self->cancellable != NULL && ++self->n_evaluations == self->n_allowed)
    g_cancellable_cancel (self->cancellable);
  return self->log_density (self, position, gradient);
}

static void
report (const IkTarget *target, void *workspace, const double *position, double *values)
{
  memcpy (values, position, N_COORDINATES * sizeof *values);
}

static IkPosterior *
try_to_sample (Toy *toy, IkSampling sampling, size_t n_threads, GError **error)
{
  g_autoptr (GArray) parameters = ik_parameters_new ();
  IkWork work = { .n_threads = n_threads, .cancellable = toy->cancellable };

  toy->target = (IkTarget){ .vector = ik_vector_get (),
                            .n_coordinates = N_COORDINATES,
                            .n_shared = IK_LANES,
                            .n_population = N_COORDINATES,
                            .n_values = N_COORDINATES,
                            .new_workspace = new_workspace,
                            .free_workspace = free_workspace,
                            .start = start,
                            .log_density = log_density,
                            .report = report };
  for (size_t i = 0; i < N_COORDINATES; i++)
    g_array_append_vals (parameters, &(IkParameter){ 0 }, 1);
  return ik_sample (&toy->target, parameters, &sampling, &work, error);
}

static IkPosterior *
sample (double (*density) (Toy *, const double *, double *), IkSampling sampling, size_t n_threads)
{
  g_autoptr (GError) error = NULL;
  IkPosterior *posterior =
      try_to_sample (&(Toy){ .log_density = density }, sampling, n_threads, &error);

  g_assert_no_error (error);
  return posterior;
}

/* Standard normals from coordinate @first on. */
static double
normals_from (size_t first, const double *x, double *gradient)
{
  double total = 0;

  for (size_t i = first; i < N_COORDINATES; i++)
    {
      total -= 0.5 * x[i] * x[i];
      gradient[i] = -x[i];
    }
  return total;
}

static double
normals (Toy *self, const double *x, double *gradient)
{
  return normals_from (0, x, gradient);
}

/* x0 ~ N (3, 100); x1 ~ N (x0 / 100, 0.01), a correlation of 0.99995; exp (x2) ~ Gamma (2); the
 * last ~ N (0, 0.001), outside the dense block. */
static double
awkward (Toy *self, const double *x, double *gradient)
{
  const size_t last = N_COORDINATES - 1;
  double a = (x[0] - 3) / 100, b = (x[1] - x[0] / 100) / 0.01, c = x[last] / 0.001;
  double total = normals_from (3, x, gradient) + 0.5 * x[last] * x[last];

  gradient[0] = -a / 100 + b;
  gradient[1] = -b / 0.01;
  gradient[2] = 2 - exp (x[2]);
  gradient[last] = -c / 0.001;
  return total - 0.5 * (a * a + b * b + c * c) + 2 * x[2] - exp (x[2]);
}

static double
awkward_cdf (size_t coordinate, double x)
{
  if (coordinate == 0)
    return gsl_cdf_gaussian_P (x - 3, 100);
  if (coordinate == 1)
    return gsl_cdf_gaussian_P (x - 0.03, hypot (1, 0.01));
  if (coordinate == 2)
    return gsl_cdf_gamma_P (exp (x), 2, 1);
  return gsl_cdf_gaussian_P (x, coordinate == N_COORDINATES - 1 ? 0.001 : 1);
}

static void
test_recovers_a_known_posterior (void)
{
  const double shares[] = { 0.02, 0.25, 0.5, 0.75, 0.98 };
  IkSampling sampling = { .n_chains = 4, .n_warmup = 1000, .n_draws = 4000, .seed = 1 };
  g_autoptr (IkPosterior) posterior = sample (awkward, sampling, 2);
  g_autofree double *below = g_new (double, posterior->n_kept);

  g_assert_true (ik_posterior_is_reliable (posterior));
  g_assert_cmpfloat (posterior->lowest_ebfmi, >, 0.7);
  /* Only a metric that has learnt the scales and the correlation gets by with so few. */
  g_assert_cmpfloat (posterior->mean_leapfrogs, <, 16);
  for (size_t i = 0; i < N_COORDINATES; i++)
    for (size_t j = 0; j < G_N_ELEMENTS (shares); j++)
      {
        IkSummary share;

        for (size_t s = 0; s < posterior->n_kept; s++)
          below[s] = awkward_cdf (i, ik_posterior_get_kept (posterior, i)[s]) < shares[j];
        share = ik_summarise (below, posterior->n_chains, posterior->n_draws);
        g_assert_cmpfloat_with_epsilon (share.mean, shares[j], 4 * share.mcse_mean);
      }
}

/* Normals, with a steep wall far enough out that only some trajectories meet it. Long steps
 * diverge there and short ones do not. */
static double
walled (Toy *self, const double *x, double *gradient)
{
  double beyond = fmax (x[0] - 3, 0) * 20;
  double total = normals_from (0, x, gradient);

  gradient[0] -= 20 * beyond;
  return total - 0.5 * beyond * beyond;
}

/* No step is short enough for this one. */
static double
cut_off (Toy *self, const double *x, double *gradient)
{
  return normals_from (0, x, gradient) + (x[0] > 2 ? NAN : 0);
}

/* A ridge outside the dense block, which takes many draws to explore. */
static double
ridged (Toy *self, const double *x, double *gradient)
{
  double across = (x[IK_LANES] - x[IK_LANES + 1]) / 0.1;
  double total = normals_from (0, x, gradient);

  gradient[IK_LANES] -= across / 0.1;
  gradient[IK_LANES + 1] += across / 0.1;
  return total - 0.5 * across * across;
}

/* A chain stays on the side where it starts: the way between climbs 200 units of energy. */
static double
two_modes (Toy *self, const double *x, double *gradient)
{
  double offset = (x[0] - copysign (1, x[0])) / 0.05;

  gradient[0] = -offset / 0.05;
  return normals_from (1, x, gradient) - 0.5 * offset * offset;
}

static double
nowhere (Toy *self, const double *x, double *gradient)
{
  return normals_from (0, x, gradient) - INFINITY;
}

static void
assert_same_on_any_threads (double (*density) (Toy *, const double *, double *),
                            IkSampling sampling)
{
  g_autoptr (IkPosterior) alone = sample (density, sampling, 1);
  size_t size = alone->n_kept * N_COORDINATES * sizeof (double);

  for (size_t n_threads = 2; n_threads <= 3; n_threads++)
    {
      g_autoptr (IkPosterior) shared = sample (density, sampling, n_threads);

      g_assert_cmpmem (shared->kept, size, alone->kept, size);
      g_assert_cmpuint (shared->n_restarts, ==, alone->n_restarts);
      g_assert_cmpuint (shared->n_divergences, ==, alone->n_divergences);
    }
}

static void
test_draws_are_the_same_on_any_number_of_threads (void)
{
  assert_same_on_any_threads (normals, by_default);
  assert_same_on_any_threads (walled, by_default);
  assert_same_on_any_threads (cut_off, by_default);
}

static void
test_seeds_and_chains_differ (void)
{
  IkSampling sampling = { .n_chains = 2, .n_draws = 10, .seed = 1 };
  g_autoptr (IkPosterior) first = sample (normals, sampling, 1);
  g_autoptr (IkPosterior) second = NULL;

  sampling.seed += G_GUINT64_CONSTANT (1) << 32;
  second = sample (normals, sampling, 1);
  g_assert_cmpfloat (first->kept[0], !=, second->kept[0]);
  g_assert_cmpfloat (first->kept[0], !=, first->kept[10]);
}

static void
count_trace (IkTrace *trace, void *data)
{
  size_t *n_traces = data;

  g_assert_cmpuint (ik_trace_count_draws (trace), ==, 0);
  ++*n_traces;
}

static void
test_starts_over_after_divergences (void)
{
  size_t n_traces = 0;
  IkSampling sampling = by_default;
  g_autoptr (IkPosterior) posterior = NULL;

  sampling.watch = count_trace;
  sampling.watch_data = &n_traces;
  posterior = sample (walled, sampling, 2);
  g_assert_cmpuint (posterior->n_restarts, >, 0);
  g_assert_cmpuint (n_traces, ==, posterior->n_restarts + 1);
  g_assert_true (ik_posterior_is_reliable (posterior));
}

static void
test_lasting_divergences_are_a_result (void)
{
  g_autoptr (IkPosterior) posterior = sample (cut_off, by_default, 2);

  g_assert_cmpuint (posterior->n_restarts, ==, IK_MOST_RESTARTS);
  g_assert_cmpuint (posterior->n_divergences, >, 0);
  g_assert_cmpuint (ik_trace_count_draws (posterior->trace), ==, IK_FIRST_DRAWS);
  g_assert_false (ik_posterior_is_reliable (posterior));
  for (size_t s = 0; s < posterior->n_kept; s++)
    g_assert_cmpfloat (posterior->kept[s], <=, 2);
}

static void
test_a_given_number_of_draws_is_final (void)
{
  IkSampling sampling = { .n_chains = 4, .n_warmup = 200, .n_draws = 150, .seed = 1 };
  g_autoptr (IkPosterior) posterior = sample (cut_off, sampling, 2);

  g_assert_cmpuint (posterior->n_divergences, >, 0);
  g_assert_cmpuint (posterior->n_restarts, ==, 0);
  g_assert_cmpuint (posterior->n_draws, ==, 150);
  g_assert_cmpuint (ik_trace_count_draws (posterior->trace), ==, 150);
}

static void
test_goes_on_until_reliable_and_keeps_an_even_sample (void)
{
  IkSampling sampling = { .n_chains = 2, .n_warmup = 300, .seed = 1 };
  g_autoptr (IkPosterior) posterior = sample (ridged, sampling, 2);
  size_t thinning = posterior->n_draws / IK_FIRST_DRAWS;

  g_assert_true (ik_posterior_is_reliable (posterior));
  g_assert_cmpuint (thinning, >, 1);
  g_assert_cmpuint (posterior->n_kept, ==, 2 * IK_FIRST_DRAWS);
  for (size_t i = 0; i < N_COORDINATES; i++)
    {
      g_autofree double *draws = ik_trace_dup_draws (posterior->trace, i, posterior->n_draws);

      for (size_t s = 0; s < posterior->n_kept; s++)
        assert_close (ik_posterior_get_kept (posterior, i)[s], draws[s * thinning], 0);
    }
}

static void
test_names_separate_modes (void)
{
  IkSampling sampling = { .n_chains = 8, .n_warmup = 300, .seed = 1 };
  g_autoptr (IkPosterior) posterior = sample (two_modes, sampling, 2);

  g_assert_true (posterior->separate_modes);
  g_assert_false (ik_posterior_is_reliable (posterior));
  g_assert_cmpuint (posterior->n_draws, ==, IK_FIRST_DRAWS);
}

static void
test_cancelling_stops_within_a_step (void)
{
  /* While the chains start, in warm-up, and among the draws. */
  const size_t moments[] = { 1, 500, 40000 };

  for (size_t i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;
      Toy toy = { .log_density = normals, .cancellable = cancellable, .n_allowed = moments[i] };

      g_assert_null (try_to_sample (&toy, by_default, 1, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_assert_cmpuint (toy.n_evaluations, <=, MAX (moments[i], by_default.n_chains));
    }
}

typedef struct
{
  GCancellable *cancellable;
  IkTrace *trace;
  GThread *thread;
} Watcher;

/* As a window would: reads what has been published, and presses Stop after a few draws. */
static void *
read_and_cancel (void *data)
{
  Watcher *watcher = data;

  while (ik_trace_count_draws (watcher->trace) < 10)
    {
      size_t n_rows = ik_trace_count_rows (watcher->trace, 0);

      if (n_rows > 0)
        g_assert_cmpfloat (fabs (ik_trace_get_series (watcher->trace, 0, 0)[n_rows - 1]), <, 10);
      g_thread_yield ();
    }
  g_cancellable_cancel (watcher->cancellable);
  return NULL;
}

static void
start_watcher (IkTrace *trace, void *data)
{
  Watcher *watcher = data;

  watcher->trace = ik_trace_ref (trace);
  watcher->thread = g_thread_new ("watcher", read_and_cancel, watcher);
}

static void
test_another_thread_may_watch_and_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Watcher watcher = { .cancellable = cancellable };
  IkSampling sampling = { 3, 100, 200000, 1, start_watcher, &watcher };
  Toy toy = { .log_density = ridged, .cancellable = cancellable };

  g_assert_null (try_to_sample (&toy, sampling, 2, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (watcher.thread);
  g_assert_cmpuint (ik_trace_count_draws (watcher.trace), <, sampling.n_draws);
  ik_trace_unref (watcher.trace);
}

static void
test_refuses_a_target_without_a_finite_point (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_to_sample (&(Toy){ .log_density = nowhere }, by_default, 1, &error));
  g_assert_error (error, IK_ERROR, IK_ERROR_DATA);
}

static void
test_refuses_more_draws_than_it_could_store (void)
{
  /* The size in bytes of the second wraps around to almost nothing. */
  const size_t too_many[] = { 100000000, G_MAXSIZE / 8 + 1 };

  for (size_t i = 0; i < G_N_ELEMENTS (too_many); i++)
    {
      g_autoptr (GError) error = NULL;
      IkSampling sampling = { .n_chains = 4, .n_draws = too_many[i] };

      g_assert_null (try_to_sample (&(Toy){ .log_density = normals }, sampling, 1, &error));
      g_assert_error (error, IK_ERROR, IK_ERROR_LIMIT);
    }
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_test_add_func ("/sampler/recovers-a-known-posterior", test_recovers_a_known_posterior);
  g_test_add_func ("/sampler/draws-are-the-same-on-any-number-of-threads",
                   test_draws_are_the_same_on_any_number_of_threads);
  g_test_add_func ("/sampler/seeds-and-chains-differ", test_seeds_and_chains_differ);
  g_test_add_func ("/sampler/starts-over-after-divergences", test_starts_over_after_divergences);
  g_test_add_func ("/sampler/lasting-divergences-are-a-result",
                   test_lasting_divergences_are_a_result);
  g_test_add_func ("/sampler/a-given-number-of-draws-is-final",
                   test_a_given_number_of_draws_is_final);
  g_test_add_func ("/sampler/goes-on-until-reliable-and-keeps-an-even-sample",
                   test_goes_on_until_reliable_and_keeps_an_even_sample);
  g_test_add_func ("/sampler/names-separate-modes", test_names_separate_modes);
  g_test_add_func ("/sampler/cancelling-stops-within-a-step", test_cancelling_stops_within_a_step);
  g_test_add_func ("/sampler/another-thread-may-watch-and-cancel",
                   test_another_thread_may_watch_and_cancel);
  g_test_add_func ("/sampler/refuses-a-target-without-a-finite-point",
                   test_refuses_a_target_without_a_finite_point);
  g_test_add_func ("/sampler/refuses-more-draws-than-it-could-store",
                   test_refuses_more_draws_than_it_could_store);
  return g_test_run ();
}
