/* Which columns of a copy for sharing hold text or names, and what stands in for those. */

#include "config.h"

#include <math.h>

#include "analyses/ik-column-guess.h"
#include "project/ik-sharing-private.h"
#include "table/ik-factor.h"
#include "table/ik-numerals.h"
#include "table/ik-reshape.h"

static gboolean
mentions (const char *code, const IkColumn *column)
{
  g_autofree char *name = g_regex_escape_string (column->field.name, -1);
  g_autofree char *mention = g_strdup_printf ("(?<!\\w)%s(?!\\w)", name);

  return g_regex_match_simple (mention, code, G_REGEX_CASELESS, 0);
}

gboolean
ik_settings_name_column (const IkSettings *settings, const IkColumn *column)
{
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    {
      const char *const *values = ik_settings_get_list (settings, setting->name);

      if (setting->flags & IK_SETTING_CODE
              ? values[0] != NULL && mentions (values[0], column)
              : (setting->type == IK_SETTING_COLUMN || setting->type == IK_SETTING_COLUMNS)
                    && ik_column_is_among (column, values))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_used (const IkProject *project, const IkColumn *column)
{
  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *node = project->nodes->pdata[i];

      if (node->source != 0 && ik_settings_name_column (node->settings, column))
        return TRUE;
      for (size_t j = 0; j < node->steps->len; j++)
        if (ik_settings_name_column (((IkStep *) node->steps->pdata[j])->settings, column))
          return TRUE;
    }
  return FALSE;
}

IkTable *
ik_table_drop_private (const IkProject *project, const IkTable *table, const char *const *names)
{
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      const IkColumn *column = ik_table_get_column (table, i);

      if (!ik_column_is_among (column, names)
          && (!(column->field.flags & IK_COLUMN_PERSONAL) || is_used (project, column)))
        ik_columns_add (columns, ik_column_share (column));
    }
  return ik_table_new_from_columns (columns);
}

