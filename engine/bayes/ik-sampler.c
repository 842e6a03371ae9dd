#include "config.h"

#include "bayes/ik-sampler.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "bayes/ik-chain.h"

/* Chains take turns, so that all are seen to move when there are fewer threads than chains. */
#define TURN_US 8000
#define RESTART_STEP_FACTOR 0.6
#define MOST_STORED_GB 8.0

typedef struct
{
  IkChain *chain;
  double *values, *energy;
  double *kept; /* n_kept rows of n_values */
  size_t n_divergences, n_leapfrogs;
  gboolean busy;
} Lane;

typedef struct
{
  const IkTarget *target;
  const IkSampling *sampling;
  IkWork *work;
  IkPosterior *posterior;
  size_t n_kept;   /* per chain */
  size_t thinning; /* n_kept * thinning draws are wanted of each chain */
  /* Guards Lane.busy, for a moment each turn. ThreadSanitizer would not see a GMutex. */
  atomic_bool choosing;
  Lane *lanes;
  atomic_bool diverged; /* any chain, since warm-up or the last restart */
} Run;

static gboolean
may_restart (const Run *run)
{
  return run->sampling->n_draws == 0 && run->posterior->n_restarts < IK_MOST_RESTARTS;
}

static void
advance (Run *run, size_t index)
{
  Lane *lane = &run->lanes[index];
  size_t n_values = run->target->n_values;
  size_t row = ik_trace_count_rows (run->posterior->trace, index);
  IkTransition transition = ik_chain_advance (lane->chain, lane->values, run->work->cancellable);
  size_t draw = row - run->sampling->n_warmup;

  ik_trace_publish (run->posterior->trace, index, lane->values);
  if (row < run->sampling->n_warmup)
    return;
  lane->energy[draw] = transition.energy;
  lane->n_divergences += transition.divergent ? 1 : 0;
  if (transition.divergent)
    atomic_store (&run->diverged, TRUE);
  lane->n_leapfrogs += transition.n_leapfrogs;
  if (draw % run->thinning == 0)
    memcpy (lane->kept + draw / run->thinning * n_values, lane->values, n_values * sizeof (double));
}

/* Once the draws are bound to be thrown away, every chain that has warmed up stops. Where it stops
 * depends on the threads, which is why a restart rewinds it. */
static gboolean
has_work (const Run *run, size_t index)
{
  gboolean doomed = atomic_load (&run->diverged) && may_restart (run);
  size_t n_wanted = run->sampling->n_warmup + (doomed ? 0 : run->n_kept * run->thinning);

  return ik_trace_count_rows (run->posterior->trace, index) < n_wanted
         && !ik_work_is_cancelled (run->work);
}

/* Gives back the chain @held, and claims the free one that is furthest behind. */
static gssize
change_chain (Run *run, gssize held)
{
  const IkTrace *trace = run->posterior->trace;
  gssize next = -1;

  while (atomic_exchange (&run->choosing, TRUE))
    g_thread_yield ();
  if (held >= 0)
    run->lanes[held].busy = FALSE;
  for (size_t i = 0; i < run->sampling->n_chains; i++)
    if (!run->lanes[i].busy && has_work (run, i)
        && (next < 0 || ik_trace_count_rows (trace, i) < ik_trace_count_rows (trace, next)))
      next = (gssize) i;
  if (next >= 0)
    run->lanes[next].busy = TRUE;
  atomic_store (&run->choosing, FALSE);
  return next;
}

static void *
take_turns (void *data)
{
  Run *run = data;

  for (gssize index = change_chain (run, -1); index >= 0; index = change_chain (run, index))
    {
      gint64 turn_end = g_get_monotonic_time () + TURN_US;
      size_t n_done = 0;

      for (; has_work (run, index) && g_get_monotonic_time () < turn_end; n_done++)
        advance (run, index);
      atomic_fetch_add (&run->work->n_done, n_done);
    }
  return NULL;
}

static void
fill_chains (Run *run)
{
  size_t n_chains = run->sampling->n_chains;
  size_t n_left = n_chains * (run->sampling->n_warmup + run->n_kept * run->thinning);

  for (size_t i = 0; i < n_chains; i++)
    n_left -= ik_trace_count_rows (run->posterior->trace, i);
  ik_work_restart_count (run->work, n_left);
  ik_work_run_threads (run->work, n_chains, take_turns, run);

  run->posterior->n_draws = run->n_kept * run->thinning;
  run->posterior->n_divergences = 0;
  for (size_t i = 0; i < n_chains; i++)
    run->posterior->n_divergences += run->lanes[i].n_divergences;
}

static void
adopt_trace (Run *run, IkTrace *trace)
{
  g_clear_pointer (&run->posterior->trace, ik_trace_unref);
  run->posterior->trace = trace;
  if (run->sampling->watch != NULL)
    run->sampling->watch (trace, run->sampling->watch_data);
}

static size_t
find_least_thinning (const IkSampling *sampling)
{
  size_t thinning = 1;

  while (sampling->n_draws == 0 && thinning * IK_FIRST_DRAWS < sampling->n_least_draws)
    thinning *= 2;
  return thinning;
}

