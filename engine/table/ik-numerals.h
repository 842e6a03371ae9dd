#pragma once

#include "table/ik-table.h"

/* Goes before a sheet's true number on its way through text, so that its point is never in doubt.
 * It is U+FDD0, which Unicode sets aside for such inner uses. */
#define IK_NUMBER_TAG "\xEF\xB7\x90"

static inline const char *
ik_skip_number_tag (const char *text)
{
  return *text == *IK_NUMBER_TAG && g_str_has_prefix (text, IK_NUMBER_TAG)
             ? text + strlen (IK_NUMBER_TAG)
             : text;
}

/* NaN unless all of @text is a finite number, with any thousands in proper groups. @decimal_mark
 * is '.' or ','. */
double ik_parse_number (const char *text, char decimal_mark);

#define IK_MOST_PADDED_DIGITS 30

/* Spells @number with zeros before it up to @n_digits, as the code 007 is. FALSE if @n_digits is 0
 * or @number is no such code. */
gboolean ik_spell_padded (double number, int n_digits, char buffer[IK_MOST_PADDED_DIGITS + 1]);

/* Whether @text is a number with either decimal mark, or a tagged one. */
gboolean ik_is_numeral (const char *text);

/* Whether @text is one of the usual spellings of a missing value. */
gboolean ik_is_missing_mark (const char *text);

/* Where a table's text came from. */
typedef struct
{
  char decimal_mark; /* '.', ',' or 0 to work it out */
  char separator;
  const guint32 *lines; /* each row's line, or its row in a sheet; NULL: its place in the table */
  gboolean has_lines;   /* messages say “line”, and not “row” */
  /* The decimal marks of the columns that hold numbers, before and after they are recognised. */
  gboolean has_points, has_commas;
} IkNumberSource;

/* Makes numbers of the text columns that hold nothing else, and gives the others their why_text.
 * No level keeps a tag. */
void ik_table_recognise_numbers (IkTable *table, IkNumberSource *source);

/* @column read as numbers, by the levels that it uses. If it cannot be, it stays text. */
IkColumn ik_column_to_numbers (const IkColumn *column);

/* A number as the user would type it: by their locale's decimal mark, or else by the other. NaN if
 * it is none. */
double ik_parse_typed_number (const char *text);
