#include "config.h"

#include "bayes/ik-pointwise.h"

#include <math.h>

#include "vector/ik-vector.h"

/* Long enough to hide the cost of gathering a group's draws, short enough to share a small table
 * evenly among threads. */
#define VALUES_PER_TASK 128

struct _IkPointwise
{
  const IkIntervalLayout *layout;
  const IkPosterior *posterior;
  const IkVector *vector;
  GPtrArray *arena;
  size_t n_draws, n_padded;
  IkComponentDraws fluent, hesitation;
  double *logit, *softplus, *theta, *out;
  size_t *draws; /* those in use, among the kept */
  size_t group;  /* that of the selected value; none at first */
  double *group_mu, *delta, *scratch;
};

static IkComponentDraws
component_new (IkPointwise *self)
{
  return (IkComponentDraws){ ik_arena_doubles (self->arena, self->n_draws),
                             ik_arena_doubles (self->arena, self->n_draws),
                             ik_arena_doubles (self->arena, self->n_draws) };
}

IkPointwise *
ik_pointwise_new (const IkIntervalLayout *layout, const IkPosterior *posterior, size_t n_draws)
{
  IkPointwise *self = g_new0 (IkPointwise, 1);

  self->layout = layout;
  self->posterior = posterior;
  self->vector = ik_vector_get ();
  self->arena = ik_arena_new ();
  self->n_draws = n_draws;
  self->n_padded = ik_vector_pad (n_draws);
  self->fluent = component_new (self);
  self->hesitation = component_new (self);
  self->logit = ik_arena_doubles (self->arena, n_draws);
  self->softplus = ik_arena_doubles (self->arena, n_draws);
  self->theta = ik_arena_doubles (self->arena, n_draws);
  self->out = ik_arena_doubles (self->arena, n_draws);
  self->group_mu = ik_arena_doubles (self->arena, n_draws);
  self->delta = ik_arena_doubles (self->arena, n_draws);
  self->scratch = ik_arena_doubles (self->arena, n_draws);
  self->group = G_MAXSIZE;
  self->draws = g_new (size_t, n_draws);
  for (size_t s = 0; s < n_draws; s++)
    self->draws[s] = s * posterior->n_kept / n_draws;
  return self;
}

void
ik_pointwise_free (IkPointwise *self)
{
  g_ptr_array_unref (self->arena);
  g_free (self->draws);
  g_free (self);
}

/* A normal's height is sqrt (steepness / pi). */
static void
set_levels (IkPointwise *self, IkComponentDraws *component)
{
  self->vector->log (self->n_padded, component->steepness, component->level);
  for (size_t s = 0; s < self->n_draws; s++)
    component->level[s] = 0.5 * (component->level[s] - log (G_PI)) - self->softplus[s];
}

static void
select_group (IkPointwise *self, size_t group)
{
  gboolean mixture = self->layout->model->mixture;
  size_t n_kept = self->posterior->n_kept;

  for (size_t s = 0; s < self->n_draws; s++)
    {
      IkComponents draw = ik_interval_layout_get_components (
          self->layout, self->posterior->kept + self->draws[s], n_kept, group);

      self->fluent.mu[s] = self->group_mu[s] = draw.mu;
      self->fluent.steepness[s] = 0.5 / (draw.sigma_fluent * draw.sigma_fluent);
      if (!mixture)
        continue;
      self->hesitation.mu[s] = draw.mu + draw.delta;
      self->hesitation.steepness[s] = 0.5 / (draw.sigma_disfluent * draw.sigma_disfluent);
      self->logit[s] = draw.logit;
      self->delta[s] = draw.delta;
    }
  if (mixture)
    {
      self->vector->softplus (self->n_padded, self->logit, self->softplus, self->theta);
      set_levels (self, &self->hesitation);
      self->vector->add_scaled (self->n_padded, self->hesitation.level, 1, self->logit,
                                self->hesitation.level);
    }
  set_levels (self, &self->fluent);
  self->group = group;
}

/* Padded, and good until the next call. */
static const double *
get_draws (IkPointwise *self, size_t index)
{
  const double *kept = ik_posterior_get_kept (self->posterior, index);

  if (self->n_draws == self->posterior->n_kept && self->n_draws == self->n_padded)
    return kept;
  for (size_t s = 0; s < self->n_draws; s++)
    self->scratch[s] = kept[self->draws[s]];
  return self->scratch;
}

