#pragma once

#include <adwaita.h>

#include "analyses/ik-result.h"

/* A wrapping, selectable paragraph of plain text. @style is a CSS class, or NULL. */
GtkWidget *ik_paragraph_new (const char *text, const char *style);

/* A box of @text beside an icon; more can be appended to it. @style is "warning", "error" or NULL.
 */
GtkBox *ik_notice_new (const char *text, const char *style);

/* Appends a result's headline, in @headline_style, and then its notes, warnings first. */
void ik_box_append_findings (GtkBox *box, const IkResult *result, const char *headline_style);

void ik_box_clear (GtkBox *box);

/* A preferences row of @type whose titles are plain text. */
GtkWidget *ik_row_new (GType type, const char *title, const char *subtitle);

/* Names a control for screen readers. */
void ik_widget_set_label (GtkWidget *widget, const char *label);

/* Without this, GTK 4.8 sends Tab into the child of a folded expander. */
void ik_expander_hide_when_folded (GtkExpander *expander);
