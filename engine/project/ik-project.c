#include "config.h"

#include "project/ik-project.h"

#include "base/ik-text.h"

static void
node_free (void *data)
{
  IkNode *node = data;

  g_free (node->title);
  g_free (node->notes);
  g_free (node->stamp);
  ik_settings_free (node->settings);
  g_ptr_array_unref (node->steps);
  for (size_t stage = 0; stage < IK_N_STAGES; stage++)
    g_free (node->keys[stage]);
  g_free (node);
}

static void *
copy_step (const void *step, void *data)
{
  return ik_step_copy (step);
}

static void *
copy_node (const void *original, void *data)
{
  const IkNode *node = original;
  IkNode copy = { node->id,
                  node->source,
                  node->kind,
                  g_strdup (node->title),
                  g_strdup (node->notes),
                  g_strdup (node->stamp),
                  ik_settings_copy (node->settings),
                  g_ptr_array_copy (node->steps, copy_step, NULL) };

  return g_memdup2 (&copy, sizeof copy);
}

IkProject *
ik_project_new (void)
{
  return g_memdup2 (&(IkProject){ g_ptr_array_new_with_free_func (node_free) }, sizeof (IkProject));
}

IkProject *
ik_project_copy (const IkProject *self)
{
  return g_memdup2 (&(IkProject){ g_ptr_array_copy (self->nodes, copy_node, NULL), self->last_id },
                    sizeof (IkProject));
}

void
ik_project_free (IkProject *self)
{
  g_ptr_array_unref (self->nodes);
  g_free (self);
}

IkNode *
ik_project_find (const IkProject *self, guint id)
{
  for (size_t i = 0; i < self->nodes->len; i++)
    if (((IkNode *) self->nodes->pdata[i])->id == id)
      return self->nodes->pdata[i];
  return NULL;
}

/* Data stand at the top of the sidebar, even those that come from a result. */
static guint
get_parent (const IkNode *node)
{
  return ik_node_is_data (node) ? 0 : node->source;
}

static void
list_children (const IkProject *self, guint parent, GPtrArray *list)
{
  for (size_t i = 0; i < self->nodes->len; i++)
    {
      IkNode *node = self->nodes->pdata[i];

      if (get_parent (node) != parent)
        continue;
      g_ptr_array_add (list, node);
      if (parent == 0)
        list_children (self, node->id, list);
    }
}

GPtrArray *
ik_project_list (const IkProject *self)
{
  GPtrArray *list = g_ptr_array_new ();

  list_children (self, 0, list);
  return list;
}

/* Takes @node. */
static IkNode *
insert (IkProject *self, IkNode *node, int place)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *wanted = node->title;

  for (size_t i = 0; i < self->nodes->len; i++)
    if (get_parent (self->nodes->pdata[i]) == get_parent (node))
      g_hash_table_add (taken, g_utf8_casefold (((IkNode *) self->nodes->pdata[i])->title, -1));
  node->title = ik_text_make_unique (wanted, taken);
  node->id = ++self->last_id;
  g_ptr_array_insert (self->nodes, place, node);
  return node;
}

IkNode *
ik_project_add (IkProject *self, const IkKind *kind, guint source, const char *title)
{
  IkNode node = { 0,
                  source,
                  kind,
                  g_strdup (title),
                  g_strdup (""),
                  g_uuid_string_random (),
                  ik_settings_new (kind->settings),
                  g_ptr_array_new_with_free_func ((GDestroyNotify) ik_step_free) };

  return insert (self, g_memdup2 (&node, sizeof node), -1);
}

IkNode *
ik_project_duplicate (IkProject *self, guint id)
{
  guint place = 0;

  g_ptr_array_find (self->nodes, ik_project_find (self, id), &place);
  return insert (self, copy_node (self->nodes->pdata[place], NULL), (int) place + 1);
}

void
ik_project_remove (IkProject *self, guint id)
{
  g_ptr_array_remove (self->nodes, ik_project_find (self, id));
  for (size_t i = 0; i < self->nodes->len;)
    if (((IkNode *) self->nodes->pdata[i])->source == id)
      {
        ik_project_remove (self, ((IkNode *) self->nodes->pdata[i])->id);
        i = 0;
      }
    else
      i++;
}

gboolean
ik_project_move (IkProject *self, guint id, int direction)
{
  IkNode *node = ik_project_find (self, id);
  guint place = 0;

  g_ptr_array_find (self->nodes, node, &place);
  for (guint other = place + direction; other < self->nodes->len; other += direction)
    if (get_parent (self->nodes->pdata[other]) == get_parent (node))
      {
        self->nodes->pdata[place] = self->nodes->pdata[other];
        self->nodes->pdata[other] = node;
        return TRUE;
      }
  return FALSE;
}

