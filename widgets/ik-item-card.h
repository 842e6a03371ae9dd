#pragma once

#include <adwaita.h>

#include "analyses/ik-result.h"

/* One table or figure of a result, with its title, its caption, Copy and Export.
 *
 * It emits "copy" (IkItem *), "use" (IkItem *) and "export" (IkItem *, const char *extension), and
 * leaves the rest to the application. */
#define IK_TYPE_ITEM_CARD (ik_item_card_get_type ())
G_DECLARE_FINAL_TYPE (IkItemCard, ik_item_card, IK, ITEM_CARD, AdwBin)

/* @item is one of @result's own. */
GtkWidget *ik_item_card_new (IkResult *result, const IkItem *item);

/* For a table whose rows have figures: a card that shows the figure of the chosen row, and that
 * the caller places. NULL for any other item. */
GtkWidget *ik_item_card_make_row_card (IkItemCard *self);

IkResult *ik_item_card_get_result (IkItemCard *self);
