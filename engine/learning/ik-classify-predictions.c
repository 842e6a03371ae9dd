#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/ik-text.h"
#include "learning/ik-classify-report.h"
#include "learning/ik-new-rows.h"
#include "table/ik-reshape.h"

/* Its codes are the classes' numbers. */
static IkColumn
make_class_column (const IkClassifyData *data, const IkField *field, const guint8 *classes,
                   size_t n)
{
  IkColumn column = ik_column_make (field);

  column.field.flags |= IK_COLUMN_ORDERED | (data->label->field.flags & IK_COLUMN_NATURE);
  for (size_t c = 0; c < data->examples.n_classes; c++)
    ik_column_add_level (&column, ik_classify_data_name_class (data, c));
  g_array_set_size (column.codes, n);
  for (size_t i = 0; i < n; i++)
    g_array_index (column.codes, gint32, i) = classes[i];
  return column;
}

static IkColumn
take_as (const IkColumn *column, const GArray *rows, const char *name)
{
  IkColumn taken = ik_column_take (column, rows);

  taken.field.name = ik_text_intern (name);
  return taken;
}

/* The columns that name each labelled row and its fold, repeat after repeat. */
static GArray *
start_columns (const IkClassifyReport *self)
{
  const IkClassifyData *data = self->data;
  const IkFolds *folds = self->trial->folds;
  const IkColumn *session = ik_table_find_column (data->table, "session", NULL);
  g_autoptr (GArray) rows = ik_rows_new (0);
  GArray *columns = ik_columns_new ();
  IkColumn repeats = ik_column_make (&(IkField){ "repeat", N_ ("Repeat"), IK_COLUMN_NUMBER });
  IkColumn numbers = ik_column_make (&(IkField){ "fold", N_ ("Fold"), IK_COLUMN_NUMBER });

  for (size_t repeat = 0; repeat < folds->n_repeats; repeat++)
    {
      g_array_append_vals (rows, data->rows->data, data->rows->len);
      for (size_t i = 0; i < folds->n_rows; i++)
        {
          ik_column_append_number (&repeats, (double) repeat + 1);
          ik_column_append_number (&numbers, folds->folds[repeat * folds->n_rows + i] + 1);
        }
    }
  ik_columns_add (columns, ik_number_rows (rows));
  if (session != NULL)
    ik_columns_add (columns, ik_column_take (session, rows));
  if (data->writer != NULL)
    ik_columns_add (columns, take_as (data->writer, rows, "writer"));
  ik_columns_add (columns, repeats);
  ik_columns_add (columns, numbers);
  ik_columns_add (columns, take_as (data->label, rows, "label"));
  return columns;
}

static IkTable *
tabulate_folds (const IkClassifyReport *self)
{
  const IkFolds *folds = self->trial->folds;
  GArray *columns = start_columns (self);

  for (size_t fold = 0; fold < folds->n_folds; fold++)
    {
      g_autofree char *name = g_strdup_printf ("tuning_%zu", fold + 1);
      IkColumn column = ik_column_make (&(IkField){ name, NULL, IK_COLUMN_NUMBER });

      for (size_t split = fold; split < ik_folds_count_tests (folds); split += folds->n_folds)
        for (size_t i = 0; i < folds->n_rows; i++)
          {
            guint8 tuning = folds->tuning_folds[split * folds->n_rows + i];

            ik_column_append_number (&column, tuning != IK_NO_FOLD ? tuning + 1.0 : NAN);
          }
      ik_columns_add (columns, column);
    }
  return ik_table_new_from_columns (columns);
}

static IkTable *
tabulate_held_out (const IkClassifyReport *self)
{
  GArray *columns = start_columns (self);

  for (size_t i = 0; i < self->n_validations; i++)
    {
      const IkValidation *validation = self->validations[i];
      IkField field = { validation->classifier->name, validation->classifier->title };

      ik_columns_add (
          columns, make_class_column (self->data, &field, validation->predictions,
                                      self->trial->folds->n_repeats * self->trial->folds->n_rows));
    }
  return ik_table_new_from_columns (columns);
}

/* A row without features would only get the label of the medians. */
static void
add_new_classes (GArray *columns, const IkClassifyData *data, const IkField *field,
                 const guint8 *classes, const GArray *blank)
{
  IkColumn column = make_class_column (data, field, classes, data->examples.n_new);

  for (size_t i = 0; i < blank->len; i++)
    g_array_index (column.codes, gint32, g_array_index (blank, guint32, i)) = -1;
  ik_columns_add_uniquely (columns, column);
}

static void
add_new_labels (const IkClassifyReport *self, IkResult *result)
{
  const IkClassifyData *data = self->data;
  const IkValidation *best = self->validations[self->best];
  g_autoptr (GArray) blank = ik_rows_new (0);
  GArray *columns = ik_columns_new ();
  g_autofree char *caption = g_strdup_printf (
      _ ("Rows without a label, as the best classifier (%s) sees them after training on all %zu "
         "labelled rows. Its held-out balanced accuracy was %.0f%%. Exports also hold the other "
         "classifiers’ labels, and the features."),
      _ (best->classifier->title), data->examples.n_labelled,
      100 * best->balanced_accuracy.estimate);

  for (guint32 row = 0; row < data->examples.n_new; row++)
    if (!ik_row_has_features (data->new_features, row))
      g_array_append_val (blank, row);
  add_new_classes (columns, data, &(IkField){ "predicted", N_ ("Predicted") }, best->new_classes,
                   blank);
  for (size_t i = 0; i < self->n_validations; i++)
    {
      g_autofree char *name =
          g_strconcat ("predicted_", self->validations[i]->classifier->name, NULL);

      add_new_classes (columns, data, &(IkField){ name, .flags = IK_COLUMN_FILE_ONLY },
                       self->validations[i]->new_classes, blank);
    }
  for (size_t i = 0; i < ik_table_get_n_columns (data->new_rows); i++)
    {
      const IkColumn *old = ik_table_get_column (data->new_rows, i);
      IkColumn column = ik_column_share (old);

      if (g_ptr_array_find (data->new_features, old, NULL) || ik_column_count_levels (old) == 0)
        column.field.flags |= IK_COLUMN_FILE_ONLY;
      ik_columns_add_uniquely (columns, column);
    }
  if (blank->len > 0)
    ik_result_note (result,
                    ngettext ("%u row to label has no value for any feature, and got no label.",
                              "%u rows to label have no value for any feature, and got no label.",
                              blank->len),
                    blank->len);
  /* Data may have been made of it, and a copy for sharing has no further table. */
  ik_result_add (result, (IkItem){ "new-labels", _ ("Predicted labels"), caption,
                                   data->examples.n_new > 0 ? IK_ITEM_SHOWN : IK_ITEM_KEPT,
                                   ik_table_new_from_columns (columns) });
}

void
ik_classify_add_predictions (const IkClassifyReport *self, IkResult *result)
{
  add_new_labels (self, result);
  ik_result_add (result, (IkItem){ "predictions", _ ("Held-out predictions"),
                                   _ ("Each labelled row once for each repeat, with the classes "
                                      "that it was given while its fold was held out."),
                                   IK_ITEM_FOLDED, tabulate_held_out (self) });
  ik_result_add (result, (IkItem){ "folds", _ ("Folds"),
                                   _ ("Column tuning_1 is a row’s fold for tuning while fold 1 is "
                                      "held out, and so on."),
                                   IK_ITEM_FOLDED, tabulate_folds (self) });
}
