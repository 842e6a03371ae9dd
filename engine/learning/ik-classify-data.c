#include "config.h"

#include "learning/ik-classify-data.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analyses/ik-feature-roles.h"
#include "base/ik-text.h"
#include "learning/ik-new-rows.h"
#include "table/ik-reshape.h"

typedef struct
{
  IkClassifyData *data;
  const IkSettings *values;
  IkResult *result;
} Reading;

static gboolean
check_request (const IkSettings *values, const IkDataset *data, GError **error)
{
  guint n_features = g_strv_length ((GStrv) ik_settings_get_list (values, "features"));

  if (!ik_roles_check (values, "label", data, error))
    return FALSE;
  if (ik_settings_get_text (values, "label") == NULL)
    return ik_fail (error, IK_ERROR_SETTING, _ ("Choose the label: the column of classes."));
  return n_features <= IK_MOST_FEATURES
         || ik_fail (error, IK_ERROR_LIMIT, _ ("There are %u features, and the limit is %d."),
                     n_features, IK_MOST_FEATURES);
}

static gboolean
find_columns (const Reading *self, GError **error)
{
  IkClassifyData *data = self->data;
  const char *label = ik_settings_get_text (self->values, "label");
  const char *writer = ik_settings_get_text (self->values, "writer");
  const char *const *names = ik_settings_get_list (self->values, "features");

  data->label = ik_table_find_column (data->table, label, error);
  if (data->label == NULL)
    return FALSE;
  data->writer = writer != NULL ? ik_table_find_column (data->table, writer, error) : NULL;
  if (writer != NULL && data->writer == NULL)
    return FALSE;
  for (; *names != NULL; names++)
    {
      const IkColumn *column = ik_table_find_column (data->table, *names, error);

      if (column != NULL
          && (ik_roles_include (self->values, column)
              || g_ptr_array_find (data->features, column, NULL)))
        continue;
      if (column == NULL || !ik_check_feature (column, error))
        return FALSE;
      g_ptr_array_add (data->features, (IkColumn *) column);
    }
  return data->features->len > 0
         || ik_fail (error, IK_ERROR_SETTING,
                     _ ("There are no features. Choose columns of numbers other than the label."));
}

static gboolean
choose_rows (const Reading *self, GError **error)
{
  IkClassifyData *data = self->data;
  size_t n_empty = 0, n_nameless = 0, n_unlabelled = 0;
  g_autofree char *unlabelled = NULL;

  for (guint32 row = 0; row < ik_table_get_n_rows (data->table); row++)
    if (ik_column_is_missing (data->label, row))
      n_unlabelled++;
    else if (!ik_row_has_features (data->features, row))
      n_empty++;
    else if (data->is_grouped && ik_column_is_missing (data->writer, row))
      n_nameless++;
    else
      g_array_append_val (data->rows, row);
  if (data->rows->len > IK_MOST_EXAMPLES)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("There are %u labelled rows, and the limit is %d. Summarise or filter them "
                       "first."),
                    data->rows->len, IK_MOST_EXAMPLES);
  if (data->rows->len == 0 && n_nameless > 0)
    return ik_fail (error, IK_ERROR_DATA, _ ("Column “%s” names no writer of a labelled row."),
                    data->writer->field.name);
  if (data->rows->len == 0)
    return ik_fail (error, IK_ERROR_DATA, _ ("No row has both a “%s” and a value for a feature."),
                    data->label->field.name);
  unlabelled = ik_format_fixed ((double) n_unlabelled, 0);
  if (n_unlabelled > 0)
    ik_result_note (self->result,
                    ngettext ("%s row has no “%s”, and was left out of training and testing.",
                              "%s rows have no “%s”, and were left out of training and testing.",
                              n_unlabelled),
                    unlabelled, data->label->field.name);
  if (n_empty > 0)
    ik_result_note (self->result,
                    ngettext ("%zu labelled row has no value for any feature, and was left out.",
                              "%zu labelled rows have no value for any feature, and were left out.",
                              n_empty),
                    n_empty);
  if (n_nameless > 0)
    ik_result_warn (self->result,
                    ngettext ("%zu labelled row has no writer, and was left out.",
                              "%zu labelled rows have no writer, and were left out.", n_nameless),
                    n_nameless);
  return TRUE;
}

