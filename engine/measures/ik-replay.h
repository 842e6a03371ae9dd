#pragma once

#include "logs/ik-session.h"

/* A session's text, rebuilt event by event. It follows the logged caret if the keys were typed in
 * the logged document's own window and the logged lengths bear the replay out. Otherwise it follows
 * the typed stream, in which every key acts on the end of the text. Borrows the session. */
typedef struct _IkReplay IkReplay;

IkReplay *ik_replay_new (const IkSession *session);
void ik_replay_free (IkReplay *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkReplay, ik_replay_free)

gboolean ik_replay_follows_caret (const IkReplay *self);

/* Whether, after the event at @index, the focus is on the window where most characters were typed.
 * Nothing typed elsewhere enters the text. */
gboolean ik_replay_is_in_main_window (const IkReplay *self, size_t index);

/* The text left of where the event at @index will act; valid until the next call. */
const gunichar *ik_replay_get_left (const IkReplay *self, size_t index, size_t *n_left);

/* Call for each event, in order. */
void ik_replay_apply (IkReplay *self, size_t index);

/* Text that was there before logging began is unknown, and is left out. */
char *ik_replay_dup_text (const IkReplay *self);
