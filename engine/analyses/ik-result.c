#include "config.h"

#include "analyses/ik-result.h"

#include <glib/gi18n.h>

#include "table/ik-reshape.h"

IkDataset *
ik_dataset_new (IkTable *table, gboolean from_logs, const char *methods,
                const char *const *warnings)
{
  IkDataset *self = g_atomic_rc_box_new (IkDataset);

  *self = (IkDataset){ ik_table_ref (table), from_logs, g_strdup (methods),
                       g_strdupv ((GStrv) warnings) };
  return self;
}

IkDataset *
ik_dataset_new_with_corpus (const IkDataset *self, IkCorpus *corpus)
{
  IkDataset *copy = ik_dataset_new (self->table, self->from_logs, self->methods,
                                    (const char *const *) self->warnings);

  copy->corpus = corpus != NULL ? ik_corpus_ref (corpus) : NULL;
  return copy;
}

IkDataset *
ik_dataset_ref (IkDataset *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
dataset_clear (void *data)
{
  IkDataset *self = data;

  ik_table_unref (self->table);
  g_free (self->methods);
  g_strfreev (self->warnings);
  g_clear_pointer (&self->corpus, ik_corpus_unref);
}

void
ik_dataset_unref (IkDataset *self)
{
  g_atomic_rc_box_release_full (self, dataset_clear);
}

static void
item_free (void *data)
{
  IkItem *item = data;

  g_free ((char *) item->name);
  g_free ((char *) item->title);
  g_free ((char *) item->caption);
  g_free ((char *) item->of_table);
  g_clear_pointer (&item->table, ik_table_unref);
  g_clear_pointer (&item->figure, ik_figure_unref);
  g_free (item->text);
  g_free (item);
}

static void
note_free (void *data)
{
  g_free (((IkNote *) data)->text);
  g_free (data);
}

IkResult *
ik_result_new (const char *name, const char *title)
{
  IkResult *self = g_atomic_rc_box_new0 (IkResult);

  self->name = g_strdup (name);
  self->title = g_strdup (title);
  self->version = g_strdup (PACKAGE_VERSION);
  self->notes = g_ptr_array_new_with_free_func (note_free);
  self->items = g_ptr_array_new_with_free_func (item_free);
  self->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) ik_result_unref);
  return self;
}

IkResult *
ik_result_ref (IkResult *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
result_clear (void *data)
{
  IkResult *self = data;

  g_free (self->name);
  g_free (self->title);
  g_free (self->headline);
  g_free (self->version);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->parts);
  g_free (self->equation);
  g_free (self->methods);
  g_clear_pointer (&self->dataset, ik_dataset_unref);
}

void
ik_result_unref (IkResult *self)
{
  g_atomic_rc_box_release_full (self, result_clear);
}

void
ik_result_add (IkResult *self, IkItem item)
{
  item.name = g_strdup (item.name);
  item.title = g_strdup (item.title);
  item.caption = g_strdup (item.caption);
  item.of_table = g_strdup (item.of_table);
  g_ptr_array_add (self->items, g_memdup2 (&item, sizeof item));
}

static void
add_note (IkResult *self, gboolean warns, const char *format, va_list arguments)
{
  IkNote note = { g_strdup_vprintf (format, arguments), warns };

  g_ptr_array_add (self->notes, g_memdup2 (&note, sizeof note));
}

void
ik_result_note (IkResult *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_note (self, FALSE, format, arguments);
  va_end (arguments);
}

void
ik_result_warn (IkResult *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_note (self, TRUE, format, arguments);
  va_end (arguments);
}

void
ik_result_explain (IkResult *self, const char *format, ...)
{
  g_autofree char *before = self->methods;
  g_autofree char *sentence = NULL;
  va_list arguments;

  va_start (arguments, format);
  sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->methods = before != NULL ? g_strconcat (before, " ", sentence, NULL) : g_strdup (sentence);
}

gboolean
ik_result_needs_attention (const IkResult *self)
{
  for (size_t i = 0; i < self->notes->len; i++)
    if (((IkNote *) self->notes->pdata[i])->warns)
      return TRUE;
  for (size_t i = 0; i < self->parts->len; i++)
    if (ik_result_needs_attention (self->parts->pdata[i]))
      return TRUE;
  return FALSE;
}

