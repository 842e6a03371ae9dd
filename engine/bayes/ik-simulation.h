#pragma once

#include "bayes/ik-design.h"
#include "bayes/ik-interval-model.h"
#include "stats/ik-random.h"

typedef struct
{
  IkComponents typical; /* of a writer and item whose effects are 0, at a lag of 0 */
  size_t n_rows;        /* per writer */
} IkSimulatedCell;

/* A writer's rows in a cell are one sequence. Their items are their positions, which every cell
 * shares, and the first has a lag of 0. What the model lacks is not read. */
typedef struct
{
  const IkIntervalModel *model;
  const IkSimulatedCell *cells;
  size_t n_cells, n_writers;
  double sd_writer, sd_alpha;
  guint64 seed;
  double sd_delta, sd_item, phi, sd_phi;
  size_t n_covariates;
  const double *b;                 /* per covariate */
  const double *const *covariates; /* per covariate, a value for each row that is drawn */
} IkSimulation;

/* Draws writers and then their intervals, unrounded; an array of IkObservation, by writer, cell
 * and position. */
GArray *ik_simulate (const IkSimulation *simulation);

/* One interval, on the model's scale. */
double ik_components_draw (const IkComponents *self, const IkIntervalModel *model,
                           IkRandom *random);
