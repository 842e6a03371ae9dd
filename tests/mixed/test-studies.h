#pragma once

#include "analyses/ik-kind.h"
#include "stats/ik-random.h"

/* Simulated tables with the columns writer, school (two levels, between writers), genre (three,
 * within them), and the features y0, y1, … */
typedef struct
{
  size_t n_writers, n_features;
  size_t fewest, most; /* sessions of a writer; few are commoner than many */
  double sd_writer;    /* that of the residuals is 1 */
  double effect, missing_share;
  double offset, unit;
} Study;

IkTable *simulate_study (Study study, IkRandom *random);

/* Runs @kind with the options of @words, which are name=value. */
IkResult *analyse (const IkKind *kind, IkTable *table, const char *words, size_t n_threads);

void write_table (const IkTable *table, const char *path);
