#include "config.h"

#include "analyses/ik-fit-design.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-fit-terms.h"
#include "base/ik-error.h"
#include "base/ik-text.h"
#include "measures/ik-location.h"

/* Nobody types with a median interval under 20 ms, and few with one over 20 s. */
#define SECONDS_BELOW 20.0
#define MICROSECONDS_ABOVE 20000.0
/* Eleven days. Larger values are clock readings, and their squares swamp the Gaussian model. */
#define LONGEST_INTERVAL_MS 1e9
#define FEWEST_ROWS 3

typedef struct
{
  const IkTable *table;
  const IkDesignRequest *request;
  IkResult *result;
  const IkColumn *interval;
  GPtrArray *columns; /* the by columns, and then the writer's if there is one */
  size_t n_by;
  GArray *rows;       /* of guint32: those still in */
  GArray *unusable;   /* those at the chosen locations that are not */
  GPtrArray *factors; /* one per column, over those rows */
  IkFitTerms *terms;
} Selection;

double
ik_unit_to_ms (IkUnit unit, double value)
{
  if (unit != IK_UNIT_S && unit != IK_UNIT_US)
    return value;
  /* Rounded to the nanosecond, so that 0.058 s is exactly 58 ms. */
  return fmax (1, round (value * (unit == IK_UNIT_S ? 1e9 : 1e3))) / 1e6;
}

static gboolean
check_role_is_free (const Selection *self, const IkColumn *column, GError **error)
{
  if (column == self->interval || g_ptr_array_find (self->columns, column, NULL))
    return ik_fail (
        error, IK_ERROR_SETTING,
        _ ("Column “%s” has two roles. Use it as the intervals, the writers, the items, "
           "a condition or a covariate, but only once."),
        column->field.name);
  return TRUE;
}

static gboolean
add_column (Selection *self, const char *name, GError **error)
{
  const IkColumn *column = ik_table_find_column (self->table, name, error);

  if (column == NULL || !check_role_is_free (self, column, error))
    return FALSE;
  g_ptr_array_add (self->columns, (IkColumn *) column);
  return TRUE;
}

static gboolean
ask_for_interval (const IkTable *table, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    g_ptr_array_add (names, (char *) ik_table_get_column (table, i)->field.name);
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  return ik_fail (error, IK_ERROR_ASK_INTERVAL,
                  _ ("It is not clear which column holds the intervals. Choose among %s."), list);
}

static gboolean
find_columns (Selection *self, GError **error)
{
  if (self->request->interval == NULL)
    return ask_for_interval (self->table, error);
  if (self->request->bigrams != IK_BIGRAMS_ANY
      && ik_table_find_numbers (self->table, "correct", NULL) == NULL)
    return ik_fail (error, IK_ERROR_SETTING,
                    _ ("These logs are not aligned with a target, so their bigrams cannot be "
                       "chosen. Give the data a “Text to copy” (--target), or take any bigrams."));
  self->interval = ik_table_find_numbers (self->table, self->request->interval, error);
  if (self->interval == NULL)
    return FALSE;
  for (; self->request->by[self->n_by] != NULL; self->n_by++)
    if (!add_column (self, self->request->by[self->n_by], error))
      return FALSE;
  if ((self->request->writer != NULL && !add_column (self, self->request->writer, error))
      || !ik_fit_terms_find_columns (self->terms, self->table, self->request, error))
    return FALSE;
  /* A position may be both the item and a covariate. */
  for (size_t c = 0; c < self->terms->terms.n_covariates; c++)
    if (!check_role_is_free (self, self->terms->covariates[c], error))
      return FALSE;
  return self->terms->item == NULL || check_role_is_free (self, self->terms->item, error);
}

/* Why a row is left out; the first that applies counts. */
typedef enum
{
  ELSEWHERE,
  REPEATED,
  UNCLEAN,
  MISTYPED,
  EMPTY,
  NOT_POSITIVE,
  UNLABELLED,
  INCOMPLETE,
  UNSHARED,
  KEPT,
} Fate;

static Fate
judge_values (const Selection *self, size_t row)
{
  double interval = ik_column_get_number (self->interval, row);

  if (!(interval > 0))
    return isnan (interval) ? EMPTY : NOT_POSITIVE;
  for (size_t i = 0; i < self->columns->len; i++)
    if (ik_column_is_missing (self->columns->pdata[i], row))
      return UNLABELLED;
  return ik_fit_terms_cover (self->terms, row) ? KEPT : INCOMPLETE;
}

