#pragma once

#include <gio/gio.h>

#include "table/ik-table.h"

/* What a person looks for in a table. */
typedef struct
{
  const char *search; /* part of a cell's text in any letter case, or a number; NULL or "": all */
  const char *sort;   /* a column, or NULL */
  gboolean descending;
} IkRowQuery;

/* The rows that match, in order; ties keep theirs, and missing values come last. */
GArray *ik_table_query (const IkTable *table, const IkRowQuery *query, GCancellable *cancellable);