/* Codes the classes and groups of the rows that are chosen by now. */
static gboolean
code_rows (const Reading *self, GError **error)
{
  IkClassifyData *data = self->data;
  IkExamples *examples = &data->examples;
  IkLetterCase letter_case = ik_settings_get_choice (self->values, "letter-case");
  g_autoptr (IkFactor) writers = NULL;

  g_clear_pointer (&data->classes, ik_factor_free);
  data->classes = ik_factor_new (data->label, data->rows, letter_case, error);
  if (data->classes == NULL)
    return FALSE;
  if (data->classes->levels->len > IK_MOST_CLASSES)
    return ik_fail (error, IK_ERROR_LIMIT,
                    _ ("Column “%s” has %u values, and a label can have at most %d classes. Turn "
                       "ratings into classes first."),
                    data->label->field.name, data->classes->levels->len, IK_MOST_CLASSES);
  writers =
      data->writer != NULL ? ik_factor_new (data->writer, data->rows, letter_case, error) : NULL;
  if (data->writer != NULL && writers == NULL)
    return FALSE;
  examples->n_labelled = data->rows->len;
  examples->n_classes = data->classes->levels->len;
  examples->n_groups = data->is_grouped && writers != NULL ? writers->levels->len : data->rows->len;
  examples->classes = g_renew (guint8, examples->classes, data->rows->len);
  examples->groups = g_renew (guint32, examples->groups, data->rows->len);
  data->shares_writers = writers != NULL && writers->levels->len < data->rows->len;
  for (guint32 i = 0; i < data->rows->len; i++)
    {
      examples->classes[i] = data->classes->codes[i];
      examples->groups[i] = data->is_grouped && writers != NULL ? (guint32) writers->codes[i] : i;
    }
  return TRUE;
}

static void
count_groups_by_class (const IkExamples *examples, size_t *counts)
{
  g_autofree guint8 *seen = g_new0 (guint8, examples->n_groups * examples->n_classes);

  for (size_t i = 0; i < examples->n_labelled; i++)
    {
      guint8 *cell = &seen[examples->groups[i] * examples->n_classes + examples->classes[i]];

      counts[examples->classes[i]] += !*cell;
      *cell = TRUE;
    }
}

static char *
list_classes (const IkClassifyData *data, const size_t *counts, size_t fewest, size_t most)
{
  const char *names[IK_MOST_CLASSES];
  size_t n = 0;

  for (size_t c = 0; c < data->examples.n_classes; c++)
    if (counts[c] >= fewest && counts[c] <= most)
      names[n++] = ik_classify_data_name_class (data, c);
  return n > 0 ? ik_text_list (names, n) : NULL;
}

/* A class needs two groups: one to learn it from, and one to test it on. */
static gboolean
drop_lone_classes (const Reading *self, const size_t *counts, GError **error)
{
  IkClassifyData *data = self->data;
  g_autofree char *lone = list_classes (data, counts, 1, 1), *cause = NULL;
  size_t n_fit = 0, n_kept = 0;

  if (lone == NULL)
    return TRUE;
  cause = g_strdup_printf (
      data->is_grouped
          ? _ (
              "Only one writer has %s, and a class needs one to learn from and another to test on.")
          : _ ("Only one row has %s, and a class needs one to learn from and another to test on."),
      lone);
  for (size_t c = 0; c < data->examples.n_classes; c++)
    n_fit += counts[c] > 1;
  if (n_fit < 2)
    return ik_fail (error, IK_ERROR_DATA, _ ("%s That leaves “%s” fewer than two classes."), cause,
                    data->label->field.name);
  ik_result_warn (self->result, _ ("%s Those rows were left out."), cause);
  for (size_t i = 0; i < data->rows->len; i++)
    if (counts[data->examples.classes[i]] > 1)
      g_array_index (data->rows, guint32, n_kept++) = g_array_index (data->rows, guint32, i);
  g_array_set_size (data->rows, n_kept);
  return TRUE;
}

static gboolean
check_classes (const Reading *self, GError **error)
{
  IkClassifyData *data = self->data;
  size_t counts[IK_MOST_CLASSES] = { 0 }, n_folds = ik_settings_get_integer (self->values, "folds");
  g_autofree char *scarce = NULL;

  if (data->examples.n_classes < 2)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("Column “%s” has only the class “%s”, so there is nothing to tell apart."),
                    data->label->field.name, ik_classify_data_name_class (data, 0));
  if (data->is_grouped && data->examples.n_groups < 2)
    return ik_fail (error, IK_ERROR_DATA,
                    _ ("All rows are one writer’s, so there is no other to test on. For a "
                       "classifier of this writer alone, split by row (the protocol “plain”)."));
  count_groups_by_class (&data->examples, counts);
  scarce = list_classes (data, counts, 2, n_folds - 1);
  if (!drop_lone_classes (self, counts, error))
    return FALSE;
  data->n_folds = n_folds;
  for (size_t c = 0; c < data->examples.n_classes; c++)
    data->n_folds = counts[c] > 1 ? MIN (data->n_folds, counts[c]) : data->n_folds;
  if (scarce != NULL)
    ik_result_warn (self->result,
                    data->is_grouped
                        ? _ ("Fewer writers have %s than %zu folds need, so there are %zu folds, "
                             "and the scores rest on few people.")
                        : _ ("Fewer rows have %s than %zu folds need, so there are %zu folds, and "
                             "the scores rest on few cases."),
                    scarce, n_folds, data->n_folds);
  return data->rows->len == data->examples.n_labelled || code_rows (self, error);
}