/* A location that was given a name of its own counts as chosen. */
static gboolean
is_elsewhere (const char *name, const char *const *chosen)
{
  if (name != NULL && g_strv_contains (chosen, name))
    return FALSE;
  for (IkLocation location = 0; location < IK_N_LOCATIONS && name != NULL; location++)
    if (g_str_equal (name, ik_location_get_name (location)))
      return TRUE;
  return name == NULL;
}

/* NULL unless it is @wanted, and holds numbers. */
static const IkColumn *
find_criterion (const Selection *self, const char *name, gboolean wanted)
{
  return wanted ? ik_table_find_numbers (self->table, name, NULL) : NULL;
}

static void
choose_rows (Selection *self)
{
  static const char *const reasons[KEPT] = {
    [ELSEWHERE] = N_ ("%s at other text locations"),
    [UNCLEAN] = N_ ("%s with a deletion, click or other interruption"),
    [REPEATED] = N_ ("%s after the first repetition"),
    [MISTYPED] = N_ ("%s that were not a bigram of the target"),
    [UNSHARED] = N_ ("%s that another of the compared fits lacks"),
    [EMPTY] = N_ ("%s with no value"),
    [NOT_POSITIVE] = N_ ("%s of 0 ms or less"),
    [UNLABELLED] = N_ ("%s with no writer or condition"),
    [INCOMPLETE] = N_ ("%s with no item or covariate"),
  };
  const IkDesignRequest *request = self->request;
  const IkColumn *location =
      request->locations != NULL ? ik_table_find_column (self->table, "location", NULL) : NULL;
  const IkColumn *clean = find_criterion (self, "clean", request->clean_only);
  const IkColumn *correct = find_criterion (self, "correct", request->bigrams != IK_BIGRAMS_ANY);
  const IkColumn *repetition =
      find_criterion (self, "repetition", request->bigrams == IK_BIGRAMS_PAPER);
  const IkColumn *shared = find_criterion (self, IK_SHARED_ROW_COLUMN, TRUE);
  g_autoptr (GString) list = g_string_new (NULL);
  size_t counts[KEPT + 1] = { 0 };

  for (guint32 row = 0; row < ik_table_get_n_rows (self->table); row++)
    {
      Fate fate = judge_values (self, row);

      if (location != NULL
          && is_elsewhere (ik_column_get_label (location, row), request->locations))
        fate = ELSEWHERE;
      else if (repetition != NULL && ik_column_get_number (repetition, row) > 1)
        fate = REPEATED;
      else if (clean != NULL && ik_column_get_number (clean, row) == 0)
        fate = UNCLEAN;
      else if (correct != NULL && ik_column_get_number (correct, row) != 1)
        fate = MISTYPED;
      else if (fate == KEPT && shared != NULL && ik_column_get_number (shared, row) == 0)
        fate = UNSHARED;
      counts[fate]++;
      if (fate != ELSEWHERE)
        g_array_append_val (fate == KEPT ? self->rows : self->unusable, row);
    }
  for (Fate fate = 0; fate < KEPT; fate++)
    {
      g_autofree char *count = ik_format_fixed ((double) counts[fate], 0);

      if (counts[fate] > 0)
        g_string_append_printf (g_string_append (list, list->len > 0 ? "; " : ""),
                                _ (reasons[fate]), count);
    }
  if (list->len == 0)
    return;
  ik_result_note (self->result, _ ("Intervals left out: %s."), list->str);
  ik_result_explain (self->result, _ ("These intervals were left out: %s."), list->str);
}

static gboolean
read_intervals (const Selection *self, IkObservation *observations, GError **error)
{
  const char *name = self->interval->field.name;
  size_t n = self->rows->len, n_small = 0, n_large = 0;
  double lowest = INFINITY, highest = 0;

  if (n < FEWEST_ROWS)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Column “%s” has %zu usable intervals, and a fit needs at least %d. They "
                       "must be above 0, and have a writer and condition if those are chosen."),
                    name, n, FEWEST_ROWS);
  for (size_t i = 0; i < n; i++)
    {
      double value = ik_column_get_number (self->interval, g_array_index (self->rows, guint32, i));

      observations[i].interval_ms = ik_unit_to_ms (self->request->unit, value);
      n_large += value > MICROSECONDS_ABOVE;
      n_small += value < SECONDS_BELOW;
      lowest = MIN (lowest, observations[i].interval_ms);
      highest = MAX (highest, observations[i].interval_ms);
    }
  if (self->request->unit == IK_UNIT_ASK && 2 * n_small > n)
    return ik_fail (error, IK_ERROR_ASK_UNIT,
                    _ ("Most values in column “%s” are below %g, which looks like seconds, and the "
                       "models expect milliseconds. Choose their unit."),
                    name, SECONDS_BELOW);
  if (self->request->unit == IK_UNIT_ASK && 2 * n_large > n)
    return ik_fail (error, IK_ERROR_ASK_UNIT,
                    _ ("Most values in column “%s” are above %g, which is very long for "
                       "milliseconds. Choose their unit."),
                    name, MICROSECONDS_ABOVE);
  if (highest > LONGEST_INTERVAL_MS)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Column “%s” holds an interval of %.15g ms, which is more than eleven days. "
                       "Correct it, or choose a column of intervals and not of clock times."),
                    name, highest);
  if (lowest == highest)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Every interval in column “%s” is %g ms, so there is nothing to fit. Choose "
                       "another column."),
                    name, lowest);
  if (self->request->unit == IK_UNIT_S || self->request->unit == IK_UNIT_US)
    ik_result_explain (self->result, "%s",
                       self->request->unit == IK_UNIT_S
                           ? _ ("Intervals were converted from seconds to ms.")
                           : _ ("Intervals were converted from microseconds to ms."));
  return TRUE;
}

