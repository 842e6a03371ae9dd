#include "config.h"

#include "bayes/ik-trace.h"

#include <stdatomic.h>

struct _IkTrace
{
  GArray *parameters;
  size_t n_chains, n_warmup, capacity;
  double *values;
  atomic_size_t *n_rows;
};

static void
parameter_clear (void *data)
{
  IkParameter *parameter = data;

  g_free (parameter->symbol);
  g_free (parameter->title);
}

GArray *
ik_parameters_new (void)
{
  GArray *parameters = g_array_new (FALSE, FALSE, sizeof (IkParameter));

  g_array_set_clear_func (parameters, parameter_clear);
  return parameters;
}

static double *
series_of (const IkTrace *self, size_t chain, size_t parameter)
{
  return self->values + (chain * self->parameters->len + parameter) * self->capacity;
}

IkTrace *
ik_trace_new (GArray *parameters, size_t n_chains, size_t n_warmup, size_t n_most_draws)
{
  IkTrace *self = g_atomic_rc_box_new0 (IkTrace);

  self->parameters = g_array_ref (parameters);
  self->n_chains = n_chains;
  self->n_warmup = n_warmup;
  /* Odd, so that the values of one row do not all fall in one set of the cache. */
  self->capacity = (n_warmup + n_most_draws) | 1;
  self->values = g_new (double, n_chains * self->capacity * parameters->len);
  self->n_rows = g_new0 (atomic_size_t, n_chains);
  return self;
}

IkTrace *
ik_trace_new_after_warmup (const IkTrace *other)
{
  IkTrace *self = ik_trace_new (other->parameters, other->n_chains, other->n_warmup,
                                other->capacity - other->n_warmup);

  for (size_t chain = 0; chain < self->n_chains; chain++)
    {
      for (size_t p = 0; p < self->parameters->len; p++)
        memcpy (series_of (self, chain, p), series_of (other, chain, p),
                self->n_warmup * sizeof (double));
      atomic_store (&self->n_rows[chain], self->n_warmup);
    }
  return self;
}

IkTrace *
ik_trace_ref (IkTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
trace_clear (void *data)
{
  IkTrace *self = data;

  g_array_unref (self->parameters);
  g_free (self->values);
  g_free (self->n_rows);
}

void
ik_trace_unref (IkTrace *self)
{
  g_atomic_rc_box_release_full (self, trace_clear);
}

void
ik_trace_publish (IkTrace *self, size_t chain, const double *values)
{
  size_t row = atomic_load_explicit (&self->n_rows[chain], memory_order_relaxed);

  g_assert (row < self->capacity);
  for (size_t p = 0; p < self->parameters->len; p++)
    series_of (self, chain, p)[row] = values[p];
  atomic_store_explicit (&self->n_rows[chain], row + 1, memory_order_release);
}

void
ik_trace_pass (IkTrace *self, size_t chain, IkSnapshot *snapshot)
{
  size_t n_rows = ik_trace_count_rows (self, chain);

  IK_SNAPSHOT_PASS (snapshot, n_rows);
  g_assert (n_rows <= self->capacity);
  for (size_t p = 0; p < self->parameters->len; p++)
    ik_snapshot_pass (snapshot, series_of (self, chain, p), n_rows * sizeof (double));
  atomic_store_explicit (&self->n_rows[chain], n_rows, memory_order_release);
}

size_t
ik_trace_get_n_chains (const IkTrace *self)
{
  return self->n_chains;
}

size_t
ik_trace_get_n_warmup (const IkTrace *self)
{
  return self->n_warmup;
}

size_t
ik_trace_get_n_parameters (const IkTrace *self)
{
  return self->parameters->len;
}

const IkParameter *
ik_trace_get_parameter (const IkTrace *self, size_t index)
{
  return &g_array_index (self->parameters, IkParameter, index);
}

size_t
ik_trace_count_rows (const IkTrace *self, size_t chain)
{
  return atomic_load_explicit (&self->n_rows[chain], memory_order_acquire);
}

size_t
ik_trace_count_draws (const IkTrace *self)
{
  size_t fewest = self->capacity;

  for (size_t chain = 0; chain < self->n_chains; chain++)
    {
      size_t n_rows = ik_trace_count_rows (self, chain);

      fewest = MIN (fewest, n_rows);
    }
  return fewest > self->n_warmup ? fewest - self->n_warmup : 0;
}

const double *
ik_trace_get_series (const IkTrace *self, size_t chain, size_t parameter)
{
  return series_of (self, chain, parameter);
}

double *
ik_trace_dup_draws (const IkTrace *self, size_t parameter, size_t n_draws)
{
  double *draws = g_new (double, self->n_chains *n_draws + 1);

  for (size_t chain = 0; chain < self->n_chains; chain++)
    memcpy (draws + chain * n_draws, series_of (self, chain, parameter) + self->n_warmup,
            n_draws * sizeof *draws);
  return draws;
}
