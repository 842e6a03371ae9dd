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

IkResult *ik_item_card_get_result (IkItemCard *self);
