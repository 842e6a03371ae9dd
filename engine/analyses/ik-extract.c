/* A table of a result, as data for further analyses. */

#include "config.h"

#include <glib/gi18n.h>

#include "analyses/ik-kind.h"
#include "analyses/ik-repeat.h"

static const IkSetting settings[] = {
  { .name = "parts", .type = IK_SETTING_PATH, .flags = IK_SETTING_HIDDEN },
  { .name = "table", .type = IK_SETTING_TEXT, .flags = IK_SETTING_HIDDEN },
  { NULL },
};

/* Data show every column, under its name. */
static IkTable *
undress (const IkTable *table)
{
  GArray *columns = ik_columns_new ();

  for (size_t i = 0; i < ik_table_get_n_columns (table); i++)
    {
      IkColumn column = ik_column_share (ik_table_get_column (table, i));
      gboolean is_timing = (column.field.flags & IK_COLUMN_TIMING) != 0;

      column.field = (IkField){ column.field.name, NULL, column.field.type, IK_DECIMALS_ALL,
                                column.field.flags & IK_COLUMN_NATURE };
      if (is_timing)
        ik_column_clear (&column);
      else
        ik_columns_add (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

/* Those of the parts that @path leads through, and of all parts below its end. */
static void
quote_warnings (const IkResult *source, const char *const *path, IkResult *result)
{
  for (size_t i = 0; i < source->notes->len; i++)
    if (((IkNote *) source->notes->pdata[i])->warns)
      ik_warn_once (result, ((IkNote *) source->notes->pdata[i])->text);
  if (*path != NULL)
    quote_warnings (ik_result_find_part (source, *path), path + 1, result);
  for (size_t i = 0; *path == NULL && i < source->parts->len; i++)
    quote_warnings (source->parts->pdata[i], path, result);
}

static IkResult *
derive (const IkSettings *values, const IkResult *source, GError **error)
{
  const char *name = ik_settings_get_text (values, "table");
  const IkResult *part = source;
  const IkItem *item;
  IkResult *result;
  IkTable *table;

  for (const char *const *path = ik_settings_get_list (values, "parts");
       *path != NULL && part != NULL; path++)
    part = ik_result_find_part (part, *path);
  item = part != NULL && name != NULL ? ik_result_find_table (part, name) : NULL;
  if (item == NULL)
    {
      ik_fail (error, IK_ERROR_DATA,
               _ ("The result that these data come from no longer has their table. Undo the change "
                  "to it, or take another table."));
      return NULL;
    }
  result = ik_result_new (NULL, item->title);
  result->headline =
      g_strdup_printf (_ ("The table “%s” of “%s”, as data."), item->title, part->title);
  result->methods = g_strdup (source->methods);
  quote_warnings (source, ik_settings_get_list (values, "parts"), result);
  table = undress (item->table);
  ik_result_offer_data (result, table, FALSE);
  ik_result_add (result, (IkItem){ "table", item->title, NULL, IK_ITEM_FILE_ONLY, table });
  return result;
}

const IkKind ik_kind_extract = {
  .name = "result-table",
  .title = N_ ("Table of a result"),
  .settings = settings,
  .derive = derive,
};