size_t
ik_node_count_fits (const IkNode *self)
{
  return self->kind->combine != NULL
             ? g_strv_length ((GStrv) ik_settings_get_list (self->settings, "fits"))
             : 0;
}

const IkNode *
ik_project_find_fit (const IkProject *self, const IkNode *node, size_t index)
{
  const IkNode *fit = ik_project_find (
      self, g_ascii_strtoull (ik_settings_get_list (node->settings, "fits")[index], NULL, 10));

  return fit != NULL && fit->kind == &ik_kind_fit ? fit : NULL;
}

char *
ik_project_name_fit (const IkProject *self, const IkNode *fit)
{
  const IkNode *data = ik_project_find (self, fit->source);
  gboolean has_others = FALSE;

  for (size_t i = 0; i < self->nodes->len; i++)
    has_others |= ((IkNode *) self->nodes->pdata[i])->kind == &ik_kind_fit
                  && ((IkNode *) self->nodes->pdata[i])->source != fit->source;
  return !has_others || data == NULL ? g_strdup (fit->title)
                                     : g_strdup_printf ("%s, %s", data->title, fit->title);
}

/* Its source, and then what its steps read or the fits that it combines; 0 for none. */
static guint
get_input (const IkProject *self, const IkNode *node, size_t index)
{
  const IkNode *fit;

  if (index <= node->steps->len)
    return index == 0 ? node->source : ik_step_get_other (node->steps->pdata[index - 1]);
  fit = ik_project_find_fit (self, node, index - node->steps->len - 1);
  return fit != NULL ? fit->id : 0;
}

static gboolean
reaches (const IkProject *self, const IkNode *node, guint other, GHashTable *visited)
{
  for (size_t i = 0; node != NULL && i <= node->steps->len + ik_node_count_fits (node); i++)
    {
      guint input = get_input (self, node, i);

      if (input == other
          || (g_hash_table_add (visited, GUINT_TO_POINTER (input))
              && reaches (self, ik_project_find (self, input), other, visited)))
        return TRUE;
    }
  return FALSE;
}

gboolean
ik_project_depends_on (const IkProject *self, guint id, guint other)
{
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);

  return reaches (self, ik_project_find (self, id), other, visited);
}

static void
digest (GChecksum *sum, const char *text)
{
  g_checksum_update (sum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static void
digest_settings (GChecksum *sum, const char *kind, const IkSettings *settings)
{
  digest (sum, kind);
  for (const IkSetting *setting = ik_settings_get_declarations (settings); setting->name != NULL;
       setting++)
    {
      for (const char *const *value = ik_settings_get_list (settings, setting->name);
           *value != NULL; value++)
        digest (sum, *value);
      /* No UTF-8 holds this byte, so it ends a list. */
      digest (sum, "\xff");
    }
}

static const char *
seal (IkProject *self, guint id)
{
  IkNode *node = ik_project_find (self, id);
  g_autoptr (GChecksum) own = NULL, prepared = NULL;

  if (node == NULL || node->keys[IK_STAGE_PREPARED] != NULL)
    return node != NULL ? node->keys[IK_STAGE_PREPARED] : "";
  own = g_checksum_new (G_CHECKSUM_SHA256);
  digest (own, node->source != 0 ? seal (self, node->source) : node->stamp);
  if (node->source != 0)
    digest_settings (own, node->kind->name, node->settings);
  for (size_t i = 0; i < ik_node_count_fits (node); i++)
    {
      const IkNode *fit = ik_project_find_fit (self, node, i);
      g_autofree char *title = fit != NULL ? ik_project_name_fit (self, fit) : g_strdup ("");

      digest (own, fit != NULL ? seal (self, fit->id) : "");
      digest (own, title);
    }
  prepared = g_checksum_copy (own);
  for (size_t i = 0; i < node->steps->len; i++)
    {
      const IkStep *step = node->steps->pdata[i];

      digest_settings (prepared, step->kind->name, step->settings);
      digest (prepared, seal (self, ik_step_get_other (step)));
    }
  node->keys[IK_STAGE_OWN] = g_strdup (g_checksum_get_string (own));
  node->keys[IK_STAGE_PREPARED] = g_strdup (g_checksum_get_string (prepared));
  return node->keys[IK_STAGE_PREPARED];
}

void
ik_project_seal (IkProject *self)
{
  for (size_t i = 0; i < self->nodes->len; i++)
    for (size_t stage = 0; stage < IK_N_STAGES; stage++)
      g_clear_pointer (&((IkNode *) self->nodes->pdata[i])->keys[stage], g_free);
  for (size_t i = 0; i < self->nodes->len; i++)
    seal (self, ((IkNode *) self->nodes->pdata[i])->id);
}
