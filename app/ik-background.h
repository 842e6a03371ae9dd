#pragma once

#include <gio/gio.h>

typedef gboolean (*IkBackgroundWork) (void *data, GError **error);
typedef void (*IkBackgroundDone) (void *data, const GError *error);

/* Calls @work on another thread, and then @done on this one. @owner, which may be NULL, and the
 * program both live until then, even if every window has closed. */
void ik_background (void *owner, IkBackgroundWork work, IkBackgroundDone done, void *data);
