#pragma once

#include "base/ik-work.h"
#include "prepare/ik-step.h"

/* A step, with the other data that it reads. */
typedef struct
{
  IkStep *step;
  IkTable *other;    /* NULL if it reads none, or they are gone */
  char *other_title; /* the same */
} IkBoundStep;

/* An array of IkBoundStep that owns their fields. */
GArray *ik_bound_steps_new (void);

/* Applies @steps in turn to the data of @source. The result has all that @source has, and the
 * prepared data, the steps' notes, and the ledger of rows and writers as a table and as methods. An
 * error names its step. */
IkResult *ik_prepare (const IkResult *source, const GArray *steps, IkWork *work, GError **error);
