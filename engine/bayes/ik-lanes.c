#include "config.h"

#include "bayes/ik-lanes.h"

/* What a lane costs besides its rows, in rows. */
#define RUN_OVERHEAD 5

static int
longer_first (const void *a, const void *b)
{
  size_t n_a = ((const IkRun *) a)->n, n_b = ((const IkRun *) b)->n;

  return (n_a < n_b) - (n_a > n_b);
}

/* Returns the number of rows, padding included, that the kernel will visit. */
static size_t
cut_runs (GArray *runs, const IkDesign *design, size_t longest)
{
  size_t n_slots = 0;

  g_array_set_size (runs, 0);
  for (size_t g = 0; g < design->n_groups; g++)
    {
      const IkGroup *group = &design->groups[g];
      size_t n_runs = (group->n_values + longest - 1) / longest;

      for (size_t i = 0; i < n_runs; i++)
        {
          size_t from = group->n_values * i / n_runs;
          IkRun run = { g, group->first + from, group->n_values * (i + 1) / n_runs - from };

          g_array_append_val (runs, run);
        }
    }
  g_array_sort (runs, longer_first);
  for (size_t i = 0; i < runs->len; i += IK_LANES)
    n_slots += IK_LANES * g_array_index (runs, IkRun, i).n;
  return n_slots;
}

/* Short runs pad less and long ones cost less to set up, so try a range of lengths. */
static size_t
choose_length (GArray *runs, const IkDesign *design)
{
  size_t best_length = 16, best_cost = G_MAXSIZE;

  for (size_t longest = 16; longest <= 1024; longest += longest / 4)
    {
      size_t cost = cut_runs (runs, design, longest);

      cost += RUN_OVERHEAD * (size_t) runs->len;
      best_length = cost < best_cost ? longest : best_length;
      best_cost = MIN (cost, best_cost);
    }
  return best_length;
}

IkLanes *
ik_lanes_new (const IkDesign *design)
{
  IkLanes *self = g_new0 (IkLanes, 1);
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (IkRun));
  size_t slot = 0;

  self->n_slots = cut_runs (runs, design, choose_length (runs, design));
  self->n_runs = runs->len;
  self->n_blocks = ik_vector_pad (runs->len) / IK_LANES;
  self->runs = (void *) g_array_free (runs, FALSE);
  self->value_of_slot = g_new (guint32, self->n_slots);
  for (size_t first = 0; first < self->n_runs; first += IK_LANES)
    for (size_t step = 0; step < self->runs[first].n; step++)
      for (size_t i = first; i < first + IK_LANES; i++)
        self->value_of_slot[slot++] =
            i < self->n_runs && step < self->runs[i].n ? self->runs[i].first + step : IK_NO_VALUE;
  return self;
}

void
ik_lanes_free (IkLanes *self)
{
  g_free (self->runs);
  g_free (self->value_of_slot);
  g_free (self);
}
