#include "config.h"

#include "bayes/ik-nuts.h"

#include <math.h>

#define MAX_DEPTH 10
#define DIVERGENT_ENERGY 1000
/* A tree holds three points, and one tree per depth may be waiting for its sibling. */
#define N_POINTS (3 * (MAX_DEPTH + 3))

/* A point of a trajectory never changes, so trees share points instead of copying them. Offset,
 * momentum and force are whitened, and the offset counts from the trajectory's start. */
typedef struct
{
  double *position, *gradient;
  double *offset, *momentum, *force;
  double log_density, energy;
  int n_holders;
} Point;

/* A stretch of trajectory. Of its ends, ends[1] is the later in time. */
typedef struct
{
  Point *ends[2];
  Point *draw;
  double weight;
} Tree;

struct _IkNuts
{
  const IkTarget *target;
  const IkVector *vector;
  void *workspace;
  const IkMetric *metric;
  IkRandom *random;
  GPtrArray *arena;
  size_t n;

  Point points[N_POINTS];
  Point *spare[N_POINTS];
  size_t n_spare;
  Point *current;

  /* The transition under way. */
  double step_size;
  GCancellable *cancellable;
  IkTransition outcome;
};

static Point *
take_point (IkNuts *self)
{
  g_assert (self->n_spare > 0);
  return self->spare[--self->n_spare];
}

static void
release (IkNuts *self, Point *point)
{
  if (--point->n_holders == 0)
    self->spare[self->n_spare++] = point;
}

static Tree
tree_of (Point *point, double weight)
{
  point->n_holders += 3;
  return (Tree){ { point, point }, point, weight };
}

static void
release_tree (IkNuts *self, const Tree *tree)
{
  release (self, tree->ends[0]);
  release (self, tree->ends[1]);
  release (self, tree->draw);
}

IkNuts *
ik_nuts_new (const IkTarget *target, void *workspace, const IkMetric *metric, IkRandom *random)
{
  IkNuts *self = g_new0 (IkNuts, 1);

  self->target = target;
  self->vector = target->vector;
  self->workspace = workspace;
  self->metric = metric;
  self->random = random;
  self->arena = ik_arena_new ();
  self->n = target->n_coordinates;
  for (size_t i = 0; i < G_N_ELEMENTS (self->points); i++)
    {
      Point *point = &self->points[i];

      point->position = ik_arena_doubles (self->arena, 5 * self->n);
      point->gradient = point->position + self->n;
      point->offset = point->gradient + self->n;
      point->momentum = point->offset + self->n;
      point->force = point->momentum + self->n;
      self->spare[self->n_spare++] = point;
    }
  self->current = take_point (self);
  self->current->n_holders = 1;
  return self;
}

void
ik_nuts_free (IkNuts *self)
{
  g_ptr_array_unref (self->arena);
  g_free (self);
}

static void
evaluate (IkNuts *self, Point *point)
{
  point->log_density =
      self->target->log_density (self->target, self->workspace, point->position, point->gradient);
}

static void
set_energy (IkNuts *self, Point *point)
{
  point->energy =
      0.5 * self->vector->dot (self->n, point->momentum, point->momentum) - point->log_density;
}

gboolean
ik_nuts_start (IkNuts *self)
{
  for (int attempt = 0; attempt < 100; attempt++)
    {
      self->target->start (self->target, self->random, self->current->position);
      evaluate (self, self->current);
      if (isfinite (self->current->log_density
                    + self->vector->sum (self->n, self->current->gradient)))
        return TRUE;
    }
  return FALSE;
}

void
ik_nuts_move_to (IkNuts *self, const double *position)
{
  memcpy (self->current->position, position, self->n * sizeof *position);
  evaluate (self, self->current);
}

static Point *
leapfrog (IkNuts *self, const Point *from, double step)
{
  const IkVector *vector = self->vector;
  Point *to = take_point (self);

  vector->add_scaled (self->n, from->momentum, step / 2, from->force, to->momentum);
  vector->add_scaled (self->n, from->offset, step, to->momentum, to->offset);
  ik_metric_map_step (self->metric, to->offset, to->position);
  vector->add_scaled (self->n, self->current->position, 1, to->position, to->position);
  evaluate (self, to);
  ik_metric_map_gradient (self->metric, to->gradient, to->force);
  vector->add_scaled (self->n, to->momentum, step / 2, to->force, to->momentum);
  set_energy (self, to);
  return to;
}

