#include "config.h"

#include "bayes/ik-run-store.h"

typedef struct
{
  char *key;
  size_t n_asked;
  GByteArray *run;
} Entry;

struct _IkRunStore
{
  GArray *entries; /* the oldest first */
};

static void
entry_clear (void *data)
{
  g_free (((Entry *) data)->key);
  g_byte_array_unref (((Entry *) data)->run);
}

IkRunStore *
ik_run_store_new (void)
{
  IkRunStore *self = g_new (IkRunStore, 1);

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, entry_clear);
  return self;
}

void
ik_run_store_free (IkRunStore *self)
{
  g_array_unref (self->entries);
  g_free (self);
}

void
ik_run_store_put (IkRunStore *self, const char *key, size_t n_asked, GByteArray *run)
{
  Entry added = { g_strdup (key), n_asked, run };
  size_t size = run->len;

  for (guint i = self->entries->len; i-- > 0;)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (g_str_equal (entry->key, key) || size + entry->run->len > IK_RUN_STORE_BYTES)
        g_array_remove_index (self->entries, i);
      else
        size += entry->run->len;
    }
  g_array_append_val (self->entries, added);
}

GByteArray *
ik_run_store_find (const IkRunStore *self, const char *key, size_t n_asked)
{
  for (size_t i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (g_str_equal (entry->key, key) && entry->n_asked <= n_asked)
        return entry->run;
    }
  return NULL;
}
