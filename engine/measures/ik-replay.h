#pragma once

#include "logs/ik-session.h"

/* A session's text, rebuilt event by event. It follows the logged caret if the keys were typed in
 * the logged document's own window and the logged lengths bear the replay out. Otherwise it follows
 * the typed stream, in which every key acts on the end of the text. Nothing that was typed outside
 * the main window enters it. Borrows the session. */
typedef struct _IkReplay IkReplay;

/* What an event did to the text. */
typedef struct
{
  size_t start, n_removed, n_added;
} IkChange;

IkReplay *ik_replay_new (const IkSession *session, guint main_window);
void ik_replay_free (IkReplay *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkReplay, ik_replay_free)

gboolean ik_replay_follows_caret (const IkReplay *self);

/* Call for each event, in order. */
IkChange ik_replay_apply (IkReplay *self, size_t index);

/* These hold until the next event. Text that was there before logging began is
 * IK_UNKNOWN_CHARACTER. */
const gunichar *ik_replay_get_text (const IkReplay *self, size_t *length);
/* The text of the present component, left of where the event at @index will act. */
const gunichar *ik_replay_get_left (const IkReplay *self, size_t index, size_t *n_left);

/* Without what is unknown. */
char *ik_replay_dup_text (const IkReplay *self);
