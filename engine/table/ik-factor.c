#include "config.h"

#include "table/ik-factor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-error.h"
#include "base/ik-text.h"

typedef struct _Level Level;

struct _Level
{
  char *text;
  double number; /* what it sorts by, before its text */
  size_t n_rows;
  Level *spelling; /* the level that it is counted as */
  gint32 place;    /* among the levels as they were found */
  gint32 code;
};

static void
level_free (void *data)
{
  g_free (((Level *) data)->text);
  g_free (data);
}

static int
compare_levels (const void *a, const void *b)
{
  const Level *first = *(Level *const *) a, *second = *(Level *const *) b;

  if (first->number != second->number)
    return first->number < second->number ? -1 : 1;
  return strcmp (first->text, second->text);
}

gboolean
ik_column_is_missing (const IkColumn *self, size_t row)
{
  return self->numbers != NULL ? isnan (ik_column_get_number (self, row))
                               : ik_column_get_text (self, row) == NULL;
}

static Level *
find_level (const IkColumn *column, size_t row, GHashTable *by_text, GPtrArray *levels)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = column->codes != NULL
                         ? ik_column_get_text (column, row)
                         : ik_number_spell (ik_column_get_number (column, row), buffer);
  Level *level = g_hash_table_lookup (by_text, text);

  if (level == NULL)
    {
      level = g_new0 (Level, 1);
      level->text = g_strdup (text);
      if (column->numbers != NULL)
        level->number = ik_column_get_number (column, row);
      else if (column->field.flags & IK_COLUMN_ORDERED)
        level->number = g_array_index (column->codes, gint32, row);
      else if (column->field.flags & IK_COLUMN_IDENTIFIER)
        level->number =
            text[strspn (text, "0123456789")] == '\0' ? g_ascii_strtod (text, NULL) : INFINITY;
      level->spelling = level;
      level->place = (gint32) levels->len;
      g_hash_table_insert (by_text, level->text, level);
      g_ptr_array_add (levels, level);
    }
  return level;
}

/* Spellings that look alike are always one level. */
static gboolean
merge_spellings (const IkColumn *column, GPtrArray *levels, IkLetterCase letter_case,
                 GError **error)
{
  g_autoptr (GHashTable) commonest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree Level ***slots = g_new0 (Level **, levels->len + 1);

  for (size_t i = 0; i < levels->len; i++)
    {
      Level *level = levels->pdata[i];
      g_autofree char *composed = ik_text_compose (level->text);
      g_autofree char *key =
          letter_case == IK_CASE_DIFFERENT ? g_strdup (composed) : g_utf8_casefold (composed, -1);
      Level *first = g_hash_table_lookup (commonest, key);
      g_autofree char *first_composed = first != NULL ? ik_text_compose (first->text) : NULL;

      if (first == NULL)
        g_hash_table_insert (commonest, g_steal_pointer (&key), first = level);
      else if (letter_case == IK_CASE_ASK && !g_str_equal (composed, first_composed))
        return ik_fail (error, IK_ERROR_ASK_LETTER_CASE,
                        _ ("Column “%s” holds both “%s” and “%s”. Choose whether names that differ "
                           "only in letter case are the same."),
                        column->field.name, first->text, level->text);
      if (level->n_rows > first->spelling->n_rows)
        first->spelling = level;
      slots[i] = &first->spelling;
    }
  for (size_t i = 0; i < levels->len; i++)
    ((Level *) levels->pdata[i])->spelling = *slots[i];
  return TRUE;
}

/* GLib's own hashes of doubles and of 64 bits each ignore half of the value. */
static guint
hash_bits (const void *number)
{
  guint64 bits;

  memcpy (&bits, number, sizeof bits);
  return (guint) (bits * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) >> 32);
}

/* Writes each row's place in @levels, or -1. */
static void
collect_levels (const IkColumn *column, const GArray *rows, size_t n, GPtrArray *levels,
                gint32 *places)
{
  g_autoptr (GHashTable) by_text = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) by_number = g_hash_table_new (hash_bits, g_double_equal);
  g_autofree Level **by_code =
      g_new0 (Level *, column->codes != NULL ? column->levels->len + 1 : 1);

  for (size_t i = 0; i < n; i++)
    {
      size_t row = rows != NULL ? g_array_index (rows, guint32, i) : i;
      gint32 code = column->codes != NULL ? g_array_index (column->codes, gint32, row) : 0;
      double *number =
          column->numbers != NULL ? &g_array_index (column->numbers, double, row) : NULL;
      Level *level;

      places[i] = -1;
      if (code < 0 || (column->numbers != NULL && isnan (*number)))
        continue;
      level = column->codes != NULL ? by_code[code] : g_hash_table_lookup (by_number, number);
      if (level == NULL)
        {
          level = by_code[code] = find_level (column, row, by_text, levels);
          if (column->codes == NULL)
            g_hash_table_insert (by_number, number, level);
        }
      level->n_rows++;
      places[i] = level->place;
    }
}

IkFactor *
ik_factor_new (const IkColumn *column, const GArray *rows, IkLetterCase letter_case, GError **error)
{
  size_t n = rows != NULL ? rows->len : ik_column_get_n_rows (column);
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func (level_free);
  g_autoptr (IkFactor) self = g_new (IkFactor, 1);
  g_autofree gint32 *code_at = NULL;

  *self = (IkFactor){ g_ptr_array_new_with_free_func (g_free), g_new0 (gint32, n + 1) };
  collect_levels (column, rows, n, levels, self->codes);
  g_ptr_array_sort (levels, compare_levels);
  if (column->numbers == NULL && !merge_spellings (column, levels, letter_case, error))
    return NULL;

  for (size_t i = 0; i < levels->len; i++)
    {
      Level *level = levels->pdata[i];

      level->code = (gint32) self->levels->len;
      if (level->spelling == level)
        g_ptr_array_add (self->levels, g_steal_pointer (&level->text));
    }
  code_at = g_new (gint32, levels->len + 1);
  code_at[0] = -1;
  for (size_t i = 0; i < levels->len; i++)
    code_at[((Level *) levels->pdata[i])->place + 1] = ((Level *) levels->pdata[i])->spelling->code;
  for (size_t i = 0; i < n; i++)
    self->codes[i] = code_at[self->codes[i] + 1];
  return g_steal_pointer (&self);
}

/* One row for each code is enough to tell which levels are alike. */
size_t
ik_column_count_levels (const IkColumn *self)
{
  g_autoptr (GArray) rows =
      self->codes != NULL ? g_array_new (FALSE, FALSE, sizeof (guint32)) : NULL;
  g_autofree guint8 *seen = self->codes != NULL ? g_new0 (guint8, self->levels->len + 1) : NULL;
  g_autoptr (IkFactor) factor = NULL;

  for (guint32 row = 0; self->codes != NULL && row < self->codes->len; row++)
    if (!seen[g_array_index (self->codes, gint32, row) + 1])
      {
        seen[g_array_index (self->codes, gint32, row) + 1] = TRUE;
        g_array_append_val (rows, row);
      }
  factor = ik_factor_new (self, rows, IK_CASE_DIFFERENT, NULL);
  return factor->levels->len;
}

void
ik_factor_free (IkFactor *self)
{
  g_ptr_array_unref (self->levels);
  g_free (self->codes);
  g_free (self);
}