static gboolean
make_factors (Selection *self, GError **error)
{
  double n_cells = 1;

  for (size_t i = 0; i < self->columns->len; i++)
    {
      const IkColumn *column = self->columns->pdata[i];
      IkFactor *factor = ik_factor_new (column, self->rows, self->request->letter_case, error);

      if (factor == NULL)
        return FALSE;
      g_ptr_array_add (self->factors, factor);
      n_cells *= i < self->n_by ? factor->levels->len : 1;
      if (n_cells > IK_MOST_CELLS)
        return ik_fail (error, IK_ERROR_LIMIT,
                        _ ("Column “%s” has %u levels, which makes %.0f conditions, and the limit "
                           "is %d. Choose columns with fewer levels."),
                        column->field.name, factor->levels->len, n_cells, IK_MOST_CELLS);
    }
  return TRUE;
}

/* Names the writers, conditions and chosen locations that are left without a single interval. */
static void
warn_of_vanished (const Selection *self, const IkColumn *column, const IkFactor *kept)
{
  g_autoptr (IkFactor) lost = ik_factor_new (column, self->unusable, IK_CASE_DIFFERENT, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  gboolean lists_locations =
      self->request->locations != NULL && g_str_equal (column->field.name, "location")
      && kept->levels->len < g_strv_length ((GStrv) self->request->locations);
  g_autofree char *list = NULL;

  for (size_t i = 0; lists_locations && self->request->locations[i] != NULL; i++)
    if (column->lookup != NULL
        && !g_hash_table_contains (column->lookup, self->request->locations[i]))
      g_ptr_array_add (lost->levels, g_strdup (self->request->locations[i]));
  for (size_t i = 0; i < kept->levels->len; i++)
    g_hash_table_add (seen, g_utf8_casefold (kept->levels->pdata[i], -1));
  for (size_t i = 0; i < lost->levels->len; i++)
    if (g_hash_table_add (seen, g_utf8_casefold (lost->levels->pdata[i], -1)))
      g_ptr_array_add (names, lost->levels->pdata[i]);
  list = ik_text_list ((const char *const *) names->pdata, names->len);
  if (names->len > 0)
    ik_result_warn (self->result,
                    _ ("In column “%s”, no usable interval is left for %s, so the fit is without. "
                       "If there should be some, check the data."),
                    column->field.name, list);
}

static char *
name_combination (const Selection *self, size_t combination)
{
  g_autofree const char **levels = g_new0 (const char *, self->n_by + 1);

  for (size_t i = self->n_by; i-- > 0;)
    {
      const GPtrArray *all = ((IkFactor *) self->factors->pdata[i])->levels;

      levels[i] = all->pdata[combination % all->len];
      combination /= all->len;
    }
  return self->n_by > 0 ? g_strjoinv (":", (GStrv) levels) : g_strdup (_ ("all"));
}

/* Returns the names of the cells that have rows. */
static GStrv
assign_cells (const Selection *self, IkObservation *observations, guint32 *combinations)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) empty = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  guint32 n_rows[IK_MOST_CELLS] = { 0 }, cell_of[IK_MOST_CELLS] = { 0 };
  guint32 n_combinations = 1, n_cells = 0;

  for (size_t i = 0; i < self->n_by; i++)
    {
      const IkFactor *factor = self->factors->pdata[i];

      n_combinations *= factor->levels->len;
      for (size_t row = 0; row < self->rows->len; row++)
        observations[row].cell = observations[row].cell * factor->levels->len + factor->codes[row];
    }
  for (size_t row = 0; row < self->rows->len; row++)
    n_rows[observations[row].cell]++;
  for (size_t combination = 0; combination < n_combinations; combination++)
    {
      g_autofree char *joined = name_combination (self, combination);
      g_autofree char *name = g_hash_table_add (taken, g_strdup (joined))
                                  ? g_strdup (joined)
                                  : g_strdup_printf ("%s (%zu)", joined, combination + 1);

      cell_of[combination] = n_cells;
      combinations[n_cells] = combination;
      n_cells += n_rows[combination] > 0;
      if (n_rows[combination] > 0)
        g_strv_builder_add (names, name);
      else
        g_ptr_array_add (empty, g_steal_pointer (&name));
    }
  for (size_t row = 0; row < self->rows->len; row++)
    observations[row].cell = cell_of[observations[row].cell];

  list = ik_text_list ((const char *const *) empty->pdata, empty->len);
  if (empty->len > 0)
    ik_result_warn (self->result,
                    ngettext ("The cell %s of the design is empty, so only the others were fitted. "
                              "If it should have intervals, check the condition columns.",
                              "The cells %s of the design are empty, so only the others were "
                              "fitted. If they should have intervals, check the condition columns.",
                              empty->len),
                    list);
  return g_strv_builder_end (names);
}

