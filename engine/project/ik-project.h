#pragma once

#include "analyses/ik-kind.h"
#include "prepare/ik-step.h"

/* What a project consists of, without any result: a small value that is copied whole for an edit.
 */

#define IK_MOST_NODES 1000

/* Every node has a result of its own. Data go on through their steps to a prepared one. */
typedef enum
{
  IK_STAGE_OWN,
  IK_STAGE_PREPARED, /* the same as the node's own, if it has no steps */
  IK_N_STAGES
} IkStage;

/* A data set or an analysis. It owns its fields. */
typedef struct
{
  guint id;
  guint source; /* the node whose data or result it takes; 0 if it reads or makes its own */
  const IkKind *kind;
  char *title, *notes;
  char *stamp; /* tells one reading of the files from another, for a node without a source */
  IkSettings *settings;
  GPtrArray *steps; /* of IkStep */
  /* Digests of all that each stage depends on; see ik_project_seal (). */
  char *keys[IK_N_STAGES];
} IkNode;

typedef struct
{
  GPtrArray *nodes; /* in the order of the sidebar, among those with one parent */
  guint last_id;
} IkProject;

IkProject *ik_project_new (void);
IkProject *ik_project_copy (const IkProject *self);
void ik_project_free (IkProject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkProject, ik_project_free)

/* NULL if there is none. */
IkNode *ik_project_find (const IkProject *self, guint id);

static inline gboolean
ik_node_is_data (const IkNode *self)
{
  return !self->kind->takes_data;
}

/* The node that stands at @index in its setting of fits; NULL if that is gone or is no fit. */
const IkNode *ik_project_find_fit (const IkProject *self, const IkNode *node, size_t index);
size_t ik_node_count_fits (const IkNode *self);
/* Its title, with that of its data if other data have fits too. */
char *ik_project_name_fit (const IkProject *self, const IkNode *fit);

/* Each data set, followed by its analyses; an array that borrows them. */
GPtrArray *ik_project_list (const IkProject *self);

/* Its title gets a number if a sibling has it. */
IkNode *ik_project_add (IkProject *self, const IkKind *kind, guint source, const char *title);
IkNode *ik_project_duplicate (IkProject *self, guint id);
/* With everything that has it as a source. Steps that read it stay, and fail. */
void ik_project_remove (IkProject *self, guint id);
/* Swaps it with the sibling before (-1) or after (1); FALSE if there is none. */
gboolean ik_project_move (IkProject *self, guint id, int direction);

/* Whether @id takes anything from @other, at any remove. */
gboolean ik_project_depends_on (const IkProject *self, guint id, guint other);

/* Computes the keys. No node may depend on itself. */
void ik_project_seal (IkProject *self);
