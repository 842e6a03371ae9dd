#pragma once

#include "ik-window.h"

/* Opening, saving, sharing and recovering a window's project, with the questions that those need.
 */

/* In @window if that is empty, and otherwise in a new one. A file that is not local has no path to
 * be saved to, so the example opens untitled. */
void ik_open_project (IkWindow *window, GFile *file);

void ik_save_project (IkWindow *window, gboolean asks_for_name);
void ik_share_project (IkWindow *window);

/* Asks whether to save, and destroys the window unless the user cancels or the save fails. */
void ik_close_unsaved_project (IkWindow *window);

/* If a crash has left any work, asks whether to open it. */
void ik_offer_recovery (IkWindow *window);
