#include "config.h"

#include "analyses/ik-result.h"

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
  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();

  for (size_t i = 0; i < self->notes->len; i++)
    if (((IkNote *) self->notes->pdata[i])->warns)
      g_strv_builder_add (warnings, ((IkNote *) self->notes->pdata[i])->text);
  self->dataset = g_atomic_rc_box_new (IkDataset);
  *self->dataset = (IkDataset){ ik_table_ref (table), from_logs, g_strdup (self->methods),
                                g_strv_builder_end (warnings) };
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
