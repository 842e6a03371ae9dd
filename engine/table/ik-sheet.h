#pragma once

#include "table/ik-table-reading.h"

/* As many as LibreOffice's largest sheets have. */
#define IK_MOST_ROWS_IN_SHEET 16777216
#define IK_MOST_SHEET_TEXT_MB 1000

/* The filled cells of one sheet of a workbook. Its reader puts them in order, row by row, and empty
 * ones cost nothing. Rows and columns count from 0. */
typedef struct
{
  char *name;
  gboolean is_hidden;
  gboolean is_wanted;              /* otherwise it matters only whether cells are filled */
  gboolean has_enough;             /* the rows that were asked for: put no more */
  size_t n_filled_rows, most_rows; /* the latter is G_MAXSIZE for all */
  gboolean has_only_zero_results;  /* which is what some programs write in place of calculating */

  /*< private >*/
  size_t width, next_row, next_column;
  double n_bytes; /* of text, once repeats are written out */
  GString *text;
  GArray *rows;
  size_t n_uncalculated, uncalculated_row, uncalculated_column;
} IkSheet;

/* @most_rows counts filled rows; 0 is all. */
IkSheet *ik_sheet_new (const char *name, size_t most_rows);
void ik_sheet_free (IkSheet *self);

/* Each fills @n_columns cells from @column on; an empty text fills none. A number is in XML's form,
 * and is kept as text if it is no number. */
gboolean ik_sheet_put_text (IkSheet *self, size_t column, size_t n_columns, const char *text,
                            GError **error);
gboolean ik_sheet_put_number (IkSheet *self, size_t column, size_t n_columns, const char *numeral,
                              GError **error);
/* The cells that were put make @n_rows rows, from @row on. */
gboolean ik_sheet_end_row (IkSheet *self, size_t row, size_t n_rows, GError **error);

/* A formula whose result the file does not hold. */
void ik_sheet_count_uncalculated (IkSheet *self, size_t row, size_t column);
void ik_sheet_add_notes (const IkSheet *self, IkTableReading *reading);

/* Comma-separated, with one record for each row up to the last filled one. Filled rows are equally
 * long. If @tags_numbers, IK_NUMBER_TAG goes before each true number that has a point. */
GBytes *ik_sheet_to_text (const IkSheet *self, gboolean tags_numbers);
