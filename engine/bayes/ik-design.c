#include "config.h"

#include "bayes/ik-design.h"

#include <math.h>

#include "stats/ik-descriptives.h"
#include "stats/ik-order.h"

typedef struct
{
  const IkObservation *rows;
  const IkRowTerms *terms; /* NULL if there are none */
  double *scratch;
} Source;

static void
collapse_ties (IkDesign *self, const Source *source, const guint32 *members, size_t n)
{
  double *intervals = source->scratch;
  size_t first = self->n_values;

  for (size_t i = 0; i < n; i++)
    intervals[i] = source->rows[members[i]].interval_ms;
  ik_sort (intervals, n);
  for (size_t i = 0; i < n; i++)
    {
      if (i == 0 || intervals[i] != intervals[i - 1])
        self->interval_ms[self->n_values++] = intervals[i];
      self->weight[self->n_values - 1]++;
    }
  for (size_t i = 0; i < n; i++)
    self->value_of_row[members[i]] =
        first
        + ik_count_below (self->interval_ms + first, self->n_values - first,
                          source->rows[members[i]].interval_ms);
}

static int
compare_rows (const void *a, const void *b, void *data)
{
  const Source *source = data;
  const guint32 *item = source->terms->item;
  guint32 i = *(const guint32 *) a, j = *(const guint32 *) b;
  double first = source->rows[i].interval_ms, second = source->rows[j].interval_ms;

  if (item != NULL && item[i] != item[j])
    return item[i] < item[j] ? -1 : 1;
  return (first > second) - (first < second);
}

/* Writers who typed the same items then have them at the same places, which the kernel likes. */
static void
keep_apart (IkDesign *self, const Source *source, guint32 *members, size_t n)
{
  g_qsort_with_data (members, (int) n, sizeof *members, compare_rows, (void *) source);
  for (size_t i = 0; i < n; i++, self->n_values++)
    {
      self->interval_ms[self->n_values] = source->rows[members[i]].interval_ms;
      self->weight[self->n_values] = 1;
      self->value_of_row[members[i]] = self->n_values;
    }
}

static void
group_rows (IkDesign *self, const Source *source)
{
  const IkObservation *rows = source->rows;
  size_t stride = MAX (self->n_writers, 1);
  size_t n_slots = self->n_cells * stride;
  g_autofree size_t *ends = g_new0 (size_t, n_slots + 1);
  g_autofree guint32 *grouped = g_new0 (guint32, self->n_rows);

  /* A counting sort, after which each slot's start has moved up to its end. */
  for (size_t i = 0; i < self->n_rows; i++)
    ends[rows[i].cell * stride + rows[i].writer + 1]++;
  for (size_t slot = 0; slot < n_slots; slot++)
    ends[slot + 1] += ends[slot];
  for (size_t i = 0; i < self->n_rows; i++)
    grouped[ends[rows[i].cell * stride + rows[i].writer]++] = i;

  self->groups = g_new (IkGroup, MIN (n_slots, self->n_rows));
  for (size_t slot = 0, start = 0; slot < n_slots; start = ends[slot++])
    {
      size_t n = ends[slot] - start, first = self->n_values;

      if (n == 0)
        continue;
      if (source->terms == NULL)
        collapse_ties (self, source, grouped + start, n);
      else
        keep_apart (self, source, grouped + start, n);
      self->groups[self->n_groups++] =
          (IkGroup){ slot % stride, slot / stride, first, self->n_values - first, (double) n };
    }
}

static void
add_items (IkDesign *self, const IkRowTerms *terms)
{
  self->n_items = terms->n_items;
  self->item = g_new0 (guint32, self->n_rows);
  for (size_t row = 0; row < self->n_rows; row++)
    self->item[self->value_of_row[row]] = terms->item[row];
}