static void
restart_with_smaller_steps (Run *run)
{
  run->posterior->n_restarts++;
  run->thinning = find_least_thinning (run->sampling);
  atomic_store (&run->diverged, FALSE);
  for (size_t i = 0; i < run->sampling->n_chains; i++)
    {
      ik_chain_rewind (run->lanes[i].chain);
      ik_chain_scale_steps (run->lanes[i].chain, RESTART_STEP_FACTOR);
      run->lanes[i].n_divergences = run->lanes[i].n_leapfrogs = 0;
    }
  adopt_trace (run, ik_trace_new_after_warmup (run->posterior->trace));
}

static void
double_draws (Run *run)
{
  size_t n_values = run->target->n_values;

  run->thinning *= 2;
  for (size_t i = 0; i < run->sampling->n_chains; i++)
    for (size_t row = 1; 2 * row < run->n_kept; row++)
      memcpy (run->lanes[i].kept + row * n_values, run->lanes[i].kept + 2 * row * n_values,
              n_values * sizeof (double));
}

static void
summarise_parameter (size_t index, void *data)
{
  IkPosterior *posterior = data;

  posterior->summaries[index] = ik_trace_summarise (posterior->trace, index, posterior->n_draws);
}

static gboolean
diagnose (Run *run, GError **error)
{
  IkPosterior *posterior = run->posterior;
  IkWork uncounted = { .n_threads = run->work->n_threads, .cancellable = run->work->cancellable };

  if (!ik_work_for_each (&uncounted, run->target->n_population, summarise_parameter, posterior,
                         error))
    return FALSE;
  posterior->convergence = ik_convergence_of (posterior->summaries, run->target->n_population);
  posterior->separate_modes = FALSE;
  for (size_t p = 0; p < run->target->n_population && !posterior->separate_modes; p++)
    if (posterior->summaries[p].rhat > IK_RHAT_LIMIT)
      {
        g_autofree double *draws = ik_trace_dup_draws (posterior->trace, p, posterior->n_draws);

        posterior->separate_modes =
            ik_chains_have_separate_modes (draws, posterior->n_chains, posterior->n_draws);
      }
  return TRUE;
}

static gboolean
sample_until_done (Run *run, gint64 started_us, GError **error)
{
  IkPosterior *posterior = run->posterior;

  for (;;)
    {
      fill_chains (run);
      posterior->wall_s = (double) (g_get_monotonic_time () - started_us) / G_USEC_PER_SEC;
      if (g_cancellable_set_error_if_cancelled (run->work->cancellable, error))
        return FALSE;
      if (posterior->n_divergences > 0 && may_restart (run))
        {
          restart_with_smaller_steps (run);
          continue;
        }
      if (!diagnose (run, error))
        return FALSE;
      /* More draws would mend neither divergences nor separate modes. */
      if (run->sampling->n_draws > 0 || ik_posterior_is_reliable (posterior)
          || posterior->n_draws >= IK_MOST_DRAWS || posterior->n_divergences > 0
          || posterior->separate_modes)
        return TRUE;
      double_draws (run);
    }
}

static void
collect (Run *run)
{
  IkPosterior *posterior = run->posterior;
  size_t n_values = run->target->n_values;

  posterior->n_kept = posterior->n_chains * run->n_kept;
  posterior->kept = g_new (double, n_values * posterior->n_kept);
  posterior->energy = g_new (double, posterior->n_chains * posterior->n_draws);
  posterior->lowest_ebfmi = NAN;
  for (size_t i = 0; i < posterior->n_chains; i++)
    {
      Lane *lane = &run->lanes[i];

      for (size_t value = 0; value < n_values; value++)
        for (size_t row = 0; row < run->n_kept; row++)
          posterior->kept[value * posterior->n_kept + i * run->n_kept + row] =
              lane->kept[row * n_values + value];
      memcpy (posterior->energy + i * posterior->n_draws, lane->energy,
              posterior->n_draws * sizeof (double));
      g_clear_pointer (&lane->kept, g_free);
      posterior->mean_leapfrogs +=
          (double) lane->n_leapfrogs / (double) (posterior->n_chains * posterior->n_draws);
      posterior->lowest_ebfmi =
          fmin (posterior->lowest_ebfmi, ik_ebfmi (lane->energy, posterior->n_draws));
    }
}

