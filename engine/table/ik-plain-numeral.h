#pragma once

#include <glib.h>

#define IK_LONGEST_NUMERAL 63

/* A number as programs write it: an optional minus, digits, perhaps a decimal mark and more digits,
 * and perhaps an exponent. Nearly all numbers in files are such. */
typedef struct
{
  double value;       /* correctly rounded, and finite */
  char mark;          /* '.', ',' or 0 */
  const char *digits; /* the first of them */
  size_t n_whole;     /* digits before the mark */
  size_t n_decimals;
} IkPlainNumeral;

/* FALSE unless all of @text is one. */
gboolean ik_plain_numeral_parse (const char *text, IkPlainNumeral *numeral);
