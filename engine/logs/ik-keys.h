#pragma once

#include "logs/ik-session.h"

/* What keys do, from the names that loggers give them: those of Windows (VK_LSHIFT), of browsers
 * (Shift, ShiftLeft, KeyA) and their usual short forms. */

/* Records on @event that the key @name was held when it happened. */
void ik_key_note_held (IkEvent *event, const char *name);

/* Sets the role of a key event from its key, its text and the keys held. Afterwards only
 * characters and pastes have text, and a typed line break is "\n". */
void ik_key_assign_role (IkEvent *event);

/* Sets the key, text and role of @event from @name, which is a character or a key's name. A
 * mouse button makes it a click. FALSE if the name is unknown; the key then types nothing. */
gboolean ik_key_read_name (IkEvent *event, IkSession *session, const char *name);

/* The same from a browser's or Windows' key code, as on a US keyboard. */
gboolean ik_key_read_code (IkEvent *event, IkSession *session, double code);

/* Gives the text of an unshifted key the form that it has on a US keyboard. */
void ik_key_apply_shift (IkEvent *event, IkSession *session, gboolean caps_lock);

/* Makes a character that was typed with Ctrl the shortcut that it is. */
void ik_key_apply_control (IkEvent *event);

/* If the key @event could have replaced [start, end) by @text, records that it did. */
gboolean ik_key_claim_edit (IkEvent *event, IkSession *session, gint32 start, gint32 end,
                            const char *text);

gboolean ik_key_name_has_side (const char *name);
