#pragma once

#include "table/ik-sheet.h"
#include "table/ik-xlsx-strings.h"
#include "table/ik-xlsx-styles.h"

/* What the cells of all a workbook's sheets depend on. */
typedef struct
{
  IkPackage *package;
  const char *strings_part;
  GArray *styles; /* of IkCellStyle */
  IkEpoch epoch;
  gboolean asks_to_be_calculated;
} IkXlsxBook;

gboolean ik_xlsx_read_sheet (const IkXlsxBook *book, const char *part, IkSheet *sheet,
                             GError **error);
