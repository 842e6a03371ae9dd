#include "config.h"

#include "project/ik-sharing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-column-guess.h"
#include "features/ik-feature-sharing.h"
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

static gboolean
is_named_in (const IkSettings *settings, const IkColumn *column)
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

      if (node->source != 0 && is_named_in (node->settings, column))
        return TRUE;
      for (size_t j = 0; j < node->steps->len; j++)
        if (is_named_in (((IkStep *) node->steps->pdata[j])->settings, column))
          return TRUE;
    }
  return FALSE;
}

/* Drops the columns of @names, and the logs' header fields but for those that the project uses. */
static IkTable *
drop_columns (const IkProject *project, const IkTable *table, const char *const *names)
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

/* Starts a result that has, of all that was said about @data, only @methods and that it had
 * warnings. */
static IkResult *
start_clean_result (const char *title, const IkDataset *data, const char *methods)
{
  IkResult *result = ik_result_new (NULL, title);

  result->headline = g_strdup (_ ("These data come from a copy for sharing."));
  result->methods = g_strdup (methods);
  if (data->warnings[0] != NULL)
    ik_result_warn (result, _ ("The original data had warnings, which are left out here as they "
                               "can name files or people."));
  return result;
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

static IkTable *
hide (const IkProject *project, gboolean keeps_names, guint id, const IkTable *table)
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

static IkResult *
clean_source (const IkProject *project, const IkNode *node, const IkResult *original)
{
  IkResult *result = start_clean_result (node->title, original->dataset, original->methods);
  g_autoptr (IkTable) kept =
      drop_columns (project, original->dataset->table, (const char *[]){ NULL });
  g_autoptr (IkTable) data = hide (project, TRUE, node->id, kept);

  for (size_t i = 0; i < original->items->len; i++)
    {
      const IkItem *item = original->items->pdata[i];
      g_autoptr (IkTable) sessions =
          item->table != NULL
                  && g_strv_contains ((const char *[]){ "sessions", "copies", "components", NULL },
                                      item->name)
              ? drop_columns (project, item->table, (const char *[]){ "file", "folder", NULL })
              : NULL;

      if (sessions != NULL
          || (item->table != NULL
              && g_strv_contains ((const char *[]){ "intervals", "table", NULL }, item->name)))
        ik_result_add (result, (IkItem){ item->name, item->title, item->caption, item->prominence,
                                         sessions != NULL ? hide (project, TRUE, node->id, sessions)
                                                          : ik_table_ref (data) });
    }
  ik_result_offer_data (result, data, original->dataset->from_logs);
  return result;
}

/* Whether @settings quote a value of @column, alone, as a condition's part or in a formula. */
static gboolean
quotes_level (const IkSettings *settings, const IkColumn *column)
{
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    for (const char *const *value = ik_settings_get_list (settings, setting->name);
         *value != NULL && column->lookup != NULL
         && (setting->type == IK_SETTING_LEVELS || setting->type == IK_SETTING_RECODING
             || setting->type == IK_SETTING_TEXT);
         value++)
      {
        g_auto (GStrv) pieces =
            g_strsplit_set (*value, setting->flags & IK_SETTING_CODE ? "\"'" : ":", -1);

        if (g_hash_table_contains (column->lookup, *value))
          return TRUE;
        for (char **piece = pieces; *piece != NULL; piece++)
          if (g_hash_table_contains (column->lookup, *piece))
            return TRUE;
      }
  return FALSE;
}

/* Whether @step goes by the values of @column of @source, and not only by which of them are equal.
 * Earlier steps may have given the column another name, and then only the values give it away. */
static gboolean
reads_values (const IkStep *step, const IkTable *source, const IkColumn *column)
{
  const char *subject = ik_settings_find (step->settings, "column") != NULL
                            ? ik_settings_get_text (step->settings, "column")
                            : NULL;
  gboolean quotes = step->kind == ik_step_kind_find ("correct");

  for (const IkSetting *setting = step->kind->settings; setting->name != NULL; setting++)
    quotes |= setting->type == IK_SETTING_LEVELS || setting->type == IK_SETTING_RECODING
              || setting->type == IK_SETTING_DATA || setting->flags & IK_SETTING_CODE;
  return quotes
         && (is_named_in (step->settings, column)
             || ((subject == NULL || ik_table_find_column (source, subject, NULL) == NULL)
                 && quotes_level (step->settings, column)));
}

/* Steps that stay would no longer match the values that are hidden, and would give them away. */
static gboolean
check_kept_steps (const IkProject *project, const IkTable *source, GError **error)
{
  for (size_t c = 0; c < ik_table_get_n_columns (source); c++)
    {
      const IkColumn *column = ik_table_get_column (source, c);

      if (!holds_text (project, column))
        continue;
      for (size_t i = 0; i < project->nodes->len; i++)
        {
          const IkNode *node = project->nodes->pdata[i];

          for (size_t j = 0; j < node->steps->len; j++)
            if (reads_values (node->steps->pdata[j], source, column))
              return ik_fail (error, IK_ERROR_DATA,
                              _ ("In “%s”, step %zu uses the values of “%s”, which the copy must "
                                 "hide. Choose Replace Names, which applies the steps first."),
                              node->title, j + 1, column->field.name);
        }
    }
  return TRUE;
}

/* Pivoting can turn names and text into the names of columns, which analyses go by. */
static gboolean
check_column_names (const IkDocument *self, const IkNode *node, GError **error)
{
  Veil veil = { ik_document_get_project (self) };

  for (size_t i = 0; i < node->steps->len; i++)
    {
      const IkStep *step = node->steps->pdata[i];
      const char *name = step->kind == ik_step_kind_find ("pivot-wide")
                             ? ik_settings_get_text (step->settings, "names")
                             : NULL;
      const IkColumn *original =
          name != NULL ? ik_table_find_column (
              ik_document_get_result (self, node->id, IK_STAGE_OWN)->dataset->table, name, NULL)
                       : NULL;
      g_auto (IkColumn) namesake = ik_column_make (&(IkField){ name != NULL ? name : "" });

      if (name != NULL && is_hidden (&veil, original != NULL ? original : &namesake))
        return ik_fail (error, IK_ERROR_DATA,
                        _ ("In “%s”, step %zu makes columns that are named after “%s”, and those "
                           "names cannot be replaced. Delete that step first."),
                        node->title, i + 1, name);
    }
  return TRUE;
}

/* Only its kind, if its settings could quote a value or a title. */
static char *
describe_safely (const IkStep *step)
{
  for (const IkSetting *setting = step->kind->settings; setting->name != NULL; setting++)
    if (setting->type == IK_SETTING_TEXT || setting->type == IK_SETTING_LEVELS
        || setting->type == IK_SETTING_RECODING || setting->type == IK_SETTING_DATA
        || (setting->type == IK_SETTING_NUMBER
            && ik_settings_find (step->settings, "test") != NULL))
      return g_strdup (_ (step->kind->title));
  return ik_step_describe (step, NULL);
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

/* Steps can move hidden values into a new column, whose name no longer gives them away. */
static IkTable *
mark_heirs (const IkDocument *self, const IkTable *source, const IkTable *prepared)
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

/* The prepared data as a source of their own, with their ledger. */
static IkResult *
bake (const IkDocument *self, const IkNode *node, const char *title)
{
  const IkResult *prepared = ik_document_get_result (self, node->id, IK_STAGE_PREPARED);
  IkResult *result = start_clean_result (
      title, prepared->dataset, ik_document_get_result (self, node->id, IK_STAGE_OWN)->methods);
  g_autoptr (IkTable) marked =
      mark_heirs (self, ik_document_get_result (self, node->id, IK_STAGE_OWN)->dataset->table,
                  prepared->dataset->table);
  g_autoptr (IkTable) kept =
      drop_columns (ik_document_get_project (self), marked, (const char *[]){ NULL });
  IkTable *table = hide (ik_document_get_project (self), FALSE, node->id, kept);
  const IkItem *ledger = node->steps->len > 0 ? ik_result_find_table (prepared, "ledger") : NULL;

  if (ledger != NULL)
    {
      IkColumn titles =
          ik_column_make (&ik_table_find_column (ledger->table, "description", NULL)->field);

      for (size_t i = 0; i < node->steps->len; i++)
        {
          g_autofree char *deed = describe_safely (node->steps->pdata[i]);

          ik_column_append_text (&titles, deed);
        }
      ik_result_add (result, (IkItem){ "earlier-ledger", ledger->title, ledger->caption,
                                       .table = ik_table_with_column (ledger->table, titles) });
      ik_result_explain (result, _ ("The data were then prepared as their exclusion ledger says."));
    }
  ik_result_offer_data (result, table, prepared->dataset->from_logs);
  ik_result_add (result, (IkItem){ "table", _ ("Table"), NULL, IK_ITEM_FILE_ONLY, table });
  return result;
}

/* Rosters and the like, which live on in the data that they were joined to. */
static gboolean
serves_only_steps (const IkProject *project, guint id)
{
  gboolean is_read = FALSE;

  for (size_t i = 0; i < project->nodes->len; i++)
    {
      const IkNode *node = project->nodes->pdata[i];

      if (node->source == id && !ik_node_is_data (node))
        return FALSE;
      for (size_t j = 0; j < node->steps->len; j++)
        is_read |= ik_step_get_other (node->steps->pdata[j]) == id;
    }
  return is_read;
}

/* Writers get numbers of their own in each data set, and could no longer be paired. */
static gboolean
compares_other_data (const IkProject *project, const IkNode *node)
{
  for (size_t i = 0; i < ik_node_count_fits (node); i++)
    if (ik_project_find_fit (project, node, i) != NULL
        && ik_project_find_fit (project, node, i)->source != node->source)
      return TRUE;
  return FALSE;
}

static void
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

static IkProject *
clean_project (const IkProject *original, gboolean replaces_names)
{
  IkProject *project = ik_project_copy (original);
  guint n_sources = 0, n_analyses = 0;

  for (size_t i = 0; i < original->nodes->len && replaces_names; i++)
    {
      const IkNode *node = original->nodes->pdata[i];

      if (ik_node_is_data (node) ? node->source != 0 || serves_only_steps (original, node->id)
                                 : compares_other_data (original, node))
        ik_project_remove (project, node->id);
    }
  for (size_t i = 0; i < project->nodes->len; i++)
    {
      IkNode *node = project->nodes->pdata[i];
      g_autofree char *title =
          node->source == 0 ? g_strdup_printf (_ ("Data %u"), ++n_sources)
                            : g_strdup_printf ("%u. %s", ++n_analyses, _ (node->kind->title));

      for (const IkSetting *setting = node->kind->settings; setting->name != NULL; setting++)
        if (setting->type == IK_SETTING_FILES || setting->type == IK_SETTING_FILE
            || (replaces_names && setting->type == IK_SETTING_LEVELS)
            || (node->source == 0 && !node->kind->is_simulation
                && setting->type != IK_SETTING_CHOICE && setting->type != IK_SETTING_INTEGER
                && !(setting->flags & IK_SETTING_OF_RULES)))
          ik_settings_reset (node->settings, setting->name);
      if (!replaces_names)
        continue;
      g_ptr_array_set_size (node->steps, 0);
      set_text (&node->title, title);
      set_text (&node->notes, "");
    }
  return project;
}

static IkDocument *
copy_for_sharing (const IkDocument *self, gboolean replaces_names, IkProgress *progress,
                  GError **error)
{
  g_autoptr (IkDocument) original = ik_document_copy (self);
  g_autoptr (IkDocument) copy =
      ik_document_new (clean_project (ik_document_get_project (self), replaces_names));
  const GPtrArray *nodes = ik_document_get_project (copy)->nodes;

  for (size_t i = 0; i < nodes->len; i++)
    {
      const IkNode *node = nodes->pdata[i];
      const IkResult *own = ik_document_get_result (original, node->id, IK_STAGE_OWN);
      g_autoptr (IkResult) clean = NULL;

      if (node->source != 0 || own == NULL)
        continue;
      if (node->kind->is_simulation
          && ik_project_find (ik_document_get_project (self), node->id)->steps->len == 0)
        {
          ik_document_restore (copy, node->id, IK_STAGE_OWN, (IkResult *) own, TRUE);
          continue;
        }
      if (replaces_names
          && !(
              ik_document_update (original, node->id, progress, error)
              && check_column_names (
                  original, ik_project_find (ik_document_get_project (original), node->id), error)))
        return NULL;
      if (!replaces_names
          && !check_kept_steps (ik_document_get_project (self), own->dataset->table, error))
        return NULL;
      clean = replaces_names
                  ? bake (original, ik_project_find (ik_document_get_project (original), node->id),
                          node->title)
                  : clean_source (ik_document_get_project (self), node, own);
      ik_document_restore (copy, node->id, IK_STAGE_OWN, clean, TRUE);
    }
  for (size_t i = 0; i < nodes->len; i++)
    {
      guint id = ((IkNode *) nodes->pdata[i])->id;

      if (ik_document_get_result (self, id, IK_STAGE_PREPARED) != NULL
          && !ik_document_update (copy, id, progress, error))
        return NULL;
    }
  return g_steal_pointer (&copy);
}

IkDocument *
ik_document_copy_for_sharing (const IkDocument *self, gboolean replaces_names, IkProgress *progress,
                              GError **error)
{
  g_autoptr (IkDocument) detached = ik_document_detach_features (self, progress, error);

  return detached != NULL ? copy_for_sharing (detached, replaces_names, progress, error) : NULL;
}
