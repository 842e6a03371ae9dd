#include "config.h"

#include "differences/ik-group-design.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "table/ik-groups.h"

/* Rows in sets, such as writers or pairs, and how those lie across the two sides. */
typedef struct
{
  IkGroups *groups;
  guint32 (*counts)[2];
  size_t n_both, n_only[2];
  gboolean repeats; /* some set has several rows on one side */
} Sets;

typedef struct
{
  IkGroupDesign *design;
  const IkGroupRequest *request;
  IkResult *result;
  Sets writers, pairs; /* without groups if there are none */
} Planning;

static void
sets_clear (Sets *self)
{
  g_clear_pointer (&self->groups, ik_groups_free);
  g_clear_pointer (&self->counts, g_free);
}

static void
planning_clear (Planning *self)
{
  g_clear_pointer (&self->design, ik_group_design_free);
  sets_clear (&self->writers);
  sets_clear (&self->pairs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Planning, planning_clear)

static void
count_sets (Sets *self, const gint8 *sides)
{
  g_free (self->counts);
  *self = (Sets){ self->groups, g_malloc0_n (self->groups->n + 1, sizeof *self->counts) };
  for (size_t row = 0; row < self->groups->n_rows; row++)
    if (sides[row] >= 0)
      self->repeats |= ++self->counts[self->groups->of_row[row]][sides[row]] > 1;
  for (size_t set = 0; set < self->groups->n; set++)
    {
      self->n_both += self->counts[set][0] > 0 && self->counts[set][1] > 0;
      for (size_t side = 0; side < 2; side++)
        self->n_only[side] += self->counts[set][side] > 0 && self->counts[set][1 - side] == 0;
    }
}

/* Leaves out the rows that have no value in the column. */
static gboolean
split_sets (const Planning *self, Sets *sets, const char *name, GError **error)
{
  const IkColumn *column = ik_table_find_column (self->request->table, name, error);
  g_autoptr (IkFactor) factor =
      column != NULL ? ik_factor_new (column, NULL, self->request->letter_case, error) : NULL;
  size_t n_lost = 0;

  if (factor == NULL)
    return FALSE;
  if (sets->groups == NULL)
    sets->groups = ik_groups_new (self->design->n_rows);
  ik_groups_split_by_codes (sets->groups, factor->codes, factor->levels->len);
  for (size_t row = 0; row < self->design->n_rows; row++)
    if (factor->codes[row] < 0 && self->design->sides[row] >= 0)
      {
        self->design->sides[row] = -1;
        n_lost++;
      }
  if (n_lost > 0)
    ik_result_warn (self->result,
                    ngettext ("%zu row has no “%s”, and is left out.",
                              "%zu rows have no “%s”, and are left out.", n_lost),
                    n_lost, column->field.name);
  return TRUE;
}

/* A pair lies within one writer, unless the pairs match different writers with each other. */
static gboolean
nest_pairs (Planning *self)
{
  Sets nested = { ik_groups_new (self->design->n_rows) };
  gboolean nests;

  ik_groups_split_by_codes (nested.groups, (const gint32 *) self->writers.groups->of_row,
                            self->writers.groups->n);
  ik_groups_split_by_codes (nested.groups, (const gint32 *) self->pairs.groups->of_row,
                            self->pairs.groups->n);
  count_sets (&nested, self->design->sides);
  nests = nested.n_both > 0;
  sets_clear (nests ? &self->pairs : &nested);
  if (nests)
    self->pairs = nested;
  return nests;
}

/* NULL stands for sets of one row. */
static void
assign (IkGroupDesign *self, IkTestUnit unit, const IkGroups *cells, const IkGroups *units)
{
  self->unit = unit;
  self->n_cells = cells != NULL ? cells->n : self->n_rows;
  self->n_units = units != NULL ? units->n : self->n_rows;
  for (guint32 row = 0; row < self->n_rows; row++)
    {
      self->cell_of_row[row] = cells != NULL ? cells->of_row[row] : row;
      self->unit_of_row[row] = units != NULL ? units->of_row[row] : row;
      self->unit_of_cell[self->cell_of_row[row]] = self->unit_of_row[row];
    }
}

/* The design belongs in the methods as much as on the page. Takes @sentence. */
static void
state (const Planning *self, char *sentence)
{
  ik_result_note (self->result, "%s", sentence);
  ik_result_explain (self->result, "%s", sentence);
  g_free (sentence);
}

static void
plan_pairs (Planning *self, gboolean within_writers)
{
  const Sets *pairs = &self->pairs;
  g_autofree char *names =
      ik_text_list (self->request->pair, g_strv_length ((GStrv) self->request->pair));
  g_autofree gboolean *is_paired = g_new0 (gboolean, self->design->n_rows);
  size_t n_writers = 0, n_unmatched = 0;
  gboolean averages;

  for (size_t row = 0; row < self->design->n_rows; row++)
    {
      const guint32 *counts = pairs->counts[pairs->groups->of_row[row]];

      if (counts[0] == 0 || counts[1] == 0)
        n_unmatched += self->design->sides[row] >= 0;
      else if (within_writers && !is_paired[self->writers.groups->of_row[row]])
        n_writers += is_paired[self->writers.groups->of_row[row]] = TRUE;
    }
  averages = within_writers && self->request->unit == IK_UNIT_WRITER && n_writers > 1;
  self->design->paired = TRUE;
  self->design->has_repeats = !averages && n_writers > 1 && n_writers < pairs->n_both;
  assign (self->design, averages ? IK_UNIT_WRITER : IK_UNIT_PAIR, pairs->groups,
          averages ? self->writers.groups : pairs->groups);
  state (self, g_strdup_printf (ngettext ("The design is paired, with %zu pair of rows by %s.",
                                          "The design is paired, with %zu pairs of rows by %s.",
                                          pairs->n_both),
                                pairs->n_both, names));
  if (pairs->repeats)
    state (self, g_strdup (_ ("Several rows on one side of a pair are averaged.")));
  if (averages && n_writers < pairs->n_both)
    state (self, g_strdup_printf (_ ("The pairs of each of the %zu writers (“%s”) are averaged, "
                                     "as they are not independent."),
                                  n_writers, self->request->writer));
  if (n_writers == 1)
    state (self, g_strdup (_ ("All pairs are one writer’s, so the tests speak only of them.")));
  if (n_unmatched > 0)
    ik_result_warn (self->result,
                    ngettext ("%zu row has no partner in the other condition, and is left out of "
                              "the paired tests.",
                              "%zu rows have no partner in the other condition, and are left out "
                              "of the paired tests.",
                              n_unmatched),
                    n_unmatched);
}

static void
set_aside_shared_writers (const Planning *self)
{
  const Sets *writers = &self->writers;

  for (size_t row = 0; row < self->design->n_rows; row++)
    if (writers->counts[writers->groups->of_row[row]][0] > 0
        && writers->counts[writers->groups->of_row[row]][1] > 0)
      self->design->sides[row] = -1;
  ik_result_warn (self->result,
                  ngettext ("Only %zu writer is in both conditions, and is left out.",
                            "Only %zu writers are in both conditions, and are left out.",
                            writers->n_both),
                  writers->n_both);
}

/* The design with the smaller standard error wins. A writer's two means are taken to correlate at
 * 0.5, which favours pairing: the variances are then as 1 / both to 1 / first + 1 / second. */
static gboolean
is_better_paired (const Sets *writers)
{
  size_t first = writers->n_only[0], second = writers->n_only[1];

  if (writers->n_both < 2)
    return writers->n_both == 1 && MIN (first, second) < 2;
  return first * second <= writers->n_both * (first + second);
}

static void
plan_writers (const Planning *self)
{
  const Sets *writers = &self->writers;
  const IkGroupRequest *request = self->request;
  size_t n_unmatched = writers->n_only[0] + writers->n_only[1];

  assign (self->design, IK_UNIT_WRITER, writers->groups, writers->groups);
  self->design->paired = is_better_paired (writers);
  state (
      self,
      self->design->paired
          ? g_strdup_printf (
              ngettext ("The design is paired: %zu writer (“%s”) is in both conditions.",
                        "The design is paired: %zu writers (“%s”) are in both conditions.",
                        writers->n_both),
              writers->n_both, request->writer)
          : g_strdup_printf (
              ngettext ("The design is unpaired: %zu writer (“%s”) is in “%s” and %zu in “%s”.",
                        "The design is unpaired: %zu writers (“%s”) are in “%s” and %zu in “%s”.",
                        writers->n_only[0]),
              writers->n_only[0], request->writer, request->levels[0], writers->n_only[1],
              request->levels[1]));
  if (writers->repeats)
    state (self, g_strdup (_ ("A writer’s rows in one condition are averaged, as they are not "
                              "independent.")));
  if (self->design->paired && n_unmatched > 0)
    ik_result_warn (
        self->result,
        ngettext ("%zu writer is in only one condition, and is left out of the paired tests.",
                  "%zu writers are in only one condition, and are left out of the paired tests.",
                  n_unmatched),
        n_unmatched);
  if (!self->design->paired && writers->n_both > 0)
    set_aside_shared_writers (self);
}

static void
plan_rows (const Planning *self, gboolean of_one_writer)
{
  size_t n[2] = { 0, 0 };

  assign (self->design, IK_UNIT_ROW, NULL, NULL);
  self->design->has_repeats = !of_one_writer && self->writers.repeats;
  for (size_t row = 0; row < self->design->n_rows; row++)
    if (self->design->sides[row] >= 0)
      n[self->design->sides[row]]++;
  if (self->request->levels[1] == NULL)
    return;
  state (self, g_strdup_printf (_ ("The design is unpaired, with the rows taken as independent: "
                                   "%zu in “%s” and %zu in “%s”."),
                                n[0], self->request->levels[0], n[1], self->request->levels[1]));
  if (of_one_writer)
    state (self, g_strdup (_ ("All rows are one writer’s, so the tests speak only of them.")));
}

static gboolean
find_pairs (Planning *self, GError **error)
{
  g_autofree char *names =
      ik_text_list (self->request->pair, g_strv_length ((GStrv) self->request->pair));

  for (const char *const *name = self->request->pair; *name != NULL; name++)
    if (!split_sets (self, &self->pairs, *name, error))
      return FALSE;
  if (self->pairs.groups == NULL)
    return TRUE;
  count_sets (&self->pairs, self->design->sides);
  if (self->pairs.n_both == 0)
    ik_result_warn (self->result,
                    _ ("No row has a partner in the other condition with the same %s, so those "
                       "pairs are not used."),
                    names);
  return TRUE;
}

IkGroupDesign *
ik_group_design_new (const IkGroupRequest *request, IkResult *result, GError **error)
{
  size_t n_rows = ik_table_get_n_rows (request->table), n_writers = 0;
  g_auto (Planning) self = { g_new0 (IkGroupDesign, 1), request, result };
  gboolean can_group = request->unit != IK_UNIT_ROW && request->levels[1] != NULL;

  *self.design = (IkGroupDesign){ .n_rows = n_rows,
                                  .sides = g_memdup2 (request->sides, n_rows),
                                  .cell_of_row = g_new0 (guint32, n_rows),
                                  .unit_of_cell = g_new0 (guint32, n_rows),
                                  .unit_of_row = g_new0 (guint32, n_rows) };
  if ((request->writer != NULL && !split_sets (&self, &self.writers, request->writer, error))
      || (can_group && !find_pairs (&self, error)))
    return NULL;
  if (request->writer != NULL)
    {
      count_sets (&self.writers, self.design->sides);
      n_writers = self.writers.n_both + self.writers.n_only[0] + self.writers.n_only[1];
    }
  if (self.pairs.n_both > 0)
    plan_pairs (&self, n_writers > 0 && nest_pairs (&self));
  /* Where every pair is to count, writers can stand for pairs only if each is one. */
  else if (can_group && n_writers > 1 && (request->unit == IK_UNIT_WRITER || !self.writers.repeats))
    plan_writers (&self);
  else
    plan_rows (&self, n_writers == 1);
  return g_steal_pointer (&self.design);
}

void
ik_group_design_free (IkGroupDesign *self)
{
  g_free (self->sides);
  g_free (self->cell_of_row);
  g_free (self->unit_of_cell);
  g_free (self->unit_of_row);
  g_free (self);
}

gint8 *
ik_group_design_list_tested_sides (const IkGroupDesign *self)
{
  g_autofree guint8 *seen = g_new0 (guint8, self->n_cells + 1); /* a bit for each side */
  gint8 *sides = g_memdup2 (self->sides, self->n_rows);

  for (size_t row = 0; row < self->n_rows; row++)
    if (sides[row] >= 0)
      seen[self->cell_of_row[row]] |= 1U << sides[row];
  for (size_t row = 0; self->paired && row < self->n_rows; row++)
    if (seen[self->cell_of_row[row]] != 3)
      sides[row] = -1;
  return sides;
}

/* The long sum gives equal values their own mean exactly, so that ties stay ties. */
typedef struct
{
  long double sum[2];
  size_t n[2];
} Means;

static void
add_to_mean (Means *self, size_t side, double value)
{
  self->sum[side] += value;
  self->n[side]++;
}

static double
get_mean (const Means *self, size_t side)
{
  return (double) (self->sum[side] / (long double) self->n[side]);
}

IkObservations
ik_group_design_gather (const IkGroupDesign *self, const double *values)
{
  g_autofree Means *cells = g_new0 (Means, self->n_cells + 1),
                   *units = g_new0 (Means, self->n_units + 1);
  IkObservations samples = { { g_new (double, self->n_units + 1),
                               g_new (double, self->n_units + 1) } };

  for (size_t row = 0; row < self->n_rows; row++)
    if (self->sides[row] >= 0 && isfinite (values[row]))
      add_to_mean (&cells[self->cell_of_row[row]], (size_t) self->sides[row], values[row]);
  for (size_t side = 0; side < 2; side++)
    {
      for (size_t cell = 0; cell < self->n_cells; cell++)
        if (cells[cell].n[side] > 0 && (!self->paired || cells[cell].n[1 - side] > 0))
          add_to_mean (&units[self->unit_of_cell[cell]], side, get_mean (&cells[cell], side));
      for (size_t unit = 0; unit < self->n_units; unit++)
        if (units[unit].n[side] > 0)
          samples.values[side][samples.n[side]++] = get_mean (&units[unit], side);
    }
  return samples;
}

void
ik_observations_clear (IkObservations *self)
{
  g_free (self->values[0]);
  g_free (self->values[1]);
}
