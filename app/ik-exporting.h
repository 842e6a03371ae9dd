#pragma once

#include <gtk/gtk.h>

#include "export/ik-item-format.h"

/* Each asks what it must, does its work on another thread, and reports through @window's action
 * "win.notify". An @item is one of @result's own. */

void ik_copy_item (GtkWindow *window, IkResult *result, const IkItem *item);
void ik_export_item (GtkWindow *window, IkResult *result, const IkItem *item,
                     const IkItemFormat *format);
void ik_export_workbook (GtkWindow *window, IkResult *result);
void ik_export_everything (GtkWindow *window, IkResult *result);
