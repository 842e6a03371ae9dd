#pragma once

#include "table/ik-column.h"

/* The names that a statistics package gives to a variable's codes: an array to add to, in any
 * order. A code is a @text, or if that is NULL a @number. */
GArray *ik_value_labels_new (void);
void ik_value_labels_add (GArray *labels, double number, const char *text, const char *label);

typedef enum
{
  IK_LABELLED_NOT,
  IK_LABELLED_PARTLY,
  IK_LABELLED_FULLY, /* every value in use */
} IkLabelling;

/* Makes @named, a column of the labels of @codes, as levels in the order of the codes. Codes that
 * share a label are kept apart. Sorts @labels. */
IkLabelling ik_value_labels_apply (GArray *labels, const IkColumn *codes, IkColumn *named);