static gboolean
turns (IkNuts *self, const Point *earlier, const Point *later)
{
  return self->vector->turns (self->n, earlier->offset, later->offset, earlier->momentum,
                              later->momentum);
}

/* Joins @added to the @side end of @tree, taking its draw with the chance given. Returns whether
 * the trajectory may go on. The two shorter checks catch a turn that falls across the join. */
static gboolean
join (IkNuts *self, Tree *tree, const Tree *added, int side, double chance)
{
  const Tree *early = side == 1 ? tree : added;
  const Tree *late = side == 1 ? added : tree;
  gboolean turned = turns (self, early->ends[0], late->ends[1]);
  gboolean moves = chance >= 1 || gsl_rng_uniform (self->random) < chance;

  if (!turned && added->ends[0] != added->ends[1])
    turned =
        turns (self, early->ends[0], late->ends[0]) || turns (self, early->ends[1], late->ends[1]);

  release (self, moves ? tree->draw : added->draw);
  release (self, tree->ends[side]);
  release (self, added->ends[!side]);
  tree->draw = moves ? added->draw : tree->draw;
  tree->ends[side] = added->ends[side];
  tree->weight += added->weight;
  return !turned;
}

static gboolean
grow_leaf (IkNuts *self, const Point *from, int side, Tree *tree)
{
  Point *point = leapfrog (self, from, side == 1 ? self->step_size : -self->step_size);
  double gain = self->current->energy - point->energy;
  gboolean sound = isfinite (gain) && gain > -DIVERGENT_ENERGY;

  /* The cap keeps sums finite on the way in from a distant start; it never binds afterwards. */
  *tree = tree_of (point, sound ? exp (MIN (gain, 600)) : 0);
  self->outcome.n_leapfrogs++;
  self->outcome.acceptance += MIN (tree->weight, 1);
  self->outcome.divergent |= !sound;
  return sound && !g_cancellable_is_cancelled (self->cancellable);
}

/* Builds 2^depth points beyond @from, and returns whether they may be used. Either way the caller
 * holds @tree. */
static gboolean
grow (IkNuts *self, const Point *from, int side, int depth, Tree *tree)
{
  Tree added;

  if (depth == 0)
    return grow_leaf (self, from, side, tree);
  if (!grow (self, from, side, depth - 1, tree))
    return FALSE;
  if (grow (self, tree->ends[side], side, depth - 1, &added))
    return join (self, tree, &added, side, added.weight / (tree->weight + added.weight));
  release_tree (self, &added);
  return FALSE;
}

IkTransition
ik_nuts_transition (IkNuts *self, double step_size, GCancellable *cancellable)
{
  Point *start = self->current;
  Tree tree = tree_of (start, 1);
  gboolean going = TRUE;

  self->step_size = step_size;
  self->cancellable = cancellable;
  self->outcome = (IkTransition){ 0 };
  for (size_t i = 0; i < self->n; i++)
    {
      start->offset[i] = 0;
      start->momentum[i] = ik_random_normal (self->random, 0, 1);
    }
  ik_metric_map_gradient (self->metric, start->gradient, start->force);
  set_energy (self, start);

  for (int depth = 0; going && depth < MAX_DEPTH; depth++)
    {
      int side = gsl_rng_uniform (self->random) < 0.5;
      Tree added;

      going = grow (self, tree.ends[side], side, depth, &added);
      if (going)
        going = join (self, &tree, &added, side, added.weight / tree.weight);
      else
        release_tree (self, &added);
    }

  self->current = tree.draw;
  self->current->n_holders++;
  release (self, start);
  release_tree (self, &tree);
  self->outcome.acceptance /= (double) self->outcome.n_leapfrogs;
  self->outcome.energy = self->current->energy;
  return self->outcome;
}

const double *
ik_nuts_get_position (const IkNuts *self)
{
  return self->current->position;
}

const double *
ik_nuts_get_gradient (const IkNuts *self)
{
  return self->current->gradient;
}
