#pragma once

#include <glib.h>

/* The rows and terms of value ~ factors + (1 | writer), before any value is seen. Term 0 is the
 * intercept, and each other one is a level of a factor. It borrows its arrays. */
typedef struct
{
  const GArray *rows;    /* of guint32: those of the table that may be used */
  const gint32 *writers; /* per row of the table */
  size_t n_writers;
  size_t fewest_sessions; /* a writer with fewer values is left out */
  size_t n_factors, n_terms;
  const guint32 *terms; /* per row of the table and factor; 0 for a reference level */
} IkMixedLayout;

/* Writers with equally many rows have one weight at any variance ratio, so they are summed once. */
typedef struct
{
  double n_each, n_writers;
} IkSizeClass;

/* All that a fit needs and that does not depend on the values, so that features with the same rows
 * share it. X is the model matrix, of the terms that can be estimated. Immutable. */
typedef struct
{
  const IkMixedLayout *layout;
  size_t n_rows, n_writers, n_classes;
  size_t rank;       /* the columns of X */
  guint32 *rows;     /* of the table, writer after writer */
  size_t *starts;    /* of each writer among those, and their end */
  guint32 *class_of; /* per writer */
  IkSizeClass *classes;

  size_t *counts;     /* per term: its rows */
  guint32 *column_of; /* per term: its column of X; 0 for one that has none, as for the intercept */
  double *aliases;    /* per term without a column: the weights of the terms that add up to it */

  double *root;    /* the Cholesky factor of X'X */
  double *within;  /* X'X about the writers' means */
  double *between; /* per class: the sum of the outer products of those means */
} IkMixedDesign;

/* Over the rows at which @values, one for each row of the table, is finite; all if it is NULL. */
IkMixedDesign *ik_mixed_design_new (const IkMixedLayout *layout, const double *values);
void ik_mixed_design_free (IkMixedDesign *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkMixedDesign, ik_mixed_design_free)

/* The column of X that is 1 for @factor in the design's row @index, or 0 for none. */
static inline guint32
ik_mixed_design_get_column (const IkMixedDesign *self, size_t index, size_t factor)
{
  const IkMixedLayout *layout = self->layout;

  return self->column_of[layout->terms[self->rows[index] * layout->n_factors + factor]];
}

/* Row @index of X times @coefficients. */
static inline double
ik_mixed_design_predict (const IkMixedDesign *self, size_t index, const double *coefficients)
{
  double sum = coefficients[0];

  for (size_t f = 0; f < self->layout->n_factors; f++)
    {
      guint32 column = ik_mixed_design_get_column (self, index, f);

      sum += column > 0 ? coefficients[column] : 0;
    }
  return sum;
}

/* Whether the term @dropped, which has no column, is in part made up of the term @kept. */
gboolean ik_mixed_design_is_aliased_with (const IkMixedDesign *self, size_t dropped, size_t kept);

/* Whether the data determine the sum of the terms with @weights. */
gboolean ik_mixed_design_can_estimate (const IkMixedDesign *self, const double *weights);
