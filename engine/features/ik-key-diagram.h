#pragma once

#include "figure/ik-figure.h"

/* A sketch of key presses over time: a row for each key, and a last one for what is measured.
 * Times run from 0 to IK_DIAGRAM_LENGTH, and rows count from the top. */

#define IK_DIAGRAM_LENGTH 10

/* Names the rows, by @keys and then @measured. */
void ik_diagram_begin (IkPanel *panel, const char *const *keys, const char *measured);

void ik_diagram_add_press (IkPanel *panel, size_t row, double down, double up, gboolean counts);

/* These two go in the last row. */
void ik_diagram_add_span (IkPanel *panel, double from, double to);
void ik_diagram_add_count (IkPanel *panel, double at);