static gboolean
start_chains (Run *run, GArray *parameters, GError **error)
{
  const IkSampling *sampling = run->sampling;
  size_t n_most = sampling->n_draws > 0 ? sampling->n_draws
                                        : MAX (IK_MOST_DRAWS, IK_FIRST_DRAWS * run->thinning);
  /* In doubles, which cannot wrap around. */
  double n_stored = (double) run->n_kept * (double) run->target->n_values
                    + ((double) sampling->n_warmup + (double) n_most) * parameters->len;
  double stored_gb = (double) sampling->n_chains * n_stored * sizeof (double) / 1e9;

  if (stored_gb > MOST_STORED_GB)
    {
      ik_fail (error, IK_ERROR_LIMIT,
               _ ("The draws would take %.0f GB, and the limit is %.0f GB. Use fewer draws, "
                  "chains or cells."),
               stored_gb, MOST_STORED_GB);
      return FALSE;
    }

  for (size_t i = 0; i < sampling->n_chains; i++)
    {
      Lane *lane = &run->lanes[i];

      lane->chain = ik_chain_new (run->target, sampling->n_warmup, sampling->seed, i);
      if (lane->chain == NULL)
        {
          ik_fail (error, IK_ERROR_DATA,
                   _ ("The model gives these data no finite probability. Look for extreme "
                      "values among them."));
          return FALSE;
        }
      lane->values = g_new (double, run->target->n_values);
      lane->energy = g_new (double, n_most);
      lane->kept = g_new (double, run->n_kept * run->target->n_values);
    }
  adopt_trace (run, ik_trace_new (parameters, sampling->n_chains, sampling->n_warmup, n_most));
  return TRUE;
}

static char *
identify (const Run *run)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  for (size_t i = 0; i < run->sampling->n_chains; i++)
    ik_chain_identify (run->lanes[i].chain, sum);
  return g_strdup_printf ("%s %d", g_checksum_get_string (sum), run->sampling->n_draws > 0);
}

static void
pass_run (Run *run, IkSnapshot *snapshot)
{
  IkPosterior *posterior = run->posterior;

  IK_SNAPSHOT_PASS (snapshot, run->thinning);
  IK_SNAPSHOT_PASS (snapshot, posterior->n_draws);
  IK_SNAPSHOT_PASS (snapshot, posterior->n_restarts);
  IK_SNAPSHOT_PASS (snapshot, posterior->wall_s);
  for (size_t i = 0; i < posterior->n_chains; i++)
    {
      Lane *lane = &run->lanes[i];

      ik_chain_pass (lane->chain, snapshot);
      IK_SNAPSHOT_PASS (snapshot, lane->n_divergences);
      IK_SNAPSHOT_PASS (snapshot, lane->n_leapfrogs);
      ik_snapshot_pass (snapshot, lane->energy, posterior->n_draws * sizeof (double));
      ik_snapshot_pass (snapshot, lane->kept,
                        posterior->n_draws / run->thinning * run->target->n_values
                            * sizeof (double));
      ik_trace_pass (posterior->trace, i, snapshot);
    }
}

static size_t
count_asked (const IkSampling *sampling)
{
  return sampling->n_draws > 0 ? sampling->n_draws : find_least_thinning (sampling);
}

/* A run that was asked for less is the start of this one, restarts included. */
static void
resume (Run *run, const char *key)
{
  GByteArray *stored = ik_run_store_find (run->sampling->store, key, count_asked (run->sampling));

  if (stored != NULL)
    pass_run (run, &(IkSnapshot){ stored, .restores = TRUE });
  while (run->thinning < find_least_thinning (run->sampling))
    double_draws (run);
}

static void
put_by (Run *run, const char *key)
{
  IkSnapshot snapshot = { 0 };

  if (run->posterior->n_chains * run->n_kept * run->target->n_values * sizeof (double)
      > IK_RUN_STORE_BYTES)
    return;
  snapshot.bytes = g_byte_array_new ();
  pass_run (run, &snapshot);
  ik_run_store_put (run->sampling->store, key, count_asked (run->sampling), snapshot.bytes);
}

IkPosterior *
ik_sample (const IkTarget *target, GArray *parameters, const IkSampling *sampling, IkWork *work,
           GError **error)
{
  gint64 started_us = g_get_monotonic_time ();
  g_autoptr (IkPosterior) posterior = g_new0 (IkPosterior, 1);
  g_autofree Lane *lanes = g_new0 (Lane, sampling->n_chains);
  Run run = { .target = target,
              .sampling = sampling,
              .work = work,
              .posterior = posterior,
              .lanes = lanes,
              .n_kept = sampling->n_draws > 0 ? sampling->n_draws : IK_FIRST_DRAWS,
              .thinning = find_least_thinning (sampling) };
  g_autofree char *key = NULL;
  gboolean finished;

  posterior->n_chains = sampling->n_chains;
  posterior->summaries = g_new0 (IkSummary, target->n_population);
  finished = start_chains (&run, parameters, error);
  if (finished && sampling->store != NULL)
    {
      key = identify (&run);
      resume (&run, key);
      started_us -= (gint64) (posterior->wall_s * G_USEC_PER_SEC);
    }
  finished = finished && sample_until_done (&run, started_us, error);
  if (finished && sampling->store != NULL)
    put_by (&run, key);
  if (finished)
    collect (&run);

  for (size_t i = 0; i < sampling->n_chains; i++)
    {
      g_clear_pointer (&lanes[i].chain, ik_chain_free);
      g_free (lanes[i].values);
      g_free (lanes[i].energy);
      g_free (lanes[i].kept);
    }
  return finished ? g_steal_pointer (&posterior) : NULL;
}