/* Returns the number of writers, or 0 for no writer term. */
static size_t
assign_writers (const Selection *self, IkObservation *observations)
{
  const IkFactor *writers = self->request->writer != NULL ? self->factors->pdata[self->n_by] : NULL;

  if (writers == NULL)
    return 0;
  if (writers->levels->len == 1)
    {
      ik_result_warn (self->result,
                      _ ("There is a single writer, “%s”, so the writer term was left out and the "
                         "results describe that writer alone. Add more writers to generalise."),
                      (const char *) writers->levels->pdata[0]);
      return 0;
    }
  for (size_t row = 0; row < self->rows->len; row++)
    observations[row].writer = writers->codes[row];
  return writers->levels->len;
}

static void
explain_design (const Selection *self, size_t n_writers, size_t n_cells)
{
  g_autofree char *n_rows = ik_format_fixed ((double) self->rows->len, 0);
  g_autofree char *by = ik_text_list (self->request->by, self->n_by);

  if (n_writers > 0)
    ik_result_explain (self->result, _ ("The analysis took %s intervals from %zu writers."), n_rows,
                       n_writers);
  else
    ik_result_explain (self->result, _ ("The analysis took %s intervals, with no writer term."),
                       n_rows);
  if (n_cells > 1)
    ik_result_explain (self->result, _ ("The levels of %s made %zu conditions."), by, n_cells);
}

IkStudy *
ik_study_new (IkTable *table, const IkDesignRequest *request, IkResult *result, GError **error)
{
  g_autoptr (IkStudy) self = g_new0 (IkStudy, 1);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_autoptr (GArray) unusable = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree IkObservation *observations = NULL;
  g_auto (GStrv) cell_names = NULL;
  g_auto (IkFitTerms) terms = { 0 };
  Selection selection = { .table = table,
                          .request = request,
                          .result = result,
                          .columns = columns,
                          .unusable = unusable,
                          .terms = &terms };
  size_t n_writers;

  self->table = ik_table_ref (table);
  self->rows = selection.rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->factors = selection.factors =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ik_factor_free);
  self->factor_names = g_strdupv ((GStrv) request->by);
  self->combinations = g_new0 (guint32, IK_MOST_CELLS);
  if (!find_columns (&selection, error))
    return NULL;
  choose_rows (&selection);
  observations = g_new0 (IkObservation, self->rows->len + 1);
  if (!read_intervals (&selection, observations, error) || !make_factors (&selection, error))
    return NULL;
  cell_names = assign_cells (&selection, observations, self->combinations);
  n_writers = assign_writers (&selection, observations);
  for (size_t i = 0; i < columns->len; i++)
    warn_of_vanished (&selection, columns->pdata[i], self->factors->pdata[i]);
  explain_design (&selection, n_writers, g_strv_length (cell_names));
  if (!ik_fit_terms_read (&terms, table, request, self->rows, result, error))
    return NULL;
  ik_fit_terms_warn_of_aliases (&terms, observations, self->rows->len, result);
  self->design = ik_design_new (observations, self->rows->len, n_writers,
                                (const char *const *) cell_names, &terms.terms);
  return g_steal_pointer (&self);
}

void
ik_study_free (IkStudy *self)
{
  g_clear_pointer (&self->design, ik_design_free);
  ik_table_unref (self->table);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->factors);
  g_strfreev (self->factor_names);
  g_free (self->combinations);
  g_free (self);
}

const char *
ik_study_name_writer (const IkStudy *self, size_t writer)
{
  if (self->design->n_writers == 0)
    return NULL;
  return ((const IkFactor *) self->factors->pdata[self->factors->len - 1])->levels->pdata[writer];
}
