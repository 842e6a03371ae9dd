#include "config.h"

#include "bayes/ik-design.h"

#include "stats/ik-order.h"

static void
add_group (IkDesign *self, IkGroup group, double *intervals, size_t n)
{
  group.first = self->n_values;
  group.n_rows = (double) n;
  ik_sort (intervals, n);
  for (size_t i = 0; i < n; i++)
    {
      if (i == 0 || intervals[i] != intervals[i - 1])
        self->interval_ms[self->n_values++] = intervals[i];
      self->weight[self->n_values - 1]++;
    }
  group.n_values = self->n_values - group.first;
  self->groups[self->n_groups++] = group;
}

IkDesign *
ik_design_new (const IkObservation *rows, size_t n_rows, size_t n_writers,
               const char *const *cell_names)
{
  IkDesign *self = g_new0 (IkDesign, 1);
  size_t n_cells = g_strv_length ((GStrv) cell_names);
  size_t stride = MAX (n_writers, 1);
  size_t n_slots = n_cells * stride;
  g_autofree size_t *ends = g_new0 (size_t, n_slots + 1);
  g_autofree double *grouped = g_new (double, n_rows);

  self->n_rows = n_rows;
  self->n_writers = n_writers;
  self->n_cells = n_cells;
  self->cell_names = g_strdupv ((GStrv) cell_names);
  self->groups = g_new (IkGroup, MIN (n_slots, n_rows));
  self->interval_ms = g_new (double, n_rows);
  self->weight = g_new0 (double, n_rows);

  /* A counting sort, after which each slot's start has moved up to its end. */
  for (size_t i = 0; i < n_rows; i++)
    ends[rows[i].cell * stride + rows[i].writer + 1]++;
  for (size_t slot = 0; slot < n_slots; slot++)
    ends[slot + 1] += ends[slot];
  for (size_t i = 0; i < n_rows; i++)
    grouped[ends[rows[i].cell * stride + rows[i].writer]++] = rows[i].interval_ms;

  for (size_t slot = 0, start = 0; slot < n_slots; start = ends[slot++])
    if (ends[slot] > start)
      add_group (self, (IkGroup){ .writer = slot % stride, .cell = slot / stride }, grouped + start,
                 ends[slot] - start);
  return self;
}

void
ik_design_free (IkDesign *self)
{
  g_strfreev (self->cell_names);
  g_free (self->groups);
  g_free (self->interval_ms);
  g_free (self->weight);
  g_free (self);
}
