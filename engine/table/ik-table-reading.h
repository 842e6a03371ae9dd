#pragma once

#include "table/ik-table.h"

#define IK_MOST_COLUMNS 16384
/* For files that can state many cells in few bytes. */
#define IK_MOST_TABLE_CELLS 100000000
#define IK_MOST_INFLATED_MB 2000

/* What the user has settled about a table's file. All zero leaves everything to be worked out. */
typedef struct
{
  const char *encoding; /* NULL: UTF-8 */
  const char *sheet;    /* NULL: the first that holds a table */
  char separator;       /* 0: work it out */
  char decimal_mark;    /* '.' or ','; 0: work it out */
  size_t header_line;   /* from 1, and in a sheet its row; 0: work it out */
  size_t most_rows;     /* 0: all; for previews, which then read only the start of a file */
} IkTableOptions;

/* A table, and how it was read. Owns all its fields. */
typedef struct
{
  IkTable *table;
  GPtrArray *notes; /* sentences */
  char *understood; /* one sentence */
  GStrv sheets;     /* as ik_workbook_list_sheets () gives them; empty unless a workbook */
  /* With the table's rows and the header, these make up the file's, unless @is_partial. */
  size_t n_rows_passed_over;
  gboolean is_partial; /* most_rows left some unread */

  /* What was chosen or worked out; NULL or 0 where the file has no such thing. */
  char *sheet;
  char separator, decimal_mark;
  size_t header_line;
} IkTableReading;

IkTableReading *ik_table_reading_new (void);
void ik_table_reading_free (IkTableReading *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (IkTableReading, ik_table_reading_free)

void ik_table_reading_note (IkTableReading *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
