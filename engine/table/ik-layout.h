#pragma once

#include "table/ik-table-reading.h"

/* A header is looked for in this many filled rows. */
#define IK_MOST_TITLE_ROWS 200
#define IK_ONE_COLUMN '\0'

/* How a table lies in delimited text, as its first rows show. */
typedef struct
{
  char separator;
  gboolean declares_separator; /* line 1 is Excel's sep= */
  size_t header_line;          /* 0: none was found */
  gboolean has_row_names;      /* rows start with a cell that the header does not name */
} IkLayout;

/* Works out what @options leave open. @text is UTF-8, and not empty. A sheet's is separated by
 * commas, and its lines are its records. */
IkLayout ik_layout_find (const char *text, size_t size, const IkTableOptions *options,
                         gboolean is_sheet);

gboolean ik_is_separator (char c);
