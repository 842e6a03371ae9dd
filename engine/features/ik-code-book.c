#include "config.h"

#include "features/ik-code-book.h"

#include <glib/gi18n.h>

static gboolean
is_distinctive (const char *name)
{
  return strpbrk (name, "abcdefghijklmnopqrstuvwxyz") != NULL && ik_feature_find (name) != NULL;
}

const IkFeature *
ik_table_find_feature (const IkTable *table, const IkColumn *column)
{
  const IkFeature *feature = ik_feature_find (column->field.name);

  for (size_t i = 0; feature != NULL && i < ik_table_get_n_columns (table); i++)
    if (is_distinctive (ik_table_get_column (table, i)->field.name))
      return feature;
  return NULL;
}

static gboolean
lists_features (const IkColumn *column)
{
  return column->numbers == NULL
         && ik_column_is_among (column,
                                (const char *[]){ "feature", "column", "outcome", "x", "y", NULL });
}

const IkFeature *
ik_column_find_named_feature (const IkColumn *column, size_t row)
{
  const char *name = lists_features (column) ? ik_column_get_text (column, row) : NULL;
  const IkFeature *feature = name != NULL ? ik_feature_find (name) : NULL;

  if (feature == NULL || is_distinctive (name))
    return feature;
  for (size_t i = 0; i < column->levels->len; i++)
    if (is_distinctive (column->levels->pdata[i]))
      return feature;
  return NULL;
}

char *
ik_feature_dup_entry (const IkFeature *self)
{
  g_autofree char *title = ik_feature_dup_title (self);

  return g_strdup_printf (_ ("%s\n%s.\nUnit: %s. Family: %s.\nSource: %s."), title,
                          _ (self->definition), _ (self->unit), _ (self->family), _ (self->source));
}

IkTable *
ik_code_book_new (const GPtrArray *features)
{
  static const IkField fields[] = {
    { "feature", N_ ("Feature") },
    { "plain_name", N_ ("Plain name") },
    { "family", N_ ("Family") },
    { "unit", N_ ("Unit") },
    { "definition", N_ ("Definition"), .flags = IK_COLUMN_FREE_TEXT },
    { "source", N_ ("Source"), .flags = IK_COLUMN_FREE_TEXT },
  };
  IkTable *table = ik_table_new (fields, G_N_ELEMENTS (fields));

  for (size_t i = 0; i < features->len; i++)
    {
      const IkFeature *feature = features->pdata[i];
      g_autofree char *title = ik_feature_dup_title (feature);

      ik_table_push_text (table, feature->name);
      ik_table_push_text (table, title);
      ik_table_push_text (table, _ (feature->family));
      ik_table_push_text (table, _ (feature->unit));
      ik_table_push_text (table, _ (feature->definition));
      ik_table_push_text (table, _ (feature->source));
    }
  return table;
}

static void
add_once (GPtrArray *features, const IkFeature *feature)
{
  if (feature != NULL && !g_ptr_array_find (features, feature, NULL))
    g_ptr_array_add (features, (void *) feature);
}

static void
gather_column (GPtrArray *features, const IkTable *table, const IkColumn *column)
{
  g_autofree guint8 *seen = lists_features (column) ? g_malloc0 (column->levels->len + 1) : NULL;

  add_once (features, ik_table_find_feature (table, column));
  for (size_t row = 0; seen != NULL && row < column->codes->len; row++)
    {
      size_t level = g_array_index (column->codes, gint32, row) + 1;

      if (!seen[level])
        add_once (features, ik_column_find_named_feature (column, row));
      seen[level] = TRUE;
    }
}

static void
gather (GPtrArray *features, const IkResult *result)
{
  for (size_t i = 0; i < result->items->len; i++)
    {
      const IkItem *item = result->items->pdata[i];

      if (item->table == NULL || item->prominence == IK_ITEM_KEPT)
        continue;
      for (size_t j = 0; j < ik_table_get_n_columns (item->table); j++)
        gather_column (features, item->table, ik_table_get_column (item->table, j));
    }
  for (size_t i = 0; i < result->parts->len; i++)
    gather (features, result->parts->pdata[i]);
}

IkTable *
ik_result_dup_code_book (const IkResult *result)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  gather (features, result);
  return features->len > 0 ? ik_code_book_new (features) : NULL;
}