static void
add_previous (IkDesign *self, const IkRowTerms *terms)
{
  enum
  {
    HAS_FIRST = 1,
    HAS_LATER = 2
  };
  g_autofree guint8 *holds = g_new0 (guint8, self->n_items + 1);
  double n_later = 0;

  self->previous = g_new0 (double, self->n_rows);
  for (size_t row = 0; row < self->n_rows; row++)
    self->previous[self->value_of_row[row]] = log (terms->previous_ms[row]);
  for (size_t i = 0; i < self->n_rows; i++)
    {
      gboolean is_first = isnan (self->previous[i]);

      holds[self->item != NULL ? self->item[i] : 0] |= is_first ? HAS_FIRST : HAS_LATER;
      if (!is_first)
        self->mean_previous += (self->previous[i] - self->mean_previous) / ++n_later;
    }
  self->items_mark_firsts =
      self->n_items > 0 && memchr (holds, HAS_FIRST | HAS_LATER, self->n_items) == NULL;
}

static void
add_covariates (IkDesign *self, const IkRowTerms *terms)
{
  self->n_covariates = terms->n_covariates;
  self->covariates = g_new (IkCovariate, terms->n_covariates);
  for (size_t c = 0; c < terms->n_covariates; c++)
    {
      IkMomentSummary moments = ik_moments_of (terms->covariates[c], self->n_rows);
      double *centred = g_new (double, self->n_rows);

      for (size_t row = 0; row < self->n_rows; row++)
        centred[self->value_of_row[row]] = terms->covariates[c][row] - moments.mean;
      self->covariates[c] =
          (IkCovariate){ g_strdup (terms->covariate_names[c]), moments.mean, moments.sd, centred };
    }
}

IkDesign *
ik_design_new (const IkObservation *rows, size_t n_rows, size_t n_writers,
               const char *const *cell_names, const IkRowTerms *terms)
{
  IkDesign *self = g_new0 (IkDesign, 1);
  g_autofree double *scratch = g_new (double, n_rows);
  gboolean has_terms =
      terms != NULL
      && (terms->item != NULL || terms->previous_ms != NULL || terms->n_covariates > 0);

  self->n_rows = n_rows;
  self->n_writers = n_writers;
  self->n_cells = g_strv_length ((GStrv) cell_names);
  self->cell_names = g_strdupv ((GStrv) cell_names);
  self->interval_ms = g_new (double, n_rows);
  self->weight = g_new0 (double, n_rows);
  self->value_of_row = g_new0 (guint32, n_rows);
  group_rows (self, &(Source){ rows, has_terms ? terms : NULL, scratch });
  if (!has_terms)
    return self;
  if (terms->item != NULL)
    add_items (self, terms);
  if (terms->previous_ms != NULL)
    add_previous (self, terms);
  add_covariates (self, terms);
  return self;
}

void
ik_design_free (IkDesign *self)
{
  for (size_t c = 0; c < self->n_covariates; c++)
    {
      g_free (self->covariates[c].name);
      g_free (self->covariates[c].centred);
    }
  g_free (self->covariates);
  g_free (self->previous);
  g_free (self->item);
  g_strfreev (self->cell_names);
  g_free (self->groups);
  g_free (self->interval_ms);
  g_free (self->weight);
  g_free (self->value_of_row);
  g_free (self);
}

size_t
ik_design_find_group (const IkDesign *self, size_t value)
{
  size_t low = 0, high = self->n_groups;

  while (high - low > 1)
    {
      size_t middle = (low + high) / 2;

      *(self->groups[middle].first <= value ? &low : &high) = middle;
    }
  return low;
}

IkCellSpan
ik_design_get_cell (const IkDesign *self, size_t cell)
{
  IkCellSpan span = { 0 };

  for (size_t g = 0; g < self->n_groups && self->groups[g].cell <= cell; g++)
    {
      const IkGroup *group = &self->groups[g];

      if (group->cell < cell)
        span = (IkCellSpan){ .first_group = g + 1, .first_value = group->first + group->n_values };
      else
        {
          span.n_groups++;
          span.n_values += group->n_values;
          span.n_rows += group->n_rows;
        }
    }
  return span;
}