/* Whether an analysis or step names @column in its setting @role. */
static gboolean
has_role (const IkProject *project, const IkColumn *column, const char *role)
{
  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *node = project->nodes->pdata[i];

      for (size_t j = 0; j <= node->steps->len; j++)
        {
          const IkSettings *settings =
              j == 0 ? node->settings : ((IkStep *) node->steps->pdata[j - 1])->settings;

          if (ik_settings_find (settings, role) != NULL
              && ik_column_is_among (column, ik_settings_get_list (settings, role)))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_identifying (const IkProject *project, const IkColumn *column)
{
  return column->field.flags & IK_COLUMN_IDENTIFIER || ik_column_could_name_people (column)
         || has_role (project, column, "writer");
}

/* Items may be the pairs of letters that were typed. */
static gboolean
holds_text (const IkProject *project, const IkColumn *column)
{
  return ik_column_could_hold_text (column)
         || (column->numbers == NULL && has_role (project, column, "item"));
}

/* How the columns of one data set are hidden. */
typedef struct
{
  const IkProject *project;
  gboolean keeps_names;
  guint id; /* in every number, as those of two data sets do not match */
  IkLetterCase letter_case;
  GHashTable *names; /* those that have been hidden, folded, to their numbers */
} Veil;

static gboolean
is_hidden (const Veil *veil, const IkColumn *column)
{
  return holds_text (veil->project, column)
         || (!veil->keeps_names && is_identifying (veil->project, column));
}

/* Remakes a column from the levels that it uses, numbered if @hides. Numbering keeps their order,
 * so a fit gives the draws that it gave before. */
static IkColumn
remake (const Veil *veil, const IkColumn *old, gboolean hides)
{
  g_autoptr (IkFactor) factor = ik_factor_new (
      old, NULL,
      hides && !has_role (veil->project, old, "item") ? veil->letter_case : IK_CASE_DIFFERENT,
      NULL);
  IkColumn column = ik_column_make (
      &(IkField){ old->field.name, old->field.title,
                  .flags = IK_COLUMN_ORDERED | (hides ? IK_COLUMN_IDENTIFIER : 0) });
  gboolean are_names = hides && !holds_text (veil->project, old);
  g_autofree gint32 *code_of = g_new (gint32, factor->levels->len + 1);

  code_of[0] = -1;
  for (guint level = 0; level < factor->levels->len; level++)
    {
      const char *text = factor->levels->pdata[level];
      g_autofree char *folded = g_utf8_casefold (text, -1);
      g_autofree char *number = g_strdup_printf ("%s-%u-%0*u", old->field.name, veil->id,
                                                 (int) log10 (factor->levels->len) + 1, level + 1);
      const char *known = g_hash_table_lookup (veil->names, folded);

      code_of[level + 1] = ik_column_add_level (&column, hides           ? number
                                                         : known != NULL ? known
                                                                         : text);
      /* A number that names a writer is no reason to hide that number elsewhere. */
      if (are_names && known == NULL && strspn (text, "0123456789") < strlen (text))
        g_hash_table_insert (veil->names, g_steal_pointer (&folded), g_steal_pointer (&number));
    }
  for (size_t row = 0; row < ik_column_get_n_rows (old); row++)
    g_array_append_val (column.codes, code_of[factor->codes[row] + 1]);
  return column;
}

/* Names that an analysis takes as one must get one number. */
static IkLetterCase
find_letter_case (const IkProject *project)
{
  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkSettings *settings = ((IkNode *) project->nodes->pdata[i])->settings;

      if (ik_settings_find (settings, "letter-case") != NULL
          && ik_settings_get_choice (settings, "letter-case") == IK_CASE_SAME)
        return IK_CASE_SAME;
    }
  return IK_CASE_DIFFERENT;
}

IkTable *
ik_table_hide (const IkProject *project, gboolean keeps_names, guint id, const IkTable *table)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Veil veil = { project, keeps_names, id,
                keeps_names ? IK_CASE_DIFFERENT : find_letter_case (project), names };
  GArray *columns = g_array_set_size (ik_columns_new (), ik_table_get_n_columns (table));

  /* First the hidden columns, and then the others, in which their names may recur. */
  for (int hides = TRUE; hides >= FALSE; hides--)
    for (size_t i = 0; i < columns->len; i++)
      {
        const IkColumn *old = ik_table_get_column (table, i);
        IkColumn *column = &g_array_index (columns, IkColumn, i);

        if (is_hidden (&veil, old) != hides)
          continue;
        *column = hides || (!keeps_names && old->numbers == NULL) ? remake (&veil, old, hides)
                                                                  : ik_column_share (old);
        if (!keeps_names && column->numbers != NULL)
          ik_column_forget_spellings (column);
      }
  return ik_table_new_from_columns (columns);
}

static gboolean
shares_a_word (const IkColumn *column, const IkColumn *other)
{
  for (size_t i = 0; column->numbers == NULL && other->numbers == NULL && i < column->levels->len;
       i++)
    if (g_hash_table_contains (other->lookup, column->levels->pdata[i])
        && !ik_is_numeral (column->levels->pdata[i]))
      return TRUE;
  return FALSE;
}

IkTable *
ik_table_mark_heirs (const IkDocument *self, const IkTable *source, const IkTable *prepared)
{
  const IkProject *project = ik_document_get_project (self);
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (prepared); i++)
    {
      IkColumn column = ik_column_share (ik_table_get_column (prepared, i));
      size_t n_nodes =
          ik_table_find_column (source, column.field.name, NULL) == NULL ? project->nodes->len : 0;

      for (size_t n = 0; n < n_nodes; n++)
        {
          const IkResult *read = ik_document_get_result (
              self, ((IkNode *) project->nodes->pdata[n])->id, IK_STAGE_OWN);

          for (size_t j = 0; read != NULL && read->dataset != NULL
                             && j < ik_table_get_n_columns (read->dataset->table);
               j++)
            if (shares_a_word (&column, ik_table_get_column (read->dataset->table, j))
                && is_hidden (&(Veil){ project }, ik_table_get_column (read->dataset->table, j)))
              column.field.flags |= IK_COLUMN_IDENTIFIER;
        }
      ik_columns_add (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

gboolean
ik_column_is_hidden (const IkProject *project, gboolean keeps_names, const IkColumn *column)
{
  return is_hidden (&(Veil){ project, keeps_names }, column);
}
