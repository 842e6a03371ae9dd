#include "config.h"

#include "table/ik-join.h"

#include <glib/gi18n.h>

#include "base/ik-error.h"
#include "base/ik-text.h"
#include "table/ik-factor.h"
#include "table/ik-groups.h"
#include "table/ik-reshape.h"

/* Plain numbers go by their value, however their file spelt them. */
static IkFactor *
make_factor (const IkColumn *column, IkLetterCase letter_case)
{
  g_auto (IkColumn) plain = ik_column_share (column);

  if (ik_column_get_variable_type (column) == IK_VARIABLE_NUMBER)
    ik_column_forget_spellings (&plain);
  return ik_factor_new (&plain, NULL, letter_case, NULL);
}

/* Gives each level the number of its spelling, which both sides share. */
static void
number_rows (const IkColumn *column, const IkFactor *factor, gboolean folded, GHashTable *numbers,
             gint32 *codes)
{
  g_autofree gint32 *number_of = g_new (gint32, factor->levels->len + 1);

  number_of[0] = -1;
  for (size_t level = 0; level < factor->levels->len; level++)
    {
      g_autofree char *composed = ik_text_compose (factor->levels->pdata[level]);
      g_autofree char *key = folded ? g_utf8_casefold (composed, -1) : g_strdup (composed);
      void *number;

      if (!g_hash_table_lookup_extended (numbers, key, NULL, &number))
        {
          number = GINT_TO_POINTER (g_hash_table_size (numbers));
          g_hash_table_insert (numbers, g_steal_pointer (&key), number);
        }
      number_of[level + 1] = GPOINTER_TO_INT (number);
    }
  for (size_t row = 0; row < ik_column_get_n_rows (column); row++)
    codes[row] = number_of[factor->codes[row] + 1];
}

/* The groups run over the right table's rows and then the left's. */
static void
split_by_key (IkGroups *groups, guint8 *lacks_key, const IkColumn *left, const IkColumn *right)
{
  g_autoptr (IkFactor) left_factor = make_factor (left, IK_CASE_DIFFERENT);
  g_autoptr (IkFactor) right_factor = make_factor (right, IK_CASE_DIFFERENT);
  g_autoptr (IkFactor) right_folded = make_factor (right, IK_CASE_SAME);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gint32 *codes = g_new0 (gint32, groups->n_rows + 1);
  gboolean folded = right_folded->levels->len == right_factor->levels->len;

  number_rows (right, right_factor, folded, numbers, codes);
  number_rows (left, left_factor, folded, numbers, codes + ik_column_get_n_rows (right));
  for (size_t row = 0; row < groups->n_rows; row++)
    lacks_key[row] |= codes[row] < 0;
  ik_groups_split_by_codes (groups, codes, g_hash_table_size (numbers));
}

/* Fills in each group's row of the right table. */
static gboolean
index_right (const IkGroups *groups, const guint8 *lacks_key, const IkTable *right,
             const char *const *keys, guint32 *row_of, GError **error)
{
  g_autoptr (GPtrArray) repeated = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint8 *named = g_new0 (guint8, groups->n + 1);
  g_autofree char *list = NULL;

  memset (row_of, 0xff, groups->n * sizeof *row_of);
  for (guint32 row = 0; row < ik_table_get_n_rows (right); row++)
    {
      guint32 group = groups->of_row[row];

      if (row_of[group] != IK_NO_ROW && !named[group])
        {
          g_ptr_array_add (repeated, ik_table_name_row (right, keys, row));
          named[group] = TRUE;
        }
      if (!lacks_key[row])
        row_of[group] = row;
    }
  list = ik_text_list ((const char *const *) repeated->pdata, repeated->len);
  return repeated->len == 0
         || ik_fail (error, IK_ERROR_DATA,
                     ngettext ("The key %s is on more than one row of the table to join. Keep one "
                               "row for each key, or match on more columns.",
                               "The keys %s are on more than one row of the table to join. Keep "
                               "one row for each key, or match on more columns.",
                               repeated->len),
                     list);
}

IkMatch *
ik_match_new (const IkTable *left, const char *const *left_keys, const IkTable *right,
              const char *const *right_keys, GError **error)
{
  size_t n_left = ik_table_get_n_rows (left), n_right = ik_table_get_n_rows (right);
  g_autoptr (IkGroups) groups = ik_groups_new (n_right + n_left);
  g_autofree guint8 *lacks_key = g_new0 (guint8, groups->n_rows + 1), *seen = NULL;
  g_autofree guint32 *row_of = NULL;
  IkMatch *self;

  if (left_keys[0] == NULL
      || g_strv_length ((GStrv) left_keys) != g_strv_length ((GStrv) right_keys))
    {
      ik_fail (error, IK_ERROR_SETTING,
               _ ("Choose as many key columns in one table as in the other, and at least one."));
      return NULL;
    }
  for (size_t i = 0; left_keys[i] != NULL; i++)
    {
      const IkColumn *ours = ik_table_find_column (left, left_keys[i], error);
      const IkColumn *theirs =
          ours != NULL ? ik_table_find_column (right, right_keys[i], error) : NULL;

      if (theirs == NULL)
        return NULL;
      split_by_key (groups, lacks_key, ours, theirs);
    }
  row_of = g_new (guint32, groups->n + 1);
  if (!index_right (groups, lacks_key, right, right_keys, row_of, error))
    return NULL;

  self = g_new (IkMatch, 1);
  *self =
      (IkMatch){ g_array_set_size (ik_rows_new (n_left), n_left),
                 g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) };
  seen = g_new0 (guint8, groups->n + 1);
  for (size_t row = 0; row < n_left; row++)
    {
      guint32 group = groups->of_row[n_right + row];

      g_array_index (self->right_rows, guint32, row) = row_of[group];
      if (row_of[group] == IK_NO_ROW && !seen[group])
        g_ptr_array_add (self->left_unmatched, ik_table_name_row (left, left_keys, row));
      seen[group] = TRUE;
    }
  for (size_t row = 0; row < n_right; row++)
    if (!seen[groups->of_row[row]] || lacks_key[row])
      g_ptr_array_add (self->right_unmatched, ik_table_name_row (right, right_keys, row));
  return self;
}

void
ik_match_free (IkMatch *self)
{
  g_array_unref (self->right_rows);
  g_ptr_array_unref (self->left_unmatched);
  g_ptr_array_unref (self->right_unmatched);
  g_free (self);
}

IkTable *
ik_table_append_matched (const IkTable *left, const IkTable *right, const char *const *right_keys,
                         const GArray *right_rows)
{
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (left); i++)
    ik_columns_add (columns, ik_column_share (ik_table_get_column (left, i)));
  for (size_t i = 0; i < ik_table_get_n_columns (right); i++)
    if (!ik_column_is_among (ik_table_get_column (right, i), right_keys))
      ik_columns_add_uniquely (columns,
                               ik_column_take (ik_table_get_column (right, i), right_rows));
  return ik_table_new_from_columns (columns);
}
