#pragma once

#include <math.h>

#include "bayes/ik-interval-fit.h"
#include "bayes/ik-simulation.h"

/* Within @tolerance, which is relative where @expected is larger than 1. Values that are not finite
 * must be the same. */
#define assert_close(actual, expected, tolerance)                                                  \
  assert_close_at (G_STRLOC, #actual, actual, expected, tolerance)
void assert_close_at (const char *place, const char *what, double actual, double expected,
                      double tolerance);

void start_tests (int *argc, char ***argv);

/* Adds @func as "@path/NAME" for each instruction set that this processor runs, with the IkVector
 * as its data. */
void add_test_at_every_width (const char *path, GTestDataFunc func);

/* Adds @func as "@path/CASE" for each line of a file in data/, with a GArray of the line's numbers
 * as its data. */
void add_test_for_each_case (const char *path, const char *file_name, GTestDataFunc func);

/* Up to three cells like the three text locations, with ever more hesitations. */
#define N_TYPICAL_CELLS 3
extern const IkComponents typical_cells[N_TYPICAL_CELLS];
#define TYPICAL_SD_WRITER 0.25
#define TYPICAL_SD_ALPHA 0.6

typedef enum
{
  NO_TERMS,
  POSITIONS,    /* as items, with the lag */
  NESTED_ITEMS, /* positions that no two cells share, with the lag */
  EVERY_TERM,   /* items in no order, the lag and two covariates */
  LAG_ALONE,
} Terms;

typedef struct
{
  size_t n_writers; /* 0: no writer term */
  size_t n_cells;
  size_t n_rows;     /* per writer and cell */
  double tick_ms;    /* rounds the intervals, if not 0 */
  gboolean has_gaps; /* drops some groups and thins others */
  Terms terms;
} Shape;

/* Every kind of design that the models treat differently, all of them small. */
#define N_SHAPES 12
extern const Shape shapes[N_SHAPES];

/* Whether the pair tests anything new: without terms, a copy model is like another, unless writers
 * have their own slowdown. */
static inline gboolean
suits (const IkIntervalModel *model, const Shape *shape)
{
  if (model->items)
    return shape->terms != NO_TERMS || model->delta_by_writer;
  return shape->terms == NO_TERMS || shape->terms == EVERY_TERM;
}

/* An array of IkObservation from the mixture. */
GArray *simulate_shape (const Shape *shape);
IkDesign *design_of (const GArray *rows, size_t n_writers, size_t n_cells);
/* The same with the shape's terms, which follow from the rows and their order. */
IkDesign *design_of_shape (const GArray *rows, const Shape *shape);

/* The distribution of one of those rows under a draw, from its terms as they were given. */
IkComponents plain_components (const IkIntervalLayout *layout, const double *draw, size_t stride,
                               const GArray *rows, const Shape *shape, size_t row);

/* The textbook formulas, constants included. */
double plain_log_normal (double x, double mean, double sd);
double plain_log_density (const IkIntervalModel *model, const IkComponents *components,
                          double interval_ms);

/* The index of the group that @row belongs to. */
size_t find_group (const IkDesign *design, const IkObservation *row);

/* Must succeed. */
IkIntervalFit *fit_model (const char *name, const IkDesign *design, IkSampling sampling);
