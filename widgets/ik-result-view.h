#pragma once

#include <adwaita.h>

#include "analyses/ik-result.h"

/* Any result as a page: its findings, one of its parts at a time, its items and its methods.
 *
 * It emits "card-added" (IkItemCard *), so that the application can connect to the card. */
#define IK_TYPE_RESULT_VIEW (ik_result_view_get_type ())
G_DECLARE_FINAL_TYPE (IkResultView, ik_result_view, IK, RESULT_VIEW, AdwBin)

/* @result may be NULL. */
void ik_result_view_set_result (IkResultView *self, IkResult *result);
