#include "config.h"

#include "mixed/ik-mixed-design.h"

#include <math.h>

/* Cross-products of indicators are whole numbers, so anything this small is rounding. */
#define ALIAS_TOLERANCE 1e-9
#define WEIGHT_TOLERANCE 1e-6

/* A counting sort, which keeps the time linear. */
static void
sort_rows (IkMixedDesign *self, const double *values)
{
  const IkMixedLayout *layout = self->layout;
  const guint32 *rows = (const void *) layout->rows->data;
  g_autofree size_t *sizes = g_new0 (size_t, layout->n_writers + 1);
  g_autofree size_t *next = g_new0 (size_t, layout->n_writers + 1);

  for (size_t i = 0; i < layout->rows->len; i++)
    sizes[layout->writers[rows[i]]] += values == NULL || isfinite (values[rows[i]]);
  self->starts = g_new0 (size_t, layout->n_writers + 1);
  for (size_t w = 0; w < layout->n_writers; w++)
    if (sizes[w] >= layout->fewest_sessions)
      {
        next[w] = self->n_rows;
        self->n_rows += sizes[w];
        self->starts[++self->n_writers] = self->n_rows;
      }
  self->rows = g_new0 (guint32, self->n_rows + 1);
  for (size_t i = 0; i < layout->rows->len; i++)
    if (sizes[layout->writers[rows[i]]] >= layout->fewest_sessions
        && (values == NULL || isfinite (values[rows[i]])))
      self->rows[next[layout->writers[rows[i]]]++] = rows[i];
}

static void
classify_writers (IkMixedDesign *self)
{
  g_autofree guint32 *place_of_size = g_new0 (guint32, self->n_rows + 1); /* counted from 1 */

  self->class_of = g_new0 (guint32, self->n_writers + 1);
  self->classes = g_new0 (IkSizeClass, self->n_writers + 1);
  for (size_t w = 0; w < self->n_writers; w++)
    {
      size_t size = self->starts[w + 1] - self->starts[w];

      if (place_of_size[size] == 0)
        place_of_size[size] = (guint32) ++self->n_classes;
      self->class_of[w] = place_of_size[size] - 1;
      self->classes[self->class_of[w]].n_each = (double) size;
      self->classes[self->class_of[w]].n_writers++;
    }
}

/* The lower triangle of the cross-products of all terms. Later factors have later terms. */
static double *
cross_terms (const IkMixedDesign *self)
{
  size_t n = self->layout->n_terms, n_factors = self->layout->n_factors;
  double *gram = g_new0 (double, n *n);

  gram[0] = (double) self->n_rows;
  for (size_t i = 0; i < self->n_rows * n_factors; i++)
    {
      const guint32 *terms = self->layout->terms + self->rows[i / n_factors] * n_factors;
      size_t factor = i % n_factors;

      if (terms[factor] == 0)
        continue;
      gram[terms[factor] * n]++;
      for (size_t other = 0; other <= factor; other++)
        gram[terms[factor] * n + terms[other]] += terms[other] > 0;
    }
  return gram;
}

/* A Cholesky factorisation that passes over each term which the earlier ones add up to, as R does.
 * Leaves the factor's rows @n_terms apart, and in @kept the term of each column. */
static void
choose_columns (IkMixedDesign *self, const double *gram, double *root, size_t *kept)
{
  size_t n = self->layout->n_terms;

  for (size_t term = 0; term < n; term++)
    {
      double *row = root + self->rank * n, rest = gram[term * n + term];

      self->counts[term] = (size_t) rest;
      for (size_t j = 0; j < self->rank; j++)
        {
          row[j] = gram[term * n + kept[j]];
          for (size_t k = 0; k < j; k++)
            row[j] -= row[k] * root[j * n + k];
          row[j] /= root[j * n + j];
          rest -= row[j] * row[j];
        }
      if (rest > ALIAS_TOLERANCE * gram[term * n + term])
        {
          row[self->rank] = sqrt (rest);
          self->column_of[term] = (guint32) self->rank;
          kept[self->rank++] = term;
          continue;
        }
      for (size_t j = self->rank; j-- > 0;)
        {
          for (size_t k = j + 1; k < self->rank; k++)
            row[j] -= row[k] * root[k * n + j];
          row[j] /= root[j * n + j];
          self->aliases[term * n + kept[j]] = row[j];
        }
    }
}

/* Moves each writer's share of X'X from @within to @between. */
static void
split_by_writer (IkMixedDesign *self)
{
  size_t p = self->rank;
  g_autofree double *sums = g_new0 (double, p + 1);

  for (size_t w = 0; w < self->n_writers; w++)
    {
      double n = self->classes[self->class_of[w]].n_each;
      double *between = self->between + self->class_of[w] * p * p;

      memset (sums, 0, p * sizeof *sums);
      for (size_t f = 0; f < self->layout->n_factors; f++)
        for (size_t i = self->starts[w]; i < self->starts[w + 1]; i++)
          sums[ik_mixed_design_get_column (self, i, f)]++;
      sums[0] = n;
      for (size_t j = 0; j < p; j++)
        for (size_t k = 0; k < p && sums[j] > 0; k++)
          {
            self->within[j * p + k] -= sums[j] * sums[k] / n;
            between[j * p + k] += sums[j] * sums[k] / (n * n);
          }
    }
}

IkMixedDesign *
ik_mixed_design_new (const IkMixedLayout *layout, const double *values)
{
  IkMixedDesign *self = g_new0 (IkMixedDesign, 1);
  size_t n = layout->n_terms, p;
  g_autofree double *gram = NULL, *root = g_new0 (double, n *n);
  g_autofree size_t *kept = g_new0 (size_t, n);

  self->layout = layout;
  self->counts = g_new0 (size_t, n);
  self->column_of = g_new0 (guint32, n);
  self->aliases = g_new0 (double, n *n);
  sort_rows (self, values);
  classify_writers (self);
  gram = cross_terms (self);
  choose_columns (self, gram, root, kept);

  p = self->rank;
  self->root = g_new0 (double, p *p + 1);
  self->within = g_new0 (double, p *p + 1);
  self->between = g_new0 (double, self->n_classes *p *p + 1);
  for (size_t j = 0; j < p; j++)
    for (size_t k = 0; k <= j; k++)
      {
        self->root[j * p + k] = root[j * n + k];
        self->within[j * p + k] = self->within[k * p + j] = gram[kept[j] * n + kept[k]];
      }
  split_by_writer (self);
  return self;
}

void
ik_mixed_design_free (IkMixedDesign *self)
{
  g_free (self->rows);
  g_free (self->starts);
  g_free (self->class_of);
  g_free (self->classes);
  g_free (self->counts);
  g_free (self->column_of);
  g_free (self->aliases);
  g_free (self->root);
  g_free (self->within);
  g_free (self->between);
  g_free (self);
}

gboolean
ik_mixed_design_is_aliased_with (const IkMixedDesign *self, size_t dropped, size_t kept)
{
  return fabs (self->aliases[dropped * self->layout->n_terms + kept]) > WEIGHT_TOLERANCE;
}

gboolean
ik_mixed_design_can_estimate (const IkMixedDesign *self, const double *weights)
{
  size_t n = self->layout->n_terms;

  for (size_t term = 1; term < n; term++)
    {
      double implied = 0;

      if (self->column_of[term] > 0)
        continue;
      for (size_t other = 0; other < term; other++)
        implied += self->aliases[term * n + other] * weights[other];
      if (fabs (implied - weights[term]) > WEIGHT_TOLERANCE)
        return FALSE;
    }
  return TRUE;
}
