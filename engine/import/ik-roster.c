#include "config.h"

#include "import/ik-roster.h"

#include <glib/gi18n.h>

#include "analyses/ik-column-guess.h"
#include "base/ik-error.h"
#include "base/ik-text.h"
#include "prepare/ik-unmatched.h"
#include "table/ik-factor.h"
#include "table/ik-reshape.h"

/* Adds @facts, whose @rows belong to the sessions. Their column @writer, if any, overrules the logs
 * wherever it has a value. */
static IkTable *
add_facts (const IkTable *sessions, const IkTable *facts, const GArray *rows, const char *key,
           const char *writer)
{
  const char *used[] = { key != NULL ? key : writer, writer, NULL };
  g_autoptr (IkTable) joined = ik_table_append_matched (sessions, facts, used, rows);
  const IkColumn *logged = ik_table_find_column (sessions, "writer", NULL);
  const IkColumn *given = writer != NULL ? ik_table_find_column (facts, writer, NULL) : NULL;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  IkColumn writers;

  if (given == NULL)
    return g_steal_pointer (&joined);
  writers = ik_column_make (&logged->field);
  for (size_t i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);
      const char *name = row != IK_NO_ROW ? ik_column_spell (given, row, buffer) : NULL;

      ik_column_append_text (&writers, name != NULL ? name : ik_column_get_text (logged, i));
    }
  return ik_table_with_column (joined, writers);
}

static GRegex *
compile_pattern (const char *pattern, GArray *columns)
{
  g_auto (GStrv) pieces = g_regex_split_simple ("(\\{[^{}]+\\}|\\*)", pattern, 0, 0);
  g_autoptr (GString) expression = g_string_new ("^");

  for (size_t i = 0; pieces[i] != NULL; i++)
    {
      g_autofree char *literal = g_regex_escape_string (pieces[i], -1);

      if (i % 2 == 0 || *pieces[i] == '*')
        {
          g_string_append (expression, i % 2 == 0 ? literal : ".*?");
          continue;
        }
      pieces[i][strlen (pieces[i]) - 1] = '\0';
      ik_columns_add_uniquely (columns, ik_column_make (&(IkField){ pieces[i] + 1 }));
      g_string_append (expression, "(.+?)");
    }
  return g_regex_new (g_string_append (expression, "(?:\\.[^.]+)?$")->str, G_REGEX_CASELESS, 0,
                      NULL);
}

IkTable *
ik_sessions_apply_pattern (const IkTable *sessions, const char *pattern, IkResult *report,
                           GError **error)
{
  const IkColumn *files = ik_table_find_column (sessions, "file", NULL);
  g_autoptr (GArray) columns = ik_columns_new (),
                     rows = ik_rows_new_all (ik_table_get_n_rows (sessions));
  g_autoptr (GRegex) regex = compile_pattern (pattern, columns);
  g_autoptr (GPtrArray) misfits = g_ptr_array_new ();
  g_autoptr (IkTable) facts = NULL;
  g_autofree char *list = NULL;

  if (columns->len == 0 || regex == NULL)
    {
      ik_fail (error, IK_ERROR_SETTING,
               _ ("The pattern “%s” names no column. Write it as in {writer}_{task}_*."), pattern);
      return NULL;
    }
  for (size_t row = 0; row < rows->len; row++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      gboolean fits = g_regex_match (regex, ik_column_get_text (files, row), 0, &match);

      for (guint i = 0; i < columns->len; i++)
        {
          g_autofree char *value = fits ? g_match_info_fetch (match, (int) i + 1) : NULL;

          ik_column_append_text (&g_array_index (columns, IkColumn, i), value);
        }
      if (!fits)
        g_ptr_array_add (misfits, (char *) ik_column_get_text (files, row));
    }
  list = ik_text_list ((const char *const *) misfits->pdata, misfits->len);
  if (misfits->len == rows->len)
    {
      ik_fail (
          error, IK_ERROR_SETTING,
          _ ("The pattern “%s” fits none of %s. Put * where a part of the name does not matter."),
          pattern, list);
      return NULL;
    }
  if (misfits->len > 0)
    ik_result_warn (report, _ ("The pattern “%s” does not fit %s, so its columns are empty there."),
                    pattern, list);
  facts = ik_table_new_from_columns (g_steal_pointer (&columns));
  return add_facts (sessions, facts, rows, NULL,
                    ik_table_find_column (facts, "writer", NULL) != NULL ? "writer" : NULL);
}

static const char *
find_name (const IkTable *table, const char *const *candidates)
{
  for (; *candidates != NULL; candidates++)
    if (ik_table_find_column (table, *candidates, NULL) != NULL)
      return *candidates;
  return NULL;
}

IkTable *
ik_sessions_apply_roster (const IkTable *sessions, const IkTable *roster, IkResult *report,
                          GError **error)
{
  const char *key = find_name (
      roster, (const char *[]){ "file", "filename", "file name", "file_name", "session", NULL });
  const char *writer = ik_guess_person_column (roster);
  const char *theirs[] = { key != NULL ? key : writer, NULL };
  g_autoptr (IkMatch) match = NULL;

  if (theirs[0] == NULL)
    {
      ik_fail (error, IK_ERROR_DATA,
               _ ("The roster needs a column named “file”, “session” or “writer”, to match its "
                  "rows to the logs."));
      return NULL;
    }
  /* File names may be given without their extension, and then they are the sessions' names. */
  for (const char *const *ours = key != NULL ? (const char *[]){ "file", "session", NULL }
                                             : (const char *[]){ "writer", NULL };
       *ours != NULL; ours++)
    {
      g_autoptr (IkMatch) tried =
          ik_match_new (sessions, (const char *[]){ *ours, NULL }, roster, theirs, error);

      if (tried == NULL)
        return NULL;
      if (match != NULL && tried->right_unmatched->len >= match->right_unmatched->len)
        continue;
      g_clear_pointer (&match, ik_match_free);
      match = g_steal_pointer (&tried);
    }
  if (!ik_match_report (match, ik_table_get_n_rows (roster), TRUE, report, error))
    return NULL;
  return add_facts (sessions, roster, match->right_rows, theirs[0],
                    key != NULL && writer != NULL && !ik_text_equal_folded (key, writer) ? writer
                                                                                         : NULL);
}