void
ik_result_offer_data (IkResult *self, IkTable *table, gboolean from_logs)
{
  g_autofree const char **warnings = g_new0 (const char *, self->notes->len + 1);

  for (size_t i = 0, n = 0; i < self->notes->len; i++)
    if (((IkNote *) self->notes->pdata[i])->warns)
      warnings[n++] = ((IkNote *) self->notes->pdata[i])->text;
  self->dataset = ik_dataset_new (table, from_logs, self->methods, warnings);
}

IkResult *
ik_result_new_from_data (const char *title, const IkDataset *data)
{
  IkResult *self = ik_result_new (NULL, title);

  self->methods = g_strdup (data->methods);
  for (char **warning = data->warnings; *warning != NULL; warning++)
    ik_result_warn (self, "%s", *warning);
  return self;
}

const IkItem *
ik_result_find_table (const IkResult *self, const char *name)
{
  for (size_t i = 0; i < self->items->len; i++)
    {
      const IkItem *item = self->items->pdata[i];

      if (item->table != NULL && g_str_equal (item->name, name))
        return item;
    }
  return NULL;
}

const IkItem *
ik_result_find_row_figure (const IkResult *self, const char *name, size_t row)
{
  for (size_t i = 0; i < self->items->len; i++)
    {
      const IkItem *item = self->items->pdata[i];

      if (item->figure != NULL && g_strcmp0 (item->of_table, name) == 0
          && (item->row == row || row == G_MAXSIZE))
        return item;
    }
  return NULL;
}

const IkResult *
ik_result_find_part (const IkResult *self, const char *name)
{
  for (size_t i = 0; i < self->parts->len; i++)
    if (g_str_equal (((IkResult *) self->parts->pdata[i])->name, name))
      return self->parts->pdata[i];
  return NULL;
}

void
ik_result_add_shared (IkResult *self, const IkItem *item)
{
  ik_result_add (self, (IkItem){ item->name, item->title, item->caption, item->prominence,
                                 item->table != NULL ? ik_table_ref (item->table) : NULL,
                                 item->figure != NULL ? ik_figure_ref (item->figure) : NULL,
                                 g_strdup (item->text), item->of_table, item->row });
}

IkResult *
ik_result_copy (const IkResult *self, const char *name, const char *title)
{
  IkResult *copy = ik_result_new (name, title);

  copy->headline = g_strdup (self->headline);
  copy->equation = g_strdup (self->equation);
  copy->methods = g_strdup (self->methods);
  copy->leading_part = self->leading_part;
  copy->items_lead = self->items_lead;
  for (size_t i = 0; i < self->notes->len; i++)
    (((IkNote *) self->notes->pdata[i])->warns ? ik_result_warn : ik_result_note) (
        copy, "%s", ((IkNote *) self->notes->pdata[i])->text);
  for (size_t i = 0; i < self->items->len; i++)
    ik_result_add_shared (copy, self->items->pdata[i]);
  for (size_t i = 0; i < self->parts->len; i++)
    g_ptr_array_add (copy->parts, ik_result_ref (self->parts->pdata[i]));
  return copy;
}

IkResult *
ik_result_copy_out_of_date (const IkResult *self)
{
  IkResult *copy = ik_result_copy (self, self->name, self->title);
  const char *warning = _ ("Out of date: the settings or data have changed since.");

  ik_result_warn (copy, "%s", warning);
  for (size_t i = 0; i < copy->items->len; i++)
    {
      IkItem *item = copy->items->pdata[i];
      g_autoptr (IkTable) table = item->table;
      g_autoptr (IkFigure) figure = item->figure;

      item->table =
          table != NULL ? ik_table_with_column (
              table, ik_column_make_constant ("out_of_date", "yes", ik_table_get_n_rows (table)))
                        : NULL;
      item->figure = figure != NULL ? ik_figure_copy_with_warning (figure, warning) : NULL;
    }
  for (size_t i = 0; i < copy->parts->len; i++)
    {
      g_autoptr (IkResult) part = copy->parts->pdata[i];

      copy->parts->pdata[i] = ik_result_copy_out_of_date (part);
    }
  return copy;
}
