#pragma once

#include <gtk/gtk.h>

#include "ik-analysis.h"

/* An analysis's title and state, in words and as an icon. */
#define IK_TYPE_SIDEBAR_ROW (ik_sidebar_row_get_type ())
G_DECLARE_FINAL_TYPE (IkSidebarRow, ik_sidebar_row, IK, SIDEBAR_ROW, GtkListBoxRow)

/* Borrows @page, which shows the same analysis. */
GtkWidget *ik_sidebar_row_new (IkAnalysis *analysis, GtkWidget *page);

IkAnalysis *ik_sidebar_row_get_analysis (IkSidebarRow *self);
GtkWidget *ik_sidebar_row_get_page (IkSidebarRow *self);
