#pragma once

#include "table/ik-table.h"

/* Computes a column from a formula over @table's columns; docs/preparing.md has the language. An
 * error says at which character the formula went wrong. */
gboolean ik_formula_evaluate (const char *formula, const IkTable *table, IkColumn *result,
                              GError **error);