void
ik_pointwise_select (IkPointwise *self, size_t value)
{
  size_t group = ik_design_find_group (self->layout->design, value);
  IkTerm terms[IK_MOST_TERMS];
  size_t n_terms = ik_interval_layout_list_terms (self->layout, group, value, terms);

  if (group != self->group)
    select_group (self, group);
  for (size_t i = 0; i < n_terms; i++)
    self->vector->add_scaled (self->n_padded, i == 0 ? self->group_mu : self->fluent.mu,
                              terms[i].factor, get_draws (self, terms[i].index), self->fluent.mu);
  if (n_terms > 0 && self->layout->model->mixture)
    self->vector->add_scaled (self->n_padded, self->fluent.mu, 1, self->delta, self->hesitation.mu);
}

double *
ik_pointwise_evaluate (IkPointwise *self, double interval_ms, IkPart part)
{
  const IkIntervalModel *model = self->layout->model;

  self->vector->log_density (self->n_padded, model->logged ? log (interval_ms) : interval_ms,
                             part == IK_PART_HESITATION ? &self->hesitation : &self->fluent,
                             part == IK_PART_WHOLE && model->mixture ? &self->hesitation : NULL,
                             self->out);
  return self->out;
}

double *
ik_pointwise_evaluate_unlogged (IkPointwise *self, double interval_ms)
{
  const IkIntervalModel *model = self->layout->model;

  self->vector->density (self->n_padded, model->logged ? log (interval_ms) : interval_ms,
                         &self->fluent, model->mixture ? &self->hesitation : NULL, self->out);
  return self->out;
}

double
ik_pointwise_log_jacobian (const IkPointwise *self, double interval_ms)
{
  return self->layout->model->logged ? -log (interval_ms) : 0;
}

static double
integrate_component (const IkComponentDraws *component, size_t draw, double x)
{
  return 0.5 * erfc ((component->mu[draw] - x) * sqrt (component->steepness[draw]));
}

void
ik_pointwise_integrate (const IkPointwise *self, double interval_ms, double *out)
{
  double x = self->layout->model->logged ? log (interval_ms) : interval_ms;

  for (size_t s = 0; s < self->n_draws; s++)
    {
      out[s] = integrate_component (&self->fluent, s, x);
      if (self->layout->model->mixture)
        out[s] += self->theta[s] * (integrate_component (&self->hesitation, s, x) - out[s]);
    }
}

double
ik_pointwise_weigh_hesitation (IkPointwise *self, double interval_ms)
{
  const IkVector *vector = self->vector;
  double *odds = self->scratch;

  memcpy (odds, ik_pointwise_evaluate (self, interval_ms, IK_PART_HESITATION),
          self->n_padded * sizeof (double));
  vector->add_scaled (self->n_padded, odds, -1,
                      ik_pointwise_evaluate (self, interval_ms, IK_PART_FLUENT), odds);
  vector->softplus (self->n_padded, odds, self->out, odds);
  memset (odds + self->n_draws, 0, (self->n_padded - self->n_draws) * sizeof (double));
  return vector->sum (self->n_padded, odds) / (double) self->n_draws;
}

typedef struct
{
  const IkIntervalLayout *layout;
  const IkPosterior *posterior;
  IkWork *work;
  IkPointwiseFunc func;
  void *data;
  atomic_size_t next;
} Tour;

static void *
visit_values (void *data)
{
  Tour *tour = data;
  g_autoptr (IkPointwise) pointwise =
      ik_pointwise_new (tour->layout, tour->posterior, tour->posterior->n_kept);
  g_autoptr (IkPsis) psis = ik_psis_new (tour->posterior->n_kept);

  for (;;)
    {
      size_t first = atomic_fetch_add (&tour->next, VALUES_PER_TASK);
      size_t end = MIN (first + VALUES_PER_TASK, tour->layout->design->n_values);

      if (first >= end || ik_work_is_cancelled (tour->work))
        return NULL;
      for (size_t i = first; i < end; i++)
        {
          ik_pointwise_select (pointwise, i);
          tour->func (pointwise, psis, i, tour->data);
        }
      atomic_fetch_add (&tour->work->n_done, end - first);
    }
}

gboolean
ik_pointwise_for_each (const IkIntervalLayout *layout, const IkPosterior *posterior, IkWork *work,
                       IkPointwiseFunc func, void *data, GError **error)
{
  Tour tour = {
    .layout = layout, .posterior = posterior, .work = work, .func = func, .data = data
  };

  ik_work_restart_count (work, layout->design->n_values);
  ik_work_run_threads (work, layout->design->n_values / VALUES_PER_TASK + 1, visit_values, &tour);
  return !g_cancellable_set_error_if_cancelled (work->cancellable, error);
}
