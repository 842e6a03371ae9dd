#pragma once

#include "logs/ik-session.h"

/* Windows virtual-key names (VK_LSHIFT), as Inputlog and its relatives log them. */

/* Records on @event that the key @name was held when it happened. */
void ik_virtual_key_note_held (IkEvent *event, const char *name);

/* Sets the role of a key event from its key, its text and the keys held. Afterwards only
 * characters and pastes have text, and a typed line break is "\n". */
void ik_virtual_key_assign_role (IkEvent *event);
