#include "config.h"

#include "bayes/ik-chain.h"

#include <math.h>

/* Above Stan's 0.8, because a single divergence costs a restart. Mixtures diverge often at 0.8 and
 * now and then at 0.85; past 0.9 the shorter steps cost more than the restarts that they spare. */
#define TARGET_ACCEPTANCE 0.88
#define FIRST_WINDOW 10
/* The end of warm-up tunes the step size alone. */
#define METRIC_SHARE 0.85

/* Nesterov's dual averaging of the log step size (Hoffman and Gelman 2014, section 3.2). */
typedef struct
{
  double centre, shortfall, average, n;
} StepTuner;

struct _IkChain
{
  const IkTarget *target;
  void *workspace;
  IkRandom *random;
  IkMetric *metric;
  IkNuts *nuts;

  size_t n_warmup, n_done;
  size_t window_end;
  StepTuner tuner;
  double step_size;

  /* What a rewind returns to. */
  double *settled_position;
  IkRandom *reseeder;
};

static void
settle (IkChain *self)
{
  memcpy (self->settled_position, ik_nuts_get_position (self->nuts),
          self->target->n_coordinates * sizeof (double));
  self->step_size = exp (self->tuner.average);
}

static void
restart_tuner (IkChain *self)
{
  self->tuner =
      (StepTuner){ .centre = log (2 * self->step_size), .average = log (self->step_size) };
}

static void
tune_step (IkChain *self, double acceptance)
{
  StepTuner *tuner = &self->tuner;
  double log_step;

  tuner->n++;
  tuner->shortfall += (TARGET_ACCEPTANCE - acceptance - tuner->shortfall) / (tuner->n + 10);
  log_step = tuner->centre - tuner->shortfall * sqrt (tuner->n) / 0.1;
  tuner->average += (log_step - tuner->average) * pow (tuner->n, -0.75);
  self->step_size = exp (log_step);
}

/* Windows double, and the last takes in whatever could not hold another. */
static void
tune_metric (IkChain *self)
{
  size_t last_end = (size_t) (METRIC_SHARE * (double) self->n_warmup);

  if (self->window_end > last_end || self->n_done > self->window_end)
    return;
  ik_metric_observe (self->metric, ik_nuts_get_position (self->nuts),
                     ik_nuts_get_gradient (self->nuts));
  if (self->n_done < self->window_end)
    return;

  if (self->window_end < last_end)
    ik_metric_update (self->metric);
  else
    ik_metric_finish (self->metric);
  self->step_size = exp (self->tuner.average);
  restart_tuner (self);
  self->window_end = 4 * self->window_end <= last_end ? 2 * self->window_end : last_end;
}

IkChain *
ik_chain_new (const IkTarget *target, size_t n_warmup, guint64 seed, size_t index)
{
  IkChain *self = g_new0 (IkChain, 1);

  self->target = target;
  self->workspace = target->new_workspace (target);
  self->random = ik_random_new (seed, 2 * index);
  self->reseeder = ik_random_new (seed, 2 * index + 1);
  self->settled_position = g_new (double, target->n_coordinates);
  self->metric = ik_metric_new (target);
  self->nuts = ik_nuts_new (target, self->workspace, self->metric, self->random);
  self->n_warmup = n_warmup;
  self->window_end = FIRST_WINDOW;
  self->step_size = 0.1;
  restart_tuner (self);

  if (!ik_nuts_start (self->nuts))
    {
      ik_chain_free (self);
      return NULL;
    }
  ik_metric_guess (self->metric, ik_nuts_get_gradient (self->nuts));
  settle (self);
  return self;
}

void
ik_chain_free (IkChain *self)
{
  ik_nuts_free (self->nuts);
  ik_metric_free (self->metric);
  gsl_rng_free (self->random);
  gsl_rng_free (self->reseeder);
  g_free (self->settled_position);
  self->target->free_workspace (self->workspace);
  g_free (self);
}

IkTransition
ik_chain_advance (IkChain *self, double *values, GCancellable *cancellable)
{
  IkTransition transition = ik_nuts_transition (self->nuts, self->step_size, cancellable);

  if (++self->n_done <= self->n_warmup)
    {
      tune_step (self, transition.acceptance);
      tune_metric (self);
      if (self->n_done == self->n_warmup)
        settle (self);
    }
  self->target->report (self->target, self->workspace, ik_nuts_get_position (self->nuts), values);
  return transition;
}

void
ik_chain_scale_steps (IkChain *self, double factor)
{
  self->step_size *= factor;
}

void
ik_chain_rewind (IkChain *self)
{
  gsl_rng_set (self->random, gsl_rng_get (self->reseeder));
  ik_nuts_move_to (self->nuts, self->settled_position);
}

void
ik_chain_identify (const IkChain *self, GChecksum *sum)
{
  gssize size = (gssize) (self->target->n_coordinates * sizeof (double));

  g_checksum_update (sum, (const guchar *) ik_nuts_get_position (self->nuts), size);
  g_checksum_update (sum, (const guchar *) ik_nuts_get_gradient (self->nuts), size);
  g_checksum_update (sum, (const guchar *) &self->n_warmup, sizeof self->n_warmup);
}

void
ik_chain_pass (IkChain *self, IkSnapshot *snapshot)
{
  size_t size = self->target->n_coordinates * sizeof (double);
  g_autofree double *position = g_memdup2 (ik_nuts_get_position (self->nuts), size);

  IK_SNAPSHOT_PASS (snapshot, self->n_done);
  IK_SNAPSHOT_PASS (snapshot, self->step_size);
  ik_snapshot_pass (snapshot, gsl_rng_state (self->random), gsl_rng_size (self->random));
  ik_snapshot_pass (snapshot, gsl_rng_state (self->reseeder), gsl_rng_size (self->reseeder));
  ik_snapshot_pass (snapshot, self->settled_position, size);
  ik_snapshot_pass (snapshot, position, size);
  ik_metric_pass (self->metric, snapshot);
  ik_nuts_move_to (self->nuts, position);
}
