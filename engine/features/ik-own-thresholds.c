#include "config.h"

#include "features/ik-own-thresholds.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

#define FEWEST_INTERVALS 100
/* Shorter ones are keys that were struck together, and would pull the wide component below the
 * fluent one. The limits are those of the paper on text locations. */
#define SHORTEST_MS 50
#define LONGEST_MS 30000
/* EM runs on bins of 2.5% of an interval, each at its own mean. */
#define N_BINS 256
#define LEAST_VARIANCE 0.0025
#define MOST_ITERATIONS 2000
#define TOLERANCE 1e-9 /* in log likelihood per interval */

typedef struct
{
  double n, sum, squares;
} Sums;

typedef struct
{
  double mean, variance, log_scale; /* of the density, with its weight */
} Component;

static Component
estimate (Sums sums, double n_all)
{
  double mean = sums.sum / sums.n;
  double variance = fmax (sums.squares / sums.n - mean * mean, LEAST_VARIANCE);

  return (Component){ mean, variance, log (sums.n / n_all) - 0.5 * log (variance) };
}

static double
log_density (Component self, double x)
{
  return self.log_scale - 0.5 * (x - self.mean) * (x - self.mean) / self.variance;
}

static void
add_share (Sums *self, Sums bin, double share)
{
  *self = (Sums){ self->n + share * bin.n, self->sum + share * bin.sum,
                  self->squares + share * bin.squares };
}

/* One step of EM. Returns the log likelihood before it, but for a constant. */
static double
improve (Component *fluent, Component *slow, const Sums *bins, double n)
{
  Sums of_fluent = { 0 }, of_slow = { 0 };
  double total = 0;

  for (const Sums *bin = bins; bin < bins + N_BINS; bin++)
    if (bin->n > 0)
      {
        double a = log_density (*fluent, bin->sum / bin->n);
        double b = log_density (*slow, bin->sum / bin->n), lesser = exp (-fabs (a - b));
        double share = (b > a ? 1 : lesser) / (1 + lesser);

        total += bin->n * (MAX (a, b) + log1p (lesser));
        add_share (&of_fluent, *bin, 1 - share);
        add_share (&of_slow, *bin, share);
      }
  *fluent = estimate (of_fluent, n);
  *slow = estimate (of_slow, n);
  return total;
}

/* The first whole ms above the fluent mean at which the slow component is the likelier. */
static double
find_crossing (Component fluent, Component slow)
{
  if (!(slow.mean > fluent.mean
        && log_density (slow, fluent.mean) < log_density (fluent, fluent.mean)))
    return NAN;
  for (int ms = (int) ceil (exp (fluent.mean)); ms <= LONGEST_MS; ms++)
    if (log_density (slow, log (ms)) >= log_density (fluent, log (ms)))
      return ms;
  return NAN;
}

/* It starts with the slowest quarter as the hesitations. */
static double
find_threshold (const Sums *bins)
{
  Sums all = { 0 }, halves[2] = { { 0 } };
  double before = -INFINITY, now, single;
  Component fluent, slow;

  for (size_t i = 0; i < N_BINS; i++)
    add_share (&all, bins[i], 1);
  for (size_t i = 0; i < N_BINS; i++)
    add_share (&halves[halves[0].n >= 0.75 * all.n], bins[i], 1);
  if (all.n < FEWEST_INTERVALS || halves[1].n == 0)
    return NAN;
  fluent = estimate (halves[0], all.n);
  slow = estimate (halves[1], all.n);
  now = improve (&fluent, &slow, bins, all.n);
  for (size_t i = 0; i < MOST_ITERATIONS && now - before > TOLERANCE * all.n; i++)
    {
      before = now;
      now = improve (&fluent, &slow, bins, all.n);
    }
  single = all.n * (estimate (all, all.n).log_scale - 0.5);
  /* By BIC, with three more parameters. */
  return now - single > 1.5 * log (all.n) ? find_crossing (fluent, slow) : NAN;
}

typedef struct
{
  IkGroupedValues intervals;
  double *thresholds_ms;
} Fitting;

static void
fit_writer (size_t writer, void *data)
{
  const Fitting *self = data;
  double low = log (SHORTEST_MS), width = (log (LONGEST_MS) - low) / N_BINS;
  Sums bins[N_BINS] = { { 0 } };

  for (size_t i = self->intervals.starts[writer]; i < self->intervals.starts[writer + 1]; i++)
    {
      double x = log (self->intervals.values[i]);

      add_share (&bins[MIN ((size_t) ((x - low) / width), N_BINS - 1)], (Sums){ 1, x, x * x }, 1);
    }
  self->thresholds_ms[writer] = find_threshold (bins);
}

static IkGroupedValues
gather_clean (const IkGroups *writers, const IkColumn *intervals, const IkColumn *clean)
{
  g_auto (IkColumn) kept = ik_column_make (&intervals->field);

  for (size_t row = 0; row < writers->n_rows; row++)
    {
      double ms = ik_column_get_number (intervals, row);
      gboolean counts =
          ik_column_get_number (clean, row) == 1 && ms >= SHORTEST_MS && ms <= LONGEST_MS;

      ik_column_append_number (&kept, counts ? ms : NAN);
    }
  return ik_groups_gather (writers, &kept);
}

IkDataset *
ik_dataset_add_own_thresholds (const IkDataset *data, IkWork *work, IkResult *report,
                               GError **error)
{
  const IkColumn *intervals = ik_table_find_numbers (data->table, "interval", NULL);
  const IkColumn *clean = ik_table_find_numbers (data->table, "clean", NULL);
  const IkColumn *names = ik_table_find_column (data->table, "writer", NULL);
  g_autoptr (IkGroups) writers = ik_groups_new (ik_table_get_n_rows (data->table));
  g_auto (IkGroupedValues) gathered = { NULL };
  g_autofree double *thresholds_ms = NULL;
  g_autoptr (IkTable) table = NULL;
  g_autoptr (IkDataset) made = NULL;
  IkColumn column;

  if (intervals == NULL || clean == NULL || names == NULL)
    {
      ik_fail (error, IK_ERROR_DATA,
               _ ("Each writer’s own threshold needs the columns “writer”, “interval” and “clean”, "
                  "as the import of logs made them."));
      return NULL;
    }
  ik_groups_split (writers, names);
  gathered = gather_clean (writers, intervals, clean);
  thresholds_ms = g_new (double, writers->n + 1);
  if (!ik_work_for_each (work, writers->n, fit_writer, &(Fitting){ gathered, thresholds_ms },
                         error))
    return NULL;
  column = ik_column_make (&(IkField){ IK_OWN_THRESHOLD_COLUMN, NULL, IK_COLUMN_NUMBER });
  for (size_t row = 0; row < writers->n_rows; row++)
    ik_column_append_number (
        &column, ik_column_is_missing (names, row) ? NAN : thresholds_ms[writers->of_row[row]]);
  ik_result_explain (
      report,
      _ ("For each writer with at least 100 clean intervals from 50 ms to 30 s, a mixture of "
         "two log-normals was fitted to those by maximum likelihood. If BIC favoured it over "
         "one log-normal, the writer’s own threshold was the interval from which the slower "
         "component was the likelier."));
  table = ik_table_with_column (data->table, column);
  made = ik_dataset_new (table, data->from_logs, NULL, NULL);
  return ik_dataset_new_with_corpus (made, data->corpus);
}
