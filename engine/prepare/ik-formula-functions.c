#include "config.h"

#include "prepare/ik-formula-functions.h"

#include <math.h>

#include "stats/ik-descriptives.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

#define NUMBERS(column) ((double *) (void *) (column).numbers->data)

IkColumn
ik_column_make_filled (double value, size_t n_rows)
{
  IkColumn column = ik_column_make (&(IkField){ "", NULL, IK_COLUMN_NUMBER, IK_DECIMALS_ALL });

  g_array_set_size (column.numbers, n_rows);
  for (size_t row = 0; row < n_rows; row++)
    NUMBERS (column)[row] = value;
  return column;
}

/* The log of 0 and a division by 0 have no value, rather than an infinite one. */
static IkColumn
apply_to_rows (const IkFunction *self, const IkColumn *arguments, size_t n_arguments)
{
  IkColumn result = ik_column_make_filled (NAN, arguments[0].numbers->len);

  for (size_t row = 0; row < result.numbers->len; row++)
    {
      double x = NUMBERS (arguments[0])[row];
      double value =
          n_arguments == 1 ? self->of_one (x) : self->of_two (x, NUMBERS (arguments[1])[row]);

      NUMBERS (result)[row] = isfinite (value) ? value : NAN;
    }
  return result;
}

#define OF_TWO(name, expression)                                                                   \
  static double name (double x, double y)                                                          \
  {                                                                                                \
    return isnan (x) || isnan (y) ? NAN : (double) (expression);                                   \
  }

OF_TWO (add, x + y)
OF_TWO (subtract, x - y)
OF_TWO (multiply, x *y)
OF_TWO (divide, x / y)
OF_TWO (power, pow (x, y))
OF_TWO (smaller, fmin (x, y))
OF_TWO (larger, fmax (x, y))
OF_TWO (round_to, round (x *pow (10, y)) / pow (10, y))
OF_TWO (equal, x == y)
OF_TWO (unequal, x != y)
OF_TWO (below, x < y)
OF_TWO (at_most, x <= y)
OF_TWO (above, x > y)
OF_TWO (at_least, x >= y)

static double
negate (double x)
{
  return -x;
}

static double
deny (double x)
{
  return equal (x, 0);
}

static double
both (double x, double y)
{
  return x == 0 || y == 0 ? 0 : unequal (x, 0) * unequal (y, 0);
}

static double
either (double x, double y)
{
  return deny (both (deny (x), deny (y)));
}

/* The two columns as one, so that equal texts have equal codes. */
static IkColumn
unite (const IkColumn *pair)
{
  size_t n_rows = ik_column_get_n_rows (pair);

  return ik_columns_concatenate ((const IkColumn *[]){ pair, pair + 1 },
                                 (size_t[]){ n_rows, n_rows }, 2);
}

static IkColumn
apply_equality (const IkFunction *self, const IkColumn *arguments, size_t n_arguments)
{
  size_t n_rows = ik_column_get_n_rows (arguments);
  g_auto (IkColumn) united = { 0 };
  IkColumn result;

  if (arguments[0].numbers != NULL && arguments[1].numbers != NULL)
    return apply_to_rows (self, arguments, n_arguments);
  united = unite (arguments);
  result = ik_column_make_filled (NAN, n_rows);
  /* They unite as numbers only if one is blank. */
  for (size_t row = 0; row < n_rows && united.codes != NULL; row++)
    {
      gint32 first = g_array_index (united.codes, gint32, row),
             second = g_array_index (united.codes, gint32, n_rows + row);

      if (first >= 0 && second >= 0)
        NUMBERS (result)[row] = self->of_two (first, second);
    }
  return result;
}

static IkColumn
apply_if (const IkFunction *self, const IkColumn *arguments, size_t n_arguments)
{
  size_t n_rows = ik_column_get_n_rows (arguments);
  g_auto (IkColumn) united = unite (arguments + 1);
  g_autoptr (GArray) rows = ik_rows_new_all (n_rows);

  for (size_t row = 0; row < n_rows; row++)
    if (isnan (NUMBERS (arguments[0])[row]))
      g_array_index (rows, guint32, row) = IK_NO_ROW;
    else if (NUMBERS (arguments[0])[row] == 0)
      g_array_index (rows, guint32, row) += n_rows;
  return ik_column_take (&united, rows);
}

