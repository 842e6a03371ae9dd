#pragma once

#include "table/ik-table.h"

/* NaN unless all of @text is a finite number, with any thousands in proper groups. @decimal_mark
 * is '.' or ','. */
double ik_parse_number (const char *text, char decimal_mark);

/* Whether @text is a number with either decimal mark. */
gboolean ik_is_numeral (const char *text);

/* Whether @text is one of the usual spellings of a missing value. */
gboolean ik_is_missing_mark (const char *text);

/* Makes numbers of the text columns that hold nothing else, and gives the others their why_text.
 * @decimal_mark is '.', ',' or 0 to work it out; @separator is the file's; @lines has each row's.
 */
void ik_table_recognise_numbers (IkTable *table, char decimal_mark, char separator,
                                 const guint32 *lines);

/* @column read as numbers, by the levels that it uses. If it cannot be, it stays text. */
IkColumn ik_column_to_numbers (const IkColumn *column);

/* A number as the user would type it: by their locale's decimal mark, or else by the other. NaN if
 * it is none. */
double ik_parse_typed_number (const char *text);
