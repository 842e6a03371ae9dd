#pragma once

#include "table/ik-calendar.h"
#include "table/ik-package.h"

/* What a cell's number format says about the meaning of its number. */
typedef struct
{
  IkMoment moment;
  gboolean is_elapsed; /* as [h]:mm is */
  int n_padded_digits; /* 3 for the format 000, and 0 for most */
} IkCellStyle;

/* Appends to @styles an IkCellStyle for each style of @part, in the order that cells count them. */
gboolean ik_xlsx_read_styles (IkPackage *package, const char *part, GArray *styles, GError **error);

/* @number as a date, a time or a padded code, or NULL if it is to stay a number. */
const char *ik_cell_style_spell (const IkCellStyle *self, double number, IkEpoch epoch,
                                 char buffer[IK_MOMENT_SIZE]);
