#pragma once

#include "logs/ik-log-reading.h"

/* The rows of a log in delimited text, however it was saved again: with any separator or decimal
 * mark, under titles, and with its columns in any order and spelling. Cells are not trimmed,
 * since a space is a key. */
typedef struct _IkLogRows IkLogRows;

typedef struct
{
  /* Alternatives with | between them. Only their letters and digits count, in any case. NULL is a
   * column that is not looked for. */
  const char *names;
  gboolean needed;
} IkLogColumn;

typedef struct
{
  const IkLogColumn *columns;
  size_t n_columns;
  gboolean has_bare_quotes; /* see ik_records_distrust_quotes () */
  gboolean has_any_unit;    /* and not ms */
  gboolean judges_unit;     /* from the times themselves */
} IkLogLayout;

gboolean ik_log_layout_recognises (const IkLogLayout *self, const char *head, size_t size);

/* Calls @read_row for each row that is whole. That may set @error, which ends the reading. */
typedef void (*IkLogRowFunc) (IkLogRows *rows, IkLogReading *reading, void *data);
gboolean ik_log_layout_read (const IkLogLayout *self, IkLogReading *reading, IkLogRowFunc read_row,
                             void *data, GError **error);

/* A column is given by its place in the layout. */
gboolean ik_log_rows_has (const IkLogRows *self, size_t column);
/* "" if the file lacks the column. */
const char *ik_log_rows_get (const IkLogRows *self, size_t column);
/* Regardless of letter case and outer spaces. */
gboolean ik_log_rows_is (const IkLogRows *self, size_t column, const char *word);
/* NaN if it is empty or no number. */
double ik_log_rows_get_number (IkLogRows *self, size_t column);
/* The same, but dates and clock times are read too, as seconds; @is_clock says which. */
double ik_log_rows_get_instant (IkLogRows *self, size_t column, gboolean *is_clock);
/* A time that the row cannot do without. If it is NaN, the row has been reported as lost. */
double ik_log_rows_need_time (IkLogRows *self, size_t column);
/* Reports the row as lost, for what it has in @column. */
void ik_log_rows_refuse (IkLogRows *self, size_t column);

/* All of the file's columns, by their place in it. */
const char *const *ik_log_rows_get_header (const IkLogRows *self);
const char *ik_log_rows_get_cell (const IkLogRows *self, size_t place);
