#include "config.h"

#include "measures/ik-corpus.h"

#include "base/ik-text.h"
#include "measures/ik-typing.h"

static void
named_session_clear (void *data)
{
  g_free (((IkNamedSession *) data)->name);
}

/* By its own name, or else after its file. */
static char *
name_session (const IkLogFile *file, size_t index)
{
  const IkSession *session = file->sessions->pdata[index];
  g_autofree char *stem = g_path_get_basename (file->name);
  g_autofree char *numbered = NULL;
  char *dot = strrchr (stem, '.');

  if (session->name != NULL)
    return ik_text_to_file_name (session->name);
  if (dot != NULL && dot != stem)
    *dot = '\0';
  numbered = file->sessions->len > 1 ? g_strdup_printf ("%s-%zu", stem, index + 1) : NULL;
  return ik_text_to_file_name (numbered != NULL ? numbered : stem);
}

IkCorpus *
ik_corpus_new (GPtrArray *files, IkRules *rules)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  IkCorpus self = { files, g_array_new (FALSE, FALSE, sizeof (IkNamedSession)), rules };

  g_array_set_clear_func (self.sessions, named_session_clear);
  for (size_t i = 0; i < files->len; i++)
    for (size_t j = 0; j < ((IkLogFile *) files->pdata[i])->sessions->len; j++)
      {
        const IkLogFile *file = files->pdata[i];
        g_autofree char *name = name_session (file, j);
        IkNamedSession named = { file, file->sessions->pdata[j], ik_text_make_unique (name, taken),
                                 ik_session_get_whole_scope (file->sessions->pdata[j]) };

        g_array_append_val (self.sessions, named);
      }
  return g_atomic_rc_box_dup (sizeof self, &self);
}

IkCorpus *
ik_corpus_ref (IkCorpus *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
corpus_clear (void *data)
{
  IkCorpus *self = data;

  g_array_unref (self->sessions);
  g_ptr_array_unref (self->files);
  ik_rules_free (self->rules);
  g_clear_pointer (&self->roster, ik_table_unref);
}

void
ik_corpus_unref (IkCorpus *self)
{
  g_atomic_rc_box_release_full (self, corpus_clear);
}
