#pragma once

#include "bayes/ik-nuts.h"

/* One Markov chain, which tunes itself during its first @n_warmup transitions. Its draws depend on
 * the seed and index alone. One thread at a time may use it. */
typedef struct _IkChain IkChain;

/* NULL if the target has no finite starting point. */
IkChain *ik_chain_new (const IkTarget *target, size_t n_warmup, guint64 seed, size_t index);
void ik_chain_free (IkChain *self);

/* Makes a transition and writes the target's n_values values. */
IkTransition ik_chain_advance (IkChain *self, double *values, GCancellable *cancellable);

/* Scales the step size that warm-up settled on. */
void ik_chain_scale_steps (IkChain *self, double factor);

/* Returns to where warm-up ended, with new random numbers: what follows does not depend on how far
 * the chain had gone. */
void ik_chain_rewind (IkChain *self);

/* Adds to @sum where a new chain stands, and the slope there. Those depend on the seed, data,
 * model, priors and coordinates, so two chains with the same sum make the same draws. */
void ik_chain_identify (const IkChain *self, GChecksum *sum);

/* Saves a chain that has warmed up, or restores it into a new one with the same sum. */
void ik_chain_pass (IkChain *self, IkSnapshot *snapshot);
