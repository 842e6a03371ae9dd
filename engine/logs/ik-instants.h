#pragma once

#include <glib.h>

/* Clock times, with or without a date, as seconds. Only differences between them mean anything. */

/* The ways to spell a date. The first is ISO 8601, which also covers a time alone. */
#define IK_N_DATE_SPELLINGS 11

/* NaN unless @text is spelt so. */
double ik_parse_instant (const char *text, size_t spelling);