static IkColumn
apply_missing (const IkFunction *self, const IkColumn *arguments, size_t n_arguments)
{
  IkColumn result = ik_column_make_filled (0, ik_column_get_n_rows (arguments));

  for (size_t row = 0; row < result.numbers->len; row++)
    NUMBERS (result)[row] = ik_column_is_missing (arguments, row);
  return result;
}

/* Arguments after the first make the groups. */
static IkColumn
apply_in_groups (const IkFunction *self, const IkColumn *arguments, size_t n_arguments)
{
  g_autoptr (IkGroups) groups = ik_groups_new (arguments[0].numbers->len);
  g_auto (IkGroupedValues) grouped = { 0 };
  g_autofree IkMomentSummary *moments = NULL;
  IkColumn result = ik_column_make_filled (NAN, groups->n_rows);
  gboolean standardises = g_str_equal (self->name, "z"), wants_sd = g_str_equal (self->name, "sd");

  for (size_t i = 1; i < n_arguments; i++)
    ik_groups_split (groups, &arguments[i]);
  grouped = ik_groups_gather (groups, arguments);
  moments = g_new0 (IkMomentSummary, groups->n + 1);
  for (size_t g = 0; g < groups->n; g++)
    moments[g] = ik_moments_of (grouped.values + grouped.starts[g],
                                grouped.starts[g + 1] - grouped.starts[g]);
  for (size_t row = 0; row < groups->n_rows; row++)
    {
      const IkMomentSummary *own = &moments[groups->of_row[row]];

      if (!standardises)
        NUMBERS (result)[row] = wants_sd ? own->sd : own->mean;
      else if (own->sd > 0)
        NUMBERS (result)[row] = (NUMBERS (arguments[0])[row] - own->mean) / own->sd;
    }
  return result;
}

static const IkFunction functions[] = {
  { "+", 2, 2, 2, apply_to_rows, NULL, add },
  { "-", 1, 2, 2, apply_to_rows, negate, subtract },
  { "*", 2, 2, 2, apply_to_rows, NULL, multiply },
  { "/", 2, 2, 2, apply_to_rows, NULL, divide },
  { "^", 2, 2, 2, apply_to_rows, NULL, power },
  { "=", 2, 2, 0, apply_equality, NULL, equal },
  { "!=", 2, 2, 0, apply_equality, NULL, unequal },
  { "<", 2, 2, 2, apply_to_rows, NULL, below },
  { "<=", 2, 2, 2, apply_to_rows, NULL, at_most },
  { ">", 2, 2, 2, apply_to_rows, NULL, above },
  { ">=", 2, 2, 2, apply_to_rows, NULL, at_least },
  { "and", 2, 2, 2, apply_to_rows, NULL, both },
  { "or", 2, 2, 2, apply_to_rows, NULL, either },
  { "not", 1, 1, 1, apply_to_rows, deny },
  { "log", 1, 1, 1, apply_to_rows, log },
  { "ln", 1, 1, 1, apply_to_rows, log },
  { "log10", 1, 1, 1, apply_to_rows, log10 },
  { "log2", 1, 1, 1, apply_to_rows, log2 },
  { "exp", 1, 1, 1, apply_to_rows, exp },
  { "sqrt", 1, 1, 1, apply_to_rows, sqrt },
  { "abs", 1, 1, 1, apply_to_rows, fabs },
  { "floor", 1, 1, 1, apply_to_rows, floor },
  { "round", 1, 2, 2, apply_to_rows, round, round_to },
  { "min", 2, 2, 2, apply_to_rows, NULL, smaller },
  { "max", 2, 2, 2, apply_to_rows, NULL, larger },
  { "if", 3, 3, 1, apply_if },
  { "missing", 1, 1, 0, apply_missing },
  { "z", 1, 9, 1, apply_in_groups },
  { "mean", 1, 9, 1, apply_in_groups },
  { "sd", 1, 9, 1, apply_in_groups },
};

const IkFunction *
ik_function_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_ascii_strcasecmp (functions[i].name, name) == 0)
      return &functions[i];
  return NULL;
}
