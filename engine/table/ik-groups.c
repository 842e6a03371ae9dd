#include "config.h"

#include "table/ik-groups.h"

#include <math.h>

#include "stats/ik-order.h"
#include "table/ik-factor.h"
#include "table/ik-reshape.h"

IkGroups *
ik_groups_new (size_t n_rows)
{
  IkGroups self = { n_rows, n_rows > 0, g_new0 (guint32, n_rows + 1) };

  return g_memdup2 (&self, sizeof self);
}

void
ik_groups_free (IkGroups *self)
{
  g_free (self->of_row);
  g_free (self);
}

static size_t
combine (const IkGroups *self, const gint32 *codes, size_t n_codes, size_t row)
{
  return self->of_row[row] * (n_codes + 1) + (codes[row] >= 0 ? (size_t) codes[row] : n_codes);
}

/* For when the possible combinations far outnumber the rows. */
static void
split_by_sorting (IkGroups *self, const gint32 *codes, size_t n_codes)
{
  g_autofree double *keys = g_new (double, self->n_rows + 1);

  for (size_t row = 0; row < self->n_rows; row++)
    keys[row] = (double) combine (self, codes, n_codes, row);
  ik_sort (keys, self->n_rows);
  self->n = 0;
  for (size_t i = 0; i < self->n_rows; i++)
    if (self->n == 0 || keys[i] != keys[self->n - 1])
      keys[self->n++] = keys[i];
  for (size_t row = 0; row < self->n_rows; row++)
    self->of_row[row] =
        ik_count_below (keys, self->n, (double) combine (self, codes, n_codes, row));
}

void
ik_groups_split_by_codes (IkGroups *self, const gint32 *codes, size_t n_codes)
{
  size_t n_keys = self->n * (n_codes + 1);
  g_autofree guint32 *ranks = NULL;

  if (n_keys > 8 * self->n_rows + 1024)
    {
      split_by_sorting (self, codes, n_codes);
      return;
    }
  ranks = g_new0 (guint32, n_keys + 1);
  for (size_t row = 0; row < self->n_rows; row++)
    ranks[combine (self, codes, n_codes, row)] = 1;
  self->n = 0;
  for (size_t key = 0; key < n_keys; key++)
    ranks[key] = ranks[key] != 0 ? self->n++ : 0;
  for (size_t row = 0; row < self->n_rows; row++)
    self->of_row[row] = ranks[combine (self, codes, n_codes, row)];
}

void
ik_groups_split (IkGroups *self, const IkColumn *column)
{
  g_autoptr (IkFactor) factor = ik_factor_new (column, NULL, IK_CASE_DIFFERENT, NULL);

  ik_groups_split_by_codes (self, factor->codes, factor->levels->len);
}

IkGroups *
ik_groups_new_by (const IkTable *table, const char *const *names, GError **error)
{
  g_autoptr (IkGroups) self = ik_groups_new (ik_table_get_n_rows (table));

  for (; *names != NULL; names++)
    {
      const IkColumn *column = ik_table_find_column (table, *names, error);

      if (column == NULL)
        return NULL;
      ik_groups_split (self, column);
    }
  return g_steal_pointer (&self);
}

GArray *
ik_groups_list_firsts (const IkGroups *self)
{
  GArray *firsts = g_array_set_size (ik_rows_new (self->n), self->n);

  for (size_t row = self->n_rows; row-- > 0;)
    g_array_index (firsts, guint32, self->of_row[row]) = row;
  return firsts;
}

char *
ik_table_name_row (const IkTable *table, const char *const *names, size_t row)
{
  GString *name = g_string_new (NULL);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (size_t i = 0; names[i] != NULL; i++)
    {
      const char *value =
          ik_column_spell (ik_table_find_column (table, names[i], NULL), row, buffer);

      g_string_append_printf (name, "%s%s", i > 0 ? ":" : "", value != NULL ? value : "NA");
    }
  return g_string_free (name, FALSE);
}

IkGroupedValues
ik_groups_gather (const IkGroups *self, const IkColumn *column)
{
  const double *numbers = (const void *) column->numbers->data;
  size_t *starts = g_new0 (size_t, self->n + 2);
  double *values = g_new (double, self->n_rows + 1);

  /* A counting sort, counted one place further on so that filling leaves each start in place. */
  for (size_t row = 0; row < self->n_rows; row++)
    starts[self->of_row[row] + 2] += !isnan (numbers[row]);
  for (size_t g = 0; g < self->n; g++)
    starts[g + 2] += starts[g + 1];
  for (size_t row = 0; row < self->n_rows; row++)
    if (!isnan (numbers[row]))
      values[starts[self->of_row[row] + 1]++] = numbers[row];
  return (IkGroupedValues){ values, starts };
}

void
ik_grouped_values_clear (IkGroupedValues *self)
{
  g_free (self->values);
  g_free (self->starts);
}