static void
warn_of_shared_writers (const Reading *self)
{
  const IkClassifyData *data = self->data;
  const char *likely =
      data->writer == NULL ? ik_roles_guess_writer (self->values, "label", data->table) : NULL;

  if (likely != NULL
      && ik_column_count_levels (ik_table_find_column (data->table, likely, NULL))
             == ik_table_get_n_rows (data->table))
    likely = NULL;
  if (!data->is_grouped && (data->shares_writers || likely != NULL))
    ik_result_warn (self->result,
                    _ ("Rows with the same “%s” were used for both training and testing. A "
                       "classifier can then score by recognising the writer, and do worse on new "
                       "people."),
                    data->writer != NULL ? data->writer->field.name : likely);
  else
    ik_note_lone_sessions (data->table, ik_settings_get_text (self->values, "writer"),
                           self->result);
}

static void
warn_of_lost_effect (const Reading *self)
{
  const IkClassifyData *data = self->data;
  size_t n_rows = ik_table_get_n_rows (data->table);
  g_autofree gint8 *classes = memset (g_new (gint8, n_rows), -1, n_rows);

  for (size_t i = 0; i < data->rows->len; i++)
    classes[g_array_index (data->rows, guint32, i)] = (gint8) data->classes->codes[i];
  ik_warn_of_lost_effect (data->table, ik_settings_get_text (self->values, "writer"),
                          data->label->field.name, classes, self->result);
}

static void
copy_values (IkClassifyData *self)
{
  IkExamples *examples = &self->examples;
  double *value;

  examples->n_features = self->features->len;
  examples->n_new = ik_table_get_n_rows (self->new_rows);
  examples->values = value =
      g_new (double, (examples->n_labelled + examples->n_new) * examples->n_features);
  for (size_t i = 0; i < examples->n_labelled; i++)
    for (size_t f = 0; f < examples->n_features; f++)
      *value++ =
          ik_get_feature_value (self->features->pdata[f], g_array_index (self->rows, guint32, i));
  for (size_t row = 0; row < examples->n_new; row++)
    for (size_t f = 0; f < examples->n_features; f++)
      *value++ = ik_get_feature_value (self->new_features->pdata[f], row);
}

IkClassifyData *
ik_classify_data_new (const IkSettings *values, const IkDataset *data, IkProgress *progress,
                      IkResult *result, GError **error)
{
  g_autoptr (IkClassifyData) self = g_new0 (IkClassifyData, 1);
  Reading reading = { self, values, result };

  self->table = data->table;
  self->features = g_ptr_array_new ();
  self->rows = ik_rows_new (0);
  if (!check_request (values, data, error) || !find_columns (&reading, error))
    return NULL;
  self->is_grouped =
      self->writer != NULL && g_str_equal (ik_settings_get_text (values, "protocol"), "grouped");
  if (!choose_rows (&reading, error) || !code_rows (&reading, error)
      || !check_classes (&reading, error))
    return NULL;
  self->new_rows = ik_gather_new_rows (self, values, progress, result, error);
  self->new_features =
      self->new_rows != NULL ? ik_match_features (self->new_rows, self->features, error) : NULL;
  if (self->new_features == NULL)
    return NULL;
  copy_values (self);
  warn_of_shared_writers (&reading);
  warn_of_lost_effect (&reading);
  return g_steal_pointer (&self);
}

void
ik_classify_data_free (IkClassifyData *self)
{
  g_ptr_array_unref (self->features);
  g_array_unref (self->rows);
  g_clear_pointer (&self->classes, ik_factor_free);
  g_clear_pointer (&self->new_rows, ik_table_unref);
  g_clear_pointer (&self->new_features, g_ptr_array_unref);
  g_free (self->examples.values);
  g_free (self->examples.classes);
  g_free (self->examples.groups);
  g_free (self);
}
