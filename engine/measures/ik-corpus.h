#pragma once

#include "logs/ik-log-file.h"
#include "measures/ik-rules.h"
#include "table/ik-table.h"

typedef struct
{
  const IkLogFile *file;
  const IkSession *session;
  char *name; /* unique, and fit to be a file's */
  IkScope scope;
} IkNamedSession;

/* The logs of a data set, event by event, and how they were measured. It owns its fields, and is
 * immutable once shared. */
typedef struct
{
  GPtrArray *files; /* of IkLogFile, those that are no logs too */
  GArray *sessions; /* of IkNamedSession */
  IkRules *rules;
  IkTable *roster; /* may be NULL */
} IkCorpus;

/* Takes @files and @rules. Names the sessions, and gives each its whole scope. */
IkCorpus *ik_corpus_new (GPtrArray *files, IkRules *rules);
IkCorpus *ik_corpus_ref (IkCorpus *self);
void ik_corpus_unref (IkCorpus *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkCorpus, ik_corpus_unref)

static inline IkNamedSession *
ik_corpus_get_session (const IkCorpus *self, size_t index)
{
  return &g_array_index (self->sessions, IkNamedSession, index);
}
