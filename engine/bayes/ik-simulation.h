#pragma once

#include "bayes/ik-design.h"
#include "bayes/ik-interval-model.h"

typedef struct
{
  IkComponents typical; /* of a writer whose effects are 0 */
  size_t n_rows;        /* per writer */
} IkSimulatedCell;

typedef struct
{
  const IkIntervalModel *model;
  const IkSimulatedCell *cells;
  size_t n_cells, n_writers;
  double sd_writer, sd_alpha;
  guint64 seed;
} IkSimulation;

/* Draws writers and then their intervals, unrounded; an array of IkObservation. */
GArray *ik_simulate (const IkSimulation *simulation);
