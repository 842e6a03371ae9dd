#pragma once

#include "table/ik-table.h"

/* An operator or function of formulas, on whole columns. Truth is 1, falsehood 0, and a missing
 * operand gives a missing result unless logic settles it. */
typedef struct _IkFunction IkFunction;

struct _IkFunction
{
  const char *name;
  size_t fewest, most; /* arguments */
  size_t n_numeric;    /* how many of the first must be numbers */
  IkColumn (*apply) (const IkFunction *self, const IkColumn *arguments, size_t n_arguments);
  double (*of_one) (double x);
  double (*of_two) (double x, double y);
};

/* In any letter case. NULL if there is none. */
const IkFunction *ik_function_find (const char *name);

IkColumn ik_column_make_filled (double value, size_t n_rows);
