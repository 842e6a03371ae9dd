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
  double number; /* 0 in a text column */
  size_t n_rows;
  Level *spelling; /* the level that it is counted as */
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
      level->number = column->numbers != NULL ? ik_column_get_number (column, row) : 0;
      level->spelling = level;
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

IkFactor *
ik_factor_new (const IkColumn *column, const GArray *rows, IkLetterCase letter_case, GError **error)
{
  g_autoptr (GHashTable) by_text = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func (level_free);
  g_autofree Level **level_of = g_new0 (Level *, rows->len + 1);
  g_autofree Level **by_code =
      g_new0 (Level *, column->codes != NULL ? column->levels->len + 1 : 1);
  IkFactor *self;

  for (size_t i = 0; i < rows->len; i++)
    {
      size_t row = g_array_index (rows, guint32, i);
      Level **known;

      if (ik_column_is_missing (column, row))
        continue;
      known = column->codes != NULL ? &by_code[g_array_index (column->codes, gint32, row)]
                                    : &level_of[i];
      if (*known == NULL)
        *known = find_level (column, row, by_text, levels);
      level_of[i] = *known;
      level_of[i]->n_rows++;
    }
  g_ptr_array_sort (levels, compare_levels);
  if (!merge_spellings (column, levels, letter_case, error))
    return NULL;

  self = g_new (IkFactor, 1);
  self->levels = g_ptr_array_new_with_free_func (g_free);
  self->codes = g_new (gint32, rows->len + 1);
  for (size_t i = 0; i < levels->len; i++)
    {
      Level *level = levels->pdata[i];

      level->code = (gint32) self->levels->len;
      if (level->spelling == level)
        g_ptr_array_add (self->levels, g_strdup (level->text));
    }
  for (size_t i = 0; i < rows->len; i++)
    self->codes[i] = level_of[i] != NULL ? level_of[i]->spelling->code : -1;
  return self;
}

void
ik_factor_free (IkFactor *self)
{
  g_ptr_array_unref (self->levels);
  g_free (self->codes);
  g_free (self);
}
