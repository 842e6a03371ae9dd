#pragma once

#include <glib.h>

#define IK_RUN_STORE_BYTES ((size_t) 256 << 20)

/* The latest finished runs, so that a longer one goes on from where they ended, and another report
 * on the same fit samples nothing. It changes no draw. One thread at a time may use it. */
typedef struct _IkRunStore IkRunStore;

IkRunStore *ik_run_store_new (void);
void ik_run_store_free (IkRunStore *self);

/* Takes @run. The oldest make room for it. */
void ik_run_store_put (IkRunStore *self, const char *key, size_t n_asked, GByteArray *run);

/* The latest run under @key that was asked for at most @n_asked draws, or NULL. It is valid until
 * the next is put. */
GByteArray *ik_run_store_find (const IkRunStore *self, const char *key, size_t n_asked);
