#pragma once

#include <gtk/gtk.h>

/* A card that scrolls @view, for a text that changes in every frame. Such a view may settle its
 * height while it draws, and a scrolled window's own bar then misses that frame, with a warning.
 * This card's bar follows between frames. */
GtkWidget *ik_text_card_new (GtkTextView *view);
