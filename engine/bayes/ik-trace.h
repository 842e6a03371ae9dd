#pragma once

#include "bayes/ik-snapshot.h"

/* A population parameter, as tables and figures name it. */
typedef struct
{
  char *symbol;       /* delta[before word] */
  char *title;        /* Slowdown, before word */
  const char *family; /* Slowdown; translated, static */
  const char *scale;  /* log ms; translated, static */
  gboolean leads;     /* it answers the research question, unlike a spread */
} IkParameter;

/* An array of IkParameter that owns their strings. */
GArray *ik_parameters_new (void);

/* The population parameters of every iteration, warm-up included, while they are being drawn.
 * Each chain has one writer at a time. Any thread may read the rows that have been counted, since
 * storage is sized beforehand and published rows never change. */
typedef struct _IkTrace IkTrace;

IkTrace *ik_trace_new (GArray *parameters, size_t n_chains, size_t n_warmup, size_t n_most_draws);
/* A trace with the same warm-up and no draws. */
IkTrace *ik_trace_new_after_warmup (const IkTrace *other);
IkTrace *ik_trace_ref (IkTrace *self);
void ik_trace_unref (IkTrace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTrace, ik_trace_unref)

void ik_trace_publish (IkTrace *self, size_t chain, const double *values);

/* Saves a chain's rows, or publishes them in a trace that has none. */
void ik_trace_pass (IkTrace *self, size_t chain, IkSnapshot *snapshot);

size_t ik_trace_get_n_chains (const IkTrace *self);
size_t ik_trace_get_n_warmup (const IkTrace *self);
size_t ik_trace_get_n_parameters (const IkTrace *self);
const IkParameter *ik_trace_get_parameter (const IkTrace *self, size_t index);
size_t ik_trace_count_rows (const IkTrace *self, size_t chain);
/* The draws after warm-up that every chain has reached. */
size_t ik_trace_count_draws (const IkTrace *self);

/* One chain's values of one parameter, from the start of warm-up. */
const double *ik_trace_get_series (const IkTrace *self, size_t chain, size_t parameter);
/* A new array of the first @n_draws draws after warm-up, chain after chain. */
double *ik_trace_dup_draws (const IkTrace *self, size_t parameter, size_t n_draws);
